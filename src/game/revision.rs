//! Changing what has already been settled: taking moves back, and other terms for a game under way.

use super::error::GameError;
use super::event::{Event, Player};
use super::referee::Game;
use super::rules::RuleSet;
use super::state::Phase;
use crate::board::{ByColor, Color, IllegalMove};
use crate::score::Points;

impl Game {
    #[cfg(feature = "engine")]
    pub(crate) fn set_handicap_count(&mut self, count: super::HandicapCount) {
        self.settings.handicap_count = count;
    }

    /// Takes back the last move or pass. In a refereed game this is [`Self::take_back`]. In free
    /// play, as in an editor, the move leaves the log too.
    pub fn undo(&mut self) -> Result<(), GameError> {
        self.undo_moves(1)
    }

    /// Takes back the last moves and passes, and any marking after them, by a new entry in the log.
    /// The clocks go back to what they showed before the first of those moves was thought about.
    ///
    /// Handicap and set-up stones stay. A refereed game refuses to go back past a dispute, which
    /// could then be used again. Whether the opponent agrees is for the host to ask.
    pub fn take_back(&mut self, moves: usize) -> Result<(), GameError> {
        self.apply(Event::TakeBack { moves })
    }

    /// How many moves [`Self::take_back`] must take for this colour to make its last move again.
    pub fn moves_back_to(&self, color: Color) -> Option<usize> {
        let replies = self.moves().rev().position(|(mover, _)| mover == color)?;
        Some(replies + 1)
    }

    /// As [`Self::undo`], for several moves: all of them or none.
    pub(crate) fn undo_moves(&mut self, count: usize) -> Result<(), GameError> {
        if count == 0 && self.phase() != Phase::Over {
            return Ok(());
        }
        if !self.settings.free_play {
            return self.take_back(count);
        }
        self.truncate(self.first_undone(count)?);
        Ok(())
    }

    /// The index of the first event that goes when so many moves are taken back, if they may be.
    pub(super) fn first_undone(&self, count: usize) -> Result<usize, GameError> {
        if self.phase() == Phase::Over {
            return Err(GameError::Over);
        }
        let first_undone = self
            .index_of_move_back(count)
            .filter(|_| count > 0)
            .ok_or(GameError::NothingToUndo)?;
        let undoes_a_dispute = self.events()[first_undone..]
            .iter()
            .any(|event| matches!(event, Event::Dispute { .. }));
        if undoes_a_dispute && !self.settings.free_play {
            return Err(GameError::UndoPastDispute);
        }
        Ok(first_undone)
    }

    /// The index among the events of the move `count` moves back, unless stones were set up after it.
    fn index_of_move_back(&self, count: usize) -> Option<usize> {
        let mut moves_seen = 0;
        for (index, event) in self.events().iter().enumerate().rev() {
            if event.edits_stones() {
                break;
            }
            moves_seen += usize::from(event.as_move().is_some());
            if moves_seen == count {
                return Some(index);
            }
        }
        None
    }

    /// Goes back to before the event with this index, and leaves no trace in the log.
    pub(crate) fn truncate(&mut self, index: usize) {
        self.journal.erase_from(index);
        self.history.truncate(&self.settings, index);
    }

    /// The game without the event that ended it, if one has.
    pub(crate) fn reopened(&self) -> Self {
        let mut game = self.clone();
        if self.phase() == Phase::Over {
            game.truncate(self.events().len() - 1);
        }
        game
    }

    /// A new game with the same terms, handicap and players, and no clocks.
    pub(crate) fn restarted(&self) -> Self {
        let mut game = Self::new(self.settings);
        for event in self.events().iter().take_while(|event| event.is_set_up()) {
            let outcome = game.apply(event.clone());
            debug_assert!(outcome.is_ok(), "the start of a legal game is legal");
        }
        game.take_players_of(self);
        game
    }

    fn take_players_of(&mut self, other: &Self) {
        self.name_players(ByColor::from_fn(|color| other.player(color).clone()));
    }

    /// Names those of the players of whom anything is known, unless the log is full.
    pub(crate) fn name_players(&mut self, players: ByColor<Player>) {
        for color in Color::BOTH {
            if players[color] != Player::default() {
                _ = self.set_player(color, players[color].clone());
            }
        }
    }

    pub(crate) fn set_komi(&mut self, komi: Points) {
        self.settings.komi = komi;
    }

    /// Changes the rules of a game in free play, whatever has been played. Every move stands. Marks
    /// and answers that the new rules leave no place for are dropped.
    pub(crate) fn set_rule_set(&mut self, rules: RuleSet) {
        let mut settings = self.settings;
        settings.set_rule_set(rules);
        settings.tolerates_suicide = false;

        let mut replayed = Self::new(settings);
        for event in self.events() {
            let outcome = replayed.apply(event.clone());
            if let Err(GameError::Illegal(IllegalMove::Suicide(_))) = outcome {
                replayed.settings.tolerates_suicide = true;
                _ = replayed.apply(event.clone());
            }
        }
        replayed.take_players_of(self);
        *self = replayed;
    }
}
