//! What a search has found.

use super::Search;
use super::select::exploration;
use super::tree::{Node, NodeId, ROOT};
use super::utility::RANGE;
use crate::board::Move;

const MAX_VARIATION: usize = 20;
/// A child needs this share of the most searched one's weight before its lower bound counts.
const MIN_SHARE_FOR_BOUND: f32 = 0.15;

/// A move at the root, or the root itself. All is from the view of the player to move at the root.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Candidate {
    pub choice: Move,
    pub visits: u32,
    pub prior: f32,
    pub win_rate: f32,
    pub win_rate_bound: f32,
    pub utility: f32,
    pub utility_bound: f32,
    pub lead: f32,
    pub score_mean: f32,
    pub score_stdev: f32,
    /// What the choice of move goes by.
    pub merit: f32,
    radius: f32,
    node: NodeId,
}

/// Five standard errors of a node's utility, with a prior that keeps it wide while the samples are few.
fn radius(node: &Node) -> f32 {
    let samples = node.weight * node.weight / node.weight_square;
    let prior = node.weight / (samples * samples * samples);
    let spread = (node.means.utility_square - node.means.utility * node.means.utility).max(1e-8);
    let variance = spread + RANGE * RANGE * prior / (node.weight + prior);
    5.0 * (variance * (node.weight_square + prior * prior)).sqrt() / (node.weight + prior)
}

impl Search {
    fn describe(&self, id: NodeId) -> Candidate {
        let (node, sign) = (&self.nodes[id], self.position.mover().sign());
        let (win_rate, utility, radius) =
            (0.5 + 0.5 * sign * node.means.win_loss, sign * node.means.utility + node.nudge, radius(node));
        Candidate {
            choice: node.choice,
            visits: node.visits,
            prior: node.prior,
            win_rate: win_rate.clamp(0.0, 1.0),
            win_rate_bound: (win_rate - 0.5 * radius).clamp(0.0, 1.0),
            utility,
            utility_bound: utility - radius,
            lead: sign * node.means.lead,
            score_mean: sign * node.means.score,
            score_stdev: (node.means.score_square - node.means.score * node.means.score).max(0.0).sqrt(),
            merit: node.weight,
            radius,
            node: id,
        }
    }

    pub fn summary(&self) -> Candidate {
        self.describe(ROOT)
    }

    /// The move that would be searched first.
    pub fn likeliest(&self) -> Move {
        self.nodes[ROOT].moves().first().map_or(Move::Pass, |entry| entry.0)
    }

    /// The moves that have been searched, the best first.
    pub fn candidates(&self) -> Vec<Candidate> {
        let root = &self.nodes[ROOT];
        let mut candidates: Vec<Candidate> = root.children.iter().map(|&child| self.describe(child)).collect();
        let standing = |move_: &Candidate| move_.merit * (1.0 - 1.0 / move_.visits as f32) + 2.0 * move_.prior;
        let Some(&reference) = candidates.iter().max_by(|a, b| standing(a).total_cmp(&standing(b))) else {
            return candidates;
        };

        // In hindsight, a move deserved only the weight at which it would have tied with the reference.
        let exploration = exploration(root, candidates.iter().map(|candidate| candidate.merit).sum());
        let bar = reference.utility + exploration * reference.prior / (1.0 + reference.merit);
        for other in candidates.iter_mut().filter(|other| other.node != reference.node && other.utility < bar) {
            other.merit = other.merit.min((exploration * other.prior / (bar - other.utility) - 1.0).max(0.0)).ceil();
        }

        let eligible =
            (0..candidates.len()).filter(|&index| candidates[index].merit >= MIN_SHARE_FOR_BOUND * reference.merit);
        if let Some(safest) =
            eligible.max_by(|&a, &b| candidates[a].utility_bound.total_cmp(&candidates[b].utility_bound))
        {
            let outranks = |other: &Candidate| {
                let gap = candidates[safest].utility_bound - other.utility_bound;
                let factor = if gap < 0.0 { 0.0 } else { (other.radius + gap) / (other.radius + 0.2 * gap) };
                other.merit * factor * factor
            };
            candidates[safest].merit = candidates.iter().map(outranks).fold(0.0, f32::max);
        }
        candidates.sort_by(|a, b| {
            b.merit.total_cmp(&a.merit).then(b.visits.cmp(&a.visits)).then(b.prior.total_cmp(&a.prior))
        });
        candidates
    }

    /// Whether the most visited move is also the best, and this many more visits could not overtake it.
    pub fn is_decided(&self, visits_left: u32) -> bool {
        let candidates = self.candidates();
        let Some((best, others)) = candidates.split_first() else { return false };
        let rival = others.iter().map(|other| other.visits).max().unwrap_or(0);
        self.nodes[ROOT].moves().len() == 1 || best.visits > rival.saturating_add(visits_left)
    }

    /// The expected line of play, beginning with the candidate, and the visits of each of its moves.
    pub fn variation(&self, candidate: &Candidate) -> Vec<(Move, u32)> {
        let heaviest = |node: &&Node| {
            node.children.iter().rev().map(|&child| &self.nodes[child]).max_by(|a, b| a.weight.total_cmp(&b.weight))
        };
        let line = std::iter::successors(Some(&self.nodes[candidate.node]), heaviest);
        line.take(MAX_VARIATION).map(|node| (node.choice, node.visits)).collect()
    }

    /// Who owns each point, in reading order, averaged over the tree under the candidate.
    pub fn ownership(&self, candidate: &Candidate) -> Vec<f32> {
        let mut sums = vec![0.0; self.position.size().area()];
        let mut pending = vec![(candidate.node, 1.0_f32)];
        while let Some((id, share)) = pending.pop() {
            let node = &self.nodes[id];
            // Squared weights keep refuted side lines from blurring the picture.
            let emphasis = |&child: &NodeId| self.nodes[child].weight * self.nodes[child].weight;
            let children = if share > 0.002 { &node.children[..] } else { &[] };
            let own_share = if children.is_empty() { share } else { share * node.own.1 / node.weight };
            let total: f32 = children.iter().map(emphasis).sum();
            pending.extend(children.iter().map(|child| (*child, (share - own_share) * emphasis(child) / total)));
            let factor = own_share * node.mover.sign() * self.position.mover().sign() / 127.0;
            let owners = node.evaluation.iter().flat_map(|evaluation| &evaluation.ownership);
            sums.iter_mut().zip(owners).for_each(|(sum, &owner)| *sum += factor * f32::from(owner));
        }
        sums.into_iter().map(|sum| sum.clamp(-1.0, 1.0)).collect()
    }
}
