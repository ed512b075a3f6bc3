//! The command line. Its Rust items serve the binary and are no part of the library's interface.

mod adviser;
mod arguments;
mod bench;
mod flags;
mod folders;
mod hang_up;
mod katago;
mod label;
mod label_games;
mod listing;
mod log;
mod move_numbers;
mod networks;
mod parallel;
mod picture;
mod play;
mod printer;
mod records;
mod review;
mod score;
mod show;
mod signals;
mod solve;
mod svg_file;
mod terminal;
mod train_solver;

use std::io::{self, IsTerminal, Write};

use clap::CommandFactory;

pub use arguments::Arguments;
use arguments::Command;
use flags::EngineFlags;
pub use katago::respell;
pub use log::LogLayer;
pub use terminal::note;

pub use crate::text::{is_unprintable, printable};

#[cfg(fuzzing)]
pub use {crate::analysis::checks::check_line, katago::config_file::parse_line};

use crate::gtp::Engine;

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    signals::defer_while_writing();
    let flags = &arguments.engine;
    let outcome = match &arguments.command {
        None => serve(flags),
        Some(Command::Play(args)) => play::run(args, flags),
        Some(Command::Score(args)) => score::run(args, flags),
        Some(Command::Review(args)) => review::run(args, flags),
        Some(Command::Show(args)) => show::run(args, flags),
        Some(Command::Solve(args)) => solve::run(args, flags),
        Some(Command::Networks(args)) => networks::run(args, flags.force),
        Some(Command::Gtp(args)) => katago::gtp(args, flags),
        Some(Command::Analysis(args)) => katago::analysis(args, flags),
        Some(Command::Benchmark(args)) => katago::benchmark::run(args, flags),
        Some(Command::Version) => katago::version(),
        Some(Command::Bench(args)) => bench::run(args, flags),
        Some(Command::Label(args)) => label::run(args, flags),
        Some(Command::LabelGames(args)) => label_games::run(args, flags),
        Some(Command::TrainSolver(args)) => train_solver::run(args, flags),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Arguments::command(), "go-gtp", &mut script);
            io::stdout().write_all(&script).map_err(Into::into)
        }
    };
    log::close(&outcome);
    match outcome {
        // Whoever was reading has seen enough.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            Ok(())
        }
        other => other,
    }
}

fn serve(flags: &EngineFlags) -> anyhow::Result<()> {
    let config = flags.config()?;
    let mut engine = Engine::with_config(flags.own_options(&config)?, config, flags.settings());
    flags.configure(&mut engine);
    if io::stdin().is_terminal() {
        note(
            "go-gtp is waiting for GTP commands. For a game in this terminal run \
             `go-gtp play`; see also `go-gtp --help`.",
        );
    }
    hang_up::exit_when_output_closes()?;
    Ok(engine.run_detached(io::stdin(), io::stdout().lock())?)
}
