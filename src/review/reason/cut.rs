//! Cuts that were allowed or missed.
//!
//! ```text
//! . X O .      A cutting point is the last liberty that two chains share, as `a` is for the
//! . a X .      black stones here. A stone that lives there keeps them apart.
//! ```

use super::evidence::{Evidence, Future, NEARBY, after, chains_on};
use super::words::{Named, landmark, remedy};
use super::{MistakeKind, Reason};
use crate::board::{Board, Color, Move, PointSet, Vertex};

/// The cutting stone must live at least this surely, and its point must otherwise be the other
/// side's as surely.
const HOLDS: f32 = 0.4;
/// A cut is worth making if the ownership of one side moves by this much.
const WEAKENED: f32 = 0.5;
/// The points near the cut must account for this share of the loss.
const SHARE_OF_LOSS: f32 = 0.6;

/// Two chains of one colour, and the point at which they are cut.
struct Cut {
    point: Vertex,
    sides: [PointSet; 2],
}

pub(super) fn reason(evidence: &Evidence) -> Option<Reason> {
    if let Some(cut) = allowed(evidence).filter(|cut| cut.is_costly(evidence)) {
        let sentence = format!(
            "lets {} cut at {}; {} connects",
            evidence.opponent().title(),
            cut.point,
            remedy(evidence.better.choice, cut.point),
        );
        return Some(Reason::new(MistakeKind::CutAllowed, sentence, cut.stones()));
    }
    let cut = missed(evidence).filter(|cut| cut.is_costly(evidence))?;
    let [one, other] = cut.sides.map(landmark);
    let sentence = format!(
        "misses the cut at {}, which separates {one} from {other}",
        cut.point
    );
    Some(Reason::new(MistakeKind::MissedCut, sentence, cut.stones()))
}

/// The reason for the mover's `lost` stones, if a cut parts them from stones that live.
pub(super) fn fatal(evidence: &Evidence, lost: PointSet) -> Option<Reason> {
    let cut = allowed(evidence)?;
    let lives = |side: PointSet| evidence.played.hold(evidence.mover, side) >= HOLDS;
    let [one, other] = cut.sides;
    if !(one.meets(lost) && lives(other) || other.meets(lost) && lives(one)) {
        return None;
    }
    let named = Named::new(lost);
    let sentence = format!(
        "lets {} cut at {}, and {} {}; {} connects",
        evidence.opponent().title(),
        cut.point,
        named.phrase,
        named.verb("dies", "die"),
        remedy(evidence.better.choice, cut.point),
    );
    Some(Reason::new(MistakeKind::CutAllowed, sentence, lost))
}

/// The opponent's reply cuts, and the better move is on that point or guards it.
fn allowed(evidence: &Evidence) -> Option<Cut> {
    let Evidence {
        board,
        mover,
        played,
        better,
        ..
    } = evidence;
    let point = played.reply()?;
    let is_guarded = better.point()?.distance(point) <= 1;
    let sides = parted_by(&played.board, point, *mover)?;
    let sides = sides.map(|side| side & board.stone_set(*mover));
    let is_old = sides.iter().all(|side| !side.is_empty());
    let cut = Cut { point, sides };
    (is_guarded && is_old && cut.holds(*mover, played, better)).then_some(cut)
}

/// The better move cuts, and one side is the weaker for it.
fn missed(evidence: &Evidence) -> Option<Cut> {
    let Evidence {
        board,
        played,
        better,
        ..
    } = evidence;
    let point = better.point()?;
    let sides = parted_by(board, point, evidence.opponent())?;
    let cut = Cut { point, sides };
    let is_weakened = |&side: &PointSet| evidence.mean_swing(side) >= WEAKENED;
    let is_cut = cut.holds(evidence.opponent(), better, played);
    (is_cut && sides.iter().any(is_weakened)).then_some(cut)
}

/// The two chains of `owner` that an opponent's stone on this point leaves with no shared liberty.
fn parted_by(board: &Board, point: Vertex, owner: Color) -> Option<[PointSet; 2]> {
    let cut = after(board, owner.opponent(), Move::Play(point))?;
    let mut chains = chains_on(&cut, owner, PointSet::of(point).grown());
    chains.sort_by_key(|chain| std::cmp::Reverse(chain.len()));
    let &[one, other, ..] = chains.as_slice() else {
        return None;
    };
    let shared = one.grown() & other.grown() & cut.empty_points();
    shared.is_empty().then_some([one, other])
}

impl Cut {
    fn stones(&self) -> PointSet {
        self.sides.into_iter().collect()
    }

    /// Whether the chains are joined in one future, and stay apart in the other.
    fn holds(&self, owner: Color, parted: &Future, joined: &Future) -> bool {
        let point = PointSet::of(self.point);
        let lives_joined = |&side: &PointSet| joined.hold(owner, side) >= HOLDS;
        // They may still meet the long way round.
        let kept = parted
            .board
            .points()
            .filter(|at| parted.hold(owner, PointSet::of(at)) >= HOLDS);
        let [one, other] = self.sides;
        parted.hold(owner, point) <= -HOLDS
            && joined.hold(owner, point) >= HOLDS
            && self.sides.iter().all(lives_joined)
            && !kept.reached_from(one).meets(other)
            && !parted.has_ko_beside(point)
    }

    fn is_costly(&self, evidence: &Evidence) -> bool {
        let scene = evidence.around(PointSet::of(self.point), NEARBY) | self.stones();
        evidence.swing(scene) >= SHARE_OF_LOSS * evidence.loss
    }
}
