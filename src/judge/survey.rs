//! Who would own each point if the game were played out, with each side moving first.

use std::time::Instant;

use super::Effort;
use crate::board::{Board, ByColor, Color, PointSet, Size};
use crate::game::RuleSet;
use crate::net::{Position, Query, Viewing};
use crate::search::{Limits, Request, Scheduler, SearchOptions};

const VISITS: u32 = 24;
/// The network has seldom seen a larger komi.
const MAX_KOMI: f32 = 60.0;

/// The stones alone. Prisoners, the ko, the rules and the real komi have no bearing on life and death, and only in
/// a close game do both sides care about every stone.
pub(crate) fn level_position(board: &Board, mover: Color, komi: f32) -> Position {
    let bare = Board::new(board.size()).with_stones(board.stone_sets()).unwrap_or_else(|_| board.clone());
    Position::new(bare, mover, RuleSet::JAPANESE, komi)
}

pub(super) struct Survey {
    size: Size,
    /// For each colour moving first, Black's ownership in reading order.
    views: ByColor<Vec<f32>>,
    pub level_komi: f32,
}

impl Survey {
    pub fn new(scheduler: &Scheduler, board: &Board, effort: Effort, deadline: Option<Instant>) -> Self {
        let (size, stones) = (board.size(), board.stone_sets());
        let positions = |komi: f32| ByColor::from_fn(|mover| level_position(board, mover, komi));
        let rough = mean_ownership(scheduler, &positions(0.5), 1);
        let area_lead = rough.black.iter().chain(&rough.white).sum::<f32>() / 2.0;
        let lead = area_lead - stones.black.len() as f32 + stones.white.len() as f32;
        let level_komi = lead.clamp(-MAX_KOMI, MAX_KOMI).floor() + 0.5;
        if effort == Effort::Quick {
            return Self { size, views: rough, level_komi };
        }

        let level = positions(level_komi);
        let mut views = mean_ownership(scheduler, &level, size.symmetries());
        let limits = Limits::visits(VISITS).until(deadline);
        for search in scheduler.search_all(vec![level.black, level.white], &SearchOptions::default(), limits) {
            let (mover, report) = (search.position().mover(), search.report());
            for (seen, searched) in views[mover].iter_mut().zip(report.ownership(&report.summary())) {
                *seen = (*seen + mover.sign() * searched) / 2.0;
            }
        }
        Self { size, views, level_komi }
    }

    /// How surely `owner` gets these points when `first` moves first, from -1 to 1.
    pub fn share(&self, points: PointSet, owner: Color, first: Color) -> f32 {
        let sum: f32 = points.into_iter().map(|vertex| self.views[first][self.size.index_of(vertex)]).sum();
        owner.sign() * sum / points.len() as f32
    }
}

/// Black's ownership in each of the two positions, averaged over the first `symmetries`.
fn mean_ownership(scheduler: &Scheduler, positions: &ByColor<Position>, symmetries: u8) -> ByColor<Vec<f32>> {
    let size = positions.black.size();
    let request = |mover: Color, symmetry| {
        Request::new(Query { position: positions[mover].clone(), viewing: Viewing { symmetry, ..Viewing::default() } })
    };
    let requests = Color::BOTH.into_iter().flat_map(|mover| (0..symmetries).map(move |turn| request(mover, turn)));
    let evaluations = scheduler.evaluate(requests.collect());
    let (black, white) = evaluations.split_at(symmetries.into());
    ByColor::from_fn(|mover| {
        let sum = |vertex| ByColor { black, white }[mover].iter().map(|seen| seen.owner(size, vertex)).sum::<f32>();
        size.vertices().map(|vertex| mover.sign() * sum(vertex) / f32::from(symmetries)).collect()
    })
}
