//! What the [solver](crate::solve) proves of the stones at stake.

use super::evidence::{Future, SURE};
use crate::board::{Color, PointSet};
use crate::net::Kernel;
use crate::solve::{Budget, Fate, Frame, Surroundings, Target};

/// For each future. That is about a tenth of a second.
const NODES: u64 = 10_000;
/// A fight with more empty points than this is not proved in so few nodes.
const MOST_ROOM: usize = 30;

/// The solver, with what is left of its budget.
pub(super) struct Reading<'a> {
    pub kernel: Kernel,
    pub budget: &'a mut Budget,
}

impl Reading<'_> {
    /// The fate of the stones in one future, with the opponent to move. None if they are not enclosed,
    /// or there is no proof.
    pub fn fate(&mut self, future: &Future, owner: Color, stones: PointSet) -> Option<Fate> {
        let board = &future.board;
        let target = Target {
            stones: stones & board.stone_set(owner),
            color: owner,
        };
        if target.stones.is_empty() {
            return Some(Fate::Dead);
        }
        let surroundings = Surroundings::of(board)
            .with_looking_dead(looking_dead(future) - target.stones)
            .doubting(target.stones);
        if !target.stones.is_within(surroundings.enclosed(owner)) {
            return None;
        }
        let mut read = |frame| {
            let fight = target.fight(&surroundings, frame);
            if fight.room() > MOST_ROOM {
                return None;
            }
            let first = future.mover.opponent();
            self.budget
                .with_at_most(NODES, |budget| fight.fate(first, self.kernel, budget))
        };
        match read(Frame::Tight)? {
            // The ownership can bear out a life or a death, but not these. They may be due to the
            // tight frame, which is kind to the attacker.
            Fate::Ko { .. } | Fate::Seki => read(Frame::Wide),
            outright => Some(outright),
        }
    }
}

fn looking_dead(future: &Future) -> PointSet {
    let dead_of = |color| {
        let chains = future.board.chains(color);
        chains.filter(move |&chain| future.hold(color, chain) <= -SURE)
    };
    Color::BOTH.into_iter().flat_map(dead_of).collect()
}
