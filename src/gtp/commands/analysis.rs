//! Streams of analysis, in the dialects of Leela Zero and KataGo.
//!
//! The response opens at once, and then grows by a line of `info` at each interval:
//!
//! ```text
//! =7
//! info move E5 visits 12 ... info move C3 visits 3 ...
//! info move E5 visits 40 ... info move C3 visits 9 ...
//! play E5                      only from the commands that choose a move
//! ```

use std::ops::ControlFlow;

use super::moves::{self, MoveRequest, Purpose};
use crate::gtp::call::{Call, Reply, done};
use crate::gtp::controller::Controller;
use crate::gtp::info::{Dialect, InfoOptions};
use crate::gtp::session::{INPUT_POLL_TIME, Session};
use crate::platform;
use crate::search::{Limits, Scheduler, Search};

/// The new visits of an analysis that no input can end.
const SINGLE_REPORT_VISITS: u32 = 100;

pub fn lz_analyze(session: &mut Session, call: &mut Call<'_>) -> Reply {
    analyze(session, call, Dialect::Leela)
}

pub fn kata_analyze(session: &mut Session, call: &mut Call<'_>) -> Reply {
    analyze(session, call, Dialect::Kata)
}

pub fn lz_genmove(session: &mut Session, call: &mut Call<'_>) -> Reply {
    choose_move(session, call, Dialect::Leela, Purpose::Play)
}

pub fn kata_genmove(session: &mut Session, call: &mut Call<'_>) -> Reply {
    choose_move(session, call, Dialect::Kata, Purpose::Play)
}

pub fn kata_search(session: &mut Session, call: &mut Call<'_>) -> Reply {
    choose_move(session, call, Dialect::Kata, Purpose::Suggest)
}

/// As [`kata_search`], until any line of input.
pub fn cancellable(session: &mut Session, call: &mut Call<'_>) -> Reply {
    let purpose = Purpose::SuggestUnlessCancelled;
    choose_move(session, call, Dialect::Kata, purpose)
}

/// Searches at full strength, whatever the bot's level.
fn analyze(session: &mut Session, call: &mut Call<'_>, dialect: Dialect) -> Reply {
    let info = InfoOptions::read(call, dialect, session.size(), &session.config)?;
    call.open_stream();
    // The next line would end the analysis at once, so not even the root is worth evaluating.
    if call.controller.has_input() {
        return done();
    }
    let color = info.color.unwrap_or(session.game.turn());
    let bot = &mut session.bot;
    let mut search = bot.start_analysis(&session.game, color, info.restrictions.clone());
    search.widen(info.min_moves);
    let search = if call.controller.is_live() {
        report_until_input(&bot.scheduler(), search, &info, call.controller)
    } else {
        report_once(&bot.scheduler(), search, &info, call.controller)
    };
    bot.keep(search);
    done()
}

fn report_until_input(
    scheduler: &Scheduler,
    search: Search,
    info: &InfoOptions,
    controller: &mut dyn Controller,
) -> Search {
    let interval = info.interval_or_default();
    let mut last_report = platform::now();
    let limits = Limits {
        batch_time: Some(INPUT_POLL_TIME),
        ..Limits::default()
    };
    let search = scheduler.run(search, limits, |search| {
        if platform::time_since(last_report) >= interval {
            last_report = platform::now();
            controller.send(&info.line(search));
        }
        if controller.has_hung_up() || controller.has_input() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    });
    // A full tree stops growing, and its report is repeated.
    while search.is_full() && !controller.has_hung_up() && !controller.wait_for_input(interval) {
        controller.send(&info.line(&search));
    }
    search
}

fn report_once(
    scheduler: &Scheduler,
    search: Search,
    info: &InfoOptions,
    controller: &mut dyn Controller,
) -> Search {
    let limits = Limits::visits(search.visits() + SINGLE_REPORT_VISITS);
    let search = scheduler.run(search, limits, |_| ControlFlow::Continue(()));
    controller.send(&info.line(&search));
    search
}

/// Finds the move of `genmove`, and reports on its search.
fn choose_move(
    session: &mut Session,
    call: &mut Call<'_>,
    dialect: Dialect,
    purpose: Purpose,
) -> Reply {
    let info = InfoOptions::read(call, dialect, session.size(), &session.config)?;
    // Once the stream is open, it is too late to refuse.
    session.check_not_over()?;
    call.open_stream();
    let color = info.color.unwrap_or(session.game.turn());
    let mut request = MoveRequest::new(color, purpose);
    request.info = Some(&info);
    let choice = moves::generate(session, &request, call.controller)?;
    call.send(&format!("play {choice}\n"));
    done()
}
