//! A position in sentences, for the text and for a picture's caption.

use super::PositionReport;
use super::advice::{Advice, Candidate, Outlook};
use crate::board::{Color, Move, join};
use crate::report::figure::Figure;
use crate::report::json::tenths;
use crate::report::solution::{certainty, headline};
use crate::text::printable;

const TABLE_HEADING: &str = "   move  lead after  visits  line";
/// So many of the best moves fit on a line of a caption.
const CANDIDATES_PER_LINE: usize = 3;

pub(super) fn text(report: &PositionReport, diagram: &str) -> String {
    let mut lines = vec![players(report), moment(report), String::new()];
    lines.extend([diagram.to_owned(), String::new()]);
    lines.push(terms(report));
    lines.push(turn(report));
    match &report.advice {
        Some(Advice::Searched(outlook)) => {
            lines.push(standing(outlook));
            if !outlook.candidates.is_empty() {
                lines.extend([String::new(), TABLE_HEADING.to_owned()]);
                lines.extend(outlook.candidates.iter().map(table_row));
            }
        }
        Some(Advice::Solved(solution)) => {
            lines.push(headline(solution));
            lines.push(certainty(solution).to_owned());
            if solution.variation.len() > 1 {
                lines.push(format!("Main line: {}", join(&solution.variation)));
            }
        }
        None => {}
    }
    // A bare diagram may be a question, which the next move would answer.
    if let Some(advice) = &report.advice {
        lines.push(String::new());
        lines.extend(sequel(report, advice));
        lines.push(source(report, advice));
    }
    lines.join("\n") + "\n"
}

/// A line for each player of whom the record says anything.
pub(super) fn named_players(report: &PositionReport) -> Vec<String> {
    let line = |color: Color| {
        let name = printable(&report.info.players[color]);
        (name != color.title()).then(|| format!("{}: {name}", color.title()))
    };
    Color::BOTH.into_iter().filter_map(line).collect()
}

pub(super) fn caption(report: &PositionReport, figure: &Figure) -> Vec<String> {
    let mut lines = vec![moment(report)];
    lines.extend(figure.notes());
    lines.push(turn(report));
    match &report.advice {
        Some(Advice::Searched(outlook)) => {
            lines.push(standing(outlook));
            let brief = |listed: &Candidate| {
                let lead = short_lead(listed.black_lead);
                format!("{}: {} ({lead})", listed.letter, listed.choice)
            };
            for row in outlook.candidates.chunks(CANDIDATES_PER_LINE) {
                lines.push(row.iter().map(brief).collect::<Vec<_>>().join(", "));
            }
        }
        Some(Advice::Solved(solution)) => {
            lines.push(headline(solution));
            lines.push(certainty(solution).to_owned());
        }
        None => {}
    }
    lines.extend(report.advice.as_ref().map(|advice| source(report, advice)));
    lines
}

/// None if the lead rounds to nothing.
pub(super) fn leader(black_lead: f32) -> Option<Color> {
    let is_ahead = |color: &Color| tenths(color.sign() * black_lead) > 0.0;
    Color::BOTH.into_iter().find(is_ahead)
}

fn players(report: &PositionReport) -> String {
    let describe = |color: Color| match printable(&report.info.players[color]) {
        name if name == color.title() => name,
        name => format!("{name} as {}", color.title()),
    };
    Color::BOTH.map(describe).join(" against ")
}

fn moment(report: &PositionReport) -> String {
    let PositionReport {
        played,
        moves_in_record,
        ..
    } = *report;
    match (played, report.game.moves().next_back()) {
        (0, _) if moves_in_record == 0 => "The record has no moves.".to_owned(),
        (0, _) => format!("Before move 1 of {moves_in_record}."),
        (_, None) => format!("After move {played} of {moves_in_record}, a handicap stone."),
        (_, Some(last)) => format!("After move {played} of {moves_in_record}: {}.", deed(last)),
    }
}

fn deed((color, choice): (Color, Move)) -> String {
    match choice {
        Move::Play(point) => format!("{} played {point}", color.title()),
        Move::Pass => format!("{} passed", color.title()),
    }
}

fn terms(report: &PositionReport) -> String {
    let settings = report.game.settings();
    let captures = report.game.board().captures();
    format!(
        "Komi {}, {} rules. Captured: {} by Black, {} by White.",
        settings.komi,
        settings.rules_name(),
        captures.black,
        captures.white
    )
}

fn turn(report: &PositionReport) -> String {
    let mover = report.to_move.title();
    match report.ko() {
        Some(point) => format!("{mover} to play, and may not retake the ko at {point}."),
        None => format!("{mover} to play."),
    }
}

fn standing(outlook: &Outlook) -> String {
    let lead = outlook.black_lead();
    match leader(lead) {
        Some(color) => format!("{} leads by about {:.1} points.", color.title(), lead.abs()),
        None => "The game is even.".to_owned(),
    }
}

/// Such as `B+3.2`.
fn short_lead(black_lead: f32) -> String {
    match leader(black_lead) {
        Some(color) => format!("{}+{:.1}", color.letter(), black_lead.abs()),
        None => "even".to_owned(),
    }
}

fn table_row(listed: &Candidate) -> String {
    let Candidate {
        letter,
        choice,
        visits,
        ..
    } = listed;
    let lead = short_lead(listed.black_lead);
    let line = join(&listed.line);
    format!("{letter}  {choice:4}  {lead:>10}  {visits:6}  {line}")
}

/// What happened next in the game. A problem's moves are not a game's.
fn sequel(report: &PositionReport, advice: &Advice) -> Option<String> {
    let Advice::Searched(outlook) = advice else {
        return None;
    };
    let Some((color, choice)) = report.next else {
        let result = printable(report.info.result_text.as_ref()?);
        return Some(format!("The record ends here, with the result {result}."));
    };
    let is_played = |listed: &&Candidate| color == report.to_move && listed.choice == choice;
    let deed = deed((color, choice));
    let place = if report.is_problem { "record" } else { "game" };
    Some(match outlook.candidates.iter().find(is_played) {
        Some(listed) => format!("In the {place} {deed}, which is {}.", listed.letter),
        None => format!("In the {place} {deed}."),
    })
}

fn source(report: &PositionReport, advice: &Advice) -> String {
    let network = printable(&report.network);
    match advice {
        Advice::Searched(outlook) => {
            format!("{} visits. Network: {network}.", outlook.analysis.visits)
        }
        Advice::Solved(_) => format!("Network: {network}."),
    }
}
