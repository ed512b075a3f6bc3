//! `go-gtp train-solver`: trains the policy of the life-and-death solver on its own proofs.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};

use super::flags::EngineFlags;
use super::records;
use super::terminal::{cannot_write, note};
use crate::board::Board;
use crate::files::{self, Replace};
use crate::game::Game;
use crate::platform;
use crate::solve::Policy;
use crate::training::SolverTrainer;

/// One position in this many of a game is kept.
const MOVES_APART: usize = 20;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The file to write the weights to; the embedded ones are src/solve/policy/weights.bin
    output: PathBuf,
    /// Records of people's games, or folders of them
    #[arg(required = true)]
    records: Vec<PathBuf>,
    #[arg(long, default_value_t = 10)]
    minutes: u32,
    /// Start from random weights, and not from the embedded ones
    #[arg(long)]
    from_scratch: bool,
}

pub fn run(args: &Args, flags: &EngineFlags) -> anyhow::Result<()> {
    let replace = Replace::Nothing.or_forced(flags.force);
    files::check(&args.output, replace).with_context(|| cannot_write(&args.output))?;
    let mut boards = Vec::new();
    records::for_each_game(&args.records, |record| {
        if let Ok(game) = record.to_game(flags.settings()) {
            boards.extend(some_boards(&game));
        }
        Ok(())
    })?;
    ensure!(
        !boards.is_empty(),
        "the records hold no game of {MOVES_APART} moves"
    );

    let start_from = (!args.from_scratch).then(|| Policy::clone(&Policy::embedded(flags.kernel)));
    let mut trainer = SolverTrainer::new(
        boards,
        start_from,
        flags.kernel,
        flags.seed.unwrap_or_else(platform::random_seed),
    );
    let duration = Duration::from_secs(60 * u64::from(args.minutes));
    let start = platform::now();
    while let progress @ ..1.0 = platform::time_since(start).div_duration_f32(duration) {
        let entropy = trainer
            .round(progress)
            .context("the games have too few enclosed groups")?;
        note(format!(
            "{:3.0}%: cross-entropy {entropy:.3}",
            100.0 * progress
        ));
    }
    files::write(&args.output, &trainer.policy().to_bytes(), replace)
        .with_context(|| cannot_write(&args.output))
}

fn some_boards(game: &Game) -> impl Iterator<Item = Board> {
    let indices = (MOVES_APART..game.events().len()).step_by(MOVES_APART);
    indices.map(|index| game.before(index).0)
}
