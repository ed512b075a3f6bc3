//! A review as plain text.

use super::game_info::player_name;
use super::reviewed_record::ReviewedRecord;
use crate::board::Color;
use crate::review::Stage;
use crate::text::printable;

const TABLE_HEADING: &str = "move  player  played  points lost  better";
const NO_MISTAKES: &str = "No move loses a point or more.";
pub(super) const CUT_SHORT: &str = "The time ran out, so these figures are rougher than usual.";
const PROBLEM_FOOTNOTE: &str = "This is a life-and-death problem. Only a move that is proved to change its result loses points.";
const STUDY_FOOTNOTE: &str =
    "* One to study: a player a few ranks stronger would probably have avoided it.";

pub(super) fn write(reviewed: &ReviewedRecord<'_>) -> String {
    let review = reviewed.review;
    let mut lines = Vec::new();
    for color in Color::BOTH {
        lines.extend(player_lines(reviewed, color));
    }

    lines.push(String::new());
    if review.mistakes.is_empty() {
        lines.push(NO_MISTAKES.to_owned());
    } else {
        lines.push(TABLE_HEADING.to_owned());
    }
    for &index in &review.mistakes {
        lines.push(mistake_row(reviewed, index));
    }

    if !review.to_study.is_empty() {
        lines.push(String::new());
        lines.push(STUDY_FOOTNOTE.to_owned());
    }
    if review.is_problem {
        lines.push(String::new());
        lines.push(PROBLEM_FOOTNOTE.to_owned());
    }
    if review.cut_short {
        lines.push(String::new());
        lines.push(CUT_SHORT.to_owned());
    }
    lines.join("\n") + "\n"
}

fn player_lines(reviewed: &ReviewedRecord<'_>, color: Color) -> Vec<String> {
    let review = reviewed.review;
    let mut name = printable(&player_name(&reviewed.record, color));
    if name != color.title() {
        name = format!("{}, {name}", color.title());
    }
    let count = review.moves[review.reviewed.clone()]
        .iter()
        .filter(|&&(mover, _)| mover == color)
        .count();
    let mean = review.mean_loss(color, None).unwrap_or(0.0);
    let mut lines = vec![format!(
        "{name}: {count} moves, losing {mean:.1} points each on average"
    )];

    let mut stages = Vec::new();
    for stage in Stage::ALL {
        if let Some(mean) = review.mean_loss(color, Some(stage)) {
            stages.push(format!("{stage} {mean:.1}"));
        }
    }
    if !stages.is_empty() {
        lines.push(format!("  {}", stages.join(", ")));
    }
    if let Some(estimate) = review.ranks[color] {
        lines.push(format!("  played like {estimate}"));
    }
    lines
}

fn mistake_row(reviewed: &ReviewedRecord<'_>, index: usize) -> String {
    let review = reviewed.review;
    let number = reviewed.move_number(index);
    let (color, played) = review.moves[index];
    let player = color.title();
    let loss = review.loss(index);
    let better = review.positions[index].best();
    let mut row = format!("{number:4}  {player:6}  {played:6}  {loss:11.1}  {better:6}");
    if review.to_study.contains(&index) {
        row += "  *";
    }
    row.trim_end().to_owned()
}
