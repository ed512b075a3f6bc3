//! Breaking mirror Go, in which the opponent answers each move on the point opposite the centre.
//!
//! A network expects good replies, so it never finds the moves that only punish a copy. If the komi
//! favours the copier, or it holds the centre and there is none, copying then wins.
//!
//! The symmetry is weak at the centre. There a chain can race its own image for liberties, and
//! whoever moves first wins. That takes some ten moves, far more than a small search sees. But
//! against a copier each move has one reply, so a beam search on the stones alone finds the
//! shortest way to get a stone ahead ([`moves_to_break`]): taking the centre, a move whose copy is
//! illegal, or a capture that the copy does not match.
//!
//! The first moves of the shortest ways are the *breakers*. At the root they get a share of the
//! prior and a bonus in utility, which grows as the copying goes on. The search still expects the
//! best replies, so it refuses a breaker that would lose more than the bonus if the opponent
//! stopped copying, and its win rates and leads stay true. In both this differs from KataGo's
//! `antiMirror` (`cpp/search/searchmirror.cpp`), which bends the whole tree and needs a larger one.

use std::collections::HashSet;

use super::options::SearchOptions;
use crate::board::{Board, Color, Move, PointSet, Size, Vertex};
use crate::net::Position;

/// The opponent is taken for a copier from this many pairs of stones for each line of the board: 3
/// on 9×9 and 6 on 19×19. On a small board the centre is soon too strong to be captured.
const LEAST_PAIRS_PER_LINE: f32 = 0.3;
const LEAST_PAIRS: f32 = 3.0;
/// And only while there are this many pairs for each stone that has no image.
const PAIRS_PER_ODD_STONE: usize = 3;
/// A mirror that the copier would lose by this many points is left alone.
const SAFE_LEAD: f32 = 2.0;

/// The breakers share this much of the root's prior.
const PRIOR_SHARE: f32 = 0.5;
/// The bonus grows by this much utility with as many pairs as the board has lines, up to a limit.
const BONUS_GROWTH: f32 = 1.8;
const MOST_BONUS: f32 = 0.8;

/// The reading keeps this many boards at each depth, and gives up after this many moves.
const BEAM_WIDTH: usize = 12;
const MOST_MOVES: usize = 16;

/// What the root of a search does about a copier.
pub(super) struct MirrorPlan {
    breakers: PointSet,
    /// What is added to the utility of each.
    pub bonus: f32,
}

impl MirrorPlan {
    /// None unless the mover's opponent is copying, would gain by it, and can be stopped.
    pub fn of(position: &Position, options: &SearchOptions) -> Option<Self> {
        if !options.breaks_mirror {
            return None;
        }
        let board = position.board();
        let side = board.size().sqrt_area();
        let least_pairs = (LEAST_PAIRS_PER_LINE * side).ceil().max(LEAST_PAIRS);
        let pairs = copied_pairs(position)? as f32;
        if pairs < least_pairs || lead_if_copied(position) >= SAFE_LEAD {
            return None;
        }
        let breakers = breakers(board, position.mover(), position.safe_points());
        let bonus = BONUS_GROWTH * (pairs - least_pairs + 1.0) / side;
        (!breakers.is_empty()).then_some(Self {
            breakers,
            bonus: bonus.min(MOST_BONUS),
        })
    }

    pub fn is_breaker(&self, choice: Move) -> bool {
        let vertex = choice.vertex();
        vertex.is_some_and(|vertex| self.breakers.contains(vertex))
    }

    /// Gives the breakers their share of the priors, and keeps the likeliest move first.
    pub fn promote(&self, moves: &mut [(Move, f32)]) {
        let share_of_each = PRIOR_SHARE / self.breakers.len() as f32;
        for (choice, prior) in moves.iter_mut() {
            *prior *= 1.0 - PRIOR_SHARE;
            if self.is_breaker(*choice) {
                *prior += share_of_each;
            }
        }
        moves.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    }
}

/// The number of stones that face one of the opponent's across the centre. None unless the last
/// move was a copy, and nearly all stones are so paired.
fn copied_pairs(position: &Position) -> Option<usize> {
    let board = position.board();
    let [Move::Play(reply), Move::Play(original), ..] = *position.history() else {
        return None;
    };
    if reply != original.opposite(board.size()) {
        return None;
    }
    let has_image = |stone: Vertex| board.has(Color::White, stone.opposite(board.size()));
    let pairs = board.stone_set(Color::Black).filter(has_image).len();
    let odd_stones = board.occupied().len() - 2 * pairs;
    (pairs >= PAIRS_PER_ODD_STONE * odd_stones).then_some(pairs)
}

/// The mover's final lead if every move is copied. All else is equal, so stones and komi decide.
fn lead_if_copied(position: &Position) -> f32 {
    let mover = position.mover();
    stones_ahead(position.board(), mover) as f32 - mover.sign() * position.komi
}

fn stones_ahead(board: &Board, color: Color) -> isize {
    let stones = |color| board.stone_set(color).len() as isize;
    stones(color) - stones(color.opponent())
}

/// Those of the `playable` points that begin a shortest way to break the mirror.
fn breakers(board: &Board, color: Color, playable: PointSet) -> PointSet {
    let stones_to_beat = stones_ahead(board, color);
    let mut fewest_moves = MOST_MOVES;
    let mut breakers = PointSet::EMPTY;
    for first in central_moves(board, color) & playable {
        let moves = after_copy(board, color, first)
            .and_then(|next| moves_to_break(next, color, stones_to_beat, fewest_moves));
        let Some(moves) = moves else { continue };
        if moves < fewest_moves {
            fewest_moves = moves;
            breakers = PointSet::EMPTY;
        }
        breakers.insert(first);
    }
    breakers
}

/// How many moves `color` needs to be more than `stones_to_beat` ahead, if at most `most_moves`.
/// The one that led to `board` is the first.
fn moves_to_break(
    board: Board,
    color: Color,
    stones_to_beat: isize,
    most_moves: usize,
) -> Option<usize> {
    let is_broken = |board: &Board| stones_ahead(board, color) > stones_to_beat;
    let mut beam = vec![board];
    let mut seen = HashSet::new();
    for moves in 1..=most_moves {
        if beam.iter().any(is_broken) {
            return Some(moves);
        }
        beam.sort_by_cached_key(|board| distance_from_capture(board, color));
        beam.truncate(BEAM_WIDTH);
        let mut next_beam = Vec::new();
        for board in &beam {
            let successors = central_moves(board, color)
                .into_iter()
                .filter_map(|vertex| after_copy(board, color, vertex))
                .filter(|next| stones_ahead(next, color) >= stones_to_beat)
                .filter(|next| seen.insert(next.hash()));
            next_beam.extend(successors);
        }
        beam = next_beam;
    }
    None
}

/// The board after a move and its copy, or a pass if the copy is illegal. None if the move is.
fn after_copy(board: &Board, color: Color, vertex: Vertex) -> Option<Board> {
    let mut next = board.clone();
    next.play(color, vertex).ok()?;
    let copy = vertex.opposite(board.size());
    if next.play(color.opponent(), copy).is_err() {
        next.pass();
    }
    Some(next)
}

/// The centre and the points beside it. A board with an even side has several central points.
fn central_points(size: Size) -> PointSet {
    let is_central = |vertex: &Vertex| {
        let image = vertex.opposite(size);
        vertex.column().abs_diff(image.column()) <= 1 && vertex.row().abs_diff(image.row()) <= 1
    };
    let centre: PointSet = size.vertices().filter(is_central).collect();
    if centre.len() == 1 {
        centre.grown()
    } else {
        centre
    }
}

/// The empty central points and the liberties of the chains there, but for `color`'s own eyes.
fn central_moves(board: &Board, color: Color) -> PointSet {
    let centre = central_points(board.size());
    let mut moves = centre & board.empty_points();
    for stone in centre & board.occupied() {
        moves |= board.liberty_set(stone);
    }
    moves.filter(|vertex| !board.neighbours(vertex).all(|next| board.has(color, next)))
}

/// The liberties of the opponent's weakest central chain. Those by which `color`'s own weakest is
/// behind in the race count too, since they must be made up first.
fn distance_from_capture(board: &Board, color: Color) -> usize {
    let centre = central_points(board.size());
    let fewest_liberties = |color| {
        let stones = (centre & board.stone_set(color)).into_iter();
        stones.map(|stone| board.liberties(stone)).min()
    };
    let Some(theirs) = fewest_liberties(color.opponent()) else {
        return usize::MAX;
    };
    let ours = fewest_liberties(color).unwrap_or(0);
    theirs + theirs.saturating_sub(ours)
}
