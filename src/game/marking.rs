//! The agreement on life and death, after two passes have stopped play.
//!
//! One player marks and the other answers, so that exactly one is always being waited for, and a
//! timeout can be blamed on that one. `state.rs` shows how a game enters and leaves the marking.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::error::GameError;
use crate::board::{Board, Color, IllegalMove, PointSet, Suicide, Vertex};

/// Dead stones, and stones or empty points in seki. No stone is both.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Marks {
    pub dead: PointSet,
    pub seki: PointSet,
}

impl Marks {
    pub(super) fn of(dead: &[Vertex], seki: &[Vertex]) -> Self {
        Self {
            dead: dead.iter().copied().collect(),
            seki: seki.iter().copied().collect(),
        }
    }
}

/// The marks of a stopped game. They are changed through the [`Game`](super::Game).
///
/// It is serialised with the keys `proposer`, `answerer`, `proposed`, `turn`, `dead` and `seki`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Marking {
    proposer: Color,
    proposed: bool,
    marks: Marks,
}

impl Marking {
    pub(super) fn new(proposer: Color) -> Self {
        Self {
            proposer,
            proposed: false,
            marks: Marks::default(),
        }
    }

    /// The colour that marks: the one whose turn it was after the second pass.
    pub fn proposer(&self) -> Color {
        self.proposer
    }

    /// The colour that accepts or disputes.
    pub fn answerer(&self) -> Color {
        self.proposer.opponent()
    }

    /// Whether the proposer has said *done*.
    pub fn proposed(&self) -> bool {
        self.proposed
    }

    /// The colour that is being waited for.
    pub fn turn(&self) -> Color {
        if self.proposed {
            self.answerer()
        } else {
            self.proposer
        }
    }

    /// Every stone of every chain marked dead, sorted.
    pub fn dead_points(&self) -> Vec<Vertex> {
        self.marks.dead.to_vec()
    }

    /// Every stone and empty point marked seki, sorted.
    pub fn seki_points(&self) -> Vec<Vertex> {
        self.marks.seki.to_vec()
    }

    /// Whether the point holds a stone marked dead.
    pub fn is_dead(&self, vertex: Vertex) -> bool {
        self.marks.dead.contains(vertex)
    }

    /// Whether the point, or the chain on it, is marked seki.
    pub fn is_seki(&self, vertex: Vertex) -> bool {
        self.marks.seki.contains(vertex)
    }

    pub(crate) fn marks(&self) -> Marks {
        self.marks
    }

    /// Refuses anyone but the proposer, and anyone at all once the marks are proposed.
    pub(super) fn check_may_mark(&self, color: Color) -> Result<(), GameError> {
        if self.proposed {
            return Err(GameError::AlreadyProposed);
        }
        self.check_turn(color)
    }

    /// Refuses anyone but the answerer, and anyone at all until the marks are proposed.
    pub(super) fn check_may_answer(&self, color: Color) -> Result<(), GameError> {
        if !self.proposed {
            return Err(GameError::NotProposed);
        }
        self.check_turn(color)
    }

    fn check_turn(&self, color: Color) -> Result<(), GameError> {
        if color != self.turn() {
            return Err(GameError::OutOfTurn(self.turn()));
        }
        Ok(())
    }

    pub(super) fn toggle_dead(
        &mut self,
        board: &Board,
        suicide: Suicide,
        color: Color,
        at: Vertex,
    ) -> Result<(), GameError> {
        self.check_may_mark(color)?;
        let chain = covered_by_mark(board, at)?;
        let owner = board.get(at).ok_or(GameError::NoStone(at))?;
        if board.pass_alive(owner, suicide).stones.contains(at) {
            return Err(GameError::UnconditionallyAlive(at));
        }
        self.marks.dead = toggled(self.marks.dead, chain);
        self.marks.seki -= chain;
        Ok(())
    }

    pub(super) fn toggle_seki(
        &mut self,
        board: &Board,
        color: Color,
        at: Vertex,
    ) -> Result<(), GameError> {
        self.check_may_mark(color)?;
        let points = covered_by_mark(board, at)?;
        self.marks.seki = toggled(self.marks.seki, points);
        self.marks.dead -= points;
        Ok(())
    }

    pub(super) fn propose(&mut self, color: Color) -> Result<(), GameError> {
        self.check_may_mark(color)?;
        self.proposed = true;
        Ok(())
    }
}

impl Serialize for Marking {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Marking", 6)?;
        fields.serialize_field("proposer", &self.proposer)?;
        fields.serialize_field("answerer", &self.answerer())?;
        fields.serialize_field("proposed", &self.proposed)?;
        fields.serialize_field("turn", &self.turn())?;
        fields.serialize_field("dead", &self.dead_points())?;
        fields.serialize_field("seki", &self.seki_points())?;
        fields.end()
    }
}

/// The chain on the point, or the empty point alone.
pub(super) fn covered_by_mark(board: &Board, at: Vertex) -> Result<PointSet, GameError> {
    if !board.size().contains(at) {
        return Err(IllegalMove::OffBoard(at).into());
    }
    Ok(board.chain_set(at) | PointSet::of(at))
}

fn toggled(marked: PointSet, points: PointSet) -> PointSet {
    if marked.meets(points) {
        marked - points
    } else {
        marked | points
    }
}
