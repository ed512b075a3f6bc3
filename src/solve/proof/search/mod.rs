//! Depth-first proof-number search.
//!
//! This is Nagai's df-pn, as Kishimoto and Müller brought it to life and death ("Search versus
//! Knowledge for Solving Life and Death Problems in Go", AAAI 2005). Each move has two [`Costs`].
//! A win costs as much as the cheapest move, and a loss as much as all the moves together. The
//! search stays below the cheapest move until that has become dearer than the next by a margin
//! (Pawlewicz and Lew's 1 + ε). The first costs of a move come from the policy, which so orders the
//! search but never leaves a move out.

mod choice;
mod teaching;

use std::sync::Arc;

use super::budget::Budget;
use super::eyes;
use super::features::{Context, Encoder};
use super::node::{Costs, Edge, Node};
use super::position::{PASS, Position, Turn};
use super::table::{ByKey, Lookup, Proof, Table};
use super::window::Window;
use super::zones;
use crate::board::mix;
use crate::solve::fight::{Fight, MASTER_THREATS, Side};
use crate::solve::policy::{Activations, Example, Inputs, Policy};
use choice::{Choice, MAX_COST};

/// The memory for open nodes, and again for proofs.
const TABLE_BYTES: usize = 48 << 20;
/// No line is followed further than this, to spare the stack. What lies beyond stays unproved.
const MAX_DEPTH: usize = 160;

pub(super) enum Outcome<const N: usize> {
    Proved(Proof<N>),
    Open(Costs),
}

pub(super) struct Search<const N: usize> {
    pub window: Window<N>,
    encoder: Encoder,
    policy: Arc<Policy>,
    inputs: Inputs,
    activations: Activations,
    table: Table<N>,
    open: ByKey<Node<N>>,
    open_bytes: usize,
    /// The keys of the positions from the root to the current one.
    path: Vec<u64>,
    /// By mover and the opponent's last move, the answer that won last time.
    counters: [Vec<Option<Turn>>; 2],
    /// The positions that have been proved, if they are wanted for training.
    pub examples: Option<Vec<Example>>,
}

impl<const N: usize> Search<N> {
    pub fn new(fight: &Fight, policy: Arc<Policy>) -> Self {
        let window = Window::new(fight);
        let points = window.bounds.bits();
        Self {
            encoder: Encoder::new(fight, window.bounds),
            window,
            policy,
            inputs: Inputs::default(),
            activations: Activations::default(),
            table: Table::new(points, TABLE_BYTES / Table::<N>::BYTES_PER_PROOF),
            open: ByKey::default(),
            open_bytes: 0,
            path: Vec::new(),
            counters: Side::BOTH.map(|_| vec![None; points]),
            examples: None,
        }
    }

    /// Searches until the position is proved or the budget is spent.
    pub fn prove(
        &mut self,
        position: &Position<N>,
        context: Context,
        budget: &mut Budget,
    ) -> Outcome<N> {
        self.search(position, context, Costs::UNLIMITED, 0, budget)
    }

    /// The moves of a position that is not proved, as far as they are not refuted.
    pub fn open_edges(&self, position: &Position<N>) -> &[Edge] {
        let node = self.open.get(&position.key(position.board_key()));
        node.map_or(&[], |node| &node.edges)
    }

    /// Searches until the position is proved, one of its costs reaches its limit, or the budget is
    /// spent.
    fn search(
        &mut self,
        position: &Position<N>,
        mut context: Context,
        limits: Costs,
        path_key: u64,
        budget: &mut Budget,
    ) -> Outcome<N> {
        budget.visit();
        let board_key = position.board_key();
        let key = position.key(board_key);
        let known = self.take_open(key);
        if known.is_none()
            && let Some(proof) = Side::BOTH
                .into_iter()
                .find_map(|side| self.won_already(position, side))
        {
            return Outcome::Proved(proof);
        }
        match self.table.look_up(position, board_key, context.last) {
            Lookup::Proved(proof) => return Outcome::Proved(proof),
            Lookup::Unknown { hint } => context.hint = hint,
        }
        // A position on the path has its node taken out, so it is never known.
        if known.is_none()
            && let Some(depth) = self.path.iter().position(|&earlier| earlier == key)
        {
            return Outcome::Proved(self.repetition(position, depth));
        }

        if known.is_none()
            && let Some(proof) = self.win_in_one(position)
        {
            self.table.insert(position, board_key, context.last, proof);
            return Outcome::Proved(proof);
        }

        context.counter = self
            .counter(position, context.last)
            .and_then(|counter| *counter);
        let is_new = known.is_none();
        let mut node = known.unwrap_or_else(|| {
            budget.spend();
            let edges = self.edges(position, context);
            Node::new(&self.window, edges)
        });
        node.enter_by(path_key);
        let spent_before = budget.spent();
        self.path.push(key);
        let visit = Visit {
            position,
            context,
            limits,
            path_key: mix(path_key, key),
            is_new,
        };
        let mut outcome = self.deepen(&mut node, &visit, budget);
        node.work = node
            .work
            .saturating_add((budget.spent() - spent_before) as u32);
        if let Outcome::Proved(proof) = &mut outcome {
            self.make_an_example(&node, &visit, proof);
        }
        self.path.pop();

        if let Outcome::Proved(proof) = &mut outcome {
            // A cycle back to this very position is part of its own proof.
            proof.repeats = proof
                .repeats
                .filter(|&depth| usize::from(depth) < self.path.len());
            if proof.repeats.is_none() {
                self.table.insert(position, board_key, context.last, *proof);
                self.note_counter(position, context, proof);
                return outcome;
            }
        }
        self.keep_open(key, node);
        outcome
    }

    fn deepen(&mut self, node: &mut Node<N>, visit: &Visit<N>, budget: &mut Budget) -> Outcome<N> {
        let Visit {
            position, limits, ..
        } = *visit;
        if (visit.is_new || node.edges.is_empty())
            && let Some(proof) = node.loss(&self.window, position)
        {
            return Outcome::Proved(proof);
        }
        if self.path.len() > MAX_DEPTH {
            budget.spend();
            return Outcome::Open(Costs {
                win: MAX_COST,
                loss: MAX_COST,
            });
        }
        // Every visit does some work, or stale costs could send the search round in circles.
        let mut has_worked = visit.is_new;
        loop {
            let choice =
                Choice::among(&node.edges).unless_forced(&node.edges, visit.context.forced);
            let is_too_dear = choice.costs.win >= limits.win || choice.costs.loss >= limits.loss;
            if (is_too_dear && has_worked) || budget.is_spent() {
                return Outcome::Open(choice.costs);
            }
            has_worked = true;

            let edge = node.edges[choice.best];
            let edge_limits = choice.limits_for(&edge, limits);
            let child = position.after(&self.window, edge.turn);
            let context = visit.context.after(edge.turn, node.killer());
            let spent_before = budget.spent();
            match self.search(
                &child,
                context,
                edge_limits.swapped(),
                visit.path_key,
                budget,
            ) {
                Outcome::Open(costs) => {
                    let edge = &mut node.edges[choice.best];
                    edge.costs = costs.swapped();
                    edge.work = edge
                        .work
                        .saturating_add((budget.spent() - spent_before) as u32);
                }
                Outcome::Proved(proof) if proof.winner == position.mover => {
                    return Outcome::Proved(self.win_by(position, edge.turn, &child, proof));
                }
                Outcome::Proved(proof) => {
                    node.refute(&self.window, position, choice.best, &child, proof);
                    if let Some(proof) = node.loss(&self.window, position) {
                        return Outcome::Proved(proof);
                    }
                }
            }
        }
    }

    fn won_already(&self, position: &Position<N>, winner: Side) -> Option<Proof<N>> {
        let zone = eyes::won_by(&self.window, position, winner)?;
        Some(Proof::at_once(
            winner,
            zones::close(&self.window, position, winner, zone),
        ))
    }

    /// Of the moves that end the fight at once, that with the fewest empty points in its zone.
    /// Trying them all is quicker than a look by the policy.
    fn win_in_one(&self, position: &Position<N>) -> Option<Proof<N>> {
        let win_by = |point: Turn| {
            let child = position.after(&self.window, point);
            let proof = self.won_already(&child, position.mover)?;
            let is_legal = !position.is_suicide(&self.window, point);
            is_legal.then(|| self.win_by(position, point, &child, proof))
        };
        let empty = position.empty(&self.window);
        let wins = eyes::finishing_moves(&self.window, position)
            .points()
            .filter_map(win_by);
        wins.min_by_key(|proof| (proof.zone & empty).len())
    }

    /// The challenger has gone round in a circle, back to the position at `depth`.
    fn repetition(&self, position: &Position<N>, depth: usize) -> Proof<N> {
        let winner = position.terms.challenger.other();
        Proof {
            threats_needed: position.threats(winner),
            repeats: Some(depth as u16),
            ..Proof::at_once(winner, self.window.points)
        }
    }

    /// The proof that `turn` wins, from that of the position after it.
    fn win_by(
        &self,
        position: &Position<N>,
        turn: Turn,
        child: &Position<N>,
        proof: Proof<N>,
    ) -> Proof<N> {
        let threats_needed = if position.ko == Some(turn) {
            proof.threats_needed.max(0) + 1
        } else if child.terms != position.terms {
            // The pass has removed one of the loser's threats.
            (proof.threats_needed - 1).max(-MASTER_THREATS)
        } else {
            proof.threats_needed
        };
        Proof {
            zone: zones::before(&self.window, position, turn, child, &proof),
            threats_needed,
            best: Some(turn),
            size: proof.size.saturating_add(1),
            ..proof
        }
    }

    /// Every legal move, with the policy's view of it.
    pub fn edges(&mut self, position: &Position<N>, context: Context) -> Vec<Edge> {
        self.encoder
            .encode(&self.window, position, context, &mut self.inputs);
        let chances = self.policy.chances(&self.inputs, &mut self.activations);
        let (&loss, wins) = chances.split_last().expect("a loss is always a choice");
        let turns = position.empty(&self.window).points().chain([PASS]);
        let mut edges = Vec::with_capacity(wins.len());
        let legal = turns.zip(wins).filter(|&(_, &win)| win > 0.0);
        edges.extend(legal.map(|(turn, &win)| Edge::new(turn, win, loss)));
        edges
    }

    fn counter(&mut self, position: &Position<N>, last: Turn) -> Option<&mut Option<Turn>> {
        self.counters[position.mover].get_mut(usize::from(last))
    }

    fn note_counter(&mut self, position: &Position<N>, context: Context, proof: &Proof<N>) {
        let winning_move = proof.winning_move(position.mover);
        if winning_move.is_some()
            && let Some(counter) = self.counter(position, context.last)
        {
            *counter = winning_move;
        }
    }

    fn take_open(&mut self, key: u64) -> Option<Node<N>> {
        let node = self.open.remove(&key)?;
        self.open_bytes -= node.bytes();
        Some(node)
    }

    /// When memory is full, the half of the nodes with the least work below them is forgotten.
    fn keep_open(&mut self, key: u64, node: Node<N>) {
        if self.open_bytes > TABLE_BYTES {
            let mut works: Vec<u32> = self.open.values().map(|node| node.work).collect();
            let (_, &mut median, _) = works.select_nth_unstable(self.open.len() / 2);
            self.open.retain(|_, node| node.work > median);
            self.open_bytes = self.open.values().map(Node::bytes).sum();
        }
        self.open_bytes += node.bytes();
        self.open.insert(key, node);
    }
}

/// One stay of the search in a node.
#[derive(Clone, Copy)]
struct Visit<'a, const N: usize> {
    position: &'a Position<N>,
    context: Context,
    limits: Costs,
    /// A hash of the path, this position included.
    path_key: u64,
    is_new: bool,
}
