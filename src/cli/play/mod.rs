//! `go-gtp play`: a game against the bot in a terminal.

mod autosave;
mod plain;
mod saving;
mod screen;
mod table;
mod view;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;

use self::autosave::Autosave;
use self::saving::Saves;
use self::table::Table;
use super::{EngineFlags, note, printable, records};
use crate::board::Color;
use crate::bot::Bot;
use crate::game::Game;
use crate::score::Points;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Every game is kept as you play: in your data folder, or in the folder that GO_GTP_GAMES names."
)]
pub struct Args {
    /// Your colour [default: black]
    #[arg(long, alias = "colour", value_name = "black|white")]
    color: Option<Color>,
    /// Stones for Black; the komi is then 0.5 unless given
    #[arg(long, default_value_t = 0, value_name = "N")]
    handicap: usize,
    /// Go on with a saved game, or with the last unfinished one
    #[arg(long, value_name = "FILE", conflicts_with_all = ["handicap", "size", "komi"])]
    resume: Option<Option<PathBuf>>,
    /// Print lines, as in a pipe, in place of the full-screen board
    #[arg(long)]
    plain: bool,
}

pub fn run(args: &Args, flags: &EngineFlags) -> anyhow::Result<()> {
    let (bot, is_interactive) = (Bot::new(flags.options()?), io::stdin().is_terminal() && io::stdout().is_terminal());
    let resumed = match &args.resume {
        Some(Some(path)) => Some(path.clone()),
        Some(None) => Some(autosave::unfinished_games().pop().context("there is no unfinished game to resume")?),
        None => offer_unfinished_game(is_interactive)?,
    };
    let mut table = match resumed {
        Some(path) => resume(&path, bot, args, flags).with_context(|| path.display().to_string())?,
        None => begin(bot, args, flags)?,
    };
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    if is_interactive && !args.plain && !is_dumb { screen::run(&mut table) } else { plain::run(&mut table) }?;
    table.farewell().into_iter().for_each(note);
    Ok(())
}

/// A script's input is moves, so it is only told.
fn offer_unfinished_game(is_interactive: bool) -> anyhow::Result<Option<PathBuf>> {
    let games = autosave::unfinished_games();
    let Some((path, record)) = games.last().and_then(|path| Some((path, records::read(path).ok()?))) else {
        return Ok(None);
    };
    if !is_interactive {
        note("go-gtp: an unfinished game is kept; go on with it by `go-gtp play --resume`");
        return Ok(None);
    }
    let (Ok(game), Some((_, strength))) = (record.to_game(Default::default()), saving::bot_seat(&record)) else {
        return Ok(None);
    };
    let (size, moves) = (game.settings().size, game.moves().count());
    let game = format!("{}x{} game against {}", size.width(), size.height(), saving::bot_name(strength));
    write!(io::stdout(), "Resume your unfinished {game}, at move {}? [Y/n] ", moves + 1)?;
    io::stdout().flush()?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    if !answer.trim_start().starts_with(['n', 'N']) {
        return Ok(Some(path.clone()));
    }
    games.iter().try_for_each(|path| autosave::put_aside(path))?;
    note(printable(&format!("It stays in {}.", path.parent().unwrap_or(path).display())));
    Ok(None)
}

fn resume(path: &Path, mut bot: Bot, args: &Args, flags: &EngineFlags) -> anyhow::Result<Table> {
    let record = records::read(path)?;
    let (game, seat) = (saving::resume(path, &record, flags)?, saving::bot_seat(&record));
    if let (Some((_, Some(strength))), None) = (seat, flags.strength()) {
        bot.set_strength(strength);
    }
    let human = args.color.or(seat.map(|seat| seat.0.opponent())).unwrap_or(game.turn());
    Ok(match Autosave::take_over(path) {
        Some(autosave) => Table::new(game, bot, human, Saves::default(), autosave),
        None => {
            let saves = Saves::resumed(path, &record, &game);
            Table::new(game, bot, human, saves, Autosave::default())
        }
    })
}

fn begin(mut bot: Bot, args: &Args, flags: &EngineFlags) -> anyhow::Result<Table> {
    let mut settings = flags.settings();
    if args.handicap > 0 {
        settings.komi = flags.komi.unwrap_or(Points::from_halves(1));
    }
    let mut game = Game::new(settings);
    if args.handicap > 1 {
        game.place_handicap(&bot.choose_handicap(settings.size, args.handicap)?)?;
    }
    Ok(Table::new(game, bot, args.color.unwrap_or(Color::Black), Saves::default(), Autosave::default()))
}
