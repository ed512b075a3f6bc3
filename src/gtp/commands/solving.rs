//! Life and death: GNU Go's owl commands, and the entries of GoGui's menu.

use crate::board::{Color, Move, Vertex, join};
use crate::gtp::call::{Call, Failure, Reply};
use crate::gtp::session::Session;
use crate::report::headline;
use crate::solve::{Fate, Solution, SolveError, SolveOptions};

/// GNU Go's codes for what the colour that moves first achieves.
const FAILS: &str = "0";
const WINS: u8 = 1;
const WINS_A_KO_TAKING_FIRST: u8 = 2;
const WINS_A_KO_WITH_A_THREAT: u8 = 3;

/// GoGui's colour for the points that were read.
const REGION_BLUE: &str = "#a0c0e0";

pub fn owl_attack(session: &mut Session, call: &mut Call<'_>) -> Reply {
    let (stone, owner) = stone_and_owner(session, call)?;
    Ok(match solve(session, owner.opponent(), Some(stone)) {
        Ok(solution) => owl_reply(&solution),
        // A group in the open cannot be killed.
        Err(_) => FAILS.to_owned(),
    })
}

pub fn owl_defend(session: &mut Session, call: &mut Call<'_>) -> Reply {
    let (stone, owner) = stone_and_owner(session, call)?;
    Ok(match solve(session, owner, Some(stone)) {
        Ok(solution) => owl_reply(&solution),
        Err(_) => format!("{WINS} PASS"),
    })
}

/// The failures are worded as GNU Go's.
fn stone_and_owner(session: &Session, call: &mut Call<'_>) -> Result<(Vertex, Color), Failure> {
    let stone = call
        .last()
        .ok()
        .filter(|&stone| session.size().contains(stone));
    let stone = stone.ok_or(Failure::fixed("invalid coordinate"))?;
    let owner = session.game.board().get(stone);
    Ok((
        stone,
        owner.ok_or(Failure::fixed("vertex must not be empty"))?,
    ))
}

fn solve(session: &Session, mover: Color, target: Option<Vertex>) -> Result<Solution, SolveError> {
    let options = SolveOptions {
        target,
        ..SolveOptions::default()
    };
    session.bot.solve(&session.game, mover, &options)
}

/// As in GNU Go, `PASS` is the move when none is needed, and a guess ends with `uncertain`.
fn owl_reply(solution: &Solution) -> String {
    let is_defending = solution.to_move == solution.defender;
    let code = match solution.result {
        Fate::Ko { first_taker } if first_taker == solution.to_move => Some(WINS_A_KO_TAKING_FIRST),
        Fate::Ko { .. } => Some(WINS_A_KO_WITH_A_THREAT),
        Fate::Alive | Fate::Seki => is_defending.then_some(WINS),
        Fate::Dead => (!is_defending).then_some(WINS),
    };
    let point = solution
        .best_move()
        .map_or("PASS".to_owned(), |point| point.to_string());
    let reply = code.map_or(FAILS.to_owned(), |code| format!("{code} {point}"));
    if solution.proved {
        reply
    } else {
        reply + " uncertain"
    }
}

/// GoGui's drawing of the solution for the colour to move: of the group at a point, if one is
/// given.
pub fn draw_solution(session: &mut Session, call: &mut Call<'_>) -> Reply {
    let target = call.optional();
    call.end()?;
    let solution = match solve(session, session.game.turn(), target) {
        Ok(solution) => solution,
        Err(error @ SolveError::NoStone(_)) => return Err(Failure::because(error)),
        Err(no_problem) => return Ok(format!("TEXT {no_problem}")),
    };
    let colors = [solution.to_move, solution.to_move.opponent()]
        .into_iter()
        .cycle();
    let play = |(color, play): (Color, &Move)| format!("{} {play}", color.letter());
    let lines = [
        format!("COLOR {REGION_BLUE} {}", join(&solution.region)),
        format!("TRIANGLE {}", join(&solution.target)),
        format!("VAR {}", join(colors.zip(&solution.variation).map(play))),
        format!("TEXT {}", headline(&solution)),
    ];
    Ok(lines.join("\n"))
}
