//! `go-gtp solve`: solves life-and-death problems.
//!
//! The problems are read in chunks, so that any number of them fits in memory. Those of a chunk are
//! solved side by side, and then printed in their order.

mod entries;
mod outputs;

use std::path::PathBuf;

use anyhow::ensure;
use serde_json::json;

use self::entries::Entry;
use self::outputs::Outputs;
use crate::board::{Color, Vertex};
use crate::bot::{Bot, Control, Strength};
use crate::cli::adviser::Adviser;
use crate::cli::flags::EngineFlags;
use crate::cli::listing::list_files;
use crate::cli::parallel::with_bots;
use crate::cli::printer::Printer;
use crate::report::SolutionReport;
use crate::solve::{Solution, SolveError, SolveOptions};
use crate::text::printable;

/// The problems of a chunk, for each thread. They differ much in length, so it takes several to
/// keep the threads busy.
const CHUNK_PER_THREAD: usize = 8;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "A record that sets up stones of both colours is a problem, and its moves are \
                        ignored. Of a game, the last position is solved.\n\
                        --move-time gives each answer that long, in place of --nodes."
)]
pub struct Args {
    /// SGF, GIB, NGF or UGF files, or folders of them; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A stone of the group in question [default: found from the position]
    #[arg(long, value_name = "VERTEX")]
    target: Option<Vertex>,
    /// Who moves first [default: as the record says, or else each colour]
    #[arg(long, value_name = "COLOUR")]
    to_move: Option<Color>,
    /// Solve the position after this many of the record's moves
    #[arg(long = "move", value_name = "N")]
    played: Option<usize>,
    /// The most positions to expand for an answer
    #[arg(long, value_name = "N", conflicts_with = "move_time", value_parser = clap::value_parser!(u64).range(1..))]
    #[arg(default_value_t = SolveOptions::default().nodes)]
    nodes: u64,
    /// Print one line of JSON for each answer
    #[arg(long)]
    json: bool,
    /// Write the problems with their right and wrong lines, as one collection
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Write a picture of the first answer; for one file only
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn run(args: &Args, flags: &EngineFlags) -> anyhow::Result<()> {
    ensure!(
        matches!(flags.strength(), None | Some(Strength::MoveTime(_))),
        "a proof has no level, rank or visits: set its effort with --nodes or --move-time"
    );
    let files = list_files(&args.files);
    let mut outputs = Outputs::plan(args, &files, flags)?;
    let adviser = Adviser::choose(flags);
    let options = adviser.options()?;
    let printer = Printer::new(args.json, files.len());

    let mut entries = files.into_iter().flat_map(|file| {
        let entries = entries::of_file(file, args, flags);
        printer.file_done();
        entries
    });
    let mut total = 0;
    let mut failures = 0;
    loop {
        let chunk: Vec<Entry> = entries
            .by_ref()
            .take(CHUNK_PER_THREAD * options.threads)
            .collect();
        if chunk.is_empty() {
            break;
        }
        let outcomes = with_bots(&options, &chunk, |bot, entry| {
            solve(bot, entry, args, flags)
        })?;
        for (entry, outcome) in chunk.iter().zip(outcomes) {
            total += 1;
            printer.warn(&entry.source, &entry.warnings);
            match outcome {
                Outcome::Solved(solution) => {
                    print_solution(&printer, entry, &solution, adviser.name())?;
                    outputs.add(*solution);
                }
                Outcome::NoProblem(reason) => print_no_problem(&printer, entry, reason)?,
                Outcome::Failed(cause) => {
                    failures += 1;
                    printer.failure(&entry.source, &cause)?;
                }
            }
        }
    }
    printer.finish();
    if failures < total {
        adviser.recommend();
    }
    let written = outputs.write();
    ensure!(
        failures == 0,
        "{failures} of {total} problems could not be solved"
    );
    written
}

enum Outcome {
    Solved(Box<Solution>),
    NoProblem(SolveError),
    Failed(String),
}

fn solve(bot: &Bot, entry: &Entry, args: &Args, flags: &EngineFlags) -> Outcome {
    let question = match &entry.question {
        Ok(question) => question,
        Err(cause) => return Outcome::Failed(cause.clone()),
    };
    let (nodes, control) = match flags.move_time {
        Some(time) => (u64::MAX, Control::new().with_time_limit(time)),
        None => (args.nodes, Control::new()),
    };
    let options = SolveOptions {
        target: args.target,
        nodes,
    };
    match bot.solve_with(&question.game, question.to_move, &options, control) {
        Ok(solution) => Outcome::Solved(Box::new(solution)),
        Err(reason @ (SolveError::NoProblem | SolveError::NotEnclosed(_))) => {
            Outcome::NoProblem(reason)
        }
        Err(cause) => Outcome::Failed(format!("{cause} {}", question.moment())),
    }
}

fn print_solution(
    printer: &Printer,
    entry: &Entry,
    solution: &Solution,
    network: &str,
) -> anyhow::Result<()> {
    let report = SolutionReport::new(solution);
    let played = entry
        .question
        .as_ref()
        .map_or(0, |question| question.played);
    if printer.is_json {
        let mut line = serde_json::to_value(report)?;
        line["move_number"] = played.into();
        line["network"] = network.into();
        return printer.json(&entry.source, line);
    }
    let moment = if played > 0 {
        format!(", after move {played}")
    } else {
        String::new()
    };
    let name = printable(&format!("{}{moment}", entry.source));
    let network = printable(network);
    printer.text(&format!(
        "{name}: {}{} nodes. Network: {network}.\n\n",
        report.text(),
        solution.nodes
    ))
}

fn print_no_problem(printer: &Printer, entry: &Entry, reason: SolveError) -> anyhow::Result<()> {
    if !printer.is_json {
        return printer.text(&(printable(&format!("{}: {reason}", entry.source)) + "\n"));
    }
    let to_move = entry
        .question
        .as_ref()
        .ok()
        .map(|question| question.to_move);
    let line = json!({
        "to_move": to_move,
        "target": [],
        "region": [],
        "result": null,
        "move": null,
        "moves": [],
        "variation": [],
        "proved": false,
        "sentence": reason.to_string(),
    });
    printer.json(&entry.source, line)
}
