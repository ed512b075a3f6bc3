//! `go-gtp benchmark`: the speed of whole searches at several thread counts, in KataGo's words.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use super::banner::banner;
use super::config_args::{ConfigArgs, game_settings};
use crate::bench::{SearchRates, measure_searches, sample_games};
use crate::cli::flags::EngineFlags;
use crate::katago::Config;
use crate::net::Evaluator;
use crate::search::{Limits, Scheduler, SearchOptions};

const DEFAULT_VISITS: u32 = 200;
/// KataGo's benchmark ends with advice on the number of threads.
const ADVICE: &str =
    "There is nothing to tune: threads change no move, and more than there are cores are not used.";

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    config: ConfigArgs,
    /// The thread counts to try; KataGo's -t [default: 1, and the cores available]
    #[arg(long, value_delimiter = ',', value_name = "N,N")]
    thread_counts: Vec<NonZeroUsize>,
    /// Positions to search; KataGo's -n
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..=100))]
    positions: u32,
}

pub fn run(args: &Args, flags: &EngineFlags) -> anyhow::Result<()> {
    let config = args.config.read(Config::katago_gtp(), flags)?.config;
    let options = flags.own_options(&config)?;
    let settings = game_settings(flags, &config)?;
    let limits = Limits::visits(flags.visits.unwrap_or(DEFAULT_VISITS));
    let search_options = SearchOptions {
        params: config.search,
        ..SearchOptions::default()
    };
    let mut evaluator = Evaluator::new(options.network.clone(), options.kernel, options.threads);
    let games = sample_games(&mut evaluator, settings.lenient(), args.positions)?;

    let mut out = io::stdout();
    writeln!(out, "{}", banner(&options))?;
    for threads in thread_counts(args, options.threads) {
        // A new scheduler has an empty cache, so each count does the same work.
        let scheduler = Scheduler::new(options.network.clone(), options.kernel, threads);
        scheduler.prepare(settings.size);
        let rates = measure_searches(&scheduler, &games, &search_options, limits, |_| ());
        let speed = describe(&rates, games.len());
        writeln!(out, "numSearchThreads = {threads:2}: {speed}")?;
    }
    Ok(writeln!(out, "{ADVICE}")?)
}

/// In rising order, and at most `most_threads`, since more threads than cores are only slower.
fn thread_counts(args: &Args, most_threads: usize) -> Vec<usize> {
    let mut counts = Vec::new();
    for count in &args.thread_counts {
        counts.push(count.get().min(most_threads));
    }
    if counts.is_empty() {
        counts = vec![1, most_threads];
    }
    counts.sort_unstable();
    counts.dedup();
    counts
}

fn describe(rates: &SearchRates, positions: usize) -> String {
    format!(
        "{positions} / {positions} positions, visits/s = {:.2} nnEvals/s = {:.2} ({:.1} secs)",
        rates.visits, rates.evaluations, rates.seconds
    )
}
