//! What a review has found.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::mistake::Mistake;
use super::ranks::RankEstimate;
use super::stage::Stage;
use crate::board::{Board, ByColor, Color, Move};
use crate::game::Settings;
use crate::search::Analysis;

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
    /// repeated is listed where it cost most.
    pub mistakes: Vec<usize>,
    /// Those of the mistakes that a player a few ranks stronger would probably have avoided.
    pub to_study: Vec<usize>,
    /// What each player's moves suggest; none for a player with too few.
    pub ranks: ByColor<Option<RankEstimate>>,
    /// Whether the deadline left some of the work undone. Every position has an analysis all the
    /// same, but the figures are rougher, and the ranks and the moves to study may be missing.
    pub cut_short: bool,
    /// Whether the game is a life-and-death problem, which the solver has judged. The leads are
    /// then the worth of its target, won or lost.
    pub is_problem: bool,
    /// The name of the network that was used. Empty in a review that was stored without one.
    pub network: String,
    /// For each move, whether stones were set up between it and the next.
    pub(super) edited: Vec<bool>,
    /// The mistakes of the joint list and of each player's own, the costliest first.
    pub(super) details: Vec<Mistake>,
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

    /// The points that a move gave away against the best one found.
    ///
    /// # Panics
    /// If the game has no move with this index.
    pub fn loss(&self, index: usize) -> f32 {
        let (color, played) = self.moves[index];
        let before = &self.positions[index];
        let after = &self.positions[index + 1];
        // Any change of the lead is then only the noise of two searches.
        if played == before.best() {
            return 0.0;
        }
        // The two leads cannot be compared if more than the move lies between them: a turn that the
        // opponent skipped, or stones that were set up.
        let is_out_of_turn = index > 0 && self.mover(index - 1) == color;
        if is_out_of_turn || self.edited[index] {
            return 0.0;
        }
        let black_loss = before.black_lead() - after.black_lead();
        (color.sign() * black_loss).max(0.0)
    }

    /// A player's mean loss over the reviewed moves of one stage, or of all; none if there are no
    /// such moves.
    pub fn mean_loss(&self, color: Color, stage: Option<Stage>) -> Option<f32> {
        let size = self.settings.size;
        let mut total = 0.0;
        let mut count = 0;
        for index in self.reviewed.clone() {
            let is_in_stage = stage.is_none_or(|wanted| wanted == Stage::of(index, size));
            if self.mover(index) == color && is_in_stage {
                total += self.loss(index);
                count += 1;
            }
        }
        (count > 0).then(|| total / count as f32)
    }

    /// Who made the move with this index.
    pub(super) fn mover(&self, index: usize) -> Color {
        let (color, _) = self.moves[index];
        color
    }
}
