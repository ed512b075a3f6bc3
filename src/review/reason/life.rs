//! Groups that live or die by the move.

use super::evidence::{CLOSE, Evidence, NEARBY};
use super::stake::Stake;
use super::words::{Named, landmark};
use super::{MistakeKind, Reason, cut};
use crate::board::{Color, PointSet, Vertex};
use crate::solve::Fate;

/// Each side of a capturing race has at least this many stones.
const RACE_STONES: usize = 3;
/// And at most this many liberties.
const RACE_LIBERTIES: usize = 6;
/// Stones are in danger if their owner's hold on them is below this in one future.
const IN_DANGER: f32 = 0.1;
/// And above this in the other.
const HOPEFUL: f32 = 0.3;
/// The two must differ by this much.
const DANGER_SWING: f32 = 0.75;
/// The stones that are only in danger must be this many. Fewer are light, and may be given up.
const HEAVY_STONES: usize = 2;
/// From this many, stones are said to be killed. Fewer are captured.
const KILLED_STONES: usize = 3;

/// A race in which each side's stones live only by capturing the other's.
pub(super) fn race(evidence: &Evidence, stakes: &[Stake]) -> Option<Reason> {
    let Evidence {
        board,
        mover,
        better,
        ..
    } = evidence;
    let races = |stake: &&Stake| {
        let liberties = stake.stones.grown() & board.empty_points();
        stake.is_outright()
            && stake.stones.len() >= RACE_STONES
            && liberties.len() <= RACE_LIBERTIES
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
    if !own.grown().meets(theirs) || !better.is_within(CLOSE, both) {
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
pub(super) fn settled(evidence: &Evidence, stake: &Stake) -> Option<Reason> {
    let better = &evidence.better;
    if !is_about(evidence, stake) {
        return None;
    }
    let mut fates = [stake.at_worst.fate()?, stake.at_best.fate()?];
    if stake.owner != evidence.mover {
        fates.reverse();
    }
    let [if_played, if_better] = fates;
    let change = Change {
        owner: stake.owner,
        stones: stake.stones,
        if_played,
        if_better,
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
    let is_relevant = evidence.better.is_within(CLOSE, stake.stones);
    let is_at_risk = stake.at_worst.hold <= IN_DANGER
        && stake.at_best.hold >= HOPEFUL
        && stake.at_best.hold - stake.at_worst.hold >= DANGER_SWING;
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
            (Fate::Dead, _) if self.stones.len() < KILLED_STONES => format!("captures {pronoun}"),
            (Fate::Dead, _) => format!("kills {pronoun}"),
            (Fate::Alive, _) => format!("saves {pronoun}"),
            (Fate::Seki, _) => "makes a seki".to_owned(),
            (Fate::Ko { first_taker }, Fate::Ko { .. }) => {
                format!("makes one that {} takes first", first_taker.title())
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
