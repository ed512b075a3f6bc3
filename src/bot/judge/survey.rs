//! Who would own each point if the game were played out, with each side moving first.

use super::Care;
use crate::board::{Board, ByColor, Color, PointSet, Size};
use crate::game::RuleSet;
use crate::net::{Position, Query, Viewing};
use crate::search::{Oracle, Search, Terms};

const VISITS: u32 = 24;
/// The network has seldom seen a larger komi.
const MAX_KOMI: f32 = 60.0;

pub(super) struct Survey {
    size: Size,
    /// For each colour moving first, Black's ownership in reading order.
    views: ByColor<Vec<f32>>,
}

impl Survey {
    pub fn new(oracle: &mut Oracle, board: &Board, care: Care) -> Self {
        // Prisoners, the ko, the rules and the real komi have no bearing on life and death.
        let (size, stones) = (board.size(), board.stone_sets());
        let bare = Board::new(size).with_stones(stones).unwrap_or_else(|_| board.clone());
        let position = |mover: Color, komi: f32| Position::new(bare.clone(), mover, RuleSet::JAPANESE, komi);
        let rough = look(oracle, ByColor::from_fn(|mover| position(mover, 0.5)), 1);
        if care == Care::Glance {
            return Self { size, views: rough };
        }

        // In a close game both sides care about every stone.
        let area_lead = rough.black.iter().chain(&rough.white).sum::<f32>() / 2.0;
        let lead = area_lead - stones.black.len() as f32 + stones.white.len() as f32;
        let even = ByColor::from_fn(|mover| position(mover, lead.clamp(-MAX_KOMI, MAX_KOMI).floor() + 0.5));
        let mut views = look(oracle, even.clone(), 8);
        for mover in Color::BOTH {
            let mut search = Search::new(oracle, even[mover].clone(), Terms::default(), None);
            search.run(oracle, VISITS);
            let searched = search.ownership(&search.summary());
            views[mover]
                .iter_mut()
                .zip(searched)
                .for_each(|(seen, searched)| *seen = (*seen + mover.sign() * searched) / 2.0);
        }
        Self { size, views }
    }

    /// How surely `owner` gets these points when `first` moves first, from -1 to 1.
    pub fn share(&self, points: PointSet, owner: Color, first: Color) -> f32 {
        let sum: f32 = points.into_iter().map(|vertex| self.views[first][self.size.index_of(vertex)]).sum();
        owner.sign() * sum / points.len() as f32
    }
}

/// Black's ownership in each of the two positions, averaged over the first `symmetries`.
fn look(oracle: &mut Oracle, positions: ByColor<Position>, symmetries: u8) -> ByColor<Vec<f32>> {
    let size = positions.black.size();
    let query = |mover: Color, symmetry| Query {
        position: positions[mover].clone(),
        viewing: Viewing { symmetry, ..Viewing::default() },
    };
    let queries = Color::BOTH.into_iter().flat_map(|mover| (0..symmetries).map(move |symmetry| query(mover, symmetry)));
    let evaluations = oracle.evaluate(queries.collect(), false);
    let (black, white) = evaluations.split_at(symmetries.into());
    ByColor::from_fn(|mover| {
        let sum = |vertex| ByColor { black, white }[mover].iter().map(|seen| seen.owner(size, vertex)).sum::<f32>();
        size.vertices().map(|vertex| mover.sign() * sum(vertex) / f32::from(symmetries)).collect()
    })
}
