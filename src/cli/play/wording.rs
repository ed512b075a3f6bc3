//! What the terminal says and shows about a game.

use crate::board::Color;
use crate::game::{Game, Marking, Marks, Phase};
use crate::play::{Hint, PositionEstimate, Side, Table, TableEvent};
use crate::report::{fate_sentence, workings};

const COMMANDS: &str = "\
D4           play on that point
pass         two passes in a row stop play, and the dead stones are then agreed
undo         take back your last move
hint         ask for a good move
estimate     ask who is ahead
resign       give up
save [FILE]  write the game as SGF; go on with `go-gtp play --resume FILE`
board        show the board again
rematch      after the game, play another on the same terms
review       after the game, find your costliest moves
quit         leave";
const HOW_TO_MARK: &str =
    "Type a point to mark or unmark its stones as dead, seki and a point for a seki, then done.";
const HOW_TO_ANSWER: &str = "Type accept to count the game so, or dispute to play on.";
const AFTER_DISPUTE: &str = "Play goes on to show what lives, and the bot no longer holds back.";
const AFTER_LAST_DISPUTE: &str = "No dispute is left: after two passes every stone counts as \
    alive, by area. Capture the dead stones first.";

pub const MARKS_ARE_SUGGESTED: &str =
    "Play has stopped. To begin with, the marks are the engine's.";
pub const NOT_SAVED: &str = "The game is not saved. Type save, or quit again to leave it.";

pub fn help() -> String {
    format!("{COMMANDS}\n\nAt the end: {HOW_TO_MARK}\nOr: {HOW_TO_ANSWER}")
}

/// Who plays whom, and by which rules.
pub fn terms(table: &Table) -> String {
    let settings = table.game().settings();
    format!(
        "You are {} against {}; {} rules, komi {}.",
        table.color_of(Side::Person).title(),
        table.seat().name(),
        settings.rules_name(),
        settings.komi
    )
}

/// The result, the count with the marks so far, or the captures.
pub fn standing(game: &Game) -> String {
    if let Some(result) = game.result() {
        return workings(&result);
    }
    if let Some(marking) = game.marking() {
        let preview = game.count_marks(marking.marks()).short_form();
        let advice = if marking.proposed() {
            HOW_TO_ANSWER
        } else {
            HOW_TO_MARK
        };
        return format!("With these marks: {preview}. {advice}");
    }
    let captures = game.board().captures();
    let captured = format!(
        "Captured: {} by Black, {} by White.",
        captures.black, captures.white
    );
    match game.disputes() {
        0 => captured,
        _ if game.has_disputes_left() => format!("{captured} {AFTER_DISPUTE}"),
        _ => format!("{captured} {AFTER_LAST_DISPUTE}"),
    }
}

/// The marks that are being discussed, or that the game was counted with.
pub fn marks_to_show(game: &Game) -> Option<Marks> {
    game.agreed_marks().or(game.marking().map(Marking::marks))
}

/// What stands before the person's typing.
pub fn prompt(table: &Table) -> String {
    let game = table.game();
    if game.phase() == Phase::Over {
        return "rematch, review, save, undo or quit".to_owned();
    }
    match game.marking() {
        Some(marking) if marking.proposed() => "accept or dispute".to_owned(),
        Some(_) => "mark, then done".to_owned(),
        None => {
            let person = table.color_of(Side::Person).title();
            format!("{person}, move {}", game.moves().count() + 1)
        }
    }
}

/// What the bot did, as this colour. None for an event that the board and [`standing`] show.
pub fn bots_deed(event: &TableEvent, bot: Color) -> Option<String> {
    let deed = match event {
        TableEvent::Played { at, .. } => &format!("plays {at}"),
        TableEvent::Passed { .. } => "passes",
        TableEvent::Resigned { .. } => "resigns",
        TableEvent::Proposed { .. } => "proposes these marks",
        TableEvent::Accepted { .. } => "accepts your marks",
        TableEvent::Disputed { .. } => "disputes your marks, so play goes on",
        _ => return None,
    };
    Some(format!("{} {deed}.", bot.title()))
}

pub fn hint(hint: &Hint) -> String {
    if let Some(problem) = hint.problem {
        let doubt = if problem.proved {
            ""
        } else {
            "A guess, not proved: "
        };
        let fate = fate_sentence(problem.defender, problem.result);
        return match hint.choice.vertex() {
            Some(point) => format!("{doubt}Try {point}. {fate}"),
            None => format!("{doubt}No move changes this problem. {fate}"),
        };
    }
    let side = if hint.lead >= 0.0 { "ahead" } else { "behind" };
    format!(
        "Try {}. You would be about {:.0} points {side}.",
        hint.choice,
        hint.lead.abs()
    )
}

pub fn estimate(estimate: &PositionEstimate) -> String {
    format!(
        "{} is about {:.1} points ahead.",
        estimate.leader.title(),
        estimate.margin
    )
}
