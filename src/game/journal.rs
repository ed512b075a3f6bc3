//! A game's log, which only grows, and the clocks and players that follow from it.
//!
//! The events that *stand* are those of the game as it now is, and `history` keeps them. The log
//! also has those that were taken back, the takebacks, the players and the start of the clocks.
//!
//! ```text
//! log        start-clocks   B D4   W C3   take-back 1   W Q16
//! standing                  B D4                        W Q16
//! ```

use super::error::GameError;
use super::event::{Entry, Event, Player};
use super::referee::Game;
use super::state::Phase;
use super::time::{TimeControl, Timestamp, Timing};
use crate::board::{ByColor, Color};

const MAX_ENTRIES: usize = 1_000_000;
/// A takeback replays some of the game, so a log of nothing else would be slow to read.
const MAX_TAKEBACKS: usize = 10_000;

#[derive(Debug, Clone, Default)]
pub(super) struct Journal {
    entries: Vec<Entry>,
    /// One for each event that stands.
    standing: Vec<Standing>,
    takebacks: usize,
    latest_time: Option<Timestamp>,
    pub timing: Option<Timing>,
    pub players: ByColor<Player>,
}

/// What it takes to go back to before an event.
#[derive(Debug, Clone)]
struct Standing {
    index_in_log: usize,
    timing_before: Option<Box<Timing>>,
}

impl Journal {
    pub fn latest_time(&self) -> Option<Timestamp> {
        self.latest_time
    }

    /// The clocks before the standing event with this index. Past the last, they are as they are.
    pub fn timing_before(&self, index: usize) -> Option<Timing> {
        match self.standing.get(index) {
            Some(standing) => standing.timing_before.as_deref().copied(),
            None => self.timing,
        }
    }

    /// Forgets the standing event with this index and all since, but for who the players are.
    pub fn erase_from(&mut self, index: usize) {
        let Some(first_erased) = self.standing.get(index) else {
            return;
        };
        let mut erased = self.entries.split_off(first_erased.index_in_log);
        self.timing = self.timing_before(index);
        self.standing.truncate(index);

        let is_takeback = |entry: &&Entry| matches!(entry.event, Event::TakeBack { .. });
        self.takebacks -= erased.iter().filter(is_takeback).count();
        erased.retain(|entry| matches!(entry.event, Event::Player { .. }));
        self.entries.extend(erased);
        if self.latest_time.is_some() {
            self.latest_time = self.entries.iter().rev().find_map(|entry| entry.time);
        }
    }
}

impl Game {
    /// Everything that has happened, in order: [`Self::events`], and with them the moves that were
    /// taken back, the takebacks, the players and the start of the clocks.
    ///
    /// In a refereed game an entry never changes or goes, so a site can store each as it comes.
    pub fn log(&self) -> &[Entry] {
        &self.journal.entries
    }

    /// Adds an entry to the log, if the rules and the clocks allow it at this point.
    pub fn append(&mut self, entry: Entry) -> Result<(), GameError> {
        self.check_entry(&entry)?;
        match &entry.event {
            Event::Player { color, name, rank } => {
                self.journal.players[*color] = Player {
                    name: name.clone(),
                    rank: rank.clone(),
                };
            }
            Event::StartClocks { control } => self.begin_timing(*control, entry.time)?,
            Event::TakeBack { moves } => self.go_back(*moves, entry.time)?,
            event => self.advance(event, entry.time)?,
        }
        self.journal.latest_time = entry.time.or(self.journal.latest_time);
        self.journal.entries.push(entry);
        Ok(())
    }

    /// Who plays this colour.
    pub fn player(&self, color: Color) -> &Player {
        &self.journal.players[color]
    }

    /// Names a player, at any time. A record of the game has the name and the rank.
    pub fn set_player(&mut self, color: Color, player: Player) -> Result<(), GameError> {
        let Player { name, rank } = player;
        self.apply(Event::Player { color, name, rank })
    }

    /// Whether there is room for the entry, and its time allows it.
    fn check_entry(&self, entry: &Entry) -> Result<(), GameError> {
        // A player who fills the log with toggles must still lose on time.
        if self.log().len() >= MAX_ENTRIES && !entry.event.is_ending() {
            return Err(GameError::TooLong(MAX_ENTRIES));
        }
        if let (Some(now), Some(latest)) = (entry.time, self.latest_time())
            && now < latest
        {
            return Err(GameError::TimeRunsBackwards(latest));
        }
        match (&entry.event, self.journal.timing) {
            (Event::Player { .. }, _) | (_, None) => Ok(()),
            _ if self.phase() == Phase::Over => Err(GameError::Over),
            (event, Some(timing)) => {
                let now = entry.time.ok_or(GameError::NeedsTime)?;
                timing.check(self.phase(), event, now)
            }
        }
    }

    fn begin_timing(
        &mut self,
        control: TimeControl,
        time: Option<Timestamp>,
    ) -> Result<(), GameError> {
        if self.phase() == Phase::Over {
            return Err(GameError::Over);
        }
        if self.settings.free_play {
            return Err(GameError::ClocksInFreePlay);
        }
        if self.journal.timing.is_some() {
            return Err(GameError::ClocksRunning);
        }
        let now = time.ok_or(GameError::NeedsTime)?;
        self.journal.timing = Some(Timing::start(control.checked()?, now));
        Ok(())
    }

    fn advance(&mut self, event: &Event, time: Option<Timestamp>) -> Result<(), GameError> {
        let phase_before = self.phase();
        self.history.push(&self.settings, event.clone())?;

        let journal = &mut self.journal;
        journal.standing.push(Standing {
            index_in_log: journal.entries.len(),
            timing_before: journal.timing.map(Box::new),
        });
        if let (Some(timing), Some(now)) = (journal.timing, time) {
            journal.timing = Some(timing.after(phase_before, event, now));
        }
        Ok(())
    }

    /// The clocks go back to what they showed when the first of the moves was waited for, or to
    /// their start if that came later. The wait begins afresh.
    fn go_back(&mut self, moves: usize, time: Option<Timestamp>) -> Result<(), GameError> {
        let first_undone = self.first_undone(moves)?;
        if self.journal.takebacks >= MAX_TAKEBACKS {
            return Err(GameError::TooManyTakebacks(MAX_TAKEBACKS));
        }
        self.history.truncate(&self.settings, first_undone);

        let journal = &mut self.journal;
        if let (Some(timing), Some(now)) = (journal.timing, time) {
            let earlier = journal.timing_before(first_undone);
            let mut restored = earlier.unwrap_or(Timing::start(timing.control, now));
            restored.since = now;
            journal.timing = Some(restored);
        }
        journal.standing.truncate(first_undone);
        journal.takebacks += 1;
        Ok(())
    }
}
