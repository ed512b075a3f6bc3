//! How go-gtp knows its own files. Each carries a seal: its kind, which game it is of, and a
//! checksum of those two and of all its other bytes.
//!
//! ```text
//! (;CA[UTF-8]SEAL[review:8be0d7a1:3f0c5b1d9e2a7c44]...    first in a record's root
//! <!-- go-gtp page:8be0d7a1:3f0c5b1d9e2a7c44 -->          before the last line of HTML or SVG
//!             kind game     checksum
//! ```
//!
//! The seal travels with the file, so it needs no index and survives a rename, and any edit breaks
//! it. It guards against accidents, not forgery.

use sha2::{Digest, Sha256};

use crate::sgf::Record;

const PROPERTY: &str = "SEAL";
/// How every record that is written begins.
const RECORD_START: &str = "(;CA[UTF-8]";
const COMMENT_START: &str = "<!-- go-gtp ";
const COMMENT_END: &str = " -->\n";

/// What a file is for. One kind never replaces another, so a review cannot take the place of a
/// saved game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// From `printsgf`.
    Printed,
    /// From `save`.
    Saved,
    /// From `play`, after each move.
    Kept,
    /// A record with a review's notes.
    Review,
    /// A review as HTML.
    Page,
    /// A count, a position or a solution as SVG.
    Picture,
    /// Problems with their lines, from `solve`.
    Solution,
    /// The mistakes of reviews, as problems.
    Problems,
    /// One player's games as HTML.
    Index,
}

impl Kind {
    const ALL: [Self; 9] = [
        Self::Printed,
        Self::Saved,
        Self::Kept,
        Self::Review,
        Self::Page,
        Self::Picture,
        Self::Solution,
        Self::Problems,
        Self::Index,
    ];

    /// As it stands in a seal.
    fn name(self) -> &'static str {
        match self {
            Self::Printed => "printed",
            Self::Saved => "saved",
            Self::Kept => "kept",
            Self::Review => "review",
            Self::Page => "page",
            Self::Picture => "picture",
            Self::Solution => "solution",
            Self::Problems => "problems",
            Self::Index => "index",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Printed => "a game record",
            Self::Saved | Self::Kept => "a game that was played here",
            Self::Review => "a reviewed record",
            Self::Page => "a review's page",
            Self::Picture => "a picture",
            Self::Solution => "solved problems",
            Self::Problems => "problems made from mistakes",
            Self::Index => "the index of a player's games",
        }
    }
}

/// Tells games apart by their stones and moves, whatever has been written about them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct GameId(u32);

impl GameId {
    pub fn of(record: &Record) -> Self {
        let mut stones = String::new();
        for id in record.main_line() {
            for (name, value) in record.node(id).properties() {
                if matches!(name, "AB" | "AW" | "B" | "W") {
                    stones += name;
                    stones += value;
                }
            }
        }
        Self(checksum(&stones) as u32)
    }

    /// For an index, which is of a player and of no one game.
    pub fn of_player(name: &str) -> Self {
        Self(checksum(&name.to_lowercase()) as u32)
    }
}

/// What a seal says that its file is.
pub(super) struct SealLabel {
    pub kind: Kind,
    pub game: GameId,
}

impl SealLabel {
    /// The whole seal for a file that is otherwise `contents`.
    fn seal_for(&self, contents: &str) -> String {
        let GameId(game) = self.game;
        let label = format!("{}:{game:08x}", self.kind.name());
        let checksum = checksum(&format!("{label}:{contents}"));
        format!("{label}:{checksum:016x}")
    }
}

/// The record as SGF, with a new seal in place of any that it was read with.
pub(crate) fn record(kind: Kind, mut record: Record) -> String {
    for root in record.games().to_vec() {
        record.node_mut(root).remove(PROPERTY);
    }
    let game = GameId::of(&record);
    let mut text = record.to_string();
    debug_assert!(text.starts_with(RECORD_START));
    let seal = SealLabel { kind, game }.seal_for(&text);
    text.insert_str(RECORD_START.len(), &format!("{PROPERTY}[{seal}]"));
    text
}

/// HTML or SVG, whose last line closes the document, with a seal.
pub(crate) fn markup(kind: Kind, game: GameId, mut text: String) -> String {
    let seal = SealLabel { kind, game }.seal_for(&text);
    let last_line_feed = text.trim_end().rfind('\n');
    let last_line = last_line_feed.map_or(0, |index| index + 1);
    text.insert_str(last_line, &format!("{COMMENT_START}{seal}{COMMENT_END}"));
    text
}

/// The game that a file's seal names, whether or not the seal is intact.
pub(super) fn game_of(bytes: &[u8]) -> Option<GameId> {
    let text = String::from_utf8_lossy(bytes);
    Some(SealedText::find(&text)?.label()?.game)
}

/// A file, taken apart.
pub(super) struct SealedText<'a> {
    seal: &'a str,
    /// The text without the seal. None if a record's seal has been moved, since it vouches for the
    /// file only where it was put.
    pub contents: Option<String>,
}

impl<'a> SealedText<'a> {
    /// None if the text has no seal.
    pub fn find(text: &'a str) -> Option<Self> {
        // A page may quote a record, seal and all.
        let is_markup = text.starts_with('<');
        if !is_markup && let Some((before, rest)) = text.split_once(&format!("{PROPERTY}[")) {
            let (seal, after) = rest.split_once(']')?;
            let contents = (before == RECORD_START).then(|| format!("{before}{after}"));
            return Some(Self { seal, contents });
        }
        let (before, rest) = text.rsplit_once(COMMENT_START)?;
        let (seal, after) = rest.split_once(COMMENT_END)?;
        let contents = Some(format!("{before}{after}"));
        Some(Self { seal, contents })
    }

    /// None if the seal cannot be read.
    pub fn label(&self) -> Option<SealLabel> {
        let mut fields = self.seal.split(':');
        let kind_name = fields.next()?;
        let kind = Kind::ALL
            .into_iter()
            .find(|kind| kind.name() == kind_name)?;
        let game = GameId(u32::from_str_radix(fields.next()?, 16).ok()?);
        Some(SealLabel { kind, game })
    }

    /// Whether sealing the contents anew would give this very seal.
    pub fn is_intact(&self) -> bool {
        match (self.label(), &self.contents) {
            (Some(label), Some(contents)) => label.seal_for(contents) == self.seal,
            _ => false,
        }
    }
}

/// The first 64 bits of the SHA-256.
fn checksum(text: &str) -> u64 {
    let sha256 = Sha256::digest(text);
    sha256
        .first_chunk()
        .map_or(0, |&bytes| u64::from_be_bytes(bytes))
}
