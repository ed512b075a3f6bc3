//! The game as the viewer takes it. `web/viewer/types.d.ts` describes every key.

use serde_json::{Value, json};

use super::mistake;
use super::outlook::outlook;
use crate::board::{ByColor, Color, Move, Vertex};
use crate::game::MIN_HANDICAP;
use crate::report::json::{players, tenths};
use crate::report::reviewed_record::ReviewedRecord;
use crate::report::summary::CUT_SHORT;

pub(in crate::report) fn data(reviewed: &ReviewedRecord<'_>) -> Value {
    let review = reviewed.review;
    let record = &reviewed.record;
    let size = review.settings.size;
    let stars: Vec<Vertex> = size
        .vertices()
        .filter(|&vertex| size.is_star_point(vertex))
        .collect();
    let handicap = handicap(reviewed);
    let positions: Vec<Value> = (0..review.positions.len())
        .map(|index| position(reviewed, index, handicap))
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
        "handicap": handicap,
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

/// The number of handicap stones, however the record gives them.
fn handicap(reviewed: &ReviewedRecord<'_>) -> usize {
    let review = reviewed.review;
    let replay = reviewed.record.replay(review.settings, None);
    let known = replay.map_or(0, |replay| replay.game.handicap() as usize);
    // A game knows nothing of stones that were played between White's passes. The review does, and
    // leaves those moves unjudged.
    let placed = (0..review.moves.len())
        .take_while(|&index| review.reviewed.contains(&index) && !review.is_judged(index))
        .filter(|&index| matches!(review.moves[index], (Color::Black, Move::Play(_))))
        .count();
    if known == 0 && placed >= MIN_HANDICAP {
        placed
    } else {
        known
    }
}

/// The position before the move with this index.
fn position(reviewed: &ReviewedRecord<'_>, index: usize, handicap: usize) -> Value {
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
        "move": index.checked_sub(1).map(|previous| played_move(reviewed, previous, handicap)),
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

fn played_move(reviewed: &ReviewedRecord<'_>, index: usize, handicap: usize) -> Value {
    let review = reviewed.review;
    let (color, played) = review.moves[index];
    let is_judged = review.is_judged(index);
    let stones_before = review.positions[index].board.occupied().len();
    json!({
        "number": reviewed.move_number(index),
        "color": color,
        "played": played,
        "best": review.positions[index].best(),
        "reviewed": review.reviewed.contains(&index),
        "placesHandicap": !is_judged && stones_before < handicap,
        "loss": is_judged.then(|| tenths(review.loss(index))),
    })
}
