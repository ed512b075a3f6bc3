//! GoGui's extensions, and the commands behind its Analyze menu.
//!
//! A `gfx` command replies with GoGui's drawing instructions, one a line, such as `LABEL E5 +1.5`.

use super::handicap::check_empty;
use crate::board::{ByColor, Color, Vertex, join};
use crate::bot::Analysis;
use crate::game::Event;
use crate::gtp::call::{Call, Reply, done};
use crate::gtp::session::Session;

/// Each line is the type of the reply, the menu's label and the command.
const MENU: &str = "\
gfx/Ownership/go-ownership
gfx/Best Moves/go-best_moves
plist/Dead Stones/final_status_list dead
plist/Stones in Seki/final_status_list seki
gfx/Count/go-count
gfx/Solve Problem/go-solve
gfx/Solve Group/go-solve %p
string/Final Score/final_score";

/// The search behind Ownership and Best Moves.
const ANALYSIS_VISITS: u32 = 300;
const LABELLED_MOVES: usize = 8;
const BEST_MOVE_GREEN: &str = "#60c060";

pub fn menu(_: &mut Session, _: &mut Call<'_>) -> Reply {
    Ok(MENU.to_owned())
}

/// From here on, the line `# interrupt` ends the search for a move.
pub fn interrupt(session: &mut Session, _: &mut Call<'_>) -> Reply {
    session.takes_interrupts = true;
    done()
}

pub fn setup(session: &mut Session, call: &mut Call<'_>) -> Reply {
    let stones = call.stones()?;
    check_empty(session)?;
    set_up(session, stones, session.game.turn())
}

pub fn setup_player(session: &mut Session, call: &mut Call<'_>) -> Reply {
    set_up(session, ByColor::default(), call.last()?)
}

fn set_up(session: &mut Session, stones: ByColor<Vec<Vertex>>, turn: Color) -> Reply {
    let event = Event::Setup {
        black: stones.black,
        white: stones.white,
        empty: Vec::new(),
        turn,
    };
    session.advance(|game| game.apply(event))?;
    done()
}

pub fn ownership(session: &mut Session, _: &mut Call<'_>) -> Reply {
    let mover = session.game.turn();
    let analysis = session.bot.analyze(&session.game, mover, ANALYSIS_VISITS);
    let mut influence = Vec::new();
    for (vertex, owner) in session.size().vertices().zip(&analysis.ownership) {
        // GoGui draws positive numbers as Black's.
        let for_black = mover.sign() * owner;
        influence.push(format!("{vertex} {for_black:.2}"));
    }
    let lines = [
        format!("INFLUENCE {}", join(influence)),
        caption(&analysis, mover),
    ];
    Ok(lines.join("\n"))
}

pub fn best_moves(session: &mut Session, _: &mut Call<'_>) -> Reply {
    let mover = session.game.turn();
    let analysis = session.bot.analyze(&session.game, mover, ANALYSIS_VISITS);
    let mut best_point = None;
    let mut labels = Vec::new();
    for candidate in &analysis.moves {
        // A pass has no point to label.
        if let Some(vertex) = candidate.choice.vertex() {
            best_point.get_or_insert(vertex);
            labels.push(format!("{vertex} {:+.1}", candidate.lead));
        }
    }
    labels.truncate(LABELLED_MOVES);
    let lines = [
        format!("LABEL {}", join(labels)),
        format!("COLOR {BEST_MOVE_GREEN} {}", join(best_point)),
        caption(&analysis, mover),
    ];
    Ok(lines.join("\n"))
}

fn caption(analysis: &Analysis, mover: Color) -> String {
    let mover = mover.title();
    let percent = 100.0 * analysis.win_rate;
    let lead = analysis.lead;
    format!("TEXT {mover} to play: wins {percent:.0}%, lead {lead:+.1}")
}

pub fn count(session: &mut Session, _: &mut Call<'_>) -> Reply {
    let result = session.bot.count(&session.game);
    let caption = format!("TEXT {result}");
    // An unfinished game has no territory to draw.
    if result.estimate.is_some() {
        return Ok(caption);
    }
    let marks = session.bot.final_marks(&session.game);
    let counted = session.game.counted_points(marks);
    let lines = [
        format!("BLACK {}", join(counted.black)),
        format!("WHITE {}", join(counted.white)),
        format!("MARK {}", join(marks.dead)),
        format!("TRIANGLE {}", join(marks.seki)),
        caption,
    ];
    Ok(lines.join("\n"))
}
