//! Everything that a game of `play` puts on disk: the kept game, its saves and its review's page.

use std::path::PathBuf;

use anyhow::Context;

use super::autosave::Autosave;
use super::saving::Saves;
use crate::files::{self, GameId, Kind, Replace, seal};
use crate::game::{Game, Phase};
use crate::play::{Side, Table};
use crate::text::printable;

pub struct Keeper {
    saves: Saves,
    autosave: Autosave,
    /// The game as it was last offered for keeping, or as it was resumed.
    latest: Option<Game>,
    /// Whether the last attempt to keep the game failed.
    has_failed: bool,
}

impl Keeper {
    /// With `force`, a `save` replaces whatever file it is told to.
    pub fn new(force: bool) -> Self {
        Self {
            saves: Saves::new(force),
            autosave: Autosave::default(),
            latest: None,
            has_failed: false,
        }
    }

    /// Nothing is written until the game has changed.
    pub fn resumed(game: &Game, saves: Saves, autosave: Autosave) -> Self {
        Self {
            saves,
            autosave,
            latest: Some(game.clone()),
            has_failed: false,
        }
    }

    pub fn for_next_game(&self) -> Self {
        Self::new(self.saves.is_forced())
    }

    /// Keeps the game if it has changed. Returns what the person should be told.
    pub fn keep(&mut self, table: &Table) -> Option<String> {
        let game = table.game();
        if self.latest.as_ref() == Some(game) {
            return None;
        }
        self.latest = Some(game.clone());

        // A game in which the person never moved would only clutter the folder.
        let person = table.color_of(Side::Person);
        let has_moved = game.moves().any(|(color, _)| color == person);
        if !has_moved && self.autosave.path().is_none() {
            return None;
        }

        let outcome = self.autosave.keep(table.record(), is_over(game));
        let had_failed = self.has_failed;
        self.has_failed = outcome.is_err();
        let news = match outcome {
            Ok(None) => return None,
            Ok(Some(set_aside)) => format!(
                "The game's file had been edited, and stays as {}.",
                set_aside.display()
            ),
            // The person is told once, not after every move.
            Err(_) if had_failed => return None,
            Err(cause) => format!("The game is not being kept: {cause:#}."),
        };
        Some(printable(&news))
    }

    pub fn save(&mut self, name: &str, table: &Table) -> anyhow::Result<PathBuf> {
        self.saves.save(name, table.game(), table.record())
    }

    /// Whether leaving now would lose no unfinished game.
    pub fn is_safe_to_leave(&self, game: &Game) -> bool {
        !self.has_failed || is_over(game) || self.saves.holds(game)
    }

    /// Where the game is, for whoever leaves it.
    pub fn farewell(&self, game: &Game) -> Option<String> {
        if self.has_failed {
            return None;
        }
        let path = self.autosave.path()?;
        Some(if is_over(game) {
            printable(&format!("The game is kept as {}.", path.display()))
        } else {
            "The game is kept. Go on with it by `go-gtp play --resume`.".to_owned()
        })
    }

    /// Puts a review's page beside the kept game, and returns where.
    pub fn keep_page(&mut self, table: &Table, page: String) -> anyhow::Result<PathBuf> {
        let record = table.record();
        let id = GameId::of(&record);
        // A game that was over when it was resumed has not been kept yet.
        if self.autosave.path().is_none() {
            self.autosave.keep(record, is_over(table.game()))?;
        }
        let kept = self.autosave.path().context("the game is not kept")?;
        let names = files::numbered(kept.with_extension(""), ".html");
        let page = seal::markup(Kind::Page, id, page);
        let earlier_page = Replace::OwnOfGame(Kind::Page, id);
        Ok(files::write_first(names, page.as_bytes(), earlier_page)?)
    }
}

fn is_over(game: &Game) -> bool {
    game.phase() == Phase::Over
}
