//! Who would own each point if the game were played out, with each side moving first.

use super::Care;
use crate::board::{Board, ByColor, Color, PointSet, Size};
use crate::game::Rules;
use crate::net::{Position, Query, Viewing};
use crate::search::{Oracle, Search, Terms, knob};

pub(super) struct Survey {
    size: Size,
    /// For each colour moving first, Black's ownership in reading order.
    views: ByColor<Vec<f32>>,
}

impl Survey {
    pub fn new(oracle: &mut Oracle, board: &Board, care: Care) -> Self {
        let size = board.size();
        // Prisoners, the ko and the real komi have no bearing on life and death.
        let bare = Board::new(size).with_stones(board.stone_sets()).unwrap_or_else(|_| board.clone());
        let rules = if knob(11, 0.0) > 0.0 { Rules::Japanese } else { Rules::Chinese };
        let look = |oracle: &mut Oracle, komi: f32, symmetries: u8| {
            let query = |mover, symmetry| Query {
                position: Position::new(bare.clone(), mover, rules, komi),
                viewing: Viewing { symmetry, ..Viewing::default() },
            };
            let queries =
                Color::BOTH.into_iter().flat_map(|mover| (0..symmetries).map(move |symmetry| (mover, symmetry)));
            let evaluations = oracle.evaluate(queries.map(|(mover, symmetry)| query(mover, symmetry)).collect(), false);
            ByColor::from_fn(|mover| {
                let own = &evaluations[mover as usize * usize::from(symmetries)..][..symmetries.into()];
                let mean = |vertex| {
                    own.iter().map(|evaluation| evaluation.owner(size, vertex)).sum::<f32>() / f32::from(symmetries)
                };
                size.vertices().map(|vertex| mover.sign() * mean(vertex)).collect::<Vec<f32>>()
            })
        };
        let first = look(oracle, 0.5, 1);
        if care == Care::Glance {
            return Self { size, views: first };
        }
        // In a close game both sides care about every stone.
        let lead = first.black.iter().chain(&first.white).sum::<f32>() / 2.0;
        let balance = if rules == Rules::Japanese {
            bare.stone_set(Color::Black).len() as f32 - bare.stone_set(Color::White).len() as f32
        } else {
            0.0
        };
        let komi = ((lead - balance) * knob(14, 1.0)).clamp(-60.0, 60.0).floor() + 0.5;
        let mut views = look(oracle, komi, 8);
        for mover in Color::BOTH {
            let mut search =
                Search::new(oracle, Position::new(bare.clone(), mover, rules, komi), Terms::default(), None);
            search.run(oracle, knob(12, 32.0) as u32);
            let searched = search.ownership(&search.summary());
            let w = knob(13, 0.5);
            views[mover]
                .iter_mut()
                .zip(searched)
                .for_each(|(seen, searched)| *seen = (1.0 - w) * *seen + w * mover.sign() * searched);
        }
        Self { size, views }
    }

    /// How surely `owner` gets these points when `first` moves first, from -1 to 1.
    pub fn share(&self, points: PointSet, owner: Color, first: Color) -> f32 {
        let sum: f32 = points.into_iter().map(|vertex| self.views[first][self.size.index_of(vertex)]).sum();
        owner.sign() * sum / points.len() as f32
    }
}
