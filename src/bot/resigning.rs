//! When to give up.
//!
//! Engines usually resign after several bad searches in a row. Here a move may not depend on
//! earlier searches, so the second opinion comes from the network's raw evaluations instead.

use super::handicap;
use super::level::Level;
use super::options::ResignRule;
use super::strength::Strength;
use super::turn::Turn;
use crate::game::Game;
use crate::net::Position;
use crate::search::{Scheduler, Search, SearchOptions};

const HOPELESS_WIN_RATE: f32 = 0.02;
/// Against the beginners who play the lower levels, a game is rarely over.
const FIRST_LEVEL_TO_RESIGN: u8 = 5;
/// How far behind is hopeless, in lengths of the board's side: for a search by visits or time, for
/// a level, and on top of that for each level below the default one.
const PLAIN_SEARCH_DEFICIT: f32 = 0.4;
const LEVEL_DEFICIT: f32 = 0.8;
const DEFICIT_PER_LOWER_LEVEL: f32 = 0.3;
/// A point whose ownership is less sure than this could still go either way between weaker players.
const SECURE_OWNERSHIP: f32 = 0.9;
/// For each level below the default one, the bot hopes for this share of such points.
const HOPE_PER_LOWER_LEVEL: f32 = 0.5;

pub(super) fn is_hopeless(turn: &Turn<'_>, search: &Search, scheduler: &Scheduler) -> bool {
    let rule = turn.options.tuning.resign_rule;
    // A bot at full strength keeps its rule when a human profile has it play as a rank.
    if turn.options.strength != Strength::Full {
        return is_far_behind(turn.game, turn.strength.governing_level(), search)
            && rule_allows(turn, rule.turns.unwrap_or(1), search, scheduler);
    }
    let turns = rule.turns.unwrap_or(ResignRule::USUAL_TURNS);
    search.report().summary().lead < -handicap::resign_allowance(turn.game, turn.color)
        && (rule.least_moves_per_point.is_some() || has_passed_fifths_of_board(turn.game, 1))
        && rule_allows(turn, turns, search, scheduler)
}

/// KataGo's rule, with the raw evaluations of the earlier turns in place of their searches.
fn rule_allows(turn: &Turn<'_>, turns: u32, search: &Search, scheduler: &Scheduler) -> bool {
    let rule = turn.options.tuning.resign_rule;
    let was_below = |turns_ago| {
        raw_value(turn, turns_ago, search, scheduler).is_some_and(|value| value < rule.threshold)
    };
    let area = turn.game.settings().size.area() as f32;
    let least_moves = rule.least_moves_per_point.unwrap_or(0.0) * area;
    let root = search.report().summary();
    let win_less_loss = 2.0 * root.win_rate - 1.0;
    win_less_loss < rule.threshold
        && root.lead <= -rule.least_deficit
        && turn.game.moves().count() >= least_moves as usize
        && (1..turns).all(was_below)
}

/// The chance to win less the chance to lose, as the network saw it so many of the bot's turns ago.
/// None if the game is not so old.
pub(super) fn raw_value(
    turn: &Turn<'_>,
    turns_ago: u32,
    search: &Search,
    scheduler: &Scheduler,
) -> Option<f32> {
    let index = turn
        .game
        .events()
        .len()
        .checked_sub(2 * turns_ago as usize)?;
    let position = Position::before_event(turn.game, index, turn.color);
    let options = SearchOptions {
        human: None,
        ..search.options().clone()
    };
    let values = scheduler.evaluate_root(&position, &options).values;
    Some(values.win - values.loss)
}

/// The rule of the other strengths: both the search and the raw evaluation see a large deficit.
fn is_far_behind(game: &Game, level: Option<Level>, search: &Search) -> bool {
    let root = search.report().summary();
    let may_resign_yet = match level {
        Some(level) => level.get() >= FIRST_LEVEL_TO_RESIGN && has_passed_fifths_of_board(game, 2),
        None => has_passed_fifths_of_board(game, 1),
    };
    if !may_resign_yet || root.win_rate >= HOPELESS_WIN_RATE {
        return false;
    }
    let allowance = handicap::resign_allowance(game, search.position().mover());
    let better_lead = root.lead.max(search.root_evaluation().values.lead);
    better_lead < -(hopeless_deficit(level, search) + allowance)
}

/// In points. The network assumes strong play, but the opponent of a low level gives much back.
fn hopeless_deficit(level: Option<Level>, search: &Search) -> f32 {
    let side = search.position().size().sqrt_area();
    let Some(level) = level else {
        return PLAIN_SEARCH_DEFICIT * side;
    };
    let levels_below_default = f32::from(Level::default().get().saturating_sub(level.get()));
    let sides = LEVEL_DEFICIT + DEFICIT_PER_LOWER_LEVEL * levels_below_default;
    let ownership = search.root_evaluation().owners_times(1.0);
    let insecure_points = ownership
        .filter(|owner| owner.abs() < SECURE_OWNERSHIP)
        .count();
    let hoped_for_share = (HOPE_PER_LOWER_LEVEL * levels_below_default).min(1.0);
    sides * side + insecure_points as f32 * hoped_for_share
}

/// Whether the moves so far outnumber this many fifths of the board's points.
fn has_passed_fifths_of_board(game: &Game, fifths: usize) -> bool {
    game.moves().count() > game.settings().size.area() * fifths / 5
}
