//! Both clocks of a game, and what each event does to them.
//!
//! | the game waits for | the deadline is | the wait ends with |
//! | --- | --- | --- |
//! | a move | when that player's clock runs out | a move or a pass, which is charged to the clock |
//! | marks | the marking time after the second pass | *done*; toggles do not extend it |
//! | an answer | the marking time after *done* | *accept* or *dispute* |
//!
//! The clocks stand still in the marking, so that a player with seconds left can still mark.

use super::clock::Clock;
use super::control::TimeControl;
use super::timestamp::Timestamp;
use crate::board::ByColor;
use crate::game::error::GameError;
use crate::game::event::Event;
use crate::game::state::Phase;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::game) struct Timing {
    pub control: TimeControl,
    /// As they stood when the wait began.
    pub clocks: ByColor<Clock>,
    /// When the wait began.
    pub since: Timestamp,
}

impl Timing {
    pub fn start(control: TimeControl, now: Timestamp) -> Self {
        Self {
            control,
            clocks: ByColor::from_fn(|_| Clock::new(control)),
            since: now,
        }
    }

    pub fn deadline(&self, phase: Phase) -> Option<Timestamp> {
        let allowed = match phase {
            Phase::Play(color) => self.clocks[color].time_left(),
            Phase::Marking(_) => self.control.marking_time(),
            Phase::Over => return None,
        };
        Some(self.since.after(allowed))
    }

    /// What the clocks show while the wait goes on.
    pub fn clocks_at(&self, phase: Phase, now: Timestamp) -> ByColor<Clock> {
        let mut clocks = self.clocks;
        if let Phase::Play(color) = phase {
            clocks[color] = clocks[color].after_thinking(now.since(self.since));
        }
        clocks
    }

    /// Before the deadline nobody can time out. From then on the player who was waited for can,
    /// and neither can do anything else. The host's rulings stand at any time.
    pub fn check(&self, phase: Phase, event: &Event, now: Timestamp) -> Result<(), GameError> {
        let (waited_for, deadline) = phase
            .color()
            .zip(self.deadline(phase))
            .ok_or(GameError::Over)?;
        let is_late = now >= deadline;
        match *event {
            Event::Timeout { color } if color == waited_for && is_late => Ok(()),
            Event::Timeout { color } => Err(GameError::HasTimeLeft(color)),
            Event::Forfeit { .. } | Event::Abandon => Ok(()),
            _ if is_late => Err(GameError::OutOfTime(waited_for)),
            _ => Ok(()),
        }
    }

    /// The clocks after an event that was taken in this phase.
    pub fn after(mut self, phase: Phase, event: &Event, now: Timestamp) -> Self {
        match (phase, event) {
            (_, Event::ToggleDead { .. } | Event::ToggleSeki { .. }) => return self,
            // Placing the handicap counts as a move.
            (Phase::Play(color), _) if event.as_move().is_some() || event.is_set_up() => {
                self.clocks[color].charge(now.since(self.since));
            }
            _ => self.clocks = self.clocks_at(phase, now),
        }
        self.since = now;
        self
    }
}
