//! The bot's turn in the marking.

use std::fmt;

use super::player::Bot;
use crate::board::Color;
use crate::game::{Event, Game, GameError, Marking, Marks};
use crate::score::Points;

/// What a winner gives up rather than dispute again: about a small group, which it may have
/// misjudged itself.
const MOST_CONCEDED: Points = Points::from_halves(20);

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
    /// Sets the proposer's marks to the bot's view of what is dead or in seki, for a person to
    /// correct before saying *done*.
    pub fn suggest_marks(&mut self, game: &mut Game) -> Result<(), GameError> {
        let proposer = game.marking().map_or(game.turn(), Marking::proposer);
        game.check_may_mark(proposer)?;
        let marks = self.judge(game).marks();
        game.replace_marks(proposer, marks)
    }

    /// Takes `color`'s turn in the marking. The bot proposes its own view, and accepts marks that
    /// cost it nothing against that view. It disputes others once. After that it concedes a few
    /// points, or any in a game that it has lost, but never the game.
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
        if is_acceptable(game, color, marking.marks(), own) {
            game.accept(color).map(|()| MarkingAction::Accept)
        } else {
            game.dispute(color).map(|()| MarkingAction::Dispute)
        }
    }
}

fn is_acceptable(game: &Game, color: Color, offered_marks: Marks, own_marks: Marks) -> bool {
    let lead = |game: &Game, marks| game.count_marks(marks).lead(color).unwrap_or(Points::ZERO);
    let offered = lead(game, offered_marks);
    let deserved = lead(game, own_marks);
    if offered >= deserved {
        return true;
    }
    let has_disputed = game.events().contains(&Event::Dispute { color });
    let changes_outcome = offered.halves().signum() != deserved.halves().signum();
    if !has_disputed || changes_outcome {
        return false;
    }
    // If the disputes run out the count is by area, which may give less than territory would have.
    let deserved_by_area = lead(&game.under_deadlock_rules(), own_marks);
    deserved < Points::ZERO || offered + MOST_CONCEDED >= deserved.min(deserved_by_area)
}
