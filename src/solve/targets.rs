//! What a problem may be about, when it does not say.

use std::cmp::Reverse;

use super::fight::Fight;
use super::framing::Frame;
use super::solution::SolveError;
use super::surroundings::Surroundings;
use crate::board::{Board, Color, PointSet, Vertex};
use crate::game::{Event, Game};

/// A chain smaller than this is asked about only when nothing larger is at stake.
pub(super) const WORTHWHILE_STONES: usize = 3;
/// A group that faces free stones counts as this many times its size.
const OUTERMOST_WEIGHT: usize = 2;
/// After more moves than this, a problem has become a game.
pub(crate) const LONGEST_PROBLEM: usize = 40;

/// Stones of one colour, of which the defender has to keep at least one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Target {
    pub stones: PointSet,
    pub color: Color,
}

impl Target {
    /// The number of its stones and liberties, which change hands with it.
    pub fn extent(self, board: &Board) -> usize {
        (self.stones.grown() & (board.empty_points() | self.stones)).len()
    }

    pub fn fight(self, surroundings: &Surroundings, frame: Frame) -> Fight {
        let surroundings = surroundings.clone().doubting(self.stones);
        surroundings
            .lifting_the_dead_beyond(self.stones, self.color)
            .fight(self.stones, self.color, frame)
    }
}

impl Surroundings<'_> {
    /// The enclosed groups of a colour.
    pub fn groups(&self, color: Color) -> Vec<Target> {
        let mut groups = Vec::new();
        let mut ungrouped = self.enclosed(color);
        while let Some(stone) = ungrouped.first() {
            let stones = self.group_of(PointSet::of(stone), color);
            ungrouped -= stones;
            groups.push(Target { stones, color });
        }
        groups
    }
}

/// Whether there is anything to read: in the group of `stone`, or else anywhere.
pub(crate) fn has_target(board: &Board, stone: Option<Vertex>) -> bool {
    let surroundings = Surroundings::of(board);
    match stone {
        Some(stone) => targets_at(&surroundings, stone).is_ok(),
        None => !likely_targets(&surroundings).is_empty(),
    }
}

/// What a question about one stone may mean: its group, or else its chain alone.
pub(super) fn targets_at(
    surroundings: &Surroundings,
    stone: Vertex,
) -> Result<Vec<Target>, SolveError> {
    let board = surroundings.board;
    let color = board.get(stone).ok_or(SolveError::NoStone(stone))?;
    let chain = board.chain_set(stone);
    let surroundings = surroundings.clone().doubting(chain);
    let mut stones = vec![chain];
    if surroundings.enclosed(color).contains(stone) {
        stones.insert(0, surroundings.group_of(chain, color));
        stones.dedup();
    } else if !surroundings.immortal.contains(stone) {
        return Err(SolveError::NotEnclosed(stone));
    }
    Ok(stones
        .into_iter()
        .map(|stones| Target { stones, color })
        .collect())
}

/// The targets that a problem may have, the likeliest first: each enclosed group as a whole, the
/// largest first, and after it its chains, since a part of it may be all that can be won.
pub(super) fn likely_targets(surroundings: &Surroundings) -> Vec<Target> {
    let board = surroundings.board;
    let all_eyed: PointSet = surroundings.with_eyes.iter().copied().collect();
    // A group that seems to have its eyes is the target only if there is no other.
    let is_other = Color::BOTH
        .into_iter()
        .any(|color| surroundings.enclosed(color).len() >= 2 * WORTHWHILE_STONES);
    let surroundings =
        &surroundings
            .clone()
            .doubting(if is_other { PointSet::EMPTY } else { all_eyed });
    let mut groups: Vec<Target> = Color::BOTH
        .into_iter()
        .flat_map(|color| surroundings.groups(color))
        .collect();
    // Stones inside an eye have no free opponent near them, and are seldom the target.
    let is_outermost = |group: &Target| {
        let near = (group.stones.grown() & board.points()).grown();
        near.meets(surroundings.free[group.color.opponent()])
    };
    let weight = |group: &Target| {
        if is_outermost(group) {
            OUTERMOST_WEIGHT
        } else {
            1
        }
    };
    groups.sort_by_key(|group| Reverse(group.extent(board) * weight(group)));

    let mut targets = Vec::new();
    for group in &groups {
        targets.push(*group);
        let mut chains: Vec<PointSet> = group
            .stones
            .components()
            .filter(|&chain| chain != group.stones)
            .collect();
        chains.sort_by_key(|chain| Reverse(chain.len()));
        targets.extend(chains.into_iter().map(|stones| Target { stones, ..*group }));
    }
    let first = targets.first().copied();
    targets.sort_by_key(|target| Some(*target) != first && target.stones.len() < WORTHWHILE_STONES);
    targets
}

/// Whether the game is a problem as collections store them: stones of both colours were set up in a
/// corner or on a side, some are enclosed, and not many moves have followed.
pub(crate) fn is_set_problem(game: &Game) -> bool {
    let is_before_play = |event: &&Event| event.as_move().is_none();
    let set_ups = game.events().iter().take_while(is_before_play);
    let has_white =
        |event: &Event| matches!(event, Event::Setup { white, .. } if !white.is_empty());
    if !set_ups.clone().any(has_white) || game.moves().count() > LONGEST_PROBLEM {
        return false;
    }
    let (start, _, _) = game.before(set_ups.count());
    let size = start.size();
    let width = start.occupied().span(Vertex::column).len();
    let height = start.occupied().span(Vertex::row).len();
    let cuts_the_board = width == size.width() || height == size.height();
    if cuts_the_board || 2 * width * height > size.area() {
        return false;
    }
    let targets = likely_targets(&Surroundings::of(&start));
    targets
        .first()
        .is_some_and(|target| target.stones.len() >= WORTHWHILE_STONES)
}
