//! Which network gives advice: the one that `--model` names, or else the best at hand.
//!
//! Whatever plays or counts goes by [`EngineFlags::options`] alone, so that a seed and a count are
//! the same on every machine.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::anyhow;

use super::flags::{EMBEDDED, EngineFlags, model_name};
use super::networks;
use super::terminal::note;
use crate::bot::Options;
use crate::net::NetworkError;

/// The network that advice takes once it is fetched.
pub const ADVICE_NETWORK: &str = "b10c384";
/// Without `--seed`, so that the advice on a position is the same every time.
const DEFAULT_SEED: u64 = 0;

pub struct Adviser {
    flags: EngineFlags,
    name: String,
    choice: Choice,
}

enum Choice {
    /// By `--model`.
    Named,
    Fetched(PathBuf),
    /// For want of a better one.
    Embedded,
}

impl Adviser {
    /// Loads nothing yet.
    pub fn choose(flags: &EngineFlags) -> Self {
        let (name, choice) = match (&flags.model, networks::fetched_file(ADVICE_NETWORK)) {
            (Some(model), _) => (model_name(model), Choice::Named),
            (None, Some(file)) => (ADVICE_NETWORK.to_owned(), Choice::Fetched(file)),
            (None, None) => (EMBEDDED.to_owned(), Choice::Embedded),
        };
        Self {
            flags: flags.clone(),
            name,
            choice,
        }
    }

    /// The network, as reports name it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the embedded network is used only because no other is at hand.
    pub fn is_last_resort(&self) -> bool {
        matches!(self.choice, Choice::Embedded)
    }

    /// Loads the network.
    pub fn options(&self) -> anyhow::Result<Options> {
        let options = match &self.choice {
            Choice::Fetched(file) => self.fetched_options(file)?,
            Choice::Named | Choice::Embedded => self.flags.options()?,
        };
        Ok(Options {
            seed: options.seed.or(Some(DEFAULT_SEED)),
            ..options
        })
    }

    /// Nobody asked for this file, so a failure says how to mend it and how to do without it.
    fn fetched_options(&self, file: &Path) -> anyhow::Result<Options> {
        // First without it, so that the faults of the other flags are not laid at its door.
        self.flags.options()?;
        let flags = self.flags.with_model(Some(file.to_owned()));
        flags.options().map_err(|error| {
            let Some(cause) = error.downcast_ref::<NetworkError>() else {
                return error;
            };
            anyhow!(
                "the fetched network {} is damaged or cannot be read ({cause}): get it again with \
                 `go-gtp networks fetch {ADVICE_NETWORK}`, or do without it by --model {EMBEDDED}",
                file.display()
            )
        })
    }

    /// How to get a better network, if there is one to get and a person is there to read it.
    pub fn recommendation(&self) -> Option<String> {
        let is_on_a_terminal = io::stdout().is_terminal() && io::stderr().is_terminal();
        (self.is_last_resort() && is_on_a_terminal)
            .then(|| format!("For stronger advice, run `go-gtp networks fetch {ADVICE_NETWORK}`."))
    }

    /// Prints the [`Self::recommendation`]. A run does so once, at its end.
    pub fn recommend(&self) {
        if let Some(recommendation) = self.recommendation() {
            note(recommendation);
        }
    }
}
