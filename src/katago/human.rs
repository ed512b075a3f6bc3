//! What `humanSLProfile` and its kin come to, with the networks that are loaded.
//!
//! A network from a file gets the profile as it is, and KataGo's formulas choose the move. The
//! embedded one is small, and knows fewer profiles. Its policy is corrected as that of a rank is,
//! and where the search is to have no say, the move is that rank's own.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use super::config::{Config, Protocol};
use crate::board::{ByColor, Color};
use crate::bot::{Options, Rank, Strength};
use crate::net::Profile;
use crate::search::{HumanStyle, Role};

/// From this `humanSLChosenMovePiklLambda` up, no utility changes a move's chance by 1%.
const LAMBDA_WITHOUT_SEARCH: f32 = 1000.0;
const WEAKEST_LEARNT: Rank = Rank::kyu(25);
const STRONGEST_LEARNT: Rank = Rank::dan(3);

/// The warnings that have been logged. A GUI may set a dozen profiles before every move.
static LOGGED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

/// Which of the networks from files are human-style ones.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct HumanNetworks {
    /// `-model`.
    main: bool,
    /// `-human-model`.
    second: bool,
}

impl HumanNetworks {
    fn uses_embedded(self) -> bool {
        !self.main && !self.second
    }
}

impl Config {
    /// The config for a bot with these networks.
    #[must_use]
    pub fn fitted_to(mut self, options: &Options) -> Self {
        self.human_networks = HumanNetworks {
            main: options.network.profile().is_some(),
            second: options.human_network.is_some(),
        };
        self
    }

    pub fn profile(&self) -> Option<Profile> {
        self.human_profile.as_ref().map(|named| named.profile)
    }

    /// The profile, if the main network is one that follows it.
    pub fn main_profile(&self) -> Option<Profile> {
        self.profile().filter(|_| self.human_networks.main)
    }

    /// None if no search would need the human policy. The JSON protocol always reports it.
    pub(super) fn human_style(&self) -> Option<HumanStyle> {
        let is_needed = self.protocol == Protocol::Json || self.human.have_effect();
        let profile = self.profile().filter(|_| is_needed)?;
        let networks = self.human_networks;
        let correction = |color| Rank::of_profile(profile, color).correction();
        Some(HumanStyle {
            profile,
            network: if networks.main && !networks.second {
                Role::Main
            } else {
                Role::Human
            },
            correction: networks
                .uses_embedded()
                .then(|| ByColor::from_fn(correction)),
            params: self.human,
        })
    }

    /// The strength for a move of this colour, since a profile may give each its own rank. A level
    /// or a rank that the user chose stays.
    pub fn strength_as(&self, color: Color, usual: Strength) -> Strength {
        let only_imitates = usual == Strength::Full
            && self.human_networks.uses_embedded()
            && self.human.move_share == 1.0
            && self.human.pikl_lambda >= LAMBDA_WITHOUT_SEARCH;
        match self.profile() {
            Some(profile) if only_imitates => {
                let rank = Rank::of_profile(profile, color);
                Strength::Rank(rank.min(Rank::STRONGEST_IMITATED))
            }
            _ => usual,
        }
    }

    /// What the user must be told if there is no profile for the other keys, or if the embedded
    /// network has not learnt it.
    pub fn profile_warning(&self) -> Option<String> {
        let Some(named) = &self.human_profile else {
            let warning = "the humanSL keys are unused until humanSLProfile is set";
            return self.human.have_effect().then(|| warning.to_owned());
        };
        if !self.human_networks.uses_embedded() {
            return None;
        }
        let ranks = Color::BOTH.map(|color| Rank::of_profile(named.profile, color));
        let outcome = if ranks.iter().any(|&rank| rank > STRONGEST_LEARNT) {
            // KaTrain shows a line of standard error only if it holds `error`.
            format!(
                "expect the moves and the errors of today's {}",
                Rank::STRONGEST_IMITATED
            )
        } else if ranks.iter().any(|&rank| rank < WEAKEST_LEARNT) {
            "this rank is extrapolated".to_owned()
        } else if !named.profile.is_modern() {
            "it plays this rank in today's style".to_owned()
        } else {
            return None;
        };
        Some(format!(
            "humanSLProfile {:.60}: the embedded human-style network has learnt only \
             {WEAKEST_LEARNT} to {STRONGEST_LEARNT} and no eras, so {outcome}. For KataGo's own, \
             run `go-gtp networks fetch human` and add `-human-model human`",
            named.name
        ))
    }

    /// Logs [`Self::profile_warning`], once for each profile.
    pub fn log_profile_warning(&self) {
        if let Some(warning) = self.profile_warning() {
            warn_once(warning);
        }
    }

    /// Warns if a move at this strength will not follow the profile. LizGoban sets one for its
    /// opponent's rank, whatever the config.
    pub fn log_idle_profile(&self, strength: Strength) {
        if self.profile().is_none() || self.human_networks.main {
            return;
        }
        let reason = match strength {
            Strength::Level(_) | Strength::Rank(_) => "a level or a rank has been chosen",
            _ if !self.human.have_effect() => "add humanSLChosenMoveProp = 1 to play like that",
            _ => return,
        };
        warn_once(format!(
            "humanSLProfile is unused by the bot's moves: {reason}"
        ));
    }
}

fn warn_once(warning: String) {
    let mut logged = LOGGED.lock().unwrap_or_else(PoisonError::into_inner);
    if !logged.contains(&warning) {
        tracing::warn!("{warning}");
        logged.insert(warning);
    }
}
