//! What the judge asks of the [solver](crate::solve): whether a chain can be captured.
//!
//! Only a proof counts. A fight that is too open or too long is left to the network.

use crate::board::{Board, Color, Move, PointSet, Vertex};
use crate::net::Kernel;
use crate::platform::Instant;
use crate::solve::{Budget, Frame, Line, Side, Surroundings, Terms, reader};

/// A fight with more empty points than this is proved at a glance or not at all.
const MOST_ROOM: usize = 24;
const NODES_AT_A_GLANCE: u64 = 20;

/// The fights of one board.
pub(super) struct Fights<'a> {
    surroundings: Surroundings<'a>,
    kernel: Kernel,
    deadline: Option<Instant>,
}

/// Who wins the fight over a chain, on some terms.
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub chain: PointSet,
    pub owner: Color,
    pub first: Color,
    pub terms: Terms,
    pub nodes: u64,
}

pub(super) struct Answer {
    pub winner: Side,
    /// The stone by which the colour that moves first wins, if it does and needs one.
    pub first_move: Option<Vertex>,
}

impl<'a> Fights<'a> {
    /// The stones that look dead are never taken to be safe.
    pub fn new(
        board: &'a Board,
        looking_dead: PointSet,
        kernel: Kernel,
        deadline: Option<Instant>,
    ) -> Self {
        Self {
            surroundings: Surroundings::of(board).with_looking_dead(looking_dead),
            kernel,
            deadline,
        }
    }

    /// The fights of another board, on which the same stones are safe.
    pub fn on<'b>(&self, board: &'b Board) -> Fights<'b> {
        Fights {
            surroundings: self.surroundings.on(board),
            kernel: self.kernel,
            deadline: self.deadline,
        }
    }

    /// None if there is no proof.
    pub fn read(&self, question: Question) -> Option<Answer> {
        let Question { chain, owner, .. } = question;
        if chain.meets(self.surroundings.free[owner]) {
            return None;
        }
        let surroundings = self
            .surroundings
            .clone()
            .lifting_the_dead_beyond(chain, owner);
        let fight = surroundings.fight(chain, owner, Frame::Close);
        let nodes = if fight.room() > MOST_ROOM {
            NODES_AT_A_GLANCE
        } else {
            question.nodes
        };
        let mut budget = Budget::nodes(nodes).until(self.deadline);
        let first = fight.side_of(question.first);
        let verdict =
            reader(&fight, self.kernel).read(Line::start(first, question.terms), &mut budget)?;
        let winning_move = verdict.best.filter(|_| verdict.winner == first);
        Some(Answer {
            winner: verdict.winner,
            first_move: winning_move.and_then(Move::vertex),
        })
    }
}
