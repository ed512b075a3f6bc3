//! What one move may spend: the least of what its strength asks for, what the clock can spare and
//! what the caller allows.
//!
//! A limit in time binds the whole decision. A limit in visits binds the main search, and the
//! passing rule's judgement and probes come on top of it.

use std::time::Duration;

use super::level::Level;
use super::strength::Strength;
use super::turn::Turn;
use crate::platform::Instant;
use crate::search::{Limits, Search};

/// What [`Strength::Full`] searches when nothing limits it, as with KataGo's stock config file.
pub(crate) const STOCK_VISITS: u32 = 500;
/// The search of a human-like strength. It runs only where imitation gives no move or the end of
/// the game is near.
const HUMAN_LIKE_VISITS: u32 = 16;
/// However much time a clock offers, the top level takes no more than this for a move.
const LONGEST_MOVE: Duration = Duration::from_secs(15);
/// Nor does full strength take more than this, unless a limit of the caller's will end the search.
/// On a correspondence clock it would otherwise think for days.
const LONGEST_MOVE_AT_FULL_STRENGTH: Duration = Duration::from_secs(30);

/// A game is as good as won above this win rate and this lead, in lengths of the board's side.
const WON_WIN_RATE: f32 = 0.98;
const WON_LEAD_IN_SIDES: f32 = 0.8;
/// A level then makes do with its visits divided by this, but no fewer than [`WON_LEAST_VISITS`].
const WON_VISITS_DIVISOR: u32 = 5;
const WON_LEAST_VISITS: u32 = 16;

/// The range of visits for an ordinary probe of the passing rule, which doubles or divides it for
/// some questions.
const MOST_PROBE_VISITS: u32 = 128;
const LEAST_PROBE_VISITS: u32 = 16;
/// The searching levels pass carefully even where their moves are quick. A number of visits that
/// the user chose is kept to more closely.
const LEAST_PROBE_VISITS_OF_SEARCHING_LEVEL: u32 = 64;

pub(super) struct Budget {
    strength: Strength,
    /// The size of the main search's tree.
    visits: Option<u32>,
    /// New visits, besides those of a tree that is reused.
    playouts: Option<u32>,
    start: Instant,
    /// For the whole decision, from `start`.
    time: Option<Duration>,
}

impl Budget {
    pub fn of(turn: &Turn<'_>) -> Self {
        let ceiling = turn.circumstances.ceiling;
        let allowance = turn.circumstances.allowance;
        let (wanted_visits, wanted_time) = match turn.strength {
            Strength::Level(Level::TOP) if allowance.is_some() => (None, Some(LONGEST_MOVE)),
            Strength::Level(level) => (level.visits().or(Some(HUMAN_LIKE_VISITS)), None),
            Strength::Rank(_) => (Some(HUMAN_LIKE_VISITS), None),
            Strength::Visits(visits) => (Some(visits), None),
            Strength::MoveTime(time) => (None, Some(time)),
            Strength::Full if allowance.is_some() && !ceiling.is_within_reach() => {
                (None, Some(LONGEST_MOVE_AT_FULL_STRENGTH))
            }
            Strength::Full if ceiling.is_set() => (None, None),
            Strength::Full => (Some(STOCK_VISITS), None),
        };
        let until_deadline = ceiling
            .deadline
            .map(|deadline| deadline.saturating_duration_since(turn.start));
        let time = least([wanted_time, allowance, until_deadline]);
        Self {
            strength: turn.strength,
            visits: least([wanted_visits, ceiling.visits]),
            playouts: ceiling.playouts,
            start: turn.start,
            time,
        }
    }

    /// Whether there is a time limit, and nothing fixes the size of the tree.
    pub fn is_limited_by_time(&self) -> bool {
        self.time.is_some() && self.visits.is_none()
    }

    /// The move is chosen already. The root is the first visit, and a report needs a second.
    pub fn skip_search(&mut self, is_reported: bool) {
        self.visits = Some(if is_reported { 2 } else { 1 });
    }

    /// Whoever asked for the move wants it now.
    pub fn expire(&mut self) {
        self.time = Some(Duration::ZERO);
    }

    /// When the whole decision is due.
    pub fn deadline(&self) -> Option<Instant> {
        self.start.checked_add(self.time?)
    }

    /// The limits of the main search. Near the end, half the time is left to the passing rule.
    pub fn limits(&self, search: &Search, is_end_near: bool) -> Limits {
        let search_time = self
            .time
            .map(|time| if is_end_near { time / 2 } else { time });
        // The root's own evaluation counts as a new playout.
        let inherited_visits = search.visits() - 1;
        let visits_by_playouts = self
            .playouts
            .map(|playouts| playouts.saturating_add(inherited_visits));
        Limits {
            visits: least([self.visits, visits_by_playouts]),
            deadline: search_time.and_then(|time| self.start.checked_add(time)),
            // Whoever asks for a number of visits gets them all.
            ends_when_decided: !matches!(self.strength, Strength::Visits(_)),
            ..Limits::default()
        }
    }

    /// Whether a level may stop searching because the game is as good as won.
    pub fn is_won_already(&self, search: &Search) -> bool {
        let (Strength::Level(_), Some(visits)) = (self.strength, self.visits) else {
            return false;
        };
        let root = search.report().summary();
        root.visits >= (visits / WON_VISITS_DIVISOR).max(WON_LEAST_VISITS)
            && root.win_rate > WON_WIN_RATE
            && root.lead > WON_LEAD_IN_SIDES * search.position().size().sqrt_area()
    }

    /// The visits of one probe of the passing rule: those of the main search, within a range.
    pub fn probe_visits(&self) -> u32 {
        let least = match self.strength.governing_level() {
            Some(level) if !level.is_human_like() => LEAST_PROBE_VISITS_OF_SEARCHING_LEVEL,
            _ => LEAST_PROBE_VISITS,
        };
        let main_visits = self.visits.or(self.playouts).unwrap_or(u32::MAX);
        main_visits.clamp(least, MOST_PROBE_VISITS)
    }
}

/// The tightest of the limits that are set.
fn least<T: Ord>(limits: impl IntoIterator<Item = Option<T>>) -> Option<T> {
    limits.into_iter().flatten().min()
}
