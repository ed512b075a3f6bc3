//! Saved games: ordinary SGF, with the bot's level in its name.

use std::path::{Path, PathBuf};

use anyhow::ensure;

use crate::board::Color;
use crate::bot::Level;
use crate::cli::records;
use crate::game::Game;
use crate::sgf::Record;

const BOT: &str = "go-gtp";

#[derive(Default)]
pub struct Saves {
    /// The one file that may be overwritten: it holds an earlier state of this game and nothing else.
    own_file: Option<PathBuf>,
    saved: Option<Game>,
}

pub fn bot_name(level: Option<Level>) -> String {
    level.map_or(BOT.to_owned(), |level| format!("{BOT} level {level}"))
}

/// The bot's colour and level in a game that was saved here.
pub fn bot_seat(record: &Record) -> Option<(Color, Option<Level>)> {
    Color::BOTH.into_iter().find_map(|color| {
        let name = record.info(&format!("P{}", color.letter()))?;
        Some((color, name.strip_prefix(BOT)?.strip_prefix(" level ").and_then(|level| level.parse().ok())))
    })
}

fn to_sgf(game: &Game, bot: Color, level: Option<Level>) -> String {
    let mut record = Record::from_game(game);
    record.node_mut(record.root()).add(&format!("P{}", bot.letter()), &bot_name(level));
    record.to_string()
}

impl Saves {
    pub fn resumed(path: &Path, record: &Record, game: &Game) -> Self {
        let holds_no_more = bot_seat(record).is_some_and(|(bot, level)| to_sgf(game, bot, level) == record.to_string());
        Self { own_file: holds_no_more.then(|| path.to_owned()), saved: Some(game.clone()) }
    }

    pub fn holds(&self, game: &Game) -> bool {
        game.moves().next().is_none() || self.saved.as_ref() == Some(game)
    }

    /// With no name, saves where it last did, or under a name that is free.
    pub fn save(&mut self, name: &str, game: &Game, bot: Color, level: Option<Level>) -> anyhow::Result<PathBuf> {
        let free_name = || (1..).map(|number| PathBuf::from(format!("game-{number}.sgf"))).find(|path| !path.exists());
        let path =
            if name.is_empty() { self.own_file.clone().or_else(free_name).unwrap_or_default() } else { name.into() };
        ensure!(
            !path.exists() || self.own_file.as_ref() == Some(&path),
            "{} already exists: choose another name",
            path.display()
        );
        records::write(&path, &to_sgf(game, bot, level))?;
        (self.own_file, self.saved) = (Some(path.clone()), Some(game.clone()));
        Ok(path)
    }
}
