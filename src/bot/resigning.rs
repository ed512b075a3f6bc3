//! When to give up.

use super::{Level, handicap};
use crate::game::Game;
use crate::search::Search;

const HOPELESS_WIN_RATE: f32 = 0.02;
/// Against the beginners who play the lower levels, a game is rarely over.
const FIRST_LEVEL_TO_RESIGN: u8 = 5;
/// A point whose ownership is less sure than this could still go either way between weaker players.
const SECURE: f32 = 0.9;

/// Both the search and the network's first impression must give up, since a pure function has no earlier turns.
pub(super) fn is_hopeless(game: &Game, level: Option<Level>, search: &Search) -> bool {
    let (size, color, summary) = (game.settings().size, search.position().mover(), search.report().summary());
    let fifths_played = if level.is_some() { 2 } else { 1 };
    if summary.win_rate >= HOPELESS_WIN_RATE
        || level.is_some_and(|level| level.get() < FIRST_LEVEL_TO_RESIGN)
        || game.moves().count() <= size.area() * fifths_played / 5
    {
        return false;
    }
    // The network assumes strong play, and the opponent of a low level gives much back: perhaps all that is insecure.
    let levels_below_default = level.map_or(0, |level| Level::default().get().saturating_sub(level.get()));
    let sides = level.map_or(0.4, |_| 0.8 + 0.3 * f32::from(levels_below_default));
    let insecure = search.root_evaluation().owners_times(1.0).filter(|owner| owner.abs() < SECURE).count() as f32;
    let swing = insecure * (0.5 * f32::from(levels_below_default)).min(1.0);
    let margin = sides * size.sqrt_area() + swing + handicap::patience(game, color);
    summary.lead.max(search.root_evaluation().values.lead) < -margin
}
