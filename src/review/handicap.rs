//! A handicap that a record writes as moves. Black chose nothing there and gained nothing, so those
//! moves are not judged, and the game starts with the lead that the whole handicap gives.

use super::findings::Review;
use crate::board::{Board, Color, Move};
use crate::game::{Game, MIN_HANDICAP};

/// How many of the game's first moves do nothing but place the handicap. White may pass between
/// them. `start` is the board before the first move.
pub(super) fn placing_moves(game: &Game, start: &Board) -> usize {
    let mut stones = 0;
    let mut moves = 0;
    let mut has_white_played = false;
    for (index, (color, played)) in game.moves().enumerate() {
        match (color, played) {
            (Color::Black, Move::Play(_)) => {
                stones += 1;
                moves = index + 1;
            }
            (Color::White, Move::Play(_)) => {
                has_white_played = true;
                break;
            }
            (_, Move::Pass) => {}
        }
    }
    // A White who only ever passes is not waiting for the handicap to be placed.
    let is_handicap = has_white_played || stones == moves;
    if start.occupied().is_empty() && stones >= MIN_HANDICAP && is_handicap {
        moves
    } else {
        0
    }
}

/// Gives the positions in which the handicap is still being placed the lead of the first real one.
pub(super) fn level_leads(review: &mut Review) {
    let (placing, played) = review.positions.split_at_mut(review.placing_moves);
    let start = played[0].analysis.best();
    for (position, &(_, choice)) in placing.iter_mut().zip(&review.moves) {
        position.overrule(vec![choice], start.lead, start.win_rate);
    }
}
