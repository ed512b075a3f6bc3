//! Each game's mean loss as a dot, in the order of the dates.
//!
//! Places are percentages, so the chart takes any width and its letters keep their size. The dots
//! are not joined, since a line would show a trend where there may be none.

use std::ops::Range;

use super::index::{escaped, link};
use super::wording;
use crate::review::{BoardSummary, Direction};

/// The most steps between the lines of the grid.
const MOST_STEPS: f32 = 5.0;
/// The smallest step, in points. It doubles until the largest loss fits.
const SMALLEST_STEP: f32 = 0.5;

/// None for fewer than two games that a trend could be read from.
pub(super) fn draw(board: &BoardSummary<'_>) -> Option<String> {
    let games = &board.trend_games;
    let [first, .., last] = games[..] else {
        return None;
    };
    let greatest = games.iter().map(|game| game.loss).fold(0.0, f32::max);
    let mut step = SMALLEST_STEP;
    while step * MOST_STEPS < greatest {
        step *= 2.0;
    }
    let steps = (greatest / step).ceil().max(1.0);
    // Each game has a column of its own, from one whole place to the next.
    let x = |place: f32| format!("{:.2}%", 100.0 * place / games.len() as f32);
    let y = |loss: f32| format!("{:.2}%", 100.0 * (1.0 - loss / (step * steps)));
    let level = |class: &str, places: Range<usize>, loss: f32| {
        let [left, right] = [places.start, places.end].map(|place| x(place as f32));
        let y = y(loss);
        format!(r#"<line class="{class}" x1="{left}" x2="{right}" y1="{y}" y2="{y}"/>"#)
    };

    let mut elements = Vec::new();
    for loss in (0..=steps as u32).map(|count| step * count as f32) {
        elements.push(level("grid", 0..games.len(), loss));
        elements.push(format!(r#"<text x="-8" y="{}">{loss}</text>"#, y(loss)));
    }
    let clear_trend = board
        .trend
        .filter(|trend| trend.direction != Direction::Unclear);
    if let Some(trend) = clear_trend {
        let later_half = games.len() - trend.half..games.len();
        elements.push(level("mean", 0..trend.half, trend.earlier));
        elements.push(level("mean", later_half, trend.later));
    }
    for (place, game) in games.iter().enumerate() {
        let centre = format!(r#"cx="{}" cy="{}""#, x(place as f32 + 0.5), y(game.loss));
        let date = wording::date(game);
        let title = escaped(&format!(
            "{date}, {}: {:.1}",
            game.source.short_name(),
            game.loss
        ));
        let dot = format!(r#"<circle {centre} r="5"><title>{title}</title></circle>"#);
        elements.push(link(game, 0, &dot));
    }

    let elements = elements.join("\n");
    let [start, end] = [first, last].map(wording::date);
    let key = clear_trend.map_or("", |_| " The bars are the averages of the two halves.");
    Some(format!(
        r#"<figure><svg class="chart" role="group" aria-label="Points lost a move, by game">
{elements}
</svg><div class="axis muted"><span>{start}</span><span>{end}</span></div>
<figcaption class="muted">Each dot is a dated game's loss a move, in order. Lower is better.{key}
</figcaption></figure>"#
    ))
}
