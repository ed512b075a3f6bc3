//! The game as the viewer takes it. `web/viewer/types.d.ts` describes every key.

use serde_json::{Value, json};

use super::mistake;
use super::outlook::outlook;
use crate::board::{ByColor, Vertex};
use crate::report::json::{players, tenths};
use crate::report::reviewed_record::ReviewedRecord;
use crate::report::summary::CUT_SHORT;

pub(super) fn data(reviewed: &ReviewedRecord<'_>) -> Value {
    let review = reviewed.review;
    let record = &reviewed.record;
    let size = review.settings.size;
    let stars: Vec<Vertex> = size
        .vertices()
        .filter(|&vertex| size.is_star_point(vertex))
        .collect();
    let replay = record.replay(review.settings, None);
    let positions: Vec<Value> = (0..review.positions.len())
        .map(|index| position(reviewed, index))
        .collect();
    let mistakes: Vec<Value> = (0..review.moves.len())
        .filter_map(|index| review.mistake(index))
        .map(|found| mistake::data(review, found))
        .collect();
    let own_lists = ByColor::from_fn(|color| review.mistakes_of(color));
    json!({
        "board": { "width": size.width(), "height": size.height(), "stars": stars },
        "players": players(reviewed),
        "komi": review.settings.komi.to_string(),
        "rules": review.settings.rules_name(),
        "handicap": replay.map_or(0, |replay| replay.game.handicap()),
        "event": record.info("EV"),
        "date": record.info("DT"),
        "result": record.info("RE"),
        "network": reviewed.network(),
        "warning": review.cut_short.then_some(CUT_SHORT),
        "isProblem": review.is_problem,
        "positions": positions,
        "mistakes": mistakes,
        "lists": { "both": review.mistakes, "black": own_lists.black, "white": own_lists.white },
    })
}

/// The position before the move with this index.
fn position(reviewed: &ReviewedRecord<'_>, index: usize) -> Value {
    let review = reviewed.review;
    let position = &review.positions[index];
    let board = &position.board;
    let stones: String = board
        .size()
        .vertices()
        .map(|vertex| board.symbol(vertex))
        .collect();
    json!({
        "stones": stones,
        "captures": board.captures(),
        "outlook": outlook(review, index, position.black_lead(), &position.analysis.ownership),
        "comment": comment(reviewed, index),
        "move": index.checked_sub(1).map(|previous| played_move(reviewed, previous)),
    })
}

/// The record's comment on the position before the move with this index.
fn comment(reviewed: &ReviewedRecord<'_>, index: usize) -> Option<String> {
    let node = match index.checked_sub(1) {
        Some(previous) => reviewed.move_nodes[previous],
        None => reviewed.record.root(),
    };
    // A node with several moves shows its comment once, after the last.
    if reviewed.move_nodes.get(index) == Some(&node) {
        return None;
    }
    reviewed.record.node(node).text("C")
}

fn played_move(reviewed: &ReviewedRecord<'_>, index: usize) -> Value {
    let review = reviewed.review;
    let (color, played) = review.moves[index];
    json!({
        "number": reviewed.move_number(index),
        "color": color,
        "played": played,
        "best": review.positions[index].best(),
        "reviewed": review.reviewed.contains(&index),
        "loss": review.is_judged(index).then(|| tenths(review.loss(index))),
    })
}
