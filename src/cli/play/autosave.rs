//! Every game is kept as it is played: as `STAMP.unfinished.sgf`, and once it is over or put aside as `STAMP.sgf`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::Context;

use crate::cli::{data_folder, records};

const UNFINISHED: &str = ".unfinished.sgf";

#[derive(Default)]
pub struct Autosave(Option<Claim>);

/// A game's name in the folder. The lock keeps a second window from resuming it, and ends with the process.
struct Claim {
    stem: PathBuf,
    _lock: File,
}

impl Claim {
    fn new(stem: PathBuf) -> Option<Self> {
        let lock = File::create(stem.with_extension("lock")).ok()?;
        lock.try_lock().ok().map(|()| Self { stem, _lock: lock })
    }

    fn of_unfinished(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?.strip_suffix(UNFINISHED)?;
        Self::new(path.with_file_name(name))
    }

    fn unfinished(&self) -> PathBuf {
        self.stem.with_extension(&UNFINISHED[1..])
    }

    fn finished(&self) -> PathBuf {
        self.stem.with_extension("sgf")
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        _ = fs::remove_file(self.stem.with_extension("lock"));
    }
}

fn folder() -> anyhow::Result<PathBuf> {
    data_folder("games", "GO_GTP_GAMES")
}

/// Those that no window has open, the one last played at the end.
pub fn unfinished_games() -> Vec<PathBuf> {
    let entries = folder().ok().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
    let mut games: Vec<PathBuf> =
        entries.map(|entry| entry.path()).filter(|path| Claim::of_unfinished(path).is_some()).collect();
    games.sort_by_cached_key(|path| (path.metadata().and_then(|file| file.modified()).ok(), path.clone()));
    games
}

/// Keeps an unfinished game, but no longer offers it.
pub fn put_aside(path: &Path) -> anyhow::Result<()> {
    let rename = |claim: Claim| fs::rename(path, claim.finished());
    Claim::of_unfinished(path).map_or(Ok(()), rename).with_context(|| format!("cannot rename {}", path.display()))
}

impl Autosave {
    /// None unless this is one of the unfinished games.
    pub fn take_over(path: &Path) -> Option<Self> {
        let is_kept_here = same_file::is_same_file(path.parent()?, folder().ok()?).ok()?;
        is_kept_here.then(|| Claim::of_unfinished(path))?.map(|claim| Self(Some(claim)))
    }

    /// Returns where the game now is.
    pub fn keep(&mut self, text: &str, is_over: bool) -> anyhow::Result<PathBuf> {
        let claim = match &mut self.0 {
            Some(claim) => claim,
            none => none.insert(new_claim()?),
        };
        let (path, other) =
            if is_over { (claim.finished(), claim.unfinished()) } else { (claim.unfinished(), claim.finished()) };
        records::write(&path, text)?;
        _ = fs::remove_file(other);
        Ok(path)
    }
}

fn new_claim() -> anyhow::Result<Claim> {
    let (folder, seconds) = (folder()?, SystemTime::now().duration_since(UNIX_EPOCH)?.as_secs());
    let cannot_write = || format!("cannot write in {}", folder.display());
    fs::create_dir_all(&folder).with_context(cannot_write)?;
    let mut claims = (seconds..seconds + 100).filter_map(|stamp| Claim::new(folder.join(stamp.to_string())));
    claims.find(|claim| !claim.unfinished().exists() && !claim.finished().exists()).with_context(cannot_write)
}
