//! The nodes of a search, in one list with the root first. A child always comes after its parent.

use std::sync::Arc;

use super::Evaluation;
use super::utility::Means;
use crate::board::{Color, Move};

pub(super) type NodeId = usize;
pub(super) const ROOT: NodeId = 0;
/// With its evaluation a node takes under a kilobyte on 19×19.
pub(super) const MAX_NODES: usize = 250_000;

#[derive(Clone)]
pub(super) struct Node {
    /// The move that leads here.
    pub choice: Move,
    pub prior: f32,
    /// Added to the utility, in the view of the player who chooses this node. Only the root's children have one.
    pub nudge: f32,
    pub mover: Color,
    /// None while the network has yet to answer.
    pub evaluation: Option<Arc<Evaluation>>,
    /// Play has stopped here, and each visit counts the evaluation again.
    pub is_final: bool,
    /// One for each of the evaluation's first moves.
    pub children: Vec<NodeId>,
    /// The evaluation alone, and its weight.
    pub own: (Means, f32),
    pub means: Means,
    pub visits: u32,
    pub weight: f32,
    pub weight_square: f32,
    /// Playouts through this node that are waiting for the network.
    pub in_flight: u32,
    pub bias: Option<BiasShare>,
}

/// A node's part in the mean error of all the nodes that follow the same local move.
#[derive(Clone, Copy)]
pub(super) struct BiasShare {
    pub bucket: u64,
    pub weighted_error: f32,
    pub weight: f32,
}

impl Node {
    pub fn new(choice: Move, prior: f32, mover: Color) -> Self {
        Self {
            choice,
            prior,
            nudge: 0.0,
            mover,
            evaluation: None,
            is_final: false,
            children: Vec::new(),
            own: (Means::default(), 0.0),
            means: Means::default(),
            visits: 0,
            weight: 0.0,
            weight_square: 0.0,
            in_flight: 0,
            bias: None,
        }
    }

    pub fn moves(&self) -> &[(Move, f32)] {
        self.evaluation.as_ref().map_or(&[], |evaluation| &evaluation.moves)
    }

    /// The mean utility for the player who chooses this node.
    pub fn appeal(&self) -> f32 {
        -self.mover.sign() * self.means.utility + self.nudge
    }
}

/// The subtree under `top` as a tree of its own.
pub(super) fn subtree(mut nodes: Vec<Node>, top: NodeId) -> Vec<Node> {
    let mut take = |id: NodeId| std::mem::replace(&mut nodes[id], Node::new(Move::Pass, 0.0, Color::Black));
    let (mut kept, mut parent) = (vec![take(top)], ROOT);
    while parent < kept.len() {
        for index in 0..kept[parent].children.len() {
            let child = take(kept[parent].children[index]);
            kept[parent].children[index] = kept.len();
            kept.push(child);
        }
        parent += 1;
    }
    kept
}
