//! The game, and what can be asked about where it stands.

use serde_json::{Map, Value};

use super::error::GameError;
use super::event::Event;
use super::history::History;
use super::journal::Journal;
use super::marking::{Marking, Marks};
use super::settings::Settings;
use super::state::{MAX_DISPUTES, Phase, Stage, State};
use super::time::Timestamp;
use crate::board::{Board, Color, Move};

/// A game of Go. Its log of [`Event`]s is the truth; everything else is derived from it.
///
/// It serialises as a versioned log, and deserialising replays and checks every event. Two games
/// are equal if they stand alike, with the same players and clocks, whatever was taken back.
#[derive(Debug)]
pub struct Game {
    pub(super) settings: Settings,
    pub(super) history: History,
    pub(super) journal: Journal,
    /// The time of the action under way, while [`Self::at`] gives one.
    pub(super) now: Option<Timestamp>,
    /// The keys of a stored log that are not ours, to be written back.
    pub(super) other_keys: Map<String, Value>,
}

/// A copy that is made through [`Game::at`] must not keep that time for good.
impl Clone for Game {
    fn clone(&self) -> Self {
        Self {
            settings: self.settings,
            history: self.history.clone(),
            journal: self.journal.clone(),
            now: None,
            other_keys: self.other_keys.clone(),
        }
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Settings::default())
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.settings == other.settings
            && self.events() == other.events()
            && self.journal.players == other.journal.players
            && self.journal.timing == other.journal.timing
    }
}

impl Eq for Game {}

impl Game {
    /// A game on an empty board, Black to move.
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            history: History::new(&settings),
            journal: Journal::default(),
            now: None,
            other_keys: Map::new(),
        }
    }

    /// The terms of the game.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The events that stand, in order: those of play, of the marking and of the end, without any
    /// that were taken back. [`Self::log`] has everything.
    pub fn events(&self) -> &[Event] {
        self.history.events()
    }

    /// The moves and passes, in order.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = (Color, Move)> {
        self.events().iter().filter_map(Event::as_move)
    }

    /// The stones as they stand. Dead ones are never lifted from it.
    pub fn board(&self) -> &Board {
        &self.state().board
    }

    /// What the game is waiting for.
    pub fn phase(&self) -> Phase {
        self.state().phase()
    }

    /// The colour that moves next, or that would if play went on.
    pub fn turn(&self) -> Color {
        self.state().turn
    }

    /// The number of times that marks have been disputed.
    pub fn disputes(&self) -> u32 {
        self.state().disputes
    }

    /// The number of handicap stones. In free play an opening run of black moves counts too.
    pub fn handicap(&self) -> u32 {
        self.settings.handicap_count.of_events(self.events())
    }

    /// The marks being discussed, or those that were agreed.
    pub fn marking(&self) -> Option<&Marking> {
        match &self.state().stage {
            Stage::Marking(marking) | Stage::Agreed(marking) => Some(marking),
            Stage::Playing | Stage::Deadlocked | Stage::Uncounted(_) => None,
        }
    }

    /// Whether [`Self::play`] would accept the move.
    pub fn check_move(&self, color: Color, choice: Move) -> Result<(), GameError> {
        // A suicide that is tolerated in the log does not make another one legal.
        let mut strict = self.settings;
        strict.tolerates_suicide = false;
        self.state()
            .check_move(&strict, self.history.situations(), color, choice)
    }

    /// The stones, the turn and the button's holder before the event with this index.
    pub(crate) fn before(&self, index: usize) -> (Board, Color, Option<Color>) {
        let state = self.history.state_before(&self.settings, index);
        (state.board, state.turn, state.button)
    }

    /// The marks that the result was counted with, if it was counted.
    pub(crate) fn agreed_marks(&self) -> Option<Marks> {
        match &self.state().stage {
            Stage::Agreed(marking) => Some(marking.marks()),
            Stage::Deadlocked => Some(Marks::default()),
            Stage::Playing | Stage::Marking(_) | Stage::Uncounted(_) => None,
        }
    }

    /// Whether the last two moves are passes, whatever came of that.
    pub(crate) fn ends_with_two_passes(&self) -> bool {
        let mut latest = self.moves().rev().map(|(_, choice)| choice);
        latest.next() == Some(Move::Pass) && latest.next() == Some(Move::Pass)
    }

    /// Whether the game was counted with every stone alive, because the disputes ran out.
    pub(crate) fn is_deadlocked(&self) -> bool {
        self.state().stage == Stage::Deadlocked
    }

    /// Whether the next stop will have a marking.
    pub(crate) fn has_disputes_left(&self) -> bool {
        self.disputes() < MAX_DISPUTES
    }

    pub(super) fn state(&self) -> &State {
        self.history.state()
    }
}
