//! Streams of analysis.

use std::time::{Duration, Instant};

use super::{done, moves};
use crate::bot::Request;
use crate::gtp::Engine;
use crate::gtp::call::{Call, Reply};
use crate::gtp::info::{Dialect, InfoOptions};
use crate::search::Terms;

/// A step is kept about this short, so that a large network still stops promptly.
const STEP_TIME: Duration = Duration::from_millis(30);
const SINGLE_REPORT_VISITS: u32 = 100;

pub fn analyze(engine: &mut Engine, call: &mut Call<'_>, dialect: Dialect) -> Reply {
    let options = InfoOptions::read(call, dialect, engine.size())?;
    call.open_stream();
    if call.link.has_input(Duration::ZERO) {
        return done();
    }
    let (color, interval) = (options.color.unwrap_or(engine.game.turn()), options.interval_or_default());
    let terms = Terms { restrictions: options.restrictions.clone(), ..Terms::default() };
    let mut search = engine.bot.start_analysis(&engine.game, color, terms);
    search.widen(options.min_moves);
    if !call.link.is_live() {
        search.run(engine.bot.oracle(), search.visits() + SINGLE_REPORT_VISITS);
        call.link.send(&options.line(&search));
    }
    let (mut reported, mut batch) = (Instant::now(), 2);
    while call.link.is_live() {
        // A full tree stops growing, and its report is repeated.
        let patience = if search.is_full() { interval.saturating_sub(reported.elapsed()) } else { Duration::ZERO };
        if call.link.is_closed() || call.link.has_input(patience) {
            break;
        }
        if !search.is_full() {
            let start = Instant::now();
            search.step(engine.bot.oracle(), batch);
            batch = if start.elapsed() < STEP_TIME {
                batch.saturating_add(2).min(64)
            } else {
                batch.saturating_sub(2).max(2)
            };
        }
        if reported.elapsed() >= interval {
            reported = Instant::now();
            call.link.send(&options.line(&search));
        }
    }
    engine.bot.keep(search);
    done()
}

pub fn genmove_analyze(engine: &mut Engine, call: &mut Call<'_>, dialect: Dialect) -> Reply {
    let options = InfoOptions::read(call, dialect, engine.size())?;
    moves::check_not_over(engine)?;
    call.open_stream();
    let color = options.color.unwrap_or(engine.game.turn());
    let request = Request { restrictions: options.restrictions.clone(), ..Request::default() };
    let mut reported = Instant::now();
    let word = moves::generate(engine, color, request, call.link, &mut |link, search, is_over| {
        if is_over || options.interval.is_some_and(|interval| reported.elapsed() >= interval) {
            reported = Instant::now();
            link.send(&options.line(search));
        }
    })?;
    call.link.send(&format!("play {word}\n"));
    done()
}
