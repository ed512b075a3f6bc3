use rand::seq::{IteratorRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::board::{Board, ByColor, Color, Size, Vertex};
use crate::net::Kernel;

/// A small fight inside a living black wall: in the corner, on the side or in the open, and now and
/// then with a way out to a living white group. White defends.
fn random_fight(rng: &mut ChaCha8Rng) -> Option<Fight> {
    let mut board: Board = "O X X . X . X X X
                            O X X X X X X X X
                            O X X X X X X X X
                            O X X X X X X X X
                            O X X X X X X X X
                            O X X X X X X X X
                            O O X X X X X X X
                            . O X X X X X X X
                            O O X X X X X X X
                            . O X X X X X X X"
        .parse()
        .unwrap();
    let (left, bottom, width, height) = *[
        (5, 0, 4, 3),
        (5, 0, 4, 3),
        (4, 0, 5, 2),
        (4, 0, 5, 3),
        (5, 0, 4, 4),
        (3, 0, 5, 2),
        (3, 0, 5, 3),
        (3, 2, 4, 4),
        (2, 0, 4, 3),
    ]
    .iter()
    .choose(rng)?;
    let is_inside = |point: Vertex| {
        (left..left + width).contains(&point.column())
            && (bottom..bottom + height).contains(&point.row())
    };
    let region = board.points().filter(is_inside);
    let rim = region & (board.points() - region).grown();

    let mut stones = ByColor::from_fn(|color| board.stone_set(color) - region);
    let mut points = region.to_vec();
    points.shuffle(rng);
    for &point in &points[rng.random_range(3..=5)..] {
        let chance_of_white = if rim.contains(point) { 0.85 } else { 0.35 };
        let color = if rng.random_bool(chance_of_white) {
            Color::White
        } else {
            Color::Black
        };
        stones[color].insert(point);
    }
    board = Board::new(Size::rectangle(9, 10).unwrap())
        .with_stones(stones)
        .ok()?;

    let defenders = region & stones.white;
    let chain = defenders.components().max_by_key(PointSet::len)?;
    let held_by_white = stones.white - region;
    let white_eyes = board.points().filter(|point| point.column() == 0) & board.empty_points();
    let white = held_by_white | white_eyes;
    Some(Fight {
        defender: Color::White,
        target: if rng.random() { chain } else { defenders },
        region,
        held: ByColor {
            black: board.points() - region - white,
            white,
        },
        board,
    })
}

/// How many rungs of the ladder the attacker wins: 0 is life, 1 seki, 2 and 3 ko, and 4 death.
fn rungs(reader: &mut dyn Reader, first: Side) -> usize {
    let mut attacker_wins = |terms: &Terms| {
        let verdict = reader.read(Line::start(first, *terms), &mut Budget::nodes(100_000));
        verdict.is_some_and(|verdict| verdict.winner == Side::Attacker)
    };
    Terms::LADDER
        .into_iter()
        .filter(|terms| attacker_wins(terms))
        .count()
}

/// Most random fights are plainly dead. Every ko and seki is taken, and fewer of the others.
fn telling_fight(rng: &mut ChaCha8Rng) -> Fight {
    loop {
        let Some(fight) = random_fight(rng) else {
            continue;
        };
        let mut reader = reader(&fight, Kernel::default());
        let chance = match Side::BOTH.map(|first| rungs(&mut *reader, first)) {
            [4, 4] | [0, 0] => 0.01,
            [4, 0] => 0.1,
            _ => 1.0,
        };
        if rng.random_bool(chance) {
            return fight;
        }
    }
}

#[derive(Debug, Default)]
struct Tally {
    fights: usize,
    positions: usize,
    /// The starts of the fights, with either side first, by their [`rungs`].
    results: [usize; 5],
}

/// Compares the two solvers on every rung of the ladder, at the start and along random lines.
fn compare(seeds: std::ops::Range<u64>, most_arrangements: usize) -> Tally {
    const LINES: usize = 12;
    const LONGEST_LINE: usize = 12;
    let mut tally = Tally::default();
    for seed in seeds {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let fight = telling_fight(&mut rng);
        let Some(atlas) = exhaustive::Atlas::of(&fight, most_arrangements) else {
            continue;
        };
        // One reader answers all, so that each proof meets the table of the others.
        let mut reader = reader(&fight, Kernel::default());
        let mut questions: Vec<_> = Side::BOTH
            .into_iter()
            .flat_map(|first| Terms::LADDER.map(|terms| (first, terms)))
            .collect();
        questions.shuffle(&mut rng);
        for (first, terms) in questions {
            let solved = atlas.solve(fight.color_of(first), terms);
            for _ in 0..LINES {
                let mut moves = Vec::new();
                let mut state = 0;
                while moves.len() < LONGEST_LINE {
                    let line = Line {
                        terms,
                        first,
                        moves: &moves,
                    };
                    let verdict = reader.read(line, &mut Budget::nodes(1_000_000)).unwrap();
                    let context = || {
                        format!(
                            "seed {seed}, {line:?}, target {:?}\n{}",
                            fight.target, fight.board
                        )
                    };
                    assert_eq!(verdict.winner, solved.winners[state], "{}", context());
                    if let Some(best @ Move::Play(_)) = verdict.best
                        && verdict.winner == line.mover()
                        && !solved.moves[state].is_empty()
                    {
                        let wins = |&(play, next): &(Move, usize)| {
                            play == best && solved.winners[next] == verdict.winner
                        };
                        assert!(
                            solved.moves[state].iter().any(wins),
                            "{best} fails: {}",
                            context()
                        );
                    }
                    tally.positions += 1;
                    let Some(&(play, next)) = solved.moves[state].iter().choose(&mut rng) else {
                        break;
                    };
                    moves.push(play);
                    state = next;
                }
            }
        }
        tally.fights += 1;
        for first in Side::BOTH {
            tally.results[rungs(&mut *reader, first)] += 1;
        }
    }
    tally
}

#[test]
fn the_policy_has_the_same_bits_with_every_kernel() {
    let fight = telling_fight(&mut ChaCha8Rng::seed_from_u64(0));
    let chances = |kernel: Kernel| -> Vec<(Move, u32)> {
        let policy = Policy::embedded(kernel);
        assert_eq!(policy.kernel, kernel);
        let line = Line::start(Side::Defender, Terms::KILL_WITHOUT_THREATS);
        let moves = reader_with(&fight, policy).legal_moves(line);
        moves
            .iter()
            .map(|prospect| (prospect.play, prospect.prior.to_bits()))
            .collect()
    };
    let usual = chances(Kernel::default());
    assert!(usual.len() > 1);
    for kernel in Kernel::available() {
        assert_eq!(chances(kernel), usual, "{kernel}");
    }
}

#[test]
fn proofs_agree_with_an_exhaustive_search() {
    let tally = compare(0..150, 1_500);
    assert!(
        tally.results.iter().all(|&count| count > 0),
        "a kind of result is missing: {tally:?}"
    );
}

#[test]
#[ignore = "takes minutes"]
fn thousands_of_proofs_agree_with_an_exhaustive_search() {
    let tally = compare(150..8_000, 4_000);
    println!("{tally:?}");
    assert!(tally.fights > 3_000);
}
