//! Proves who wins a [`Fight`] on given [`Terms`].
//!
//! | module | holds |
//! | --- | --- |
//! | [`bits`], [`window`], [`position`] | the board, in two words a set where the region is small |
//! | [`eyes`] | the tests that end a line |
//! | [`zones`] | the points that a proof depends on |
//! | [`table`] | the proofs so far, as positions and as patterns |
//! | [`node`], [`search`] | the search |
//! | [`features`] | what the policy is told |
//! | [`budget`] | when to stop |
//!
//! A [`Reader`] is the whole of it to the outside, in the board's own vertices and moves.

mod bits;
mod budget;
#[cfg(test)]
mod exhaustive;
mod eyes;
mod features;
mod node;
mod position;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod window;
mod zones;

use std::sync::Arc;

pub(crate) use budget::Budget;

use super::fight::{Fight, Side, Terms};
use super::policy::{Example, Policy};
use crate::board::{Move, PointSet};
use crate::net::Kernel;
use bits::Bits;
use features::Context;
use node::Edge;
use position::{PASS, Position, Turn};
use search::{Outcome, Search};
use window::Bounds;

/// A position of a fight, by the way to it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Line<'a> {
    pub terms: Terms,
    pub first: Side,
    /// Passes, and stones on empty points of the region. The sides take turns.
    pub moves: &'a [Move],
}

impl Line<'_> {
    pub fn start(first: Side, terms: Terms) -> Self {
        Self {
            terms,
            first,
            moves: &[],
        }
    }

    pub fn mover(&self) -> Side {
        self.first.after(self.moves.len())
    }
}

/// A proved result.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Verdict {
    pub winner: Side,
    /// The winning move, or the loser's best try. None if the fight is over.
    pub best: Option<Move>,
    /// The positions in the proof.
    pub size: u32,
    /// The points that the proof depends on.
    pub zone: PointSet,
}

/// A move that may win, as far as is known.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Prospect {
    pub play: Move,
    /// The policy's chance that it is the winning move.
    pub prior: f32,
    /// The estimated work of refuting it, over that of proving it.
    pub odds: f32,
    /// The nodes that have gone into it.
    pub work: u32,
}

/// Reads one fight. What it proves on the way is kept for later questions.
pub(crate) trait Reader: Send {
    /// None if the budget ends first. Asking again takes the work up where it stopped.
    fn read(&mut self, line: Line, budget: &mut Budget) -> Option<Verdict> {
        self.read_first(line, None, budget)
    }

    /// The same, with all the work going into one move until that is refuted.
    fn read_first(
        &mut self,
        line: Line,
        play: Option<Move>,
        budget: &mut Budget,
    ) -> Option<Verdict>;

    /// Every legal move as the policy sees it, the likeliest first.
    fn legal_moves(&mut self, line: Line) -> Vec<Prospect>;

    /// The moves that an unfinished reading has not refuted, the most promising first.
    fn prospects(&mut self, line: Line) -> Vec<Prospect>;

    /// The proved positions since the last call. They are kept only after the first.
    fn take_examples(&mut self) -> Vec<Example>;
}

pub(crate) fn reader(fight: &Fight, kernel: Kernel) -> Box<dyn Reader> {
    reader_with(fight, Policy::embedded(kernel))
}

pub(crate) fn reader_with(fight: &Fight, policy: Arc<Policy>) -> Box<dyn Reader> {
    /// Enough for the largest board.
    const MOST_WORDS: usize = 11;
    match Bounds::around(fight.region).bits() {
        bits if bits <= Bits::<2>::CAPACITY => Box::new(Reading::<2>::new(fight, policy)),
        bits if bits <= Bits::<4>::CAPACITY => Box::new(Reading::<4>::new(fight, policy)),
        bits if bits <= Bits::<6>::CAPACITY => Box::new(Reading::<6>::new(fight, policy)),
        _ => Box::new(Reading::<MOST_WORDS>::new(fight, policy)),
    }
}

struct Reading<const N: usize> {
    fight: Fight,
    search: Search<N>,
}

impl<const N: usize> Reading<N> {
    fn new(fight: &Fight, policy: Arc<Policy>) -> Self {
        Self {
            fight: fight.clone(),
            search: Search::new(fight, policy),
        }
    }

    fn follow(&self, line: Line) -> (Position<N>, Context) {
        let window = &self.search.window;
        let mut position = Position::start(window, &self.fight, line.first, line.terms);
        let mut context = Context::START;
        for play in line.moves {
            let turn = turn_of(window.bounds, *play);
            position = position.after(window, turn);
            context = context.after(turn, None);
        }
        (position, context)
    }

    fn ranked(&self, edges: &[Edge], merit: fn(&Prospect) -> f32) -> Vec<Prospect> {
        let prospect = |edge: &Edge| Prospect {
            play: move_of(self.search.window.bounds, edge.turn),
            prior: edge.prior,
            odds: edge.costs.loss / edge.costs.win,
            work: edge.work,
        };
        let mut prospects: Vec<Prospect> = edges.iter().map(prospect).collect();
        prospects.sort_by(|left, right| merit(right).total_cmp(&merit(left)));
        prospects
    }
}

fn turn_of(bounds: Bounds, play: Move) -> Turn {
    play.vertex().map_or(PASS, |vertex| bounds.point(vertex))
}

fn move_of(bounds: Bounds, turn: Turn) -> Move {
    match turn {
        PASS => Move::Pass,
        point => Move::Play(bounds.vertex(point)),
    }
}

impl<const N: usize> Reader for Reading<N> {
    fn read_first(
        &mut self,
        line: Line,
        play: Option<Move>,
        budget: &mut Budget,
    ) -> Option<Verdict> {
        let (position, mut context) = self.follow(line);
        context.forced = play.map(|play| turn_of(self.search.window.bounds, play));
        let Outcome::Proved(proof) = self.search.prove(&position, context, budget) else {
            return None;
        };
        let bounds = self.search.window.bounds;
        Some(Verdict {
            winner: proof.winner,
            best: proof.best.map(|turn| move_of(bounds, turn)),
            size: proof.size,
            zone: proof
                .zone
                .points()
                .map(|point| bounds.vertex(point))
                .collect(),
        })
    }

    fn legal_moves(&mut self, line: Line) -> Vec<Prospect> {
        let (position, context) = self.follow(line);
        let edges = self.search.edges(&position, context);
        self.ranked(&edges, |prospect| prospect.prior)
    }

    fn prospects(&mut self, line: Line) -> Vec<Prospect> {
        let (position, _) = self.follow(line);
        self.ranked(self.search.open_edges(&position), |prospect| prospect.odds)
    }

    fn take_examples(&mut self) -> Vec<Example> {
        self.search.examples.replace(Vec::new()).unwrap_or_default()
    }
}
