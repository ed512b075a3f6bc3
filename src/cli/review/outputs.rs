//! The files that a review writes.

use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::{Args, Reviewed, annotate};
use crate::cli::listing::Listed;
use crate::cli::{EngineFlags, records};

/// Those for one record.
pub struct Outputs {
    page: Option<PathBuf>,
    record: Option<PathBuf>,
}

impl Outputs {
    /// Refuses, before any work is done, outputs that cannot be made or that would lose something.
    pub fn plan(args: &Args, files: &[Listed], flags: &EngineFlags) -> anyhow::Result<Vec<Self>> {
        for given in args.html.iter().chain(&args.sgf).filter(|_| files.len() > 1) {
            ensure!(
                given.is_dir(),
                "{} records were given, so {} must be a folder that exists",
                files.len(),
                given.display()
            );
        }
        let place = |given: &Path, file: &Listed, ending: &str| {
            let mut name = file.path.file_stem().unwrap_or_default().to_owned();
            name.push(ending);
            if given.is_dir() { given.join(name) } else { given.to_owned() }
        };
        let for_file = |file| Self {
            page: args.html.as_deref().map(|given| place(given, file, ".html")),
            record: args.sgf.as_deref().map(|given| place(given, file, "-reviewed.sgf")),
        };
        let plan: Vec<Self> = files.iter().map(for_file).collect();
        let inputs: Vec<PathBuf> = files.iter().flat_map(|file| flags.inputs_with(&file.path)).collect();
        let paths: Vec<&Path> = plan.iter().flat_map(Self::paths).collect();
        if !paths.is_empty() {
            records::check_outputs(&paths, &inputs)?;
        }
        plan.iter().filter_map(|outputs| outputs.page.as_deref()).try_for_each(records::check_not_a_record)?;
        Ok(plan)
    }

    fn paths(&self) -> impl Iterator<Item = &Path> {
        self.record.iter().chain(&self.page).map(PathBuf::as_path)
    }

    pub fn is_empty(&self) -> bool {
        self.paths().next().is_none()
    }

    pub fn write(&self, reviewed: &Reviewed<'_>) -> anyhow::Result<()> {
        if let Some(path) = &self.page {
            records::write(path, &reviewed.page())?;
        }
        if let Some(path) = &self.record {
            // Where a file system ignores case, two names only prove to be one file once it exists.
            records::check_outputs(&Vec::from_iter(self.paths()), &[])?;
            let annotated = annotate::annotate(reviewed.record.clone(), &reviewed.move_nodes, &reviewed.review);
            records::write(path, &annotated.to_string())?;
        }
        Ok(())
    }
}
