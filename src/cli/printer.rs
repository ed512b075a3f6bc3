//! What the commands that go through many records print about each.

use std::fmt;
use std::io::Write;

use indicatif::ProgressBar;
use serde::Serialize;
use serde_json::json;

use super::listing::ListedFile;
use super::picture::Painter;
use super::records;
use super::terminal::{note, progress_bar};
use crate::sgf::Warning;
use crate::text::{json_line, printable};

/// Where a game comes from.
#[derive(Clone, Serialize)]
pub struct Source {
    file: String,
    /// From 1; none if the file could not be read at all.
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<usize>,
    #[serde(skip)]
    games_in_file: usize,
}

impl Source {
    pub fn whole_file(file: &ListedFile) -> Self {
        Self {
            file: file.path.display().to_string(),
            game: None,
            games_in_file: 1,
        }
    }

    /// `index` counts from 0.
    pub fn game(file: &ListedFile, index: usize, games_in_file: usize) -> Self {
        Self {
            game: Some(index + 1),
            games_in_file,
            ..Self::whole_file(file)
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        match self.game {
            Some(game) if self.games_in_file > 1 => {
                write!(f, ", game {game} of {}", self.games_in_file)
            }
            _ => Ok(()),
        }
    }
}

/// Writes to both streams without tearing the progress bar.
pub struct Printer {
    pub is_json: bool,
    pub painter: Painter,
    progress: ProgressBar,
}

/// A line of JSON: where the game comes from, and then what became of it.
#[derive(Serialize)]
struct Line<'a, T> {
    #[serde(flatten)]
    source: &'a Source,
    #[serde(flatten)]
    outcome: T,
}

impl Printer {
    pub fn new(is_json: bool, files: usize) -> Self {
        Self {
            is_json,
            painter: Painter::for_stdout(),
            progress: if files > 1 {
                progress_bar(files)
            } else {
                ProgressBar::hidden()
            },
        }
    }

    pub fn file_done(&self) {
        self.progress.inc(1);
    }

    pub fn finish(&self) {
        self.progress.finish_and_clear();
    }

    pub fn warn(&self, source: &Source, warnings: &[Warning]) {
        for warning in warnings {
            self.progress.suspend(|| records::warn(source, warning));
        }
    }

    pub fn failure(&self, source: &Source, cause: &str) -> anyhow::Result<()> {
        let message = printable(&format!("go-gtp: {source}: {cause}"));
        self.progress.suspend(|| note(message));
        if self.is_json {
            self.json(source, json!({ "error": cause }))?;
        }
        Ok(())
    }

    pub fn json(&self, source: &Source, outcome: impl Serialize) -> anyhow::Result<()> {
        self.text(&json_line(&Line { source, outcome })?)
    }

    pub fn text(&self, text: &str) -> anyhow::Result<()> {
        let write = || self.painter.stdout().write_all(text.as_bytes());
        Ok(self.progress.suspend(write)?)
    }
}
