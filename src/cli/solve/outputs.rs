//! The files of `--sgf` and `--svg`.

use std::path::Path;

use anyhow::{Context, ensure};

use super::Args;
use crate::cli::flags::EngineFlags;
use crate::cli::listing::ListedFile;
use crate::cli::records::Inputs;
use crate::cli::svg_file;
use crate::cli::terminal::cannot_write;
use crate::files::{self, GameId, Kind, Replace, seal};
use crate::report::SolutionReport;
use crate::solve::Solution;

pub struct Outputs<'a> {
    sgf: Option<&'a Path>,
    svg: Option<&'a Path>,
    force: bool,
    /// Those that are to be written.
    solutions: Vec<Solution>,
}

impl<'a> Outputs<'a> {
    /// Refuses an output that cannot be written, before any work is done.
    pub fn plan(
        args: &'a Args,
        inputs: &[ListedFile],
        flags: &EngineFlags,
    ) -> anyhow::Result<Self> {
        let outputs = Self {
            sgf: args.sgf.as_deref(),
            svg: args.svg.as_deref(),
            force: flags.force,
            solutions: Vec::new(),
        };
        ensure!(
            outputs.svg.is_none() || inputs.len() == 1,
            "--svg draws one problem, and {} files were given",
            inputs.len()
        );
        if let Some(svg) = outputs.svg {
            svg_file::check_name(svg)?;
        }
        if let (Some(sgf), Some(svg)) = (outputs.sgf, outputs.svg) {
            ensure!(
                std::path::absolute(sgf)? != std::path::absolute(svg)?,
                "--sgf and --svg name the same file"
            );
        }
        let inputs = Inputs::new(inputs.iter().map(|file| file.path.as_path()), flags);
        for (path, kind) in outputs.files() {
            inputs.check_output(path)?;
            files::check(path, outputs.replaces(kind)).with_context(|| cannot_write(path))?;
        }
        Ok(outputs)
    }

    fn files(&self) -> impl Iterator<Item = (&'a Path, Kind)> + use<'a> {
        let sgf = self.sgf.map(|path| (path, Kind::Solution));
        let svg = self.svg.map(|path| (path, Kind::Picture));
        sgf.into_iter().chain(svg)
    }

    fn replaces(&self, kind: Kind) -> Replace<'static> {
        Replace::Own(kind).or_forced(self.force)
    }

    pub fn add(&mut self, solution: Solution) {
        if self.sgf.is_some() || self.solutions.is_empty() {
            self.solutions.push(solution);
        }
    }

    pub fn write(self) -> anyhow::Result<()> {
        for (path, kind) in self.files() {
            let first = self.solutions.first().with_context(|| {
                format!("nothing was solved, so {} is not written", path.display())
            })?;
            let text = if kind == Kind::Picture {
                seal::markup(kind, GameId::default(), SolutionReport::new(first).svg())
            } else {
                seal::record(kind, SolutionReport::collection(&self.solutions))
            };
            files::write(path, text.as_bytes(), self.replaces(kind))
                .with_context(|| cannot_write(path))?;
        }
        Ok(())
    }
}
