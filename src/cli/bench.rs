//! `go-gtp bench`: speed, and one number that proves two builds play alike.

use std::io::{self, Write};
use std::time::Instant;

use super::flags::EngineFlags;
use crate::bench::{position_of, sample_games, time_searches};
use crate::board::{Move, Size};
use crate::bot::Options;
use crate::game::Game;
use crate::net::{Evaluator, Output, Position, Query};

const DEFAULT_VISITS: u32 = 400;
/// The network alone is timed on batches of the size that a search of some hundred visits makes,
/// for about half as many positions as the search has visits.
const BATCH_SIZE: usize = 8;
const VISITS_PER_BATCH: u32 = 16;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Positions to search on each size
    #[arg(long, default_value_t = 6, value_parser = clap::value_parser!(u32).range(1..=8))]
    positions: u32,
}

pub fn run(args: &Args, flags: &EngineFlags) -> anyhow::Result<()> {
    let options = flags.options()?;
    let Options {
        network,
        kernel,
        threads,
        ..
    } = &options;
    let visits = flags.visits.unwrap_or(DEFAULT_VISITS);
    let sizes = match flags.size {
        Some(size) => vec![size],
        None => vec![Size::new(9)?, Size::new(19)?],
    };
    let peak_operations = network.measure_peak(*kernel);

    let mut out = io::stdout();
    writeln!(
        out,
        "network {}, kernel {kernel}, threads {threads}, precision {}",
        network.name(),
        network.precision()
    )?;
    writeln!(
        out,
        "peak of one core: {:.1} GFLOP/s",
        peak_operations / 1e9
    )?;
    let mut signature = 0;
    for size in sizes {
        let mut evaluator = Evaluator::new(network.clone(), *kernel, *threads);
        evaluator.prepare(size);
        let settings = flags.settings().on(size).lenient();
        let games = sample_games(&mut evaluator, settings, args.positions)?;
        let evaluations = time_network(&mut evaluator, &games, visits);
        let operations = evaluations * 2.0 * evaluator.multiply_adds(size) as f64;
        let percent = 100.0 * operations / peak_operations / *threads as f64;
        let searches = time_searches(&options, size, &games, visits, &mut signature);
        writeln!(
            out,
            "{}x{}: {evaluations:.1} evaluations/s ({percent:.0}% of peak), {:.1} visits/s \
             with {:.2} new positions/s",
            size.width(),
            size.height(),
            searches.visits,
            searches.evaluations
        )?;
    }
    Ok(writeln!(out, "signature {signature:016x}")?)
}

/// Evaluations a second: the features, the forward pass and the outputs, with no cache.
fn time_network(evaluator: &mut Evaluator, games: &[Game], visits: u32) -> f64 {
    let read = |output: &Output<'_>| {
        let policy = output.policy(output.query().position.safe_points(), 1.0);
        (policy, output.values())
    };
    let positions: Vec<Position> = games.iter().map(position_of).collect();
    let batches = visits.div_ceil(VISITS_PER_BATCH) as usize;
    let mut evaluations = 0;
    let start = Instant::now();
    for position in positions {
        let child = |vertex| {
            let mut child = position.clone();
            child.play(Move::Play(vertex));
            Query::plain(child)
        };
        let children: Vec<Query> = position.safe_points().into_iter().map(child).collect();
        for batch in children.chunks(BATCH_SIZE).cycle().take(batches) {
            evaluations += evaluator.evaluate(batch, read).len();
        }
    }
    evaluations as f64 / start.elapsed().as_secs_f64()
}
