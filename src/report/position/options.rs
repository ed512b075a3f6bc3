//! Which position of a record is shown, and how it is drawn.

use crate::board::{Color, Size, Vertex};
use crate::game::Settings;
use crate::sgf::SgfError;

/// The choices for a [`PositionReport`](super::PositionReport). Start from the default and set
/// fields.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct PositionOptions {
    /// How many of the record's moves have been played. By default all, or none in a problem: a
    /// short record that starts with stones of both colours.
    pub played: Option<usize>,
    /// By default, the colour of the record's next move, or whose turn it is.
    pub to_move: Option<Color>,
    /// The diagram numbers the moves from this one up to the position.
    pub numbered_from: Option<usize>,
    /// The diagram shows only this part of the board.
    pub crop: Option<Crop>,
    /// The komi and the rules, where the record has none.
    pub defaults: Settings,
}

/// A part of the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Crop {
    /// Around the numbered moves or, if there are none, around all the stones.
    Auto,
    /// The rectangle with these opposite corners.
    Corners(Vertex, Vertex),
}

/// Why a position cannot be shown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// The record cannot be replayed up to the position.
    #[error(transparent)]
    Record(#[from] SgfError),
    /// The record ends earlier.
    #[error("there is no move {number}: the record has {moves}")]
    NoSuchMove {
        /// The move that was asked for.
        number: usize,
        /// How many there are.
        moves: usize,
    },
    /// The first numbered move comes after the position.
    #[error("the numbers cannot start at move {first}, in the position after move {played}")]
    NothingToNumber {
        /// The first move to be numbered.
        first: usize,
        /// How many moves have been played.
        played: usize,
    },
    /// A diagram cannot show stones that are set up between its numbered moves.
    #[error("stones are set up before move {0}, so the numbers cannot start earlier than that")]
    SetUpAmongNumbers(usize),
    /// A corner of the crop is not on the board.
    #[error("{corner} is off the board, which is {}x{}", size.width(), size.height())]
    OffBoard {
        /// The corner.
        corner: Vertex,
        /// The record's board.
        size: Size,
    },
}
