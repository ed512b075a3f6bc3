//! The bot as a player and a judge. A turn comes back as events, which the caller's game takes.

use std::num::NonZeroU32;

use go_gtp::board::{Color, Move};
use go_gtp::bot::{Bot, Control, Decision, Level, Rank};
use go_gtp::game::{Event, Game, GameError, Timestamp};
use go_gtp::report::{CountReport, GameInfo};
use serde::Deserialize;
use serde_json::json;

use super::options::{NoOptions, strength};
use super::source::Source;
use super::within;
use crate::arguments::answer;
use crate::failure::Outcome;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveOptions {
    color: Option<Color>,
    rank: Option<Rank>,
    level: Option<Level>,
    visits: Option<NonZeroU32>,
    seed: Option<u64>,
    now: Option<Timestamp>,
    time_ms: Option<u64>,
}

pub fn choose(
    usual_bot: &mut Bot,
    game: &Game,
    options: &MoveOptions,
    control: Control<'_>,
) -> Outcome<String> {
    let color = options.color.unwrap_or(game.turn());
    game.check_move(color, Move::Pass)?;

    let mut other_bot = bot_for_this_move(usual_bot, options)?;
    let bot = other_bot.as_mut().unwrap_or(usual_bot);
    let mut control = within(control, options.time_ms);
    let now = options.now.or(game.latest_time());
    if let Some(clocks) = now.and_then(|now| game.clocks(now)) {
        control = control.with_clock(clocks[color]);
    }
    let (word, event) = match bot.choose_with(game, color, control)? {
        Decision::Play(at) => (at.to_string(), Event::Play { color, at }),
        Decision::Resign => ("resign".to_owned(), Event::Resign { color }),
    };
    answer(json!({ "color": color, "move": word, "events": [event] }))
}

/// None unless the move has a strength or a seed of its own.
fn bot_for_this_move(usual_bot: &Bot, options: &MoveOptions) -> Outcome<Option<Bot>> {
    let strength = strength(options.rank, options.level, options.visits)?;
    if strength.is_none() && options.seed.is_none() {
        return Ok(None);
    }
    let mut bot = usual_bot.sibling();
    bot.set_strength(strength.unwrap_or(usual_bot.strength()));
    if let Some(seed) = options.seed {
        bot.set_seed(seed);
    }
    Ok(Some(bot))
}

pub fn mark(bot: &mut Bot, game: &Game, _: NoOptions) -> Outcome<String> {
    let color = game.waiting_for().ok_or(GameError::Over)?;
    // The caller gives the events their time, so they are worked out on a game with no clocks.
    let mut marked = Game::replay(game.settings(), game.events().to_vec())?;
    let action = bot.mark(&mut marked, color)?;
    let events = &marked.events()[game.events().len()..];
    answer(json!({ "color": color, "action": action.to_string(), "events": events }))
}

pub fn judge(bot: &mut Bot, game: &Game, _: NoOptions) -> Outcome<String> {
    answer(bot.judge(game))
}

pub fn score(bot: &mut Bot, source: &Source, _: NoOptions) -> Outcome<String> {
    let game = source.game()?;
    answer(CountReport::new(bot, &game).with_info(GameInfo::of(&source.record())))
}
