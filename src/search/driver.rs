//! Grows the tree, a batch of playouts at a time.

use std::collections::HashMap;
use std::sync::Arc;

use super::backup::bias_share;
use super::evaluation::KEPT_MOVES;
use super::tree::{MAX_NODES, Node, NodeId, ROOT, subtree};
use super::utility::Utility;
use super::{Evaluation, Oracle, Restriction};
use crate::board::{Color, Move, mix};
use crate::net::{Errors, Position, Query, Values, Viewing};

const MAX_BATCH: u32 = 32;

/// Everything besides the position that a search depends on.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Terms {
    /// Decides which symmetry each position is seen under.
    pub seed: u64,
    /// White's advantage in strength as the network is told it, in doublings of playouts.
    pub white_advantage: f32,
    /// Make sure that the pass and one other move are evaluated.
    pub weighs_pass: bool,
    pub restrictions: Vec<Restriction>,
}

impl Terms {
    fn query(&self, position: Position, is_root: bool) -> Query {
        let viewing = Viewing {
            symmetry: (mix(self.seed, position.board().hash()) % 8) as u8,
            conservative: is_root,
            hides_losing_pass: true,
            encore: !is_root && position.is_stopped() && position.rules.counts_territory(),
            advantage: if self.white_advantage == 0.0 { 0.0 } else { -position.mover().sign() * self.white_advantage },
        };
        Query { position, viewing }
    }

    /// The network's view of a position, with all its moves.
    pub fn glance(&self, oracle: &mut Oracle, position: &Position) -> Arc<Evaluation> {
        oracle.evaluate(vec![self.query(position.clone(), true)], true).swap_remove(0)
    }
}

pub(crate) struct Search {
    pub(super) position: Position,
    pub(super) terms: Terms,
    pub(super) nodes: Vec<Node>,
    pub(super) utility: Utility,
    /// For each bucket, the weighted sum of errors and the sum of weights.
    pub(super) biases: HashMap<u64, (f32, f32)>,
    pub(super) symmetries: Vec<u8>,
    /// How many of the root's first moves get a visit whatever their priors.
    pub(super) compulsory: usize,
    /// Scratch space for the backup.
    pub(super) shares: Vec<(NodeId, f32)>,
}

enum Leaf {
    /// A new node, and the position that the network must look at.
    New(Box<Position>),
    Final,
    /// A node that an earlier playout of this batch is already waiting for.
    Taken,
}

impl Search {
    /// Evaluates the root. The subtree of an `earlier` search that reached this position is taken over.
    pub fn new(oracle: &mut Oracle, position: Position, terms: Terms, earlier: Option<Self>) -> Self {
        let (evaluation, mover) = (terms.glance(oracle, &position), position.mover());
        let kept = earlier.and_then(|earlier| earlier.into_subtree(&position, &terms));
        let expected =
            kept.as_ref().map_or(mover.sign() * evaluation.values.score_mean, |nodes| nodes[ROOT].means.score);
        let mut search = Self {
            nodes: kept.unwrap_or_else(|| vec![Node { visits: 1, ..Node::new(Move::Pass, 1.0, mover) }]),
            utility: Utility::new(position.size(), expected),
            position,
            terms,
            biases: HashMap::new(),
            symmetries: Vec::new(),
            compulsory: 0,
            shares: Vec::new(),
        };
        search.symmetries = search.find_symmetries();
        search.install_root(&evaluation);
        for id in (0..search.nodes.len()).rev() {
            let node = &mut search.nodes[id];
            node.own =
                node.evaluation.as_ref().map_or(node.own, |known| search.utility.weigh(&known.values, node.mover));
            node.bias.iter_mut().for_each(|share| (share.weighted_error, share.weight) = (0.0, 0.0));
            search.recompute(id);
        }
        search
    }

    fn into_subtree(self, target: &Position, terms: &Terms) -> Option<Vec<Node>> {
        let plies = target.move_number().checked_sub(self.position.move_number())?;
        let comparable = |terms: &Terms| Terms { weighs_pass: false, ..terms.clone() };
        if comparable(terms) != comparable(&self.terms) || !terms.restrictions.is_empty() {
            return None;
        }
        let (mut position, mut id) = (self.position, ROOT);
        for &choice in target.history().get(..plies)?.iter().rev() {
            id = *self.nodes[id].children.iter().find(|&&child| self.nodes[child].choice == choice)?;
            position.play(choice);
        }
        let same = position.path_key() == target.path_key() && position.input_key() == target.input_key();
        // A pass that ends the game means something else at the root than below it.
        (same && !self.nodes[id].is_final && (id == ROOT || !target.pass_would_end())).then(|| subtree(self.nodes, id))
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    pub fn visits(&self) -> u32 {
        self.nodes[ROOT].visits
    }

    /// Whether the tree has reached its limit on memory, or its counters theirs.
    pub fn is_full(&self) -> bool {
        self.nodes.len() >= MAX_NODES || self.visits() >= 1 << 23
    }

    /// Adds at least one visit and at most `most`.
    pub fn step(&mut self, oracle: &mut Oracle, most: u32) {
        // Playouts in one batch cannot learn from each other, so a batch stays a small part of the tree.
        let batch = (2 * (1 + self.visits() / 24)).min(MAX_BATCH).min(most).max(1);
        let (mut paths, mut queries) = (Vec::new(), Vec::new());
        for _ in 0..batch {
            let mut path = Vec::with_capacity(16);
            match self.descend(&mut path) {
                Leaf::Taken => break,
                Leaf::Final => self.back_up(&path),
                Leaf::New(position) => {
                    path.iter().for_each(|&id| self.nodes[id].in_flight += 1);
                    queries.push(self.terms.query(*position, false));
                    paths.push(path);
                }
            }
        }
        let is_restricted = |path: &[NodeId]| {
            Color::BOTH.into_iter().any(|color| self.restrictions(color, path.len() - 1).next().is_some())
        };
        let all_moves = paths.iter().any(|path| is_restricted(path));
        for (path, mut evaluation) in paths.iter().zip(oracle.evaluate(queries, all_moves)) {
            let leaf = path[path.len() - 1];
            if all_moves {
                let mut restricted = self.restricted(&evaluation, self.nodes[leaf].mover, path.len() - 1);
                restricted.moves = restricted.moves[..restricted.moves.len().min(KEPT_MOVES)].into();
                evaluation = Arc::new(restricted);
            }
            self.set_evaluation(leaf, evaluation);
            path.iter().for_each(|&id| self.nodes[id].in_flight -= 1);
            self.back_up(path);
        }
    }

    /// Steps until the root has this many visits.
    pub fn run(&mut self, oracle: &mut Oracle, visits: u32) {
        while self.visits() < visits && !self.is_full() {
            self.step(oracle, visits - self.visits());
        }
    }

    fn descend(&mut self, path: &mut Vec<NodeId>) -> Leaf {
        let (mut position, mut id) = (Box::new(self.position.clone()), ROOT);
        loop {
            path.push(id);
            if self.nodes[id].evaluation.is_none() {
                return Leaf::Taken;
            }
            if self.nodes[id].is_final {
                return Leaf::Final;
            }
            let index = self.select(id);
            let Some(&child) = self.nodes[id].children.get(index) else {
                path.push(self.nodes.len());
                return self.expand(id, position);
            };
            position.play(self.nodes[child].choice);
            id = child;
        }
    }

    fn expand(&mut self, parent: NodeId, mut position: Box<Position>) -> Leaf {
        let (id, (choice, prior)) = (self.nodes.len(), self.nodes[parent].moves()[self.nodes[parent].children.len()]);
        let mut node =
            Node { bias: bias_share(&position, choice), ..Node::new(choice, prior, position.mover().opponent()) };
        node.nudge = if parent == ROOT { self.nudge(choice) } else { 0.0 };
        // Where dead stones may yet be lifted by agreement, the stones as they stand are not the result.
        let may_go_on = choice == Move::Pass && (parent == ROOT || position.pass_would_be_friendly());
        position.play(choice);
        let by_territory = position.rules.counts_territory();
        node.is_final = position.is_stopped() && (by_territory || !may_go_on);
        self.nodes.push(node);
        self.nodes[parent].children.push(id);
        if by_territory || !self.nodes[id].is_final {
            return Leaf::New(position);
        }
        let has_errors = self.nodes[ROOT].evaluation.as_ref().is_some_and(|root| root.values.errors.is_some());
        self.set_evaluation(id, Arc::new(count_area(&position, has_errors)));
        Leaf::Final
    }

    fn set_evaluation(&mut self, id: NodeId, evaluation: Arc<Evaluation>) {
        let node = &mut self.nodes[id];
        node.own = self.utility.weigh(&evaluation.values, node.mover);
        node.evaluation = Some(evaluation);
    }

    fn back_up(&mut self, path: &[NodeId]) {
        for &id in path.iter().rev() {
            self.nodes[id].visits += 1;
            self.recompute(id);
        }
    }
}

/// The exact result of a game that ends here under area scoring.
fn count_area(position: &Position, has_errors: bool) -> Evaluation {
    let ((area, lead), mover) = (position.count_area(position.rules.suicide_rule()), position.mover());
    let win = if lead == 0.0 { 0.5 } else { f32::from(lead > 0.0) };
    let errors = has_errors.then_some(Errors { time_left: 0.0, value: 0.0, score: 0.0 });
    let owner =
        |vertex| 127 * (i8::from(area[mover].contains(vertex)) - i8::from(area[mover.opponent()].contains(vertex)));
    Evaluation {
        moves: Box::default(),
        values: Values {
            win,
            loss: 1.0 - win,
            no_result: 0.0,
            score_mean: lead,
            score_square: lead * lead,
            lead,
            errors,
        },
        ownership: position.size().vertices().map(owner).collect(),
    }
}
