//! The entries of a game's log.

use serde::{Deserialize, Deserializer, Serialize};

use super::time::{TimeControl, Timestamp};
use crate::board::{Color, Move, Vertex};

/// An event, and when it happened.
///
/// It is serialised as `{"event":"play","color":"black","at":"D4","time":1700000000000}`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// What happened.
    #[serde(flatten)]
    pub event: Event,
    /// When, if the game was told.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<Timestamp>,
}

impl From<Event> for Entry {
    fn from(event: Event) -> Self {
        Self { event, time: None }
    }
}

/// Who plays a colour. What is not known is empty.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Player {
    /// The name.
    pub name: String,
    /// The rank, as the site writes it: `12k`, `3d?`, `9p`.
    pub rank: String,
}

impl Player {
    /// A player with a name and a rank, of which either may be empty.
    pub fn new(name: impl Into<String>, rank: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            rank: rank.into(),
        }
    }
}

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
    #[serde(deserialize_with = "no_fields")]
    Abandon,
    /// Moves were taken back, with any marking after them, and the clocks were restored.
    TakeBack {
        /// How many moves and passes.
        moves: usize,
    },
    /// The clocks were started.
    StartClocks {
        /// The time that each player gets.
        control: TimeControl,
    },
    /// A player was named.
    Player {
        /// The player's colour.
        color: Color,
        /// The name, or empty.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        name: String,
        /// The rank, or empty.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        rank: String,
    },
}

/// For a variant without fields, where serde would otherwise skip unknown keys.
pub(super) fn no_fields<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct NoFields {}
    NoFields::deserialize(deserializer).map(drop)
}

impl Event {
    /// Whether it is a handicap or a set-up, which arranges the board without a move.
    pub(crate) fn is_set_up(&self) -> bool {
        matches!(self, Self::Handicap { .. } | Self::Setup { .. })
    }

    /// Whether it ends the game without a count.
    pub(super) fn is_ending(&self) -> bool {
        matches!(
            self,
            Self::Resign { .. } | Self::Timeout { .. } | Self::Forfeit { .. } | Self::Abandon
        )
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
