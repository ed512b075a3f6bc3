//! A problem as a book prints it, with numbers on the moves of the main line.

use crate::board::PointSet;
use crate::report::figure::{Figure, Window};
use crate::solve::Solution;

/// The lines that are shown beyond the region.
const BORDER: usize = 1;

pub(super) fn of(solution: &Solution) -> Figure {
    let region: PointSet = solution.region.iter().copied().collect();
    let movers = [solution.to_move, solution.to_move.opponent()];
    let main_line = solution.variation.iter().copied();
    Figure {
        window: Window::holding(region).widened(BORDER, solution.board.size()),
        moves: movers.into_iter().cycle().zip(main_line).collect(),
        target: solution.target.iter().copied().collect(),
        region: Some(region),
        ..Figure::of(&solution.board)
    }
}
