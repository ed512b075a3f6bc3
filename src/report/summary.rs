//! A review as plain text.

use super::game_info::player_name;
use super::reviewed_record::ReviewedRecord;
use super::solution::fate_sentence;
use crate::board::{Color, Move};
use crate::review::{Review, SMALLEST_MISTAKE, Stage};
use crate::text::printable;

const TABLE_HEADING: &str = "move  player  played  points lost  better";
/// Sets an explanation under its row's player.
const EXPLANATION_INDENT: &str = "      ";
pub(super) const CUT_SHORT: &str = "The time ran out, so these figures are rougher than usual.";
const PROBLEM_FOOTNOTE: &str = "This is a life-and-death problem. Only a move that is proved to change its result loses points.";
const NO_RANK: &str = "these moves alone do not show a rank";
const STUDY_FOOTNOTE: &str =
    "* One to study: it cost much, and is within the player's reach to avoid.";

pub(super) fn write(reviewed: &ReviewedRecord<'_>) -> String {
    let review = reviewed.review;
    let mut lines = Vec::new();
    for color in Color::BOTH {
        lines.extend(player_lines(reviewed, color));
    }

    lines.push(String::new());
    if review.mistakes.is_empty() {
        lines.push(no_mistakes(review));
    } else {
        lines.push(TABLE_HEADING.to_owned());
    }
    for &index in &review.mistakes {
        lines.push(mistake_row(reviewed, index));
        let explanation = fate_after(review, index).or_else(|| reason_sentence(review, index));
        lines.extend(explanation.map(|text| format!("{EXPLANATION_INDENT}{text}")));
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
    if let Some(network) = reviewed.network() {
        lines.push(String::new());
        lines.push(format!("Network: {network}."));
    }
    lines.join("\n") + "\n"
}

/// Says no more than is true of an empty list: the options may have kept mistakes out of it.
fn no_mistakes(review: &Review) -> String {
    let is_faultless = |color| {
        let mut judged = review.judged_moves(color);
        judged.all(|index| review.loss(index) < SMALLEST_MISTAKE)
    };
    let is_whole_game = review.reviewed.len() == review.moves.len();
    let moves = if is_whole_game {
        "move"
    } else {
        "reviewed move"
    };
    match Color::BOTH.map(is_faultless) {
        [true, true] => format!("No {moves} loses a point or more."),
        [true, false] => format!("No {moves} of Black's loses a point or more."),
        [false, true] => format!("No {moves} of White's loses a point or more."),
        [false, false] => "No mistakes were asked for.".to_owned(),
    }
}

/// Why the move with this index is a mistake, as a whole sentence.
pub(super) fn reason_sentence(review: &Review, index: usize) -> Option<String> {
    let (_, played) = review.moves[index];
    let reason = review.mistake(index)?.reason.as_ref()?;
    let subject = match played {
        Move::Play(vertex) => vertex.to_string(),
        Move::Pass => "The pass".to_owned(),
    };
    Some(format!("{subject} {}.", printable(&reason.sentence)))
}

/// What the move with this index makes of a problem's target.
pub(super) fn fate_after(review: &Review, index: usize) -> Option<String> {
    let (defender, fate) = review.fate(index + 1)?;
    Some(fate_sentence(defender, fate))
}

fn player_lines(reviewed: &ReviewedRecord<'_>, color: Color) -> Vec<String> {
    let review = reviewed.review;
    let mut name = printable(&player_name(&reviewed.record, color));
    // A player without a name is already called by the colour.
    if name.split(" (").next() != Some(color.title()) {
        name = format!("{}, {name}", color.title());
    }
    let count = review.judged_moves(color).count();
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
    } else if count > 0 && !review.is_problem {
        lines.push(format!("  {NO_RANK}"));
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
