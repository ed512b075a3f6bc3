//! A review as JSON. Moves go by their numbers in the record, and points are rounded to tenths.

use serde_json::{Value, json};

use super::game_info::player_name;
use super::reviewed_record::ReviewedRecord;
use crate::board::{ByColor, Color};
use crate::review::{Line, Mistake, Stage};

/// How many moves are given beside the best, of those that beat the move played.
const OTHER_LINES: usize = 2;

/// Rounds in 64 bits, so that the number prints with one decimal.
pub(super) fn tenths(points: f32) -> f64 {
    (f64::from(points) * 10.0).round() / 10.0
}

pub(super) fn review(reviewed: &ReviewedRecord<'_>) -> Value {
    let review = reviewed.review;
    let moves: Vec<Value> = review
        .reviewed
        .clone()
        .map(|index| reviewed_move(reviewed, index))
        .collect();
    let mut line = json!({
        "network": reviewed.network(),
        "players": players(reviewed),
        "moves": moves,
        "mistakes": numbers(reviewed, &review.mistakes),
        "study": numbers(reviewed, &review.to_study),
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
    let mut entry = json!({
        "number": reviewed.move_number(index),
        "color": color,
        "move": played,
        "judged": review.is_judged(index),
        "loss": tenths(review.loss(index)),
        "best": review.positions[index].best(),
        "variation": review.positions[index].analysis.best().variation,
        "lead_before": tenths(review.positions[index].black_lead()),
        "lead": tenths(review.positions[index + 1].black_lead()),
    });
    if let Some((_, fate)) = review.fate(index + 1) {
        entry["fate"] = fate.to_string().into();
    }
    if let Some(mistake) = review.mistake(index) {
        let reason = mistake.reason.as_ref();
        entry["kind"] = json!(reason.map(|reason| reason.kind));
        entry["sentence"] = json!(reason.map(|reason| &reason.sentence));
        entry["stones"] = json!(reason.map_or(&[][..], |reason| &reason.stones));
        entry["lines"] = lines(mistake, color);
    }
    entry
}

fn lines(mistake: &Mistake, mover: Color) -> Value {
    let line = |line: &Line| json!({ "moves": line.moves, "lead": tenths(line.black_lead) });
    let beats_played =
        |other: &&Line| mover.sign() * (other.black_lead - mistake.played.black_lead) > 0.0;
    let others = mistake.others.iter().filter(beats_played).take(OTHER_LINES);
    json!({
        "played": line(&mistake.played),
        "better": line(&mistake.better),
        "others": others.map(line).collect::<Vec<_>>(),
    })
}

fn numbers(reviewed: &ReviewedRecord<'_>, indices: &[usize]) -> Vec<usize> {
    let number = |&index| reviewed.move_number(index);
    indices.iter().map(number).collect()
}

pub(super) fn players(reviewed: &ReviewedRecord<'_>) -> ByColor<Value> {
    ByColor::from_fn(|color| player(reviewed, color))
}

fn player(reviewed: &ReviewedRecord<'_>, color: Color) -> Value {
    let review = reviewed.review;
    let mean_loss = |stage| review.mean_loss(color, stage).map(tenths);
    json!({
        "name": player_name(&reviewed.record, color),
        "loss": mean_loss(None),
        "opening": mean_loss(Some(Stage::Opening)),
        "middle_game": mean_loss(Some(Stage::MiddleGame)),
        "endgame": mean_loss(Some(Stage::Endgame)),
        "rank": review.ranks[color],
        "mistakes": numbers(reviewed, &review.mistakes_of(color)),
    })
}
