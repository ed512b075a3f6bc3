//! The arguments of `go-gtp review`.

use std::ops::Range;
use std::path::PathBuf;

use crate::board::Color;
use crate::cli::move_numbers::MoveNumbers;
use crate::sgf::Record;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Each position gets --visits or --move-time, and the costliest moves ten times \
    that. The default is 10 visits, or 1 with a large network.\n\
    A record's komi and rules are used; --komi and --rules apply where it has none."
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
    /// Follow this player through all the games; repeat it for the same person's other names.
    /// --html then names a folder, which gets an index too
    #[arg(long = "player", value_name = "NAME")]
    pub(super) players: Vec<String>,
    /// Write the clear mistakes as a collection of problems, with answers and refutations
    #[arg(long, value_name = "OUT.sgf")]
    pub(super) problems: Option<PathBuf>,
    /// Print one line of JSON for each game, or one in all with --player
    #[arg(long)]
    pub(super) json: bool,
    /// How many mistakes to list
    #[arg(long, default_value_t = 10, value_name = "N")]
    pub(super) top: usize,
    /// List only this colour's mistakes; with --player, take only the games with this colour
    #[arg(long, alias = "colour", value_name = "black|white")]
    pub(super) color: Option<Color>,
    /// Review only these moves, such as 40-120, or 40- for the rest
    #[arg(long, value_name = "A-B")]
    moves: Option<MoveNumbers>,
}

impl Args {
    pub(super) fn follows_a_player(&self) -> bool {
        !self.players.is_empty()
    }

    /// Whether the record ends before `--moves` begins.
    pub(super) fn is_beyond(&self, record: &Record) -> bool {
        self.moves
            .is_some_and(|numbers| numbers.first > record.move_count())
    }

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
