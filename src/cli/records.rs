//! The files that the subcommands read and write.

use std::fmt::Display;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use same_file::Handle;

use super::{EngineFlags, note, printable};
use crate::board::Color;
use crate::bot::Rank;
use crate::files::{Destination, is_record_name, write_whole};
use crate::game::Game;
use crate::sgf::{Record, Replay, SgfError, Warning};

/// `-` is standard input.
pub fn read(path: &Path) -> Result<Record, SgfError> {
    if path == Path::new("-") { Record::from_reader(io::stdin()) } else { Record::from_reader(File::open(path)?) }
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
    if let (Some(komi), Some(guess)) = (flags.komi, warnings.iter().position(|doubt| *doubt == Warning::UsualKomi)) {
        game.set_komi(komi);
        warnings.remove(guess);
    }
    warnings
}

pub fn warn(source: impl Display, warning: impl Display) {
    note(printable(&format!("go-gtp: {source}: warning: {warning}")));
}

/// For the subcommands that use only the first game of a file.
pub fn warn_of_first_game(path: &Path, record: &Record, warnings: &[Warning]) {
    if record.games().len() > 1 {
        warn(path.display(), format!("the file holds {} games, and only the first is used", record.games().len()));
    }
    warnings.iter().for_each(|warning| warn(path.display(), warning));
}

/// A player's name and rank, or just the colour.
pub fn player(record: &Record, color: Color) -> String {
    let name = record.info(&format!("P{}", color.letter())).unwrap_or_else(|| color.title().to_owned());
    record.info(&format!("{}R", color.letter())).map_or(name.clone(), |rank| format!("{name} ({rank})"))
}

/// None for a professional's, or one that is not given.
pub fn rank(record: &Record, color: Color) -> Option<Rank> {
    Rank::as_recorded(&record.info(&format!("{}R", color.letter()))?)
}

/// Refuses, before any work is done, outputs that cannot be made or that would replace an input or each other.
pub fn check_outputs(outputs: &[&Path], inputs: &[PathBuf]) -> anyhow::Result<()> {
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let source = |input: &PathBuf| if input == Path::new("-") { Handle::stdin().ok() } else { handle(input) };
    let sources: Vec<Handle> = inputs.iter().filter_map(source).collect();
    let mut taken: Vec<(&Path, Destination)> = Vec::new();
    for &output in outputs {
        let name = output.display();
        let is_input = handle(output).is_some_and(|output| sources.contains(&output));
        ensure!(!is_input, "{name} is the input, which is never overwritten");
        let destination = Destination::of(output).with_context(|| format!("cannot write {name}"))?;
        if let Some((other, _)) = taken.iter().find(|(_, other)| other.is_same_file(&destination)) {
            bail!("{} and {name} name the same file", other.display());
        }
        taken.push((output, destination));
    }
    Ok(())
}

/// In `score --svg *.sgf` the shell makes the first record the output.
pub fn check_not_a_record(picture: &Path) -> anyhow::Result<()> {
    let is_record = picture.is_file() && is_record_name(picture.as_os_str().as_encoded_bytes());
    ensure!(!is_record, "{} is a game record, which is never overwritten by a picture or a page", picture.display());
    Ok(())
}

pub fn write(path: &Path, text: &str) -> anyhow::Result<()> {
    write_whole(path, text).with_context(|| format!("cannot write {}", path.display()))
}
