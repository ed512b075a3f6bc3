//! What the commands show on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};

use crate::bot::Progress;

/// Writes a line to standard error, which may be closed.
pub fn note(text: impl Display) {
    _ = writeln!(io::stderr(), "{text}");
}

/// The context of an output's failure.
pub(super) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Moves the bar to where a piece of work has come.
pub(super) fn show_progress(bar: &ProgressBar, progress: Progress) {
    bar.set_length(progress.total.unwrap_or(progress.done));
    bar.set_position(progress.done);
}

/// A bar on standard error, drawn only if that is a terminal.
pub(super) fn progress_bar(steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix}{wide_bar} {pos}/{len}, {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(steps as u64).with_style(style)
}
