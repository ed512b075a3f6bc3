//! `go-gtp score`: counts finished games.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use serde::Serialize;

use super::picture::{Painter, workings};
use super::{EngineFlags, note, printable, progress_bar, records, svg, with_bots};
use crate::board::{Color, Vertex};
use crate::bot::Bot;
use crate::game::{Game, GameResult, Marks, Settings};
use crate::score::FinalPosition;
use crate::sgf::{Recorded, SgfError};

/// Files counted between two rounds of output.
const CHUNK: usize = 64;

#[derive(Debug, clap::Args)]
#[command(after_help = "The record's komi and rules are used; --komi and --rules apply where it has none.")]
pub struct Args {
    /// SGF files; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one line of JSON for each game
    #[arg(long)]
    json: bool,
    /// Write a picture of the count; for one game only
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

#[derive(Serialize)]
struct Counted {
    file: String,
    black: String,
    white: String,
    size: usize,
    score: String,
    #[serde(flatten)]
    result: GameResult,
    dead: Vec<Vertex>,
    seki: Vec<Vertex>,
    /// `record` if the file has the players' marks, else `engine`.
    marked_by: &'static str,
    recorded: Option<String>,
    differs: bool,
    unfinished: bool,
    #[serde(skip)]
    position: (Game, Marks),
    #[serde(skip)]
    games_in_file: usize,
}

pub fn run(args: &Args, flags: &EngineFlags) -> anyhow::Result<()> {
    if let Some(picture) = &args.svg {
        ensure!(args.files.len() == 1, "--svg draws one game, and {} files were given", args.files.len());
        records::check_outputs(&[picture], &flags.inputs_with(&args.files[0]))?;
        records::check_not_a_record(picture)?;
    }
    let (options, painter, mut failures) = (flags.options()?, Painter::for_stdout(), 0);
    let progress = if args.files.len() > 1 { progress_bar(args.files.len()) } else { indicatif::ProgressBar::hidden() };
    for files in args.files.chunks(CHUNK) {
        let outcomes = with_bots(&options, files, |bot, path| (count(bot, path, flags.settings()), progress.inc(1)).0)?;
        for (path, outcome) in files.iter().zip(outcomes) {
            let text = match &outcome {
                Ok(counted) if args.json => serde_json::to_string(counted)? + "\n",
                Ok(counted) => counted.describe(painter),
                Err(cause) => {
                    failures += 1;
                    progress.suspend(|| note(printable(&format!("go-gtp: {}: {cause}", path.display()))));
                    let line = serde_json::json!({ "file": path.display().to_string(), "error": cause.to_string() });
                    if args.json { format!("{line}\n") } else { String::new() }
                }
            };
            if let (Some(picture), Ok(counted)) = (&args.svg, &outcome) {
                let caption = format!("{}\n{}", counted.players(), workings(&counted.result));
                records::write(picture, &svg::draw(&counted.position.0, counted.position.1, &caption))?;
            }
            progress.suspend(|| io::stdout().write_all(text.as_bytes()))?;
        }
    }
    progress.finish_and_clear();
    ensure!(failures == 0, "{failures} of {} files could not be counted", args.files.len());
    Ok(())
}

fn count(bot: &mut Bot, path: &Path, defaults: Settings) -> Result<Counted, SgfError> {
    let record = records::read(path)?;
    let game = record.to_game(defaults)?;
    let marks = bot.final_marks(&game);
    let (result, is_agreed) = (game.count_marks(marks), game.agreed_marks().is_some());
    let lead = result.scores.map(|scores| scores.black - scores.white);
    Ok(Counted {
        file: path.display().to_string(),
        black: records::player(&record, Color::Black),
        white: records::player(&record, Color::White),
        size: game.settings().size.side(),
        score: result.short_form(),
        dead: marks.dead.to_vec(),
        seki: marks.seki.to_vec(),
        marked_by: if is_agreed { "record" } else { "engine" },
        recorded: record.info("RE"),
        differs: record.recorded_result().is_some_and(|recorded| Some(recorded) != lead.map(Recorded::Score)),
        unfinished: !is_agreed && is_unfinished(bot, &game),
        result,
        games_in_file: record.games().len(),
        position: (game, marks),
    })
}

/// Whether a wide area belongs to nobody, or the life of many stones still depends on who moves first.
fn is_unfinished(bot: &mut Bot, game: &Game) -> bool {
    let (judgement, size) = (bot.judge(game), game.settings().size);
    let position = FinalPosition::with_dead(game.board(), judgement.marks().dead);
    let unclaimed = game.board().empty_points() - position.enclosed(Color::Black) - position.enclosed(Color::White);
    unclaimed.components().any(|region| region.len() > size.side())
        || (judgement.unsettled() & game.board().occupied()).len() > size.area() / 8
}

impl Counted {
    fn players(&self) -> String {
        printable(&format!("{} against {}", self.black, self.white))
    }

    fn describe(&self, painter: Painter) -> String {
        let (game, marks) = &self.position;
        let heading = format!("{}: {}, {} rules", printable(&self.file), self.players(), game.settings().rules);
        let mut lines = vec![heading, painter.count(game, *marks), workings(&self.result)];
        if let Some(recorded) = self.recorded.as_deref().filter(|_| self.differs) {
            lines.push(format!("This differs from the record, which says {}.", printable(recorded)));
        }
        if self.unfinished {
            lines.push("The game is unfinished: this is the position as it stands, not a forecast.".to_owned());
        }
        if self.marked_by == "record" {
            lines.push("The dead stones are those marked in the record.".to_owned());
        }
        if self.games_in_file > 1 {
            lines.push(format!("The file holds {} games, and this is the first.", self.games_in_file));
        }
        lines.join("\n") + "\n\n"
    }
}
