//! Ladders that were misread.
//!
//! The board's [`LadderReader`] says whether ataris capture a chain. People call that a ladder only
//! if the chase goes on for a while, so its length is counted here.

use super::evidence::{Evidence, SURE, after, chains_on};
use super::words::Named;
use super::{MistakeKind, Reason};
use crate::board::{Board, LadderReader, Move, PointSet, Vertex};
use crate::solve::line_of;

/// A chase is a ladder if the chain is left with two liberties by this many extensions in a row,
/// before it reaches the edge.
const LADDER_STEPS: usize = 2;
/// A chase that fails must be longer to look like one. A shorter one is only a forcing move.
const BROKEN_LADDER_STEPS: usize = 3;

/// Running from a ladder that works, or chasing in one that does not.
pub(super) fn misread(evidence: &Evidence) -> Option<Reason> {
    ran(evidence).or_else(|| chased(evidence))
}

fn ran(evidence: &Evidence) -> Option<Reason> {
    let Evidence {
        board,
        mover,
        played,
        ..
    } = evidence;
    let point = played.point()?;
    let chain = played.board.chain_set(point) - PointSet::of(point);
    let stone = chain.first()?;
    let was_in_atari = board.liberties(stone) == 1;
    let mut ataris = played.board.liberty_set(point).into_iter();
    let is_caught = ataris.any(|atari| catches(&played.board, point, atari));
    if !was_in_atari || !is_caught || played.hold(*mover, chain) > -SURE {
        return None;
    }
    let named = Named::new(chain);
    let sentence = format!("runs in a ladder, but {} cannot escape", named.phrase);
    Some(Reason::new(MistakeKind::Ladder, sentence, chain))
}

fn chased(evidence: &Evidence) -> Option<Reason> {
    let Evidence { board, played, .. } = evidence;
    let point = played.point()?;
    let escapes = |chain: &PointSet| {
        chain.first().is_some_and(|stone| {
            is_chase(board, stone, point, BROKEN_LADDER_STEPS)
                && !is_caught(&played.board, stone)
                && played.reply() == played.board.liberty_set(stone).first()
                && played.hold(evidence.opponent(), *chain) > 0.0
        })
    };
    let beside = PointSet::of(point).grown();
    let chain = chains_on(board, evidence.opponent(), beside)
        .into_iter()
        .find(escapes)?;
    let named = Named::new(chain);
    let escape = named.verb("escapes", "escape");
    let sentence = format!(
        "plays a ladder that does not work: {} {escape}",
        named.phrase
    );
    Some(Reason::new(MistakeKind::Ladder, sentence, chain))
}

/// Whether this atari on the chain of `stone` starts a ladder that works.
pub(super) fn catches(board: &Board, stone: Vertex, atari: Vertex) -> bool {
    is_chase(board, stone, atari, LADDER_STEPS)
        && put_in_atari(board, stone, atari).is_some_and(|chased| is_caught(&chased, stone))
}

fn is_caught(board: &Board, stone: Vertex) -> bool {
    LadderReader::default().read(board).stones.contains(stone)
}

/// Whether this atari and further ones leave the chain with two liberties `steps` times.
fn is_chase(board: &Board, stone: Vertex, atari: Vertex, steps: usize) -> bool {
    let extend = |chased: Board| {
        let liberty = chased.liberty_set(stone).first()?;
        // A chain that is driven along the edge is not in a ladder.
        if line_of(board, liberty) == 1 {
            return None;
        }
        after(&chased, chased.get(stone)?, Move::Play(liberty))
    };
    let Some(extended) = put_in_atari(board, stone, atari).and_then(extend) else {
        return false;
    };
    let liberties = extended.liberty_set(stone);
    let goes_on = |next| is_chase(&extended, stone, next, steps - 1);
    liberties.len() == 2 && (steps == 1 || liberties.into_iter().any(goes_on))
}

/// None unless the move takes the chain from two liberties to one, and is not in atari itself.
fn put_in_atari(board: &Board, stone: Vertex, atari: Vertex) -> Option<Board> {
    let attacker = board.get(stone)?.opponent();
    let chased = after(board, attacker, Move::Play(atari))?;
    let is_atari = board.liberties(stone) == 2 && chased.liberties(stone) == 1;
    (is_atari && chased.liberties(atari) > 1).then_some(chased)
}
