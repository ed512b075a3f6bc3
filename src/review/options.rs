//! What a caller can choose about a review.

use std::ops::Range;
use std::time::Duration;

use crate::board::{ByColor, Color};
use crate::bot::Rank;

/// The choices for a [`Review`](super::Review). Start from the default and set fields.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewOptions {
    /// For the first look at each position; the costliest moves get ten times as many, or more. By
    /// default 10, or 1 with a large network.
    pub visits: Option<u32>,
    /// For the first look at each position, in place of the visits. To limit the time of the whole
    /// review, give it a [`Control`](crate::bot::Control).
    pub time: Option<Duration>,
    /// The most mistakes to list, jointly and for each player; 10 by default.
    pub mistakes: usize,
    /// List only this colour's mistakes.
    pub color: Option<Color>,
    /// The indices of the moves to review; all by default. The other positions get no search.
    pub moves: Range<usize>,
    /// The players' ranks, where they are known, which decide what is worth their study.
    pub ranks: ByColor<Option<Rank>>,
}

impl Default for ReviewOptions {
    fn default() -> Self {
        Self {
            visits: None,
            time: None,
            mistakes: 10,
            color: None,
            moves: 0..usize::MAX,
            ranks: ByColor::default(),
        }
    }
}

const MOST_REVIEWED_MOVES: usize = 2000;

/// Why a game from a user is not worth starting a review of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotReviewable {
    /// There is nothing to judge.
    #[error("the game has no moves to review")]
    NoMoves,
    /// It is far longer than any real game.
    #[error("a review takes at most {MOST_REVIEWED_MOVES} moves")]
    TooLong,
}

/// The limits that the program and the npm package set on a game with so many moves.
pub fn check_reviewable(moves: usize) -> Result<(), NotReviewable> {
    match moves {
        0 => Err(NotReviewable::NoMoves),
        1..=MOST_REVIEWED_MOVES => Ok(()),
        _ => Err(NotReviewable::TooLong),
    }
}
