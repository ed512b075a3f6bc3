//! The sorts of mistake.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The sorts of mistake that a review tells apart. `Display` gives a short label.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MistakeKind {
    /// The player's stones die, and the better move saves them.
    LostGroup,
    /// The opponent's stones live, and the better move kills them.
    MissedKill,
    /// The player's stones come under attack, and may or may not live.
    WeakGroup,
    /// The opponent's stones could have been put in danger.
    MissedAttack,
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
    /// The opponent can break into the player's territory.
    OpenTerritory,
    /// The opponent's territory could have been made smaller.
    MissedReduction,
    /// The opponent gets a point that was the best move for both sides.
    KeyPoint,
    /// The move defends stones that were safe.
    NeedlessDefence,
    /// The stone played dies, or is spent on stones that are dead anyway.
    WastedMove,
    /// Another part of the board was more urgent.
    SmallMove,
    /// A pass while there were points to play for.
    EarlyPass,
}

impl MistakeKind {
    /// Every kind, in their order.
    pub const ALL: [Self; 17] = [
        Self::LostGroup,
        Self::MissedKill,
        Self::WeakGroup,
        Self::MissedAttack,
        Self::MissedAtari,
        Self::MissedCapture,
        Self::Ladder,
        Self::LostRace,
        Self::CutAllowed,
        Self::MissedCut,
        Self::OpenTerritory,
        Self::MissedReduction,
        Self::KeyPoint,
        Self::NeedlessDefence,
        Self::WastedMove,
        Self::SmallMove,
        Self::EarlyPass,
    ];
}

impl fmt::Display for MistakeKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::LostGroup => "lost group",
            Self::MissedKill => "missed kill",
            Self::WeakGroup => "weak group",
            Self::MissedAttack => "missed attack",
            Self::MissedAtari => "missed atari",
            Self::MissedCapture => "missed capture",
            Self::Ladder => "ladder",
            Self::LostRace => "lost race",
            Self::CutAllowed => "cut allowed",
            Self::MissedCut => "missed cut",
            Self::OpenTerritory => "open territory",
            Self::MissedReduction => "missed reduction",
            Self::KeyPoint => "key point",
            Self::NeedlessDefence => "needless defence",
            Self::WastedMove => "wasted move",
            Self::SmallMove => "small move",
            Self::EarlyPass => "early pass",
        })
    }
}
