//! `go-gtp play`: a game against the bot in a terminal.

mod saving;
mod table;

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::PathBuf;

use anyhow::Context;

use self::saving::Saves;
use self::table::{Next, Table};
use super::picture::Painter;
use super::{EngineFlags, records};
use crate::board::Color;
use crate::bot::Bot;
use crate::game::Game;
use crate::score::Points;

const MAX_LINE: u64 = 4096;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Your colour [default: black]
    #[arg(long, alias = "colour", value_name = "black|white")]
    color: Option<Color>,
    /// Stones for Black; the komi is then 0.5 unless given
    #[arg(long, default_value_t = 0, value_name = "N")]
    handicap: usize,
    /// Go on with a saved game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["handicap", "size", "komi"])]
    resume: Option<PathBuf>,
}

pub fn run(args: &Args, flags: &EngineFlags) -> anyhow::Result<()> {
    let mut table = set_table(args, flags)?;
    let (mut input, mut out) = (io::stdin().lock(), io::stdout());
    loop {
        table.advance(&mut out)?;
        write!(out, "{}> ", table.prompt())?;
        out.flush()?;
        let mut bytes = Vec::new();
        if (&mut input).take(MAX_LINE).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(writeln!(out)?);
        }
        if !bytes.ends_with(b"\n") && bytes.len() as u64 == MAX_LINE {
            input.skip_until(b'\n')?;
        }
        let line = String::from_utf8_lossy(&bytes);
        if !input.is_terminal() {
            writeln!(out, "{}", super::printable(line.trim()))?;
        }
        match table.obey(line.trim()) {
            Ok(Next::Quit) if !input.is_terminal() || table.may_quit() => return Ok(()),
            Ok(Next::Quit) => writeln!(out, "The game is not saved. Type save, or quit again to leave it.")?,
            Ok(Next::Say(text)) => writeln!(out, "{text}")?,
            Ok(Next::Show) => {}
            Err(mistake) => writeln!(out, "{}", super::printable(&format!("{mistake:#}.")))?,
        }
    }
}

fn set_table(args: &Args, flags: &EngineFlags) -> anyhow::Result<Table> {
    let (mut bot, mut settings) = (Bot::new(flags.options()?), flags.settings());
    if let Some(path) = &args.resume {
        let name = || path.display().to_string();
        let record = records::read(path).with_context(name)?;
        let (game, seat) = (saving::resume(path, &record, flags).with_context(name)?, saving::bot_seat(&record));
        if let (Some((_, Some(strength))), None) = (seat, flags.strength()) {
            bot.set_strength(strength);
        }
        let human = args.color.or(seat.map(|seat| seat.0.opponent())).unwrap_or(game.turn());
        let saves = Saves::resumed(path, &record, &game);
        return Ok(Table::new(game, bot, human, Painter::for_stdout(), saves));
    }
    if args.handicap > 0 {
        settings.komi = flags.komi.unwrap_or(Points::from_halves(1));
    }
    let mut game = Game::new(settings);
    if args.handicap > 1 {
        game.place_handicap(&bot.choose_handicap(settings.size, args.handicap)?)?;
    }
    Ok(Table::new(game, bot, args.color.unwrap_or(Color::Black), Painter::for_stdout(), Saves::default()))
}
