//! A problem as a book prints it, with numbers on the moves of the main line.

use crate::board::PointSet;
use crate::report::figure::{Figure, Window, target_symbol};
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

/// What the symbols of the figure's text mean.
pub(super) fn key(solution: &Solution) -> String {
    let target = target_symbol(solution.defender);
    let first_move = match solution.variation[..] {
        [] => String::new(),
        _ => format!(", 1 is {}'s", solution.to_move.title()),
    };
    format!(
        "X Black, O White, {target} {}'s target, - not read{first_move}",
        solution.defender.title()
    )
}
