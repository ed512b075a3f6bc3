//! A review as JSON. Moves go by their numbers in the record, and points are rounded to tenths.

use serde_json::{Value, json};

use super::game_info::player_name;
use super::reviewed_record::ReviewedRecord;
use crate::board::{ByColor, Color};
use crate::review::Stage;

/// Rounds in 64 bits, so that the number prints with one decimal.
pub(super) fn tenths(points: f32) -> f64 {
    (f64::from(points) * 10.0).round() / 10.0
}

pub(super) fn review(reviewed: &ReviewedRecord<'_>) -> Value {
    let review = reviewed.review;
    let numbers = |indices: &[usize]| -> Vec<usize> {
        let number = |&index| reviewed.move_number(index);
        indices.iter().map(number).collect()
    };
    let moves: Vec<Value> = review
        .reviewed
        .clone()
        .map(|index| reviewed_move(reviewed, index))
        .collect();
    let mut line = json!({
        "players": players(reviewed),
        "moves": moves,
        "mistakes": numbers(&review.mistakes),
        "study": numbers(&review.to_study),
    });
    if review.is_problem {
        line["problem"] = true.into();
    }
    if review.cut_short {
        line["cut_short"] = true.into();
    }
    line
}

fn reviewed_move(reviewed: &ReviewedRecord<'_>, index: usize) -> Value {
    let review = reviewed.review;
    let (color, played) = review.moves[index];
    json!({
        "number": reviewed.move_number(index),
        "color": color,
        "move": played,
        "loss": tenths(review.loss(index)),
        "best": review.positions[index].best(),
    })
}

pub(super) fn players(reviewed: &ReviewedRecord<'_>) -> ByColor<Value> {
    ByColor::from_fn(|color| player(reviewed, color))
}

fn player(reviewed: &ReviewedRecord<'_>, color: Color) -> Value {
    let review = reviewed.review;
    let mean_loss = |stage| review.mean_loss(color, stage).map(tenths);
    let rank = review.ranks[color].map(|estimate| {
        json!({
            "likeliest": estimate.likeliest.to_string(),
            "weakest": estimate.weakest.to_string(),
            "strongest": estimate.strongest.to_string(),
        })
    });
    json!({
        "name": player_name(&reviewed.record, color),
        "loss": mean_loss(None),
        "opening": mean_loss(Some(Stage::Opening)),
        "middle_game": mean_loss(Some(Stage::MiddleGame)),
        "endgame": mean_loss(Some(Stage::Endgame)),
        "rank": rank,
    })
}
