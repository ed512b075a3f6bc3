//! How much of a player's clock a move may take. Times are in seconds.
//!
//! The main time is divided equally among the moves that are probably left. Overtime that would be
//! lost if it were not used is spent on top of that. Every move also costs the *lag*, which passes
//! on the server's clock while the bot is not thinking, so that comes off its share.

use std::time::Duration;

use crate::game::{Clock, Overtime};

/// The lag of a caller on the same machine.
pub(super) const USUAL_LAG: Duration = Duration::from_millis(100);
/// Longer times are as good as endless, and this keeps them from overflowing.
const MAX_SECONDS: f64 = 1e6;
/// A player still has about this many moves for each empty point, and these few more.
const MOVES_PER_EMPTY_POINT: f64 = 0.3;
const EXTRA_MOVES: f64 = 15.0;
/// Of a time that must not be overrun, a move takes the first share less the lag, but at least the
/// second.
const MOST_OF_HARD_LIMIT: f64 = 0.95;
const LEAST_OF_HARD_LIMIT: f64 = 0.05;
/// Under Fischer's rule a move spends this share of the increment, and treats this share of the
/// time held as a hard limit.
const INCREMENT_SPENT: f64 = 0.9;
const MOST_OF_TIME_HELD: f64 = 0.6;
/// With no overtime to fall back on, an opponent may play on long after the game is settled. So
/// only this share of the time is planned with, less these seconds, and for these further moves.
const SUDDEN_DEATH_PLANNED: f64 = 0.9;
const SUDDEN_DEATH_RESERVE: f64 = 1.0;
const SUDDEN_DEATH_EXTRA_MOVES: f64 = 10.0;

/// The time for the next move, on a board with this many empty points.
pub(crate) fn allowance(clock: &Clock, empty_points: usize, lag: Duration) -> Duration {
    let main = clock.main().as_secs_f64();
    let lag = lag.as_secs_f64();
    let moves_left = MOVES_PER_EMPTY_POINT * empty_points as f64 + EXTRA_MOVES;
    let safely_within =
        |limit: f64| (MOST_OF_HARD_LIMIT * limit - lag).max(LEAST_OF_HARD_LIMIT * limit);

    let seconds = if let Overtime::Fischer { increment, .. } = clock.overtime() {
        let share =
            share_of_last_time(main, moves_left) + INCREMENT_SPENT * increment.as_secs_f64();
        let hard_limit = (MOST_OF_TIME_HELD * main).min(clock.time_left().as_secs_f64());
        (share - lag).min(safely_within(hard_limit))
    } else if clock.period().is_zero() {
        share_of_last_time(main, moves_left) - lag
    } else {
        // No spare period of byo-yomi is ever spent.
        let stones = clock.stones().unwrap_or(1);
        main / moves_left + safely_within(clock.period().as_secs_f64() / f64::from(stones))
    };
    Duration::from_secs_f64(seconds.clamp(0.0, MAX_SECONDS))
}

/// One move's share of a time that no overtime follows.
fn share_of_last_time(main: f64, moves_left: f64) -> f64 {
    let planned = (SUDDEN_DEATH_PLANNED * main - SUDDEN_DEATH_RESERVE).max(0.0);
    planned / (moves_left + SUDDEN_DEATH_EXTRA_MOVES)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::TimeControl;

    const SHORT_LAG: Duration = Duration::from_millis(100);
    const LONG_LAG: Duration = Duration::from_secs(1);

    fn seconds(count: u64) -> Duration {
        Duration::from_secs(count)
    }

    /// The allowances of one player's 200 moves on 19×19. Each takes all of its own and the whole
    /// lag, and must not lose the game or a period by that.
    fn spend(control: TimeControl, lag: Duration) -> Vec<f64> {
        let mut clock = Clock::new(control);
        let periods = clock.periods();
        let take = |played: usize| {
            let empty_points = 361_usize.saturating_sub(2 * played).max(80);
            let allowance = allowance(&clock, empty_points, lag);
            let spent = allowance + lag;
            assert!(spent < clock.time_left(), "move {played} of {control:?}");
            clock.charge(spent);
            assert_eq!(clock.periods(), periods, "move {played} of {control:?}");
            allowance.as_secs_f64()
        };
        (0..200).map(take).collect()
    }

    #[test]
    fn sudden_death_uses_most_of_the_time() {
        let total: f64 = spend(TimeControl::absolute(seconds(600)), SHORT_LAG)
            .iter()
            .sum();
        assert!(total > 450.0, "{total}");
    }

    #[test]
    fn overtime_is_nearly_used_up() {
        for control in [
            TimeControl::canadian(Duration::ZERO, seconds(25), 5),
            TimeControl::byo_yomi(Duration::ZERO, seconds(5), 3),
            TimeControl::fischer(seconds(10), seconds(5)),
        ] {
            let times = spend(control, SHORT_LAG);
            assert!(times.iter().all(|&time| time > 4.0), "{control:?}");
        }
    }

    #[test]
    fn a_second_of_lag_loses_on_no_kind_of_clock() {
        let period = Duration::from_millis(1200);
        let capped = Overtime::Fischer {
            increment: seconds(5),
            most_held: Some(seconds(20)),
            most_per_move: Some(seconds(2)),
        };
        for control in [
            TimeControl::absolute(seconds(300)),
            TimeControl::byo_yomi(seconds(30), period, 2),
            TimeControl::canadian(seconds(30), 10 * period, 10),
            TimeControl::fischer(seconds(3), period),
            TimeControl::fischer(seconds(200), period / 3),
            TimeControl::new(seconds(20), capped),
        ] {
            assert!(spend(control, LONG_LAG)[0] > 0.0, "{control:?}");
        }
    }

    #[test]
    fn the_last_second_of_sudden_death_is_kept() {
        let clock = Clock::new(TimeControl::absolute(seconds(1)));
        assert_eq!(allowance(&clock, 361, Duration::ZERO), Duration::ZERO);
    }
}
