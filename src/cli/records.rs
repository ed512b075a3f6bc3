//! The files that the subcommands read and write.

use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Context, ensure};

use crate::board::Color;
use crate::sgf::{Record, SgfError, write_whole};

/// `-` is standard input.
pub fn read(path: &Path) -> Result<Record, SgfError> {
    if path == Path::new("-") { Record::from_reader(io::stdin()) } else { Record::from_reader(File::open(path)?) }
}

/// A player's name and rank, or just the colour.
pub fn player(record: &Record, color: Color) -> String {
    let name = record.info(&format!("P{}", color.letter())).unwrap_or_else(|| color.title().to_owned());
    record.info(&format!("{}R", color.letter())).map_or(name.clone(), |rank| format!("{name} ({rank})"))
}

/// Refuses, before any work is done, an output that is the input or that cannot be made.
pub fn check_output(output: &Path, input: &Path) -> anyhow::Result<()> {
    let handle = |path: &Path| path.is_file().then(|| same_file::Handle::from_path(path).ok()).flatten();
    let source = if input == Path::new("-") { same_file::Handle::stdin().ok() } else { handle(input) };
    ensure!(
        source.is_none() || source != handle(output),
        "{} is the input, which is never overwritten",
        output.display()
    );
    ensure!(!output.is_dir(), "{} is a folder", output.display());
    let folder = output.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(folder.is_none_or(Path::is_dir), "cannot write {}: its folder does not exist", output.display());
    Ok(())
}

pub fn write(path: &Path, text: &str) -> anyhow::Result<()> {
    write_whole(path, text).with_context(|| format!("cannot write {}", path.display()))
}
