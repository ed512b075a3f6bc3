//! What a player's moves in one game say of the rank.
//!
//! The human-style network gives each move's chance for a beginner and for a dan player. The
//! logarithm of their ratio is the move's *contrast*. The two policies also tell what contrast to
//! expect of either player in that position, which is near 0 if the move is forced. The *likeness*
//! is where the player's total lies between the two expected totals: 0 for the beginner's, and 1
//! for the dan player's.
//!
//! The *agreement* is how much likelier the main network finds the moves than the dan player does,
//! as a mean logarithm. The signal is the likeness and a part of the agreement.

use std::time::Duration;

use libm::logf;
use serde::{Deserialize, Serialize};

use crate::board::{ByColor, Color, Move};
use crate::bot::{Cancelled, Rank};
use crate::game::Game;
use crate::net::{Position, Query};
use crate::platform;
use crate::review::pacing::Pacer;
use crate::review::walk::Walk;
use crate::search::{Role, Scheduler};

const BEGINNER: Rank = Rank::kyu(25);
const DAN_PLAYER: Rank = Rank::dan(2);
/// Those two, and the main network.
const EVALUATIONS_PER_MOVE: usize = 3;
const AGREEMENT_WEIGHT: f32 = 0.6;
/// No one move, which may be a slip of the hand, can rule a rank out.
const LEAST_CHANCE: f32 = 1e-6;
/// In the agreement, all moves that are less likely than this count alike.
const LEAST_AGREEING_CHANCE: f32 = 3e-4;
const FEWEST_MOVES: usize = 10;
/// If the two players' expected totals are closer than this, the moves cannot tell them apart.
const LEAST_SEPARATION: f32 = 1.0;
/// A batch keeps the threads busy, and is short enough to be waited for after a cancellation.
const BATCH_MOVES_PER_THREAD: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(in crate::review) struct Evidence {
    pub moves: usize,
    pub signal: f32,
}

/// A move of the game, as evidence of its player's rank.
struct Sample {
    position: Position,
    played: Move,
    /// None until the networks have been asked.
    weight: Option<Weight>,
}

/// What one move adds to the signal.
#[derive(Clone, Copy)]
struct Weight {
    /// The move's contrast, less that which is expected of the beginner.
    above_beginner: f32,
    /// The contrast that is expected of the dan player, less that of the beginner.
    separation: f32,
    agreement: f32,
}

/// The evaluations that [`gather`] takes off the plan, for a game of this many moves.
pub(in crate::review) fn planned_work(moves: usize) -> u64 {
    (moves * EVALUATIONS_PER_MOVE) as u64
}

/// None for a player with too few moves.
pub(in crate::review) fn gather(
    scheduler: &Scheduler,
    game: &Game,
    pacer: &mut Pacer<'_>,
) -> Result<ByColor<Option<Evidence>>, Cancelled> {
    let mut samples = samples(game);
    let mut moves_left = game.moves().count();
    let deadline = pacer.deadline_for(planned_work(moves_left));

    // Each batch takes every nth move, so that the batches that a deadline leaves time for still
    // cover the whole game. With an odd n, the colours alternate within a batch.
    let batch_size = BATCH_MOVES_PER_THREAD * scheduler.threads().max(1);
    let stride = samples.len().div_ceil(batch_size) | 1;
    let mut last_batch_time = Duration::ZERO;
    for first in 0..stride.min(samples.len()) {
        if deadline.is_some_and(|deadline| platform::time_until(deadline) <= last_batch_time) {
            pacer.cut_short();
            break;
        }
        let start = platform::now();
        let batch: Vec<&mut Sample> = samples[first..].iter_mut().step_by(stride).collect();
        moves_left -= batch.len();
        weigh(scheduler, batch, pacer)?;
        last_batch_time = platform::time_since(start);
    }
    pacer.advance(planned_work(moves_left))?;
    Ok(ByColor::from_fn(|color| of_player(&samples, color)))
}

/// The moves that were made in turn.
fn samples(game: &Game) -> Vec<Sample> {
    let mut walk = Walk::new(game);
    let mut samples = Vec::new();
    for (index, (color, played)) in game.moves().enumerate() {
        let position = walk.position_before(index);
        if position.mover() == color {
            samples.push(Sample {
                position,
                played,
                weight: None,
            });
        }
    }
    samples
}

/// Asks the networks about these moves.
fn weigh(
    scheduler: &Scheduler,
    batch: Vec<&mut Sample>,
    pacer: &mut Pacer<'_>,
) -> Result<(), Cancelled> {
    let queries: Vec<Query> = batch
        .iter()
        .map(|sample| Query::plain(sample.position.clone()))
        .collect();
    let beginners = scheduler.evaluate_as_human(&queries, BEGINNER.profile());
    let dan_players = scheduler.evaluate_as_human(&queries, DAN_PLAYER.profile());
    // The signals were measured with the embedded network, whichever one makes the review.
    let engines = scheduler
        .with_role(Role::Fallback)
        .evaluate_raw(&queries, 0.0);
    for (index, sample) in batch.into_iter().enumerate() {
        sample.weight = Some(Weight::of(
            sample.played,
            &beginners[index].policy,
            &dan_players[index].policy,
            &engines[index].policy,
        ));
    }
    pacer.advance(planned_work(queries.len()))
}

impl Weight {
    /// The policies list the same moves.
    fn of(
        played: Move,
        beginner: &[(Move, f32)],
        dan_player: &[(Move, f32)],
        engine: &[(Move, f32)],
    ) -> Self {
        let contrast = |weak: f32, strong: f32| log_ratio(strong, weak, LEAST_CHANCE);
        let mut of_beginner = 0.0;
        let mut of_dan_player = 0.0;
        for (&(_, weak), &(_, strong)) in beginner.iter().zip(dan_player) {
            let contrast = contrast(weak, strong);
            of_beginner += weak * contrast;
            of_dan_player += strong * contrast;
        }
        let chance = |policy| chance_of(policy, |choice| choice == played);
        Self {
            above_beginner: contrast(chance(beginner), chance(dan_player)) - of_beginner,
            separation: of_dan_player - of_beginner,
            agreement: log_ratio(chance(engine), chance(dan_player), LEAST_AGREEING_CHANCE),
        }
    }
}

fn log_ratio(chance: f32, other: f32, least: f32) -> f32 {
    logf(chance.max(least) / other.max(least))
}

fn of_player(samples: &[Sample], color: Color) -> Option<Evidence> {
    let own_moves: Vec<Weight> = samples
        .iter()
        .filter(|sample| sample.position.mover() == color)
        .filter_map(|sample| sample.weight)
        .collect();
    of_moves(&own_moves)
}

fn of_moves(moves: &[Weight]) -> Option<Evidence> {
    let total = |part: fn(&Weight) -> f32| moves.iter().map(part).sum::<f32>();
    let separation = total(|weight| weight.separation);
    if moves.len() < FEWEST_MOVES || separation < LEAST_SEPARATION {
        return None;
    }
    let likeness = total(|weight| weight.above_beginner) / separation;
    let agreement = total(|weight| weight.agreement) / moves.len() as f32;
    Some(Evidence {
        moves: moves.len(),
        signal: likeness + AGREEMENT_WEIGHT * agreement,
    })
}

/// The chance that the policy's move is one of those meant.
pub(in crate::review) fn chance_of(policy: &[(Move, f32)], is_meant: impl Fn(Move) -> bool) -> f32 {
    policy
        .iter()
        .filter(|&&(choice, _)| is_meant(choice))
        .map(|&(_, chance)| chance)
        .sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The signal of someone who chooses between a point and the pass, and takes each so often. The
    /// beginner would take the point one time in five, and the dan player and the engine four.
    fn signal(points: usize, passes: usize) -> Option<f32> {
        let point: Move = "D4".parse().unwrap();
        let beginner = [(point, 0.2), (Move::Pass, 0.8)];
        let dan_player = [(point, 0.8), (Move::Pass, 0.2)];
        let weight = |played| Weight::of(played, &beginner, &dan_player, &dan_player);
        let mut moves = vec![weight(point); points];
        moves.extend(vec![weight(Move::Pass); passes]);
        of_moves(&moves).map(|evidence| evidence.signal)
    }

    #[test]
    fn the_beginners_habits_give_0_and_the_dan_players_1() {
        for (points, passes, expected) in [(4, 16, 0.0), (10, 10, 0.5), (16, 4, 1.0)] {
            assert!((signal(points, passes).unwrap() - expected).abs() < 1e-5);
        }
    }

    #[test]
    fn nine_moves_are_too_few() {
        assert_eq!(signal(5, 4), None);
    }

    #[test]
    fn forced_moves_are_no_evidence() {
        let forced = [(Move::Pass, 1.0)];
        let moves = [Weight::of(Move::Pass, &forced, &forced, &forced); 100];
        assert_eq!(of_moves(&moves), None);
    }
}
