//! `go-gtp score`: counts finished games.
//!
//! The games are read in chunks, so that any number of them fits in memory. Those of a chunk are
//! counted side by side, and then printed in their order.

mod entries;

use std::path::{Path, PathBuf};

use anyhow::ensure;

use self::entries::{Entry, ReadGame};
use crate::bot::Bot;
use crate::cli::flags::EngineFlags;
use crate::cli::listing::{ListedFile, list_files};
use crate::cli::parallel::with_bots;
use crate::cli::printer::{Printer, Source};
use crate::cli::svg_file;
use crate::report::CountReport;
use crate::text::printable;

/// A chunk is full once it has this many games, or this many events in all its games.
const CHUNK_GAMES: usize = 64;
const CHUNK_EVENTS: usize = 100_000;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "The record's komi and rules are used; --komi and --rules apply where it has none."
)]
pub struct Args {
    /// SGF, GIB, NGF or UGF files, folders of them, or event logs; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one line of JSON for each game
    #[arg(long)]
    json: bool,
    /// Write a picture of the count; for one file only, and its first game
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn run(args: &Args, flags: &EngineFlags) -> anyhow::Result<()> {
    let files = list_files(&args.files);
    if let Some(path) = &args.svg {
        check_picture(path, &files, flags)?;
    }
    let options = flags.options()?;
    let printer = Printer::new(args.json, files.len());

    let mut entries = files.into_iter().flat_map(|file| {
        let games = entries::of_file(file, flags);
        printer.file_done();
        games
    });
    let mut total = 0;
    let mut failures = 0;
    while let Some(chunk) = next_chunk(&mut entries) {
        let outcomes = with_bots(&options, &chunk, count)?;
        for (entry, outcome) in chunk.iter().zip(outcomes) {
            total += 1;
            match outcome {
                Ok(report) => {
                    if let Ok(read) = &entry.read {
                        printer.warn(&entry.source, &read.info.warnings);
                    }
                    if let (Some(path), 1) = (&args.svg, total) {
                        svg_file::write(path, report.svg(), flags)?;
                    }
                    print_count(&printer, &entry.source, &report)?;
                }
                Err(cause) => {
                    failures += 1;
                    printer.failure(&entry.source, cause)?;
                }
            }
        }
    }
    printer.finish();
    ensure!(
        failures == 0,
        "{failures} of {total} games could not be counted"
    );
    Ok(())
}

fn next_chunk(entries: &mut impl Iterator<Item = Entry>) -> Option<Vec<Entry>> {
    let mut chunk = Vec::new();
    let mut events = 0;
    for entry in entries {
        if let Ok(read) = &entry.read {
            events += read.game.events().len();
        }
        chunk.push(entry);
        if chunk.len() >= CHUNK_GAMES || events >= CHUNK_EVENTS {
            break;
        }
    }
    (!chunk.is_empty()).then_some(chunk)
}

fn count<'a>(bot: &mut Bot, entry: &'a Entry) -> Result<CountReport<'a>, &'a str> {
    let ReadGame { game, info } = entry.read.as_ref().map_err(String::as_str)?;
    Ok(CountReport::new(bot, game).with_info(info.clone()))
}

/// Refuses a picture that cannot be written, before any work is done.
fn check_picture(path: &Path, inputs: &[ListedFile], flags: &EngineFlags) -> anyhow::Result<()> {
    ensure!(
        inputs.len() == 1,
        "--svg draws one game, and {} files were given",
        inputs.len()
    );
    svg_file::check(path, &inputs[0].path, flags)
}

fn print_count(printer: &Printer, source: &Source, report: &CountReport<'_>) -> anyhow::Result<()> {
    if printer.is_json {
        return printer.json(source, report);
    }
    let name = printable(&source.to_string());
    let text = report.text_with(|diagram| printer.painter.draw(diagram));
    printer.text(&format!("{name}: {text}\n"))
}
