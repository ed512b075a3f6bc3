//! The stones that change hands between the two futures.

use super::evidence::{Evidence, SURE, chains_on};
use crate::board::{Color, PointSet};

/// A point is contested if its ownership moves by this much, of the 2 that are possible.
const CONTESTED_SWING: f32 = 0.4;
/// A chain is at stake if its ownership moves by this much.
const CHAIN_SWING: f32 = 0.6;
/// The stones meant, with the points that go with them, must account for this share of the loss.
const SHARE_OF_LOSS: f32 = 0.6;

/// Stones of one colour whose fate differs together, to the mover's cost.
pub(super) struct Stake {
    pub owner: Color,
    /// On the board before the move.
    pub stones: PointSet,
    /// The owner's hold on them in the future that is kinder to them.
    pub at_best: f32,
    /// The same in the other future.
    pub at_worst: f32,
}

impl Stake {
    /// Those that account for a good part of the loss, the greatest first.
    pub fn all(evidence: &Evidence) -> Vec<Self> {
        let is_contested = |point| evidence.swing(PointSet::of(point)) >= CONTESTED_SWING;
        let contested = evidence.board.points().filter(is_contested);
        let mut stakes: Vec<Self> = contested
            .components()
            .filter(|&region| evidence.swing(region) >= SHARE_OF_LOSS * evidence.loss)
            .flat_map(|region| Color::BOTH.map(|owner| Self::within(evidence, region, owner)))
            .flatten()
            .collect();
        let worth = |stake: &Self| evidence.swing(stake.stones);
        stakes.sort_by(|one, other| worth(other).total_cmp(&worth(one)));
        stakes
    }

    fn within(evidence: &Evidence, region: PointSet, owner: Color) -> Option<Self> {
        /// A chain whose ownership moves by less than this share of another's has a fate of its own.
        const SHARED_FATE: f32 = 0.7;

        let mut chains = chains_on(evidence.board, owner, region);
        chains.retain(|&chain| evidence.mean_swing(chain) >= CHAIN_SWING);
        let core = *chains
            .iter()
            .max_by(|&&one, &&other| evidence.swing(one).total_cmp(&evidence.swing(other)))?;
        chains
            .retain(|&chain| evidence.mean_swing(chain) >= SHARED_FATE * evidence.mean_swing(core));
        let stones: PointSet = chains.into_iter().collect();

        let if_played = evidence.played.hold(owner, stones);
        let if_better = evidence.better.hold(owner, stones);
        Some(Self {
            owner,
            stones,
            at_best: if_played.max(if_better),
            at_worst: if_played.min(if_better),
        })
    }

    /// Whether the stones surely live in one future and surely die in the other.
    pub fn is_sure(&self) -> bool {
        self.at_best >= SURE && self.at_worst <= -SURE
    }
}
