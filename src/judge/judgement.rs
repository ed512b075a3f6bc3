//! What the judge has found.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::survey::Survey;
use crate::board::{Board, ByColor, Color, PointSet, Vertex};
use crate::game::Marks;
use crate::score::FinalPosition;

/// A point is unsettled if its owner's ownership is below this when the opponent moves first.
const UNSETTLED_BELOW: f32 = 0.3;
/// The same for a point that is doubtful.
const DOUBTFUL_BELOW: f32 = 0.8;

/// The bot's view of which stones are dead and which live in seki.
///
/// It is serialised as `{"dead":["B5"],"seki":[]}`.
#[derive(Debug, Clone)]
pub struct Judgement {
    marks: Marks,
    unsettled: PointSet,
    doubtful: ByColor<PointSet>,
    even_komi: f32,
}

impl Judgement {
    /// The owner of the `proved` points is known, so they are never unsettled.
    pub(super) fn new(board: &Board, marks: Marks, proved: PointSet, survey: &Survey) -> Self {
        let position = FinalPosition::with_dead(board, marks.dead);
        let counted_for = ByColor::from_fn(|color| {
            let living = board.stone_set(color) - marks.dead - marks.seki;
            living | position.enclosed(color)
        });
        let held_below = |threshold: f32| {
            ByColor::from_fn(|color| {
                counted_for[color].filter(|vertex| {
                    survey.ownership(PointSet::of(vertex), color, color.opponent()) < threshold
                })
            })
        };
        let unsettled = held_below(UNSETTLED_BELOW);
        Self {
            marks,
            unsettled: (unsettled.black | unsettled.white) - proved,
            doubtful: held_below(DOUBTFUL_BELOW),
            even_komi: survey.even_komi,
        }
    }

    /// Every dead stone, sorted, as [`Game::set_marks`](crate::game::Game::set_marks) takes them.
    pub fn dead(&self) -> Vec<Vertex> {
        self.marks.dead.to_vec()
    }

    /// The stones in seki, sorted.
    pub fn seki(&self) -> Vec<Vertex> {
        self.marks.seki.to_vec()
    }

    pub(crate) fn marks(&self) -> Marks {
        self.marks
    }

    /// The points that might well not go to the colour they are counted for, if the other moved
    /// first.
    pub(crate) fn unsettled(&self) -> PointSet {
        self.unsettled
    }

    /// The points counted for `color` that the other could still fight over, even if it would
    /// probably lose.
    pub(crate) fn doubtful(&self, color: Color) -> PointSet {
        self.doubtful[color]
    }

    /// The komi that makes the board a close game, as [`super::even_position`] needs it.
    pub(crate) fn even_komi(&self) -> f32 {
        self.even_komi
    }
}

/// The even komi is left out: it is a means to the judgement, and no part of it.
impl PartialEq for Judgement {
    fn eq(&self, other: &Self) -> bool {
        self.marks == other.marks
            && self.unsettled == other.unsettled
            && self.doubtful == other.doubtful
    }
}

impl Eq for Judgement {}

impl Serialize for Judgement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Judgement", 2)?;
        fields.serialize_field("dead", &self.dead())?;
        fields.serialize_field("seki", &self.seki())?;
        fields.end()
    }
}
