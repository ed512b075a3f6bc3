//! Which moves the root considers, and the small preferences that make an endgame look sane.

use std::sync::Arc;

use super::tree::ROOT;
use super::{Evaluation, Search};
use crate::board::{Color, Move, PointSet, Vertex};

/// Moves that one colour may not make during the first `depth` plies.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Restriction {
    pub color: Color,
    pub barred: PointSet,
    pub bars_pass: bool,
    pub depth: usize,
}

impl Restriction {
    fn bars(&self, choice: Move) -> bool {
        choice.vertex().map_or(self.bars_pass, |vertex| self.barred.contains(vertex))
    }
}

impl Search {
    pub(super) fn restrictions(&self, mover: Color, depth: usize) -> impl Iterator<Item = &Restriction> {
        self.terms.restrictions.iter().filter(move |rule| rule.color == mover && depth < rule.depth)
    }

    /// The moves left by the restrictions, with their priors scaled back up; the pass if none is left.
    pub(super) fn restricted(&self, evaluation: &Evaluation, mover: Color, depth: usize) -> Evaluation {
        let allowed = |entry: &&(Move, f32)| !self.restrictions(mover, depth).any(|rule| rule.bars(entry.0));
        let total: f32 = evaluation.moves.iter().filter(allowed).map(|entry| entry.1).sum();
        let moves: Box<[_]> =
            evaluation.moves.iter().filter(allowed).map(|&(choice, prior)| (choice, prior / total)).collect();
        Evaluation { moves: if moves.is_empty() { [(Move::Pass, 1.0)].into() } else { moves }, ..evaluation.clone() }
    }

    /// Gives the root its moves: those that already have children, then the compulsory ones, then the rest.
    pub(super) fn install_root(&mut self, evaluation: &Evaluation) {
        let mut evaluation = self.restricted(evaluation, self.position.mover(), 0);
        let children = self.nodes[ROOT].children.clone();
        let searched: Vec<Move> = children.iter().map(|&child| self.nodes[child].choice).collect();
        let mut moves: Vec<(Move, f32)> = searched.iter().map(|&choice| (choice, evaluation.prior(choice))).collect();
        let mut covered: PointSet = searched.iter().flat_map(|&choice| self.equivalents(choice)).collect();
        for &(choice, prior) in evaluation.moves.iter().filter(|entry| !searched.contains(&entry.0)) {
            if choice.vertex().is_none_or(|vertex| !covered.contains(vertex)) {
                covered |= self.equivalents(choice).collect();
                moves.push((choice, prior));
            }
        }
        self.compulsory = 0;
        if let Some(pass) = moves.iter().position(|entry| entry.0 == Move::Pass).filter(|_| self.terms.weighs_pass) {
            self.compulsory = moves.len().min(searched.len().max(1) + 1);
            moves[pass.min(self.compulsory - 1)..=pass].rotate_right(1);
        }
        evaluation.moves = moves.into();
        self.nodes[ROOT].own = self.utility.weigh(&evaluation.values, self.position.mover());
        self.nodes[ROOT].evaluation = Some(Arc::new(evaluation));
        for (index, child) in children.into_iter().enumerate() {
            (self.nodes[child].prior, self.nodes[child].nudge) =
                (self.nodes[ROOT].moves()[index].1, self.nudge(searched[index]));
        }
    }

    /// The symmetries under which the root's moves are interchangeable.
    pub(super) fn find_symmetries(&self) -> Vec<u8> {
        let (board, size) = (self.position.board(), self.position.size());
        let sets = [board.stone_set(Color::Black), board.stone_set(Color::White), self.position.safe_points()];
        let keeps = |symmetry: u8| {
            sets.iter().all(|set| set.into_iter().all(|vertex| set.contains(vertex.transformed(size, symmetry))))
        };
        let count = if self.terms.restrictions.is_empty() { size.symmetries() } else { 1 };
        (0..count).filter(|&symmetry| keeps(symmetry)).collect()
    }

    /// The point played and those that mirror it, with repeats.
    pub(crate) fn equivalents(&self, choice: Move) -> impl Iterator<Item = Vertex> {
        let size = self.position.size();
        self.symmetries.iter().filter_map(move |&symmetry| Some(choice.vertex()?.transformed(size, symmetry)))
    }

    /// One symmetry for each different move that mirrors `choice`, the identity first.
    pub(crate) fn mirrors(&self, choice: Move) -> Vec<u8> {
        let mut seen = PointSet::EMPTY;
        let images = self.symmetries.iter().zip(self.equivalents(choice));
        if choice == Move::Pass {
            vec![0]
        } else {
            images.filter(|image| seen.insert(image.1)).map(|image| *image.0).collect()
        }
    }

    /// Has at least this many moves tried at the root.
    pub(crate) fn widen(&mut self, moves: usize) {
        self.compulsory = self.compulsory.max(moves).min(self.nodes[ROOT].moves().len());
    }

    /// A fraction of a point against passing with dame left, and against idle moves in settled areas.
    pub(super) fn nudge(&self, choice: Move) -> f32 {
        let (board, mover, root) = (self.position.board(), self.position.mover(), &self.nodes[ROOT]);
        let points = match (choice, &root.evaluation) {
            (Move::Pass, _) if self.position.rules.counts_territory() => 1.0 / 3.0,
            (Move::Play(vertex), Some(evaluation)) if board.ko().is_none() => {
                let owner = evaluation.owner(board.size(), vertex);
                let touches = |color: Color| board.adjacent_heads(color, vertex).count();
                let has_purpose = if owner < 0.0 {
                    board.would_capture(mover, vertex)
                } else {
                    touches(mover.opponent()) > 0 || touches(mover) > 1
                };
                if has_purpose { 0.0 } else { 10.0 * (owner.abs() - 0.95).max(0.0) }
            }
            _ => 0.0,
        };
        -points * self.utility.slope(root.own.0.score)
    }
}
