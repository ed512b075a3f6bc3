//! The referee, behind `go-gtp/rules`.

mod actions;
mod opening;
mod questions;

use go_gtp::game::{Game, Timestamp};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::arguments::read;
use crate::failure::Outcome;

/// One game.
#[wasm_bindgen]
pub struct Referee(Game);

#[wasm_bindgen]
impl Referee {
    pub fn ask(&self, question: &str, arguments: &str) -> Outcome<String> {
        questions::ask(&self.0, question, arguments)
    }

    /// `now` is a number of milliseconds, or `null`.
    pub fn act(&mut self, action: &str, arguments: &str, now: &str) -> Outcome<String> {
        match read::<Option<Timestamp>>(now)? {
            Some(now) => actions::act(&mut self.0.at(now), action, arguments, Some(now)),
            None => actions::act(&mut self.0, action, arguments, None),
        }
    }
}
