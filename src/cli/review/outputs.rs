//! The files that a review writes, and what they may replace.
//!
//! [`Outputs::plan`] runs once, [`Outputs::check`] before each game's review, and
//! [`Outputs::write`] after it. The first two refuse early what the last would refuse, since a
//! review may take minutes.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::Source;
use super::args::Args;
use super::names::{
    GAME_INFIX, INDEX_STEM, REVIEWED_SUFFIX, drop_earlier_reviews, drop_problem_sets,
    original_name, output_names,
};
use super::target::Target;
use crate::cli::flags::EngineFlags;
use crate::cli::listing::ListedFile;
use crate::cli::records::Inputs;
use crate::cli::terminal::{cannot_write, note};
use crate::files::{self, Destination, GameId, Kind, Origin, Replace, seal};
use crate::report::{ProblemSet, ReviewReport, remove_earlier_review};
use crate::sgf::Record;
use crate::text::printable;

pub(super) struct Outputs {
    page: Option<Target>,
    record: Option<Target>,
    problems: Option<PathBuf>,
    /// Whether the pages' folder gets an index.
    has_index: bool,
    /// For each input, what its outputs in a folder are called.
    names: HashMap<PathBuf, OsString>,
    inputs: Inputs,
    /// What this run has written, which a later record of the run must not replace.
    written: HashSet<PathBuf>,
    force: bool,
}

/// A page or a reviewed record, sealed and ready to be written.
struct Output<'a> {
    kind: Kind,
    text: String,
    /// The game that was reviewed, and its record without any earlier review.
    input: Source<'a>,
    source: &'a Record,
}

impl Outputs {
    /// Refuses outputs that cannot be made. The reviewed records of an earlier run into the same
    /// folder are taken off the list, since they are outputs again. So are exported problems, unless
    /// one such file is all that was asked for.
    pub fn plan(
        args: &Args,
        listed: &mut Vec<ListedFile>,
        flags: &EngineFlags,
    ) -> anyhow::Result<Self> {
        let is_one_named_file = matches!(&listed[..], [only] if args.files == [only.path.clone()]);
        if !is_one_named_file {
            drop_problem_sets(listed);
            ensure!(
                !listed.is_empty(),
                "there are only exported problems to review, and no games"
            );
        }
        let target = |given: &Path| {
            if args.follows_a_player() {
                Target::for_player(given)
            } else {
                Target::new(given, &args.files, listed.len())
            }
        };
        let page = args.html.as_deref().map(target).transpose()?;
        let record = args.sgf.as_deref().map(target).transpose()?;

        let mut chosen_files = Vec::new();
        for target in record.iter().chain(&page) {
            match target {
                Target::File(path) => chosen_files.push(path.as_path()),
                Target::Folder(folder) => drop_earlier_reviews(listed, folder),
            }
        }
        // A name in a folder that this run is to make cannot be looked at yet, and is surely free.
        let is_in_new_folder = |path: &Path| {
            let mut targets = record.iter().chain(&page);
            targets.any(|target| target.will_make_folder_of(path))
        };
        let problems = args
            .problems
            .as_deref()
            .filter(|path| !is_in_new_folder(path));
        chosen_files.extend(problems);
        let inputs = Inputs::new(listed.iter().map(|file| file.path.as_path()), flags);
        check_chosen_files(&chosen_files, &inputs)?;
        if let Some(path) = problems {
            files::check(path, problems_replace(flags.force))
                .with_context(|| cannot_write(path))?;
        }
        Ok(Self {
            page,
            record,
            problems: args.problems.clone(),
            has_index: args.follows_a_player(),
            names: output_names(listed),
            inputs,
            written: HashSet::new(),
            force: flags.force,
        })
    }

    pub fn has_files_for_each_game(&self) -> bool {
        self.page.is_some() || self.record.is_some()
    }

    /// Refuses a chosen name that the review of this record may not take.
    pub fn check(&self, input: &Path, source: &Record) -> anyhow::Result<()> {
        for (target, kind) in [(&self.record, Kind::Review), (&self.page, Kind::Page)] {
            let Some(Target::File(path)) = target else {
                continue;
            };
            // The shell turns `--sgf *-reviewed.sgf` into the name of some other record's review,
            // which nobody means to lose.
            let is_named_for_another =
                original_name(path).is_some_and(|name| Some(name) != input.file_stem());
            let usual = if is_named_for_another {
                Replace::OwnOfGame(kind, GameId::of(source))
            } else {
                Replace::Own(kind)
            };
            let unsealed = unsealed_review(path, kind, source);
            files::check(path, self.replace(usual, unsealed.as_deref())).with_context(|| {
                let input = input.display();
                format!("cannot write the review of {input} to {}", path.display())
            })?;
        }
        Ok(())
    }

    /// Returns where the page is, if one was asked for.
    pub fn write(
        &mut self,
        input: Source<'_>,
        source: &Record,
        report: &ReviewReport<'_>,
    ) -> anyhow::Result<Option<PathBuf>> {
        let mut page = None;
        for (target, kind) in [(&self.page, Kind::Page), (&self.record, Kind::Review)] {
            let Some(target) = target else { continue };
            let text = match kind {
                Kind::Page => seal::markup(kind, GameId::of(source), report.html()),
                _ => seal::record(kind, report.annotated_record()),
            };
            let output = Output {
                kind,
                text,
                input,
                source,
            };
            let path = match target {
                Target::File(path) => self.write_file(path, &output)?,
                Target::Folder(folder) => self.write_in_folder(folder, &output)?,
            };
            if let Ok(path) = path.canonicalize() {
                self.written.insert(path);
            }
            if kind == Kind::Page {
                page = Some(path);
            }
        }
        Ok(page)
    }

    /// Puts a player's index beside the pages, if there are any, and returns where.
    pub fn write_index(
        &self,
        player: &str,
        html: impl FnOnce() -> String,
    ) -> anyhow::Result<Option<PathBuf>> {
        let Some(Target::Folder(folder)) = &self.page else {
            return Ok(None);
        };
        let id = GameId::of_player(player);
        let text = seal::markup(Kind::Index, id, html());
        let replace = self.replace(Replace::OwnOfGame(Kind::Index, id), None);
        let stem = folder.join(INDEX_STEM).into_os_string();
        self.write_numbered(&stem, ".html", &text, replace)
            .map(Some)
    }

    /// Writes the problems if they were asked for, and returns what the user should be told.
    pub fn write_problems(&self, problems: &ProblemSet) -> anyhow::Result<Option<String>> {
        let Some(path) = &self.problems else {
            return Ok(None);
        };
        let name = path.display();
        let Some(record) = problems.record() else {
            return Ok(Some(format!(
                "No listed mistake is clear enough for a problem, so {name} is not written"
            )));
        };
        ensure!(!self.has_written(path), "{name} is another output too");
        let text = seal::record(Kind::Problems, record.clone());
        files::write(path, text.as_bytes(), problems_replace(self.force))
            .with_context(|| cannot_write(path))?;
        Ok(Some(match problems.len() {
            1 => format!("1 problem is in {name}"),
            count => format!("{count} problems are in {name}"),
        }))
    }

    fn write_file(&self, path: &Path, output: &Output<'_>) -> anyhow::Result<PathBuf> {
        // Where a file system ignores case, two names only prove to be one file once it exists.
        ensure!(
            !path.is_file() || !self.has_written(path),
            "{} is the other output too",
            path.display()
        );
        let unsealed = unsealed_review(path, output.kind, output.source);
        let replace = self.replace(Replace::Own(output.kind), unsealed.as_deref());
        files::write(path, output.text.as_bytes(), replace).with_context(|| cannot_write(path))?;
        Ok(path.to_owned())
    }

    fn write_in_folder(&self, folder: &Path, output: &Output<'_>) -> anyhow::Result<PathBuf> {
        let name = &self.names[output.input.path];
        let mut stem = folder.join(name).into_os_string();
        if let Some(number) = output.input.number {
            stem.push(format!("{GAME_INFIX}{number}"));
        } else if self.has_index
            && output.kind == Kind::Page
            && name.eq_ignore_ascii_case(INDEX_STEM)
        {
            stem.push(GAME_INFIX);
        }
        let extension = if output.kind == Kind::Review {
            stem.push(REVIEWED_SUFFIX);
            ".sgf"
        } else {
            ".html"
        };
        let usual_path = files::numbered(&stem, extension).next().unwrap_or_default();
        let unsealed = unsealed_review(&usual_path, output.kind, output.source);
        let of_same_game = Replace::OwnOfGame(output.kind, GameId::of(output.source));
        let replace = self.replace(of_same_game, unsealed.as_deref());

        fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
        self.write_numbered(&stem, extension, &output.text, replace)
    }

    /// Takes the usual name, or else the first numbered one that may be written.
    fn write_numbered(
        &self,
        stem: &OsStr,
        extension: &str,
        text: &str,
        replace: Replace<'_>,
    ) -> anyhow::Result<PathBuf> {
        let usual_path = files::numbered(stem, extension).next().unwrap_or_default();
        let paths = files::numbered(stem, extension)
            .filter(|path| !self.inputs.contains(path) && !self.has_written(path));
        let path = files::write_first(paths, text.as_bytes(), replace)
            .with_context(|| cannot_write(&usual_path))?;
        if path != usual_path {
            note(printable(&format!(
                "go-gtp: {} is left as it is; the new one is {}",
                usual_path.display(),
                path.display()
            )));
        }
        Ok(path)
    }

    /// What an output may replace: anything with `--force`, or the [`unsealed_review`] that has its
    /// name, or else the `usual`.
    fn replace<'a>(&self, usual: Replace<'a>, unsealed: Option<&'a [u8]>) -> Replace<'a> {
        let unforced = unsealed.map_or(usual, Replace::Exactly);
        unforced.or_forced(self.force)
    }

    fn has_written(&self, path: &Path) -> bool {
        path.canonicalize()
            .is_ok_and(|path| self.written.contains(&path))
    }
}

fn problems_replace(force: bool) -> Replace<'static> {
    Replace::Own(Kind::Problems).or_forced(force)
}

/// Refuses a file that is an input, that cannot be reached, or that is named for two outputs.
fn check_chosen_files(paths: &[&Path], inputs: &Inputs) -> anyhow::Result<()> {
    let mut destinations = Vec::new();
    for path in paths {
        inputs.check_output(path)?;
        let destination = Destination::of(path).with_context(|| cannot_write(path))?;
        for (earlier, earlier_destination) in paths.iter().zip(&destinations) {
            ensure!(
                !destination.is_same_file(earlier_destination),
                "{} and {} name the same file; a new folder's name ends in /",
                earlier.display(),
                path.display()
            );
        }
        destinations.push(destination);
    }
    Ok(())
}

/// The file's contents, if it is a reviewed record with no seal that holds nothing but `source` and
/// the review's own notes. Replacing it loses nobody's work.
fn unsealed_review(path: &Path, kind: Kind, source: &Record) -> Option<Vec<u8>> {
    if kind != Kind::Review {
        return None;
    }
    let contents = files::read_existing(path)?;
    if Origin::of(&contents) != Origin::Unknown {
        return None;
    }
    let mut record = Record::parse(&contents).ok()?;
    // Another program has saved the file if it is not spelt as go-gtp would write it.
    if record.to_string().as_bytes() != contents {
        return None;
    }
    remove_earlier_review(&mut record);
    (record.to_string() == source.to_string()).then_some(contents)
}
