//! From ownership and reading to a verdict on each chain.

use std::cmp::Reverse;

use super::Care;
use super::reading::Fight;
use super::survey::Survey;
use super::zone::walls;
use crate::board::{Board, Color, PointSet, Suicide};
use crate::game::Marks;
use crate::score::FinalPosition;
use crate::search::knob;

/// Moves of reading for each question. Surviving is quick to show; dying can take a long sequence of sacrifices.
const RESCUE_BUDGET: u32 = 20_000;
const KILL_BUDGET: u32 = 60_000;

pub(super) fn marks(board: &Board, suicide: Suicide, survey: &Survey, care: Care) -> Marks {
    let (mut dead, mut settled) = (PointSet::EMPTY, PointSet::EMPTY);
    let mut chains: Vec<(Color, PointSet)> = Vec::new();
    for color in Color::BOTH {
        let alive = board.pass_alive(color, suicide);
        settled |= alive.stones | alive.territory;
        dead |= alive.territory & board.stone_set(color.opponent());
        chains.extend(board.chains(color).map(|chain| (color, chain)));
    }
    chains.retain(|(_, chain)| !chain.meets(settled));
    chains.sort_by_key(|(_, chain)| Reverse(chain.len()));

    let looks_dead = |&&(color, chain): &&(Color, PointSet)| {
        let (first, second) = (survey.share(chain, color, color), survey.share(chain, color, color.opponent()));
        if holds_territory(board, color, chain) {
            first.max(second) < knob(10, 0.0)
        } else {
            first + second < knob(15, 0.0)
        }
    };
    let doubted: Vec<(Color, PointSet)> = chains.iter().filter(looks_dead).copied().collect();
    let walls = walls(board, doubted.iter().map(|chain| chain.1).collect::<PointSet>() | dead);
    let is_lost = |chain: PointSet, color: Color, first: Color, budget: u32| {
        let fight = Fight::around(board, walls, chain, color);
        let open = fight.is_none();
        let lost =
            fight.and_then(|mut fight| fight.is_lost(first, if care == Care::Full { budget } else { budget / 20 }));
        if !open {
            tracing::debug!("{budget} {:?} {lost:?}", chain.first());
        }
        lost
    };
    for (color, chain) in doubted {
        // A group that holds territory gets the first move: if it could be killed, the players left it alive.
        let has_hope = survey.share(chain, color, color) > knob(16, -0.5);
        let first = if has_hope && holds_territory(board, color, chain) { color } else { color.opponent() };
        if is_lost(chain, color, first, RESCUE_BUDGET) != Some(false) {
            dead |= chain;
        }
    }
    // Whatever is left without two eyes is in seki, or is dead after all.
    let mut eyeless = FinalPosition::with_dead(board, dead).seki_stones();
    for (color, chain) in chains {
        if chain.meets(eyeless) && is_lost(chain, color, color, KILL_BUDGET) == Some(true) {
            dead |= chain;
            eyeless = FinalPosition::with_dead(board, dead).seki_stones();
        }
    }
    Marks { dead, seki: eyeless - settled }
}

/// Whether the chain borders empty points that the opponent does not.
fn holds_territory(board: &Board, color: Color, chain: PointSet) -> bool {
    let mut regions = board.empty_points().reached_from(chain.grown()).components();
    regions.any(|region| !region.grown().meets(board.stone_set(color.opponent())))
}
