//! The records that the subcommands read.

use std::collections::HashSet;
use std::fmt::Display;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use same_file::Handle;

use super::adviser::ADVICE_NETWORK;
use super::flags::EngineFlags;
use super::listing::list_files;
use super::networks;
use super::terminal::note;
use crate::board::Color;
use crate::bot::Rank;
use crate::game::{Game, Settings};
use crate::sgf::{Record, Replay, SgfError, Warning, rank_property, read_up_to_limit};
use crate::text::printable;

/// `-` is standard input.
pub fn read(path: &Path) -> Result<Record, SgfError> {
    Record::parse(&read_bytes(path)?)
}

pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    if path == Path::new("-") {
        read_up_to_limit(io::stdin())
    } else {
        read_up_to_limit(File::open(path)?)
    }
}

/// Visits each game of each file or folder, and stops at the first file that cannot be read.
pub fn for_each_game(
    names: &[PathBuf],
    mut visit: impl FnMut(&Record) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    for listed in list_files(names) {
        let collection = read(&listed.path).with_context(|| listed.path.display().to_string())?;
        for &root in collection.games() {
            visit(&collection.extract(root))?;
        }
    }
    Ok(())
}

/// The first game, and the doubts about it.
pub fn replay(record: &Record, flags: &EngineFlags) -> Result<(Replay, Vec<Warning>), SgfError> {
    let mut replay = record.replay(flags.settings(), None)?;
    let warnings = settle_doubts(record, &mut replay.game, flags);
    Ok((replay, warnings))
}

/// `--komi` outranks a komi that was only guessed. Returns the doubts that remain.
pub fn settle_doubts(record: &Record, game: &mut Game, flags: &EngineFlags) -> Vec<Warning> {
    let mut warnings = record.warnings();
    let guess = warnings
        .iter()
        .position(|doubt| *doubt == Warning::UsualKomi);
    if let (Some(komi), Some(guess)) = (flags.komi, guess) {
        game.set_komi(komi);
        warnings.remove(guess);
    }
    warnings
}

pub fn warn(source: impl Display, warning: impl Display) {
    note(printable(&format!("go-gtp: {source}: warning: {warning}")));
}

/// `--size`, `--komi` and `--rules` only stand in for what the record does not say.
pub fn warn_of_overruled_flags(source: impl Display, used: Settings, flags: &EngineFlags) {
    let asked = flags.settings();
    let warn_of = |term: &str| {
        let warning = format!("--{term} is unused, since the record has its own");
        warn(&source, warning);
    };
    if flags.size.is_some() && asked.size != used.size {
        warn_of("size");
    }
    if flags.komi.is_some() && asked.komi != used.komi {
        warn_of("komi");
    }
    if flags.rules.is_some() && asked.rules_name() != used.rules_name() {
        warn_of("rules");
    }
}

/// For the subcommands that use only the first game of a file.
pub fn warn_of_first_game(path: &Path, record: &Record, warnings: &[Warning]) {
    let games = record.games().len();
    if games > 1 {
        let warning = format!("the file holds {games} games, and only the first is used");
        warn(path.display(), warning);
    }
    for warning in warnings {
        warn(path.display(), warning);
    }
}

/// None if it is not given.
pub fn rank(record: &Record, color: Color) -> Option<Rank> {
    record.info(&rank_property(color))?.parse().ok()
}

/// The files that a run reads. Not even `--force` lets an output replace one.
pub struct Inputs {
    /// With no links in them. Another hard link to an input may be replaced, which leaves the input
    /// as it is.
    paths: HashSet<PathBuf>,
    stdin: Option<Handle>,
}

impl Inputs {
    pub fn new<'a>(records: impl IntoIterator<Item = &'a Path>, flags: &EngineFlags) -> Self {
        let given: Vec<PathBuf> = records
            .into_iter()
            .map(Path::to_owned)
            .chain(flags.network_files())
            .chain(networks::fetched_file(ADVICE_NETWORK))
            .collect();
        let reads_stdin = given.iter().any(|path| path == Path::new("-"));
        Self {
            paths: given
                .iter()
                .filter_map(|path| path.canonicalize().ok())
                .collect(),
            stdin: reads_stdin.then(Handle::stdin).and_then(Result::ok),
        }
    }

    pub fn contains(&self, path: &Path) -> bool {
        let is_stdin = |stdin: &Handle| Handle::from_path(path).is_ok_and(|file| file == *stdin);
        let is_named = || {
            path.canonicalize()
                .is_ok_and(|path| self.paths.contains(&path))
        };
        path.is_file() && (is_named() || self.stdin.as_ref().is_some_and(is_stdin))
    }

    pub fn check_output(&self, output: &Path) -> anyhow::Result<()> {
        ensure!(
            !self.contains(output),
            "{} is the input, which is never overwritten",
            output.display()
        );
        refuse_dash(output)
    }
}

/// Whoever names an output `-` means standard output, and not a file or a folder of that name.
pub fn refuse_dash(output: &Path) -> anyhow::Result<()> {
    ensure!(
        output != Path::new("-"),
        "an output cannot be called -: give it a name, or /dev/stdout for a single file"
    );
    Ok(())
}
