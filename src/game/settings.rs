//! What is agreed before a game.

use serde::{Deserialize, Serialize};

use super::{KoRule, Rules};
use crate::board::Size;
use crate::score::Points;

/// The terms of a game. The default is 19×19, Japanese rules with positional superko, komi 6.5 and alternating turns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The board's size.
    pub size: Size,
    /// Added to White's score.
    pub komi: Points,
    /// How the game is counted.
    pub rules: Rules,
    /// Which repetitions are refused.
    pub ko: KoRule,
    /// Accept moves out of turn and set-up stones at any time, and let a move during the marking resume play.
    pub free_play: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self::new(Size::default())
    }
}

impl Settings {
    /// The default terms on another board.
    pub fn new(size: Size) -> Self {
        Self { size, komi: Points::from_halves(13), rules: Rules::Japanese, ko: KoRule::Positional, free_play: false }
    }

    /// These terms as a controller or a record needs them, which is the judge of turns and repetitions itself.
    pub(crate) fn lenient(self) -> Self {
        Self { ko: KoRule::Simple, free_play: true, ..self }
    }
}
