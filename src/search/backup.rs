//! The way up: each node is recomputed from its evaluation and its children.

use std::f32::consts::PI;

use libm::{atanf, expf, powf};

use super::Search;
use super::tree::{BiasShare, NodeId, ROOT};
use super::utility::Means;
use crate::board::{Move, Vertex, mix};
use crate::net::Position;

/// The share of a bucket's mean error that is taken off each evaluation in it.
const BIAS_TRUST: f32 = 0.45;

impl Search {
    pub(super) fn recompute(&mut self, id: NodeId) {
        let node = &self.nodes[id];
        let (own, own_weight) = node.own;
        if node.is_final {
            let node = &mut self.nodes[id];
            node.weight = own_weight * node.visits as f32;
            (node.means, node.weight_square) = (own, own_weight * node.weight);
            return;
        }

        let mut shares = std::mem::take(&mut self.shares);
        shares.clear();
        shares
            .extend(node.children.iter().map(|&child| (child, self.nodes[child].weight)).filter(|share| share.1 > 0.0));
        self.prune_noise(&mut shares);
        self.favour_the_better(&mut shares);
        let (mut sums, mut weight, mut weight_square) = (Means::default(), 0.0, 0.0);
        for &(child, share) in &shares {
            let child = &self.nodes[child];
            sums = sums.blend(1.0, child.means, share);
            weight += share;
            weight_square += child.weight_square * (share / child.weight) * (share / child.weight);
        }
        self.shares = shares;

        let error = if weight > 0.0 { sums.utility / weight - own.utility } else { 0.0 };
        let own = own.with_utility(own.utility + self.update_bias(id, error, weight));
        let node = &mut self.nodes[id];
        node.weight = weight + own_weight;
        node.weight_square = weight_square + own_weight * own_weight;
        node.means = sums.blend(1.0 / node.weight, own, own_weight / node.weight);
    }

    /// A child that is worse than the likelier ones counts for no more than its prior would have given it.
    fn prune_noise(&self, shares: &mut [(NodeId, f32)]) {
        let (mut weight, mut prior, mut utility) = (0.0, 0.0, 0.0);
        for (child, share) in shares {
            let child = &self.nodes[*child];
            if prior > 0.0 {
                let (gap, due) = (child.appeal() - utility / weight, 2.0 * weight * child.prior / prior);
                if gap < 0.0 && *share > due {
                    *share = due + (*share - due) * expf(gap / 0.15);
                }
            }
            weight += *share;
            prior += child.prior;
            utility += *share * child.appeal();
        }
    }

    /// Shifts weight from children that are clearly below the mean to the others.
    fn favour_the_better(&self, shares: &mut [(NodeId, f32)]) {
        if shares.len() < 2 {
            return;
        }
        let total = |shares: &[(NodeId, f32)]| shares.iter().map(|share| share.1).sum::<f32>();
        let before = total(shares);
        let mean = shares.iter().map(|&(child, share)| share * self.nodes[child].appeal()).sum::<f32>() / before;
        for (child, share) in shares.iter_mut() {
            // Student's t with three degrees of freedom.
            let t = (self.nodes[*child].appeal() - mean) * (0.5 * share.sqrt()).sqrt();
            *share *= (0.5001 + (atanf(t) + t / (1.0 + t * t)) / PI).sqrt().sqrt();
        }
        let scale = before / total(shares);
        shares.iter_mut().for_each(|share| share.1 *= scale);
    }

    /// Records how far the network was off here, and returns the correction for all nodes after the same local move.
    fn update_bias(&mut self, id: NodeId, error: f32, children_weight: f32) -> f32 {
        let Some(share) = self.nodes[id].bias.as_mut().filter(|_| id != ROOT) else { return 0.0 };
        let (errors, weights) = self.biases.entry(share.bucket).or_default();
        let weight = powf(children_weight, 0.85);
        *errors += weight * error - share.weighted_error;
        *weights += weight - share.weight;
        (share.weighted_error, share.weight) = (weight * error, weight);
        if *weights > 0.001 { BIAS_TRUST * *errors / *weights } else { 0.0 }
    }
}

/// The bucket of a move: itself, the move before, the ko, and the stones and ataris within two lines of it.
pub(super) fn bias_share(before: &Position, choice: Move) -> Option<BiasShare> {
    let (board, centre) = (before.board(), choice.vertex()?);
    let near = |line: usize| line.saturating_sub(2)..board.size().side().min(line + 3);
    let window = near(centre.row()).flat_map(|row| near(centre.column()).map(move |column| Vertex::at(column, row)));
    let state = |vertex: Vertex| {
        board.get(vertex).map_or(0, |color| 1 + 2 * color as u64 + u64::from(board.liberties(vertex) == 1))
    };
    let shape = window.fold(0, |shape, vertex| 5 * shape + state(vertex));
    let previous = before.history().first().map_or(0, |previous| previous.code());
    let facts = [choice.code(), before.mover() as u64, previous, board.ko().map_or(0, |ko| Move::Play(ko).code())];
    Some(BiasShare { bucket: facts.into_iter().fold(mix(0, shape), mix), weighted_error: 0.0, weight: 0.0 })
}
