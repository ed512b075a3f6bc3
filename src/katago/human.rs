//! What `humanSLProfile` and its kin come to, with the networks that are loaded.
//!
//! A network from a file gets the profile as it is, and KataGo's formulas choose the move. The
//! embedded one is small, and knows fewer profiles. Its policy is corrected as that of a rank is,
//! and where the search is to have no say, the move is that rank's own. So it is if a profile is all
//! that is set, as by LizGoban's slider: KataGo would then have no network to ask.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use super::config::{Config, NamedProfile, Protocol};
use crate::board::{ByColor, Color};
use crate::bot::{Options, Rank, Strength};
use crate::net::Profile;
use crate::search::{HumanParams, HumanStyle, Role};

/// From this `humanSLChosenMovePiklLambda` up, no utility changes a move's chance by 1%.
const LAMBDA_WITHOUT_SEARCH: f32 = 1000.0;
const WEAKEST_LEARNT: Rank = Rank::kyu(25);
const STRONGEST_LEARNT: Rank = Rank::dan(3);
/// Draws from the corrected policy play no better than this, as measured in matches.
const STRONGEST_DRAWN: Rank = Rank::kyu(1);
const REMEDY: &str =
    "For KataGo's own network, run `go-gtp networks fetch human` and add `-human-model human`";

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

    fn human_params(&self) -> HumanParams {
        HumanParams {
            move_share: self.human_move_share.unwrap_or(0.0),
            ..self.human
        }
    }

    /// None if no search would need the human policy. The JSON protocol always reports it.
    pub(super) fn human_style(&self) -> Option<HumanStyle> {
        let is_needed = self.protocol == Protocol::Json || self.human_params().have_effect();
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
            params: self.human_params(),
        })
    }

    /// The strength for a move of this colour, since a profile may give each its own rank. A level
    /// or a rank that the user chose stays.
    pub fn strength_as(&self, color: Color, usual: Strength) -> Strength {
        let Some(profile) = self.profile() else {
            return usual;
        };
        if usual != Strength::Full || !self.human_networks.uses_embedded() {
            return usual;
        }
        let rank = Rank::of_profile(profile, color);
        if self.has_only_profile() && rank <= Rank::STRONGEST {
            Strength::Rank(rank)
        } else if self.only_imitates() {
            Strength::Rank(rank.min(Rank::STRONGEST_IMITATED))
        } else {
            usual
        }
    }

    fn has_only_profile(&self) -> bool {
        self.human_move_share.is_none() && !self.human_params().have_effect()
    }

    /// Whether the human policy alone is to choose the move.
    fn only_imitates(&self) -> bool {
        let params = self.human_params();
        params.move_share == 1.0 && params.pikl_lambda >= LAMBDA_WITHOUT_SEARCH
    }

    /// What the user must be told if there is no profile for the other keys, or if the embedded
    /// network has not learnt it.
    pub fn profile_warning(&self) -> Option<String> {
        let Some(named) = &self.human_profile else {
            let warning = "the humanSL keys are unused until humanSLProfile is set";
            return self
                .human_params()
                .have_effect()
                .then(|| warning.to_owned());
        };
        let is_learnt = |rank| (WEAKEST_LEARNT..=STRONGEST_LEARNT).contains(rank);
        let ranks = named.ranks();
        if !self.human_networks.uses_embedded()
            || (named.profile.is_modern() && ranks.iter().all(is_learnt))
        {
            return None;
        }
        // KaTrain shows a line of standard error only if it holds `error`.
        let outcome = if named.is_too_strong_to_draw() {
            format!("its moves and errors are those of today's {STRONGEST_DRAWN}")
        } else if ranks.iter().any(|&rank| rank < WEAKEST_LEARNT) {
            "its moves and errors at this rank are extrapolated".to_owned()
        } else {
            "its moves and errors are in today's style".to_owned()
        };
        Some(format!(
            "humanSLProfile {:.60}: the embedded human-style network has learnt only \
             {WEAKEST_LEARNT} to {STRONGEST_LEARNT} and no eras, so {outcome}. {REMEDY}",
            named.name
        ))
    }

    /// Logs [`Self::profile_warning`] and its like, once for each profile.
    pub fn log_profile_warning(&self) {
        if let Some(warning) = self
            .profile_warning()
            .or_else(|| self.weak_policy_warning())
        {
            warn_once(warning);
        }
    }

    /// For a client that draws its moves from `humanPolicy`, as KaTrain does. The rank was learnt
    /// and its policy is good for analysis, so the query itself gets no warning.
    fn weak_policy_warning(&self) -> Option<String> {
        let named = self.human_profile.as_ref()?;
        let is_weak = self.protocol == Protocol::Json
            && self.human_networks.uses_embedded()
            && named.is_too_strong_to_draw();
        is_weak.then(|| {
            format!(
                "humanSLProfile {:.60}: moves drawn from the embedded human-style network have \
                 the errors of about {STRONGEST_DRAWN}. {REMEDY}",
                named.name
            )
        })
    }

    /// Warns if a move of this colour will not be as the profile says.
    pub fn log_unfollowed_profile(&self, color: Color, usual: Strength) {
        let Some(profile) = self.profile().filter(|_| !self.human_networks.main) else {
            return;
        };
        let rank = Rank::of_profile(profile, color);
        let reason = match (usual, self.strength_as(color, usual)) {
            (Strength::Level(_) | Strength::Rank(_), _) => {
                "a level or a rank has been chosen".to_owned()
            }
            (_, Strength::Rank(played)) if played < rank => {
                format!("it plays at {played}, the strongest rank that it imitates. {REMEDY}")
            }
            (_, Strength::Rank(_)) => return,
            _ if self.human_params().have_effect() => return,
            (Strength::Full, _)
                if self.human_networks.uses_embedded() && self.has_only_profile() =>
            {
                format!("above {} it plays at full strength", Rank::STRONGEST)
            }
            _ => "set humanSLChosenMoveProp = 1 to play like that".to_owned(),
        };
        warn_once(format!(
            "the bot's moves do not follow humanSLProfile: {reason}"
        ));
    }
}

impl NamedProfile {
    fn ranks(&self) -> [Rank; 2] {
        Color::BOTH.map(|color| Rank::of_profile(self.profile, color))
    }

    fn is_too_strong_to_draw(&self) -> bool {
        self.ranks().iter().any(|&rank| rank > STRONGEST_DRAWN)
    }
}

fn warn_once(warning: String) {
    let mut logged = LOGGED.lock().unwrap_or_else(PoisonError::into_inner);
    if !logged.contains(&warning) {
        tracing::warn!("{warning}");
        logged.insert(warning);
    }
}
