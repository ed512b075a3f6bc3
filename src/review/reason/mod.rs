//! Why a move was a mistake.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::board::Vertex;

/// Why a move was a mistake, in a teacher's words.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reason {
    /// What sort of mistake it was.
    pub kind: MistakeKind,
    /// Continues the move played, with no capital and no full stop: "lets the group at R3 die; S2
    /// lives".
    pub sentence: String,
    /// The stones meant, on the board before the move. There may be none.
    pub stones: Vec<Vertex>,
}

/// The sorts of mistake that a review tells apart. `Display` gives a short label.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MistakeKind {
    /// The player's stones die, and the better move saves them.
    LostGroup,
    /// The opponent's stones live, and the better move kills them.
    MissedKill,
    /// The player's stones are left in atari, or put there.
    MissedAtari,
    /// The opponent's stones were in atari, and were not taken.
    MissedCapture,
    /// A ladder was missed or misread.
    Ladder,
    /// A capturing race that could be won is lost.
    LostRace,
    /// The opponent can cut.
    CutAllowed,
    /// The opponent can connect.
    MissedCut,
    /// The move defends stones that were safe.
    NeedlessDefence,
    /// Another part of the board was more urgent.
    SmallMove,
    /// A pass while there were points to play for.
    EarlyPass,
}

impl MistakeKind {
    /// Every kind, in their order.
    pub const ALL: [Self; 11] = [
        Self::LostGroup,
        Self::MissedKill,
        Self::MissedAtari,
        Self::MissedCapture,
        Self::Ladder,
        Self::LostRace,
        Self::CutAllowed,
        Self::MissedCut,
        Self::NeedlessDefence,
        Self::SmallMove,
        Self::EarlyPass,
    ];
}

impl fmt::Display for MistakeKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::LostGroup => "lost group",
            Self::MissedKill => "missed kill",
            Self::MissedAtari => "missed atari",
            Self::MissedCapture => "missed capture",
            Self::Ladder => "ladder",
            Self::LostRace => "lost race",
            Self::CutAllowed => "cut allowed",
            Self::MissedCut => "missed cut",
            Self::NeedlessDefence => "needless defence",
            Self::SmallMove => "small move",
            Self::EarlyPass => "early pass",
        })
    }
}
