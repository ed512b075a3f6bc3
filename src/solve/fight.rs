//! The question that a proof answers, with nothing left to judgement.

use std::ops::{Index, IndexMut};

use crate::board::{Board, ByColor, Color, PointSet};

/// A fight over some stones, in a part of the board.
///
/// Both sides play only in the region. The rest of the board is *frozen*: its stones cannot be
/// captured, and its empty points count as stones of the colour that holds them. A chain that joins
/// such a stone is *safe*.
#[derive(Debug, Clone)]
pub(crate) struct Fight {
    pub board: Board,
    pub defender: Color,
    /// The defender wins if any one of these stones is never captured.
    pub target: PointSet,
    /// Where stones may be played and captured. It holds the target, and cuts no chain in two.
    pub region: PointSet,
    /// The frozen points, shared out between the colours.
    pub held: ByColor<PointSet>,
}

impl Fight {
    pub fn color_of(&self, side: Side) -> Color {
        match side {
            Side::Attacker => self.defender.opponent(),
            Side::Defender => self.defender,
        }
    }

    pub fn side_of(&self, color: Color) -> Side {
        if color == self.defender {
            Side::Defender
        } else {
            Side::Attacker
        }
    }

    /// The number of empty points in the region.
    pub fn room(&self) -> usize {
        (self.region & self.board.empty_points()).len()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Attacker,
    Defender,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Attacker, Self::Defender];

    pub fn other(self) -> Self {
        match self {
            Self::Attacker => Self::Defender,
            Self::Defender => Self::Attacker,
        }
    }

    /// Who is to move after this many turns, of which this side had the first.
    pub fn after(self, turns: usize) -> Self {
        if turns.is_multiple_of(2) {
            self
        } else {
            self.other()
        }
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

/// The ko threats of a side that is master of every ko. They are finite, so that a double ko ends.
pub(crate) const MASTER_THREATS: i8 = 3;

/// The terms on which a fight is played out, so that one side wins it and the other loses.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Terms {
    /// The side that has to get somewhere, and loses a standstill or an endless cycle. The attacker
    /// has to capture the target. The defender has to give it two eyes or make it safe.
    ///
    /// The other side may pass freely. This one may pass only while a ko bans it, or to remove one
    /// of the opponent's threats. That is why bent four in the corner is dead.
    pub challenger: Side,
    /// The attacker's ko threats less the defender's. Retaking a ko at once costs one.
    pub threats: i8,
}

impl Terms {
    /// Whether the target is captured though the defender is ko master.
    pub const KILL_OUTRIGHT: Self = Self::capture(-MASTER_THREATS);
    /// Whether it is captured when nobody has a threat, so that a ko goes to its first taker.
    pub const KILL_WITHOUT_THREATS: Self = Self::capture(0);
    /// Whether it is captured when the attacker is ko master.
    pub const KILL_AS_KO_MASTER: Self = Self::capture(MASTER_THREATS);
    /// Whether it gets two eyes or escapes though the attacker is ko master, which a seki does not.
    pub const TWO_EYES: Self = Self {
        challenger: Side::Defender,
        threats: MASTER_THREATS,
    };

    /// From the hardest for the attacker to the easiest. A side that wins on some terms wins on all
    /// that are easier for it.
    pub const LADDER: [Self; 4] = [
        Self::KILL_OUTRIGHT,
        Self::KILL_WITHOUT_THREATS,
        Self::KILL_AS_KO_MASTER,
        Self::TWO_EYES,
    ];

    const fn capture(threats: i8) -> Self {
        Self {
            challenger: Side::Attacker,
            threats,
        }
    }
}
