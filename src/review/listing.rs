//! Which losses to list.
//!
//! While both players overlook an urgent point, every move of theirs is a large loss. Listed by
//! loss alone, that one oversight would bury all the other mistakes of the game.

use super::findings::Review;
use super::mistake::Mistake;
use crate::board::Color;

/// In points. A player's worst move is listed if it loses this much, sure or not.
pub(crate) const SMALLEST_MISTAKE: f32 = 1.0;
/// A point that is missed again within this many moves is the same oversight.
const REPEAT_MOVES: usize = 20;
/// The two sides of a fight often have different vital points, up to this many lines apart. Missed
/// one straight after the other, they are the same oversight too.
const FIGHT_DISTANCE: usize = 2;

/// What a list may hold.
#[derive(Clone, Copy)]
pub(super) struct Listing {
    pub count: usize,
    /// In points; a player's worst move may lose less.
    pub smallest_loss: f32,
}

impl Listing {
    pub fn of_all_mistakes(count: usize) -> Self {
        Self {
            count,
            smallest_loss: SMALLEST_MISTAKE,
        }
    }

    /// The costliest of the moves with the indices `among`, in that order. An oversight is listed
    /// only where it cost most. Each player's worst move has a place before any other.
    pub fn costliest(self, review: &Review, among: &[usize]) -> Vec<usize> {
        let by_loss = by_loss(review, among);
        let worst_moves = worst_moves(review, among);
        let mut places_for_others = self.count.saturating_sub(worst_moves.len());
        let mut listed = Vec::new();
        for (place, &index) in by_loss.iter().enumerate() {
            let is_repeat = || {
                let mut costlier = by_loss[..place].iter();
                costlier.any(|&other| is_same_oversight(review, other, index))
            };
            if worst_moves.contains(&index) {
                listed.push(index);
            } else if places_for_others > 0
                && review.loss(index) >= self.smallest_loss
                && !is_repeat()
            {
                places_for_others -= 1;
                listed.push(index);
            }
        }
        listed.truncate(self.count);
        listed
    }

    /// The moves that the lists would hold if the losses stayed as they are, those that matter most
    /// first: each player's worst, then the joint list, then enough to make each player's own list
    /// half as long.
    pub fn wanted(self, review: &Review, among: &[usize]) -> Vec<usize> {
        let own = Self {
            count: self.count.div_ceil(2),
            ..self
        };
        let mut wanted = worst_moves(review, among);
        let joint = self.costliest(review, among);
        for index in joint.into_iter().chain(own.of_each_player(review, among)) {
            if !wanted.contains(&index) {
                wanted.push(index);
            }
        }
        wanted
    }

    /// Fills in the joint list and each player's own, from the moves with the indices `among`. One
    /// that is not in `compared` has its lines from the review's positions.
    pub fn fill(self, review: &mut Review, among: &[usize], compared: &[Mistake]) {
        let listed = self.of_each_player(review, among);
        review.mistakes = self.costliest(review, &listed);
        let detail = |&index: &usize| {
            let known = compared.iter().find(|mistake| mistake.index == index);
            known
                .cloned()
                .unwrap_or_else(|| Mistake::from_positions(review, index))
        };
        review.details = listed.iter().map(detail).collect();
    }

    /// Both players' own lists together, the costliest first.
    fn of_each_player(self, review: &Review, among: &[usize]) -> Vec<usize> {
        let mut listed = Vec::new();
        for color in Color::BOTH {
            let mut own = among.to_vec();
            own.retain(|&index| review.mover(index) == color);
            listed.extend(self.costliest(review, &own));
        }
        by_loss(review, &listed)
    }
}

/// The worst move of each player who has a mistake among these, the costlier first.
pub(super) fn worst_moves(review: &Review, among: &[usize]) -> Vec<usize> {
    let mut worst: Vec<usize> = Vec::new();
    for index in by_loss(review, among) {
        let color = review.mover(index);
        if worst.iter().all(|&other| review.mover(other) != color) {
            worst.push(index);
        }
    }
    worst
}

/// Those that are mistakes at all, the costliest first, and of equals the earlier.
fn by_loss(review: &Review, among: &[usize]) -> Vec<usize> {
    let mut sorted = among.to_vec();
    sorted.retain(|&index| review.loss(index) >= SMALLEST_MISTAKE);
    sorted.sort_by(|&one, &other| {
        let by_loss = review.loss(other).total_cmp(&review.loss(one));
        by_loss.then(one.cmp(&other))
    });
    sorted
}

fn is_same_oversight(review: &Review, one: usize, other: usize) -> bool {
    let missed_point = |index: usize| review.positions[index].best().vertex();
    let (Some(point), Some(other_point)) = (missed_point(one), missed_point(other)) else {
        return false;
    };
    let moves_apart = one.abs_diff(other);
    match point.distance(other_point) {
        0 => moves_apart <= REPEAT_MOVES,
        1..=FIGHT_DISTANCE => moves_apart == 1,
        _ => false,
    }
}
