//! A review as one self-contained page. All text from the record travels as JSON, and is shown with `textContent`.

use serde_json::{Value, json};

use super::Review;
use crate::board::Color;
use crate::cli::records::player;
use crate::sgf::{NodeId, Record};

pub fn render(
    record: &Record,
    move_nodes: &[NodeId],
    handicap_moves: usize,
    review: &Review,
) -> anyhow::Result<String> {
    let size = review.positions[0].board.size();
    let tenths = |value: f32| (f64::from(value) * 10.0).round() / 10.0;
    let position = |index: usize| {
        let (position, last) = (&review.positions[index], index.checked_sub(1));
        // A node with several moves shows its comment once, after the last.
        let node = last.map_or(record.root(), |last| move_nodes[last]);
        let comment = (move_nodes.get(index) != Some(&node)).then(|| record.node(node).text("C"));
        json!({
            "stones": size.vertices().map(|vertex| position.board.symbol(vertex)).collect::<String>(),
            // From a for surely White's to u for surely Black's.
            "owners": position.ownership.iter().map(|owner| char::from(b'a' + (10.5 + 10.0 * owner) as u8)).collect::<String>(),
            "lead": tenths(position.lead),
            "winRate": (100.0 * position.win_rate).round(),
            "comment": comment,
            "move": last.map(|last| json!({
                "number": handicap_moves + index,
                "color": review.moves[last].0.title(),
                "played": review.moves[last].1,
                "better": review.positions[last].best(),
                "loss": tenths(review.loss(last)),
            })),
        })
    };
    let data = json!({
        "width": size.width(),
        "height": size.height(),
        "black": player(record, Color::Black),
        "white": player(record, Color::White),
        "details": (["EV", "DT", "RE"].into_iter().filter_map(|name| record.info(name)).collect::<Vec<_>>()),
        "positions": (0..review.positions.len()).map(position).collect::<Vec<Value>>(),
        "mistakes": review.mistakes.iter().map(|index| index + 1).collect::<Vec<_>>(),
    });
    // With no `<` left, nothing in the data can close its element or open a comment.
    let data = serde_json::to_string(&data)?.replace('<', "\\u003c").replace('>', "\\u003e");
    Ok(format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        script = include_str!("page.js"),
        data = data
    ))
}
