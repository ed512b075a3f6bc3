//! Points and territory that change hands, while every stone keeps its fate.

use super::evidence::{CLOSE, Evidence, Future, NEARBY};
use super::words::remedy;
use super::{MistakeKind, Reason};
use crate::board::{Color, PointSet, Vertex};

/// A point is territory if its ownership is this sure.
const TERRITORY: f32 = 0.65;
/// A point of territory is broken into if its ownership moves by this much.
const BROKEN_SWING: f32 = 0.5;
/// Territory is worth a sentence from this many such points.
const LEAST_TERRITORY: usize = 4;
/// They must account for this share of the loss.
const TERRITORY_SHARE: f32 = 0.35;
/// A key point belongs to whoever plays there first: its ownership moves by this much.
const KEY_SWING: f32 = 1.0;
/// The points near it must account for this share of the loss.
const KEY_SHARE: f32 = 0.6;

/// The opponent's reply breaks into territory that the better move closes.
pub(super) fn territory_entered(evidence: &Evidence) -> Option<Reason> {
    let better = evidence.better.point()?;
    let reply = evidence.played.reply()?;
    let is_guarded = reply.distance(better) <= CLOSE;
    if !is_guarded || !is_broken_into(evidence, evidence.mover, &evidence.better, reply) {
        return None;
    }
    let opponent = evidence.opponent().title();
    let owner = evidence.mover.title();
    let remedy = remedy(evidence.better.choice, reply);
    let sentence = format!("lets {opponent} into {owner}'s area at {reply}; {remedy} keeps it");
    Some(Reason::new(
        MistakeKind::OpenTerritory,
        sentence,
        PointSet::EMPTY,
    ))
}

/// The better move closes territory that otherwise stays open, though not entered at once.
pub(super) fn territory_open(evidence: &Evidence) -> Option<Reason> {
    let better = evidence.better.point()?;
    is_broken_into(evidence, evidence.mover, &evidence.better, better).then(|| {
        let owner = evidence.mover.title();
        let sentence = format!("leaves open an area that {better} makes {owner}'s");
        Reason::new(MistakeKind::OpenTerritory, sentence, PointSet::EMPTY)
    })
}

/// The better move breaks into territory that the opponent otherwise keeps.
pub(super) fn reduction_missed(evidence: &Evidence) -> Option<Reason> {
    let better = evidence.better.point()?;
    is_broken_into(evidence, evidence.opponent(), &evidence.played, better).then(|| {
        let opponent = evidence.opponent().title();
        let sentence = format!("misses the chance to reduce {opponent}'s area with {better}");
        Reason::new(MistakeKind::MissedReduction, sentence, PointSet::EMPTY)
    })
}

/// Whether enough empty points near `entry` are surely the owner's in the future in which they are
/// `kept`, and not in the other.
fn is_broken_into(evidence: &Evidence, owner: Color, kept: &Future, entry: Vertex) -> bool {
    let near = evidence.around(PointSet::of(entry), NEARBY);
    let broken = (near & evidence.played.board.empty_points()).filter(|point| {
        let point = PointSet::of(point);
        kept.hold(owner, point) >= TERRITORY && evidence.swing(point) >= BROKEN_SWING
    });
    broken.len() >= LEAST_TERRITORY && evidence.swing(broken) >= TERRITORY_SHARE * evidence.loss
}

/// The point that the mover should have played is the opponent's best move too.
pub(super) fn key_point(evidence: &Evidence) -> Option<Reason> {
    let better = evidence.better.point()?;
    let point = PointSet::of(better);
    let is_key = evidence.played.reply() == Some(better)
        && evidence.swing(point) >= KEY_SWING
        && evidence.swing(evidence.around(point, NEARBY)) >= KEY_SHARE * evidence.loss;
    is_key.then(|| {
        let opponent = evidence.opponent().title();
        let sentence = format!("leaves the key point at {better} to {opponent}");
        Reason::new(MistakeKind::KeyPoint, sentence, PointSet::EMPTY)
    })
}
