//! The picture that `--svg` names.

use std::path::Path;

use anyhow::Context;

use super::flags::EngineFlags;
use super::records::Inputs;
use super::terminal::cannot_write;
use crate::files::{self, GameId, Kind, Replace, seal};

/// Refuses a picture of `input` that cannot be written, before any work is done.
pub fn check(path: &Path, input: &Path, flags: &EngineFlags) -> anyhow::Result<()> {
    Inputs::new([input], flags).check_output(path)?;
    files::check(path, replaces(flags)).with_context(|| cannot_write(path))
}

pub fn write(path: &Path, svg: String, flags: &EngineFlags) -> anyhow::Result<()> {
    let sealed = seal::markup(Kind::Picture, GameId::default(), svg);
    files::write(path, sealed.as_bytes(), replaces(flags)).with_context(|| cannot_write(path))
}

fn replaces(flags: &EngineFlags) -> Replace<'static> {
    Replace::Own(Kind::Picture).or_forced(flags.force)
}
