//! What a review has found.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::mistake::Mistake;
use super::problem::Fates;
use super::ranks::{Evidence, RankEstimate};
use super::stage::Stage;
use crate::board::{Board, ByColor, Color, Move};
use crate::game::Settings;
use crate::search::Analysis;
use crate::solve::Fate;

/// A game's positions as a search sees them, and its costliest moves. Moves are indexed from 0.
///
/// It can be stored with `serde`. Reading refuses a review whose parts do not fit together.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Review {
    /// The board, komi and rules of the game.
    pub settings: Settings,
    /// The game's moves and passes.
    pub moves: Vec<(Color, Move)>,
    /// Those that were reviewed.
    pub reviewed: Range<usize>,
    /// The position before each move, and the last.
    pub positions: Vec<ReviewedPosition>,
    /// The indices of moves that lose a point or more, the costliest first. An oversight that is
    /// repeated is listed where it cost most. Each player's worst move is among them, if the list
    /// has room for two.
    pub mistakes: Vec<usize>,
    /// The few of those that are most worth each player's study, for being costly and avoidable.
    pub to_study: Vec<usize>,
    /// What each player's moves suggest; none where they leave the rank wide open.
    pub ranks: ByColor<Option<RankEstimate>>,
    /// Whether the deadline left some of the work undone. Every position has an analysis all the
    /// same, but the figures are rougher, and the ranks and the moves to study may be missing.
    pub cut_short: bool,
    /// Whether the game is a life-and-death problem, which the solver has judged. The leads are
    /// then the worth of its target, won or lost.
    pub is_problem: bool,
    /// The name of the network that was used. Empty in a review that was stored without one.
    pub network: String,
    /// What the ranks were estimated from, kept so that games can be pooled.
    pub(super) evidence: ByColor<Option<Evidence>>,
    /// For each move, whether stones were set up between it and the next.
    pub(super) edited: Vec<bool>,
    /// The mistakes of the joint list and of each player's own, the costliest first.
    pub(super) details: Vec<Mistake>,
    /// How many of the first moves only place a handicap.
    pub(super) placing_moves: usize,
    /// One for each move.
    pub(super) losses: Vec<f32>,
    /// Only in a life-and-death problem.
    pub(super) fates: Option<Fates>,
}

/// One position of a [`Review`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReviewedPosition {
    /// The stones.
    pub board: Board,
    /// In Black's view. Its moves include their mirror images. Only the positions before mistakes
    /// are searched widely enough to offer several.
    pub analysis: Analysis,
}

impl ReviewedPosition {
    /// The best move found.
    pub fn best(&self) -> Move {
        self.analysis.best().choice
    }

    /// Black's lead in points if the best move is played. The analysis's own lead is a mean that
    /// takes in the bad moves too.
    pub fn black_lead(&self) -> f32 {
        self.analysis.best().lead
    }

    /// Makes `line`, which is not empty, the only variation, with figures that no search gave.
    pub(super) fn overrule(&mut self, line: Vec<Move>, black_lead: f32, win_rate: f32) {
        let analysis = &mut self.analysis;
        analysis.lead = black_lead;
        analysis.score_mean = black_lead;
        analysis.win_rate = win_rate;
        analysis.moves.truncate(1);
        let best = &mut analysis.moves[0];
        best.choice = line[0];
        best.mirror_of = None;
        best.lead = black_lead;
        best.score_mean = black_lead;
        best.win_rate = win_rate;
        best.variation_visits = vec![best.visits; line.len()];
        best.variation = line;
    }
}

impl Review {
    /// The indices of one player's own worst moves, the costliest first. There are up to as many as
    /// [`mistakes`](Self::mistakes) may hold.
    pub fn mistakes_of(&self, color: Color) -> Vec<usize> {
        let indices = self.details.iter().map(|mistake| mistake.index);
        indices
            .filter(|&index| self.mover(index) == color)
            .collect()
    }

    /// The lines of a move of [`mistakes`](Self::mistakes) or [`Self::mistakes_of`]; none for any
    /// other.
    pub fn mistake(&self, index: usize) -> Option<&Mistake> {
        self.details.iter().find(|mistake| mistake.index == index)
    }

    /// Whether the move with this index was reviewed, and could be judged. A handicap stone cannot,
    /// nor can a move that was made out of turn, or that is followed by set-up stones.
    pub fn is_judged(&self, index: usize) -> bool {
        if !self.reviewed.contains(&index) || index < self.placing_moves {
            return false;
        }
        // The leads before and after it cannot be compared if more than the move lies between.
        let is_out_of_turn = index > 0 && self.mover(index - 1) == self.mover(index);
        !is_out_of_turn && !self.edited[index]
    }

    /// The points that a move gave away against the best one found; 0 unless it [was
    /// judged](Self::is_judged). The figure is surest for a move that has a [`Self::mistake`].
    ///
    /// # Panics
    /// If the game has no move with this index.
    pub fn loss(&self, index: usize) -> f32 {
        self.losses[index]
    }

    /// A player's mean loss over the judged moves of one stage, or of all; none if there are no
    /// such moves.
    ///
    /// It is the mean fall of the lead, rises included, so that the noise of the searches cancels.
    /// A mean of the moves' own losses, which are never negative, would add that noise up.
    pub fn mean_loss(&self, color: Color, stage: Option<Stage>) -> Option<f32> {
        let size = self.settings.size;
        let is_in_stage = |index| stage.is_none_or(|wanted| wanted == Stage::of(index, size));
        let mut total = 0.0;
        let mut worst = 0.0f32;
        let mut count = 0;
        for index in self.judged_moves(color).filter(|&index| is_in_stage(index)) {
            total += self.fall(index);
            worst = worst.max(self.loss(index));
            count += 1;
        }
        if count == 0 {
            return None;
        }
        // Over a few moves noise does not cancel. All the moves together lose no less than the
        // worst of them does, and the average one loses no more.
        let mean = total.max(worst) / count as f32;
        Some(mean.min(worst))
    }

    /// The indices of a player's moves that [were judged](Self::is_judged).
    pub fn judged_moves(&self, color: Color) -> impl Iterator<Item = usize> {
        let is_own = move |&index: &usize| self.mover(index) == color && self.is_judged(index);
        self.reviewed.clone().filter(is_own)
    }

    /// In a life-and-death problem, the target's colour, and its fate under best play from the
    /// position with this index.
    pub fn fate(&self, index: usize) -> Option<(Color, Fate)> {
        let fates = self.fates.as_ref()?;
        Some((fates.defender, *fates.by_position.get(index)?))
    }

    /// How far the mover's lead falls from the position before a move to the one after it. Noise
    /// can make it negative.
    fn fall(&self, index: usize) -> f32 {
        let before = self.positions[index].black_lead();
        let after = self.positions[index + 1].black_lead();
        self.mover(index).sign() * (before - after)
    }

    /// Every move's loss, if the leads are taken at their word.
    pub(super) fn falls_as_losses(&self) -> Vec<f32> {
        let loss = |(index, &(_, played)): (usize, &(Color, Move))| {
            // After the best move, any change of the lead is only the noise of two searches.
            let may_lose = self.is_judged(index) && played != self.positions[index].best();
            if may_lose {
                self.fall(index).max(0.0)
            } else {
                0.0
            }
        };
        self.moves.iter().enumerate().map(loss).collect()
    }

    /// Takes in new searches of the positions with these indices.
    pub(super) fn update_positions(&mut self, indices: &[usize], searched: Vec<ReviewedPosition>) {
        for (&index, position) in indices.iter().zip(searched) {
            // Short of time, a later look may see less than an earlier one did.
            if position.analysis.visits >= self.positions[index].analysis.visits {
                self.positions[index] = position;
            }
        }
    }

    /// Who made the move with this index.
    pub(super) fn mover(&self, index: usize) -> Color {
        let (color, _) = self.moves[index];
        color
    }
}
