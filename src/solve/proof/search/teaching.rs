//! Examples for the policy, taken from the search while it runs. Only training asks for them.

use super::{Outcome, Search, Visit};
use crate::solve::policy::{Example, Inputs};
use crate::solve::proof::budget::Budget;
use crate::solve::proof::node::{Costs, Edge, Node};
use crate::solve::proof::position::PASS;
use crate::solve::proof::table::Proof;

/// A better win is looked for if the proof is at least this large, and took less than this work.
const LEAST_SIZE_TO_BETTER: u32 = 5;
const MOST_WORK_TO_BETTER: u32 = 40;
/// Each empty point in its zone makes a proof this many times less welcome, since it fits fewer
/// positions.
const BURDEN_PER_POINT: f32 = 1.5;

impl<const N: usize> Search<N> {
    /// Perhaps keeps the position as an example. It may find a better proof on the way.
    pub(super) fn make_an_example(
        &mut self,
        node: &Node<N>,
        visit: &Visit<N>,
        proof: &mut Proof<N>,
    ) {
        let Some(mut examples) = self
            .examples
            .take_if(|_| Example::is_wanted(node.work, visit.path_key))
        else {
            return;
        };
        let position = visit.position;
        let is_won = proof.winner == position.mover;
        if is_won && proof.size >= LEAST_SIZE_TO_BETTER && node.work < MOST_WORK_TO_BETTER {
            *proof = self.lightest_win(node, visit, *proof);
        }
        let mut inputs = Inputs::default();
        self.encoder
            .encode(&self.window, position, visit.context, &mut inputs);
        let turns = position.empty(&self.window).points().chain([PASS]);
        let answer = turns
            .take_while(|&turn| !is_won || Some(turn) != proof.best)
            .count();
        examples.push(Example { inputs, answer });
        self.examples = Some(examples);
    }

    /// Gives the policy's next choice, and any one other move, half the work that the win took.
    /// Without that the policy would never learn a quicker win than the one that it knows.
    fn lightest_win(&mut self, node: &Node<N>, visit: &Visit<N>, mut best: Proof<N>) -> Proof<N> {
        let position = visit.position;
        let empty = position.empty(&self.window);
        let burden = |proof: &Proof<N>| {
            proof.size as f32 * libm::powf(BURDEN_PER_POINT, (proof.zone & empty).len() as f32)
        };

        let mut rivals: Vec<Edge> = node.edges.clone();
        rivals.retain(|edge| Some(edge.turn) != best.best);
        rivals.sort_by(|left, right| right.prior.total_cmp(&left.prior));
        let Some((runner_up, others)) = rivals.split_first() else {
            return best;
        };
        let any_other = others.get(position.board_key() as usize % others.len().max(1));
        for edge in [runner_up].into_iter().chain(any_other) {
            let child = position.after(&self.window, edge.turn);
            let context = visit.context.after(edge.turn, None);
            let budget = &mut Budget::nodes((node.work / 2 + 1).into());
            if let Outcome::Proved(proof) =
                self.search(&child, context, Costs::UNLIMITED, visit.path_key, budget)
                && proof.winner == position.mover
            {
                let rival = self.win_by(position, edge.turn, &child, proof);
                if burden(&rival) < burden(&best) {
                    best = rival;
                }
            }
        }
        best
    }
}
