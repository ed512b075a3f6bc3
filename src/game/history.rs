//! The events that stand, together with the state that they lead to.
//!
//! Events cannot be undone one by one. To go back, the history starts from a copy of an earlier
//! state and replays the events after it. It keeps such a checkpoint at fixed intervals, so going
//! back costs little however long the game is.

use super::error::GameError;
use super::event::Event;
use super::settings::Settings;
use super::state::State;
use super::superko::Situations;

/// The number of events from one checkpoint to the next.
const CHECKPOINT_INTERVAL: usize = 256;

#[derive(Debug, Clone)]
pub(super) struct History {
    events: Vec<Event>,
    /// The state after all the events.
    state: State,
    situations: Situations,
    /// Number `n` is from before the event with the index `n * CHECKPOINT_INTERVAL`.
    checkpoints: Vec<Checkpoint>,
}

#[derive(Debug, Clone)]
struct Checkpoint {
    state: State,
    situations_seen: usize,
}

impl History {
    pub fn new(settings: &Settings) -> Self {
        let mut history = Self {
            events: Vec::new(),
            state: State::new(settings),
            situations: Situations::default(),
            checkpoints: Vec::new(),
        };
        history.situations.insert(history.state.situation());
        history.add_checkpoint();
        history
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn situations(&self) -> &Situations {
        &self.situations
    }

    /// Checks an event and adds it. Changes nothing if it fails.
    pub fn push(&mut self, settings: &Settings, event: Event) -> Result<(), GameError> {
        self.state.apply(settings, &mut self.situations, &event)?;
        self.events.push(event);
        if self.events.len().is_multiple_of(CHECKPOINT_INTERVAL) {
            self.add_checkpoint();
        }
        Ok(())
    }

    fn add_checkpoint(&mut self) {
        self.checkpoints.push(Checkpoint {
            state: self.state.clone(),
            situations_seen: self.situations.len(),
        });
    }

    /// Keeps only the first `len` events.
    pub fn truncate(&mut self, settings: &Settings, len: usize) {
        let last_kept = len / CHECKPOINT_INTERVAL;
        self.checkpoints.truncate(last_kept + 1);
        self.events.truncate(len);

        let mut situations = std::mem::take(&mut self.situations);
        situations.truncate(self.checkpoints[last_kept].situations_seen);
        self.state = self.replay_up_to(settings, len, &mut situations);
        self.situations = situations;
    }

    /// The state before the event with this index.
    pub fn state_before(&self, settings: &Settings, index: usize) -> State {
        // The events were legal with the whole history, so they are with none.
        self.replay_up_to(settings, index, &mut Situations::default())
    }

    /// Replays from the last checkpoint before `index` up to that event, which is left out.
    fn replay_up_to(
        &self,
        settings: &Settings,
        index: usize,
        situations: &mut Situations,
    ) -> State {
        let checkpoint = index / CHECKPOINT_INTERVAL;
        let mut state = self.checkpoints[checkpoint].state.clone();
        for event in &self.events[checkpoint * CHECKPOINT_INTERVAL..index] {
            let outcome = state.apply(settings, situations, event);
            debug_assert!(outcome.is_ok(), "the start of a legal log is legal");
        }
        state
    }
}
