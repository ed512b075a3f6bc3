//! Saved games: ordinary SGF, with the bot's level or rank in its name.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};

use crate::board::Color;
use crate::bot::Strength;
use crate::cli::{EngineFlags, records};
use crate::game::Game;
use crate::sgf::{Record, SgfError};

const BOT: &str = "go-gtp";

#[derive(Default)]
pub struct Saves {
    own_file: Option<OwnFile>,
    saved: Option<Game>,
}

/// The one file that may be overwritten, as long as it holds an earlier state of this game and nothing else.
struct OwnFile {
    path: PathBuf,
    text: String,
}

impl OwnFile {
    fn is_unchanged(&self) -> bool {
        let has_the_length =
            self.path.metadata().is_ok_and(|file| file.is_file() && file.len() == self.text.len() as u64);
        has_the_length && std::fs::read(&self.path).is_ok_and(|bytes| bytes == self.text.as_bytes())
    }

    fn is_at(&self, path: &Path) -> bool {
        self.path == path
            || (path.is_file() && self.path.is_file() && same_file::is_same_file(&self.path, path).unwrap_or(false))
    }
}

pub fn bot_name(strength: Option<Strength>) -> String {
    match strength {
        Some(Strength::Level(level)) => format!("{BOT} level {level}"),
        Some(Strength::Rank(rank)) => format!("{BOT} {rank}"),
        _ => BOT.to_owned(),
    }
}

/// The bot's colour and strength in a game that was saved here.
pub fn bot_seat(record: &Record) -> Option<(Color, Option<Strength>)> {
    let strength = |text: &str| match text.strip_prefix(" level ") {
        Some(level) => level.parse().ok().map(Strength::Level),
        None => text.parse().ok().map(Strength::Rank),
    };
    Color::BOTH.into_iter().find_map(|color| {
        let name = record.info(&format!("P{}", color.letter()))?;
        Some((color, strength(name.strip_prefix(BOT)?)))
    })
}

pub fn to_sgf(game: &Game, bot: Color, strength: Option<Strength>) -> String {
    let mut record = Record::from_game(game);
    record.node_mut(record.root()).add(&format!("P{}", bot.letter()), &bot_name(strength));
    record.to_string()
}

impl Saves {
    pub fn resumed(path: &Path, record: &Record, game: &Game) -> Self {
        let seat = bot_seat(record).filter(|_| path != Path::new("-"));
        let own_file = seat.map(|(bot, strength)| OwnFile { path: path.into(), text: to_sgf(game, bot, strength) });
        Self { own_file, saved: Some(game.clone()) }
    }

    pub fn holds(&self, game: &Game) -> bool {
        game.moves().next().is_none() || self.saved.as_ref() == Some(game)
    }

    /// With no name, saves where it last did, or if that file has changed, under a name that is free.
    pub fn save(&mut self, name: &str, game: &Game, bot: Color, strength: Option<Strength>) -> anyhow::Result<PathBuf> {
        let path = if name.is_empty() { self.usual_path() } else { name.into() };
        if path.exists() {
            let own_file = self.own_file.as_ref().filter(|own| own.is_at(&path));
            let Some(own_file) = own_file else { bail!("{} already exists: choose another name", path.display()) };
            ensure!(
                own_file.is_unchanged(),
                "{} holds more than this game saved there: choose another name",
                path.display()
            );
        }
        let text = to_sgf(game, bot, strength);
        records::write(&path, &text)?;
        (self.own_file, self.saved) = (Some(OwnFile { path: path.clone(), text }), Some(game.clone()));
        Ok(path)
    }

    fn usual_path(&self) -> PathBuf {
        let mut names = (1..).map(|number| PathBuf::from(format!("game-{number}.sgf")));
        let free_name = || names.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
        self.own_file
            .as_ref()
            .filter(|own| own.is_unchanged() || !own.path.exists())
            .map_or_else(free_name, |own| own.path.clone())
    }
}

/// A refereed game if the record allows it. One that breaks the rules can still be played on.
pub fn resume(path: &Path, record: &Record, flags: &EngineFlags) -> Result<Game, SgfError> {
    let mut game = record.resume(flags.settings()).or_else(|breach| {
        let warn = |_: &Game| records::warn(path.display(), format!("{breach}; so repetitions are not refused"));
        record.to_game(flags.settings()).inspect(warn)
    })?;
    records::warn_of_first_game(path, record, &records::settle_doubts(record, &mut game, flags));
    Ok(game)
}
