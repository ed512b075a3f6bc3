//! Life and death with the embedded network, in shapes that take reading.

use go_gtp::bot::Judgement;
use serde_json::json;

use crate::helpers::{bot, game_from, level, points};

/// Judges the top four rows of a 9x9 board whose lower part is settled.
fn judge(top: &str) -> Judgement {
    let rest = "X X X X X X X X X
                . X . X . X . X .
                X X X X X X X X X
                O O O O O O O O O
                . O . O . O . O .";
    judge_board(&format!("{top}\n{rest}"))
}

/// Also checks that the level, the seed and the threads make no difference.
fn judge_board(diagram: &str) -> Judgement {
    let game = game_from(diagram, |_| ());
    let judgement = bot(level(1), |_| ()).judge(&game);
    let mut other_bot = bot(level(10), |options| {
        options.seed = Some(9);
        options.threads = 2;
    });
    assert_eq!(other_bot.judge(&game), judgement);
    judgement
}

#[test]
fn three_stones_in_a_straight_five_are_seki() {
    let judgement = judge(
        ". X X X . O X . .
         O O O O O O X . .
         X X X X X X X . .
         . . . . . . . . .",
    );
    assert_eq!(judgement.dead(), []);
    assert_eq!(judgement.seki(), points("B9 C9 D9 F9 A8 B8 C8 D8 E8 F8"));
}

#[test]
fn a_group_filled_with_a_killing_shape_is_dead() {
    let judgement = judge(
        "X X . O X . . . .
         X X O O X . . . .
         . O O X X . . . .
         O O X X . . . . .",
    );
    assert_eq!(judgement.dead(), points("D9 C8 D8 B7 C7 A6 B6"));
    assert_eq!(judgement.seki(), []);
}

#[test]
fn bent_four_in_the_corner_is_dead() {
    let judgement = judge(
        "X X . O X . . . .
         X O O O X . . . .
         . O X X X . . . .
         O O X . . . . . .",
    );
    assert_eq!(judgement.dead(), points("D9 B8 C8 D8 B7 A6 B6"));
}

#[test]
fn an_eye_beats_no_eye() {
    let judgement = judge(
        ". O . X X O . . .
         O O X X X O . . .
         X X O O O O . O .
         . X X O . . . . .",
    );
    assert_eq!(judgement.dead(), points("D9 E9 C8 D8 E8"));
}

#[test]
fn a_straight_four_lives_with_territory() {
    let judgement = judge(
        ". . . . O X . . .
         O O O O O X . . .
         X X X X X X . . .
         . . . . . . . . .",
    );
    assert_eq!(judgement.dead(), []);
    assert_eq!(judgement.seki(), []);
}

#[test]
fn a_race_is_read_through_the_capture_of_a_helper() {
    let judgement = judge_board(
        ". O O . O . X . .
         X X O O X X X . .
         X . X O X . . X .
         X X X O X . X . .
         O X O X X X X X X
         O O O O O O O O O
         . . . . . . . . .
         . O . O . O . O .
         . . . . . . . . .",
    );
    assert_eq!(judgement.dead(), points("B9 C9 E9 C8 D8 D7 D6"));
}

#[test]
fn a_group_that_can_capture_elsewhere_is_not_in_seki() {
    let judgement = judge_board(
        ". O X X X X O . .
         O X X O O O O . .
         X X X O X X O O .
         . O X X X O . O O
         X . X O X O O O X
         O X X O O O O X X
         O X O O O X X X .
         O O O X X X . X X
         O O X X X . O O .",
    );
    assert_eq!(judgement.dead(), points("B9 A8 B6 G1 H1"));
    assert_eq!(judgement.seki(), []);
}

#[test]
fn a_judgement_is_serialised_as_its_dead_and_seki_stones() {
    let judgement = judge(
        ". X X X . O X . .
         O O O O O O X . O
         X X X X X X X . .
         . . . . . . . . .",
    );
    let seki = points("B9 C9 D9 F9 A8 B8 C8 D8 E8 F8");
    assert_eq!(
        serde_json::to_value(&judgement).unwrap(),
        json!({"dead": ["J8"], "seki": seki})
    );
}
