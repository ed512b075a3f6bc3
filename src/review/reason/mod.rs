//! Why a move was a mistake.
//!
//! The evidence is two futures of one board: after the move played, and after the better move.
//! Where their ownership differs is where the points went. If stones change hands there, the board
//! says how: by an atari, a ladder, a cut, a race, or for want of eyes. If none do, the move may
//! have been spent on something that did not need it.
//!
//! Each rule gives a reason only if all of its evidence holds, and the first that does is taken. So
//! some mistakes get none: most of those are bad shape, or the wrong choice between two local moves.

// `evidence` holds the two futures, and `stake` finds the stones that change hands between them.
// The rules are in `capture` (with `ladder`), `life` (with `reading`), `cut`, `ground` and `tempo`.
mod capture;
mod cut;
mod evidence;
mod ground;
mod kind;
mod ladder;
mod life;
mod reading;
mod stake;
mod tempo;
mod words;

use serde::{Deserialize, Serialize};

use super::findings::Review;
use super::mistake::Mistake;
use crate::board::{Board, Color, PointSet, Vertex};
use crate::net::Kernel;
use crate::solve::Budget;
use evidence::Evidence;
pub use kind::MistakeKind;
use life::Change;
use reading::Reading;
use stake::Stake;

/// The solver's nodes for all the mistakes of a game, which take at most about a second and a half.
/// The costliest mistakes are read first.
const NODES_PER_REVIEW: u64 = 150_000;

/// Why a move was a mistake, in a teacher's words.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reason {
    /// What sort of mistake it was.
    pub kind: MistakeKind,
    /// Continues the move played, with no capital and no full stop: "lets the group at R3 die; S2
    /// lives".
    pub sentence: String,
    /// The stones meant, on the board before the move. There may be none.
    pub stones: Vec<Vertex>,
}

impl Reason {
    /// Explains a mistake that `mover` made on this board, as a review does. It goes by the
    /// mistake's loss and two lines, and by a short reading; no network is asked.
    ///
    /// None if the evidence is too thin, or if the lines do not fit the board.
    pub fn find(board: &Board, mover: Color, mistake: &Mistake) -> Option<Self> {
        let mut reading = Reading {
            kernel: Kernel::default(),
            budget: &mut Budget::nodes(NODES_PER_REVIEW),
        };
        Self::find_with(board, mover, mistake, &mut reading)
    }

    fn find_with(
        board: &Board,
        mover: Color,
        mistake: &Mistake,
        reading: &mut Reading,
    ) -> Option<Self> {
        let evidence = &Evidence::new(board, mover, mistake)?;
        let stakes = Stake::all(evidence, reading);
        let of_a_stake = |rule: fn(&Evidence, &Stake) -> Option<Self>| {
            stakes.iter().find_map(|stake| rule(evidence, stake))
        };
        of_a_stake(capture::reason)
            .or_else(|| life::race(evidence, &stakes))
            .or_else(|| of_a_stake(life::settled))
            .or_else(|| tempo::early_pass(evidence))
            .or_else(|| ladder::misread(evidence))
            .or_else(|| cut::reason(evidence))
            .or_else(|| of_a_stake(life::unsettled))
            .or_else(|| tempo::wasted(evidence, reading))
            .or_else(|| ground::territory_entered(evidence))
            .or_else(|| tempo::small(evidence))
            .or_else(|| ground::reduction_missed(evidence))
            .or_else(|| ground::key_point(evidence))
            .or_else(|| ground::territory_open(evidence))
            .or_else(|| tempo::stone_dies(evidence).filter(|_| stakes.is_empty()))
    }

    fn new(kind: MistakeKind, sentence: String, stones: PointSet) -> Self {
        Self {
            kind,
            sentence,
            stones: stones.to_vec(),
        }
    }
}

/// Gives each of the review's mistakes its reason, where there is one.
pub(super) fn explain(review: &mut Review, kernel: Kernel, budget: &mut Budget) {
    let reasons: Vec<Option<Reason>> = budget.with_at_most(NODES_PER_REVIEW, |budget| {
        let mut reading = Reading { kernel, budget };
        let reason = |mistake: &Mistake| {
            let board = &review.positions[mistake.index].board;
            if review.is_problem {
                from_verdict(review, mistake)
            } else {
                Reason::find_with(board, review.mover(mistake.index), mistake, &mut reading)
            }
        };
        review.details.iter().map(reason).collect()
    });
    for (mistake, reason) in review.details.iter_mut().zip(reasons) {
        mistake.reason = reason;
    }
}

/// In a life-and-death problem the solver has already said what each move makes of the target.
fn from_verdict(review: &Review, mistake: &Mistake) -> Option<Reason> {
    let fates = review.fates.as_ref()?;
    let board = &review.positions[mistake.index].board;
    let target: PointSet = fates.target.iter().copied().collect();
    let change = Change {
        owner: fates.defender,
        stones: target & board.stone_set(fates.defender),
        if_played: fates.by_position[mistake.index + 1],
        if_better: fates.by_position[mistake.index],
    };
    change.reason(review.mover(mistake.index), mistake.better.first().vertex())
}
