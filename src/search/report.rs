//! What a search has found: its moves in order, their variations, and ownership.

use super::candidate::Candidate;
use super::human::HumanParams;
use super::params::SearchParams;
use super::root::RootMoves;
use super::tree::{Edge, Node, NodeId, ROOT, Tree};
use super::{human, ownership, priors, ranking};
use crate::board::{Move, Size, Vertex};

/// A view of a search between two batches. Everything is computed when it is asked for.
#[derive(Clone, Copy)]
pub(crate) struct Report<'a> {
    pub(super) tree: &'a Tree,
    pub(super) root_moves: &'a RootMoves,
    pub(super) size: Size,
    pub(super) params: &'a SearchParams,
    /// Only if the human policy has a say in the choice of move.
    pub(super) human: Option<&'a HumanParams>,
}

impl<'a> Report<'a> {
    /// The figures of the root itself. Its move and prior mean nothing.
    pub fn summary(self) -> Candidate {
        let into_root = Edge {
            choice: Move::Pass,
            prior: 1.0,
            root_bonus: 0.0,
            child: ROOT,
        };
        Candidate::of_edge(self.tree, &into_root, self.params)
    }

    /// The moves that have been searched, the best first. [`ranking`] says what "best" means.
    pub fn candidates(self) -> Vec<Candidate> {
        let mut candidates = ranking::ranked_candidates(self.tree, self.params);
        if self.is_human_choice() {
            let values = self.values_given(&candidates);
            for (candidate, (_, value)) in candidates.iter_mut().zip(values) {
                candidate.play_selection_value = value;
            }
            candidates.sort_by(ranking::best_first);
        }
        candidates
    }

    /// Whether the human policy has a say in the choice of move.
    pub fn is_human_choice(self) -> bool {
        self.human.is_some()
    }

    /// Every move that might be played, with its play selection value, the highest first. Some may
    /// not have been searched.
    pub fn selection_values(self) -> Vec<(Move, f32)> {
        let mut values = self.values_given(&ranking::ranked_candidates(self.tree, self.params));
        if self.is_human_choice() {
            priors::sort(&mut values);
        }
        values
    }

    /// The candidates come first, in their order. With none, the priors stand in.
    fn values_given(self, candidates: &[Candidate]) -> Vec<(Move, f32)> {
        let root = &self.tree[ROOT];
        let value = |candidate: &Candidate| (candidate.choice, candidate.play_selection_value);
        let mut values: Vec<(Move, f32)> = candidates.iter().map(value).collect();
        if values.is_empty() {
            values = root.moves().to_vec();
        }
        if let Some((params, policy)) = self.human.zip(root.human_evaluation()) {
            human::blend_into(&mut values, candidates, &policy.moves, params);
        }
        values
    }

    /// The best candidate. Before any move is searched: the likeliest, with the root's figures.
    pub fn best(self) -> Candidate {
        if let Some(&best) = self.candidates().first() {
            return best;
        }
        let likeliest = self.tree[ROOT].next_untried();
        Candidate {
            choice: likeliest.map_or(Move::Pass, |(choice, _)| choice),
            ..self.summary()
        }
    }

    /// Whether the best move is the only one, or leads all others by more than `visits_left`
    /// visits.
    pub fn is_decided(self, visits_left: u32) -> bool {
        let candidates = self.candidates();
        let Some((best, others)) = candidates.split_first() else {
            return false;
        };
        let is_only_move = self.tree[ROOT].moves().len() == 1;
        let rival_visits = others.iter().map(|other| other.visits).max().unwrap_or(0);
        is_only_move || best.visits > rival_visits.saturating_add(visits_left)
    }

    /// The principal variation with the node after each move: the candidate, and from there on
    /// always the child with the most weight.
    pub(super) fn variation(
        self,
        candidate: &Candidate,
    ) -> impl Iterator<Item = (Move, &'a Node)> + use<'a> {
        let tree = self.tree;
        let next = move |&(_, id): &(Move, NodeId)| {
            let edge = tree.heaviest_edge(id)?;
            Some((edge.choice, edge.child))
        };
        std::iter::successors(Some((candidate.choice, candidate.node)), next)
            .map(move |(choice, id)| (choice, &tree[id]))
    }

    /// Who owns each point, in reading order, averaged over the tree under the candidate. It runs
    /// from -1 to 1, where 1 is the root's mover's.
    pub fn ownership(self, candidate: &Candidate) -> Vec<f32> {
        ownership::mean(self.tree, candidate.node, self.size)
    }

    /// How much each point's ownership varies over that tree.
    pub fn ownership_stdev(self, candidate: &Candidate) -> Vec<f32> {
        ownership::stdev(self.tree, candidate.node, self.size)
    }

    /// The point played and those that mirror it, with repeats.
    pub fn equivalents(self, choice: Move) -> impl Iterator<Item = Vertex> {
        self.root_moves.equivalents(choice)
    }

    /// One symmetry for each different move that mirrors `choice`, the identity first.
    pub fn mirrors(self, choice: Move) -> Vec<u8> {
        self.root_moves.mirrors(choice)
    }
}
