//! Which stones are enclosed, and which are safe as far as any one fight goes.
//!
//! A stone *guards* the empty points next to it, and those between it and a near edge. A colour's
//! *spread* is what it reaches through its own stones and the points that the opponent does not
//! guard. Stones whose spread is large are in the open, and those with enough eyes need no more:
//! both are *free*. Here Black is free and White is enclosed, though no wall is solid:
//!
//! ```text
//! . . . . . . .
//! . X X . X . .
//! . O O O . X .
//! . . . . O . .
//! . . . . . . .
//! ```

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

/// A board with its free stones told from its enclosed ones.
#[derive(Debug, Clone)]
pub(crate) struct Surroundings<'a> {
    pub board: &'a Board,
    pub free: ByColor<PointSet>,
    /// The stones that live by Benson's test, however few their liberties.
    pub(super) immortal: PointSet,
    /// The groups that are free only because they seem to have eyes enough.
    pub(super) with_eyes: Vec<PointSet>,
    /// The spreads that are open space, with their stones.
    in_the_open: PointSet,
    /// The stones that a network takes for dead.
    looking_dead: PointSet,
}

impl<'a> Surroundings<'a> {
    pub fn of(board: &'a Board) -> Self {
        let pass_alive =
            ByColor::from_fn(|color| board.pass_alive(color, Suicide::Forbidden).stones);
        let Freedom {
            free,
            with_eyes,
            in_the_open,
        } = Freedom::of(board, board.stone_sets(), pass_alive);
        Self {
            board,
            free,
            immortal: pass_alive.black | pass_alive.white,
            with_eyes,
            in_the_open,
            looking_dead: PointSet::EMPTY,
        }
    }

    /// The same free stones on a board that differs only among the enclosed ones.
    pub fn on<'b>(&self, board: &'b Board) -> Surroundings<'b> {
        let mut free = self.free;
        for color in Color::BOTH {
            free[color] = board.stone_set(color).reached_from(free[color]);
        }
        Surroundings {
            board,
            free,
            ..self.clone()
        }
    }

    /// The same with these stones enclosed, however many eyes they seem to have.
    pub fn with_looking_dead(mut self, stones: PointSet) -> Self {
        self.looking_dead = stones - self.immortal;
        self.free =
            ByColor::from_fn(|color| self.free[color] - (self.looking_dead - self.in_the_open));
        self
    }

    /// The same, but for a group with eyes that holds one of these stones: that is to be read.
    pub fn doubting(mut self, stones: PointSet) -> Self {
        let doubted: PointSet = self
            .with_eyes
            .iter()
            .copied()
            .filter(|group| group.meets(stones))
            .collect();
        self.free = ByColor::from_fn(|color| self.free[color] - doubted);
        self
    }

    /// The same for the fight over `target` in a real game. There a neighbour often owes its eyes
    /// to dead stones, and would be read with the target if those were counted as living. So the
    /// ones that are not of the target's group are lifted, to see which of the attacker's stones
    /// are free.
    pub fn lifting_the_dead_beyond(mut self, target: PointSet, defender: Color) -> Self {
        if self.looking_dead.is_empty() {
            return self;
        }
        let attacker = defender.opponent();
        let mut stones = self.board.stone_sets();
        stones[defender] -= self.looking_dead - self.group_of(target, defender);
        let lifted = Freedom::of(self.board, stones, self.free);
        self.free[attacker] |= lifted.free[attacker] - self.looking_dead;
        self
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
    pub(super) fn interior(&self) -> PointSet {
        let free = self.free.black | self.free.white;
        let unguarded = self.board.empty_points() - guarded_by(self.board, free);
        let pockets = unguarded
            .components()
            .filter(|&space| !(is_open_space(self.board, space) && space.meets(self.in_the_open)));
        pockets.collect::<PointSet>() | (self.board.occupied() - free)
    }
}

/// Which stones are free, and why.
struct Freedom {
    free: ByColor<PointSet>,
    with_eyes: Vec<PointSet>,
    in_the_open: PointSet,
}

impl Freedom {
    /// Of these `stones`, of which some are `known` to be free.
    fn of(board: &Board, stones: ByColor<PointSet>, known: ByColor<PointSet>) -> Self {
        let mut in_the_open = PointSet::EMPTY;
        let empty = board.points() - stones.black - stones.white;
        let mut with_eyes = Vec::new();
        let free = ByColor::from_fn(|color| {
            let own = stones[color];
            let opponents = stones[color.opponent()];
            let unguarded = empty - guarded_by(board, opponents);
            let private = empty - empty.reached_from(opponents.grown());
            let mut free = known[color];
            for spread in (own | unguarded | private).components() {
                let eyes = spread & private;
                if is_open_space(board, spread - own) {
                    in_the_open |= spread;
                    free |= spread & own;
                } else if eyes.len() >= ROOMY_TERRITORY || eyes.components().count() >= AMPLE_EYES {
                    with_eyes.push((spread & own) - free);
                    free |= spread & own;
                }
            }
            free
        });
        Self {
            free,
            with_eyes,
            in_the_open,
        }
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
