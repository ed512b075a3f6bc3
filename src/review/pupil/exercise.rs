//! Which mistakes make fair problems.
//!
//! A problem must have a right answer that is plainly better than the move played, and few such
//! answers: "anything but that" teaches nothing.

use crate::board::Move;
use crate::review::{Line, Mistake, Review};

/// In points. A smaller loss may be the network's taste.
const SMALLEST_LOSS: f32 = 5.0;
/// Another move is right too if it falls short of the best by no more than this part of the loss.
const RIGHT_SHORTFALL: f32 = 0.15;
/// It is wrong if it falls short by this part or more. Of those between, nothing is said.
const WRONG_SHORTFALL: f32 = 0.6;
const MOST_RIGHT_MOVES: usize = 3;
/// Besides the move played.
const MOST_WRONG_MOVES: usize = 3;

/// The position before a mistake, as a problem.
pub(crate) struct Exercise<'a> {
    pub mistake: &'a Mistake,
    /// Besides the mistake's better move.
    pub also_right: Vec<&'a Line>,
    /// Besides the move played.
    pub also_wrong: Vec<&'a Line>,
}

impl<'a> Exercise<'a> {
    /// None unless the move with this index is a mistake that makes a fair problem.
    pub fn of(review: &'a Review, index: usize) -> Option<Self> {
        let mistake = review.mistake(index)?;
        // Problem apps have no way to answer with a pass.
        if mistake.loss < SMALLEST_LOSS || mistake.better.first() == Move::Pass {
            return None;
        }
        let color = review.mover(index);
        let shortfall = |line: &Line| mistake.shortfall(line, color) / mistake.loss;
        let others = || {
            mistake
                .others
                .iter()
                .filter(|line| line.first() != Move::Pass)
        };
        let also_right: Vec<&Line> = others()
            .filter(|line| shortfall(line) <= RIGHT_SHORTFALL)
            .collect();
        // A move that was not read as far as a reply has no refutation to show.
        let also_wrong = others()
            .filter(|line| line.moves.len() > 1)
            .filter(|line| shortfall(line) >= WRONG_SHORTFALL)
            .take(MOST_WRONG_MOVES)
            .collect();
        (also_right.len() < MOST_RIGHT_MOVES).then_some(Self {
            mistake,
            also_right,
            also_wrong,
        })
    }
}
