//! `go-gtp show`: one position of a record, with who leads and the best moves.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, anyhow, bail, ensure};

use super::adviser::Adviser;
use super::flags::EngineFlags;
use super::listing::{ListedFile, list_files};
use super::move_numbers::MoveNumbers;
use super::printer::{Printer, Source};
use super::terminal::{progress_bar, show_progress};
use super::{records, svg_file};
use crate::board::Color;
use crate::bot::{Bot, Control, Strength};
use crate::report::{AdviceOptions, Crop, PositionOptions, PositionReport};
use crate::sgf::Record;
use crate::text::printable;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Moves have the record's numbers, as in a review: to see the choice at move 57, \
    show --move 56.\n\
    The search gets --visits or --move-time; the default is 400 visits, or 48 with a large network.\n\
    The record's komi and rules are used; --komi and --rules apply where it has none."
)]
pub struct Args {
    /// An SGF, GIB, NGF or UGF file; - is standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Show the position after this move; 0 is the start [default: the last, or a problem's start]
    #[arg(long = "move", value_name = "N", allow_negative_numbers = true)]
    played: Option<usize>,
    /// Which game or problem of a collection [default: 1]
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// Who plays next [default: as the record says]
    #[arg(long, value_name = "COLOUR")]
    to_move: Option<Color>,
    /// Number these moves, such as 40-60, or 40- for all up to the position
    #[arg(long, value_name = "A-B")]
    numbers: Option<MoveNumbers>,
    /// Draw a part of the board: two corners such as A1-K10, or auto for around the numbered moves
    #[arg(long, value_name = "A1-K10|auto", value_parser = crop)]
    crop: Option<Crop>,
    /// How many of the best moves to list
    #[arg(long, value_name = "N", default_value_t = AdviceOptions::default().moves as u8)]
    #[arg(value_parser = clap::value_parser!(u8).range(0..=26))]
    top: u8,
    /// Only the diagram: no search, and nothing that gives an answer away
    #[arg(long, conflicts_with = "top")]
    bare: bool,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Write the diagram as a picture
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
}

fn crop(text: &str) -> Result<Crop, &'static str> {
    if text.eq_ignore_ascii_case("auto") {
        return Ok(Crop::Auto);
    }
    let corners = || {
        let (one, other) = text.split_once(['-', '–', ':'])?;
        Some(Crop::Corners(
            one.trim().parse().ok()?,
            other.trim().parse().ok()?,
        ))
    };
    corners().ok_or("give two opposite corners, such as A1-K10, or auto; there is no column I")
}

pub fn run(args: &Args, flags: &EngineFlags) -> anyhow::Result<()> {
    check_flags(args, flags)?;
    let options = position_options(args, flags)?;
    let files = list_files(std::slice::from_ref(&args.file));
    let [file] = &files[..] else {
        let name = args.file.display();
        bail!("show takes one record, and {name} has {}", files.len());
    };
    if let Some(path) = &args.svg {
        svg_file::check(path, &file.path, flags)?;
    }

    let printer = Printer::new(args.json, 1);
    let (record, source) = read(file, args).with_context(|| file.path.display().to_string())?;
    let mut report = PositionReport::new(&record, &options).with_context(|| source.to_string())?;
    printer.warn(
        &source,
        &records::settle_doubts(&record, report.game_mut(), flags),
    );
    records::warn_of_overruled_flags(&source, report.game().settings(), flags);
    let adviser = (!args.bare).then(|| Adviser::choose(flags));
    if let Some(adviser) = &adviser {
        advise(&mut report, adviser, args, flags)?;
    }
    if report.is_solved() && flags.visits.is_some() {
        records::warn(
            &source,
            "a problem is read by the solver, so --visits is unused",
        );
    }

    if let Some(path) = &args.svg {
        svg_file::write(path, report.svg(), flags)?;
    }
    if args.json {
        printer.json(&source, &report)?;
    } else {
        let name = printable(&source.to_string());
        let text = report.text_with(|diagram| printer.painter.draw(diagram));
        printer.text(&format!("{name}: {text}"))?;
    }
    if let Some(adviser) = &adviser {
        adviser.recommend();
    }
    Ok(())
}

/// Refuses a flag that would have no effect.
fn check_flags(args: &Args, flags: &EngineFlags) -> anyhow::Result<()> {
    let strength = flags.strength();
    ensure!(
        !matches!(strength, Some(Strength::Level(_) | Strength::Rank(_))),
        "advice has no level or rank: set its effort with --visits or --move-time"
    );
    ensure!(
        !args.bare || strength.is_none(),
        "--bare makes no search, so it takes no --visits or --move-time"
    );
    ensure!(
        !args.bare || flags.model.is_none(),
        "--bare makes no search, so it takes no --model"
    );
    let has_diagram = !args.json || args.svg.is_some();
    ensure!(
        has_diagram || (args.numbers.is_none() && args.crop.is_none()),
        "--numbers and --crop change the diagram, and --json has none: add --svg"
    );
    Ok(())
}

fn position_options(args: &Args, flags: &EngineFlags) -> anyhow::Result<PositionOptions> {
    let last_numbered = args.numbers.and_then(|numbers| numbers.last);
    if let (Some(played), Some(last)) = (args.played, last_numbered) {
        ensure!(
            played == last,
            "--numbers ends at move {last}, and --move shows move {played}: \
             leave --move out, or end the numbers with a bare -"
        );
    }
    Ok(PositionOptions {
        played: args.played.or(last_numbered),
        to_move: args.to_move,
        numbered_from: args.numbers.map(|numbers| numbers.first),
        crop: args.crop,
        defaults: flags.settings(),
    })
}

/// The game or the problem that is asked for, as a record of its own.
fn read(file: &ListedFile, args: &Args) -> anyhow::Result<(Record, Source)> {
    let collection = file.read().map_err(|cause| anyhow!(cause))?;
    let roots = collection.problem_roots();
    let count = roots.len();
    let number = args.game.map_or(1, usize::from);
    let &root = roots
        .get(number - 1)
        .with_context(|| format!("there is no game {number}: the file holds {count}"))?;
    if count > 1 && args.game.is_none() {
        let warning = format!("the file holds {count} games; choose another with --game");
        records::warn(file.path.display(), warning);
    }
    let source = Source::game(file, number - 1, count);
    Ok((collection.extract_problem(root), source))
}

fn advise(
    report: &mut PositionReport,
    adviser: &Adviser,
    args: &Args,
    flags: &EngineFlags,
) -> anyhow::Result<()> {
    let bot = Bot::new(adviser.options()?);
    let mut options = AdviceOptions {
        visits: flags.visits,
        moves: args.top.into(),
    };
    let bar = progress_bar(1);
    let control = match flags.move_time {
        Some(time) => {
            options.visits = Some(u32::MAX);
            Control::new().with_time_limit(time)
        }
        None => Control::new().with_progress(|progress| show_progress(&bar, progress)),
    };
    report.advise(&bot, &options, control)?;
    bar.finish_and_clear();
    report.set_network_name(adviser.name());
    Ok(())
}
