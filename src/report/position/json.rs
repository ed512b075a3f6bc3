//! A position as JSON. Leads are Black's, and points are rounded to tenths.

use serde_json::{Value, json};

use super::PositionReport;
use super::advice::{Advice, Candidate, Outlook};
use crate::board::{ByColor, Color, Move};
use crate::report::SolutionReport;
use crate::report::json::tenths;

pub(super) fn position(report: &PositionReport) -> Value {
    let board = report.game.board();
    let settings = report.game.settings();
    let played = |(color, choice): (Color, Move)| json!({ "color": color, "move": choice });
    let mut line = json!({
        "black": report.info.players.black,
        "white": report.info.players.white,
        "width": settings.size.width(),
        "height": settings.size.height(),
        "komi": f64::from(settings.komi),
        "rules": settings.rules_name(),
        "move_number": report.played,
        "move_count": report.moves_in_record,
        "last": report.game.moves().next_back().map(played),
        "next": report.next.map(played),
        "to_move": report.to_move,
        "stones": ByColor::from_fn(|color| board.stone_set(color).to_vec()),
        "captures": board.captures(),
        "ko": report.ko(),
        "leader": null,
        "black_lead": null,
        "best": null,
        "moves": [],
        "visits": null,
        "solution": null,
        "network": report.advice.as_ref().map(|_| &report.network),
    });
    match &report.advice {
        Some(Advice::Searched(outlook)) => add_outlook(&mut line, outlook),
        Some(Advice::Solved(solution)) => {
            line["best"] = json!(solution.best_move());
            line["solution"] = json!(SolutionReport::new(solution));
        }
        None => {}
    }
    line
}

fn add_outlook(line: &mut Value, outlook: &Outlook) {
    let candidate = |listed: &Candidate| {
        json!({
            "move": listed.choice,
            "black_lead": tenths(listed.black_lead),
            "loss": tenths(listed.loss),
            "visits": listed.visits,
            "variation": listed.line,
        })
    };
    line["leader"] = json!(super::wording::leader(outlook.black_lead()));
    line["black_lead"] = tenths(outlook.black_lead()).into();
    line["best"] = json!(outlook.analysis.best().choice);
    line["moves"] = outlook.candidates.iter().map(candidate).collect();
    line["visits"] = outlook.analysis.visits.into();
}
