//! A whole board on which a playing network cares about one fight and nothing else.
//!
//! On the bare board of a problem it would take an empty corner. So the frozen points are filled
//! with living stones, shared out so that the fight decides the game. KaTrain's tsumego frame has
//! the same idea.

use super::fight::Fight;
use crate::board::{Board, ByColor, Color, PointSet, Vertex};
use crate::game::RuleSet;
use crate::net::Position;

/// One filled point in this many is left empty, in a lattice of eyes.
const EYE_SPACING: usize = 5;
/// The nearest frozen points stay with their holders, however unevenly that shares the board.
const STEPS_KEPT: usize = 3;
/// The networks have seldom seen a larger komi.
const MAX_KOMI: f32 = 40.0;

/// The filled board, with the komi under which its count by area is close.
pub(super) fn backdrop(fight: &Fight, to_move: Color) -> Position {
    let board = &fight.board;
    let defender = fight.defender;
    let attacker = defender.opponent();
    let empty = board.empty_points() - fight.region;

    // The defender is given the far side of the board, until the attacker needs a part of the
    // region.
    let mut area = fight.held;
    let attackers_lead = |area: &ByColor<PointSet>| {
        area[attacker].len() as f32 - area[defender].len() as f32 + fight.region.len() as f32 / 2.0
    };
    let rings = rings_around(board, fight.region);
    for point in rings
        .iter()
        .skip(STEPS_KEPT)
        .rev()
        .flat_map(|&ring| ring & empty)
    {
        if attackers_lead(&area) <= 0.0 {
            break;
        }
        area[attacker].remove(point);
        area[defender].insert(point);
    }

    let is_eye = |point: Vertex| (point.column() + 2 * point.row()).is_multiple_of(EYE_SPACING);
    let mut stones = board.stone_sets();
    for (color, other) in [(attacker, defender), (defender, attacker)] {
        let eyes = area[color].filter(is_eye) - (fight.region | area[other]).grown();
        stones[color] |= (area[color] & empty) - eyes - fight.region.grown();
    }
    let filled = Board::new(board.size())
        .with_stones(stones)
        .unwrap_or_else(|_| board.clone());
    let komi = attacker.sign() * attackers_lead(&area).clamp(-MAX_KOMI, MAX_KOMI);
    Position::new(filled, to_move, RuleSet::CHINESE, komi.floor() + 0.5)
}

/// The points one step from the region, two steps, and so on.
fn rings_around(board: &Board, region: PointSet) -> Vec<PointSet> {
    let mut rings = Vec::new();
    let mut reached = region;
    while reached != board.points() {
        let ring = (reached.grown() & board.points()) - reached;
        rings.push(ring);
        reached |= ring;
    }
    rings
}
