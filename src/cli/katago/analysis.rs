//! `go-gtp analysis`: the JSON protocol on the standard streams.

use std::io;

use anyhow::Context;

use super::banner::banner;
use super::config_args::{ConfigArgs, Setup};
use crate::analysis::{AtEndOfInput, Server};
use crate::board::Size;
use crate::bot::{Options, Strength};
use crate::cli::flags::EngineFlags;
use crate::cli::{hang_up, log};
use crate::katago::Config;

/// KaTrain shows a line of standard error only if it holds `error`, and Ogatak only if it holds
/// `exception`.
const FAILED_START: &str = "start-up error (exception)";

#[derive(Debug, clap::Args)]
pub struct AnalysisArgs {
    #[command(flatten)]
    config: ConfigArgs,
    /// How many positions are searched at the same time
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    analysis_threads: Option<u32>,
    /// At the end of input, drop the work that is left
    #[arg(long)]
    quit_without_waiting: bool,
}

pub fn run(args: &AnalysisArgs, flags: &EngineFlags) -> anyhow::Result<()> {
    let Setup {
        config,
        input_files,
    } = read_setup(args, flags).context(FAILED_START)?;
    log::open(&config, &Config::katago_analysis(), &input_files);
    warn_of_unused_flags(flags);
    let options = options(&config, flags).context(FAILED_START)?;
    let banner = banner(&options);
    let mut server = Server::with_config(options, config);
    server.prepare(Size::default());
    log::announce(&banner);
    log::announce("Started, ready to begin handling requests");

    let at_end = if args.quit_without_waiting {
        AtEndOfInput::DropAll
    } else {
        AtEndOfInput::FinishAll
    };
    hang_up::exit_when_output_closes()?;
    Ok(server.run_detached(io::stdin(), io::stdout().lock(), at_end)?)
}

fn read_setup(args: &AnalysisArgs, flags: &EngineFlags) -> anyhow::Result<Setup> {
    let mut defaults = if args.config.has_files() {
        Config::katago_analysis()
    } else {
        Config::stock_analysis()
    };
    if flags.model.is_some() {
        defaults.shorten_batches();
    }
    let mut setup = args.config.read(defaults, flags)?;
    let config = &mut setup.config;
    config.analysis_threads = args.analysis_threads.unwrap_or(config.analysis_threads);
    // A query has no strength, so these two flags become its limits.
    config.max_visits = flags.visits.or(config.max_visits);
    config.max_time = flags.move_time.or(config.max_time);
    Ok(setup)
}

fn warn_of_unused_flags(flags: &EngineFlags) {
    if matches!(
        flags.strength(),
        Some(Strength::Level(_) | Strength::Rank(_))
    ) {
        tracing::warn!("--level and --rank are unused: a query is searched at full strength");
    }
    if flags.size.is_some() || flags.komi.is_some() || flags.rules.is_some() {
        tracing::warn!("--size, --komi and --rules are unused: each query gives its own");
    }
}

fn options(config: &Config, flags: &EngineFlags) -> anyhow::Result<Options> {
    let mut options = flags.own_options(config)?;
    // KataGo's number of threads is for each search, and here all searches share theirs.
    if flags.threads.is_none()
        && let Some(threads_per_search) = config.search_threads
    {
        let threads = threads_per_search.saturating_mul(config.analysis_threads);
        options.threads = options.threads.min(threads as usize);
    }
    Ok(options)
}
