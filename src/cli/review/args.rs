//! The arguments of `go-gtp review`.

use std::ops::Range;
use std::path::PathBuf;

use crate::board::Color;
use crate::cli::move_numbers::MoveNumbers;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Each position gets --visits or --move-time, and the costliest moves ten times \
    that. The default is 24 visits, or 6 with a large network."
)]
pub struct Args {
    /// SGF, GIB, NGF or UGF files, or folders of them; - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    /// Write the record with comments and variations added; for several files, name a folder
    #[arg(long, value_name = "OUT")]
    pub(super) sgf: Option<PathBuf>,
    /// Write a page for a browser, which needs no other file; for several files, name a folder
    #[arg(long, value_name = "OUT")]
    pub(super) html: Option<PathBuf>,
    /// Print one line of JSON for each game
    #[arg(long)]
    pub(super) json: bool,
    /// How many mistakes to list
    #[arg(long, default_value_t = 10, value_name = "N")]
    pub(super) top: usize,
    /// List only this colour's mistakes
    #[arg(long, alias = "colour", value_name = "black|white")]
    pub(super) color: Option<Color>,
    /// Review only these moves, such as 40-120, or 40- for the rest
    #[arg(long, value_name = "A-B")]
    moves: Option<MoveNumbers>,
}

impl Args {
    /// `--moves` as indices of the game's moves. It counts from 1, and as the record does, whose
    /// first moves may only place the handicap.
    pub(super) fn move_indices(&self, handicap_moves: usize) -> Range<usize> {
        let Some(numbers) = &self.moves else {
            return 0..usize::MAX;
        };
        let start = numbers.first - 1;
        let end = numbers.last.unwrap_or(usize::MAX);
        start.saturating_sub(handicap_moves)..end.saturating_sub(handicap_moves)
    }
}
