//! Which losses to list.
//!
//! While both players overlook an urgent point, every move of theirs is a large loss. Listed by
//! loss alone, that one oversight would bury all the other mistakes of the game.

use super::findings::Review;
use super::mistake::Mistake;
use crate::board::Color;

/// In points.
const SMALLEST_MISTAKE: f32 = 1.0;
/// A point that is missed again within this many moves is the same oversight.
const REPEAT_MOVES: usize = 20;
/// The two sides of a fight often have different vital points, up to this many lines apart. Missed
/// one straight after the other, they are the same oversight too.
const FIGHT_DISTANCE: usize = 2;

/// Fills in each player's own list and the joint one, from the moves with the indices `among`.
pub(super) fn list(review: &mut Review, among: &[usize], count: usize) {
    let mut listed = Vec::new();
    for color in Color::BOTH {
        let mut own = among.to_vec();
        own.retain(|&index| review.mover(index) == color);
        listed.extend(costliest(review, &own, count));
    }
    listed.sort_by(|&one, &other| review.loss(other).total_cmp(&review.loss(one)));
    review.mistakes = costliest(review, &listed, count);
    review.details = listed
        .iter()
        .map(|&index| Mistake::from_positions(review, index))
        .collect();
}

/// At most `count` of the moves with the indices `among`, the costliest first. An oversight is
/// listed only where it cost most, but each player's worst move is never left out for that.
pub(super) fn costliest(review: &Review, among: &[usize], count: usize) -> Vec<usize> {
    let mut by_loss = among.to_vec();
    by_loss.retain(|&index| review.loss(index) >= SMALLEST_MISTAKE);
    by_loss.sort_by(|&one, &other| review.loss(other).total_cmp(&review.loss(one)));

    let worst_of = |color| by_loss.iter().find(|&&index| review.mover(index) == color);
    let worst_moves = Color::BOTH.map(worst_of);

    let mut places_for_others = count.saturating_sub(worst_moves.iter().flatten().count());
    let mut listed = Vec::new();
    for (place, &index) in by_loss.iter().enumerate() {
        let is_repeat = by_loss[..place]
            .iter()
            .any(|&costlier| is_same_oversight(review, costlier, index));
        if worst_moves.contains(&Some(&index)) {
            listed.push(index);
        } else if !is_repeat && places_for_others > 0 {
            places_for_others -= 1;
            listed.push(index);
        }
    }
    listed.truncate(count);
    listed
}

fn is_same_oversight(review: &Review, one: usize, other: usize) -> bool {
    let missed_point = |index: usize| review.positions[index].best().vertex();
    let (Some(point), Some(other_point)) = (missed_point(one), missed_point(other)) else {
        return false;
    };
    let columns_apart = point.column().abs_diff(other_point.column());
    let rows_apart = point.row().abs_diff(other_point.row());
    let moves_apart = one.abs_diff(other);
    match columns_apart.max(rows_apart) {
        0 => moves_apart <= REPEAT_MOVES,
        1..=FIGHT_DISTANCE => moves_apart == 1,
        _ => false,
    }
}
