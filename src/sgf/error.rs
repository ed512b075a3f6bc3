//! Why a file is refused.

use super::limits::{MAX_BYTES, MAX_EDITS, MAX_NODES, MAX_VALUES};
use crate::game::{GameError, LogError};

/// How many characters of a value a message quotes.
const EXCERPT_LENGTH: usize = 40;

/// Why a file cannot be read, or its main line replayed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SgfError {
    /// The file cannot be read at all.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The file is over the size limit.
    #[error("the file is larger than {} MB", MAX_BYTES >> 20)]
    TooLarge,
    /// The file has too many nodes, or nests them too deep.
    #[error("the file has more than {MAX_NODES} nodes or levels of nesting")]
    TooManyNodes,
    /// Nothing in the file looks like a record.
    #[error("no game in the file")]
    NoGame,
    /// The file is cut off inside a value of the named property.
    #[error("the file ends inside a value of {0}")]
    Truncated(String),
    /// `GM` names another game.
    #[error("GM[{0}] is not a game of Go")]
    NotGo(String),
    /// `SZ` is not from 2 to 25.
    #[error("SZ[{0}] is not a board size from 2 to 25")]
    Size(String),
    /// A move or a set-up stone names no point of the board.
    #[error("move {number}, {property}: the point is off the board")]
    OffBoard {
        /// The number of the move, or of the next one for a set-up stone.
        number: usize,
        /// The property as written.
        property: String,
    },
    /// The rules refuse a move.
    #[error("move {number}, {property}: {cause}")]
    Illegal {
        /// The number of the move, from 1.
        number: usize,
        /// The property as written.
        property: String,
        /// The refusal.
        cause: GameError,
    },
    /// A node has too many values.
    #[error("a node has more than {MAX_VALUES} values")]
    TooManyValues,
    /// The main line edits the board too often.
    #[error("the game sets up or marks stones more than {MAX_EDITS} times")]
    TooManyEdits,
    /// The file is an event log, which cannot be replayed.
    #[error(transparent)]
    Log(#[from] LogError),
    /// A line of a GIB, NGF or UGF file cannot be read.
    #[error("line {number}: \"{text}\" is not {expected}")]
    Line {
        /// The number of the line, from 1.
        number: usize,
        /// The start of the line.
        text: String,
        /// What should be there.
        expected: &'static str,
    },
}

/// A value cut short and with its control characters escaped, to quote in a one-line message.
pub(super) fn excerpt(value: &str) -> String {
    let start = value.chars().take(EXCERPT_LENGTH);
    start.flat_map(char::escape_debug).collect()
}

/// A property as a message quotes it, such as `KM[six]`.
pub(super) fn quoted(name: &str, value: &str) -> String {
    format!("{name}[{}]", excerpt(value))
}
