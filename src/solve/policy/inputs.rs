//! What the policy is told of a position: a few facts about the whole, and about each empty point.
//!
//! Every fact is a choice among a few values, and each value has a row of weights of its own.

use crate::board::{Size, Vertex};
use crate::solve::fight::Side;

/// How far the square around a point reaches.
pub(crate) const RADIUS: usize = 2;
pub(crate) const DIAMETER: usize = 2 * RADIUS + 1;
/// The points of that square, row by row.
pub(crate) const SQUARE: usize = DIAMETER * DIAMETER;

/// What stands on a point of the square.
pub(crate) mod cell {
    pub const OFF_BOARD: u8 = 0;
    // The value 1 is unused, but has its rows in the stored weights.
    pub const SAFE_ATTACKER: u8 = 2;
    pub const SAFE_DEFENDER: u8 = 3;
    /// Empty, and cut off from the target.
    pub const OUTSIDE: u8 = 4;
    /// Empty, and of no use for an eye.
    pub const LIBERTY: u8 = 5;
    /// Empty, and a possible part of an eye.
    pub const EYE_POINT: u8 = 6;
    /// The first of the values for chains: the attacker's, the defender's, and the target's.
    pub const CHAINS: [u8; 3] = [7, 7 + PER_CHAIN, 7 + 2 * PER_CHAIN];
    /// A chain has from one to this many liberties or more, and is one stone or several.
    pub const MOST_LIBERTIES: u8 = 5;
    const PER_CHAIN: u8 = 2 * MOST_LIBERTIES;
    pub const VALUES: usize = (CHAINS[2] + PER_CHAIN) as usize;
}

/// The facts about a point besides its square.
pub(crate) const POINT_FACTS: usize = 9;
/// The facts about the whole position.
pub(crate) const GLOBAL_FACTS: usize = 5;
/// Each of those has a value below this.
pub(crate) const FACT_VALUES: usize = 24;

/// Stands for a neighbour that is not an empty point.
pub(crate) const NO_NEIGHBOUR: u16 = u16::MAX;

#[derive(Debug, Clone, Copy)]
pub(crate) struct PointInputs {
    pub square: [u8; SQUARE],
    pub facts: [u8; POINT_FACTS],
    /// The indices of the adjacent empty points.
    pub neighbours: [u16; 4],
    pub is_legal: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Inputs {
    pub mover: Side,
    pub may_pass: bool,
    pub facts: [u8; GLOBAL_FACTS],
    pub points: Vec<PointInputs>,
}

impl Default for Inputs {
    fn default() -> Self {
        Self {
            mover: Side::Attacker,
            may_pass: false,
            facts: [0; GLOBAL_FACTS],
            points: Vec::new(),
        }
    }
}

/// A proved position, to learn from.
pub(crate) struct Example {
    pub inputs: Inputs,
    /// The index of the right choice: a point, then the pass, then that no move wins.
    pub answer: usize,
}

impl Example {
    /// A position that took this many nodes is always kept. Easier ones are far more common.
    const HARD_WORK: u64 = 10;

    /// Whether to keep a position that took `work` nodes to prove, by the luck of its hash.
    pub fn is_wanted(work: u32, hash: u64) -> bool {
        hash % Self::HARD_WORK < u64::from(work)
    }

    /// The same position under one of the eight symmetries. Only the squares show a direction.
    pub fn mirrored(&self, symmetry: u8) -> Self {
        let size = Size::new(DIAMETER).expect("the square is as large as a small board");
        let source: [usize; SQUARE] = std::array::from_fn(|index| {
            let image = Vertex::at(index % DIAMETER, index / DIAMETER).transformed(size, symmetry);
            image.row() * DIAMETER + image.column()
        });
        let mut inputs = self.inputs.clone();
        for point in &mut inputs.points {
            point.square = source.map(|index| point.square[index]);
        }
        Self { inputs, ..*self }
    }
}
