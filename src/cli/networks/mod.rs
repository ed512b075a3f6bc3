//! `go-gtp networks`: lists the known networks, and downloads one. Nothing else in the program uses
//! the internet.

mod download;
mod known;
#[cfg(test)]
mod tests;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use self::known::{KNOWN, Known};
use super::adviser::ADVICE_NETWORK;
use super::folders::data_folder;
use super::terminal::{cannot_write, note};
use crate::files::{self, Destination, Replace};
use crate::text::printable;

const RELEASES: &str = "https://github.com/lightvector/KataGo/releases/download";

#[derive(Debug, clap::Args)]
#[command(after_help = "Networks are kept in your data folder, \
                  or in the folder that GO_GTP_NETWORKS names.")]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Download a network, so that --model takes its name
    Fetch {
        #[arg(value_parser = KNOWN.map(|known| known.name))]
        name: String,
        /// Where KataGo's release files are, or a copy of them
        #[arg(long, value_name = "URL", default_value = RELEASES)]
        #[arg(env = "GO_GTP_MIRROR", hide_env_values = true)]
        mirror: String,
    },
}

pub fn run(args: &Args, force: bool) -> anyhow::Result<()> {
    let text = match &args.action {
        None => list(&folder()?),
        Some(Action::Fetch { name, mirror }) => {
            let known =
                Known::named(name).with_context(|| format!("no network is called {name}"))?;
            download::check_proxies()?;
            let agent = download::config().build().new_agent();
            let path = fetch(known, mirror, &folder()?, &agent, force)?;
            let usage = if name == ADVICE_NETWORK {
                "review, show, solve and hints now use it. To play with it, add"
            } else {
                "Use it with"
            };
            format!("{name} is in {}. {usage} --model {name}.\n", shown(&path))
        }
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

/// The file that `--model` means: an existing one, or else a fetched network of that name.
pub fn resolve(model: &Path) -> anyhow::Result<PathBuf> {
    let is_file = model.exists() && !model.is_dir();
    let Some(known) = model.to_str().and_then(Known::named).filter(|_| !is_file) else {
        return Ok(model.to_owned());
    };
    let name = known.name;
    let path = folder()?.join(known.file_name());
    ensure!(
        path.exists(),
        "the network {name} has not been fetched: run `go-gtp networks fetch {name}`"
    );
    Ok(path)
}

/// A known network's file, if it has been fetched, whatever the current folder holds.
pub fn fetched_file(name: &str) -> Option<PathBuf> {
    let path = folder().ok()?.join(Known::named(name)?.file_name());
    path.exists().then_some(path)
}

pub fn is_fetched(name: &str) -> bool {
    Known::named(name).is_some() && resolve(Path::new(name)).is_ok()
}

fn folder() -> anyhow::Result<PathBuf> {
    data_folder("networks", "GO_GTP_NETWORKS")
}

fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}

fn list(folder: &Path) -> String {
    let mut text = "name       size  state        what it is\n".to_owned();
    for known in &KNOWN {
        let state = match folder.join(known.file_name()).metadata() {
            Ok(file) if file.len() == known.bytes => "fetched",
            Ok(_) => "damaged",
            Err(_) => "not fetched",
        };
        let megabytes = (known.bytes as f64 / 1e6).round();
        text += &format!(
            "{:7}  {megabytes:3} MB  {state:11}  {}\n",
            known.name, known.description
        );
    }
    format!(
        "{text}\nThey are kept in {}. Get one with `go-gtp networks fetch NAME`.\n",
        shown(folder)
    )
}

/// Nothing reaches the disk until it has been checked. A sound copy that is there already is kept,
/// and any other file of that name is set aside.
fn fetch(
    known: &Known,
    mirror: &str,
    folder: &Path,
    agent: &ureq::Agent,
    force: bool,
) -> anyhow::Result<PathBuf> {
    let path = folder.join(known.file_name());
    if fs::read(&path).is_ok_and(|bytes| known.check(&bytes).is_ok()) {
        return Ok(path);
    }
    let url = format!("{}/{}", mirror.trim_end_matches('/'), known.path);
    let template = "{wide_bar} {decimal_bytes}/{decimal_total_bytes}, {eta} left";
    let progress =
        ProgressBar::new(known.bytes).with_style(ProgressStyle::with_template(template)?);
    let attempt = || {
        if folder.exists() {
            // A name that cannot be written is refused before the download, not after it.
            Destination::of(&path).with_context(|| cannot_write(&path))?;
        }
        // One byte more than is expected shows a file that is too long.
        let bytes = download::get(agent, &url, known.bytes + 1, &progress)?;
        progress.finish_and_clear();
        known.check(&bytes)?;
        store(folder, &path, &bytes, force).with_context(|| cannot_write(&path))
    };
    if let Err(cause) = attempt() {
        progress.finish_and_clear();
        bail!(
            "cannot fetch {}: {cause:#}. To get it by hand, \
             download {RELEASES}/{} and save it as {}",
            known.name,
            known.path,
            path.display()
        );
    }
    Ok(path)
}

fn store(folder: &Path, path: &Path, bytes: &[u8], force: bool) -> anyhow::Result<()> {
    fs::create_dir_all(folder)?;
    if !force && path.exists() {
        let aside = files::rename(path, files::numbered(path, ".old"))?;
        note(format!(
            "go-gtp: the file that had its name is now {}",
            shown(&aside)
        ));
    }
    Ok(files::write(
        path,
        bytes,
        Replace::Nothing.or_forced(force),
    )?)
}
