//! Players' names, as records spell them and as people type them.
//!
//! Two spellings are one player if they differ only in case, spacing, punctuation, the width or
//! composition of their characters, or a rank: `Lee Se-dol (9p)` is `lee sedol`. A typed name that
//! is nobody's may still mean the one player who has all its words, accents apart: `jose` finds
//! `García, José`.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::bot::Rank;
use crate::text::is_unprintable;

const PUNCTUATION: &str = "_-–.,·・'’\"()[]{}<>【】?*\u{200b}\u{feff}";
/// As long as `二十五级`.
const LONGEST_ATTACHED_RANK: usize = 4;
/// A message lists no more players than this.
const MOST_LISTED: usize = 20;

/// A name does not say which player is meant. Each list has the players with their numbers of
/// games, the one with most first.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    /// No record has a player's name.
    #[error("none of the records names its players")]
    NoNames,
    /// Nobody has the name.
    #[error("no player is called {name:?}; the players are {}", listed(players))]
    Unknown {
        /// As it was typed.
        name: String,
        /// All that the records name.
        players: Vec<(String, usize)>,
    },
    /// The name is a part of several.
    #[error("{name:?} could be {}: give the whole name", listed(players))]
    Ambiguous {
        /// As it was typed.
        name: String,
        /// Those that it fits.
        players: Vec<(String, usize)>,
    },
}

fn listed(players: &[(String, usize)]) -> String {
    let entry = |(name, games): &(String, usize)| match games {
        1 => format!("{name} (1 game)"),
        _ => format!("{name} ({games} games)"),
    };
    let entries: Vec<String> = players.iter().take(MOST_LISTED).map(entry).collect();
    match players.len() - entries.len() {
        0 => entries.join(", "),
        more => format!("{} and {more} more", entries.join(", ")),
    }
}

/// What all the spellings of one name have in common.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct NameKey(String);

impl NameKey {
    pub fn of(name: &str) -> Self {
        Self(words(name).concat())
    }
}

/// The players of some records.
#[derive(Default)]
pub(super) struct Roster {
    /// How often each spelling occurs.
    spellings: BTreeMap<NameKey, BTreeMap<String, usize>>,
}

impl Roster {
    pub fn add(&mut self, name: String) {
        let spellings = self.spellings.entry(NameKey::of(&name)).or_default();
        *spellings.entry(name).or_default() += 1;
    }

    pub fn find(&self, typed: &str) -> Result<NameKey, NameError> {
        if self.spellings.is_empty() {
            return Err(NameError::NoNames);
        }
        let key = NameKey::of(typed);
        if self.spellings.contains_key(&key) {
            return Ok(key);
        }
        let name = typed.to_owned();
        match &self.resembling(typed)[..] {
            [only] => Ok((*only).clone()),
            [] => {
                let players = self.with_counts(self.spellings.keys());
                Err(NameError::Unknown { name, players })
            }
            several => {
                let players = self.with_counts(several.iter().copied());
                Err(NameError::Ambiguous { name, players })
            }
        }
    }

    /// The players who have every word of the name, or all its letters, accents apart.
    pub fn resembling(&self, typed: &str) -> Vec<&NameKey> {
        let typed = bare_words(typed);
        let fits = |spelling: &String| {
            let words = bare_words(spelling);
            words.concat() == typed.concat() || typed.iter().all(|word| words.contains(word))
        };
        let players = self.spellings.iter();
        players
            .filter(|(_, spellings)| spellings.keys().any(fits))
            .map(|(key, _)| key)
            .collect()
    }

    /// The commonest, and of those the shortest, which is likeliest to have no rank in it.
    pub fn usual_spelling(&self, key: &NameKey) -> String {
        let spellings = self.spellings[key].iter();
        let usual = spellings.min_by_key(|&(name, &count)| (Reverse(count), name.len()));
        usual.map(|(name, _)| name.clone()).unwrap_or_default()
    }

    fn with_counts<'a>(&self, keys: impl Iterator<Item = &'a NameKey>) -> Vec<(String, usize)> {
        let entry = |key| (self.usual_spelling(key), self.spellings[key].values().sum());
        let mut players: Vec<(String, usize)> = keys.map(entry).collect();
        players.sort_by_key(|&(_, games)| Reverse(games));
        players
    }
}

/// In lower case, and without any rank. There is one at least, which for a blank name is empty.
fn words(name: &str) -> Vec<String> {
    // By way of the capitals, so that ß is ss.
    let folded = name
        .nfkc()
        .collect::<String>()
        .to_uppercase()
        .to_lowercase();
    let is_gap = |symbol: char| {
        symbol.is_whitespace() || is_unprintable(symbol) || PUNCTUATION.contains(symbol)
    };
    let all: Vec<&str> = folded
        .split(is_gap)
        .filter(|word| !word.is_empty())
        .collect();

    let mut words = Vec::new();
    let mut rest = &all[..];
    while let [word, later @ ..] = rest {
        rest = later;
        if let [unit, after_unit @ ..] = later
            && word.parse::<u8>().is_ok()
            && is_rank(&format!("{word}{unit}"))
        {
            rest = after_unit;
        } else if !is_rank(word) {
            words.push(without_attached_rank(word).to_owned());
        }
    }
    // A name that is only a rank or only punctuation is still a name.
    if words.is_empty() {
        words.push(folded.trim().to_owned());
    }
    words
}

/// [`words`] without their accents.
fn bare_words(name: &str) -> Vec<String> {
    let bare = |word: &String| {
        word.nfd()
            .filter(|&mark| !is_combining_mark(mark))
            .collect()
    };
    words(name).iter().map(bare).collect()
}

/// `3k` is one. A record's rank may have more after it, but `3d4you` is a name, and so is `1a`.
fn is_rank(word: &str) -> bool {
    let unit = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    unit != "a" && unit.chars().all(char::is_alphabetic) && word.parse::<Rank>().is_ok()
}

/// Chinese, Japanese and Korean put no space before a rank, as in `柯洁九段`.
fn without_attached_rank(word: &str) -> &str {
    let starts = word.char_indices().rev().take(LONGEST_ATTACHED_RANK);
    let splits = starts.map(|(start, _)| word.split_at(start));
    let with_rank = splits
        .filter(|(name, rank)| name.ends_with(|symbol: char| !symbol.is_ascii()) && is_rank(rank));
    with_rank.last().map_or(word, |(name, _)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_are_one_player() {
        for (one, other) in [
            ("Lee Se-dol (9p)", "  lee   SEDOL"),
            ("ann [12k?]", "Ann 3 kyu"),
            ("Ａｎｎ", "ann"),
            ("Jose\u{301}", "JOSÉ"),
            ("Strauß", "STRAUSS"),
            ("柯洁九段", "柯洁"),
            ("이세돌9단", "이세돌"),
            ("go-gtp 15k", "go-gtp 2d"),
        ] {
            assert_eq!(NameKey::of(one), NameKey::of(other), "{one}");
        }
        for (one, other) in [
            ("ann1", "ann2"),
            ("ann3k", "ann"),
            ("3k", "4k"),
            ("Player 1a", "Player 2a"),
            ("???", "..."),
        ] {
            assert_ne!(NameKey::of(one), NameKey::of(other), "{one}");
        }
    }

    #[test]
    fn a_whole_name_wins_and_a_part_must_fit_one_player() {
        let mut roster = Roster::default();
        for name in [
            "Ann",
            "Ann Lee",
            "Bob Lee",
            "bob lee",
            "García, José",
            "Joanna",
        ] {
            roster.add(name.to_owned());
        }
        let find = |typed| match roster.find(typed) {
            Ok(key) => roster.usual_spelling(&key),
            Err(error) => error.to_string(),
        };
        assert_eq!(find("ann"), "Ann");
        assert_eq!(find("jose garcia"), "García, José");
        assert_eq!(
            find("Lee"),
            r#""Lee" could be Bob Lee (2 games), Ann Lee (1 game): give the whole name"#
        );
        assert!(find("anna").starts_with("no player is called"));
        assert!(find(" ").starts_with("no player is called"));
    }
}
