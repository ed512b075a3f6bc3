//! Measures a suspect again, like for like.
//!
//! A fall of the lead compares two searches that differ in the colour to move, and a suspect was
//! chosen for its fall being large, errors included. So the claim is put to a test of its own: the
//! position after the move played and the one after the better move are searched with equal visits,
//! and under fresh symmetries. What the better move gains there owes nothing to the errors that
//! made the move a suspect, or the other move the favourite.

use super::calibration::Calibration;
use super::findings::{Review, ReviewedPosition};
use super::mistake::{Line, Mistake};
use super::plan::Plan;
use super::searcher::Searcher;
use super::walk::positions_before;
use crate::board::Move;
use crate::bot::Cancelled;
use crate::game::Game;
use crate::net::Position;

/// Looks closest at the positions before these moves, whose indices must rise, and compares each
/// move with the best one there. A move that turns out to be the best has no comparison, nor has
/// one that there was no time for. The others have one whatever they lose.
pub(super) fn compare(
    suspects: &[usize],
    game: &Game,
    plan: &Plan,
    review: &mut Review,
    searcher: &mut Searcher<'_>,
) -> Result<Vec<Mistake>, Cancelled> {
    let positions: Vec<Position> = positions_before(game, suspects).collect();
    let searched = searcher.look(positions.clone(), plan.closest_look)?;
    review.update_positions(suspects, searched);

    let mut contested = Vec::new();
    let mut outcomes = Vec::new();
    for (&index, position) in suspects.iter().zip(&positions) {
        let (_, played) = review.moves[index];
        let better = review.positions[index].best();
        if better != played {
            contested.push(index);
            outcomes.extend([after(position, played), after(position, better)]);
        }
    }
    let cleared = suspects.len() - contested.len();
    searcher.pacer.advance(plan.comparison.work(2 * cleared))?;

    let outcomes = searcher.look(outcomes, plan.comparison)?;
    let (pairs, _) = outcomes.as_chunks();
    let weighed = contested
        .into_iter()
        .zip(pairs)
        .map(|(index, pair)| weigh(review, index, pair, plan.calibration));
    Ok(weighed.collect())
}

fn after(position: &Position, choice: Move) -> Position {
    let mut position = position.clone();
    position.play(choice);
    position
}

/// The outcomes are the positions after the move played and after the better one.
fn weigh(
    review: &Review,
    index: usize,
    outcomes: &[ReviewedPosition; 2],
    calibration: Calibration,
) -> Mistake {
    let [after_played, after_better] = outcomes.each_ref().map(|outcome| &outcome.analysis);
    let (color, played) = review.moves[index];
    let before = &review.positions[index];
    let gain = color.sign() * (after_better.lead - after_played.lead);
    let raw_gain = color.sign() * (after_better.raw.lead - after_played.raw.lead);
    let loss = calibration.loss_from_comparison(gain, raw_gain);
    tracing::debug!(index, %played, better = %before.best(), gain, raw_gain, loss, "compared");

    // The two leads are drawn together until they differ by the loss.
    let middle = after_better.lead.midpoint(after_played.lead);
    let half_loss = color.sign() * loss / 2.0;
    let played = Line::followed_by(played, after_played, middle - half_loss);
    let better = Line::followed_by(before.best(), after_better, middle + half_loss);
    Mistake::new(review, index, loss, played, better)
}
