//! The stones that change hands between the two futures.

use super::evidence::{Evidence, Future, SURE, chains_on};
use super::reading::Reading;
use crate::board::{Color, PointSet};
use crate::solve::Fate;

/// A point is contested if its ownership moves by this much, of the 2 that are possible.
const CONTESTED_SWING: f32 = 0.4;
/// A chain is at stake if its ownership moves by this much.
const CHAIN_SWING: f32 = 0.6;
/// A chain whose ownership moves by less than this share of the main chain's has a fate of its own.
const SHARED_FATE: f32 = 0.7;
/// The stones meant, with the points that go with them, must account for this share of the loss.
const SHARE_OF_LOSS: f32 = 0.6;
/// Where there is no proof, stones are said to live or die if the ownership is this sure.
const WITHOUT_PROOF: f32 = 0.85;
/// A proof needs this much support from the ownership. It rests on a frame, in which a loosely
/// enclosed group is weaker than on the board, and it does not ask whether stones are worth saving.
const WITH_PROOF: f32 = 0.7;

/// Stones of one colour whose fate differs together, to the mover's cost.
pub(super) struct Stake {
    pub owner: Color,
    /// On the board before the move.
    pub stones: PointSet,
    /// In the future that is kinder to them.
    pub at_best: Outlook,
    /// In the other.
    pub at_worst: Outlook,
}

/// What is known of some stones in one future.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// Their owner's ownership of them.
    pub hold: f32,
    proved: Option<Fate>,
    /// Whether the expected play takes a ko beside them.
    has_ko: bool,
}

impl Stake {
    /// Those that account for a good part of the loss, the greatest first.
    pub fn all(evidence: &Evidence, reading: &mut Reading) -> Vec<Self> {
        let is_contested = |point| evidence.swing(PointSet::of(point)) >= CONTESTED_SWING;
        let contested = evidence.board.points().filter(is_contested);
        let is_costly =
            |&region: &PointSet| evidence.swing(region) >= SHARE_OF_LOSS * evidence.loss;
        let mut stakes = Vec::new();
        for region in contested.components().filter(is_costly) {
            for owner in Color::BOTH {
                stakes.extend(Self::within(evidence, region, owner, reading));
            }
        }
        let worth = |stake: &Self| evidence.swing(stake.stones);
        stakes.sort_by(|one, other| worth(other).total_cmp(&worth(one)));
        stakes
    }

    /// None if the owner has no stones at stake there, or the solver says that the move makes no
    /// difference to them.
    fn within(
        evidence: &Evidence,
        region: PointSet,
        owner: Color,
        reading: &mut Reading,
    ) -> Option<Self> {
        let mut chains = chains_on(evidence.board, owner, region);
        chains.retain(|&chain| evidence.mean_swing(chain) >= CHAIN_SWING);
        let worth = |chain: &PointSet| evidence.swing(*chain);
        let main = chains
            .iter()
            .copied()
            .max_by(|one, other| worth(one).total_cmp(&worth(other)))?;
        let least_swing = SHARED_FATE * evidence.mean_swing(main);
        chains.retain(|&chain| evidence.mean_swing(chain) >= least_swing);
        let stones: PointSet = chains.into_iter().collect();

        let mut outlook = |future: &Future| Outlook {
            hold: future.hold(owner, stones),
            proved: reading.fate(future, owner, stones),
            has_ko: future.has_ko_beside(stones),
        };
        let mut outlooks = [outlook(&evidence.played), outlook(&evidence.better)];
        if owner != evidence.mover {
            outlooks.reverse();
        }
        let [at_worst, at_best] = outlooks;
        let is_disproved =
            at_best.proved == Some(Fate::Dead) || at_worst.proved == Some(Fate::Alive);
        (!is_disproved).then_some(Self {
            owner,
            stones,
            at_best,
            at_worst,
        })
    }

    /// Whether the stones surely live in one future and surely die in the other, with no ko.
    pub fn is_outright(&self) -> bool {
        let lives = self.at_best.hold >= SURE && !self.at_best.is_ko();
        let dies = self.at_worst.hold <= -SURE && !self.at_worst.is_ko();
        lives && dies
    }
}

impl Outlook {
    /// None if it is in doubt.
    pub fn fate(self) -> Option<Fate> {
        match self.proved {
            Some(Fate::Alive | Fate::Seki) if self.hold < WITH_PROOF => None,
            Some(Fate::Dead) if self.hold > -WITH_PROOF => None,
            Some(proved) => Some(proved),
            None if self.has_ko => None,
            None if self.hold >= WITHOUT_PROOF => Some(Fate::Alive),
            None if self.hold <= -WITHOUT_PROOF => Some(Fate::Dead),
            None => None,
        }
    }

    fn is_ko(self) -> bool {
        self.has_ko || matches!(self.proved, Some(Fate::Ko { .. }))
    }
}
