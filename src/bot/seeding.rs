//! When a bot that was given no seed draws a new one.
//!
//! One bot may serve many games, and is not told which it is asked about. With a single seed, all
//! fresh games would get the same moves. So it keeps its seed only while each game that it is shown
//! goes on from the one before.

use crate::game::{Event, Game};

/// The game that the bot was last asked to move in.
#[derive(Debug, Default)]
pub(super) struct LastGame(Option<Vec<Event>>);

impl LastGame {
    /// Remembers this game, and tells whether it is another than the last.
    pub fn changes_to(&mut self, game: &Game) -> bool {
        let events = game.events();
        let goes_on = |last: &[Event]| events.len() > last.len() && events.starts_with(last);
        let last = self.0.replace(events.to_vec());
        last.is_some_and(|last| !goes_on(&last))
    }
}
