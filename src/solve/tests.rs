//! Textbook problems, as a person would set them up: in the top left corner of an empty board.

use super::*;
use crate::board::Color::{Black, White};
use crate::board::{Board, ByColor, Color, Move, PointSet, Size, Vertex, join};
use crate::net::Network;
use crate::search::{Opinion, Scheduler};

fn corner(diagram: &str) -> Board {
    let mut stones = ByColor::<PointSet>::default();
    for (rows_above, row) in diagram.lines().enumerate() {
        for (column, symbol) in row.split_whitespace().enumerate() {
            let point = Vertex::at(column, 18 - rows_above);
            match symbol {
                "X" => stones.black.insert(point),
                "O" => stones.white.insert(point),
                _ => false,
            };
        }
    }
    Board::new(Size::new(19).unwrap())
        .with_stones(stones)
        .unwrap()
}

/// The network has no opinion, so the answers are the solver's own.
fn try_solve(
    diagram: &str,
    to_move: Color,
    target: Option<&str>,
    nodes: u64,
) -> Result<Solution, SolveError> {
    let adviser = Adviser::new(
        Scheduler::scripted(|_| Opinion::default()),
        &Network::embedded(),
    );
    let target = target.map(|stone| stone.parse().unwrap());
    Solver::new(&corner(diagram), to_move, &adviser).solve(target, &mut Budget::nodes(nodes))
}

/// The proved result and all the right first moves, sorted.
fn answer(diagram: &str, to_move: Color) -> (Fate, String) {
    let mut solution = try_solve(diagram, to_move, None, 100_000).unwrap();
    assert!(solution.proved);
    solution.moves.sort();
    (solution.result, join(solution.moves))
}

fn by(fate: Fate, moves: &str) -> (Fate, String) {
    (fate, moves.to_owned())
}

const STRAIGHT_THREE: &str = ". . . O X
                              O O O O X
                              X X X X X";

const BULKY_FIVE: &str = ". . . O X
                          . . O O X
                          O O O X X
                          X X X X .";

#[test]
fn the_vital_point_of_a_big_eye_is_the_same_for_both() {
    assert_eq!(answer(STRAIGHT_THREE, Black), by(Fate::Dead, "B19"));
    assert_eq!(answer(STRAIGHT_THREE, White), by(Fate::Alive, "B19"));
    assert_eq!(answer(BULKY_FIVE, Black), by(Fate::Dead, "B19"));
}

#[test]
fn no_move_changes_a_straight_four_or_a_square() {
    let four = ". . . . O X
                O O O O O X
                X X X X X X";
    let square = ". . O X
                  . . O X
                  O O O X
                  X X X X";
    for color in Color::BOTH {
        assert_eq!(answer(four, color), by(Fate::Alive, ""));
        assert_eq!(answer(square, color), by(Fate::Dead, ""));
    }
}

#[test]
fn a_seki_is_told_from_life() {
    let seki = ". X X X . O X
                O O O O O O X
                X X X X X X X";
    for color in Color::BOTH {
        assert_eq!(answer(seki, color), by(Fate::Seki, ""));
    }
}

#[test]
fn bent_four_in_the_corner_is_dead() {
    let bent_four = "X X . O X
                     X O O O X
                     . O X X X
                     O O X . .
                     X X X . .";
    assert_eq!(answer(bent_four, White), by(Fate::Dead, ""));
}

#[test]
fn a_ko_names_who_takes_first_and_its_line_ends_with_that_capture() {
    let ko = ". . . O X
              . O O O X
              O O X X X
              X X X . .";
    let solution = try_solve(ko, Black, None, 100_000).unwrap();
    assert_eq!(solution.result, Fate::Ko { first_taker: Black });
    assert_eq!(join(&solution.variation), "B19 A19 A18");
}

#[test]
fn a_clean_kill_is_preferred_to_a_ko() {
    // The rectangular six in the corner, without outside liberties. The 1-2 point makes only a ko.
    let six = ". . . O X
               . . . O X
               O O O O X
               X X X X X";
    let solution = try_solve(six, Black, None, 100_000).unwrap();
    assert_eq!(
        (solution.result, join(&solution.moves)),
        by(Fate::Dead, "B18")
    );
    assert_eq!(solution.result_if_ignored, Some(Fate::Alive));
}

#[test]
fn the_l_group_is_dead_though_its_sides_are_open() {
    let l_group = ". . . . . .
                     . . O X . .
                     . O O X . .
                     . X X X . .
                     . X . . . .";
    assert_eq!(answer(l_group, White), by(Fate::Dead, ""));
}

#[test]
fn a_race_is_won_from_the_outside() {
    let race = "O . X . O . .
                O . X . O X .
                O O X X O X .
                . O O O X X .
                . . . . . . .
                . O . . X . .";
    let solution = try_solve(race, Black, Some("E18"), 100_000).unwrap();
    assert_eq!(
        (solution.result, solution.best_move()),
        (Fate::Dead, "F19".parse().ok())
    );
}

#[test]
fn wrong_moves_are_refuted_by_legal_lines() {
    let solution = try_solve(BULKY_FIVE, Black, None, 100_000).unwrap();
    assert_eq!(solution.refutations.len(), 3);
    for refutation in &solution.refutations {
        assert_ne!(refutation.result, Some(Fate::Dead));
        let mut board = solution.board.clone();
        for (color, play) in [Black, White].into_iter().cycle().zip(&refutation.moves) {
            assert_ne!(*play, Move::Pass);
            board.play(color, play.vertex().unwrap()).unwrap();
        }
    }
}

#[test]
fn an_answer_without_the_budget_for_it_is_a_guess() {
    let roomy = ". . . . . . . .
                 . . . . . O X .
                 O O O O O O X .
                 X X X X X X X .";
    let solution = try_solve(roomy, Black, None, 3).unwrap();
    assert!(!solution.proved);
    assert!(solution.nodes < 10, "{}", solution.nodes);
}

#[test]
fn stones_in_the_open_are_no_problem() {
    let open = ". . . . .
                . . . . .
                . . O . .
                . . . . X";
    let stone = "C17".parse().unwrap();
    let error = |target| try_solve(open, Black, target, 1_000).unwrap_err();
    assert_eq!(error(None), SolveError::NoProblem);
    assert_eq!(error(Some("C17")), SolveError::NotEnclosed(stone));
    assert_eq!(
        error(Some("A1")),
        SolveError::NoStone("A1".parse().unwrap())
    );
}

#[test]
fn a_group_keeps_its_own_large_territory_in_the_region() {
    let board: Board = ". . . X O O . . .
                        . . . X X O . . .
                        . . X . X O . . .
                        . . X X O O O . .
                        . . . X X X O . .
                        . . . . X O O . .
                        . . . X O X . . .
                        . . . X O O O . .
                        . . . X X X O . ."
        .parse()
        .unwrap();
    let chain = board.chain_set("F8".parse().unwrap());
    let fight = Surroundings::of(&board).fight(chain, White, Frame::Close);
    assert!(!fight.held[Black].contains("J5".parse().unwrap()));
}
