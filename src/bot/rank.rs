//! Ranks in kyu and dan.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::board::Color;
use crate::net::Profile;
use crate::sgf::normalised;

/// The names of kyu, dan and professional ranks, each after its number.
const KYU_WORDS: [&str; 5] = ["k", "kyu", "级", "級", "급"];
const DAN_WORDS: [&str; 5] = ["d", "dan", "a", "段", "단"];
const PROFESSIONAL_WORDS: [&str; 3] = ["p", "dp", "pro"];
/// Before a dan rank, these make it a professional's.
const PROFESSIONAL_PREFIXES: [&str; 5] = ["p", "pro", "プロ", "职业", "프로"];
const AMATEUR_PREFIXES: [&str; 6] = ["", "ama", "amateur", "アマ", "业余", "아마"];
const TOP_DAN: i8 = 9;
const LOWEST_KYU: i8 = 30;

/// Not a rank.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:.40?} is not a rank from 30k to 9d or 9p, such as 12k")]
pub struct RankError(String);

/// A player's rank, from 30 kyu to 9 dan and then 1 to 9 professional dan. The stronger of two is
/// the greater, and between amateurs a step is a handicap stone on 19×19. In JSON it is a string,
/// such as `"12k"`.
///
/// ```
/// use go_gtp::bot::Rank;
///
/// assert_eq!("12 kyu".parse::<Rank>()?.to_string(), "12k");
/// assert!("1d".parse::<Rank>()? > "1k".parse()?);
/// # Ok::<(), go_gtp::bot::RankError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Rank {
    above_1k: i8,
}

impl Rank {
    /// The weakest that there is, and that the bot plays at.
    pub const WEAKEST: Self = Self::kyu(LOWEST_KYU);
    /// The strongest that the bot plays at. Asked for more, it plays at this.
    pub const STRONGEST: Self = Self::dan(4);
    /// The strongest that the bot imitates. Above it, the bot searches for the best move.
    pub(crate) const STRONGEST_IMITATED: Self = Self::dan(2);

    pub(crate) const fn kyu(number: i8) -> Self {
        Self {
            above_1k: 1 - number,
        }
    }

    pub(crate) const fn dan(number: i8) -> Self {
        Self { above_1k: number }
    }

    const fn professional(number: i8) -> Self {
        Self {
            above_1k: TOP_DAN + number,
        }
    }

    /// As servers and books write it: `12k`, `5d*`, `3段`, `初段`, `P9段` or `9p, Kisei`.
    fn read(text: &str) -> Option<Self> {
        // The first dan is written with a word in place of its number.
        let text = normalised(text).replace('初', "1").replace("초단", "1단");
        let is_digit = |symbol: char| symbol.is_ascii_digit();
        let (prefix, rest) = text.split_at(text.find(is_digit)?);
        let (digits, suffix) =
            rest.split_at(rest.find(|symbol| !is_digit(symbol)).unwrap_or(rest.len()));
        let number = digits.parse().ok()?;
        let mut words = suffix
            .trim_start_matches([' ', '-'])
            .split(|symbol: char| !symbol.is_alphabetic());
        let unit = words.next()?;

        let has_professional_prefix = PROFESSIONAL_PREFIXES.contains(&prefix.trim());
        if !has_professional_prefix && !AMATEUR_PREFIXES.contains(&prefix.trim()) {
            return None;
        }
        let is_dan = DAN_WORDS.contains(&unit);
        let is_professional = PROFESSIONAL_WORDS.contains(&unit)
            || (has_professional_prefix && (is_dan || unit.is_empty()))
            || (is_dan && words.any(|word| word.starts_with("pro")));
        match number {
            1..=TOP_DAN if is_professional => Some(Self::professional(number)),
            1..=TOP_DAN if is_dan => Some(Self::dan(number)),
            1..=LOWEST_KYU if KYU_WORDS.contains(&unit) => Some(Self::kyu(number)),
            _ => None,
        }
    }

    /// 1 for 9 dan and 10 for 1 kyu, as the human-style networks count. They know no higher rank.
    pub(crate) fn steps_from_top(self) -> usize {
        (TOP_DAN + 1 - self.above_1k.min(TOP_DAN)) as usize
    }

    pub(crate) fn steps_above(self, other: Self) -> f32 {
        f32::from(self.above_1k - other.above_1k)
    }

    /// From 30 kyu to 9 dan.
    #[must_use]
    pub(crate) fn raised(self, steps: i8) -> Self {
        Self {
            above_1k: self.above_1k + steps,
        }
        .clamp(Self::WEAKEST, Self::dan(TOP_DAN))
    }

    pub(crate) fn of_profile(profile: Profile, color: Color) -> Self {
        Self {
            above_1k: TOP_DAN + 1 - profile.rank(color) as i8,
        }
    }

    pub(crate) fn profile(self) -> Profile {
        Profile::of_rank(self.steps_from_top())
    }
}

impl FromStr for Rank {
    type Err = RankError;

    fn from_str(text: &str) -> Result<Self, RankError> {
        Self::read(text).ok_or_else(|| RankError(text.to_owned()))
    }
}

impl TryFrom<String> for Rank {
    type Error = RankError;

    fn try_from(text: String) -> Result<Self, RankError> {
        text.parse()
    }
}

impl From<Rank> for String {
    fn from(rank: Rank) -> Self {
        rank.to_string()
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.above_1k {
            steps if steps > TOP_DAN => format!("{}p", steps - TOP_DAN),
            dan @ 1.. => format!("{dan}d"),
            steps => format!("{}k", 1 - steps),
        })
    }
}
