//! The bot's turn in the marking.

use std::fmt;

use super::Bot;
use crate::board::Color;
use crate::game::{Event, Game, GameError, Marks};

/// What the bot did with its turn in the marking.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MarkingAction {
    /// It proposed its own view.
    Done,
    /// It accepted the opponent's marks.
    Accept,
    /// It rejected them, and play resumes.
    Dispute,
}

impl fmt::Display for MarkingAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Done => "done",
            Self::Accept => "accept",
            Self::Dispute => "dispute",
        })
    }
}

impl Bot {
    /// Takes `color`'s turn in the marking. The bot proposes its own view, accepts marks that cost it nothing against
    /// that view, and disputes at most once a game.
    pub fn mark(&mut self, game: &mut Game, color: Color) -> Result<MarkingAction, GameError> {
        let marking = game.marking().cloned().ok_or(GameError::NotMarking)?;
        if game.result().is_some() {
            return Err(GameError::Over);
        }
        if marking.turn() != color {
            return Err(GameError::OutOfTurn(marking.turn()));
        }
        let own = self.judge(game).marks();
        if !marking.proposed() {
            return game.propose(color, own).map(|()| MarkingAction::Done);
        }
        let lead = |marks: Marks| game.count_marks(marks).scores.map(|scores| scores[color] - scores[color.opponent()]);
        if lead(marking.marks()) >= lead(own) || game.events().contains(&Event::Dispute { color }) {
            game.accept(color).map(|()| MarkingAction::Accept)
        } else {
            game.dispute(color).map(|()| MarkingAction::Dispute)
        }
    }
}
