//! The way up: after a playout, each node on its path is recomputed.
//!
//! A node's figures are the weighted mean of its own sample and of its children's figures. A plain
//! mean would be too low, because the search also spends visits on bad moves that nobody would
//! play. So the children's weights are adjusted first, by [`prune_noise`] and [`weight_by_value`].
//! The adjustments count in the parent's mean only; the children keep their own weights.
//!
//! This follows `recomputeNodeStats` in KataGo's `cpp/search/searchupdatehelpers.cpp`.

use std::f32::consts::PI;

use libm::{atanf, expf, powf};

use super::params::SearchParams;
use super::tree::{Node, NodeId, ROOT, Tree};
use super::utility::Means;
use super::value_bias::BiasTable;

/// Noise pruning spares a child up to this multiple of the weight that its prior accounts for.
const PRUNING_LENIENCY: f32 = 2.0;
/// Value weighting takes a child's utility to have a precision, or inverse variance, of this times
/// the square root of its weight.
const PRECISION_SCALE: f32 = 1.5;
/// Of the Student's t distribution in value weighting. Its heavy tails forgive one bad evaluation.
const DEGREES_OF_FREEDOM: f32 = 3.0;
/// Added to every chance in value weighting, so that no child loses all its weight.
const LEAST_CHANCE: f32 = 0.0001;

#[derive(Default)]
pub(super) struct Backup {
    biases: BiasTable,
    /// A scratch buffer: the children of the node being recomputed, in the order they were tried.
    children: Vec<WeightedChild>,
}

/// A child as its parent's mean counts it.
struct WeightedChild {
    id: NodeId,
    prior: f32,
    /// For the parent's mover.
    utility: f32,
    /// The child's own weight at first, and then as adjusted.
    weight: f32,
}

/// Sums over a node's children, by their adjusted weights.
#[derive(Default)]
struct ChildTotals {
    weighted_sums: Means,
    weight: f32,
    squared_weights: f32,
}

impl Backup {
    /// Recomputes the nodes of a path from the leaf up, and counts a visit to each from the one at
    /// `counted_from` on. That is the root, unless a weightless step led to it.
    pub fn visit(
        &mut self,
        tree: &mut Tree,
        path: &[NodeId],
        counted_from: usize,
        params: &SearchParams,
    ) {
        if counted_from > 0 {
            tree[path[counted_from]].weightless_visits += 1;
        }
        for (depth, &id) in path.iter().enumerate().rev() {
            tree[id].visits += u32::from(depth >= counted_from);
            self.recompute(tree, id, params);
        }
    }

    /// Sets a node's means and weights. Its children's must be up to date.
    pub fn recompute(&mut self, tree: &mut Tree, id: NodeId, params: &SearchParams) {
        if tree[id].is_terminal {
            recompute_terminal(&mut tree[id]);
            return;
        }

        self.list_children(tree, id);
        if params.prunes_noise {
            prune_noise(&mut self.children, params);
        }
        weight_by_value(&mut self.children, params);
        let children = ChildTotals::of(&self.children, tree);

        let node = &mut tree[id];
        let own = node.own;
        let correction = match &mut node.bias {
            // An inherited root still has the entry that it got as a child.
            Some(entry) if id != ROOT => {
                let error = children.utility_above(own.means.utility);
                self.biases.update(entry, error, children.weight, params)
            }
            _ => 0.0,
        };
        let corrected = own.means.with_utility(own.means.utility + correction);

        node.weight = children.weight + own.weight;
        node.squared_weights = children.squared_weights + own.weight * own.weight;
        node.means = children
            .weighted_sums
            .times(1.0 / node.weight)
            .plus(corrected.times(own.weight / node.weight));
    }

    fn list_children(&mut self, tree: &Tree, id: NodeId) {
        self.children.clear();
        for edge in &tree[id].edges {
            let weight = tree[edge.child].edge_weight();
            // A child that is still waiting for its evaluation has no weight.
            if weight > 0.0 {
                self.children.push(WeightedChild {
                    id: edge.child,
                    prior: edge.prior,
                    utility: tree.move_utility(edge),
                    weight,
                });
            }
        }
    }
}

/// The game ends here, so every visit is one more copy of the same sample.
fn recompute_terminal(node: &mut Node) {
    node.means = node.own.means;
    node.weight = node.own.weight * node.visits as f32;
    node.squared_weights = node.own.weight * node.weight;
}

impl ChildTotals {
    fn of(children: &[WeightedChild], tree: &Tree) -> Self {
        let mut totals = Self::default();
        for child in children {
            let node = &tree[child.id];
            totals.weighted_sums = totals.weighted_sums.plus(node.means.times(child.weight));
            totals.weight += child.weight;
            // Adjusting a child's weight scales every sample under it alike.
            let scale = child.weight / node.weight;
            totals.squared_weights += node.squared_weights * scale * scale;
        }
        totals
    }

    /// By how much the children's mean utility exceeds `utility`; 0 if there are no children.
    fn utility_above(&self, utility: f32) -> f32 {
        if self.weight > 0.0 {
            self.weighted_sums.utility / self.weight - utility
        } else {
            0.0
        }
    }
}

/// Noise pruning (KataGo's `pruneNoiseWeight`).
///
/// The children come in the order in which they were tried, which is by prior unless the root was
/// made to try the pass. Each is compared with all those before it. If it
/// is worse than they are, and yet has far more weight for its prior, then the excess came from
/// exploration and not from merit. The worse the child, the more of the excess is dropped.
fn prune_noise(children: &mut [WeightedChild], params: &SearchParams) {
    let mut earlier_weight = 0.0;
    let mut earlier_prior = 0.0;
    let mut earlier_utility_sum = 0.0;
    for child in children {
        if earlier_prior > 0.0 {
            let advantage = child.utility - earlier_utility_sum / earlier_weight;
            let spared = PRUNING_LENIENCY * earlier_weight * child.prior / earlier_prior;
            if advantage < 0.0 && child.weight > spared {
                let excess = child.weight - spared;
                let fraction_kept = expf(advantage / params.noise_prune_utility_scale);
                let least_kept = child.weight - params.noise_pruning_cap as f32;
                child.weight = f32::max(spared + excess * fraction_kept, least_kept);
            }
        }
        earlier_weight += child.weight;
        earlier_prior += child.prior;
        earlier_utility_sum += child.weight * child.utility;
    }
}

/// Value weighting (KataGo's `downweightBadChildrenAndNormalizeWeight`).
///
/// Each child keeps weight by the chance that it is really no worse than the mean of them all,
/// which moves that mean part of the way to minimax. The total weight stays the same.
fn weight_by_value(children: &mut [WeightedChild], params: &SearchParams) {
    if children.len() < 2 {
        return;
    }
    let weight_before = total_weight(children);
    let utility_sum: f32 = children
        .iter()
        .map(|child| child.weight * child.utility)
        .sum();
    let mean = utility_sum / weight_before;

    for child in children.iter_mut() {
        let chance = chance_of_being_no_worse(child.utility - mean, child.weight);
        child.weight *= match params.value_weight_exponent {
            // The default exponent is two square roots, which are much quicker than a power.
            0.25 => chance.sqrt().sqrt(),
            exponent => powf(chance, exponent),
        };
    }

    let scale = weight_before / total_weight(children);
    for child in children {
        child.weight *= scale;
    }
}

fn total_weight(children: &[WeightedChild]) -> f32 {
    children.iter().map(|child| child.weight).sum()
}

/// The chance that a child which seems `advantage` better than the mean is really no worse.
///
/// The z-score is `advantage · √precision`. With three degrees of freedom, and `τ = z / √3`,
/// Student's distribution function is `1/2 + (atan τ + τ / (1 + τ²)) / π`.
fn chance_of_being_no_worse(advantage: f32, weight: f32) -> f32 {
    let tau = advantage * (PRECISION_SCALE / DEGREES_OF_FREEDOM * weight.sqrt()).sqrt();
    let above_half = (atanf(tau) + tau / (1.0 + tau * tau)) / PI;
    0.5 + LEAST_CHANCE + above_half
}
