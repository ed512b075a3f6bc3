//! What the person's undo takes back.

use super::refusal::Refusal;
use crate::board::Color;
use crate::game::{Event, Game, Phase};

/// The game as it was before the person's last move, or before the person ended it.
pub(super) fn taken_back(game: &Game, person: Color) -> Result<Game, Refusal> {
    let mut earlier = game.reopened();
    if was_ended_by(game, person) {
        return Ok(earlier);
    }
    let moves = earlier.moves_back_to(person).ok_or(Refusal::NotMovedYet)?;
    earlier.undo_moves(moves)?;
    Ok(earlier)
}

/// Whether the player resigned, or made the pass that ends a game with no dispute left.
fn was_ended_by(game: &Game, player: Color) -> bool {
    let acted_last = match game.events().last() {
        Some(&(Event::Resign { color } | Event::Play { color, .. })) => color == player,
        _ => false,
    };
    acted_last && game.phase() == Phase::Over
}
