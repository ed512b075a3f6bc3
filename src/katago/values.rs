//! The kinds of value that a setting can have: how each is read, and how it is shown.

use std::fmt::{Display, LowerExp};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use serde_json::Value;

use super::config::{NamedProfile, RuleField};
use crate::board::{Color, Size};
use crate::game::RuleSet;
use crate::platform;
use crate::score::Points;

/// KataGo's ways of saying that there is no limit.
const ENDLESS_VISITS: u64 = 1 << 50;
const ENDLESS_SECONDS: f64 = 1e20;
/// The longest `analysisPVLen`.
pub(crate) const MAX_PV_LEN: u32 = 1000;
/// About five weeks. A longer limit counts as none, so that no deadline overflows.
const LONGEST_SECONDS: f64 = 3e6;
/// A longer number is written with an exponent.
const LONGEST_PLAIN_NUMBER: usize = 12;
const MAX_THREADS: u32 = 4096;

/// A JSON value as a config file would have it: a string loses its quotes.
pub(crate) fn setting_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// The values that a key takes.
pub(super) trait Values {
    /// The type of the key's field in the config.
    type Field;

    /// None if the text is not one of the values.
    fn read(&self, text: &str) -> Option<Self::Field>;
    fn show(&self, field: &Self::Field) -> String;
    /// As in "maxVisits must be ...".
    fn expected(&self) -> String;
}

fn show_if_given(field: &Option<impl ToString>) -> String {
    field.as_ref().map(ToString::to_string).unwrap_or_default()
}

pub(super) struct Number<T>(pub RangeInclusive<T>);

impl<T: FromStr + PartialOrd + Display + LowerExp> Values for Number<T> {
    type Field = T;

    fn read(&self, text: &str) -> Option<T> {
        text.parse().ok().filter(|number| self.0.contains(number))
    }

    fn show(&self, number: &T) -> String {
        let plain = number.to_string();
        if plain.len() > LONGEST_PLAIN_NUMBER {
            format!("{number:e}")
        } else {
            plain
        }
    }

    fn expected(&self) -> String {
        let takes_fractions = "0.5".parse::<T>().is_ok();
        let kind = if takes_fractions {
            "a number"
        } else {
            "a whole number"
        };
        format!(
            "{kind} from {} to {}",
            self.show(self.0.start()),
            self.show(self.0.end())
        )
    }
}

pub(super) struct Flag;

impl Values for Flag {
    type Field = bool;

    fn read(&self, text: &str) -> Option<bool> {
        text.to_ascii_lowercase().parse().ok()
    }

    fn show(&self, flag: &bool) -> String {
        flag.to_string()
    }

    fn expected(&self) -> String {
        "true or false".to_owned()
    }
}

/// For a key whose being set at all matters to another.
pub(super) struct Given<V>(pub V);

impl<V: Values> Values for Given<V> {
    type Field = Option<V::Field>;

    fn read(&self, text: &str) -> Option<Self::Field> {
        self.0.read(text).map(Some)
    }

    fn show(&self, field: &Self::Field) -> String {
        show_if_given(&field.as_ref().map(|field| self.0.show(field)))
    }

    fn expected(&self) -> String {
        self.0.expected()
    }
}

/// Of a file or a folder; none for an empty text.
pub(super) struct Path;

impl Values for Path {
    type Field = Option<PathBuf>;

    fn read(&self, text: &str) -> Option<Option<PathBuf>> {
        // A file in another encoding has lost the letters of its paths.
        let is_whole = !text.contains(char::REPLACEMENT_CHARACTER);
        is_whole.then(|| (!text.is_empty()).then(|| text.into()))
    }

    fn show(&self, path: &Option<PathBuf>) -> String {
        show_if_given(&path.as_ref().map(|path| path.display()))
    }

    fn expected(&self) -> String {
        "a path, in a file saved as UTF-8".to_owned()
    }
}

pub(super) struct Text;

impl Values for Text {
    type Field = String;

    fn read(&self, text: &str) -> Option<String> {
        Some(text.to_owned())
    }

    fn show(&self, text: &String) -> String {
        text.clone()
    }

    fn expected(&self) -> String {
        "any text".to_owned()
    }
}

/// A limit, which is none if no search could reach it.
pub(super) struct Visits;

impl Values for Visits {
    type Field = Option<u32>;

    fn read(&self, text: &str) -> Option<Option<u32>> {
        let visits = Number(1..=ENDLESS_VISITS).read(text)?;
        Some(u32::try_from(visits).ok())
    }

    fn show(&self, visits: &Option<u32>) -> String {
        visits.map_or(ENDLESS_VISITS, u64::from).to_string()
    }

    fn expected(&self) -> String {
        "a whole number from 1 to 2^50".to_owned()
    }
}

/// A limit, which is none if it is as good as endless.
pub(super) struct TimeLimit;

impl Values for TimeLimit {
    type Field = Option<Duration>;

    fn read(&self, text: &str) -> Option<Option<Duration>> {
        let seconds = Number(0.0..=ENDLESS_SECONDS).read(text)?;
        Some((seconds < LONGEST_SECONDS).then(|| Duration::from_secs_f64(seconds)))
    }

    fn show(&self, time: &Option<Duration>) -> String {
        match time {
            Some(time) => time.as_secs_f64().to_string(),
            None => "1e+20".to_owned(),
        }
    }

    fn expected(&self) -> String {
        "a number of seconds from 0 to 1e20".to_owned()
    }
}

/// From none to this many.
pub(super) struct Seconds(pub f64);

impl Values for Seconds {
    type Field = Duration;

    fn read(&self, text: &str) -> Option<Duration> {
        Number(0.0..=self.0).read(text).map(Duration::from_secs_f64)
    }

    fn show(&self, time: &Duration) -> String {
        time.as_secs_f64().to_string()
    }

    fn expected(&self) -> String {
        format!("a number of seconds from 0 to {}", self.0)
    }
}

/// None for all the cores.
pub(super) struct Threads;

impl Values for Threads {
    type Field = Option<u32>;

    fn read(&self, text: &str) -> Option<Option<u32>> {
        Number(1..=MAX_THREADS).read(text).map(Some)
    }

    fn show(&self, threads: &Option<u32>) -> String {
        match threads {
            Some(threads) => threads.to_string(),
            None => platform::available_threads().to_string(),
        }
    }

    fn expected(&self) -> String {
        Number(1..=MAX_THREADS).expected()
    }
}

/// None for the side to move, which KataGo shows as `E`.
pub(super) struct Side;

impl Values for Side {
    type Field = Option<Color>;

    fn read(&self, text: &str) -> Option<Option<Color>> {
        if matches!(text.to_ascii_uppercase().as_str(), "" | "E" | "SIDETOMOVE") {
            return Some(None);
        }
        text.parse().ok().map(Some)
    }

    fn show(&self, side: &Option<Color>) -> String {
        match side {
            Some(color) => color.title().to_uppercase(),
            None => "SIDETOMOVE".to_owned(),
        }
    }

    fn expected(&self) -> String {
        "BLACK, WHITE or SIDETOMOVE".to_owned()
    }
}

/// None for an empty text or `_`.
pub(super) struct HumanProfile;

impl Values for HumanProfile {
    type Field = Option<NamedProfile>;

    fn read(&self, text: &str) -> Option<Option<NamedProfile>> {
        if matches!(text, "" | "_") {
            return Some(None);
        }
        Some(Some(NamedProfile {
            name: text.to_owned(),
            profile: text.parse().ok()?,
        }))
    }

    fn show(&self, profile: &Option<NamedProfile>) -> String {
        show_if_given(&profile.as_ref().map(|named| &named.name))
    }

    fn expected(&self) -> String {
        "a profile such as rank_5k, preaz_3d or proyear_1950".to_owned()
    }
}

/// The field of this name in KataGo's JSON for rules.
pub(super) struct RuleValue(pub &'static str);

impl Values for RuleValue {
    type Field = Option<RuleField>;

    fn read(&self, text: &str) -> Option<Option<RuleField>> {
        RuleSet::with_fields(None, [(self.0, text)]).ok()?;
        Some(Some(RuleField {
            name: self.0,
            value: text.to_owned(),
        }))
    }

    fn show(&self, field: &Option<RuleField>) -> String {
        show_if_given(&field.as_ref().map(|field| &field.value))
    }

    fn expected(&self) -> String {
        format!("one of KataGo's values for {}", self.0)
    }
}

/// The handicap bonus as older configs give it: the points for each stone.
pub(super) struct BonusPerStone;

impl BonusPerStone {
    const BONUS: RuleValue = RuleValue("whiteHandicapBonus");
}

impl Values for BonusPerStone {
    type Field = Option<RuleField>;

    fn read(&self, text: &str) -> Option<Option<RuleField>> {
        let points: u8 = Number(0..=1).read(text)?;
        Self::BONUS.read(if points == 0 { "0" } else { "N" })
    }

    fn show(&self, field: &Option<RuleField>) -> String {
        show_if_given(&field.as_ref().map(|field| u8::from(field.value != "0")))
    }

    fn expected(&self) -> String {
        "0 or 1".to_owned()
    }
}

/// Declares the values of a field that is none until it is given, and whose type parses itself.
macro_rules! parsed {
    ($name:ident, $type:ty, $expected:literal) => {
        pub(super) struct $name;

        impl Values for $name {
            type Field = Option<$type>;

            fn read(&self, text: &str) -> Option<Self::Field> {
                text.parse().ok().map(Some)
            }

            fn show(&self, field: &Self::Field) -> String {
                show_if_given(field)
            }

            fn expected(&self) -> String {
                $expected.to_owned()
            }
        }
    };
}

parsed!(
    Rules,
    RuleSet,
    "a rule set, such as japanese, chinese or tromp-taylor"
);
parsed!(BoardSize, Size, "a board size from 2 to 25");
parsed!(Komi, Points, "a multiple of 0.5");
