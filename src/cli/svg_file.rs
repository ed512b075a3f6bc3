//! The picture that `--svg` names.

use std::path::Path;

use anyhow::{Context, ensure};

use super::flags::EngineFlags;
use super::records::Inputs;
use super::terminal::cannot_write;
use crate::files::{self, GameId, Kind, Replace, seal};

/// No program would open an SVG picture that has one of these.
const OTHER_FORMATS: [&str; 6] = ["png", "jpg", "jpeg", "gif", "webp", "pdf"];

/// Refuses a picture of `input` that cannot be written, before any work is done.
pub fn check(path: &Path, input: &Path, flags: &EngineFlags) -> anyhow::Result<()> {
    check_name(path)?;
    Inputs::new([input], flags).check_output(path)?;
    files::check(path, replaces(flags)).with_context(|| cannot_write(path))
}

pub fn check_name(path: &Path) -> anyhow::Result<()> {
    let extension = path.extension().unwrap_or_default();
    let is_named_as = |format: &&str| extension.eq_ignore_ascii_case(format);
    ensure!(
        !OTHER_FORMATS.iter().any(is_named_as),
        "a picture can only be SVG, so call it {}",
        path.with_extension("svg").display()
    );
    Ok(())
}

pub fn write(path: &Path, svg: String, flags: &EngineFlags) -> anyhow::Result<()> {
    let sealed = seal::markup(Kind::Picture, GameId::default(), svg);
    files::write(path, sealed.as_bytes(), replaces(flags)).with_context(|| cannot_write(path))
}

fn replaces(flags: &EngineFlags) -> Replace<'static> {
    Replace::Own(Kind::Picture).or_forced(flags.force)
}
