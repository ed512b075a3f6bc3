//! What each move of a game cost, as data.
//!
//! ```
//! use go_gtp::bot::Bot;
//! use go_gtp::game::Settings;
//! use go_gtp::review::{Review, ReviewOptions};
//! use go_gtp::sgf::Record;
//!
//! let game = Record::parse(b"(;SZ[9];B[ee];W[aa];B[eg])")?.to_game(Settings::default())?;
//! let mut options = ReviewOptions::default();
//! options.visits = 10;
//! let review = Review::new(&Bot::default(), &game, &options);
//! assert_eq!(review.mistakes[0], 1);
//! assert!(review.loss(1) > 3.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assess;

use std::time::Duration;

pub use self::assess::Assessment;
use self::assess::Assessor;
use crate::board::{Color, Move};
use crate::bot::Bot;
use crate::game::{Event, Game};

/// The suspects are searched this many times longer.
const SECOND_LOOK: u32 = 6;
/// More suspects than are to be listed get that look, since it clears some of them.
const SPARE_SUSPECTS: usize = 4;
const SMALLEST_MISTAKE: f32 = 1.0;
/// An earlier loss of this share of a later one, within this many moves, may be the same oversight.
const ECHO_SHARE: f32 = 0.6;
const ECHO_MOVES: usize = 20;

/// The choices for a [`Review`]. Start from the default and set fields.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewOptions {
    /// For each position; 100 by default. The costliest moves get six times as many.
    pub visits: u32,
    /// In place of the visits.
    pub time: Option<Duration>,
    /// How many mistakes to list; 10 by default.
    pub mistakes: usize,
    /// List only this colour's.
    pub color: Option<Color>,
}

impl Default for ReviewOptions {
    fn default() -> Self {
        Self { visits: 100, time: None, mistakes: 10, color: None }
    }
}

/// A game's positions as a search sees them, and its costliest moves. Moves are indexed from 0.
#[derive(Debug, Clone, PartialEq)]
pub struct Review {
    /// The game's moves and passes.
    pub moves: Vec<(Color, Move)>,
    /// The position before each move, and the last.
    pub positions: Vec<Assessment>,
    /// The indices of the moves that lose a point or more, the costliest first.
    pub mistakes: Vec<usize>,
    /// Whether stones were set up between each move and the next, so that the two cannot be compared.
    edited: Vec<bool>,
}

impl Review {
    /// Searches every position at full strength, with the bot's network, seed and threads.
    pub fn new(bot: &Bot, game: &Game, options: &ReviewOptions) -> Self {
        Self::with_progress(bot, game, options, |_, _| ())
    }

    /// As [`Self::new`]. It tells `progress` how many searches are done, and how many are known to be needed.
    pub fn with_progress(
        bot: &Bot,
        game: &Game,
        options: &ReviewOptions,
        mut progress: impl FnMut(usize, usize),
    ) -> Self {
        let (assessor, moves) = (Assessor { bot, game, options }, Vec::from_iter(game.moves()));
        let (mut done, mut needed) = (0, 0);
        let mut assess = |indices: &[usize], times: u32| {
            needed += indices.len();
            assessor.assess(indices, times, &mut |count| {
                done += count;
                progress(done, needed);
            })
        };
        let positions = assess(&Vec::from_iter(0..=moves.len()), 1);
        let mut review = Self { moves, positions, mistakes: Vec::new(), edited: edits_after_moves(game) };

        let suspects =
            review.costliest(0..review.moves.len(), options.mistakes.saturating_add(SPARE_SUSPECTS), options.color);
        let mut again: Vec<usize> = suspects.iter().flat_map(|&index| [index, index + 1]).collect();
        again.sort_unstable();
        again.dedup();
        again.iter().zip(assess(&again, SECOND_LOOK)).for_each(|(&index, closer)| review.positions[index] = closer);
        review.mistakes = review.costliest(suspects.into_iter(), options.mistakes, options.color);
        review
    }

    /// The points that a move gave away against the best one found.
    ///
    /// # Panics
    /// If the game has no move with this index.
    pub fn loss(&self, index: usize) -> f32 {
        let ((color, played), before, after) = (self.moves[index], &self.positions[index], &self.positions[index + 1]);
        let is_out_of_turn = index > 0 && self.moves[index - 1].0 == color;
        if played == before.best() || is_out_of_turn || self.edited[index] {
            0.0
        } else {
            (color.sign() * (before.lead - after.lead)).max(0.0)
        }
    }

    /// Whether a move only misses again what an earlier one missed, or hands back what the move before gave away.
    /// Listing each of those would bury the other mistakes under one oversight.
    fn is_echo(&self, index: usize, only: Option<Color>) -> bool {
        let is_alike = |earlier: usize| self.loss(earlier) > ECHO_SHARE * self.loss(index);
        let hands_back = only.is_none() && index > 0 && is_alike(index - 1);
        let misses_again = |earlier: usize| {
            self.moves[earlier].0 == self.moves[index].0
                && self.positions[earlier].best() == self.positions[index].best()
        };
        hands_back
            || (index.saturating_sub(ECHO_MOVES)..index).any(|earlier| misses_again(earlier) && is_alike(earlier))
    }

    fn costliest(&self, among: impl Iterator<Item = usize>, count: usize, only: Option<Color>) -> Vec<usize> {
        let is_listed = |&index: &usize| {
            self.loss(index) >= SMALLEST_MISTAKE
                && !self.is_echo(index, only)
                && only.is_none_or(|color| color == self.moves[index].0)
        };
        let mut mistakes: Vec<usize> = among.filter(is_listed).collect();
        mistakes.sort_by(|&a, &b| self.loss(b).total_cmp(&self.loss(a)));
        mistakes.truncate(count);
        mistakes
    }
}

fn edits_after_moves(game: &Game) -> Vec<bool> {
    let mut edited = Vec::new();
    for event in game.events() {
        match event {
            Event::Play { .. } => edited.push(false),
            Event::Setup { .. } | Event::Handicap { .. } => edited.last_mut().into_iter().for_each(|last| *last = true),
            _ => {}
        }
    }
    // The last position is taken straight after the last move.
    edited.last_mut().into_iter().for_each(|last| *last = false);
    edited
}
