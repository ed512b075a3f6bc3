//! The `save` command.

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::own_file::{OwnFile, replacing};
use crate::cli::folders::with_home_expanded;
use crate::files::{self, Kind, Origin, WriteError, seal};
use crate::game::{Game, Phase};
use crate::sgf::Record;

/// The saves of one game.
pub struct Saves {
    /// The files that may be replaced, since they hold earlier states of it. The latest is last.
    own_files: Vec<OwnFile>,
    /// The game as it was last saved.
    saved: Option<Game>,
    force: bool,
}

impl Saves {
    pub fn new(force: bool) -> Self {
        Self {
            own_files: Vec::new(),
            saved: None,
            force,
        }
    }

    /// For a game that was read from these contents of a file.
    pub fn resumed(path: &Path, contents: &[u8], game: &Game, force: bool) -> Self {
        let mut saves = Self::new(force);
        saves.saved = Some(game.clone());
        let is_untouched = matches!(
            Origin::of(contents),
            Origin::Untouched(Kind::Saved | Kind::Kept)
        );
        // Whatever follows a finished game is another game, so that one's file is not replaced.
        if is_untouched && game.phase() != Phase::Over {
            saves.remember(path, contents.to_owned());
        }
        saves
    }

    pub fn is_forced(&self) -> bool {
        self.force
    }

    /// Whether the game is saved as it stands, or has no move to lose.
    pub fn holds(&self, game: &Game) -> bool {
        game.moves().next().is_none() || self.saved.as_ref() == Some(game)
    }

    /// The name may be empty. Returns the file's.
    pub fn save(&mut self, name: &str, game: &Game, record: Record) -> anyhow::Result<PathBuf> {
        let contents = seal::record(Kind::Saved, record).into_bytes();
        let path = if name.is_empty() {
            self.write_as_usual(&contents)
                .context("cannot save the game")?
        } else {
            self.write_as(typed_path(name), &contents)
                .with_context(|| format!("cannot write {name}"))?
        };
        self.remember(&path, contents);
        self.saved = Some(game.clone());
        Ok(path)
    }

    /// Writes where the last save went, or if that file has changed, under a name that is free.
    fn write_as_usual(&self, contents: &[u8]) -> Result<PathBuf, WriteError> {
        let latest = self.own_files.last();
        let last_name = latest.map(|own| own.path.clone());
        let free_name = (1..)
            .map(|number| PathBuf::from(format!("game-{number}.sgf")))
            .find(|path| files::is_free(path));
        let names = last_name.into_iter().chain(free_name);
        files::write_first(names, contents, replacing(latest))
    }

    fn write_as(&self, path: PathBuf, contents: &[u8]) -> Result<PathBuf, WriteError> {
        let has_this_name = |own: &&OwnFile| is_same_name(&own.path, &path);
        let earlier = self.own_files.iter().rfind(has_this_name);
        files::write(&path, contents, replacing(earlier).or_forced(self.force))?;
        Ok(path)
    }

    /// A pipe or a device is not a place to save to again.
    fn remember(&mut self, path: &Path, contents: Vec<u8>) {
        self.own_files.retain(|own| own.path != path);
        if path.is_file() {
            let path = path.to_owned();
            self.own_files.push(OwnFile { path, contents });
        }
    }
}

fn is_same_name(one: &Path, other: &Path) -> bool {
    match (one.canonicalize(), other.canonicalize()) {
        (Ok(one), Ok(other)) => one == other,
        _ => false,
    }
}

/// No shell has seen the name, so its quotes and `~` are still there.
fn typed_path(name: &str) -> PathBuf {
    let within = |quote: char| name.strip_prefix(quote)?.strip_suffix(quote);
    let unquoted = within('"').or_else(|| within('\'')).unwrap_or(name);
    with_home_expanded(Path::new(unquoted))
}
