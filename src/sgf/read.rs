//! From bytes to a record, in whichever format and encoding they are.

use std::io::Read;

use super::decode::decode;
use super::error::SgfError;
use super::import::Format;
use super::limits::{MAX_BYTES, read_up_to_limit};
use super::parse::parse;
use super::tree::Record;
use crate::game::Game;

impl Record {
    /// Reads SGF, GIB, NGF, UGF or the log that [`Game::to_json`] writes, in whatever encoding it
    /// has. At most 32 MB and a million nodes.
    pub fn parse(bytes: &[u8]) -> Result<Self, SgfError> {
        if bytes.len() > MAX_BYTES {
            return Err(SgfError::TooLarge);
        }
        let text = decode(bytes);
        if is_event_log(&text) {
            return Ok(Self::from_game(&Game::from_json(&text)?));
        }
        let record = match Format::of(&text) {
            Some(format) => format.read(&text)?,
            None => parse(&text)?,
        };
        if record.games().is_empty() {
            return Err(SgfError::NoGame);
        }
        Ok(record)
    }

    /// As [`Self::parse`], reading no more than the limit.
    pub fn from_reader(source: impl Read) -> Result<Self, SgfError> {
        Self::parse(&read_up_to_limit(source)?)
    }
}

/// Other JSON may hold a game of SGF in a string, and is left to that reader.
fn is_event_log(text: &str) -> bool {
    let has_key = |key: &str| text.contains(&format!("\"{key}\""));
    text.trim_start().starts_with('{') && has_key("format") && has_key("settings")
}
