//! The rules of df-pn: what a node costs, which move is searched next, and for how long.

use crate::solve::proof::node::{Costs, Edge};
use crate::solve::proof::position::Turn;

/// The search leaves a move once a win by it costs this many times as much as by the next best.
const SWITCH_MARGIN: f32 = 1.5;
/// Costs are kept below this, so that their sums stay finite.
pub(super) const MAX_COST: f32 = 1e30;

/// A node's costs, and the move to search next.
pub(super) struct Choice {
    pub costs: Costs,
    pub best: usize,
    /// What a win would cost by the next best move.
    second_win: f32,
}

impl Choice {
    /// The costs at which the search is to come back from the chosen edge, given the node's
    /// `limits`.
    pub fn limits_for(&self, edge: &Edge, limits: Costs) -> Costs {
        Costs {
            win: limits.win.min(self.second_win * SWITCH_MARGIN),
            loss: limits.loss - self.costs.loss + edge.costs.loss,
        }
    }

    /// The choice of `forced` instead, for as long as that is open.
    pub fn unless_forced(self, edges: &[Edge], forced: Option<Turn>) -> Self {
        match forced.and_then(|turn| edges.iter().position(|edge| edge.turn == turn)) {
            Some(best) => Self {
                best,
                second_win: f32::INFINITY,
                ..self
            },
            None => self,
        }
    }

    pub fn among(edges: &[Edge]) -> Self {
        let mut best = 0;
        let mut win = f32::INFINITY;
        let mut second_win = f32::INFINITY;
        let mut loss: f32 = 0.0;
        for (index, edge) in edges.iter().enumerate() {
            loss += edge.costs.loss;
            let cost = edge.costs.win;
            if cost < win {
                second_win = win;
                win = cost;
                best = index;
            } else {
                second_win = second_win.min(cost);
            }
        }
        Self {
            costs: Costs {
                win: win.min(MAX_COST),
                loss: loss.min(MAX_COST),
            },
            best,
            second_win,
        }
    }
}
