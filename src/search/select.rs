//! The descent: PUCT with first-play urgency, and exploration that grows with a node's variance.

use libm::logf;

use super::Search;
use super::tree::{Node, NodeId, ROOT};
use super::utility::RANGE;

const URGENCY_REDUCTION: f32 = 0.2;
const ROOT_URGENCY_REDUCTION: f32 = 0.1;
const TYPICAL_STDEV: f32 = 0.4;
const VIRTUAL_LOSS: f32 = 0.3;

/// What a child's prior, divided by one more than its weight, is multiplied by.
pub(super) fn exploration(node: &Node, children_weight: f32) -> f32 {
    let (mean, weight) = (node.means.utility, node.weight);
    let stdev = if weight <= 1.0 {
        TYPICAL_STDEV
    } else {
        let square = node.means.utility_square.max(mean * mean);
        ((2.0 * (mean * mean + TYPICAL_STDEV * TYPICAL_STDEV) + weight * square) / (weight + 1.0) - mean * mean)
            .max(0.0)
            .sqrt()
    };
    let factor = 1.0 + 0.85 * (stdev / TYPICAL_STDEV - 1.0);
    factor * (1.0 + 0.45 * logf(1.0 + children_weight / 500.0)) * (children_weight + 0.01).sqrt()
}

impl Search {
    /// The index among the node's moves to descend to; one past its children means a new child.
    pub(super) fn select(&self, id: NodeId) -> usize {
        let node = &self.nodes[id];
        let children = || node.children.iter().map(|&child| &self.nodes[child]);
        if id == ROOT && node.children.len() < self.compulsory {
            return node.children.len();
        }
        let (weight, tried) = children()
            .fold((0.0, 0.0), |sums, child| (sums.0 + child.weight + child.in_flight as f32, sums.1 + child.prior));
        let exploration = exploration(node, weight);
        let reduction = if id == ROOT { ROOT_URGENCY_REDUCTION } else { URGENCY_REDUCTION };
        let trust = f32::min(tried * tried, 1.0);
        let untried = node.mover.sign() * (trust * node.means.utility + (1.0 - trust) * node.own.0.utility)
            - reduction * tried.sqrt();

        let values = children().map(|child| {
            // A playout in flight counts as a partial loss, so that the next one goes elsewhere.
            let (waiting, appeal) = (child.in_flight as f32, if child.visits == 0 { untried } else { child.appeal() });
            let loss = if child.visits == 0 { 1.0 } else { VIRTUAL_LOSS * waiting / (waiting + child.weight) };
            appeal + loss * (-RANGE - appeal) + exploration * child.prior / (1.0 + child.weight + waiting)
        });
        let next = node.moves().get(node.children.len()).map(|&(_, prior)| untried + exploration * prior);
        let best =
            |best: (usize, f32), (index, value): (usize, f32)| if value > best.1 { (index, value) } else { best };
        values.chain(next).enumerate().fold((0, f32::MIN), best).0
    }
}
