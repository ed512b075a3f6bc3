//! A solution as an SGF tree, with its right and wrong lines.

use super::wording;
use crate::board::Move;
use crate::report::problem_tree::{ProblemTree, Verdict};
use crate::sgf::{Record, write_points};
use crate::solve::{Fate, Solution};

pub(super) fn add_game(record: &mut Record, solution: &Solution) {
    let size = solution.board.size();
    let mut tree = ProblemTree::new(record, &solution.board, solution.to_move);
    let node = tree.root();
    write_points(node, "TR", solution.target.iter().copied(), size);
    let task = match solution.best_move() {
        Some(_) if solution.proved => format!(
            "{} to play. The marked stones are at stake.",
            solution.to_move.title()
        ),
        _ => format!(
            "{} {}",
            wording::headline(solution),
            wording::certainty(solution)
        ),
    };
    node.add("C", &task);

    let verdict = if solution.proved {
        Verdict::Right
    } else {
        Verdict::Guess
    };
    let outcome = |result: Option<Fate>| wording::outcome(solution, result);
    let best_outcome = outcome(Some(solution.result));
    tree.add_line(&solution.variation, verdict, &best_outcome);
    for line in &solution.alternatives {
        tree.add_line(&line.moves, verdict, &outcome(line.result));
    }
    // Not every right move has a line.
    for play in solution.moves.iter().copied().map(Move::Play) {
        if !tree.has_line_from(play) {
            tree.add_line(&[play], verdict, &best_outcome);
        }
    }
    for line in &solution.refutations {
        tree.add_line(&line.moves, Verdict::Wrong, &outcome(line.result));
    }
}
