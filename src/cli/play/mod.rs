//! `go-gtp play`: a game against the bot in a terminal.
//!
//! The game itself is a [`Table`](crate::play::Table). This module gives it words and files:
//!
//! ```text
//!  plain ───────────┐          ┌─ command   a typed line becomes an action
//!                   ├─ host ───┼─ wording   events and the game's state become sentences
//!  screen ──────────┘          ├─ advising  which network gives the hints and the review
//!   │                          ├─ review    the review of a finished game
//!   ├─ input                   └─ keeper    what goes on disk
//!   └─ view ── grid                ├─ autosave   every game, after each move
//!                                  └─ saving     the `save` command
//! ```
//!
//! A host comes from `new_game`, or from `resuming` with `--resume` or after an `offer`.

mod advising;
mod args;
mod autosave;
mod command;
mod grid;
mod host;
mod input;
mod keeper;
mod new_game;
mod offer;
mod own_file;
mod plain;
mod resuming;
mod review;
mod saving;
mod screen;
mod view;
mod wording;

use std::io::{self, IsTerminal};

use anyhow::{Context, bail};

pub use self::args::Args;
use self::host::Host;
use self::offer::Answer;
use self::resuming::Resumable;
use crate::cli::flags::EngineFlags;
use crate::cli::terminal::note;

pub fn run(args: &Args, flags: &EngineFlags) -> anyhow::Result<()> {
    let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
    let Some(mut host) = open_game(args, flags, is_interactive)? else {
        return Ok(());
    };
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    if is_interactive && !args.plain && !is_dumb {
        screen::run(&mut host)?;
    } else {
        plain::run(&mut host)?;
    }
    // A move may have been made at the very moment of a Ctrl-C.
    if let Some(news) = host.keep() {
        note(news);
    }
    if let Some(farewell) = host.farewell() {
        note(farewell);
    }
    Ok(())
}

/// None if the person leaves when an unfinished game is offered.
fn open_game(
    args: &Args,
    flags: &EngineFlags,
    is_interactive: bool,
) -> anyhow::Result<Option<Host>> {
    if let Some(file) = &args.resume {
        let game = match file {
            Some(path) => {
                Resumable::read(path, flags).with_context(|| path.display().to_string())?
            }
            None => last_unfinished_game(flags)?,
        };
        return game.seat_as_flags_say(args, flags).map(Some);
    }
    // The new game is set up first, so that bad flags are refused before a question is asked.
    let options = flags.options()?;
    let new_game = new_game::begin(args, flags, options.clone())?;
    match offer::unfinished_game(args, flags, is_interactive)? {
        Answer::Resume(game) => game.seat_as_recorded(flags, options).map(Some),
        Answer::NewGame => Ok(Some(new_game)),
        Answer::Quit => Ok(None),
    }
}

fn last_unfinished_game(flags: &EngineFlags) -> anyhow::Result<Resumable> {
    let games = autosave::unfinished_games();
    if let Some(game) = Resumable::first_of(&games, flags) {
        return Ok(game);
    }
    if games.iter().any(|path| autosave::is_open_elsewhere(path)) {
        bail!("your unfinished game is open in another window");
    }
    bail!("there is no unfinished game to resume")
}
