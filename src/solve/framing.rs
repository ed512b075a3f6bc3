//! Turns a position with open sides into a [`Fight`]: which stones are safe, and where play goes on.
//!
//! A stone *guards* the empty points next to it, and those between it and a near edge. A colour's
//! *spread* is what it reaches through its own stones and the points that the opponent does not
//! guard. Stones whose spread is large are in the open, and those with enough eyes need no more:
//! both are *free*. Here Black is free and White is enclosed, though no wall is solid:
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
use crate::board::{Board, ByColor, Color, PointSet, Suicide, Vertex};

/// A stone guards the way to an edge from this line or a lower one.
const HIGHEST_GUARDING_LINE: usize = 4;
/// A spread with more empty points than this is open space.
const OPEN_SPACE: usize = 28;
/// On a small board, so is one with more than this share of the points.
const OPEN_SHARE_OF_BOARD: usize = 4;
/// A group has eyes enough with this many points that the opponent cannot reach.
const ROOMY_TERRITORY: usize = 7;
/// Or with this many separate ones.
const AMPLE_EYES: usize = 3;
/// What a step of the margin costs on the two lowest lines, and elsewhere.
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

/// A board with its free stones told from its enclosed ones.
#[derive(Debug, Clone)]
pub(crate) struct Surroundings<'a> {
    pub board: &'a Board,
    pub free: ByColor<PointSet>,
    /// The groups that are free only because they seem to have eyes enough.
    pub with_eyes: Vec<PointSet>,
}

impl<'a> Surroundings<'a> {
    pub fn of(board: &'a Board) -> Self {
        let mut with_eyes = Vec::new();
        let free = ByColor::from_fn(|color| {
            let own = board.stone_set(color);
            let opponents = board.stone_set(color.opponent());
            let unguarded = board.empty_points() - guarded_by(board, opponents);
            let private =
                board.empty_points() - board.empty_points().reached_from(opponents.grown());
            let mut free = board.pass_alive(color, Suicide::Forbidden).stones;
            for spread in (own | unguarded | private).components() {
                let eyes = spread & private;
                if is_open_space(board, spread - own) {
                    free |= spread & own;
                } else if eyes.len() >= ROOMY_TERRITORY || eyes.components().count() >= AMPLE_EYES {
                    with_eyes.push((spread & own) - free);
                    free |= spread & own;
                }
            }
            free
        });
        Self {
            board,
            free,
            with_eyes,
        }
    }

    /// The same with none of these stones free.
    pub fn without_trust_in(mut self, stones: PointSet) -> Self {
        self.free = ByColor::from_fn(|color| self.free[color] - stones);
        self
    }

    /// The same, but for a group with eyes that holds one of these stones: that is to be read.
    pub fn doubting(&self, stones: PointSet) -> Self {
        let doubted: PointSet = self
            .with_eyes
            .iter()
            .copied()
            .filter(|group| group.meets(stones))
            .collect();
        self.clone().without_trust_in(doubted)
    }

    pub fn enclosed(&self, color: Color) -> PointSet {
        self.board.stone_set(color) - self.free[color]
    }

    /// The enclosed stones of one colour that share their space with these.
    pub fn group_of(&self, stones: PointSet, color: Color) -> PointSet {
        let own = self.enclosed(color) | stones;
        let passable = self.interior() & self.board.empty_points();
        let mut group = stones;
        loop {
            let space = (own | passable).reached_from(group);
            let links = group.grown() & self.board.empty_points();
            let joined = own & (space | own.reached_from(links.grown()));
            if joined == group {
                return group;
            }
            group = joined;
        }
    }

    /// The enclosed stones, and the empty points that are neither guarded nor in the open.
    fn interior(&self) -> PointSet {
        let free = self.free.black | self.free.white;
        let unguarded = self.board.empty_points() - guarded_by(self.board, free);
        let pockets = unguarded
            .components()
            .filter(|&space| !is_open_space(self.board, space));
        pockets.collect::<PointSet>() | (self.board.occupied() - free)
    }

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

    /// The chains beside the region that are short of liberties, with the points on which they might
    /// be captured.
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
            for chain in (board.stone_set(color) - region)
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
        let low = empty.filter(|point| line_of(self.board, point) <= 2);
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

    /// Shares out the frozen points. An empty one goes to the colour whose frozen stones are fewer
    /// steps away, and to the attacker if neither is nearer.
    fn held(&self, region: PointSet, defender: Color) -> ByColor<PointSet> {
        let attacker = defender.opponent();
        let frozen = self.board.points() - region;
        let mut unclaimed = frozen & self.board.empty_points();
        // A weak chain in the region still holds the space behind it.
        let mut held =
            ByColor::from_fn(|color| self.free[color] | (self.board.stone_set(color) & frozen));
        loop {
            let unclaimed_before = unclaimed;
            for color in [attacker, defender] {
                let claimed = held[color].grown() & unclaimed;
                held[color] |= claimed;
                unclaimed -= claimed;
            }
            if unclaimed == unclaimed_before {
                break;
            }
        }
        held[attacker] |= unclaimed;
        ByColor::from_fn(|color| held[color] & frozen)
    }
}

fn is_open_space(board: &Board, space: PointSet) -> bool {
    space.len() > OPEN_SPACE.min(board.size().area() / OPEN_SHARE_OF_BOARD)
}

/// 1 on the edge.
pub(crate) fn line_of(board: &Board, point: Vertex) -> usize {
    let size = board.size();
    let across = point.column().min(size.width() - 1 - point.column());
    let along = point.row().min(size.height() - 1 - point.row());
    1 + across.min(along)
}

fn guarded_by(board: &Board, stones: PointSet) -> PointSet {
    (stones.grown() & board.empty_points()) | below(board, stones)
}

/// The points on a clear way from one of the stones to a near edge.
pub(crate) fn below(board: &Board, stones: PointSet) -> PointSet {
    let mut below = PointSet::EMPTY;
    for stone in stones.filter(|stone| line_of(board, stone) <= HIGHEST_GUARDING_LINE) {
        for direction in 0..4 {
            let step = |point: &Vertex| {
                Some(point.adjacent()[direction]).filter(|&next| board.points().contains(next))
            };
            let way: PointSet = std::iter::successors(step(&stone), step)
                .take(HIGHEST_GUARDING_LINE)
                .collect();
            if way.len() < HIGHEST_GUARDING_LINE && !way.meets(board.occupied()) {
                below |= way;
            }
        }
    }
    below
}
