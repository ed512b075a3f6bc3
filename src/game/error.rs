//! Why a game refuses an action.

use serde::{Deserialize, Serialize};

use super::time::{TimeControlError, Timestamp};
use crate::board::{Color, IllegalMove, Vertex};

/// Why a game refused an action. The game is then as it was.
///
/// It is serialised as `{"error":"out-of-turn","detail":"white"}`, without `detail` if there is
/// none.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(tag = "error", content = "detail", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum GameError {
    /// The rules forbid the move, or the point is off the board.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The game is waiting for the other colour, which is given.
    #[error("it is {0}'s turn")]
    OutOfTurn(Color),
    /// The game has its result.
    #[error("the game is over")]
    Over,
    /// A move was offered during the marking.
    #[error("play has stopped for the marking")]
    Stopped,
    /// A marking action was offered during play.
    #[error("play has not stopped")]
    NotMarking,
    /// The marks cannot change once they are proposed.
    #[error("the marks have already been proposed")]
    AlreadyProposed,
    /// There is no proposal to answer.
    #[error("the marks have not been proposed yet")]
    NotProposed,
    /// An empty point cannot be dead.
    #[error("there is no stone on {0}")]
    NoStone(Vertex),
    /// Benson's algorithm shows that the chain cannot be captured.
    #[error("the chain at {0} is unconditionally alive")]
    UnconditionallyAlive(Vertex),
    /// Handicap needs an empty board.
    #[error("the board is not empty")]
    BoardNotEmpty,
    /// Fewer than two handicap stones, or more than fit.
    #[error("a handicap of {0} does not fit this board")]
    HandicapCount(usize),
    /// A point is listed twice.
    #[error("{0} is listed twice")]
    Repeated(Vertex),
    /// Stones cannot be set up once a game with turns has begun.
    #[error("play has already begun")]
    AlreadyBegun,
    /// No move has been played since the stones were set up.
    #[error("there is no move to take back")]
    NothingToUndo,
    /// The log is full.
    #[error("a game can hold at most {0} events")]
    TooLong(usize),
    /// In a refereed game a dispute is spent for good, so the moves before it stand.
    #[error("the moves before a dispute cannot be taken back")]
    UndoPastDispute,
    /// The log has as many takebacks as it can hold.
    #[error("a game can hold at most {0} takebacks")]
    TooManyTakebacks(usize),
    /// This colour's deadline has passed, so the game can only be ended.
    #[error("{0} has run out of time")]
    OutOfTime(Color),
    /// Only the colour that is waited for can time out, and only at its deadline.
    #[error("{0} has not run out of time")]
    HasTimeLeft(Color),
    /// The action was not given its time, by [`Game::at`](super::Game::at).
    #[error("a game with clocks must be told the time of each action")]
    NeedsTime,
    /// The time is before the last in the log, which is given.
    #[error("the time is before that of the last event, {0}")]
    TimeRunsBackwards(Timestamp),
    /// The clocks are started only once.
    #[error("the clocks are already running")]
    ClocksRunning,
    /// Free play has no turns to time.
    #[error("a game in free play cannot have clocks")]
    ClocksInFreePlay,
    /// No game can be played with the time control.
    #[error(transparent)]
    TimeControl(#[from] TimeControlError),
}
