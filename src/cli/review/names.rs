//! What the outputs in a folder are called, and how those of an earlier run are known.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};

use crate::cli::listing::ListedFile;
use crate::files::{self, Kind, Origin};
use crate::report::SIGNATURE;

/// In a folder, `game.sgf` gets `game-reviewed.sgf`.
pub(super) const REVIEWED_SUFFIX: &str = "-reviewed";
/// The third game of `club.sgf` gets `club-game3.html`.
pub(super) const GAME_INFIX: &str = "-game";
/// A player's games are listed in `index.html`.
pub(super) const INDEX_STEM: &str = "index";

/// For each record, its name without the extension. Records that share one, in any case of letters,
/// also get their folders' names, and if that is not enough a number: `monday-round7`,
/// `tuesday-round7`, `tuesday-round7-2`.
pub(super) fn output_names(records: &[ListedFile]) -> HashMap<PathBuf, OsString> {
    let mut folders_by_stem: HashMap<String, HashSet<Option<&Path>>> = HashMap::new();
    for ListedFile { path, .. } in records {
        let folders = folders_by_stem.entry(lowercase(stem(path))).or_default();
        folders.insert(path.parent());
    }

    let mut taken = HashSet::new();
    let mut names = HashMap::new();
    for ListedFile { path, .. } in records {
        // A record that is listed twice keeps its first name.
        if names.contains_key(path) {
            continue;
        }
        let is_shared = folders_by_stem[&lowercase(stem(path))].len() > 1;
        let mut name = OsString::new();
        if is_shared && let Some(folder) = path.parent().and_then(Path::file_name) {
            name.push(folder);
            name.push("-");
        }
        name.push(stem(path));

        let first_free = files::numbered(&name, "")
            .map(PathBuf::into_os_string)
            .find(|numbered| !taken.contains(&lowercase(numbered)));
        let name = first_free.unwrap_or(name);
        taken.insert(lowercase(&name));
        names.insert(path.clone(), name);
    }
    names
}

fn stem(path: &Path) -> &OsStr {
    path.file_stem().unwrap_or_default()
}

/// Some file systems take names that differ only in case for the same.
fn lowercase(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase()
}

/// The record that a review is named after: `game`, from `game-reviewed.sgf` or
/// `game-reviewed-2.sgf`.
pub(super) fn original_name(review: &Path) -> Option<&OsStr> {
    let (name, rest) = stem(review).to_str()?.rsplit_once(REVIEWED_SUFFIX)?;
    let is_numbered = rest
        .strip_prefix('-')
        .is_some_and(|number| number.parse::<u32>().is_ok());
    (rest.is_empty() || is_numbered).then_some(OsStr::new(name))
}

/// Takes out the files in `folder` that are named as the review of another listed record, and look
/// like one.
pub(super) fn drop_earlier_reviews(records: &mut Vec<ListedFile>, folder: &Path) {
    let names: HashSet<OsString> = output_names(records).into_values().collect();
    records.retain(|ListedFile { path, .. }| {
        let is_listed = |name: &OsStr| {
            names.contains(name) || collection_name(name).is_some_and(|name| names.contains(name))
        };
        let is_named_so = original_name(path).is_some_and(is_listed);
        !(is_named_so && is_in_folder(path, folder) && looks_reviewed(path))
    });
}

/// The collection that a game is named after: `club`, from `club-game3`.
fn collection_name(game: &OsStr) -> Option<&OsStr> {
    let (name, number) = game.to_str()?.rsplit_once(GAME_INFIX)?;
    number.parse::<u32>().is_ok().then_some(OsStr::new(name))
}

/// Takes out the files that `--problems` wrote, wherever they are and whatever they are called now.
pub(super) fn drop_problem_sets(records: &mut Vec<ListedFile>) {
    records.retain(|ListedFile { path, .. }| {
        let origin = files::read_existing(path).map(|contents| Origin::of(&contents));
        origin.and_then(Origin::kind) != Some(Kind::Problems)
    });
}

fn is_in_folder(path: &Path, folder: &Path) -> bool {
    let Ok(path) = path::absolute(path) else {
        return false;
    };
    path.parent()
        .is_some_and(|parent| same_file::is_same_file(parent, folder).unwrap_or(false))
}

fn looks_reviewed(path: &Path) -> bool {
    let Some(contents) = files::read_existing(path) else {
        return false;
    };
    match Origin::of(&contents).kind() {
        Some(kind) => kind == Kind::Review,
        None => String::from_utf8_lossy(&contents).contains(SIGNATURE),
    }
}
