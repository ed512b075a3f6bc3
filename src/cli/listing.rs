//! From the names on the command line to the files of records.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::records;
use crate::files::is_record_name;
use crate::sgf::Record;

pub struct ListedFile {
    pub path: PathBuf,
    /// Why a folder could not be listed.
    pub failure: Option<String>,
}

impl ListedFile {
    /// The record, or why there is none.
    pub fn read(&self) -> Result<Record, String> {
        match &self.failure {
            Some(cause) => Err(cause.clone()),
            None => records::read(&self.path).map_err(|cause| cause.to_string()),
        }
    }

    fn failed(path: impl AsRef<Path>, failure: impl ToString) -> Self {
        Self {
            path: path.as_ref().to_owned(),
            failure: Some(failure.to_string()),
        }
    }
}

pub fn list_files(names: &[PathBuf]) -> Vec<ListedFile> {
    let list = |name: &PathBuf| match name.to_str() {
        Some(pattern) if pattern.contains(['*', '?']) && !name.exists() => list_matches(pattern),
        _ => list_path(name.clone()),
    };
    names.iter().flat_map(list).collect()
}

fn list_path(path: PathBuf) -> Vec<ListedFile> {
    if path != Path::new("-") && path.is_dir() {
        list_folder(&path)
    } else {
        vec![ListedFile {
            path,
            failure: None,
        }]
    }
}

/// No Windows shell expands `*.sgf`. Brackets stand for themselves, since servers put them around
/// players' names.
fn list_matches(pattern: &str) -> Vec<ListedFile> {
    let options = glob::MatchOptions {
        case_sensitive: !cfg!(windows),
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    let list = |found: glob::GlobResult| match found {
        Ok(path) => list_path(path),
        Err(error) => vec![ListedFile::failed(error.path(), error.error())],
    };
    let files = match glob::glob_with(&pattern.replace('[', "[[]"), options) {
        Ok(matches) => matches.flat_map(list).collect(),
        Err(error) => vec![ListedFile::failed(pattern, error.msg)],
    };
    if files.is_empty() {
        vec![ListedFile::failed(pattern, "no file matches")]
    } else {
        files
    }
}

/// The records at any depth, in the order of their names. Hidden files are a system's own, such as
/// `._game.sgf`.
fn list_folder(folder: &Path) -> Vec<ListedFile> {
    let is_hidden = |entry: &walkdir::DirEntry| {
        entry.depth() > 0 && entry.file_name().as_encoded_bytes()[0] == b'.'
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| !is_hidden(entry))
    {
        match entry {
            Ok(entry)
                if is_record_name(entry.file_name().as_encoded_bytes())
                    && entry.path().is_file() =>
            {
                files.push(ListedFile {
                    path: entry.into_path(),
                    failure: None,
                });
            }
            Ok(_) => {}
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                files.push(ListedFile::failed(path, std::io::Error::from(error)));
            }
        }
    }
    if files.is_empty() {
        files.push(ListedFile::failed(
            folder,
            "the folder holds no SGF, GIB, NGF or UGF file",
        ));
    }
    files
}
