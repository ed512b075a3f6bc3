//! The nodes of a search, in one list with the root first.
//!
//! A child always comes after its parent. So one pass forwards meets parents before their children,
//! and one pass backwards recomputes the whole tree.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::evaluation::Evaluation;
use super::utility::{Means, Sample};
use super::value_bias::BiasEntry;
use crate::board::{Color, Move};

pub(super) type NodeId = usize;
pub(super) const ROOT: NodeId = 0;

pub(super) struct Tree {
    nodes: Vec<Node>,
}

/// A move that has been tried.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub choice: Move,
    pub prior: f32,
    /// Added to the utility for the player who chooses the move. Only the root's edges have one: the
    /// penalty of an idle move at the end of the game, or the bonus for breaking a mirror.
    pub root_bonus: f32,
    pub child: NodeId,
}

/// A position. The stones are not stored: each playout replays its moves from the root.
pub(super) struct Node {
    pub mover: Color,
    /// None while the network has yet to answer.
    pub evaluation: Option<Arc<Evaluation>>,
    /// Play has stopped here, or every move is barred. The node gets no children, and each visit
    /// counts its sample again.
    pub is_terminal: bool,
    /// Moves are tried in order, so edge `i` is that of `moves()[i]`.
    pub edges: Vec<Edge>,
    /// What the node's evaluation says alone.
    pub own: Sample,
    /// The weighted means of that sample and all those in the subtree.
    pub means: Means,
    /// The finished playouts that reached this node.
    pub visits: u32,
    /// Those of them that its parent does not count: see [`super::human`].
    pub weightless_visits: u32,
    /// The sum of the weights of the samples in `means`.
    pub weight: f32,
    /// The sum of their squares, which tells how precise the means are.
    pub squared_weights: f32,
    /// The playouts through this node that are waiting for the network.
    pub in_flight: u32,
    /// None after a pass.
    pub bias: Option<BiasEntry>,
}

impl Node {
    pub fn new(mover: Color) -> Self {
        Self {
            mover,
            evaluation: None,
            is_terminal: false,
            edges: Vec::new(),
            own: Sample::default(),
            means: Means::default(),
            visits: 0,
            weightless_visits: 0,
            weight: 0.0,
            squared_weights: 0.0,
            in_flight: 0,
            bias: None,
        }
    }

    /// The moves that may be tried, with their priors, in the order in which they will be.
    pub fn moves(&self) -> &[(Move, f32)] {
        match &self.evaluation {
            Some(evaluation) => &evaluation.moves,
            None => &[],
        }
    }

    /// The visits that its parent counts.
    pub fn edge_visits(&self) -> u32 {
        self.visits - self.weightless_visits
    }

    /// The part of its weight that its parent counts.
    pub fn edge_weight(&self) -> f32 {
        if self.weightless_visits == 0 {
            return self.weight;
        }
        self.weight * self.edge_visits() as f32 / self.visits as f32
    }

    /// None unless the search imitates a person here.
    pub fn human_evaluation(&self) -> Option<&Evaluation> {
        self.evaluation.as_ref()?.human.as_deref()
    }

    /// Makes an untried move the next to be tried.
    pub fn try_next(&mut self, choice: Move) {
        if let Some(evaluation) = &mut self.evaluation {
            Arc::make_mut(evaluation).put_at(self.edges.len(), choice);
        }
    }

    /// The first move that has no edge yet, with its prior.
    pub fn next_untried(&self) -> Option<(Move, f32)> {
        self.moves().get(self.edges.len()).copied()
    }

    pub fn add_edge(&mut self, edge: Edge) {
        // Most nodes never get a second edge, and a `Vec` would make room for four.
        if self.edges.is_empty() {
            self.edges.reserve_exact(1);
        }
        self.edges.push(edge);
    }
}

impl Tree {
    /// A root alone. Its evaluation counts as its first visit.
    pub fn new(mover: Color) -> Self {
        let root = Node {
            visits: 1,
            ..Node::new(mover)
        };
        Self { nodes: vec![root] }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn add(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// None if the move has not been tried.
    pub fn child(&self, parent: NodeId, choice: Move) -> Option<NodeId> {
        let edges = &self[parent].edges;
        let edge = edges.iter().find(|edge| edge.choice == choice)?;
        Some(edge.child)
    }

    /// The edge to the child with the most weight; of equals, the one tried first.
    pub fn heaviest_edge(&self, parent: NodeId) -> Option<&Edge> {
        let weight = |edge: &Edge| self[edge.child].edge_weight();
        // `max_by` takes the last of equals.
        let latest_first = self[parent].edges.iter().rev();
        latest_first.max_by(|a, b| weight(a).total_cmp(&weight(b)))
    }

    /// The mean utility of a move for the player who chooses it.
    pub fn move_utility(&self, edge: &Edge) -> f32 {
        let child = &self[edge.child];
        let chooser_sign = -child.mover.sign();
        chooser_sign * child.means.utility + edge.root_bonus
    }

    /// Makes `top` the root, and drops all that is not under it. It works in place, since a tree
    /// can be large.
    pub fn keep_subtree(&mut self, top: NodeId) {
        let mut is_kept = vec![false; self.len()];
        is_kept[top] = true;
        let mut new_ids = vec![ROOT; self.len()];
        let mut next_id = ROOT;
        for id in top..self.len() {
            if is_kept[id] {
                new_ids[id] = next_id;
                next_id += 1;
                for edge in &self[id].edges {
                    is_kept[edge.child] = true;
                }
            }
        }

        let mut is_kept = is_kept.into_iter();
        self.nodes.retain(|_| is_kept.next() == Some(true));
        for node in &mut self.nodes {
            for edge in &mut node.edges {
                edge.child = new_ids[edge.child];
            }
        }
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id]
    }
}
