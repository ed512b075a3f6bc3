//! A new game, as the flags describe it.

use std::path::Path;

use super::args::Args;
use super::host::Host;
use super::keeper::Keeper;
use crate::board::Color;
use crate::bot::{Bot, Options};
use crate::cli::flags::{EMBEDDED, EngineFlags, model_name};
use crate::game::Game;
use crate::play::Table;
use crate::score::Points;

/// Half a point, which only rules out a draw.
const HANDICAP_KOMI: Points = Points::from_halves(1);

pub fn begin(args: &Args, flags: &EngineFlags, options: Options) -> anyhow::Result<Host> {
    let mut bot = Bot::new(options);
    let mut settings = flags.settings();
    if args.handicap > 0 {
        settings.komi = flags.komi.unwrap_or(HANDICAP_KOMI);
    }
    let mut game = Game::new(settings);
    // A handicap of one is Black's first move without komi, and places no stone.
    if args.handicap > 1 {
        let stones = bot.choose_handicap(settings.size, args.handicap)?;
        game.place_handicap(&stones)?;
    }
    let mut table = Table::new(game, bot, args.color.unwrap_or(Color::Black));
    if let Some(model) = &flags.model
        && model != Path::new(EMBEDDED)
    {
        table.set_model_name(model_name(model));
    }
    Host::new(table, flags, Keeper::new(flags.force))
}
