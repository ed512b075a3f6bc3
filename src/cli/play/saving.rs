//! The `save` command.

use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::files::{self, Kind, Origin, Replace, seal};
use crate::game::Game;
use crate::sgf::Record;

/// A file as this run wrote it, or found it untouched.
pub struct OwnFile {
    pub path: PathBuf,
    pub contents: Vec<u8>,
}

#[derive(Default)]
pub struct Saves {
    /// The one file that may be replaced, since it holds an earlier state of this game.
    own_file: Option<OwnFile>,
    saved: Option<Game>,
    force: bool,
}

impl Saves {
    pub fn new(force: bool) -> Self {
        Self { force, ..Self::default() }
    }

    /// For a game that was read from these contents of a file.
    pub fn resumed(path: &Path, contents: &[u8], game: &Game, force: bool) -> Self {
        let is_own = path.is_file() && matches!(Origin::of(contents), Origin::Untouched(Kind::Saved | Kind::Kept));
        let own_file = is_own.then(|| OwnFile { path: path.to_owned(), contents: contents.to_owned() });
        Self { own_file, saved: Some(game.clone()), force }
    }

    pub fn for_next_game(&self) -> Self {
        Self::new(self.force)
    }

    pub fn holds(&self, game: &Game) -> bool {
        game.moves().next().is_none() || self.saved.as_ref() == Some(game)
    }

    /// With no name, saves where it last did, or if that file has changed, under a name that is free.
    pub fn save(&mut self, name: &str, game: &Game, record: Record) -> anyhow::Result<PathBuf> {
        let contents = seal::record(Kind::Saved, record).into_bytes();
        let path = if name.is_empty() {
            self.save_as_usual(&contents).context("cannot save the game")?
        } else {
            let path = PathBuf::from(name);
            files::write(&path, &contents, self.earlier_save().or_forced(self.force))
                .with_context(|| format!("cannot write {name}"))?;
            path
        };
        self.own_file = Some(OwnFile { path: path.clone(), contents });
        self.saved = Some(game.clone());
        Ok(path)
    }

    fn save_as_usual(&self, contents: &[u8]) -> Result<PathBuf, files::WriteError> {
        let last = self.own_file.as_ref().map(|own| own.path.clone());
        let numbered = (1..).map(|number| PathBuf::from(format!("game-{number}.sgf")));
        let free = numbered.filter(|path| files::is_free(path)).take(1);
        files::write_first(last.into_iter().chain(free), contents, self.earlier_save())
    }

    fn earlier_save(&self) -> Replace<'_> {
        self.own_file.as_ref().map_or(Replace::Nothing, |own| Replace::Exactly(&own.contents))
    }
}
