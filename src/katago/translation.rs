//! From KataGo's settings to what the bot takes.
//!
//! | settings | become | when |
//! | --- | --- | --- |
//! | threads, resigning, the advantage, search parameters | [`Options`] | whenever they are set |
//! | `maxVisits`, `maxPlayouts`, `maxTime` | a [`Ceiling`] | at the start of each move |
//!
//! `human.rs` does the same for the `humanSL` keys.

use super::config::{Config, Protocol};
use crate::board::mix;
use crate::bot::{Advantage, AntiMirror, Ceiling, Control, HandicapAdvantage, Options, Tuning};
use crate::platform;
use crate::search::{Detail, SearchParams};

impl Config {
    /// The options under this config. It can take threads or resignation away, but not grant them.
    pub fn applied_to(&self, mut options: Options) -> Options {
        if let Some(threads) = self.search_threads {
            options.threads = options.threads.min(threads as usize);
        }
        options.resigns &= self.allows_resignation;
        options.seed = options.seed.or(seed_from(&self.search_seed));
        options.tuning = self.clone().fitted_to(&options).tuning();
        options
    }

    /// The part of the options that only a config sets.
    pub fn tuning(&self) -> Tuning {
        let advantage = Advantage {
            doublings: self.fixed_advantage(),
            color: self.advantaged,
        };
        Tuning {
            search: SearchParams {
                symmetry_seed: seed_from(&self.symmetry_seed).unwrap_or(0),
                ..self.search
            },
            advantage: (advantage.doublings != 0.0).then_some(advantage),
            resign_rule: self.resign_rule,
            temperature: self.temperature,
            search_factors: self.search_factors,
            pondering: self.pondering,
            human: self.human_style(),
            main_profile: self.main_profile(),
            root_in_play: self.root,
            root_in_analysis: match self.protocol {
                Protocol::Gtp => self.analysis_root,
                Protocol::Json => self.root,
            },
            handicap_advantage: HandicapAdvantage {
                per_point: self.handicap_advantage(),
            },
            anti_mirror: AntiMirror {
                in_play: self.plays_against_mirror(),
                in_analysis: self.analyzes_against_mirror(),
            },
        }
    }

    pub(super) fn fixed_advantage(&self) -> f32 {
        self.playout_advantage.unwrap_or(0.0)
    }

    /// As in KataGo, a fixed advantage switches this one off, unless both are set.
    pub(super) fn handicap_advantage(&self) -> f32 {
        match (self.advantage_per_point, self.playout_advantage) {
            (Some(per_point), _) => per_point,
            (None, Some(_)) => 0.0,
            (None, None) => HandicapAdvantage::default().per_point,
        }
    }

    pub(super) fn plays_against_mirror(&self) -> bool {
        let given = self.genmove_anti_mirror.or(self.anti_mirror);
        given.unwrap_or(AntiMirror::default().in_play)
    }

    pub(super) fn analyzes_against_mirror(&self) -> bool {
        self.anti_mirror
            .unwrap_or(AntiMirror::default().in_analysis)
    }

    /// `maxVisits`, `maxPlayouts` and `maxTime`, for a move that starts now.
    pub fn ceiling(&self) -> Ceiling {
        Ceiling {
            visits: self.max_visits,
            playouts: self.max_playouts,
            deadline: self.max_time.map(|time| platform::now() + time),
        }
    }

    /// What an analysis reports unless more is asked for. `analysisPVLen` does not count a
    /// variation's first move.
    pub fn detail(&self) -> Detail {
        Detail::with_variations(1 + self.pv_len as usize)
    }

    /// [`Self::ceiling`], as the library's calls take it.
    pub fn control<'a>(&self) -> Control<'a> {
        Control::new().with_ceiling(self.ceiling())
    }
}

/// None for an empty text.
fn seed_from(text: &str) -> Option<u64> {
    (!text.is_empty()).then(|| text.bytes().map(u64::from).fold(0, mix))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::board::Color;
    use crate::bot::Strength;

    fn config(settings: &[(&str, &str)]) -> Config {
        let mut config = Config::default();
        for (name, value) in settings {
            config.set(name, value).unwrap();
        }
        config
    }

    #[test]
    fn the_default_config_is_the_default_bot() {
        let config = Config::default();
        assert_eq!(config.tuning(), Tuning::default());
        assert!(!config.ceiling().is_set());
    }

    #[test]
    fn a_config_takes_threads_away_and_grants_none() {
        let options = Options {
            threads: 4,
            ..Options::default()
        };
        for (asked, given) in [("3", 3), ("64", 4)] {
            let config = config(&[("numSearchThreads", asked)]);
            assert_eq!(config.applied_to(options.clone()).threads, given);
        }
    }

    #[test]
    fn each_limit_has_its_place_in_the_ceiling() {
        let config = config(&[("maxVisits", "7"), ("maxPlayouts", "5"), ("maxTime", "90")]);
        let earliest = platform::now() + Duration::from_secs(90);
        let ceiling = config.ceiling();
        let latest = platform::now() + Duration::from_secs(90);
        assert_eq!(ceiling.visits, Some(7));
        assert_eq!(ceiling.playouts, Some(5));
        assert!((earliest..=latest).contains(&ceiling.deadline.unwrap()));
    }

    #[test]
    fn a_profile_replaces_only_full_strength_and_only_if_the_search_has_no_say() {
        let strength = |share, color, usual| {
            let settings = [
                ("humanSLProfile", "rank_9k_2k"),
                ("humanSLChosenMoveProp", share),
            ];
            config(&settings).strength_as(color, usual)
        };
        let rank = |name: &str| Strength::Rank(name.parse().unwrap());
        assert_eq!(strength("1", Color::Black, Strength::Full), rank("9k"));
        assert_eq!(strength("1", Color::White, Strength::Full), rank("2k"));
        assert_eq!(
            strength("0.9", Color::Black, Strength::Full),
            Strength::Full
        );
        assert_eq!(strength("1", Color::Black, rank("20k")), rank("20k"));
    }
}
