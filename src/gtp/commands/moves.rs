//! Playing, choosing and taking back moves.

use std::ops::ControlFlow;
use std::time::Instant;

use super::done;
use crate::board::Color;
use crate::bot::{Circumstances, DeadStones, Decision, Progress};
use crate::game::{GameError, Phase};
use crate::gtp::Engine;
use crate::gtp::call::{Call, Failure, Link, Reply};
use crate::search::Search;

pub fn refusal(error: GameError) -> Failure {
    if let GameError::Illegal(_) = error { Failure::fixed("illegal move") } else { error.into() }
}

pub fn play(engine: &mut Engine, call: &mut Call<'_>) -> Reply {
    let (color, choice) = (call.next()?, call.last()?);
    engine.advance(|game| game.play(color, choice)).map_err(refusal)?;
    done()
}

pub fn genmove(engine: &mut Engine, call: &mut Call<'_>) -> Reply {
    generate(engine, call.last()?, Circumstances::default(), call.link, &mut |_, _, _| ())
}

pub fn genmove_cleanup(engine: &mut Engine, call: &mut Call<'_>) -> Reply {
    let circumstances = Circumstances { dead_stones: DeadStones::MustGo, ..Circumstances::default() };
    generate(engine, call.last()?, circumstances, call.link, &mut |_, _, _| ())
}

pub fn reg_genmove(engine: &mut Engine, call: &mut Call<'_>) -> Reply {
    think(engine, call.last()?, Circumstances::default(), call.link, &mut |_, _, _| ()).map(word)
}

pub fn check_not_over(engine: &Engine) -> Result<(), Failure> {
    if engine.game.phase() == Phase::Over && !engine.is_loaded { Err(GameError::Over.into()) } else { Ok(()) }
}

/// Sees the search as it goes, and once more when it is done.
type Observer<'a> = &'a mut dyn FnMut(&mut dyn Link, &Search, Progress);

fn think(
    engine: &mut Engine,
    color: Color,
    circumstances: Circumstances,
    link: &mut dyn Link,
    observe: Observer<'_>,
) -> Result<Decision, Failure> {
    check_not_over(engine)?;
    let allowance = engine.clocks[color].map(|clock| clock.allowance(engine.game.board().empty_points().len()));
    let takes_interrupts = engine.takes_interrupts;
    Ok(engine.bot.decide(&engine.game, color, Circumstances { allowance, ..circumstances }, &mut |search, progress| {
        observe(link, search, progress);
        let is_stopped = link.is_closed() || (takes_interrupts && link.is_interrupted());
        if is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }))
}

/// Chooses a move on the clock, and plays it.
pub fn generate(
    engine: &mut Engine,
    color: Color,
    circumstances: Circumstances,
    link: &mut dyn Link,
    observe: Observer<'_>,
) -> Reply {
    let start = Instant::now();
    let decision = think(engine, color, circumstances, link, observe)?;
    if let Decision::Play(choice) = decision {
        engine.advance(|game| game.play(color, choice))?;
        engine.clocks[color].iter_mut().for_each(|clock| clock.charge(start.elapsed()));
    }
    Ok(word(decision))
}

fn word(decision: Decision) -> String {
    if let Decision::Play(choice) = decision { choice.to_string() } else { "resign".to_owned() }
}

pub fn undo(engine: &mut Engine, count: usize) -> Reply {
    engine.advance(|game| game.undo_moves(count)).map_err(|_| Failure::fixed("cannot undo"))?;
    done()
}

pub fn undo_many(engine: &mut Engine, call: &mut Call<'_>) -> Reply {
    undo(engine, if call.is_done() { 1 } else { call.last()? })
}
