//! `-config` and `-override-config`, and the config that they make together with our own flags.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::Context;

use super::config_file::{self, Contents, Setting};
use crate::cli::flags::EngineFlags;
use crate::game::{RuleSet, Rules, Settings};
use crate::katago::{Config, Unused};
use crate::text::printable;

#[derive(Debug, clap::Args)]
pub struct ConfigArgs {
    /// A KataGo config file; of several, the later wins
    #[arg(long = "config", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Settings that win over the files; an empty value unsets its key
    #[arg(long, value_name = "KEY=VALUE,...")]
    override_config: Vec<String>,
}

pub(super) struct Setup {
    pub config: Config,
    /// The config files, those that they include, and the networks.
    pub input_files: Vec<PathBuf>,
}

impl ConfigArgs {
    pub(super) fn has_files(&self) -> bool {
        !self.files.is_empty()
    }

    /// The defaults, changed by the files, by `-override-config` and then by the flags.
    pub(super) fn read(&self, defaults: Config, flags: &EngineFlags) -> anyhow::Result<Setup> {
        let Contents {
            settings,
            mut files,
        } = self.contents()?;
        let mut config = defaults;
        for setting in effective(settings) {
            let outcome = Unused::if_unknown(config.set(&setting.key, &setting.value));
            if let Some(unused) = outcome.with_context(|| setting.origin.clone())? {
                tracing::warn!("{}: {unused}", printable(&setting.origin));
            }
        }
        files.extend(flags.network_files());
        Ok(Setup {
            config: flags.overriding(config)?,
            input_files: files,
        })
    }

    /// Of all the files and overrides, in the order in which they were given.
    fn contents(&self) -> anyhow::Result<Contents> {
        let mut all = Contents::default();
        for path in &self.files {
            let contents = config_file::read(path)?;
            all.settings.extend(contents.settings);
            all.files.extend(contents.files);
        }
        for pair in self.override_config.iter().flat_map(|list| list.split(',')) {
            if !pair.trim().is_empty() {
                all.settings.push(parse_override(pair)?);
            }
        }
        Ok(all)
    }
}

fn parse_override(pair: &str) -> anyhow::Result<Setting> {
    let (key, value) = pair
        .split_once('=')
        .with_context(|| format!("-override-config: {pair:?} is not KEY=VALUE"))?;
    Ok(Setting {
        key: key.trim().to_owned(),
        value: value.trim().to_owned(),
        origin: "-override-config".to_owned(),
    })
}

/// The last setting of each key, unless its value is empty. The others are not even checked.
fn effective(settings: Vec<Setting>) -> Vec<Setting> {
    let mut last_index = HashMap::new();
    for (index, setting) in settings.iter().enumerate() {
        last_index.insert(setting.key.clone(), index);
    }
    let mut effective = Vec::new();
    for (index, setting) in settings.into_iter().enumerate() {
        if last_index[&setting.key] == index && !setting.value.is_empty() {
            effective.push(setting);
        }
    }
    effective
}

/// The first game's size, rules and komi. Our own flags win over the config. With
/// neither, the rules are those of KataGo's stock file.
pub(super) fn game_settings(flags: &EngineFlags, config: &Config) -> anyhow::Result<Settings> {
    let size = flags.size.unwrap_or(config.size());
    let given_rules = flags.rules.or(config.rule_set()?);
    let rules: RuleSet = given_rules.unwrap_or(Rules::TrompTaylor.into());
    let given_komi = config.forced_komi.or(flags.komi);

    let mut settings = Settings::new(size);
    settings.set_rule_set(rules);
    settings.set_ko(rules.ko);
    settings.komi = given_komi.unwrap_or(rules.default_komi());
    Ok(settings)
}
