//! Telling a game the time, and asking about its clocks.

use std::ops::{Deref, DerefMut};

use super::clock::Clock;
use super::control::TimeControl;
use super::timestamp::Timestamp;
use crate::board::{ByColor, Color};
use crate::game::{Event, Game, GameError};

/// A [`Game`] that has been told the time, by [`Game::at`].
#[derive(Debug)]
pub struct GameAt<'a> {
    game: &'a mut Game,
}

impl Deref for GameAt<'_> {
    type Target = Game;

    fn deref(&self) -> &Game {
        self.game
    }
}

impl DerefMut for GameAt<'_> {
    fn deref_mut(&mut self) -> &mut Game {
        self.game
    }
}

impl Drop for GameAt<'_> {
    fn drop(&mut self) {
        self.game.now = None;
    }
}

impl Game {
    /// The game at a moment: what is done through the value returned is logged with that time.
    /// Once the clocks run, every action needs it. No time may be before [`Self::latest_time`].
    ///
    /// ```
    /// use std::time::Duration;
    /// use go_gtp::board::Color::{Black, White};
    /// use go_gtp::game::{Game, GameError, TimeControl, Timestamp};
    ///
    /// let second = |count: u64| Timestamp::from_millis(1000 * count);
    /// let mut game = Game::default();
    /// game.at(second(0)).start_clocks(TimeControl::absolute(Duration::from_secs(60)))?;
    /// game.at(second(5)).play(Black, "Q16".parse()?)?;
    /// assert_eq!(game.waiting_for(), Some(White));
    /// assert_eq!(game.deadline(), Some(second(65)));
    ///
    /// let late = game.at(second(70)).play(White, "D4".parse()?);
    /// assert_eq!(late, Err(GameError::OutOfTime(White)));
    /// assert_eq!(game.enforce_deadline(second(70)), Some(White));
    /// assert_eq!(game.result().unwrap().short_form(), "B+T");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn at(&mut self, now: Timestamp) -> GameAt<'_> {
        self.now = Some(now);
        GameAt { game: self }
    }

    /// Starts the clocks of a refereed game, at the time given to [`Self::at`]. From then on the
    /// game always has a [`Self::deadline`], until it is over.
    pub fn start_clocks(&mut self, control: TimeControl) -> Result<(), GameError> {
        self.apply(Event::StartClocks { control })
    }

    /// The time control, once the clocks have been started.
    pub fn time_control(&self) -> Option<TimeControl> {
        Some(self.journal.timing?.control)
    }

    /// Who is to move, to mark or to answer the marks; nobody once the game is over.
    pub fn waiting_for(&self) -> Option<Color> {
        self.phase().color()
    }

    /// The moment at which the player who is waited for runs out of time. None without clocks, and
    /// once the game is over.
    pub fn deadline(&self) -> Option<Timestamp> {
        self.journal.timing?.deadline(self.phase())
    }

    /// What the clocks show at a moment, if nothing happens until then.
    pub fn clocks(&self, now: Timestamp) -> Option<ByColor<Clock>> {
        Some(self.journal.timing?.clocks_at(self.phase(), now))
    }

    /// The last time in the log.
    pub fn latest_time(&self) -> Option<Timestamp> {
        self.journal.latest_time()
    }

    /// Ends the game on time if its deadline has come, and then returns the loser. It is safe to
    /// call at any time, such as from a timer that a move has made stale.
    pub fn enforce_deadline(&mut self, now: Timestamp) -> Option<Color> {
        let loser = self.waiting_for()?;
        let is_late = now >= self.deadline()?;
        (is_late && self.at(now).time_out(loser).is_ok()).then_some(loser)
    }

    /// The clocks just after the event with this index, if they were running when it happened.
    pub(crate) fn clocks_after(&self, index: usize) -> Option<ByColor<Clock>> {
        self.journal.timing_before(index)?;
        Some(self.journal.timing_before(index + 1)?.clocks)
    }
}
