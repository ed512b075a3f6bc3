//! Groups that live or die by the move.

use super::evidence::{Evidence, NEARBY};
use super::reading::Reading;
use super::stake::Stake;
use super::words::{Named, landmark, player};
use super::{MistakeKind, Reason, cut};
use crate::board::{Color, PointSet, Vertex};
use crate::solve::Fate;

/// Each side of a capturing race has at least this many stones.
const RACE_STONES: usize = 3;
/// And at most this many liberties.
const RACE_LIBERTIES: usize = 6;
/// A proof is believed unless the ownership leans the other way by more than this. It rests on a
/// frame, in which a loosely enclosed group is weaker than on the board.
const PROOF_DOUBTED: f32 = 0.2;
/// Where there is no proof, stones are said to live or die if the ownership is this sure.
const WITHOUT_PROOF: f32 = 0.7;
/// Stones are in danger if their owner's hold on them is below this in one future.
const IN_DANGER: f32 = 0.1;
/// And above this in the other.
const HOPEFUL: f32 = 0.3;
/// The two must differ by this much.
const DANGER_SWING: f32 = 0.8;
/// The stones that are only in danger must be this many. Fewer are light, and may be given up.
const HEAVY_STONES: usize = 2;

/// A race in which each side's stones live only by capturing the other's.
pub(super) fn race(evidence: &Evidence, stakes: &[Stake]) -> Option<Reason> {
    let Evidence {
        board,
        mover,
        played,
        better,
        ..
    } = evidence;
    let races = |stake: &&Stake| {
        let liberties = stake.stones.grown() & board.empty_points();
        stake.is_sure() && stake.stones.len() >= RACE_STONES && liberties.len() <= RACE_LIBERTIES
    };
    let of = |owner: Color| {
        stakes
            .iter()
            .filter(races)
            .find(|stake| stake.owner == owner)
    };
    let own = of(*mover)?.stones;
    let theirs = of(evidence.opponent())?.stones;
    let both = own | theirs;
    let has_ko = played.has_ko_beside(both) || better.has_ko_beside(both);
    if !own.grown().meets(theirs) || !better.is_within(2, both) || has_ko {
        return None;
    }
    let sentence = format!(
        "loses the capturing race between {} and {}; {} wins it",
        landmark(own),
        landmark(theirs),
        better.choice,
    );
    Some(Reason::new(MistakeKind::LostRace, sentence, both))
}

/// Stones whose fate is known in both futures, by proof or by a sure ownership.
pub(super) fn settled(evidence: &Evidence, stake: &Stake, reading: &mut Reading) -> Option<Reason> {
    let Evidence { played, better, .. } = evidence;
    if !is_about(evidence, stake) {
        return None;
    }
    let [if_played, if_better] = [played, better].map(|future| {
        let hold = future.hold(stake.owner, stake.stones);
        match reading.fate(future, stake.owner, stake.stones) {
            Some(Fate::Dead) if hold > -PROOF_DOUBTED => None,
            Some(Fate::Alive | Fate::Seki) if hold < PROOF_DOUBTED => None,
            Some(proved) => Some(proved),
            None if future.has_ko_beside(stake.stones) => None,
            None if hold >= WITHOUT_PROOF => Some(Fate::Alive),
            None if hold <= -WITHOUT_PROOF => Some(Fate::Dead),
            None => None,
        }
    });
    let change = Change {
        owner: stake.owner,
        stones: stake.stones,
        if_played: if_played?,
        if_better: if_better?,
    };
    let remedy = better
        .point()
        .filter(|_| better.is_within(NEARBY, stake.stones));
    let reason = change.reason(evidence.mover, remedy)?;
    let is_lost = stake.owner == evidence.mover && change.if_played == Fate::Dead;
    let by_a_cut = is_lost
        .then(|| cut::fatal(evidence, stake.stones))
        .flatten();
    by_a_cut.or(Some(reason))
}

/// Whether the better move bears on the stones, or the move played does them harm by itself.
fn is_about(evidence: &Evidence, stake: &Stake) -> bool {
    let is_own = stake.owner == evidence.mover;
    evidence.better.is_within(NEARBY, stake.stones)
        || (is_own && evidence.played.is_within(1, stake.stones))
}

/// Stones that fare much worse in one future, though their fate is not known in both.
pub(super) fn unsettled(evidence: &Evidence, stake: &Stake) -> Option<Reason> {
    let better = evidence.better.point()?;
    let is_relevant = evidence.better.is_within(2, stake.stones);
    let is_at_risk = stake.at_worst <= IN_DANGER
        && stake.at_best >= HOPEFUL
        && stake.at_best - stake.at_worst >= DANGER_SWING;
    if !is_relevant || !is_at_risk || stake.stones.len() < HEAVY_STONES {
        return None;
    }
    let Named {
        phrase, pronoun, ..
    } = Named::new(stake.stones);
    let (kind, sentence) = if stake.owner == evidence.mover {
        let sentence = format!("leaves {phrase} in danger; {better} helps {pronoun}");
        (MistakeKind::WeakGroup, sentence)
    } else {
        let sentence = format!("misses the attack at {better}, which puts {phrase} in danger");
        (MistakeKind::MissedAttack, sentence)
    };
    Some(Reason::new(kind, sentence, stake.stones))
}

/// What becomes of some stones after the move played, and after the better one.
pub(super) struct Change {
    pub owner: Color,
    pub stones: PointSet,
    pub if_played: Fate,
    pub if_better: Fate,
}

impl Change {
    /// `remedy` is the better move, if it is to be named. None if `mover` is no worse off.
    pub fn reason(&self, mover: Color, remedy: Option<Vertex>) -> Option<Reason> {
        let is_own = self.owner == mover;
        let gain = self.rank(self.if_better) - self.rank(self.if_played);
        if self.stones.is_empty() || gain == 0 || (gain > 0) != is_own {
            return None;
        }
        let Named {
            phrase, pronoun, ..
        } = Named::new(self.stones);
        let fault = match self.if_played {
            Fate::Dead => format!("lets {phrase} die"),
            Fate::Alive => format!("lets {phrase} live"),
            Fate::Seki if is_own => format!("leaves {phrase} with only a seki"),
            Fate::Seki => format!("lets {phrase} live in seki"),
            Fate::Ko { .. } if is_own => format!("leaves the life of {phrase} to a ko"),
            Fate::Ko { .. } => format!("gives {phrase} a ko for life"),
        };
        let effect = match (self.if_better, self.if_played) {
            (Fate::Dead, _) if self.stones.len() < RACE_STONES => format!("captures {pronoun}"),
            (Fate::Dead, _) => format!("kills {pronoun}"),
            (Fate::Alive, _) => format!("saves {pronoun}"),
            (Fate::Seki, _) => "makes a seki".to_owned(),
            (Fate::Ko { first_taker }, Fate::Ko { .. }) => {
                format!("makes one that {} takes first", player(first_taker))
            }
            (Fate::Ko { .. }, _) => "makes a ko".to_owned(),
        };
        let sentence = match remedy {
            Some(point) => format!("{fault}; {point} {effect}"),
            None => fault,
        };
        let kind = if is_own {
            MistakeKind::LostGroup
        } else {
            MistakeKind::MissedKill
        };
        Some(Reason::new(kind, sentence, self.stones))
    }

    /// Higher is better for the stones' owner.
    fn rank(&self, fate: Fate) -> i8 {
        match fate {
            Fate::Dead => 0,
            Fate::Ko { first_taker } if first_taker != self.owner => 1,
            Fate::Ko { .. } => 2,
            Fate::Seki => 3,
            Fate::Alive => 4,
        }
    }
}
