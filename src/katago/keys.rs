//! Reading and changing a [`Config`] by the names in the table.

use std::fmt;

use super::config::{Config, Protocol};
use super::key::{Key, Kind};
use super::table::SECTIONS;
use super::values::{Flag, Values};

/// An unknown name is taken for a misspelling of a key that is at most this many edits away.
const MOST_TYPOS: usize = 2;
/// No key is nearly so long, so a longer name is not compared with them.
const LONGEST_NAME: usize = 100;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ConfigError {
    #[error("{0:.60?} is not a parameter{hint}", hint = spelling_hint(.0))]
    Unknown(String),
    #[error("{key} must be {expected}, not {value:.60?}")]
    Value {
        key: &'static str,
        expected: String,
        value: String,
    },
}

/// A setting that was taken and has no effect, or not all of it. The user must be told.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Unused {
    name: String,
    reason: String,
}

/// What became of a setting: it is in force or cannot matter, it is unused, or it is refused.
pub(crate) type Outcome = Result<Option<Unused>, ConfigError>;

impl Unused {
    fn new(name: &str, reason: impl Into<String>) -> Self {
        Self {
            name: name.to_owned(),
            reason: reason.into(),
        }
    }

    /// For where an unknown key is no error, since it may be that of a later KataGo.
    pub fn if_unknown(outcome: Outcome) -> Outcome {
        let Err(ConfigError::Unknown(name)) = outcome else {
            return outcome;
        };
        let reason = format!("there is no such key{}", spelling_hint(&name));
        Ok(Some(Self::new(&name, reason)))
    }

    pub fn warn(&self) {
        tracing::warn!("{self}");
    }
}

impl fmt::Display for Unused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name.escape_debug().to_string();
        write!(f, "{name:.60} is unused: {}", self.reason)
    }
}

pub(super) fn all_keys() -> impl Iterator<Item = &'static Key> {
    SECTIONS.iter().flat_map(|section| section.keys)
}

fn find_key(name: &str) -> Result<&'static Key, ConfigError> {
    let key = all_keys().find(|key| key.is_named(name));
    key.ok_or_else(|| ConfigError::Unknown(name.to_owned()))
}

/// Names the key that was probably meant, or is empty.
fn spelling_hint(name: &str) -> String {
    if name.len() > LONGEST_NAME {
        return String::new();
    }
    let name = name.to_lowercase();
    let typos = |key: &&Key| strsim::osa_distance(&key.name.to_lowercase(), &name);
    match all_keys().min_by_key(typos) {
        Some(key) if typos(&key) <= MOST_TYPOS => format!(" (is {} meant?)", key.name),
        _ => String::new(),
    }
}

impl Config {
    /// For `kata-list-params`: the keys that GTP can change, and the others that have a value.
    pub fn listed_names() -> impl Iterator<Item = &'static str> {
        let is_listed = |key: &&Key| match key.kind {
            Kind::Works { scope, .. } => scope.is_live_in(Protocol::Gtp),
            Kind::Moot { usual } | Kind::Unused { usual } => usual.is_some(),
        };
        all_keys().filter(is_listed).map(|key| key.name)
    }

    /// The keys that work and have other values than in `defaults`, with those values.
    pub fn differences_from(&self, defaults: &Self) -> Vec<(&'static str, String)> {
        let difference = |key: &Key| match key.kind {
            Kind::Works { get, .. } if get(self) != get(defaults) => Some((key.name, get(self))),
            _ => None,
        };
        all_keys().filter_map(difference).collect()
    }

    pub fn get(&self, name: &str) -> Result<String, ConfigError> {
        let key = find_key(name)?;
        Ok(match key.kind {
            Kind::Works { get, .. } => get(self),
            Kind::Moot { usual } | Kind::Unused { usual } => {
                let given = self.idle_values.get(key.name).map(String::as_str);
                given.or(usual).unwrap_or_default().to_owned()
            }
        })
    }

    /// Takes a setting before the engine starts. Changes nothing if it fails.
    pub fn set(&mut self, name: &str, value: &str) -> Outcome {
        self.take(name, value.trim(), true)
    }

    /// As [`Self::set`], once the engine runs.
    pub fn set_live(&mut self, name: &str, value: &str) -> Outcome {
        self.take(name, value.trim(), false)
    }

    fn take(&mut self, name: &str, value: &str, is_start: bool) -> Outcome {
        let key = find_key(name)?;
        let refusal = |expected: String| ConfigError::Value {
            key: key.name,
            expected,
            value: value.to_owned(),
        };
        match key.kind {
            Kind::Works {
                scope,
                set,
                expected,
                ..
            } => {
                let mut changed = self.clone();
                set(&mut changed, value).ok_or_else(|| refusal(expected()))?;
                if changed == *self {
                    return Ok(None);
                }
                if !scope.includes(self.protocol) {
                    return Ok(Some(Unused::new(name, self.protocol.lacks_key())));
                }
                if !is_start && !scope.is_live_in(self.protocol) {
                    return Ok(Some(Unused::new(name, "it is read only at the start")));
                }
                *self = changed;
                Ok(None)
            }
            Kind::Moot { .. } => {
                self.idle_values.insert(key.name, value.to_owned());
                Ok(None)
            }
            Kind::Unused { usual } => {
                let is_usual = usual.map_or(Ok(false), |usual| is_same(value, usual));
                let is_usual = is_usual.map_err(refusal)?;
                self.idle_values.insert(key.name, value.to_owned());
                Ok((!is_usual).then(|| Unused::new(name, key.note)))
            }
        }
    }
}

impl Protocol {
    fn lacks_key(self) -> &'static str {
        match self {
            Self::Gtp => "only `analysis` reads it",
            Self::Json => "only `gtp` reads it",
        }
    }
}

/// Compares flags as flags and numbers as numbers. The error says which `value` should have been.
fn is_same(value: &str, usual: &str) -> Result<bool, String> {
    if let Some(usual) = Flag.read(usual) {
        return Ok(Flag.read(value).ok_or_else(|| Flag.expected())? == usual);
    }
    if let Ok(usual) = usual.parse::<f64>() {
        return Ok(value.parse::<f64>().map_err(|_| "a number")? == usual);
    }
    Ok(value.eq_ignore_ascii_case(usual))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report(outcome: Outcome) -> String {
        Unused::if_unknown(outcome).unwrap().unwrap().to_string()
    }

    #[test]
    fn no_name_has_two_rows() {
        for key in all_keys() {
            let rows = all_keys().filter(|other| other.is_named(key.name));
            assert_eq!(rows.count(), 1, "{}", key.name);
        }
    }

    #[test]
    fn every_listed_key_takes_back_in_silence_the_value_that_it_shows() {
        let mut config = Config::katago_gtp();
        for name in Config::listed_names() {
            let shown = config.get(name).unwrap();
            assert_eq!(config.set_live(name, &shown), Ok(None), "{name}");
            assert_eq!(config.get(name).unwrap(), shown, "{name}");
        }
    }

    #[test]
    fn a_key_for_the_start_is_reported_later_and_changes_nothing() {
        for (name, value) in [("defaultBoardSize", "9"), ("koRule", "POSITIONAL")] {
            let mut config = Config::default();
            assert!(report(config.set_live(name, value)).ends_with("only at the start"));
            assert_eq!(config, Config::default());
            assert_eq!(config.set(name, value), Ok(None));
            assert_ne!(config, Config::default());
        }
    }

    #[test]
    fn a_number_is_refused_outside_its_range() {
        let mut config = Config::default();
        let error = config.set("cpuctExploration", "11").unwrap_err();
        assert!(error.to_string().contains("from 0 to 10"), "{error}");
        assert!(config.set("cpuctExploration", "NaN").is_err());
        assert_eq!(config, Config::default());
    }

    #[test]
    fn a_key_of_the_other_protocol_is_reported() {
        let outcome = Config::katago_analysis().set("resignThreshold", "-0.5");
        assert_eq!(
            report(outcome),
            "resignThreshold is unused: only `gtp` reads it"
        );
    }

    #[test]
    fn an_unused_key_is_reported_unless_it_asks_for_what_happens_anyway() {
        let mut config = Config::default();
        assert_eq!(config.set("useGraphSearch", "False"), Ok(None));
        assert_eq!(config.set("avoidRepeatedPatternUtility", "0.00"), Ok(None));
        assert!(report(config.set("useGraphSearch", "true")).contains("a tree"));
        assert!(report(config.set("avoidSgf2PatternDirs", "games")).starts_with("avoidSgf2Pat"));
        assert!(config.set("useGraphSearch", "perhaps").is_err());
        assert_eq!(config.get("useGraphSearch").unwrap(), "true");
    }

    #[test]
    fn a_key_of_a_gpu_is_taken_in_silence() {
        assert_eq!(
            Config::default().set("cudaDeviceToUseThread3", "1"),
            Ok(None)
        );
    }

    #[test]
    fn a_misspelt_key_is_reported_with_the_right_spelling() {
        let mut config = Config::default();
        assert!(report(config.set("maxvisist", "5")).ends_with("(is maxVisits meant?)"));
        assert_eq!(
            report(config.set("x\ny", "5")),
            r"x\ny is unused: there is no such key"
        );
    }
}
