//! How strongly the bot plays.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::board::Size;

/// Not a level.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a level from 1 to 10")]
pub struct LevelError(String);

/// A strength from 1, for someone who learnt the rules today, to 10. The default is 8.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// How a level finds its move on 19×19.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Method {
    /// Looks at this many random points and takes the one that the network likes best.
    Sampling { points: f32 },
    /// Searches for this many visits.
    Visits(u32),
}

const METHODS: [Method; 10] = [
    Method::Sampling { points: 3.8 },
    Method::Sampling { points: 6.0 },
    Method::Sampling { points: 11.0 },
    Method::Sampling { points: 21.0 },
    Method::Sampling { points: 42.0 },
    Method::Sampling { points: 100.0 },
    Method::Visits(12),
    Method::Visits(100),
    Method::Visits(450),
    Method::Visits(1800),
];

impl Level {
    pub(crate) const TOP: Self = Self(10);

    /// Checks that `number` is from 1 to 10.
    pub fn new(number: u8) -> Result<Self, LevelError> {
        if (1..=Self::TOP.0).contains(&number) { Ok(Self(number)) } else { Err(LevelError(number.to_string())) }
    }

    /// The number, from 1 to 10.
    pub const fn get(self) -> u8 {
        self.0
    }

    pub(super) fn searches(self) -> bool {
        matches!(METHODS[usize::from(self.0 - 1)], Method::Visits(_))
    }

    /// How freely the level draws among good moves, where `opening` falls from 1 at the first move towards 0.
    pub(super) fn temperature(self, opening: f32) -> f32 {
        if self == Self::TOP { 0.05 + 0.3 * opening } else { 0.1 + 0.4 * opening }
    }

    /// A smaller board has fewer points to overlook.
    pub(super) fn method(self, size: Size) -> Method {
        let scale = libm::powf(size.sqrt_area() / 19.0, 0.8);
        match METHODS[usize::from(self.0 - 1)] {
            Method::Sampling { points } => Method::Sampling { points: (points * scale).max(1.2) },
            visits @ Method::Visits(_) => visits,
        }
    }
}

impl Default for Level {
    fn default() -> Self {
        Self(8)
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        Self::new(text.parse().map_err(|_| LevelError(format!("{text:?}")))?)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A level, or a search at full strength.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strength {
    /// One of the ten levels.
    Level(Level),
    /// This many visits a move.
    Visits(u32),
    /// This long a move. Play is then not reproducible.
    MoveTime(Duration),
    /// As KataGo plays: until the clock, or a limit that `kata-set-param` has set, ends the search; 500 visits with
    /// neither.
    Full,
}

impl Strength {
    pub(super) fn level(self) -> Option<Level> {
        if let Self::Level(level) = self { Some(level) } else { None }
    }
}

impl Default for Strength {
    fn default() -> Self {
        Self::Level(Level::default())
    }
}
