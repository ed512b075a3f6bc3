//! The `go-gtp` program.

use std::process::ExitCode;

use clap::Parser;
use go_gtp::cli::{self, Arguments};
use tracing::Level;

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_max_level(if arguments.verbose { Level::DEBUG } else { Level::WARN })
        .log_internal_errors(false)
        .init();
    match cli::run(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            cli::note(format!("go-gtp: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
