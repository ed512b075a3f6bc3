//! What the person may ask the engine during a game. It answers at full strength, however weakly
//! the bot plays.

use serde::{Deserialize, Serialize};

use crate::board::{ByColor, Color, Move, Vertex};
use crate::bot::{Bot, Cancelled, Control};
use crate::game::Game;
use crate::solve::{Fate, Solution, Solver, is_set_problem};

const HINT_VISITS: u32 = 400;
/// A large network sees more in these few, and the person is waiting.
const LARGE_NETWORK_HINT_VISITS: u32 = 32;
const HINT_NODES: u64 = 300_000;
const ESTIMATE_VISITS: u32 = 100;
/// A point is likely a colour's above this ownership, where -1 is surely the opponent's and 1 is
/// surely its own.
const LIKELY_OWNERSHIP: f32 = 0.6;

/// A good move for the person.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hint {
    /// The best move found, which may be a pass.
    pub choice: Move,
    /// The person's lead after it, in points with the komi; negative if behind.
    pub lead: f32,
    /// Where the game is a life-and-death problem, the move is the solver's, and this is its
    /// verdict.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub problem: Option<ProblemHint>,
}

/// What a hinted move does in a life-and-death problem.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ProblemHint {
    /// The colour of the group at stake.
    pub defender: Color,
    /// What becomes of that group. The hint is a pass if no move changes this.
    pub result: Fate,
    /// False if it is only the solver's guess.
    pub proved: bool,
}

/// Who is ahead, and where.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PositionEstimate {
    /// The colour that is ahead.
    pub leader: Color,
    /// By how many points, with the komi.
    pub margin: f32,
    /// The points that each colour is likely to hold at the end, with or without a stone on them.
    pub likely_points: ByColor<Vec<Vertex>>,
}

/// For the colour whose turn it is.
pub(super) fn hint(bot: &Bot, game: &Game, control: Control<'_>) -> Result<Hint, Cancelled> {
    let solution = solve_if_a_problem(bot, game, &control);
    let visits = if bot.options().network.is_large() {
        LARGE_NETWORK_HINT_VISITS
    } else if solution.is_some() {
        ESTIMATE_VISITS
    } else {
        HINT_VISITS
    };
    let analysis = bot.analyze_with(game, game.turn(), visits, control)?;
    let best = analysis.best();
    let solvers_choice = |solution: &Solution| solution.best_move().map_or(Move::Pass, Move::Play);
    Ok(Hint {
        choice: solution.as_ref().map_or(best.choice, solvers_choice),
        lead: best.lead,
        problem: solution.map(|solution| ProblemHint {
            defender: solution.defender,
            result: solution.result,
            proved: solution.proved,
        }),
    })
}

/// None also if the solver's move breaks the game's own rule on repetition.
fn solve_if_a_problem(bot: &Bot, game: &Game, control: &Control<'_>) -> Option<Solution> {
    if !is_set_problem(game) {
        return None;
    }
    let adviser = bot.adviser(control);
    let solver = Solver::new(game.board(), game.turn(), &adviser);
    let solution = solver.solve(None, &mut control.budget(HINT_NODES)).ok()?;
    let is_legal = |point: Vertex| game.check_move(game.turn(), Move::Play(point)).is_ok();
    solution
        .best_move()
        .is_none_or(is_legal)
        .then_some(solution)
}

pub(super) fn estimate(
    bot: &Bot,
    game: &Game,
    control: Control<'_>,
) -> Result<PositionEstimate, Cancelled> {
    // An analysis is from the view of the colour to move.
    let mover = game.turn();
    let analysis = bot.analyze_with(game, mover, ESTIMATE_VISITS, control)?;

    let mut likely_points = ByColor::<Vec<Vertex>>::default();
    for (vertex, &ownership) in game.board().size().vertices().zip(&analysis.ownership) {
        if ownership > LIKELY_OWNERSHIP {
            likely_points[mover].push(vertex);
        } else if ownership < -LIKELY_OWNERSHIP {
            likely_points[mover.opponent()].push(vertex);
        }
    }
    let is_ahead = analysis.lead >= 0.0;
    Ok(PositionEstimate {
        leader: if is_ahead { mover } else { mover.opponent() },
        margin: analysis.lead.abs(),
        likely_points,
    })
}
