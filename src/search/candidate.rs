//! The figures of one searched move.

use super::params::SearchParams;
use super::tree::{Edge, Node, NodeId, ROOT, Tree};
use crate::board::Move;

/// A floor on the variance of utility, which rounding could otherwise make negative.
const LEAST_VARIANCE: f32 = 1e-8;

/// A move at the root, or the root itself. All is from the view of the player to move at the root.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Candidate {
    pub choice: Move,
    pub visits: u32,
    /// The visits, each counted by how sure its evaluation was.
    pub weight: f32,
    /// The visits that the root counts: all but the weightless ones.
    pub(super) edge_visits: u32,
    pub(super) edge_weight: f32,
    /// The probability that the network's policy gives the move.
    pub prior: f32,
    /// From 0 to 1. A void game counts as half a win.
    pub win_rate: f32,
    /// A lower confidence bound on the win rate.
    pub win_rate_lcb: f32,
    /// What the search maximises, with the move's ending bonus.
    pub utility: f32,
    /// A lower confidence bound on the utility.
    pub utility_lcb: f32,
    /// The points by which the komi would have to change to make the game even.
    pub lead: f32,
    /// The final score that the network expects, were it to play both sides.
    pub score_mean: f32,
    pub score_stdev: f32,
    /// The chance of a void game.
    pub no_result: f32,
    /// What the choice of move goes by: the weight, as [`super::ranking`] adjusts it.
    pub play_selection_value: f32,
    /// How far the utility's lower confidence bound is below the utility.
    pub(super) lcb_radius: f32,
    pub(super) node: NodeId,
}

impl Candidate {
    /// The figures of the node that `edge` leads to. The play selection value is its plain weight.
    pub(super) fn of_edge(tree: &Tree, edge: &Edge, params: &SearchParams) -> Self {
        let node = &tree[edge.child];
        // The tree's means are from Black's view.
        let sign = tree[ROOT].mover.sign();
        let win_rate = 0.5 + 0.5 * sign * node.means.win_loss;
        let utility = sign * node.means.utility + edge.root_bonus;
        let lcb_radius = lcb_radius(node, params);
        // From a loss to a win is 2 in utility, and 1 in win rate.
        let win_rate_lcb = win_rate - 0.5 * lcb_radius;
        Self {
            choice: edge.choice,
            visits: node.visits,
            weight: node.weight,
            edge_visits: node.edge_visits(),
            edge_weight: node.edge_weight(),
            prior: edge.prior,
            win_rate: win_rate.clamp(0.0, 1.0),
            win_rate_lcb: win_rate_lcb.clamp(0.0, 1.0),
            utility,
            utility_lcb: utility - lcb_radius,
            lead: sign * node.means.lead,
            score_mean: sign * node.means.score,
            score_stdev: node.means.score_stdev(),
            no_result: node.means.no_result,
            play_selection_value: node.edge_weight(),
            lcb_radius,
            node: edge.child,
        }
    }
}

/// `lcbStdevs` standard errors of a node's mean utility (KataGo's `getSelfUtilityLCBAndRadius`, in
/// `cpp/search/searchhelpers.cpp`).
///
/// A few samples may agree by luck. So an imaginary sample of the largest possible variance joins
/// them, with a weight that fades quickly as they grow in number.
fn lcb_radius(node: &Node, params: &SearchParams) -> f32 {
    // The number of equally weighted samples that would be as precise as the node's.
    let samples = node.weight * node.weight / node.squared_weights;
    let imaginary_weight = node.weight / (samples * samples * samples);
    let weight = node.weight + imaginary_weight;
    let squared_weights = node.squared_weights + imaginary_weight * imaginary_weight;

    let mean = node.means.utility;
    let seen_variance = (node.means.utility_square - mean * mean).max(LEAST_VARIANCE);
    let largest_variance = params.utility_range() * params.utility_range();
    let variance = seen_variance + largest_variance * imaginary_weight / weight;

    params.lcb_stdevs * (variance * squared_weights).sqrt() / weight
}
