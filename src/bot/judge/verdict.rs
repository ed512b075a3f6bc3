//! From ownership and reading to a verdict on each chain.

use std::cmp::Reverse;

use super::Care;
use super::reading::{Fight, Kos};
use super::survey::Survey;
use super::zone::walls;
use crate::board::{Board, ByColor, Color, PointSet, Suicide};
use crate::game::Marks;
use crate::score::FinalPosition;

/// Moves of reading for each question. Dying can take a long sequence of sacrifices.
const RESCUE_BUDGET: u32 = 20_000;
const DOUBT_BUDGET: u32 = 150_000;
const KILL_BUDGET: u32 = 60_000;
/// Shares of ownership.
const LIKELY: f32 = 0.3;
const CLEAR: f32 = 0.5;
const CERTAIN: f32 = 0.75;

#[derive(Clone, Copy)]
struct Chain {
    stones: PointSet,
    color: Color,
    /// The owner's share of it by the survey, when the owner moves first and when the opponent does.
    first: f32,
    second: f32,
    holds_territory: bool,
}

impl Chain {
    /// A group that holds territory must be dead in both views: if it could be killed, the players left it alive.
    fn looks_dead(&self) -> bool {
        if self.holds_territory { self.first.max(self.second) < 0.0 } else { self.first + self.second < 0.0 }
    }

    fn looks_alive(&self) -> bool {
        self.first > LIKELY || (self.holds_territory && self.first.min(self.second) > 0.0)
    }

    /// The opposing chains beside it that are in atari, and that neither running nor a capture can save.
    fn prey(&self, board: &Board) -> PointSet {
        let other = self.color.opponent();
        let is_doomed = |prey: &PointSet| {
            let liberties = prey.grown() & board.empty_points();
            let is_trap = |last| board.is_self_atari(other, last) && !board.is_self_atari(self.color, last);
            liberties.len() == 1
                && liberties.into_iter().all(is_trap)
                && (prey.grown() & board.stone_set(self.color)).into_iter().all(|stone| board.liberties(stone) > 1)
        };
        board.stone_set(other).reached_from(self.stones.grown()).components().filter(is_doomed).collect()
    }

    /// Whether one move links it to `living` stones. It then stands on an open border, not in the opponent's territory.
    fn can_join(&self, board: &Board, living: PointSet) -> bool {
        let links = self.stones.grown() & living.grown() & board.empty_points();
        links.into_iter().any(|link| !board.is_self_atari(self.color, link))
    }
}

pub(super) fn marks(board: &Board, suicide: Suicide, survey: &Survey, care: Care) -> Marks {
    let (mut dead, mut settled, mut chains) = (PointSet::EMPTY, PointSet::EMPTY, Vec::new());
    for color in Color::BOTH {
        let (alive, other) = (board.pass_alive(color, suicide), color.opponent());
        settled |= alive.stones | alive.territory;
        dead |= alive.territory & board.stone_set(other);
        let invaders = |region: &PointSet| (*region & board.stone_set(other)).len();
        let is_territory = |region: &PointSet| invaders(region) == 0 || (invaders(region) <= 3 && region.len() <= 10);
        let private: PointSet = (board.points() - board.stone_set(color)).components().filter(is_territory).collect();
        chains.extend(board.chains(color).map(|stones| Chain {
            stones,
            color,
            first: survey.share(stones, color, color),
            second: survey.share(stones, color, other),
            holds_territory: stones.grown().meets(private),
        }));
    }
    chains.retain(|chain| !chain.stones.meets(settled));
    chains.sort_by_key(|chain| Reverse(chain.stones.len()));

    let doubted: PointSet = chains.iter().filter(|chain| chain.looks_dead()).map(|chain| chain.stones).collect();
    let walls = walls(board, doubted | dead);
    let is_lost = |chain: &Chain, first: Color, budget: u32| {
        let budget = if care == Care::Full { budget } else { budget / 20 };
        // Stones that look alive, and that only a ko could kill, were left alive.
        let kos = if chain.looks_alive() { Kos::GoToTheDefender } else { Kos::GoToTheFirstTaker };
        Fight::around(board, walls, chain.stones, chain.color)?.proves_lost(first, kos, budget)
    };

    // What looks dead lives if reading shows that it cannot be captured.
    for chain in chains.iter().filter(|chain| chain.looks_dead()) {
        let has_hope = chain.holds_territory && chain.first > -CLEAR;
        let budget = if chain.first > -CLEAR { DOUBT_BUDGET } else { RESCUE_BUDGET };
        dead |= match is_lost(chain, if has_hope { chain.color } else { chain.color.opponent() }, budget) {
            Some(false) => PointSet::EMPTY,
            // It would live by moving first, and has a capture in hand that the opponent's move cannot take away.
            None if chain.looks_alive() => {
                Some(chain.prey(board)).filter(|prey| !prey.is_empty()).unwrap_or(chain.stones)
            }
            _ => chain.stones,
        };
    }
    // What is left without two eyes is dead if reading shows that it can be.
    let mut eyeless = Eyeless::new(board, dead);
    for chain in &chains {
        if chain.stones.meets(eyeless.stones) && is_lost(chain, chain.color, KILL_BUDGET) == Some(true) {
            dead |= chain.stones;
            eyeless = Eyeless::new(board, dead);
        }
    }
    // Life without eyes takes two. A group that has no partner in seki needs the network to vouch for it.
    for chain in chains.iter().rev() {
        let is_vouched_for =
            chain.first + chain.second > 2.0 * LIKELY || (chain.holds_territory && chain.first > CLEAR);
        if chain.stones.meets(eyeless.stones - eyeless.in_seki) && !is_vouched_for {
            dead |= chain.stones;
            eyeless = Eyeless::new(board, dead);
        }
    }
    let sound = board.occupied() - dead - eyeless.stones;
    for chain in chains.iter().filter(|chain| chain.first > -CERTAIN) {
        if chain.can_join(board, sound & board.stone_set(chain.color)) {
            dead -= chain.stones;
        }
    }
    Marks { dead, seki: eyeless.in_seki - settled }
}

/// The living stones of groups without two eyes.
struct Eyeless {
    stones: PointSet,
    /// Those whose group shares a liberty or a ko with such a group of the opponent's.
    in_seki: PointSet,
}

impl Eyeless {
    fn new(board: &Board, dead: PointSet) -> Self {
        let stones = FinalPosition::with_dead(board, dead).seki_stones();
        let own = ByColor::from_fn(|color| stones & board.stone_set(color));
        let in_seki = Color::BOTH.into_iter().map(|color| {
            let open = board.empty_points() | dead;
            let theirs = own[color.opponent()] | open.reached_from(own[color.opponent()].grown());
            (own[color] | open).reached_from(theirs.grown() & own[color]) & own[color]
        });
        Self { stones, in_seki: in_seki.collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::join;

    #[test]
    fn prey_is_a_chain_in_atari_that_cannot_run() {
        let prey = |top: &str| {
            let board: Board = format!("{top}\n. . . .\n. . . .").parse().unwrap();
            let stones = board.chain_set("B4".parse().unwrap());
            join(Chain { stones, color: Color::Black, first: 0.0, second: 0.0, holds_territory: false }.prey(&board))
        };
        assert_eq!(prey("O X . .\n. X . ."), "A4");
        assert_eq!(prey("O X . .\n. . . ."), "");
    }
}
