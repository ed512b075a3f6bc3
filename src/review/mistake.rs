//! One mistake, with the lines that show it.

use std::iter;

use serde::{Deserialize, Serialize};

use super::findings::Review;
use super::reason::Reason;
use crate::board::{Color, Move};
use crate::search::{Analysis, AnalyzedMove};

/// A move that loses a point or more, and what should have been played.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mistake {
    /// The move's index in the game.
    pub index: usize,
    /// The points by which the lead of `better` beats that of `played`, for the mover.
    pub loss: f32,
    /// The move played, and its punishment.
    pub played: Line,
    /// The best move found.
    pub better: Line,
    /// The other moves that were searched, the best first. Their figures are rougher, and some may
    /// be worse than the move played.
    pub others: Vec<Line>,
    /// Why it is a mistake, where the evidence says.
    pub reason: Option<Reason>,
}

/// A move, and the play that is expected to follow.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    /// The mover's move first; the colours then alternate. Never empty.
    pub moves: Vec<Move>,
    /// Black's lead in points after the first move.
    pub black_lead: f32,
    /// After the first move, from -1 for surely White's to 1 for surely Black's, in the order of
    /// [`Size::vertices`](crate::board::Size::vertices). Empty in [`Mistake::others`].
    pub ownership: Vec<f32>,
}

impl Line {
    /// The move that the line starts with.
    ///
    /// # Panics
    /// If the caller has emptied [`moves`](Self::moves).
    pub fn first(&self) -> Move {
        self.moves[0]
    }

    /// `first`, and then the best line of `after`, which analyses its outcome in Black's view.
    pub(super) fn followed_by(first: Move, after: &Analysis, black_lead: f32) -> Self {
        let replies = after.best().variation.iter().copied();
        Self {
            moves: iter::once(first).chain(replies).collect(),
            black_lead,
            ownership: after.ownership.clone(),
        }
    }

    fn of(analyzed: &AnalyzedMove, black_lead: f32) -> Self {
        let replies = analyzed.variation.iter().skip(1).copied();
        Self {
            moves: iter::once(analyzed.choice).chain(replies).collect(),
            black_lead,
            ownership: Vec::new(),
        }
    }
}

impl Mistake {
    /// The points by which a line falls short of the better move, for the mistake's `mover`.
    pub(crate) fn shortfall(&self, line: &Line, mover: Color) -> f32 {
        mover.sign() * (self.better.black_lead - line.black_lead)
    }

    /// The other moves come from the review's position before the move.
    pub(super) fn new(
        review: &Review,
        index: usize,
        loss: f32,
        played: Line,
        better: Line,
    ) -> Self {
        let before = &review.positions[index].analysis;
        let sign = review.mover(index).sign();
        // The better move's lead may come from another search, so the others are set against it.
        let others = before
            .searched_moves()
            .filter(|other| other.choice != played.first() && other.choice != better.first())
            .map(|other| Line::of(other, better.black_lead - sign * before.loss(other)))
            .collect();
        Self {
            index,
            loss,
            played,
            better,
            others,
            reason: None,
        }
    }

    /// The move with this index, as the review's positions before and after it show it.
    pub(super) fn from_positions(review: &Review, index: usize) -> Self {
        let (color, played) = review.moves[index];
        let before = &review.positions[index].analysis;
        let after = &review.positions[index + 1];
        let loss = review.loss(index);

        let played = Line::followed_by(played, &after.analysis, after.black_lead());
        let better = Line {
            ownership: before.ownership.clone(),
            ..Line::of(before.best(), played.black_lead + color.sign() * loss)
        };
        Self::new(review, index, loss, played, better)
    }
}
