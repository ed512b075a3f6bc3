//! From the names on the command line to games: folders hold files, and a file may hold many games.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;
use walkdir::WalkDir;

use crate::board::{ByColor, Color};
use crate::cli::{EngineFlags, records};
use crate::files::is_record_name;
use crate::game::Game;
use crate::sgf::{Record, Recorded, SgfError, Warning};

pub struct Listed {
    pub path: PathBuf,
    /// Why a folder could not be listed.
    failure: Option<String>,
}

/// Where a game comes from.
#[derive(Serialize)]
pub struct Source {
    file: String,
    /// From 1; none if the file could not be read at all.
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<usize>,
    #[serde(skip)]
    games_in_file: usize,
}

/// What the count needs of a record.
pub struct ReadGame {
    pub game: Game,
    pub players: ByColor<String>,
    pub result_text: Option<String>,
    pub result: Option<Recorded>,
    pub warnings: Vec<Warning>,
}

pub struct Entry {
    pub source: Source,
    pub read: Result<ReadGame, String>,
}

pub fn list_files(names: &[PathBuf]) -> Vec<Listed> {
    let list = |name: &PathBuf| {
        if name != Path::new("-") && name.is_dir() {
            list_folder(name)
        } else {
            vec![Listed { path: name.clone(), failure: None }]
        }
    };
    names.iter().flat_map(list).collect()
}

/// The records at any depth, in the order of their names. Hidden files are a system's own, such as `._game.sgf`.
fn list_folder(folder: &Path) -> Vec<Listed> {
    let is_hidden = |entry: &walkdir::DirEntry| entry.depth() > 0 && entry.file_name().as_encoded_bytes()[0] == b'.';
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(|entry| !is_hidden(entry)) {
        match entry {
            Ok(entry) if is_record_name(entry.file_name().as_encoded_bytes()) && entry.path().is_file() => {
                files.push(Listed { path: entry.into_path(), failure: None });
            }
            Ok(_) => {}
            Err(error) => files.push(Listed {
                path: error.path().unwrap_or(folder).to_owned(),
                failure: Some(std::io::Error::from(error).to_string()),
            }),
        }
    }
    if files.is_empty() {
        let failure = Some("the folder holds no SGF, GIB, NGF or UGF file".to_owned());
        files.push(Listed { path: folder.to_owned(), failure });
    }
    files
}

impl Listed {
    /// Each game is replayed only when it is asked for.
    pub fn games(self, flags: &EngineFlags) -> impl Iterator<Item = Entry> {
        let file = self.path.display().to_string();
        let record = self.failure.map_or_else(|| records::read(&self.path).map_err(|cause| cause.to_string()), Err);
        let games_in_file = record.as_ref().map_or(1, |record| record.games().len());
        (0..games_in_file).map(move |index| {
            let source = Source { file: file.clone(), game: record.is_ok().then_some(index + 1), games_in_file };
            let read = record.as_ref().map_err(String::clone).and_then(|record| {
                let extracted = (index > 0).then(|| record.extract(record.games()[index]));
                ReadGame::new(extracted.as_ref().unwrap_or(record), flags).map_err(|cause| cause.to_string())
            });
            Entry { source, read }
        })
    }
}

impl ReadGame {
    fn new(record: &Record, flags: &EngineFlags) -> Result<Self, SgfError> {
        let (replay, warnings) = records::replay(record, flags)?;
        Ok(Self {
            game: replay.game,
            players: ByColor::from_fn(|color: Color| records::player(record, color)),
            result_text: record.info("RE"),
            result: record.recorded_result(),
            warnings,
        })
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.game.filter(|_| self.games_in_file > 1) {
            Some(game) => write!(f, "{}, game {game} of {}", self.file, self.games_in_file),
            None => f.write_str(&self.file),
        }
    }
}
