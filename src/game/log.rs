//! The stored form of a game: a format number, the settings and the events.
//!
//! | format | adds |
//! | --- | --- |
//! | 1 | |
//! | 2 | rectangles, any rule set, and a suicide that the rules forbid |
//! | 3 | the forfeit |
//! | 4 | times, clocks, takebacks and players |
//!
//! A game is written in the lowest format that holds it, so that older readers open all that they
//! can. Reading replays the events, so no illegal game can be loaded.
//!
//! An unknown key beside those three is the host's, and is written back. One inside the settings or
//! an event could change the game's meaning, and is refused.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

use super::error::GameError;
use super::event::{Entry, Event};
use super::referee::Game;
use super::settings::Settings;

const LATEST_FORMAT: u32 = 4;

/// Why a log cannot be replayed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LogError {
    /// The text is not a log.
    #[error("not a game log: {0}")]
    Malformed(String),
    /// The log has a format version that this release does not know.
    #[error("the log has format {0}, and this release reads formats up to {LATEST_FORMAT}")]
    Format(u32),
    /// The rules refuse an event.
    #[error("event {number} is illegal: {cause}")]
    Illegal {
        /// The event's place in the log, from 1.
        number: usize,
        /// The refusal.
        cause: GameError,
    },
}

#[derive(Serialize, Deserialize)]
struct Log<'a> {
    format: u32,
    settings: Settings,
    events: Cow<'a, [Entry]>,
    #[serde(flatten)]
    other_keys: Cow<'a, Map<String, Value>>,
}

impl Log<'_> {
    fn into_game(self) -> Result<Game, LogError> {
        check_format(self.format)?;
        let mut game = Game::from_log(self.settings, self.events.into_owned())?;
        game.other_keys = self.other_keys.into_owned();
        Ok(game)
    }
}

fn check_format(format: u32) -> Result<(), LogError> {
    if (1..=LATEST_FORMAT).contains(&format) {
        Ok(())
    } else {
        Err(LogError::Format(format))
    }
}

impl Game {
    /// Rebuilds a game from its events, checking each.
    pub fn replay(
        settings: Settings,
        events: impl IntoIterator<Item = Event>,
    ) -> Result<Self, LogError> {
        Self::from_log(settings, events.into_iter().map(Entry::from))
    }

    /// Rebuilds a game from the entries of its [log](Self::log), checking each.
    pub fn from_log(
        settings: Settings,
        entries: impl IntoIterator<Item = Entry>,
    ) -> Result<Self, LogError> {
        let mut game = Self::new(settings);
        for (number, entry) in (1..).zip(entries) {
            game.append(entry)
                .map_err(|cause| LogError::Illegal { number, cause })?;
        }
        Ok(game)
    }

    /// The settings and the log as one line of JSON, with a format version.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a log has only string keys and finite numbers")
    }

    /// Replays what [`Self::to_json`] wrote, in this or any earlier release.
    pub fn from_json(json: &str) -> Result<Self, LogError> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        let malformed = |error: serde_json::Error| LogError::Malformed(error.to_string());

        // An editor may have saved the log with a byte order mark.
        let json = json.trim_start_matches('\u{feff}');
        // The format is read by itself first, so that a later one is not reported as malformed.
        let header: Header = serde_json::from_str(json).map_err(malformed)?;
        check_format(header.format)?;
        let log: Log<'_> = serde_json::from_str(json).map_err(malformed)?;
        log.into_game()
    }

    fn lowest_format(&self) -> u32 {
        let has_only_standing_events = self.log().len() == self.events().len();
        if self.latest_time().is_some() || !has_only_standing_events {
            4
        } else if matches!(self.events().last(), Some(Event::Forfeit { .. })) {
            3
        } else if self.settings().fits_format_1() {
            1
        } else {
            2
        }
    }
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let log = Log {
            format: self.lowest_format(),
            settings: self.settings(),
            events: self.log().into(),
            other_keys: Cow::Borrowed(&self.other_keys),
        };
        log.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let log = Log::deserialize(deserializer)?;
        log.into_game().map_err(serde::de::Error::custom)
    }
}
