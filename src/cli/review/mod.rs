//! `go-gtp review`: finds the costliest moves of a game.

mod annotate;
mod page;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::{EngineFlags, printable, progress_bar, records};
use crate::board::Color;
use crate::bot::{Bot, Options};
use crate::review::{Review, ReviewOptions};
use crate::sgf::{Record, Replay};

const MAX_MOVES: usize = 2000;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Each position gets --visits (default 100) or --move-time, and the costliest moves six times that."
)]
pub struct Args {
    /// An SGF, GIB, NGF or UGF file; - is standard input
    file: PathBuf,
    /// Write the record with comments and variations added
    #[arg(long, value_name = "OUT")]
    sgf: Option<PathBuf>,
    /// Write a page for a browser, which needs no other file
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// How many mistakes to list
    #[arg(long, default_value_t = 10, value_name = "N")]
    top: usize,
    /// List only this colour's mistakes
    #[arg(long, alias = "colour", value_name = "black|white")]
    color: Option<Color>,
}

pub fn run(args: &Args, flags: &EngineFlags) -> anyhow::Result<()> {
    let outputs: Vec<&Path> = [&args.sgf, &args.html].into_iter().filter_map(Option::as_deref).collect();
    let check_outputs = || records::check_outputs(&outputs, &flags.inputs_with(&args.file));
    check_outputs()?;
    args.html.as_deref().map_or(Ok(()), records::check_not_a_record)?;
    let name = || args.file.display().to_string();
    let mut record = records::read(&args.file).with_context(name)?;
    let (Replay { game, move_nodes, handicap_moves }, warnings) = records::replay(&record, flags).with_context(name)?;
    records::warn_of_first_game(&args.file, &record, &warnings);
    annotate::remove_earlier_review(&mut record);
    ensure!(!move_nodes.is_empty(), "{}: the game has no moves to review", name());
    ensure!(move_nodes.len() <= MAX_MOVES, "{}: a review takes at most {MAX_MOVES} moves", name());

    let bot = Bot::new(Options { seed: Some(flags.seed.unwrap_or(0)), ..flags.options()? });
    let visits = flags.visits.unwrap_or(ReviewOptions::default().visits);
    let options = ReviewOptions { visits, time: flags.move_time, mistakes: args.top, color: args.color };
    let progress = progress_bar(move_nodes.len() + 1);
    let review = Review::with_progress(&bot, &game, &options, |done, needed| {
        progress.set_length(needed as u64);
        progress.set_position(done as u64);
    });
    progress.finish_and_clear();
    if let Some(path) = &args.html {
        records::write(path, &page::render(&record, &move_nodes, handicap_moves, &review)?)?;
    }
    let summary = summary(&record, handicap_moves, &review);
    if let Some(path) = &args.sgf {
        // Where a file system ignores case, two names only prove to be one file once it exists.
        check_outputs()?;
        records::write(path, &annotate::annotate(record, &move_nodes, &review).to_string())?;
    }
    Ok(io::stdout().write_all(summary.as_bytes())?)
}

/// Moves are numbered as in the record, where the first `handicap_moves` only place the handicap.
fn summary(record: &Record, handicap_moves: usize, review: &Review) -> String {
    let mut lines = Vec::new();
    for color in Color::BOTH {
        let losses: Vec<f32> = (0..review.moves.len())
            .filter(|&index| review.moves[index].0 == color)
            .map(|index| review.loss(index))
            .collect();
        let (name, mean) =
            (printable(&records::player(record, color)), losses.iter().sum::<f32>() / losses.len().max(1) as f32);
        let name = if name == color.title() { name } else { format!("{}, {name}", color.title()) };
        lines.push(format!("{name}: {} moves, losing {:.1} points each on average", losses.len(), mean.abs()));
    }
    lines.push(
        if review.mistakes.is_empty() {
            "\nNo move loses a point or more."
        } else {
            "\nmove  player  played  points lost  better"
        }
        .to_owned(),
    );
    for &index in &review.mistakes {
        let ((color, played), better) = (review.moves[index], review.positions[index].best());
        let number = handicap_moves + index + 1;
        lines.push(format!("{number:4}  {:6}  {played:6}  {:11.1}  {better}", color.title(), review.loss(index)));
    }
    lines.join("\n") + "\n"
}
