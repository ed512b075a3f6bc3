//! Turns a position with open sides into a [`Fight`], by settling where play goes on.
//!
//! ```text
//! . . . . . . .
//! . X X . X . .
//! , O O O , X .
//! - - - - O , .
//! - - - - , . .
//! ```
//!
//! The region starts from the *interior* (`-`): what the target reaches without crossing a free
//! stone or a point that one guards. Then it takes in a margin (`,` and beyond), which is wider
//! along the edge, where groups crawl and hane. A free chain that touches the region and is short
//! of liberties is read too. What is left belongs to the nearest free stone.

use super::fight::Fight;
use super::surroundings::{Surroundings, line_of};
use crate::board::{ByColor, Color, PointSet};

/// The lines, from the edge, along which groups crawl and hane.
const LOW_LINES: usize = 2;
/// What a step of the margin costs on those lines, and elsewhere.
const LOW_STEP: usize = 2;
const HIGH_STEP: usize = 3;

/// How much of the surroundings is read. A tight frame is quick, and kind to the attacker.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Frame {
    /// The interior and the points next to it.
    Close,
    /// One more step along the edge.
    Tight,
    /// Three steps along the edge, and two elsewhere.
    Wide,
    /// Four steps along the edge, and room to cut and capture in the wall.
    Widest,
}

impl Frame {
    fn margin(self) -> usize {
        match self {
            Self::Close => HIGH_STEP,
            Self::Tight => 2 * LOW_STEP,
            Self::Wide => 2 * HIGH_STEP,
            Self::Widest => 4 * LOW_STEP,
        }
    }

    /// A free chain with no more liberties than this may be captured.
    fn few_liberties(self) -> usize {
        match self {
            Self::Close | Self::Tight => 2,
            Self::Wide => 3,
            Self::Widest => 4,
        }
    }
}

impl Surroundings<'_> {
    /// The fight over `target`, which are enclosed stones of one colour.
    pub fn fight(&self, target: PointSet, defender: Color, frame: Frame) -> Fight {
        let board = self.board;
        let interior = self.interior() | target;
        let mut inner = interior.reached_from(target);
        // Enclosed stones that share a liberty are in one fight.
        loop {
            let shore = inner.grown() & board.empty_points();
            let joined = inner | interior.reached_from(shore.grown() & board.occupied());
            if joined == inner {
                break;
            }
            inner = joined;
        }
        let mut region = self.with_margin(inner, frame.margin());

        region |= self.weak_chains(region, inner, frame);
        // An enclosed stone of the defender's must not be taken for a safe one to connect to.
        loop {
            let strays = self.enclosed(defender).reached_from(region.grown()) - region;
            if strays.is_empty() {
                break;
            }
            region |= strays | (strays.grown() & board.empty_points());
        }
        Fight {
            board: board.clone(),
            defender,
            target,
            region,
            held: self.held(region, defender),
        }
    }

    /// The chains beside the region that are short of liberties, with the points on which they
    /// might be captured.
    fn weak_chains(&self, region: PointSet, inner: PointSet, frame: Frame) -> PointSet {
        let board = self.board;
        let empty = board.empty_points();
        let is_wide = frame >= Frame::Wide;
        let near = if is_wide {
            region.grown()
        } else {
            region.grown() & inner.grown().grown()
        };
        let mut weak = PointSet::EMPTY;
        for color in Color::BOTH {
            for chain in (board.stone_set(color) - region - self.immortal)
                .reached_from(near)
                .components()
            {
                let liberties = chain.grown() & empty;
                if liberties.len() <= frame.few_liberties() {
                    weak |= chain | liberties;
                }
            }
        }
        // A cutting stone needs liberties of its own.
        if frame == Frame::Widest {
            weak | (weak.grown() & empty)
        } else {
            weak
        }
    }

    fn with_margin(&self, inner: PointSet, margin: usize) -> PointSet {
        let empty = self.board.empty_points();
        let low = empty.filter(|point| line_of(self.board, point) <= LOW_LINES);
        // What is reached for each cost.
        let mut reached = vec![inner];
        for cost in 1..=margin {
            let by_step = |step: usize, onto: PointSet| {
                cost.checked_sub(step)
                    .map_or(PointSet::EMPTY, |before| reached[before].grown() & onto)
            };
            reached.push(inner | by_step(LOW_STEP, low) | by_step(HIGH_STEP, empty));
        }
        reached[margin]
    }

    /// Shares out the frozen points. An empty one goes to the colour whose free stones are fewer
    /// steps away, and to the attacker if neither is nearer. If no free stone has a way to it, it
    /// goes to the nearest stone of any kind.
    fn held(&self, region: PointSet, defender: Color) -> ByColor<PointSet> {
        let frozen = self.board.points() - region;
        let mut unclaimed = frozen & self.board.empty_points();
        let mut held = ByColor::<PointSet>::default();
        // A weak chain in the region still holds the space behind it.
        for claimants in [self.free, self.board.stone_sets()] {
            held = ByColor::from_fn(|color| held[color] | claimants[color]);
            let mut is_spreading = true;
            while std::mem::take(&mut is_spreading) {
                for color in [defender.opponent(), defender] {
                    let claimed = held[color].grown() & unclaimed;
                    is_spreading |= !claimed.is_empty();
                    held[color] |= claimed;
                    unclaimed -= claimed;
                }
            }
        }
        held[defender.opponent()] |= unclaimed;
        ByColor::from_fn(|color| held[color] & frozen)
    }
}
