//! `go-gtp review`: finds the costliest moves of games.

mod args;
mod names;
mod outputs;
mod pupil;
mod target;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use serde_json::{Value, json};

pub use self::args::Args;
use self::outputs::Outputs;
use crate::board::{ByColor, Color};
use crate::bot::{Bot, Control, Strength};
use crate::cli::adviser::Adviser;
use crate::cli::flags::EngineFlags;
use crate::cli::listing::{ListedFile, list_files};
use crate::cli::records;
use crate::cli::terminal::{note, progress_bar, show_progress};
use crate::report::{ProblemSet, ReviewReport, remove_earlier_review};
use crate::review::{GameSource, Review, ReviewOptions, check_reviewable};
use crate::sgf::{Record, Replay};
use crate::text::{json_line, printable};

pub fn run(args: &Args, flags: &EngineFlags) -> anyhow::Result<()> {
    let mut files = list_files(&args.files);
    let outputs = Outputs::plan(args, &mut files, flags)?;
    if matches!(
        flags.strength(),
        Some(Strength::Level(_) | Strength::Rank(_))
    ) {
        note(
            "go-gtp: warning: a review has no level or rank; --visits or --move-time sets its effort",
        );
    }
    let adviser = Adviser::choose(flags);
    let bot = Bot::new(adviser.options()?);
    let mut run = Run {
        args,
        flags,
        bot,
        network: adviser.name(),
        outputs,
        problems: ProblemSet::default(),
        has_several_files: files.len() > 1,
        failures: 0,
    };
    if args.follows_a_player() {
        pupil::follow(&mut run, &files)?;
    } else {
        for file in &files {
            run.review_file(file)?;
        }
    }
    if let Some(news) = run.outputs.write_problems(&run.problems)? {
        note(printable(&news));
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
    problems: ProblemSet,
    has_several_files: bool,
    failures: usize,
}

/// A game whose files have been written.
struct Reviewed {
    /// Without any earlier review.
    record: Record,
    review: Review,
    page: Option<PathBuf>,
}

/// Where a game comes from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Source<'a> {
    path: &'a Path,
    /// From 1, if several games of the file are reviewed.
    number: Option<usize>,
}

impl<'a> Source<'a> {
    fn whole_file(file: &'a ListedFile) -> Self {
        Self {
            path: &file.path,
            number: None,
        }
    }

    fn for_reports(self) -> GameSource {
        GameSource {
            game: self.number,
            ..GameSource::new(self.path.display().to_string())
        }
    }

    fn name(self) -> String {
        self.for_reports().to_string()
    }

    /// The object with the keys that say which game it is about.
    fn labelled(self, mut object: Value) -> Value {
        object["file"] = self.path.to_string_lossy().into();
        object["game"] = self.number.unwrap_or(1).into();
        object
    }
}

impl Run<'_> {
    fn review_file(&mut self, file: &ListedFile) -> anyhow::Result<()> {
        let whole_file = Source::whole_file(file);
        let collection = match file.read() {
            Ok(collection) => collection,
            Err(cause) => return self.print(whole_file, Err(anyhow!(cause))),
        };

        // Outputs are named after their input, so a file has room for the outputs of one game.
        if collection.games().len() == 1 || self.outputs.has_files_for_each_game() {
            records::warn_of_first_game(&file.path, &collection, &[]);
            let outcome = self.describe_game(whole_file, collection);
            return self.print(whole_file, outcome);
        }
        for (number, &root) in (1..).zip(collection.games()) {
            let source = Source {
                number: Some(number),
                ..whole_file
            };
            let outcome = self.describe_game(source, collection.extract(root));
            self.print(source, outcome)?;
        }
        Ok(())
    }

    /// Reviews the game, and returns what is to be printed.
    fn describe_game(&mut self, source: Source<'_>, record: Record) -> anyhow::Result<String> {
        let reviewed = self.review_game(source, record, self.args.color, "")?;
        let report = ReviewReport::new(&reviewed.record, &reviewed.review)?;
        if self.args.json {
            Ok(json_line(&source.labelled(serde_json::to_value(&report)?))?)
        } else {
            Ok(report.text())
        }
    }

    /// Writes the game's files, and collects the problems of one colour or of both. `title` stands
    /// before the progress bar.
    fn review_game(
        &mut self,
        source: Source<'_>,
        mut record: Record,
        color: Option<Color>,
        title: &str,
    ) -> anyhow::Result<Reviewed> {
        let (replay, warnings) = records::replay(&record, self.flags)?;
        for warning in &warnings {
            records::warn(source.name(), warning);
        }
        records::warn_of_overruled_flags(source.name(), replay.game.settings(), self.flags);
        remove_earlier_review(&mut record);
        self.outputs.check(source.path, &record)?;

        let options = ReviewOptions {
            visits: self.flags.visits,
            time: self.flags.move_time,
            mistakes: self.args.top,
            // A player's game gets both sides' mistakes, since its page may be the opponent's too.
            color: color.filter(|_| !self.args.follows_a_player()),
            moves: self.args.move_indices(replay.handicap_moves),
            ..ReviewOptions::default()
        };
        let mut review = review_with_bar(&self.bot, &record, &replay, options, title)?;
        review.network = self.network.to_owned();
        let report = ReviewReport::new(&record, &review)?;
        let page = self.outputs.write(source, &record, &report)?;
        if self.args.problems.is_some() {
            self.problems
                .add(&record, &review, color, &source.for_reports().short_name())?;
        }
        Ok(Reviewed {
            record,
            review,
            page,
        })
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
                let failure = self.fail(source, &cause);
                if !self.args.json {
                    return Ok(());
                }
                json_line(&failure)?
            }
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }

    /// Counts and reports a game that could not be reviewed, and returns the same as JSON.
    fn fail(&mut self, source: Source<'_>, cause: &anyhow::Error) -> Value {
        self.failures += 1;
        note(printable(&format!("go-gtp: {}: {cause:#}", source.name())));
        source.labelled(json!({ "error": format!("{cause:#}") }))
    }
}

/// Reviews a record's game for the ranks that it states, and shows the progress on a terminal.
fn review_with_bar(
    bot: &Bot,
    record: &Record,
    replay: &Replay,
    mut options: ReviewOptions,
    title: &str,
) -> anyhow::Result<Review> {
    let moves = replay.move_nodes.len();
    check_reviewable(moves)?;
    ensure!(
        options.moves.start < moves,
        "the game has only {} moves",
        replay.handicap_moves + moves
    );
    options.ranks = ByColor::from_fn(|color| records::rank(record, color));

    let bar = progress_bar(1).with_prefix(title.to_owned());
    let control = Control::new().with_progress(|progress| show_progress(&bar, progress));
    let review = Review::with_control(bot, &replay.game, &options, control)?;
    bar.finish_and_clear();
    Ok(review)
}
