//! Stones that are taken at once: in atari, or in a ladder.

use super::evidence::{Evidence, Future, chains_on};
use super::stake::Stake;
use super::words::Named;
use super::{MistakeKind, Reason, ladder};
use crate::board::PointSet;

/// The chain must be this share of the stones at stake. A smaller one is only how the group dies.
const SHARE_OF_STAKE: f32 = 0.5;

pub(super) fn reason(evidence: &Evidence, stake: &Stake) -> Option<Reason> {
    let is_main =
        |chain: &PointSet| chain.len() as f32 >= SHARE_OF_STAKE * stake.stones.len() as f32;
    let mut chains = chains_on(evidence.board, stake.owner, stake.stones)
        .into_iter()
        .filter(is_main);
    if !stake.is_outright() {
        return None;
    }
    if stake.owner == evidence.mover {
        chains.find_map(|chain| own_chain(evidence, chain))
    } else {
        chains.find_map(|chain| opponents_chain(evidence, chain))
    }
}

fn own_chain(evidence: &Evidence, chain: PointSet) -> Option<Reason> {
    let Evidence { played, better, .. } = evidence;
    let stone = chain.first()?;
    let named = Named::new(chain);
    let Named {
        phrase, pronoun, ..
    } = &named;
    let opponent = evidence.opponent().title();
    let remedy = if helps(evidence, better, chain) {
        format!("; {} saves {pronoun}", better.choice)
    } else {
        String::new()
    };

    let (kind, fault) = match (
        evidence.board.liberties(stone),
        played.board.liberties(stone),
    ) {
        (1, 1) if !remedy.is_empty() => (
            MistakeKind::MissedAtari,
            format!("leaves {phrase} in atari"),
        ),
        (2.., 1) => (
            MistakeKind::MissedAtari,
            format!("is a self-atari that loses {phrase}"),
        ),
        (_, 2) if ladder::catches(&played.board, stone, played.reply()?) => (
            MistakeKind::Ladder,
            format!("lets {opponent} catch {phrase} in a ladder"),
        ),
        _ => return None,
    };
    Some(Reason::new(kind, fault + &remedy, chain))
}

/// Whether the move leaves the chain with more liberties than it had.
fn helps(evidence: &Evidence, future: &Future, chain: PointSet) -> bool {
    chain
        .first()
        .is_some_and(|stone| future.board.liberties(stone) > evidence.board.liberties(stone))
}

fn opponents_chain(evidence: &Evidence, chain: PointSet) -> Option<Reason> {
    let better = &evidence.better;
    let stone = chain.first()?;
    let point = better.point()?;
    let phrase = Named::new(chain).phrase;
    if better.board.get(stone).is_none() {
        let sentence = format!("misses that {point} captures {phrase}");
        Some(Reason::new(MistakeKind::MissedCapture, sentence, chain))
    } else if ladder::catches(evidence.board, stone, point) {
        let sentence = format!("misses that {point} catches {phrase} in a ladder");
        Some(Reason::new(MistakeKind::Ladder, sentence, chain))
    } else {
        None
    }
}
