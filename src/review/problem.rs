//! The review of a life-and-death problem, which the solver makes in the search's place.
//!
//! To a playing network the best move on a problem's board is in an empty corner, and the solution
//! is a mistake. Here only the target's fate counts. Black's lead is the target's worth, won or
//! lost, and a move loses points only if it is proved to change that fate.

use serde::{Deserialize, Serialize};

use super::findings::Review;
use crate::board::{Color, Move, Vertex};
use crate::solve::{Adviser, Budget, Fate, Solution, Solver, Target};

const NODES_AT_THE_START: u64 = 300_000;
const NODES_PER_POSITION: u64 = 60_000;
/// A ko counts for this share of the target's worth, in favour of the colour that takes first.
const KO_SHARE: f32 = 1.0 / 3.0;
/// A seki counts for this share, since the defender has its stones and no territory.
const SEKI_SHARE: f32 = 2.0 / 3.0;

/// What becomes of a problem's target.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fates {
    pub defender: Color,
    /// In the first position.
    pub target: Vec<Vertex>,
    /// Under best play from each position.
    pub by_position: Vec<Fate>,
}

/// Puts the solver's view into every position of the review. It changes nothing and returns false
/// if the first position has no target.
pub(super) fn judge(review: &mut Review, adviser: &Adviser, budget: &mut Budget) -> bool {
    let solver = Solver::new(
        &review.positions[0].board,
        review.positions[0].analysis.mover,
        adviser,
    );
    let Ok(first) = budget.with_at_most(NODES_AT_THE_START, |budget| solver.solve(None, budget))
    else {
        return false;
    };
    let mut target = Target {
        stones: first.target.iter().copied().collect(),
        color: first.defender,
    };
    let worth = target.extent(&first.board) as f32;

    let first_stones = first.target.clone();
    let mut solutions = vec![Some(first)];
    for position in &review.positions[1..] {
        target.stones = target.stones & position.board.stone_set(target.color);
        let solver = Solver::new(&position.board, position.analysis.mover, adviser);
        let solve = |budget: &mut Budget| solver.solve_target(target, budget);
        let is_left = !target.stones.is_empty();
        solutions.push(
            is_left
                .then(|| budget.with_at_most(NODES_PER_POSITION, solve))
                .flatten(),
        );
    }

    let mut by_position = Vec::new();
    let mut fate = Fate::Alive;
    for (index, solution) in solutions.iter().enumerate() {
        let played = review.moves.get(index).map(|&(_, played)| played);
        fate = solution.as_ref().map_or(fate, |solution| solution.result);
        let next = solutions.get(index + 1).and_then(Option::as_ref);
        let better = solution
            .as_ref()
            .filter(|solution| is_let_down(solution, played, next));
        let line = match (better, played) {
            (Some(solution), _) => solution.variation.clone(),
            (None, Some(played)) => vec![played],
            (None, None) => vec![
                solution
                    .as_ref()
                    .and_then(Solution::best_move)
                    .map_or(Move::Pass, Move::Play),
            ],
        };
        let black_lead = worth * for_black(fate, target.color);
        let win_rate = (1.0 + black_lead.signum()) / 2.0;
        review.positions[index].overrule(line, black_lead, win_rate);
        by_position.push(fate);
    }
    review.fates = Some(Fates {
        defender: target.color,
        target: first_stones,
        by_position,
    });
    true
}

/// Whether the move played is proved to get less than the solution does.
fn is_let_down(solution: &Solution, played: Option<Move>, next: Option<&Solution>) -> bool {
    let is_right = played
        .and_then(Move::vertex)
        .is_some_and(|point| solution.moves.contains(&point));
    let is_worse = next.is_some_and(|next| next.proved && next.result != solution.result);
    solution.proved && solution.best_move().is_some() && !is_right && is_worse
}

/// From 1 if Black wins the fight to -1 if White does.
fn for_black(fate: Fate, defender: Color) -> f32 {
    match fate {
        Fate::Alive => defender.sign(),
        Fate::Seki => defender.sign() * SEKI_SHARE,
        Fate::Ko { first_taker } => first_taker.sign() * KO_SHARE,
        Fate::Dead => -defender.sign(),
    }
}
