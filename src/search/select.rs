//! The way down: which child a playout goes to.
//!
//! By AlphaZero's PUCT rule it is the one with the largest
//!
//! ```text
//! utility + exploration · prior / (1 + weight)
//! ```
//!
//! where the utility is that for the player who chooses, and `exploration` grows with the square
//! root of all the children's weight ([`exploration_scale`]). Untried moves differ only in their
//! priors, so just the next of them competes, with a guessed utility ([`first_play_urgency`]).
//!
//! **Virtual loss.** The playouts of a batch start before any has an answer, and would all take the
//! same path. So one that is in flight adds to the weight of each node on its path, and pulls the
//! node's utility towards a loss.
//!
//! This follows KataGo's `cpp/search/searchexplorehelpers.cpp`, except that a playout in flight is
//! only part of a loss (`virtualLossFactor`), and that [`RootNoise`] is drawn more cheaply.

use libm::{logf, powf};

use super::evaluation::Evaluation;
use super::human::Guide;
use super::options::SearchOptions;
use super::params::SearchParams;
use super::tree::{Edge, Node, NodeId, ROOT, Tree};
use crate::board::{Move, mix};

/// Added to the children's weight, so that priors count before the first child has any.
const WEIGHT_OFFSET: f32 = 0.01;

/// What a playout does at a node.
pub(super) enum Step<'a> {
    /// It goes on to a child.
    Follow(&'a Edge),
    /// It tries the next untried move.
    Expand,
    /// It tries this move, which the human policy likes best of the untried ones.
    ExpandOutOfTurn(Move),
}

pub(super) fn select<'a>(
    tree: &'a Tree,
    id: NodeId,
    guide: Guide,
    options: &SearchOptions,
) -> Step<'a> {
    let node = &tree[id];
    let params = &options.params;
    let noise = RootNoise::at(id, node, guide, options);
    let human = options
        .human
        .zip(node.human_evaluation())
        .filter(|_| guide != Guide::Engine);
    let prior_of = |edge: &Edge| human.map_or(edge.prior, |(_, policy)| policy.prior(edge.choice));
    // Weightless steps would all take the same move, unless they counted each other.
    let weight_of = |child: &Node| match guide {
        Guide::Weightless => child.weight,
        Guide::Engine | Guide::Weightful => child.edge_weight(),
    };

    let mut children_weight = 0.0;
    let mut tried_prior = 0.0;
    for edge in &node.edges {
        let child = &tree[edge.child];
        children_weight += weight_of(child);
        children_weight += child.in_flight as f32;
        tried_prior += prior_of(edge);
    }
    let exploration = match human {
        Some((style, _)) => style
            .params
            .exploration_scale(children_weight + WEIGHT_OFFSET),
        None => exploration_scale(node, children_weight, params),
    };
    let urgency = first_play_urgency(id, node, tried_prior, params);

    let mut best_edge = node.edges.first();
    let mut best_value = f32::MIN;
    for edge in &node.edges {
        let child = &tree[edge.child];
        let utility = if child.visits == 0 {
            urgency
        } else {
            tree.move_utility(edge)
        };
        let exploitation =
            utility + noise.bonus(edge.choice) + virtual_loss(child, utility, params);
        let prior = noise.flatten(prior_of(edge));
        let value =
            exploitation + exploration * prior / (1.0 + weight_of(child) + child.in_flight as f32);
        if value > best_value {
            best_edge = Some(edge);
            best_value = value;
        }
    }

    let untried = match human {
        Some((_, policy)) => likeliest_untried(node, policy),
        None => node.next_untried(),
    };
    if let Some((choice, prior)) = untried {
        let value = urgency + noise.bonus(choice) + exploration * noise.flatten(prior);
        if value > best_value {
            return human.map_or(Step::Expand, |_| Step::ExpandOutOfTurn(choice));
        }
    }
    best_edge.map_or(Step::Expand, Step::Follow)
}

fn likeliest_untried(node: &Node, policy: &Evaluation) -> Option<(Move, f32)> {
    let is_tried = |choice: Move| node.edges.iter().any(|edge| edge.choice == choice);
    let mut moves = policy.moves.iter().copied();
    moves.find(|&(choice, _)| !is_tried(choice))
}

/// The factor `exploration` of the PUCT rule at a node.
///
/// **Variance-scaled cPUCT.** The exploration term competes with differences of utility, so it
/// should be larger in a sharp fight than in a quiet endgame. It is scaled by how much the utility
/// varies under the node. See "Dynamic Variance-Scaled cPUCT" in KataGo's `docs/KataGoMethods.md`.
pub(super) fn exploration_scale(node: &Node, children_weight: f32, params: &SearchParams) -> f32 {
    let growth = logf(1.0 + children_weight / params.cpuct_exploration_base);
    let cpuct = params.cpuct_exploration + params.cpuct_exploration_log * growth;
    let relative_stdev = utility_stdev(node, params) / params.cpuct_utility_stdev_prior;
    let variance_factor = 1.0 + params.cpuct_utility_stdev_scale * (relative_stdev - 1.0);
    variance_factor * cpuct * (children_weight + WEIGHT_OFFSET).sqrt()
}

/// The standard deviation of the utility under a node. Imaginary samples that have the usual
/// deviation are mixed in, and prevail while the real ones are few.
fn utility_stdev(node: &Node, params: &SearchParams) -> f32 {
    let usual_stdev = params.cpuct_utility_stdev_prior;
    if node.weight <= 1.0 {
        return usual_stdev;
    }
    let squared_mean = node.means.utility * node.means.utility;
    let mean_square = node.means.utility_square.max(squared_mean);
    let imaginary_weight = params.cpuct_utility_stdev_prior_weight;
    let imaginary_mean_square = squared_mean + usual_stdev * usual_stdev;

    let sum_of_squares = imaginary_weight * imaginary_mean_square + node.weight * mean_square;
    let variance = sum_of_squares / (node.weight + (imaginary_weight - 1.0)) - squared_mean;
    variance.max(0.0).sqrt()
}

/// **First-play urgency** (FPU): the utility, for the mover, that an untried move is assumed to
/// have.
///
/// It is the node's utility less a reduction, which grows with the sum of the priors of the moves
/// that have been tried: what the policy likes least is probably worse. While that sum is small the
/// node's mean rests on few of its moves, so its own evaluation counts instead. This is KataGo's
/// `getFpuValueForChildrenAssumeVisited`.
fn first_play_urgency(id: NodeId, node: &Node, tried_prior: f32, params: &SearchParams) -> f32 {
    let trust = match (
        params.fpu_follows_visited_policy,
        params.fpu_visited_policy_exponent,
    ) {
        // The default exponent is a square, which is much quicker than a power.
        (true, 2.0) => f32::min(tried_prior * tried_prior, 1.0),
        (true, exponent) => f32::min(powf(tried_prior, exponent), 1.0),
        (false, _) => 1.0 - params.fpu_parent_weight,
    };
    let black_utility = trust * node.means.utility + (1.0 - trust) * node.own.means.utility;
    let mut max_reduction = params.fpu_reduction_max;
    let mut share_of_loss = params.fpu_loss_prop;
    if id == ROOT {
        max_reduction = params.root_fpu_reduction_max;
        share_of_loss = params.root_fpu_loss_prop.unwrap_or(share_of_loss);
    }
    let urgency = node.mover.sign() * black_utility - max_reduction * tried_prior.sqrt();
    urgency + share_of_loss * (-params.utility_range() - urgency)
}

/// What the playouts in flight under `child` add to its `utility`: zero or less.
fn virtual_loss(child: &Node, utility: f32, params: &SearchParams) -> f32 {
    let in_flight = child.in_flight as f32;
    let pull = if child.visits == 0 {
        // The child itself is waiting, and a second playout could only collide with the first.
        1.0
    } else {
        params.virtual_loss_factor * in_flight / (in_flight + child.weight)
    };
    let worst_utility = -params.utility_range();
    pull * (worst_utility - utility)
}

/// KataGo's `wideRootNoise`, for one descent: it has an analysis look at more of the root's moves.
struct RootNoise {
    /// 0 for none.
    width: f32,
    seed: u64,
}

impl RootNoise {
    /// The largest bonus, in widths. The mean bonus is then that of KataGo, which draws the
    /// absolute value of a normal variable where this draws a uniform one.
    const MAX_BONUS: f32 = 1.6;
    /// Each unit of width adds this to the temperature of the priors.
    const TEMPERATURE_PER_WIDTH: f32 = 4.0;

    fn at(id: NodeId, node: &Node, guide: Guide, options: &SearchOptions) -> Self {
        let width = if id == ROOT && guide != Guide::Weightless {
            options.wide_root_noise
        } else {
            0.0
        };
        let playout_number = node.visits + node.in_flight;
        Self {
            width,
            seed: mix(options.seed, playout_number.into()),
        }
    }

    /// A random addition to a move's utility, which half of the moves get.
    fn bonus(&self, choice: Move) -> f32 {
        if self.width == 0.0 {
            return 0.0;
        }
        let random_bits = mix(self.seed, choice.code()) as i16;
        let draw = f32::from(random_bits) / f32::from(i16::MAX);
        Self::MAX_BONUS * self.width * draw.max(0.0)
    }

    fn flatten(&self, prior: f32) -> f32 {
        if self.width == 0.0 {
            return prior;
        }
        let temperature = 1.0 + Self::TEMPERATURE_PER_WIDTH * self.width;
        powf(prior, 1.0 / temperature)
    }
}
