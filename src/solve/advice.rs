//! What the solver asks of the playing network. It orders and guesses, and in a game it has a
//! say in which stones are taken to be safe.

use std::cell::OnceCell;

use super::backdrop::backdrop;
use super::fight::Fight;
use super::proof::Budget;
use crate::board::{Board, Color, Move, PerPoint, PointSet, Vertex};
use crate::game::RuleSet;
use crate::net::{Network, Position, Query};
use crate::search::{Limits, Restriction, Scheduler, SearchOptions};

/// The visits of a search for advice, with the embedded network and with any other, which is many
/// times slower.
const EMBEDDED_VISITS: u32 = 200;
const LARGE_NETWORK_VISITS: u32 = 12;
/// That search keeps to the region for this many plies.
const PLIES_IN_THE_REGION: usize = 20;
/// Added to each chance, so that the network rules no move out.
const LEAST_CHANCE: f32 = 0.005;

/// A board with stones on one point in this many is that of a game.
const GAME_DENSITY: usize = 4;
/// A stone looks dead if its owner's ownership is below this, even when moving first.
const LOOKS_DEAD_BELOW: f32 = -0.5;

pub(super) fn is_of_a_game(board: &Board) -> bool {
    board.occupied().len() * GAME_DENSITY >= board.size().area()
}

/// The stones of a game that the network takes for dead. Of a bare problem it has no useful view.
pub(super) fn looking_dead(board: &Board, scheduler: &Scheduler) -> PointSet {
    if !is_of_a_game(board) {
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

/// A playing network, and how long it is to search.
#[derive(Clone)]
pub(crate) struct Adviser {
    pub(super) scheduler: Scheduler,
    visits: u32,
}

impl Adviser {
    /// `network` is the one behind the scheduler.
    pub fn new(scheduler: Scheduler, network: &Network) -> Self {
        let is_embedded = network.shares_weights_with(&Network::embedded());
        Self {
            scheduler,
            visits: if is_embedded {
                EMBEDDED_VISITS
            } else {
                LARGE_NETWORK_VISITS
            },
        }
    }
}

/// The network's chances for the first moves of one fight. It is asked only once they are needed.
pub(super) struct Advice<'a> {
    adviser: &'a Adviser,
    /// The fight against its backdrop.
    position: OnceCell<Position>,
    to_move: Color,
    chances: OnceCell<Box<PerPoint<f32>>>,
    has_searched: bool,
}

impl<'a> Advice<'a> {
    pub fn new(adviser: &'a Adviser, to_move: Color) -> Self {
        Self {
            adviser,
            position: OnceCell::new(),
            to_move,
            chances: OnceCell::new(),
            has_searched: false,
        }
    }

    fn position(&self, fight: &Fight) -> Position {
        self.position
            .get_or_init(|| backdrop(fight, self.to_move))
            .clone()
    }

    pub fn chance(&self, fight: &Fight, play: Move) -> f32 {
        let chances = self.chances.get_or_init(|| self.policy(fight));
        play.vertex().map_or(0.0, |point| chances[point]) + LEAST_CHANCE
    }

    /// The policy within the region, averaged over the board's symmetries.
    fn policy(&self, fight: &Fight) -> Box<PerPoint<f32>> {
        let view = |symmetry: u8| {
            let mut query = Query::plain(self.position(fight));
            query.viewing.symmetry = symmetry;
            query
        };
        let queries: Vec<Query> = (0..fight.board.size().symmetries()).map(view).collect();
        let mut chances = Box::new(PerPoint::filled(0.0));
        for answer in self.adviser.scheduler.evaluate_raw(&queries, 0.0) {
            for (play, chance) in answer.policy {
                if let Move::Play(point) = play {
                    chances[point] += chance;
                }
            }
        }
        normalised(chances, fight.region)
    }

    /// Sharpens the chances, once, by a search among the `candidates`. Each becomes the geometric
    /// mean of the policy and the move's share of that search.
    pub fn search(&mut self, fight: &Fight, candidates: PointSet, budget: &Budget) {
        if candidates.len() < 2
            || budget.is_spent()
            || std::mem::replace(&mut self.has_searched, true)
        {
            return;
        }
        let only = |color: Color, points: PointSet, depth: usize| Restriction {
            color,
            barred: fight.board.points() - points,
            bars_pass: depth == 1,
            depth,
        };
        let mut restrictions = Color::BOTH
            .map(|color| only(color, fight.region, PLIES_IN_THE_REGION))
            .to_vec();
        restrictions.push(only(self.to_move, candidates, 1));
        let options = SearchOptions {
            restrictions,
            ..SearchOptions::default()
        };
        let limits = Limits::visits(self.adviser.visits).until(budget.deadline());
        let search = self
            .adviser
            .scheduler
            .search(self.position(fight), options, limits);

        let mut visits = PerPoint::filled(1.0);
        for candidate in search.report().candidates() {
            for point in search.report().equivalents(candidate.choice) {
                visits[point] += candidate.visits as f32;
            }
        }
        let mut chances = Box::new(PerPoint::filled(0.0));
        for point in candidates {
            chances[point] = (self.chance(fight, Move::Play(point)) * visits[point]).sqrt();
        }
        self.chances = OnceCell::from(normalised(chances, candidates));
    }

    /// Whether the network expects the colour to move to own the target's points in the end.
    pub fn expects_a_win(&self, fight: &Fight) -> bool {
        let answers = self
            .adviser
            .scheduler
            .evaluate_raw(&[Query::plain(self.position(fight))], 0.0);
        let ownership = |stone: Vertex| answers[0].ownership[fight.board.size().index_of(stone)];
        fight.target.into_iter().map(ownership).sum::<f32>() > 0.0
    }
}

/// Scales the chances of these points to a sum of 1.
fn normalised(mut chances: Box<PerPoint<f32>>, points: PointSet) -> Box<PerPoint<f32>> {
    let total: f32 = points.into_iter().map(|point| chances[point]).sum();
    for point in points {
        chances[point] /= total.max(f32::MIN_POSITIVE);
    }
    chances
}
