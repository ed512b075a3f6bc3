//! The status of every point at the end.

use crate::board::{Color, PointSet, join};
use crate::gtp::Engine;
use crate::gtp::call::{Call, Reply, SYNTAX};

pub fn final_status_list(engine: &mut Engine, call: &mut Call<'_>) -> Reply {
    let status: String = call.last()?;
    if !["alive", "dead", "seki", "dame", "black_territory", "white_territory"].contains(&status.as_str()) {
        return Err(SYNTAX);
    }
    let (marks, board) = (engine.bot.final_marks(&engine.game), engine.game.board());
    let chains = |stones: PointSet| {
        let chains = Color::BOTH.into_iter().flat_map(|color| (stones & board.stone_set(color)).components());
        chains.map(join).collect::<Vec<_>>().join("\n")
    };
    // As in GNU Go, the lists do not overlap: a point under a dead stone is listed as dead.
    let counted = || engine.game.counted_points(marks);
    Ok(match status.as_str() {
        "alive" => chains(board.occupied() - marks.dead - marks.seki),
        "dead" => chains(marks.dead),
        "seki" => chains(marks.seki),
        "black_territory" => join(counted().black - marks.dead),
        "white_territory" => join(counted().white - marks.dead),
        _ => join(board.empty_points() - counted().black - counted().white),
    })
}
