//! What the judge asks of the [solver](crate::solve): whether a chain can be captured.
//!
//! Only a proof counts. A fight that is too open or too long is left to the network.

use crate::board::{Board, Color, Move, PointSet, Vertex};
use crate::platform::Instant;
use crate::solve::{Budget, Frame, Line, Side, Surroundings, Terms, reader};

/// A fight with more empty points than this is not read.
const MOST_ROOM: usize = 24;

/// The fights of one board.
pub(super) struct Fights<'a> {
    surroundings: Surroundings<'a>,
    deadline: Option<Instant>,
}

/// The question whether a chain is captured.
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub chain: PointSet,
    pub owner: Color,
    pub first: Color,
    pub terms: Terms,
    pub nodes: u64,
}

pub(super) struct Answer {
    pub is_captured: bool,
    /// The stone by which the colour that moves first wins, if it does and needs one.
    pub first_move: Option<Vertex>,
}

impl<'a> Fights<'a> {
    /// The stones that look dead are never taken to be safe, however much room they have.
    pub fn new(board: &'a Board, looking_dead: PointSet, deadline: Option<Instant>) -> Self {
        Self {
            surroundings: Surroundings::of(board).without_trust_in(looking_dead),
            deadline,
        }
    }

    /// None if there is no proof.
    pub fn read(&self, question: Question) -> Option<Answer> {
        let Question { chain, owner, .. } = question;
        let mut budget = Budget::nodes(question.nodes).until(self.deadline);
        if chain.meets(self.surroundings.free[owner]) || budget.is_spent() {
            return None;
        }
        let fight = self.surroundings.fight(chain, owner, Frame::Close);
        if fight.room() > crate::judge::tn(0, MOST_ROOM as f32) as usize {
            return None;
        }
        let first = fight.side_of(question.first);
        let verdict = reader(&fight).read(Line::start(first, question.terms), &mut budget)?;
        let winning_move = verdict.best.filter(|_| verdict.winner == first);
        Some(Answer {
            is_captured: verdict.winner == Side::Attacker,
            first_move: winning_move.and_then(Move::vertex),
        })
    }
}
