//! The entries of a game's log.

use serde::{Deserialize, Serialize};

use crate::board::{Color, Move, Vertex};

/// One thing that happened in a game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Event {
    /// Black's handicap was placed; White moves next.
    Handicap {
        /// Two or more different points.
        stones: Vec<Vertex>,
    },
    /// The board was edited. Nothing is captured.
    Setup {
        /// Points that now hold a black stone.
        black: Vec<Vertex>,
        /// Points that now hold a white stone.
        white: Vec<Vertex>,
        /// Points that are now empty.
        empty: Vec<Vertex>,
        /// Who moves next.
        turn: Color,
    },
    /// A stone was played, or a pass.
    Play {
        /// The player.
        color: Color,
        /// The move.
        at: Move,
    },
    /// A chain's dead mark was set or cleared.
    ToggleDead {
        /// The proposer.
        color: Color,
        /// The chain's canonical point.
        at: Vertex,
    },
    /// A seki mark was set or cleared.
    ToggleSeki {
        /// The proposer.
        color: Color,
        /// An empty point, or a chain's canonical point.
        at: Vertex,
    },
    /// The marks were proposed.
    Done {
        /// The proposer.
        color: Color,
    },
    /// The marks were accepted.
    Accept {
        /// The answerer.
        color: Color,
    },
    /// The marks were rejected.
    Dispute {
        /// The answerer.
        color: Color,
    },
    /// A player resigned.
    Resign {
        /// The loser.
        color: Color,
    },
    /// A player ran out of time.
    Timeout {
        /// The loser.
        color: Color,
    },
    /// A player lost by a ruling, such as for an illegal move or for not coming.
    Forfeit {
        /// The loser.
        color: Color,
    },
    /// The game was given up with no winner.
    Abandon,
}

impl Event {
    /// Whether it is a handicap or a set-up, which arranges the board without a move.
    pub(crate) fn is_set_up(&self) -> bool {
        matches!(self, Self::Handicap { .. } | Self::Setup { .. })
    }

    /// The player and the move, if it is a move or a pass.
    pub(crate) fn as_move(&self) -> Option<(Color, Move)> {
        match *self {
            Self::Play { color, at } => Some((color, at)),
            _ => None,
        }
    }

    /// Whether it is a handicap, or a set-up that names a point.
    pub(crate) fn edits_stones(&self) -> bool {
        match self {
            Self::Handicap { .. } => true,
            Self::Setup {
                black,
                white,
                empty,
                ..
            } => !(black.is_empty() && white.is_empty() && empty.is_empty()),
            _ => false,
        }
    }

    /// A set-up that changes no stone. It gives the turn, and lifts a ko ban.
    pub(crate) fn turn_of(turn: Color) -> Self {
        Self::Setup {
            black: Vec::new(),
            white: Vec::new(),
            empty: Vec::new(),
            turn,
        }
    }
}
