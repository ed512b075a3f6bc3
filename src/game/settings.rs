//! What is agreed before a game.
//!
//! The rules are one [`RuleSet`]. Only the refereeing of repetitions can depart from it:
//!
//! | game | rules given | the game refuses | [`Settings::rule_set`] has |
//! | --- | --- | --- | --- |
//! | as its rules say | AGA | situational superko | situational superko |
//! | with a ko rule of the host's | Japanese | positional superko | positional superko |
//! | superko left to the controller | AGA | only a ko retaken at once | situational superko |
//!
//! The second is the default, and its record still says `RU[Japanese]`. The third is how GTP and
//! records are followed: the engine plays by the rules, but accepts what the controller accepted.

use serde::{Deserialize, Serialize};

use super::handicap::HandicapCount;
use super::rules::{KoRule, RuleSet, Rules};
use crate::board::{Size, Suicide};
use crate::score::Points;

/// The terms of a game. The default is 19×19, Japanese rules with positional superko, komi 6.5 and
/// alternating turns.
///
/// ```
/// use go_gtp::game::{KoRule, Rules, Settings};
///
/// let mut settings = Settings::default();
/// settings.set_rule_set(Rules::Chinese.into());
/// assert_eq!(settings.rule_set().ko, KoRule::Positional);
/// settings.set_ko(KoRule::Simple);
/// assert_eq!(settings.rule_set().ko, KoRule::Simple);
/// ```
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(from = "StoredSettings", into = "StoredSettings")]
#[non_exhaustive]
pub struct Settings {
    /// The board's size.
    pub size: Size,
    /// Added to White's score.
    pub komi: Points,
    /// Accept moves out of turn and set-up stones at any time, and let a move during the marking
    /// resume play.
    pub free_play: bool,
    /// The rules as they were given, and as a record names them.
    rules: RuleSet,
    /// The ko rule that the game enforces in place of the rules' own.
    ko_override: Option<KoRule>,
    /// The game holds a suicide that its rules forbid, as after a change of rules, so its log must
    /// accept one.
    pub(crate) tolerates_suicide: bool,
    /// Only an engine in KataGo's place changes this, so it is not stored.
    pub(super) handicap_count: HandicapCount,
}

impl Default for Settings {
    fn default() -> Self {
        Self::new(Size::default())
    }
}

impl Settings {
    /// The default terms on another board.
    pub fn new(size: Size) -> Self {
        Self {
            size,
            komi: RuleSet::JAPANESE.default_komi(),
            free_play: false,
            rules: RuleSet::JAPANESE,
            ko_override: Some(KoRule::Positional),
            tolerates_suicide: false,
            handicap_count: HandicapCount::Usual,
        }
    }

    /// The rules in force, which the count, the network and the search follow.
    pub fn rule_set(&self) -> RuleSet {
        if self.leaves_superko_to_controller() {
            return self.rules;
        }
        RuleSet {
            ko: self.enforced_ko(),
            ..self.rules
        }
    }

    /// Chooses the rules. The komi stays as it is.
    ///
    /// Rules that have a superko bring it with them. Under those that have none, such as the
    /// Japanese, the superko that was in force stays, so that the game must still end.
    /// [`Self::set_ko`] lifts it.
    ///
    /// A game in free play under simple ko leaves superko to its controller, and goes on doing so
    /// whatever the new rules say.
    pub fn set_rule_set(&mut self, rules: RuleSet) {
        let keeps_ko = rules.ko == KoRule::Simple || self.leaves_superko_to_controller();
        self.ko_override = keeps_ko.then_some(self.enforced_ko());
        self.rules = RuleSet {
            // Territory scoring has no button.
            button: rules.has_button(),
            ..rules
        };
    }

    /// Chooses which repetitions are refused. The other rules, and their name in a record, stay.
    pub fn set_ko(&mut self, ko: KoRule) {
        self.ko_override = Some(ko);
    }

    /// These terms for following a controller or a record, which is itself the judge of turns and
    /// of superko.
    pub(crate) fn lenient(mut self) -> Self {
        self.free_play = true;
        self.set_ko(KoRule::Simple);
        self
    }

    /// The name of the rules as they were given, which does not mention a ko rule set apart.
    pub(crate) fn rules_name(&self) -> String {
        self.rules.to_string()
    }

    /// The usual komi of an even game under the rules as they were given.
    pub(crate) fn usual_komi(&self) -> Points {
        self.rules.default_komi()
    }

    /// These terms for a new game on a board of this size.
    pub(crate) fn on(self, size: Size) -> Self {
        Self {
            size,
            tolerates_suicide: false,
            ..self
        }
    }

    /// Which repetitions the game itself refuses.
    pub(crate) fn enforced_ko(&self) -> KoRule {
        self.ko_override.unwrap_or(self.rules.ko)
    }

    /// Whether the game accepts a longer repetition even if its rules forbid one.
    fn leaves_superko_to_controller(&self) -> bool {
        self.free_play && self.enforced_ko() == KoRule::Simple
    }

    /// Whether the log may hold a suicide of several stones.
    pub(super) fn accepted_suicide(&self) -> Suicide {
        if self.tolerates_suicide {
            Suicide::Allowed
        } else {
            self.rules.suicide_rule()
        }
    }

    /// Whether a log of format 1 can hold these terms.
    pub(super) fn fits_format_1(&self) -> bool {
        let stored = StoredSettings::from(*self);
        stored.size.is_square() && stored.rule_set.is_none() && !stored.tolerates_suicide
    }
}

/// Settings are equal when they are stored alike, so that a game equals its own log read back.
impl PartialEq for Settings {
    fn eq(&self, other: &Self) -> bool {
        StoredSettings::from(*self) == StoredSettings::from(*other)
    }
}

impl Eq for Settings {}

/// The settings as a log holds them.
///
/// Format 1 has the first five fields, and so knows only the presets. Format 2 adds the last two,
/// which are left out unless they are needed, so that a reader of format 1 opens all that it can.
///
/// | stored | read as |
/// | --- | --- |
/// | `rule_set`, or without it the preset `rules` | the rules given |
/// | `ko` | the ko rule that the game enforces |
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredSettings {
    size: Size,
    komi: Points,
    /// The preset nearest to the rules.
    rules: Rules,
    ko: KoRule,
    free_play: bool,
    /// The rules in force, if the preset and `ko` do not give them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rule_set: Option<RuleSet>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    tolerates_suicide: bool,
}

impl From<Settings> for StoredSettings {
    fn from(settings: Settings) -> Self {
        let preset = settings.rules.nearest_preset();
        let read_from_preset = Settings {
            rules: preset.into(),
            ko_override: Some(settings.enforced_ko()),
            ..settings
        };
        let in_force = settings.rule_set();
        Self {
            size: settings.size,
            komi: settings.komi,
            rules: preset,
            ko: settings.enforced_ko(),
            free_play: settings.free_play,
            rule_set: (in_force != read_from_preset.rule_set()).then_some(in_force),
            tolerates_suicide: settings.tolerates_suicide,
        }
    }
}

impl From<StoredSettings> for Settings {
    fn from(stored: StoredSettings) -> Self {
        Self {
            size: stored.size,
            komi: stored.komi,
            free_play: stored.free_play,
            rules: stored.rule_set.unwrap_or(stored.rules.into()),
            ko_override: Some(stored.ko),
            tolerates_suicide: stored.tolerates_suicide,
            handicap_count: HandicapCount::Usual,
        }
    }
}
