//! What a file's contents show of who wrote it.

use super::seal::{Kind, SealedText};
use super::unsealed;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// go-gtp wrote just these bytes.
    Untouched(Kind),
    /// It has a seal, which does not fit.
    Edited(Kind),
    Unknown,
}

impl Origin {
    /// What go-gtp wrote the file as, whether or not it has been edited since.
    pub fn kind(self) -> Option<Kind> {
        match self {
            Self::Untouched(kind) | Self::Edited(kind) => Some(kind),
            Self::Unknown => None,
        }
    }

    pub fn of(bytes: &[u8]) -> Self {
        let text = String::from_utf8_lossy(bytes);
        let Some(sealed) = SealedText::find(&text) else {
            return unsealed::game_kind(bytes).map_or(Self::Unknown, Self::Untouched);
        };
        let Some(label) = sealed.label() else {
            return Self::Unknown;
        };
        // The checksum is of the decoded text, so it cannot see a byte that decoding has replaced.
        let is_utf8 = text.as_bytes() == bytes;
        if is_utf8 && sealed.is_intact() {
            Self::Untouched(label.kind)
        } else {
            Self::Edited(label.kind)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::seal::{self, GameId};
    use crate::sgf::Record;

    #[test]
    fn any_change_of_one_byte_breaks_a_seal() {
        // Both hold text that looks like a seal.
        let game = "(;SZ[9]C[SEAL[x\\] \u{fffd} <!-- go-gtp ];B[ee])";
        let picture = "<svg>\n<text>SEAL[x]</text>\n</svg>\n";
        let game = seal::record(Kind::Review, Record::parse(game.as_bytes()).unwrap());
        let picture = seal::markup(Kind::Picture, GameId::default(), picture.to_owned());
        for (kind, text) in [(Kind::Review, game), (Kind::Picture, picture)] {
            assert_eq!(Origin::of(text.as_bytes()), Origin::Untouched(kind));
            for index in 0..text.len() {
                let mut added = text.clone().into_bytes();
                added.insert(index, b' ');
                let mut removed = text.clone().into_bytes();
                removed.remove(index);
                for edited in [added, removed] {
                    let is_untouched = matches!(Origin::of(&edited), Origin::Untouched(_));
                    assert!(!is_untouched, "byte {index} of {text}");
                }
            }
        }
    }
}
