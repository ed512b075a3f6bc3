//! Where the program keeps what it stores.

use std::path::{Path, PathBuf};

use anyhow::Context;

/// Where the program keeps things of one kind: where `variable` says, or in the user's data folder.
pub(super) fn data_folder(kind: &str, variable: &str) -> anyhow::Result<PathBuf> {
    let chosen = std::env::var_os(variable)
        .filter(|folder| !folder.is_empty())
        .map(PathBuf::from);
    let usual = || dirs::data_local_dir().map(|data| data.join("go-gtp").join(kind));
    chosen
        .or_else(usual)
        .with_context(|| format!("you have no data folder: name one in {variable}"))
}

/// For a path that no shell has seen, and that may so begin with `~`.
pub(super) fn with_home_expanded(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), dirs::home_dir()) {
        (Ok(in_home), Some(home)) => home.join(in_home),
        _ => path.to_owned(),
    }
}
