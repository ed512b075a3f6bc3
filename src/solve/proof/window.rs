//! The part of the board that a fight is read in, and all about it that no move changes.
//!
//! The window is the smallest rectangle around the region. Its points are numbered row by row, with
//! one unused number after each row, so that shifting a set sideways does not wrap around. The
//! frozen points have no bits: what they mean for their neighbours is kept in masks.

use super::bits::{Bits, Point};
use crate::board::{PointSet, Vertex};
use crate::solve::fight::{Fight, Side};

/// The rectangle around a region.
#[derive(Debug, Clone, Copy)]
pub(super) struct Bounds {
    pub left: usize,
    pub bottom: usize,
    pub width: usize,
    pub height: usize,
}

impl Bounds {
    pub fn around(region: PointSet) -> Self {
        let columns = region.span(Vertex::column);
        let rows = region.span(Vertex::row);
        Self {
            left: columns.start,
            bottom: rows.start,
            width: columns.len(),
            height: rows.len(),
        }
    }

    pub fn stride(self) -> usize {
        self.width + 1
    }

    /// The bits that a set of its points needs.
    pub fn bits(self) -> usize {
        self.stride() * self.height - 1
    }

    /// The vertex must lie in the rectangle.
    pub fn point(self, vertex: Vertex) -> Point {
        ((vertex.row() - self.bottom) * self.stride() + vertex.column() - self.left) as Point
    }

    pub fn vertex(self, point: Point) -> Vertex {
        let point = usize::from(point);
        Vertex::at(
            self.left + point % self.stride(),
            self.bottom + point / self.stride(),
        )
    }
}

pub(super) struct Window<const N: usize> {
    pub bounds: Bounds,
    stride: u32,
    /// The region.
    pub points: Bits<N>,
    /// Where a side's stone is safe, since it touches a frozen point that the side holds.
    pub anchors: [Bits<N>; 2],
    /// The points with at least one diagonal spoilt for good, and those with at least two. A
    /// diagonal is spoilt by a frozen point of the attacker's. The edge counts as one.
    spoilt: [Bits<N>; 2],
    /// Whether a group could live on false eyes, by making a ring around the attacker's stones.
    allows_a_ring: bool,
}

impl<const N: usize> Window<N> {
    pub fn new(fight: &Fight) -> Self {
        let bounds = Bounds::around(fight.region);
        let bits = |set: PointSet| {
            (set & fight.region)
                .into_iter()
                .map(|v| bounds.point(v))
                .collect()
        };
        let board = &fight.board;
        let attacker = fight.color_of(Side::Attacker);
        let walls = fight.held[attacker];
        let is_on_edge = |vertex: Vertex| board.neighbours(vertex).count() < 4;
        let spoilt_diagonals = |vertex: Vertex| {
            let diagonals = vertex.diagonal().into_iter();
            diagonals.filter(|&next| walls.contains(next)).count() + usize::from(is_on_edge(vertex))
        };
        Self {
            bounds,
            stride: bounds.stride() as u32,
            points: bits(fight.region),
            anchors: Side::BOTH.map(|side| bits(fight.held[fight.color_of(side)].grown())),
            spoilt: [1, 2].map(|least| bits(fight.region.filter(|v| spoilt_diagonals(v) >= least))),
            allows_a_ring: walls
                .components()
                .any(|wall| !wall.into_iter().any(is_on_edge)),
        }
    }

    /// The points of `set` that lie in the region.
    pub fn bits(&self, set: PointSet) -> Bits<N> {
        let is_in_set = |&point: &Point| set.contains(self.bounds.vertex(point));
        self.points.points().filter(is_in_set).collect()
    }

    /// The points of the region that are adjacent to a point of the set.
    #[inline(always)]
    pub fn adjacent(&self, set: Bits<N>) -> Bits<N> {
        let sideways = set.forward(1) | set.back(1);
        (sideways | set.forward(self.stride) | set.back(self.stride)) & self.points
    }

    #[inline(always)]
    pub fn grown(&self, set: Bits<N>) -> Bits<N> {
        set | self.adjacent(set)
    }

    /// The points of `within` that are connected inside it to one of `seeds`.
    #[inline(always)]
    pub fn flood(&self, seeds: Bits<N>, within: Bits<N>) -> Bits<N> {
        let mut reached = seeds & within;
        loop {
            let next = self.grown(reached) & within;
            if next == reached {
                return reached;
            }
            reached = next;
        }
    }

    /// The connected parts of a set.
    pub fn components(&self, mut set: Bits<N>) -> impl Iterator<Item = Bits<N>> {
        std::iter::from_fn(move || {
            let part = self.flood(Bits::of(set.first()?), set);
            set -= part;
            Some(part)
        })
    }

    /// The set moved one step in each of the four diagonal directions.
    fn diagonal_steps(&self, set: Bits<N>) -> [Bits<N>; 4] {
        let steep = self.stride + 1;
        let shallow = self.stride - 1;
        [
            set.forward(steep),
            set.forward(shallow),
            set.back(shallow),
            set.back(steep),
        ]
    }

    /// The points of the region that are diagonal to a point of the set.
    pub fn diagonal(&self, set: Bits<N>) -> Bits<N> {
        let [first, second, third, fourth] = self.diagonal_steps(set);
        (first | second | third | fourth) & self.points
    }

    /// Where an eye would be false, given the attacker's safe stones: on two of its diagonals, or
    /// on one at the edge.
    pub fn false_eyes(&self, safe_attackers: Bits<N>) -> Bits<N> {
        if self.allows_a_ring {
            return Bits::EMPTY;
        }
        let [mut once, mut twice] = self.spoilt;
        for spoilt in self.diagonal_steps(safe_attackers) {
            twice |= once & spoilt;
            once |= spoilt;
        }
        twice & self.points
    }
}
