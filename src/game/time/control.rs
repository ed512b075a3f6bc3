//! How much time each player gets.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::milliseconds;
use crate::game::event::no_fields;

/// Ten years. With this limit no sum of a game's times can overflow.
const LONGEST_TIME: Duration = Duration::from_secs(10 * 365 * 24 * 60 * 60);
const MOST_PERIODS: u32 = 1000;

/// Unless the host says otherwise, a step of the marking may take at least this long.
const LEAST_MARKING_TIME: Duration = Duration::from_secs(180);
/// In a slow game it may take longer: a period, an increment, or this part of the main time.
const MAIN_TIME_PER_MARKING_TIME: u32 = 10;

/// The time that each player gets.
///
/// ```
/// use std::time::Duration;
/// use go_gtp::game::{Clock, TimeControl};
///
/// let seconds = Duration::from_secs;
/// let mut clock = Clock::new(TimeControl::byo_yomi(seconds(60), seconds(30), 3));
/// clock.charge(seconds(100));
/// assert_eq!(clock.periods(), Some(2));
/// assert_eq!(clock.time_left(), seconds(60));
/// ```
///
/// It is serialised as `{"main_ms":60000,"overtime":{"system":"byo-yomi","period_ms":30000,
/// "periods":3}}`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TimeControl {
    /// The time that a player starts with.
    #[serde(rename = "main_ms", with = "milliseconds")]
    pub main: Duration,
    /// What comes after the main time, or is added to it.
    #[serde(default)]
    pub overtime: Overtime,
    /// The time for proposing marks, and again for answering them. See [`Self::marking_time`].
    #[serde(rename = "marking_ms", with = "milliseconds::optional")]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub marking: Option<Duration>,
}

/// What a player gets besides the main time.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "system", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Overtime {
    /// Absolute time, or sudden death.
    #[default]
    #[serde(deserialize_with = "no_fields")]
    None,
    /// Japanese byo-yomi. A move within a period keeps it, and a period that runs out is lost.
    ByoYomi {
        /// The length of a period.
        #[serde(rename = "period_ms", with = "milliseconds")]
        period: Duration,
        /// How many periods a player has.
        periods: u32,
    },
    /// Canadian overtime. A new period starts once enough stones have been played in this one.
    Canadian {
        /// The length of a period.
        #[serde(rename = "period_ms", with = "milliseconds")]
        period: Duration,
        /// The moves to be made in each.
        stones: u32,
    },
    /// Each move adds to the main time.
    Fischer {
        /// What a move adds.
        #[serde(rename = "increment_ms", with = "milliseconds")]
        increment: Duration,
        /// The main time never grows past this.
        #[serde(rename = "most_held_ms", with = "milliseconds::optional")]
        #[serde(default, skip_serializing_if = "Option::is_none")]
        most_held: Option<Duration>,
        /// No move may take this long, whatever is held.
        #[serde(rename = "most_per_move_ms", with = "milliseconds::optional")]
        #[serde(default, skip_serializing_if = "Option::is_none")]
        most_per_move: Option<Duration>,
    },
}

/// Why a game cannot be played with a time control.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TimeControlError {
    /// The flag would fall at once.
    #[error("the time control leaves no time for a move, a period or the marking")]
    NoTime,
    /// The number of periods or stones is out of range.
    #[error("overtime needs from 1 to {MOST_PERIODS} periods or stones")]
    Count,
    /// One of the times is out of range.
    #[error("no time of a time control may be over ten years")]
    TooLong,
}

impl TimeControl {
    /// A main time with any overtime.
    pub const fn new(main: Duration, overtime: Overtime) -> Self {
        Self {
            main,
            overtime,
            marking: None,
        }
    }

    /// So much for the whole game.
    pub const fn absolute(main: Duration) -> Self {
        Self::new(main, Overtime::None)
    }

    /// A main time, then Japanese byo-yomi.
    pub const fn byo_yomi(main: Duration, period: Duration, periods: u32) -> Self {
        Self::new(main, Overtime::ByoYomi { period, periods })
    }

    /// A main time, then so many stones in each period.
    pub const fn canadian(main: Duration, period: Duration, stones: u32) -> Self {
        Self::new(main, Overtime::Canadian { period, stones })
    }

    /// A main time that grows with each move, without a cap.
    pub const fn fischer(main: Duration, increment: Duration) -> Self {
        let overtime = Overtime::Fischer {
            increment,
            most_held: None,
            most_per_move: None,
        };
        Self::new(main, overtime)
    }

    /// The time for each step of the marking, during which both clocks stand still. Unless it is
    /// set, it is the longest of three minutes, a tenth of the main time, and a period or increment.
    pub fn marking_time(&self) -> Duration {
        let renewed = match self.overtime {
            Overtime::None => Duration::ZERO,
            Overtime::ByoYomi { period, .. } | Overtime::Canadian { period, .. } => period,
            Overtime::Fischer { increment, .. } => increment,
        };
        let usual = LEAST_MARKING_TIME
            .max(self.main / MAIN_TIME_PER_MARKING_TIME)
            .max(renewed);
        self.marking.unwrap_or(usual)
    }

    /// This control in whole milliseconds, as a log holds it, if a game can be played with it.
    pub(in crate::game) fn checked(self) -> Result<Self, TimeControlError> {
        let overtime = match self.overtime {
            Overtime::None => Overtime::None,
            Overtime::ByoYomi { period, periods } => Overtime::ByoYomi {
                period: some_time(period)?,
                periods: some_count(periods)?,
            },
            Overtime::Canadian { period, stones } => Overtime::Canadian {
                period: some_time(period)?,
                stones: some_count(stones)?,
            },
            Overtime::Fischer {
                increment,
                most_held,
                most_per_move,
            } => Overtime::Fischer {
                increment: any_time(increment)?,
                most_held: most_held.map(some_time).transpose()?,
                most_per_move: most_per_move.map(some_time).transpose()?,
            },
        };
        let main = match overtime {
            Overtime::ByoYomi { .. } | Overtime::Canadian { .. } => any_time(self.main)?,
            Overtime::None | Overtime::Fischer { .. } => some_time(self.main)?,
        };
        Ok(Self {
            main,
            overtime,
            marking: self.marking.map(some_time).transpose()?,
        })
    }
}

fn any_time(time: Duration) -> Result<Duration, TimeControlError> {
    if time > LONGEST_TIME {
        return Err(TimeControlError::TooLong);
    }
    Ok(Duration::from_millis(milliseconds::of(time)))
}

fn some_time(time: Duration) -> Result<Duration, TimeControlError> {
    match any_time(time)? {
        Duration::ZERO => Err(TimeControlError::NoTime),
        time => Ok(time),
    }
}

fn some_count(count: u32) -> Result<u32, TimeControlError> {
    match count {
        1..=MOST_PERIODS => Ok(count),
        _ => Err(TimeControlError::Count),
    }
}
