//! Ranks in kyu and dan.

use std::fmt;
use std::str::FromStr;

use crate::board::Color;
use crate::net::Profile;

/// Not a rank that the bot can play at.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:.40?} is not a rank from {weakest} to {strongest}, such as 12k", weakest = Rank::WEAKEST, strongest = Rank::STRONGEST)]
pub struct RankError(String);

/// An amateur's rank. The stronger of two is the greater, and a step is a handicap stone on 19×19.
///
/// ```
/// use go_gtp::bot::Rank;
///
/// assert_eq!("12 kyu".parse::<Rank>()?.to_string(), "12k");
/// assert!("1d".parse::<Rank>()? > "1k".parse()?);
/// # Ok::<(), go_gtp::bot::RankError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank {
    above_1k: i8,
}

impl Rank {
    /// The weakest that is parsed.
    pub const WEAKEST: Self = Self::kyu(25);
    /// The strongest that is parsed, which is as far as the embedded networks reach.
    pub const STRONGEST: Self = Self::dan(2);

    pub(crate) const fn kyu(number: i8) -> Self {
        Self { above_1k: 1 - number }
    }

    pub(crate) const fn dan(number: i8) -> Self {
        Self { above_1k: number }
    }

    /// As servers write it, with a mark of doubt or none, from 30 kyu to 9 dan.
    pub(crate) fn as_recorded(text: &str) -> Option<Self> {
        let text = text.trim().trim_end_matches(['*', '?', '+', ' ']).to_lowercase();
        let (number, unit) = text.split_at(text.find(|letter: char| !letter.is_ascii_digit())?);
        match (number.parse().ok()?, unit.trim_start_matches([' ', '-'])) {
            (number @ 1..=30, "k" | "kyu" | "级" | "級" | "급") => Some(Self::kyu(number)),
            (number @ 1..=9, "d" | "dan" | "段" | "단") => Some(Self::dan(number)),
            _ => None,
        }
    }

    /// 1 for 9 dan and 10 for 1 kyu, as the human-style networks count.
    pub(crate) const fn steps_from_top(self) -> usize {
        (10 - self.above_1k) as usize
    }

    pub(crate) fn steps_above(self, other: Self) -> f32 {
        f32::from(self.above_1k - other.above_1k)
    }

    /// From 30 kyu to 9 dan.
    #[must_use]
    pub(crate) fn raised(self, steps: i8) -> Self {
        Self { above_1k: self.above_1k + steps }.clamp(Self::kyu(30), Self::dan(9))
    }

    /// The nearest that the bot can play at.
    pub(crate) fn of_profile(profile: Profile, color: Color) -> Self {
        Self { above_1k: 10 - profile.rank(color) as i8 }.clamp(Self::WEAKEST, Self::STRONGEST)
    }

    pub(crate) fn profile(self) -> Profile {
        Profile::of_rank(self.steps_from_top())
    }
}

impl FromStr for Rank {
    type Err = RankError;

    fn from_str(text: &str) -> Result<Self, RankError> {
        let rank = Self::as_recorded(text).filter(|rank| (Self::WEAKEST..=Self::STRONGEST).contains(rank));
        rank.ok_or_else(|| RankError(text.to_owned()))
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.above_1k {
            dan @ 1.. => format!("{dan}d"),
            steps => format!("{}k", 1 - steps),
        })
    }
}
