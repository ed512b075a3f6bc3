//! `go-gtp review`: finds the costliest moves of games.

mod args;
mod names;
mod outputs;
mod target;

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use serde_json::{Value, json};

pub use self::args::Args;
use self::outputs::Outputs;
use crate::board::ByColor;
use crate::bot::{Bot, Control};
use crate::cli::adviser::Adviser;
use crate::cli::flags::EngineFlags;
use crate::cli::listing::{ListedFile, list_files};
use crate::cli::records;
use crate::cli::terminal::{note, progress_bar, show_progress};
use crate::report::{ReviewReport, remove_earlier_review};
use crate::review::{Review, ReviewOptions};
use crate::sgf::{Record, Replay};
use crate::text::{json_line, printable};

pub fn run(args: &Args, flags: &EngineFlags) -> anyhow::Result<()> {
    let mut files = list_files(&args.files);
    let outputs = Outputs::plan(args, &mut files, flags)?;
    let adviser = Adviser::choose(flags);
    let bot = Bot::new(adviser.options()?);
    let mut run = Run {
        args,
        flags,
        bot,
        network: adviser.name(),
        outputs,
        has_several_files: files.len() > 1,
        failures: 0,
    };
    for file in &files {
        run.review_file(file)?;
    }
    adviser.recommend();
    match run.failures {
        0 => Ok(()),
        1 => bail!("a game could not be reviewed"),
        _ => bail!("some games could not be reviewed"),
    }
}

struct Run<'a> {
    args: &'a Args,
    flags: &'a EngineFlags,
    bot: Bot,
    network: &'a str,
    outputs: Outputs,
    has_several_files: bool,
    failures: usize,
}

/// Where a game comes from.
#[derive(Clone, Copy)]
struct Source<'a> {
    path: &'a Path,
    /// From 1, if several games of the file are reviewed.
    number: Option<usize>,
}

impl Source<'_> {
    fn name(self) -> String {
        match self.number {
            Some(number) => format!("{}, game {number}", self.path.display()),
            None => self.path.display().to_string(),
        }
    }

    /// The object as a line, with the keys that say which game it is about.
    fn json_line(self, mut object: Value) -> serde_json::Result<String> {
        object["file"] = self.path.to_string_lossy().into();
        object["game"] = self.number.unwrap_or(1).into();
        json_line(&object)
    }
}

impl Run<'_> {
    fn review_file(&mut self, file: &ListedFile) -> anyhow::Result<()> {
        let whole_file = Source {
            path: &file.path,
            number: None,
        };
        let collection = match file.read() {
            Ok(collection) => collection,
            Err(cause) => return self.print(whole_file, Err(anyhow!(cause))),
        };

        // Outputs are named after their input, so a file has room for the outputs of one game.
        if collection.games().len() == 1 || !self.outputs.is_empty() {
            records::warn_of_first_game(&file.path, &collection, &[]);
            let outcome = self.review_game(whole_file, collection);
            return self.print(whole_file, outcome);
        }
        for (number, &root) in (1..).zip(collection.games()) {
            let source = Source {
                number: Some(number),
                ..whole_file
            };
            let outcome = self.review_game(source, collection.extract(root));
            self.print(source, outcome)?;
        }
        Ok(())
    }

    /// Writes the game's files, and returns what is to be printed.
    fn review_game(&mut self, source: Source<'_>, mut record: Record) -> anyhow::Result<String> {
        let (replay, warnings) = records::replay(&record, self.flags)?;
        for warning in &warnings {
            records::warn(source.path.display(), warning);
        }
        remove_earlier_review(&mut record);
        self.outputs.check(source.path, &record)?;

        let options = ReviewOptions {
            visits: self.flags.visits,
            time: self.flags.move_time,
            mistakes: self.args.top,
            color: self.args.color,
            moves: self.args.move_indices(replay.handicap_moves),
            ..ReviewOptions::default()
        };
        let mut review = review_with_bar(&self.bot, &record, &replay, options)?;
        review.network = self.network.to_owned();
        let report = ReviewReport::new(&record, &review)?;
        self.outputs.write(source.path, &record, &report)?;
        if self.args.json {
            Ok(source.json_line(serde_json::to_value(&report)?)?)
        } else {
            Ok(report.text())
        }
    }

    /// Of several games, one that fails does not stop the others.
    fn print(&mut self, source: Source<'_>, outcome: anyhow::Result<String>) -> anyhow::Result<()> {
        let name = source.name();
        let is_only_game = !self.has_several_files && source.number.is_none();
        let text = match outcome {
            Ok(text) if is_only_game || self.args.json => text,
            Ok(text) => format!("{}\n{text}\n", printable(&name)),
            Err(cause) if is_only_game && !self.args.json => return Err(cause).context(name),
            Err(cause) => {
                self.failures += 1;
                note(printable(&format!("go-gtp: {name}: {cause:#}")));
                if !self.args.json {
                    return Ok(());
                }
                source.json_line(json!({ "error": format!("{cause:#}") }))?
            }
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}

/// Reviews a record's game for the ranks that it states, and shows the progress on a terminal.
fn review_with_bar(
    bot: &Bot,
    record: &Record,
    replay: &Replay,
    mut options: ReviewOptions,
) -> anyhow::Result<Review> {
    let moves = replay.move_nodes.len();
    records::check_reviewable(moves)?;
    ensure!(
        options.moves.start < moves,
        "the game has only {} moves",
        replay.handicap_moves + moves
    );
    options.ranks = ByColor::from_fn(|color| records::rank(record, color));

    let bar = progress_bar(1);
    let control = Control::new().with_progress(|progress| show_progress(&bar, progress));
    let review = Review::with_control(bot, &replay.game, &options, control)?;
    bar.finish_and_clear();
    Ok(review)
}
