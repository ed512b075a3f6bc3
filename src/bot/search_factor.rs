//! Searching less once the opponent has passed, or the game is won, so that a person is not kept
//! waiting. These are KataGo's `searchFactor` keys, and are off by default.

use super::resigning::raw_value;
use super::turn::Turn;
use crate::board::Move;
use crate::platform::Instant;
use crate::search::{Limits, Scheduler, Search};

/// A game counts as won by the worst of this many of the bot's turns.
const TURNS_TO_BE_WINNING: u32 = 3;
/// The root's own visit, and one to a move.
const LEAST_VISITS: u32 = 2;

/// The fractions of its visits and its time that a search keeps.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct SearchFactors {
    pub after_one_pass: f32,
    /// After the opponent's last two moves were passes.
    pub after_two_passes: f32,
    /// At a sure win. It sets in gradually from the threshold, on a scale from -1 to 1.
    pub when_winning: f32,
    pub winning_threshold: f32,
}

impl Default for SearchFactors {
    fn default() -> Self {
        Self {
            after_one_pass: 1.0,
            after_two_passes: 1.0,
            when_winning: 1.0,
            winning_threshold: 1.0,
        }
    }
}

/// The limits of a search that has yet to run, under the factors that apply to it.
pub(super) fn shorten(
    limits: Limits,
    turn: &Turn<'_>,
    search: &Search,
    scheduler: &Scheduler,
) -> Limits {
    let factors = turn.options.tuning.search_factors;
    let for_passes = match search.position().history() {
        [Move::Pass, _, Move::Pass, ..] => factors.after_two_passes,
        [Move::Pass, ..] => factors.after_one_pass,
        _ => 1.0,
    };
    let factor = for_passes * for_winning(factors, turn, search, scheduler);
    if factor == 1.0 {
        return limits;
    }
    let inherited = search.visits() - 1;
    let shorten_visits = |visits: u32| {
        let new_visits = (visits.saturating_sub(inherited) as f32 * factor).ceil() as u32;
        visits.min(inherited + new_visits.max(LEAST_VISITS))
    };
    let shorten_time = |deadline: Instant| turn.start + (deadline - turn.start).mul_f32(factor);
    Limits {
        visits: limits.visits.map(shorten_visits),
        deadline: limits.deadline.map(shorten_time),
        ..limits
    }
}

/// As with resigning, the turns are judged by the raw network and not by their searches.
fn for_winning(
    factors: SearchFactors,
    turn: &Turn<'_>,
    search: &Search,
    scheduler: &Scheduler,
) -> f32 {
    let threshold = factors.winning_threshold;
    if factors.when_winning == 1.0 || threshold == 1.0 {
        return 1.0;
    }
    let mut worst: f32 = 1.0;
    for turns_ago in 0..TURNS_TO_BE_WINNING {
        match raw_value(turn, turns_ago, search, scheduler) {
            Some(value) if value > threshold => worst = worst.min(value),
            _ => return 1.0,
        }
    }
    let sureness = (worst - threshold) / (1.0 - threshold);
    1.0 + sureness * (factors.when_winning - 1.0)
}
