//! Whether `--sgf` or `--html` names a file or a folder.

use std::path::{self, Path, PathBuf};

use anyhow::{Context, ensure};

use crate::cli::records::refuse_dash;
use crate::cli::terminal::cannot_write;
use crate::files::{self, is_record_name};

/// Where one kind of output goes.
pub(super) enum Target {
    /// The user chose the name, so it is used or refused.
    File(PathBuf),
    /// go-gtp chooses the names, and takes the next where one is taken.
    Folder(PathBuf),
}

impl Target {
    /// `inputs` are as the user wrote them, and `records` is how many files they come to.
    pub fn new(given: &Path, inputs: &[PathBuf], records: usize) -> anyhow::Result<Self> {
        if given.is_dir() || is_new_folder(given, inputs, records) {
            return Self::folder(given);
        }
        ensure!(
            records <= 1,
            "{records} records were given, so {} must be a folder",
            given.display()
        );
        Ok(Self::File(given.to_owned()))
    }

    /// For a player's games, however few they turn out to be.
    pub fn for_player(given: &Path) -> anyhow::Result<Self> {
        ensure!(
            given.is_dir() || (files::is_free(given) && !is_named_as_a_file(given)),
            "with --player each game gets a file, so {} must be a folder",
            given.display()
        );
        Self::folder(given)
    }

    /// Refuses a folder that cannot be made or written to, which would otherwise be found out anew
    /// after each game's review. It makes nothing yet.
    fn folder(given: &Path) -> anyhow::Result<Self> {
        refuse_dash(given)?;
        let whole_path = path::absolute(given).with_context(|| cannot_write(given))?;
        if let Some(nearest) = whole_path.ancestors().find(|folder| folder.exists()) {
            tempfile::tempfile_in(nearest).with_context(|| cannot_write(given))?;
        }
        Ok(Self::Folder(given.to_owned()))
    }

    /// Whether the file's folder does not exist yet, and is this one or lies on the way to it.
    pub fn will_make_folder_of(&self, file: &Path) -> bool {
        let Self::Folder(folder) = self else {
            return false;
        };
        let (Ok(folder), Ok(file)) = (path::absolute(folder), path::absolute(file)) else {
            return false;
        };
        file.parent()
            .is_some_and(|parent| !parent.exists() && folder.starts_with(parent))
            && !folder.starts_with(&file)
    }
}

/// Whether a name that nothing has yet is meant for a folder.
fn is_new_folder(given: &Path, inputs: &[PathBuf], records: usize) -> bool {
    if !files::is_free(given) || is_named_as_a_file(given) {
        return false;
    }
    ends_as_a_folder(given) || records > 1 || inputs.iter().any(|input| input.is_dir())
}

fn is_named_as_a_file(given: &Path) -> bool {
    let extension = given.extension().unwrap_or_default();
    let is_page_name = extension == "html" || extension == "htm";
    let has_file_ending = is_page_name || is_record_name(given.as_os_str().as_encoded_bytes());
    has_file_ending && !ends_as_a_folder(given)
}

fn ends_as_a_folder(given: &Path) -> bool {
    given.to_string_lossy().ends_with(path::is_separator)
}
