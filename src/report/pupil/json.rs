//! A pupil as JSON. Moves go by their numbers in the record, and points are rounded to tenths.

use serde_json::{Value, json};

use crate::report::json::tenths;
use crate::review::{BoardSummary, KindSummary, Pupil, PupilGame, PupilMistake, Stage, Trend};

pub(super) fn pupil(pupil: &Pupil) -> Value {
    let boards: Vec<Value> = pupil.boards().iter().map(board).collect();
    let games: Vec<Value> = pupil.games().iter().map(game).collect();
    json!({
        "player": pupil.name,
        "network": pupil.network(),
        "rank": pupil.rank(),
        "left_out": pupil.left_out,
        "boards": boards,
        "games": games,
    })
}

fn board(board: &BoardSummary<'_>) -> Value {
    let mean_loss = |stage| board.mean_loss(stage).map(tenths);
    let trend = |trend: Trend| {
        json!({
            "direction": trend.direction,
            "games": board.trend_games.len(),
            "earlier": tenths(trend.earlier),
            "later": tenths(trend.later),
        })
    };
    let kind = |kind: &KindSummary<'_>| {
        json!({
            "kind": kind.kind,
            "mistakes": kind.mistakes.len(),
            "games": kind.games,
            "loss": tenths(kind.loss),
            "loss_per_game": tenths(board.loss_per_game(kind)),
        })
    };
    json!({
        "width": board.size.width(),
        "height": board.size.height(),
        "games": board.games.len(),
        "loss": mean_loss(None),
        "opening": mean_loss(Some(Stage::Opening)),
        "middle_game": mean_loss(Some(Stage::MiddleGame)),
        "endgame": mean_loss(Some(Stage::Endgame)),
        "trend": board.trend.map(trend),
        "kinds": board.kinds.iter().map(kind).collect::<Value>(),
    })
}

fn game(game: &PupilGame) -> Value {
    json!({
        "file": game.source.file,
        "game": game.source.game.unwrap_or(1),
        "page": game.source.page,
        "date": game.date,
        "width": game.size.width(),
        "height": game.size.height(),
        "color": game.color,
        "opponent": game.opponent,
        "won": game.won,
        "recorded_rank": game.recorded_rank,
        "rank": game.rank,
        "moves": game.moves,
        "loss": tenths(game.loss),
        "mistakes": game.mistakes.iter().map(mistake).collect::<Value>(),
    })
}

fn mistake(mistake: &PupilMistake) -> Value {
    let reason = mistake.reason.as_ref();
    json!({
        "number": mistake.number,
        "move": mistake.played,
        "better": mistake.better,
        "loss": tenths(mistake.loss),
        "kind": reason.map(|reason| reason.kind),
        "sentence": reason.map(|reason| &reason.sentence),
    })
}
