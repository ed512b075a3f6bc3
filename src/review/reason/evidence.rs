//! The two futures that a reason is drawn from.

use crate::board::{Board, Color, Move, PerPoint, PointSet, Vertex};
use crate::review::{Line, Mistake};

/// Stones are sure to live if their owner's ownership of them is above this, and sure to die if it
/// is below its negative.
pub(super) const SURE: f32 = 0.6;
/// The same for stones whose fate is taken for granted.
pub(super) const CERTAIN: f32 = 0.85;
/// A move bears on the points within this many lines of it.
pub(super) const NEARBY: usize = 3;
/// It is part of the fight over those within this many.
pub(super) const CLOSE: usize = 2;

/// A mistake, as seen by the player who made it.
pub(super) struct Evidence<'a> {
    /// Before the move.
    pub board: &'a Board,
    pub mover: Color,
    /// In points.
    pub loss: f32,
    pub played: Future<'a>,
    pub better: Future<'a>,
}

/// What follows one of the mover's choices.
pub(super) struct Future<'a> {
    pub choice: Move,
    /// Just after it.
    pub board: Board,
    pub mover: Color,
    /// The expected play from there, the opponent first.
    sequel: &'a [Move],
    /// In Black's view.
    ownership: PerPoint<f32>,
}

impl<'a> Evidence<'a> {
    /// None if a line does not fit the board.
    pub fn new(board: &'a Board, mover: Color, mistake: &'a Mistake) -> Option<Self> {
        let played = Future::new(board, mover, &mistake.played)?;
        let better = Future::new(board, mover, &mistake.better)?;
        (played.choice != better.choice).then_some(Self {
            board,
            mover,
            loss: mistake.loss,
            played,
            better,
        })
    }

    pub fn opponent(&self) -> Color {
        self.mover.opponent()
    }

    /// The points that the better move gains here over the move played. A point that surely
    /// changes hands counts two.
    pub fn swing(&self, points: PointSet) -> f32 {
        self.better.total(self.mover, points) - self.played.total(self.mover, points)
    }

    /// The same for each of the points, on average.
    pub fn mean_swing(&self, points: PointSet) -> f32 {
        self.swing(points) / points.len() as f32
    }

    /// The points within this many lines of any of these.
    pub fn around(&self, points: PointSet, lines: usize) -> PointSet {
        self.board
            .points()
            .filter(|point| is_within(point, lines, points))
    }
}

impl<'a> Future<'a> {
    fn new(before: &Board, mover: Color, line: &'a Line) -> Option<Self> {
        let size = before.size();
        let (&choice, sequel) = line.moves.split_first()?;
        let mut stones = line.moves.iter().filter_map(|step| step.vertex());
        if line.ownership.len() != size.area() || !stones.all(|stone| size.contains(stone)) {
            return None;
        }
        let mut ownership = PerPoint::filled(0.0);
        for (point, &owned) in size.vertices().zip(&line.ownership) {
            ownership[point] = owned;
        }
        Some(Self {
            choice,
            board: after(before, mover, choice)?,
            sequel,
            mover,
            ownership,
        })
    }

    /// Where the mover plays; none for a pass.
    pub fn point(&self) -> Option<Vertex> {
        self.choice.vertex()
    }

    /// Where the opponent plays next.
    pub fn reply(&self) -> Option<Vertex> {
        self.sequel.first()?.vertex()
    }

    /// Whether the mover plays within this many lines of one of the points.
    pub fn is_within(&self, lines: usize, points: PointSet) -> bool {
        self.point()
            .is_some_and(|point| is_within(point, lines, points))
    }

    /// How surely `color` gets these points in the end, on average: from -1 to 1.
    pub fn hold(&self, color: Color, points: PointSet) -> f32 {
        self.total(color, points) / points.len() as f32
    }

    fn total(&self, color: Color, points: PointSet) -> f32 {
        let for_black: f32 = points.into_iter().map(|point| self.ownership[point]).sum();
        color.sign() * for_black
    }

    /// The board after the move, and after each move of the sequel.
    pub fn boards(&self) -> Vec<Board> {
        let mut boards = vec![self.board.clone()];
        let mut color = self.mover.opponent();
        for &step in self.sequel {
            let Some(next) = after(&boards[boards.len() - 1], color, step) else {
                break;
            };
            boards.push(next);
            color = color.opponent();
        }
        boards
    }

    /// Whether a ko is taken beside these points.
    pub fn has_ko_beside(&self, points: PointSet) -> bool {
        let is_beside = |ko: Vertex| is_within(ko, 1, points);
        self.boards().iter().filter_map(Board::ko).any(is_beside)
    }
}

/// None if the move is illegal.
pub(super) fn after(board: &Board, color: Color, choice: Move) -> Option<Board> {
    let mut next = board.clone();
    match choice {
        Move::Play(point) => next.play(color, point).ok()?,
        Move::Pass => next.pass(),
    }
    Some(next)
}

fn is_within(point: Vertex, lines: usize, points: PointSet) -> bool {
    points
        .into_iter()
        .any(|other| point.distance(other) <= lines)
}

/// The whole chains of `color` that have a stone on one of the points.
pub(super) fn chains_on(board: &Board, color: Color, points: PointSet) -> Vec<PointSet> {
    let stones = board.stone_set(color).reached_from(points);
    stones.components().collect()
}
