//! KataGo's settings as typed fields, and their defaults. `table.rs` has KataGo's name for each.

use std::collections::BTreeMap;
use std::time::Duration;

use super::human::HumanNetworks;
use super::keys::ConfigError;
use super::log::LogSettings;
use crate::board::{Color, Size};
use crate::bot::{
    MoveTemperature, PonderingLimits, ResignRule, RootView, STOCK_VISITS, SearchFactors,
};
use crate::game::RuleSet;
use crate::net::Profile;
use crate::score::Points;
use crate::search::{HumanParams, SearchParams};

/// KataGo's default for analysis, in both protocols.
const KATAGO_WIDE_ROOT_NOISE: f32 = 0.04;
/// The most positions in a batch of JSON analysis, if the network is a large one.
const LARGE_NETWORK_BATCH: f32 = 8.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Protocol {
    Gtp,
    Json,
}

/// The default is what bare `go-gtp` does.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Config {
    pub(super) protocol: Protocol,
    /// What was given for the keys that have no effect, by their names in the table.
    pub(super) idle_values: BTreeMap<&'static str, String>,

    // The search.
    pub search: SearchParams,
    /// For GTP's moves, and for JSON queries.
    pub root: RootView,
    /// The texts that the bot's seed and the seed of its symmetries are made from; empty for none.
    pub search_seed: String,
    pub symmetry_seed: String,
    pub max_visits: Option<u32>,
    /// Visits besides those that a search inherits.
    pub max_playouts: Option<u32>,
    pub max_time: Option<Duration>,
    pub search_threads: Option<u32>,
    /// In doublings of playouts.
    pub playout_advantage: Option<f32>,
    /// Who has that advantage; with none, whoever the search is for.
    pub advantaged: Option<Color>,
    /// The advantage for each point of the opponent's head start.
    pub advantage_per_point: Option<f32>,
    pub takes_black_moves_for_handicap: bool,
    pub anti_mirror: Option<bool>,
    pub genmove_anti_mirror: Option<bool>,
    pub log: LogSettings,

    // Playing.
    pub allows_resignation: bool,
    pub resign_rule: ResignRule,
    pub temperature: MoveTemperature,
    pub search_factors: SearchFactors,
    /// Kept back from every move for the pipe, the network and the client's rounding.
    pub lag_buffer: Duration,
    pub ponders: bool,
    pub max_time_pondering: Option<Duration>,
    pub pondering: PonderingLimits,

    // Human-style play.
    pub human_profile: Option<NamedProfile>,
    /// Read it through [`Self::human_params`], which adds the next field.
    pub(super) human: HumanParams,
    pub(super) human_move_share: Option<f32>,
    pub(super) human_networks: HumanNetworks,

    // Analysis.
    /// Whose view it is reported from; with none, the mover's.
    pub reported_for: Option<Color>,
    /// The moves of a variation after its first.
    pub pv_len: u32,
    /// For GTP's analysis commands.
    pub analysis_root: RootView,

    // The JSON protocol alone.
    /// How many positions are searched at the same time. They share the search threads.
    pub analysis_threads: u32,
    pub warns_of_unused_fields: bool,

    // The start of `go-gtp gtp`.
    pub rules: Option<RuleSet>,
    /// These apply after `rules`, whichever was given first.
    pub(super) rule_fields: RuleFields,
    pub(super) default_size: Option<Size>,
    pub(super) default_width: Option<usize>,
    pub(super) default_height: Option<usize>,
    /// In place of any that the controller sends.
    pub forced_komi: Option<Points>,
    pub chats_for_ogs: bool,
    pub announces_start: bool,
}

/// Whom the human-style network imitates.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct NamedProfile {
    /// As it was given, for `kata-get-param`.
    pub name: String,
    pub profile: Profile,
}

/// The fields of KataGo's JSON for rules that were given.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct RuleFields {
    pub ko: Option<RuleField>,
    pub scoring: Option<RuleField>,
    pub tax: Option<RuleField>,
    pub suicide: Option<RuleField>,
    pub button: Option<RuleField>,
    pub bonus: Option<RuleField>,
    pub friendly_pass: Option<RuleField>,
}

impl RuleFields {
    fn given(&self) -> impl Iterator<Item = (&str, &str)> {
        let fields = [
            &self.ko,
            &self.scoring,
            &self.tax,
            &self.suicide,
            &self.button,
            &self.bonus,
            &self.friendly_pass,
        ];
        let given = fields.into_iter().flatten();
        given.map(|field| (field.name, field.value.as_str()))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct RuleField {
    pub name: &'static str,
    pub value: String,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            protocol: Protocol::Gtp,
            idle_values: BTreeMap::new(),

            search: SearchParams::default(),
            root: RootView::default(),
            search_seed: String::new(),
            symmetry_seed: String::new(),
            max_visits: None,
            max_playouts: None,
            max_time: None,
            search_threads: None,
            playout_advantage: None,
            advantaged: None,
            advantage_per_point: None,
            takes_black_moves_for_handicap: true,
            anti_mirror: None,
            genmove_anti_mirror: None,
            log: LogSettings::default(),

            allows_resignation: true,
            resign_rule: ResignRule::default(),
            temperature: MoveTemperature::default(),
            search_factors: SearchFactors::default(),
            lag_buffer: Duration::from_millis(100),
            ponders: false,
            max_time_pondering: Some(Duration::from_secs(60)),
            pondering: PonderingLimits::default(),

            human_profile: None,
            human: HumanParams::default(),
            human_move_share: None,
            human_networks: HumanNetworks::default(),

            reported_for: None,
            pv_len: 19,
            analysis_root: RootView::default(),

            analysis_threads: 2,
            warns_of_unused_fields: true,

            rules: None,
            rule_fields: RuleFields::default(),
            default_size: None,
            default_width: None,
            default_height: None,
            forced_komi: None,
            chats_for_ogs: false,
            announces_start: true,
        }
    }
}

impl Config {
    /// What `katago gtp` does with a key that is not set.
    pub fn katago_gtp() -> Self {
        Self {
            analysis_root: RootView {
                wide_noise: KATAGO_WIDE_ROOT_NOISE,
                ignores_history: true,
            },
            pv_len: 13,
            ..Self::default()
        }
    }

    /// What `katago analysis` does with a key that is not set, except that the network sees the
    /// moves before the root. Each turn of a game can then use the evaluations of the turn before.
    pub fn katago_analysis() -> Self {
        Self {
            protocol: Protocol::Json,
            max_visits: Some(STOCK_VISITS),
            root: RootView {
                wide_noise: KATAGO_WIDE_ROOT_NOISE,
                ignores_history: false,
            },
            pv_len: 15,
            ..Self::default()
        }
    }

    /// For JSON analysis with no config file. KataGo's stock file reports for Black, and some
    /// clients assume that.
    pub fn stock_analysis() -> Self {
        Self {
            reported_for: Some(Color::Black),
            ..Self::katago_analysis()
        }
    }

    /// For JSON analysis with a large network, since a query can only end between two batches.
    pub fn shorten_batches(&mut self) {
        self.search.max_search_batch = LARGE_NETWORK_BATCH;
    }

    /// The rules given by name and by field; none if neither was.
    pub fn rule_set(&self) -> Result<Option<RuleSet>, ConfigError> {
        if self.rule_fields == RuleFields::default() {
            return Ok(self.rules);
        }
        match RuleSet::with_fields(self.rules, self.rule_fields.given()) {
            Ok(rules) => Ok(Some(rules)),
            // Each field was checked as it was set, and only this pair can conflict.
            Err(_) => Err(ConfigError::Value {
                key: "hasButton",
                expected: "false under territory scoring".to_owned(),
                value: "true".to_owned(),
            }),
        }
    }

    /// The first board.
    pub fn size(&self) -> Size {
        let usual = self.default_size.unwrap_or_default();
        let width = self.default_width.unwrap_or(usual.width());
        let height = self.default_height.unwrap_or(usual.height());
        // Each was checked as it was set.
        Size::rectangle(width, height).unwrap_or(usual)
    }
}
