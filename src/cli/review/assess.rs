//! Searches every position of a game, and works out what each move cost.

use std::time::{Duration, Instant};

use crate::board::{Board, Color, Move};
use crate::bot::{Bot, Options};
use crate::cli::{progress_bar, with_bots};
use crate::game::{Event, Game};

/// The suspects are searched this many times longer.
const SECOND_LOOK: u32 = 6;
const SMALLEST_MISTAKE: f32 = 1.0;
/// An earlier loss of this share of a later one, within this many moves, may be the same oversight.
const ECHO_SHARE: f32 = 0.6;
const ECHO_MOVES: usize = 20;
const VARIATION_MOVES: usize = 8;

#[derive(Clone, Copy)]
pub struct Effort {
    pub visits: u32,
    /// In place of the visits.
    pub time: Option<Duration>,
}

/// From Black's view.
pub struct Assessment {
    pub board: Board,
    pub lead: f32,
    pub win_rate: f32,
    pub ownership: Vec<f32>,
    /// The best line found; never empty.
    pub variation: Vec<Move>,
}

pub struct Review {
    pub moves: Vec<(Color, Move)>,
    /// The position before each move, and the last.
    pub positions: Vec<Assessment>,
    /// Whether stones were set up between each move and the next, so that the two cannot be compared.
    edited: Vec<bool>,
    /// Indices of moves, the costliest first.
    pub mistakes: Vec<usize>,
}

impl Assessment {
    fn new(bot: &mut Bot, game: &Game, mover: Color, effort: Effort, times: u32) -> Self {
        let start = Instant::now();
        let mut search =
            bot.analyse(game, mover, if effort.time.is_some() { 2 } else { effort.visits.saturating_mul(times) });
        while effort.time.is_some_and(|time| start.elapsed() < time * times) && !search.is_full() {
            search.step(bot.oracle(), 8);
        }
        let best = search.candidates().first().copied().unwrap_or(search.summary());
        Self {
            board: game.board().clone(),
            lead: mover.sign() * best.lead,
            win_rate: 0.5 + mover.sign() * (best.win_rate - 0.5),
            ownership: search.ownership(&search.summary()).into_iter().map(|owner| mover.sign() * owner).collect(),
            variation: search.variation(&best).into_iter().take(VARIATION_MOVES).map(|step| step.0).collect(),
        }
    }

    pub fn best(&self) -> Move {
        self.variation[0]
    }
}

impl Review {
    pub fn new(
        game: &Game,
        options: &Options,
        effort: Effort,
        top: usize,
        only: Option<Color>,
    ) -> anyhow::Result<Self> {
        let (moves, events): (Vec<_>, _) = (game.moves().collect(), game.events());
        let mut starts: Vec<usize> =
            (0..events.len()).filter(|&index| matches!(events[index], Event::Play { .. })).collect();
        starts.extend(starts.last().map(|last| last + 1));
        let is_edit = |event: &Event| matches!(event, Event::Setup { .. } | Event::Handicap { .. });
        let edited = starts.windows(2).map(|pair| events[pair[0]..pair[1]].iter().any(is_edit)).collect();

        let progress = progress_bar(starts.len());
        let assess = |indices: &[usize], times: u32| {
            with_bots(options, indices, |bot, &index| {
                // After a move it is the opponent's turn, even if the record then skips it.
                let mut earlier = game.clone();
                earlier.truncate(starts[index]);
                let mover = if index == 0 { moves[0].0 } else { moves[index - 1].0.opponent() };
                (Assessment::new(bot, &earlier, mover, effort, times), progress.inc(1)).0
            })
        };
        let positions = assess(&Vec::from_iter(0..starts.len()), 1)?;
        let mut review = Self { moves: moves.clone(), positions, edited, mistakes: Vec::new() };

        let suspects = review.costliest(0..moves.len(), top.saturating_add(4), only);
        let mut again: Vec<usize> = suspects.iter().flat_map(|&index| [index, index + 1]).collect();
        again.sort_unstable();
        again.dedup();
        progress.inc_length(again.len() as u64);
        again.iter().zip(assess(&again, SECOND_LOOK)?).for_each(|(&index, closer)| review.positions[index] = closer);
        review.mistakes = review.costliest(suspects.into_iter(), top, only);
        progress.finish_and_clear();
        Ok(review)
    }

    /// The points that a move gave away against the best one found.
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
