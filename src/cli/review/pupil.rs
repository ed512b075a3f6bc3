//! `--player`: reads every record first, and then reviews one person's games.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{anyhow, ensure};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::Value;

use super::{Run, Source};
use crate::cli::listing::ListedFile;
use crate::cli::terminal::note;
use crate::play::Seat;
use crate::report::PupilReport;
use crate::review::{GameDate, GameSource, Pupil, Selection};
use crate::sgf::Record;
use crate::text::{json_line, printable};

/// The bytes of a file's name that are escaped in a link to it.
const ESCAPED_IN_LINKS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
/// A kept game's name starts with its time, in seconds since 1970.
const TIME_STAMP_DIGITS: usize = 10;

struct ReadGame<'a> {
    source: Source<'a>,
    record: Record,
}

pub(super) fn follow(run: &mut Run<'_>, files: &[ListedFile]) -> anyhow::Result<()> {
    let mut failures = Vec::new();
    let mut games = read_all(run, files, &mut failures);
    ensure!(!games.is_empty(), "no game could be read");
    // Of equal copies the first is taken. A copy's name is mostly the original's with more added.
    games.sort_by_key(|game| game.source.path.as_os_str().len());
    let records: Vec<&Record> = games.iter().map(|game| &game.record).collect();
    let mut selection = Selection::new(&records, &run.args.players, run.args.color)?;
    selection
        .games
        .sort_by_key(|&(index, _)| games[index].source);
    if !selection.similar_names.is_empty() {
        note(printable(&format!(
            "go-gtp: not taken for {}: {}; add --player for each name that is the same person's",
            selection.name,
            selection.similar_names.join(", ")
        )));
    }

    let mut pupil = Pupil::new(selection.name);
    pupil.left_out = selection.left_out;
    for (place, &(index, color)) in (1..).zip(&selection.games) {
        let ReadGame { source, record } = &games[index];
        if run.args.is_beyond(record) {
            pupil.left_out.without_moves += 1;
            continue;
        }
        let title = format!("game {place} of {} ", selection.games.len());
        match run.review_game(*source, record.clone(), Some(color), &title) {
            Ok(reviewed) => {
                let origin = game_source(*source, record, reviewed.page.as_deref());
                pupil.add(&reviewed.record, reviewed.review, color, origin);
            }
            Err(cause) => failures.push(run.fail(*source, &cause)),
        }
    }
    pupil.left_out.failed = failures.len();
    let report = PupilReport::new(&pupil);
    ensure!(
        !pupil.games().is_empty(),
        "{} has no game to review. {}",
        pupil.name,
        report.left_out().unwrap_or_default()
    );
    let index = run.outputs.write_index(&pupil.name, || report.html());

    // The figures are printed even if the index cannot be written: they took long to make.
    let printed = print(&report, failures, run.args.json);
    if let Some(path) = index? {
        note(printable(&format!(
            "The index of the games is {}",
            path.display()
        )));
    }
    printed
}

/// Every game of every file.
fn read_all<'a>(
    run: &mut Run<'_>,
    files: &'a [ListedFile],
    failures: &mut Vec<Value>,
) -> Vec<ReadGame<'a>> {
    let mut games = Vec::new();
    for file in files {
        let whole_file = Source::whole_file(file);
        match file.read() {
            Ok(collection) => {
                let is_collection = collection.games().len() > 1;
                let game = |(number, &root)| ReadGame {
                    source: Source {
                        number: is_collection.then_some(number),
                        ..whole_file
                    },
                    record: collection.extract(root),
                };
                games.extend((1..).zip(collection.games()).map(game));
            }
            Err(cause) => failures.push(run.fail(whole_file, &anyhow!(cause))),
        }
    }
    games
}

/// The index is in the pages' folder, so a link is only a file's name.
fn game_source(source: Source<'_>, record: &Record, page: Option<&Path>) -> GameSource {
    let page_name = page.and_then(Path::file_name);
    GameSource {
        page: page_name
            .map(|name| percent_encode(name.as_encoded_bytes(), ESCAPED_IN_LINKS).to_string()),
        date: kept_date(source.path, record),
        ..source.for_reports()
    }
}

/// The record of a game that `play` has kept has no date, but its name does.
fn kept_date(path: &Path, record: &Record) -> Option<GameDate> {
    Seat::of(record)?;
    let stamp = path.file_name()?.to_str()?.split(['.', '-']).next()?;
    let seconds = stamp.parse().ok()?;
    GameDate::from_unix_time(seconds).filter(|_| stamp.len() == TIME_STAMP_DIGITS)
}

fn print(report: &PupilReport<'_>, failures: Vec<Value>, is_json: bool) -> anyhow::Result<()> {
    let text = if is_json {
        let mut line = serde_json::to_value(report)?;
        line["failures"] = failures.into();
        json_line(&line)?
    } else {
        report.text()
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
