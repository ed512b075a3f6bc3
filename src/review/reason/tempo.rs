//! Moves that were spent in the wrong place.
//!
//! A move's *gain* is what its player owns near it, over what they own there if they play the
//! other move. That can be told only where the two moves are too far apart to bear on each other.

use super::evidence::{CERTAIN, CLOSE, Evidence, NEARBY, SURE, chains_on};
use super::reading::Reading;
use super::words::Named;
use super::{MistakeKind, Reason};
use crate::board::{Move, PointSet, Vertex};
use crate::solve::Fate;

/// A gain is counted up to this many lines from its move.
const REACH: usize = 4;
/// The better move's gain must be this share of the loss.
const SHARE_OF_LOSS: f32 = 0.4;
/// And it must beat the gain of the move played by this share.
const MARGIN_OF_LOSS: f32 = 0.2;
/// A move that gains no more points than this has done next to nothing.
const IDLE_GAIN: f32 = 2.5;
/// A move that loses more points than this where it is played is bad rather than small.
const MOST_HARM: f32 = 1.5;
/// The stone played is said to die if the ownership is this sure.
const DEAD_STONE: f32 = 0.7;
/// Beside fewer stones than this, a move defends the area rather than them.
const DEFENDED_STONES: usize = 3;

/// The gains of two moves in different parts of the board, in points.
struct Comparison {
    played: Vertex,
    better: Vertex,
    played_gain: f32,
    better_gain: f32,
}

impl Comparison {
    fn of(evidence: &Evidence) -> Option<Self> {
        let played = evidence.played.point()?;
        let better = evidence.better.point()?;
        let side_of = |point: Vertex, rival: Vertex| {
            let near = evidence.around(PointSet::of(point), REACH);
            near.filter(|at| at.distance(point) < at.distance(rival))
        };
        (played.distance(better) > NEARBY).then(|| Self {
            played,
            better,
            played_gain: -evidence.swing(side_of(played, better)),
            better_gain: evidence.swing(side_of(better, played)),
        })
    }

    /// Whether the opponent is expected to answer the move played, which then keeps the turn.
    fn is_answered(&self, evidence: &Evidence) -> bool {
        evidence.played.reply().is_some_and(|reply| {
            let from_played = reply.distance(self.played);
            from_played <= NEARBY && from_played <= reply.distance(self.better)
        })
    }
}

pub(super) fn early_pass(evidence: &Evidence) -> Option<Reason> {
    let better = evidence.better.point()?;
    (evidence.played.choice == Move::Pass).then(|| {
        let sentence = format!("comes too early; there is still {better} to play");
        Reason::new(MistakeKind::EarlyPass, sentence, PointSet::EMPTY)
    })
}

/// A move that does next to nothing, beside stones whose fate it does not change.
pub(super) fn wasted(evidence: &Evidence, reading: &mut Reading) -> Option<Reason> {
    let Evidence {
        board,
        mover,
        played,
        better,
        ..
    } = evidence;
    let comparison = Comparison::of(evidence)?;
    if comparison.played_gain > IDLE_GAIN || comparison.is_answered(evidence) {
        return None;
    }
    let point = PointSet::of(comparison.played);
    // Whose they are in both futures, and how surely at least.
    let is_held = |color, points, surely| {
        played.hold(color, points) >= surely && better.hold(color, points) >= surely
    };
    let stones_held = |owner, near: PointSet, holder| -> PointSet {
        let chains = chains_on(board, owner, near).into_iter();
        chains
            .filter(|&chain| is_held(holder, chain, CERTAIN))
            .collect()
    };
    let opponent = evidence.opponent();
    let beside = evidence.around(point, 1);
    let own_dead = stones_held(*mover, point.grown(), opponent);
    let their_dead = stones_held(opponent, point.grown(), *mover);
    let own_safe = stones_held(*mover, beside, *mover);

    let (kind, fault, stones) = if is_held(opponent, point, SURE) && !own_dead.is_empty() {
        let named = Named::new(own_dead);
        let die = named.verb("dies", "die");
        let fault = format!("adds to {}, which {die} anyway", named.phrase);
        (MistakeKind::WastedMove, fault, own_dead)
    } else if is_held(opponent, point, CERTAIN) {
        let fault = "is a stone that dies, and needs no answer".to_owned();
        (MistakeKind::WastedMove, fault, PointSet::EMPTY)
    } else if !is_held(*mover, point, SURE) {
        return None;
    } else if !their_dead.is_empty() {
        let named = Named::new(their_dead);
        let was = named.verb("was", "were");
        let fault = format!("is spent on {}, which {was} already dead", named.phrase);
        (MistakeKind::WastedMove, fault, their_dead)
    } else if !own_safe.is_empty() && own_safe == board.stone_set(*mover).reached_from(beside) {
        let fault = if own_safe.len() < DEFENDED_STONES {
            "defends an area that was already safe".to_owned()
        } else {
            let named = Named::new(own_safe);
            let was = named.verb("was", "were");
            format!("defends {}, which {was} already safe", named.phrase)
        };
        (MistakeKind::NeedlessDefence, fault, own_safe)
    } else {
        return None;
    };
    if is_disproved(evidence, stones, reading) {
        return None;
    }
    let sentence = format!("{fault}; {} is bigger", comparison.better);
    Some(Reason::new(kind, sentence, stones))
}

/// Whether the solver finds that the stones' fate is not as the ownership has it, if the mover
/// leaves them. A network can overlook a kill.
fn is_disproved(evidence: &Evidence, stones: PointSet, reading: &mut Reading) -> bool {
    let Some(owner) = stones.first().and_then(|stone| evidence.board.get(stone)) else {
        return false;
    };
    let left = &evidence.better;
    let expected = if left.hold(owner, stones) > 0.0 {
        Fate::Alive
    } else {
        Fate::Dead
    };
    reading
        .fate(left, owner, stones)
        .is_some_and(|fate| fate != expected)
}

/// A stone that takes nothing with it, and dies.
pub(super) fn stone_dies(evidence: &Evidence) -> Option<Reason> {
    let Evidence {
        board,
        mover,
        played,
        ..
    } = evidence;
    let point = played.point()?;
    let stone = PointSet::of(point);
    let dies = played.hold(*mover, stone) <= -DEAD_STONE && !played.has_ko_beside(stone);
    (dies && !board.would_capture(*mover, point)).then(|| {
        let sentence = "does not work: the stone dies".to_owned();
        Reason::new(MistakeKind::WastedMove, sentence, PointSet::EMPTY)
    })
}

/// A move that gives up the turn for less than another part of the board was worth.
pub(super) fn small(evidence: &Evidence) -> Option<Reason> {
    let comparison = Comparison::of(evidence)?;
    let Comparison {
        better,
        played_gain,
        better_gain,
        ..
    } = comparison;
    let is_outgained = better_gain >= SHARE_OF_LOSS * evidence.loss
        && better_gain - played_gain >= MARGIN_OF_LOSS * evidence.loss;
    if !is_outgained || played_gain < -MOST_HARM || comparison.is_answered(evidence) {
        return None;
    }
    let is_taken_next = evidence
        .played
        .reply()
        .is_some_and(|reply| reply.distance(better) <= CLOSE);
    let sentence = if is_taken_next {
        format!("can wait; {better} is urgent")
    } else {
        format!("is a smaller move than {better}")
    };
    Some(Reason::new(
        MistakeKind::SmallMove,
        sentence,
        PointSet::EMPTY,
    ))
}
