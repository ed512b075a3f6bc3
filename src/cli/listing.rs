//! From the names on the command line to the files of records.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::files::is_record_name;

pub struct Listed {
    pub path: PathBuf,
    /// Why a folder could not be listed.
    pub failure: Option<String>,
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
