//! Fights to learn from: groups in people's games, changed until something is at stake.

use std::sync::Arc;

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;

use crate::board::{Board, ByColor, Color, Move, PointSet, Vertex};
use crate::solve::{
    Budget, Example, Fight, Frame, Line, Policy, Prospect, Side, Surroundings, Terms, below,
    line_of, reader_with,
};

/// A fight with fewer empty points teaches little.
pub(super) const LEAST_ROOM: usize = 7;
/// Games have few groups that are both enclosed and loose, as those of problems are.
const SHARE_FENCED_IN: f64 = 0.7;
/// The chance of a stone on each point of a fence.
const FENCE_DENSITY: f64 = 0.8;
const LEAST_TARGET: usize = 3;
/// At most this many stones are taken off or put on before a fight starts.
const MOST_EDITS: usize = 5;
/// The terms are drawn as often as the solver reads on them.
const TERMS: [Terms; 6] = [
    Terms::KILL_WITHOUT_THREATS,
    Terms::KILL_WITHOUT_THREATS,
    Terms::KILL_WITHOUT_THREATS,
    Terms::KILL_OUTRIGHT,
    Terms::KILL_AS_KO_MASTER,
    Terms::TWO_EYES,
];
/// A position is read if the policy gives each side at least this chance when it moves first.
const LEAST_CHANCE: f32 = 0.15;
const MOST_MOVES: usize = 16;
const QUESTIONS_PER_FIGHT: usize = 4;
const NODES_PER_QUESTION: u64 = 4_000;
/// More examples from one fight would be much alike.
const MOST_EXAMPLES: usize = 1_000;

/// The examples from one fight on this board, with at most `most_room` empty points. Often the
/// draw finds no such fight, and there are none.
pub(super) fn examples(
    board: &Board,
    most_room: usize,
    policy: &Arc<Policy>,
    rng: &mut ChaCha8Rng,
) -> Vec<Example> {
    let fits = |fight: &Fight| (LEAST_ROOM..=most_room).contains(&fight.room());
    let Some(fight) = any_fight(board, rng).filter(fits) else {
        return Vec::new();
    };
    let mut reader = reader_with(&fight, Arc::clone(policy));
    reader.take_examples();

    let first = Side::BOTH[rng.random_range(0..2)];
    let terms = *TERMS.choose(rng).expect("there are terms");
    let mut moves = Vec::new();
    let mut questions = 0;
    while questions < QUESTIONS_PER_FIGHT && moves.len() < MOST_MOVES {
        let line = Line {
            terms,
            first,
            moves: &moves,
        };
        let mut stones = reader.legal_moves(line);
        let mut is_winning = chance_to_win(&stones) > 0.5;
        let is_hopeless = chance_to_win(&stones) < LEAST_CHANCE;
        let passed = [&moves[..], &[Move::Pass]].concat();
        let can_wait = chance_to_win(&reader.legal_moves(Line {
            moves: &passed,
            ..line
        })) < LEAST_CHANCE;
        if !is_hopeless && !can_wait {
            questions += 1;
            if let Some(verdict) = reader.read(line, &mut Budget::nodes(NODES_PER_QUESTION)) {
                if verdict.best.is_none() {
                    break;
                }
                is_winning = verdict.winner == line.mover();
            }
        }

        stones.retain(|prospect| prospect.play != Move::Pass);
        let Ok(natural) = stones.choose_weighted(rng, |prospect| prospect.prior.sqrt()) else {
            break;
        };
        // The side that is ahead mostly waits, so that the fight stays close.
        let waits = is_winning && (can_wait || rng.random());
        moves.push(if waits { Move::Pass } else { natural.play });
    }
    reader
        .take_examples()
        .into_iter()
        .choose_multiple(rng, MOST_EXAMPLES)
}

fn chance_to_win(moves: &[Prospect]) -> f32 {
    moves.iter().map(|prospect| prospect.prior).sum()
}

fn any_fight(board: &Board, rng: &mut ChaCha8Rng) -> Option<Fight> {
    let defender = Color::BOTH[rng.random_range(0..2)];
    let board = &if rng.random_bool(SHARE_FENCED_IN) {
        fenced_in(board, defender, rng)?
    } else {
        board.clone()
    };
    let surroundings = Surroundings::of(board);
    let stone = surroundings.enclosed(defender).into_iter().choose(rng)?;
    let group = surroundings.group_of(board.chain_set(stone), defender);
    if group.len() < LEAST_TARGET {
        return None;
    }

    let board = edited(board, group, rng)?;
    let surroundings = Surroundings::of(&board);
    let stone = (group & surroundings.enclosed(defender))
        .into_iter()
        .choose(rng)?;
    let chain = board.chain_set(stone);
    let target = if rng.random() {
        chain
    } else {
        surroundings.group_of(chain, defender)
    };
    let frame = *[
        Frame::Close,
        Frame::Tight,
        Frame::Tight,
        Frame::Wide,
        Frame::Wide,
    ]
    .choose(rng)?;
    let fight = surroundings.fight(target, defender, frame);
    (target.len() >= LEAST_TARGET).then_some(fight)
}

/// Some of the defender's stones near an edge, with the attacker's around them and a loose fence
/// where those are lacking, on a board that is otherwise empty.
fn fenced_in(board: &Board, defender: Color, rng: &mut ChaCha8Rng) -> Option<Board> {
    let highest_line = rng.random_range(3..=5);
    let low = board
        .stone_set(defender)
        .filter(|stone| line_of(board, stone) <= highest_line);
    let centre = low.into_iter().choose(rng)?;
    let reach = rng.random_range(2..=4);
    let is_near = |stone: Vertex| stone.distance(centre) <= reach;
    let group = low.filter(is_near);
    let near = ((group.grown() & board.points()).grown()) & board.points();

    let mut stones = ByColor::default();
    stones[defender] = group;
    stones[defender.opponent()] = board.stone_set(defender.opponent()) & near;
    let bare = Board::new(board.size()).with_stones(stones).ok()?;
    let inside = group | below(&bare, group);
    let fence = (inside.grown() & bare.empty_points()) - inside;
    let chance = |point: Vertex| match line_of(board, point) {
        1 => 0.0,
        2 => FENCE_DENSITY / 2.0,
        _ => FENCE_DENSITY,
    };
    stones[defender.opponent()] |= fence.filter(|point| rng.random_bool(chance(point)));
    Board::new(board.size()).with_stones(stones).ok()
}

/// The board with a few changes around a group. Most take a stone off, which opens the fight up.
fn edited(board: &Board, group: PointSet, rng: &mut ChaCha8Rng) -> Option<Board> {
    let around = group.grown() & board.points();
    let mut stones = board.stone_sets();
    for _ in 0..rng.random_range(0..=MOST_EDITS) {
        let point = around.into_iter().choose(rng)?;
        stones.black.remove(point);
        stones.white.remove(point);
        if rng.random_ratio(1, 5) {
            stones[Color::BOTH[rng.random_range(0..2)]].insert(point);
        }
    }
    Board::new(board.size()).with_stones(stones).ok()
}
