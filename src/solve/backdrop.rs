//! The playing network's advice, from a board on which it cares about one fight and nothing else.
//!
//! On the bare board of a problem it would take an empty corner. So the frozen points are filled
//! with living stones, shared out so that the fight decides the game. KaTrain's tsumego frame has
//! the same idea.

use std::cell::OnceCell;

use super::fight::Fight;
use crate::board::{Board, ByColor, Color, Move, PerPoint, PointSet, Vertex};
use crate::game::RuleSet;
use crate::net::{Position, Query};
use crate::search::Scheduler;

/// One filled point in this many is left empty, in a lattice of eyes.
const EYE_SPACING: usize = 5;
/// The nearest frozen points stay with their holders, however unevenly that shares the board.
const STEPS_KEPT: usize = 3;
/// The networks have seldom seen a larger komi.
const MAX_KOMI: f32 = 40.0;
/// Added to each chance, so that the network rules no move out.
const LEAST_CHANCE: f32 = 0.005;

/// A board with stones on one point in this many is that of a game.
const GAME_DENSITY: usize = 4;
/// A stone looks dead if its owner's ownership is below this, even when moving first.
const LOOKS_DEAD_BELOW: f32 = -0.5;

/// The stones of a game that the network takes for dead. Of a bare problem it has no useful view.
pub(super) fn looking_dead(board: &Board, scheduler: &Scheduler) -> PointSet {
    if board.occupied().len() * GAME_DENSITY < board.size().area() {
        return PointSet::EMPTY;
    }
    let query =
        |mover: Color| Query::plain(Position::new(board.clone(), mover, RuleSet::JAPANESE, 0.5));
    let answers = scheduler.evaluate_raw(&Color::BOTH.map(query), 0.0);
    let mut dead = PointSet::EMPTY;
    for (color, answer) in Color::BOTH.into_iter().zip(answers) {
        let is_lost =
            |stone: Vertex| answer.ownership[board.size().index_of(stone)] < LOOKS_DEAD_BELOW;
        dead |= board
            .chains(color)
            .filter(|chain| chain.into_iter().all(is_lost))
            .collect();
    }
    dead
}

/// The network's chances for the first moves of a fight. It is asked only once they are needed.
pub(super) struct Advice<'a> {
    scheduler: &'a Scheduler,
    to_move: Color,
    chances: OnceCell<Box<PerPoint<f32>>>,
}

impl<'a> Advice<'a> {
    pub fn new(scheduler: &'a Scheduler, to_move: Color) -> Self {
        Self {
            scheduler,
            to_move,
            chances: OnceCell::new(),
        }
    }

    /// `fight` must be the same each time.
    pub fn chance(&self, fight: &Fight, play: Move) -> f32 {
        let chances = self.chances.get_or_init(|| self.ask(fight));
        play.vertex().map_or(0.0, |point| chances[point]) + LEAST_CHANCE
    }

    /// The policy within the region, averaged over the board's symmetries.
    fn ask(&self, fight: &Fight) -> Box<PerPoint<f32>> {
        let (board, komi) = backdrop(fight);
        let position = Position::new(board, self.to_move, RuleSet::CHINESE, komi);
        let view = |symmetry: u8| {
            let mut query = Query::plain(position.clone());
            query.viewing.symmetry = symmetry;
            query
        };
        let queries: Vec<Query> = (0..fight.board.size().symmetries()).map(view).collect();
        let mut chances = Box::new(PerPoint::filled(0.0));
        for answer in self.scheduler.evaluate_raw(&queries, 0.0) {
            for (play, chance) in answer.policy {
                if let Move::Play(point) = play {
                    chances[point] += chance;
                }
            }
        }
        let in_region: f32 = fight.region.into_iter().map(|point| chances[point]).sum();
        for point in fight.region {
            chances[point] /= in_region.max(f32::MIN_POSITIVE);
        }
        chances
    }
}

/// The filled board, and the komi under which its count by area is close.
fn backdrop(fight: &Fight) -> (Board, f32) {
    let board = &fight.board;
    let defender = fight.defender;
    let attacker = defender.opponent();
    let empty = board.empty_points() - fight.region;

    // The defender is given the far side of the board, until the attacker needs a part of the region.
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
    (filled, komi.floor() + 0.5)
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
