//! The files that a review writes: where each goes, and what it may replace.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, ensure};

use super::{Args, Reviewed, annotate};
use crate::cli::listing::Listed;
use crate::cli::records::Inputs;
use crate::cli::{EngineFlags, note, printable};
use crate::files::{self, Destination, Kind, Origin, Replace, is_record_name, seal};
use crate::sgf::Record;

/// In a folder, `game.sgf` gets `game-reviewed.sgf`.
const REVIEWED: &str = "-reviewed";

/// Where one kind of output goes.
enum Target {
    /// The user chose the name, so it is used or refused.
    File(PathBuf),
    /// go-gtp chooses the names, and takes the next where one is taken.
    Folder(PathBuf),
}

pub struct Outputs {
    page: Option<Target>,
    record: Option<Target>,
    /// For each input, what its outputs in a folder are called.
    names: HashMap<PathBuf, OsString>,
    inputs: Inputs,
    /// What this run has written, which a later record of the run must not replace.
    written: HashSet<PathBuf>,
    force: bool,
}

impl Target {
    fn new(given: &Path, args: &Args, records: usize) -> anyhow::Result<Self> {
        let name = given.as_os_str().as_encoded_bytes();
        if given.is_dir() || (files::is_free(given) && given.to_string_lossy().ends_with(path::is_separator)) {
            return Ok(Self::Folder(given.to_owned()));
        }
        let is_page_name = given.extension().is_some_and(|ending| ending == "html" || ending == "htm");
        let could_be_folder = files::is_free(given) && !is_record_name(name) && !is_page_name;
        if could_be_folder && (records > 1 || args.files.iter().any(|input| input.is_dir())) {
            return Ok(Self::Folder(given.to_owned()));
        }
        ensure!(records <= 1, "{records} records were given, so {} must be a folder", given.display());
        Ok(Self::File(given.to_owned()))
    }

    fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }
}

impl Outputs {
    /// Refuses outputs that cannot be made, before any work is done. The reviewed records of an earlier run into the
    /// same folder are taken off the list, since they are outputs again.
    pub fn plan(args: &Args, listed: &mut Vec<Listed>, flags: &EngineFlags) -> anyhow::Result<Self> {
        let target = |given: &Option<PathBuf>| given.as_ref().map(|given| Target::new(given, args, listed.len()));
        let page = target(&args.html).transpose()?;
        let record = target(&args.sgf).transpose()?;
        if let Some(Target::Folder(folder)) = &record {
            drop_earlier_reviews(listed, folder);
        }
        let inputs = Inputs::new(listed.iter().map(|file| file.path.as_path()), flags);

        let chosen: Vec<&Path> = record.iter().chain(&page).filter_map(Target::file).collect();
        let mut destinations = Vec::new();
        for path in &chosen {
            inputs.check_output(path)?;
            destinations.push(Destination::of(path).with_context(|| format!("cannot write {}", path.display()))?);
        }
        if let [one, other] = &destinations[..] {
            ensure!(!one.is_same_file(other), "{} and {} name the same file", chosen[0].display(), chosen[1].display());
        }
        Ok(Self { page, record, names: output_names(listed), inputs, written: HashSet::new(), force: flags.force })
    }

    pub fn is_empty(&self) -> bool {
        self.page.is_none() && self.record.is_none()
    }

    /// Refuses a chosen name that the review of this record may not take.
    pub fn check(&self, record: &Record) -> anyhow::Result<()> {
        for (target, kind) in [(&self.record, Kind::Review), (&self.page, Kind::Page)] {
            if let Some(path) = target.as_ref().and_then(Target::file) {
                let unsealed = unsealed_review(path, record).filter(|_| kind == Kind::Review);
                files::check(path, self.replace(kind, unsealed.as_deref()))
                    .with_context(|| format!("cannot write {}", path.display()))?;
            }
        }
        Ok(())
    }

    pub fn write(&mut self, input: &Path, reviewed: &Reviewed<'_>) -> anyhow::Result<()> {
        let name = self.names.get(input).cloned().unwrap_or_default();
        if let Some(target) = &self.page {
            let page = seal::markup(Kind::Page, reviewed.page());
            let path = self.write_to(target, &name, Kind::Page, &page, reviewed.record)?;
            self.written.extend(path.canonicalize());
        }
        if let Some(target) = &self.record {
            let annotated = annotate::annotate(reviewed.record.clone(), &reviewed.move_nodes, &reviewed.review);
            let path =
                self.write_to(target, &name, Kind::Review, &seal::record(Kind::Review, annotated), reviewed.record)?;
            self.written.extend(path.canonicalize());
        }
        Ok(())
    }

    fn write_to(
        &self,
        target: &Target,
        name: &OsString,
        kind: Kind,
        text: &str,
        record: &Record,
    ) -> anyhow::Result<PathBuf> {
        let (suffix, ending) = if kind == Kind::Review { (REVIEWED, ".sgf") } else { ("", ".html") };
        let stem = match target {
            Target::File(path) => path.clone().into_os_string(),
            Target::Folder(folder) => [folder.join(name).into_os_string(), suffix.into()].into_iter().collect(),
        };
        let usual =
            target.file().map_or_else(|| files::numbered(&stem, ending).next().unwrap_or_default(), Path::to_owned);
        let unsealed = unsealed_review(&usual, record).filter(|_| kind == Kind::Review);
        let replace = self.replace(kind, unsealed.as_deref());
        let cannot_write = || format!("cannot write {}", usual.display());
        if target.file().is_some() {
            // Where a file system ignores case, two names only prove to be one file once it exists.
            ensure!(!self.has_written(&usual), "{} is the other output too", usual.display());
            files::write(&usual, text.as_bytes(), replace).with_context(cannot_write)?;
            return Ok(usual);
        }
        let names =
            files::numbered(&stem, ending).filter(|path| !self.inputs.contains(path) && !self.has_written(path));
        let path = files::write_first(names, text.as_bytes(), replace).with_context(cannot_write)?;
        if path != usual {
            note(printable(&format!(
                "go-gtp: {} is left as it is; the new one is {}",
                usual.display(),
                path.display()
            )));
        }
        Ok(path)
    }

    fn replace<'a>(&self, kind: Kind, unsealed: Option<&'a [u8]>) -> Replace<'a> {
        unsealed.map_or(Replace::Own(kind), Replace::Exactly).or_forced(self.force)
    }

    fn has_written(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.written.contains(&path))
    }
}

/// The file's contents, if it is a review from before seals that holds nothing but `record` and the review's own notes.
fn unsealed_review(path: &Path, record: &Record) -> Option<Vec<u8>> {
    let contents = files::read_existing(path).filter(|contents| Origin::of(contents) == Origin::Unknown)?;
    let mut old = Record::parse(&contents).ok().filter(|old| old.to_string().as_bytes() == contents)?;
    annotate::remove_earlier_review(&mut old);
    (old.to_string() == record.to_string()).then_some(contents)
}

/// Takes out the files in `folder` that are named as the review of another listed record, and look like one.
fn drop_earlier_reviews(listed: &mut Vec<Listed>, folder: &Path) {
    let names = output_names(listed);
    let names: HashSet<&OsString> = names.values().collect();
    let is_earlier_review = |path: &Path| {
        let stem = path.file_stem()?.to_str()?;
        let (name, number) = stem.rsplit_once(REVIEWED)?;
        let is_named_so = (number.is_empty() || number.parse::<i32>().is_ok()) && names.contains(&OsString::from(name));
        let is_in_folder = same_file::is_same_file(path::absolute(path).ok()?.parent()?, folder).ok()?;
        Some(is_named_so && is_in_folder && looks_reviewed(&files::read_existing(path)?))
    };
    listed.retain(|file| is_earlier_review(&file.path) != Some(true));
}

fn looks_reviewed(contents: &[u8]) -> bool {
    match Origin::of(contents) {
        Origin::Untouched(kind) | Origin::Edited(kind) => kind == Kind::Review,
        Origin::Unknown => String::from_utf8_lossy(contents).contains(annotate::SIGNATURE),
    }
}

/// Each record's name without its extension. Records that share one, in any case of letters, also get their folders'
/// names, and if that is not enough a number: `monday-round7`, `tuesday-round7`, `tuesday-round7-2`.
fn output_names(listed: &[Listed]) -> HashMap<PathBuf, OsString> {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_owned();
    let key = |name: &OsString| name.to_string_lossy().to_lowercase();
    let mut folders_by_stem: HashMap<String, HashSet<Option<&Path>>> = HashMap::new();
    for file in listed {
        folders_by_stem.entry(key(&stem(&file.path))).or_default().insert(file.path.parent());
    }
    let mut taken = HashSet::new();
    let mut names = HashMap::new();
    for Listed { path, .. } in listed {
        let is_shared = folders_by_stem[&key(&stem(path))].len() > 1;
        let folder = path.parent().and_then(Path::file_name).filter(|_| is_shared);
        let name = folder.map_or(stem(path), |folder| [folder, "-".as_ref(), &stem(path)].into_iter().collect());
        names.entry(path.clone()).or_insert_with(|| {
            let mut numbered = files::numbered(&name, "").map(PathBuf::into_os_string);
            numbered.find(|name| taken.insert(key(name))).unwrap_or(name.clone())
        });
    }
    names
}
