//! The `go-gtp` program.

use std::env::args_os;
use std::process::ExitCode;

use clap::Parser;
use go_gtp::cli::{self, Arguments};
use tracing_subscriber::filter::LevelFilter;
use tracing_subscriber::prelude::*;

/// musl's own allocator is slow, and its threads share one lock.
#[cfg(target_env = "musl")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let arguments = Arguments::try_parse_from(cli::respell(args_os()))
        .unwrap_or_else(|error| exit_with_usage(&error));
    start_logging(arguments.verbose);
    match cli::run(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            cli::note(cli::printable(&format!("go-gtp: {error:#}")));
            arguments.status_on_failure().into()
        }
    }
}

/// Logs go to standard error, since standard output carries the protocol, and to the log that a
/// config may ask for.
fn start_logging(verbose: bool) {
    let stderr = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .log_internal_errors(false);
    let stderr = if verbose {
        stderr.with_filter(LevelFilter::DEBUG).boxed()
    } else {
        let plain = stderr.without_time().with_target(false);
        plain.with_filter(LevelFilter::WARN).boxed()
    };
    tracing_subscriber::registry()
        .with(stderr)
        .with(cli::LogLayer.with_filter(LevelFilter::INFO))
        .init();
}

/// A usage error quotes the argument, which may be a file's name with escape codes in it.
fn exit_with_usage(error: &clap::Error) -> ! {
    let is_plain =
        args_os().all(|argument| !argument.to_string_lossy().contains(cli::is_unprintable));
    if is_plain || !error.use_stderr() {
        error.exit();
    }
    for line in error.to_string().lines() {
        cli::note(cli::printable(line));
    }
    std::process::exit(error.exit_code())
}
