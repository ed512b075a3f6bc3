//! The reasons for mistakes. Most tests state the two futures themselves, so that they hold for any
//! network. Black has made the mistake.

use std::collections::HashSet;

use go_gtp::board::{Board, Color, Vertex};
use go_gtp::bot::Bot;
use go_gtp::game::Settings;
use go_gtp::review::{Mistake, MistakeKind, Reason, Review, ReviewOptions};
use go_gtp::sgf::Record;
use serde_json::{Value, json};

use crate::helpers::{at, diagram, game_from, play, points};

const BLACKS: f32 = 1.0;
const WHITES: f32 = -1.0;

/// A line of play, and the ownership of some rectangles such as `A1-C3`. Elsewhere each stone is
/// its own colour's, and an empty point is nobody's.
type Future<'a> = (&'a str, &'a [(&'a str, f32)]);

/// A 9x9 board with these rows at the bottom left.
fn corner(rows: &str) -> Board {
    let pad = |row: &str| format!("{:.<9}", row.replace(' ', ""));
    let mut rows: Vec<String> = rows.lines().map(pad).collect();
    while rows.len() < 9 {
        rows.insert(0, pad(""));
    }
    diagram(&rows.join("\n"))
}

fn is_in(rectangle: &str, point: Vertex) -> bool {
    let (low, high) = rectangle.split_once('-').unwrap_or((rectangle, rectangle));
    (at(low).column()..=at(high).column()).contains(&point.column())
        && (at(low).row()..=at(high).row()).contains(&point.row())
}

fn sign(color: Color) -> f32 {
    if color == Color::Black {
        BLACKS
    } else {
        WHITES
    }
}

fn line(board: &Board, (moves, owned): Future, view: Color) -> Value {
    let ownership = |point| {
        let covers = |areas: &str| areas.split(' ').any(|area| is_in(area, point));
        let stated = owned.iter().rev().find(|(areas, _)| covers(areas));
        let usual = board.get(point).map_or(0.0, sign);
        sign(view) * stated.map_or(usual, |&(_, value)| value)
    };
    json!({
        "moves": moves.split(' ').collect::<Vec<_>>(),
        "black_lead": 0.0,
        "ownership": board.size().vertices().map(ownership).collect::<Vec<f32>>(),
    })
}

fn mistake(board: &Board, loss: f32, futures: [Future; 2], view: Color) -> Mistake {
    let [played, better] = futures.map(|future| line(board, future, view));
    let fields =
        json!({"index": 0, "loss": loss, "played": played, "better": better, "others": []});
    serde_json::from_value(fields).unwrap()
}

/// Also checks that White gets the same reason with the colours swapped.
fn reason(rows: &str, loss: f32, played: Future, better: Future) -> Option<Reason> {
    let swap = |text: &str, one, other| {
        text.replace(one, "~")
            .replace(other, one)
            .replace('~', other)
    };
    let board = corner(rows);
    let find = |stones: &Board, mover| {
        Reason::find(
            stones,
            mover,
            &mistake(&board, loss, [played, better], mover),
        )
    };
    let for_black = find(&board, Color::Black);
    let mut for_white = find(&corner(&swap(rows, "X", "O")), Color::White);
    if let Some(reason) = &mut for_white {
        reason.sentence = swap(&reason.sentence, "Black", "White");
    }
    assert_eq!(for_white, for_black);
    for_black
}

#[track_caller]
fn assert_says(reason: Option<Reason>, kind: MistakeKind, sentence: &str, stones: &str) {
    let expected = Reason {
        kind,
        sentence: sentence.to_owned(),
        stones: points(stones),
    };
    assert_eq!(reason, Some(expected));
}

const THREE_IN_A_ROW: &str = "O O O O O
                              X X X X O
                              . . . X O";
const WHITES_THREE_IN_A_ROW: &str = "X X X X X
                                     O O O O X
                                     . . . O X";
const THEIR_STONES: &str = "A2 B2 C2 D2 D1";
const CORNER_TO_BLACK: &[(&str, f32)] = &[("A1-D2", BLACKS)];
const CORNER_TO_WHITE: &[(&str, f32)] = &[("A1-D2", WHITES)];

#[test]
fn a_group_dies_without_its_vital_point() {
    let found = reason(
        THREE_IN_A_ROW,
        16.0,
        ("G7 B1", CORNER_TO_WHITE),
        ("B1 G7", CORNER_TO_BLACK),
    );
    let sentence = "lets the group at B2 die; B1 saves it";
    assert_says(found, MistakeKind::LostGroup, sentence, THEIR_STONES);
}

#[test]
fn a_group_lives_if_its_vital_point_is_missed() {
    let played = ("G7 B1", CORNER_TO_WHITE);
    let found = reason(
        WHITES_THREE_IN_A_ROW,
        16.0,
        played,
        ("B1 G7", CORNER_TO_BLACK),
    );
    let sentence = "lets the group at B2 live; B1 kills it";
    assert_says(found, MistakeKind::MissedKill, sentence, THEIR_STONES);
}

#[test]
fn a_group_that_is_proved_to_die_either_way_is_not_the_reason() {
    // The ownership is wrong: C1 leaves one eye.
    let found = reason(
        THREE_IN_A_ROW,
        16.0,
        ("A1 B1", CORNER_TO_WHITE),
        ("C1 G7", CORNER_TO_BLACK),
    );
    assert_says(
        found,
        MistakeKind::WastedMove,
        "does not work: the stone dies",
        "",
    );
}

#[test]
fn a_group_that_is_a_small_part_of_the_loss_is_not_the_reason() {
    let found = reason(
        THREE_IN_A_ROW,
        60.0,
        ("G7 B1", CORNER_TO_WHITE),
        ("B1 G7", CORNER_TO_BLACK),
    );
    assert_eq!(found, None);
}

#[test]
fn a_ko_is_not_called_a_death() {
    let bent_four = "O O O . .
                     X X O O O
                     . X X X O
                     . . . X O";
    let group = "A1-D2 A3-B3";
    let found = reason(
        bent_four,
        20.0,
        ("G7 B1", &[(group, WHITES)]),
        ("B1 G7", &[(group, BLACKS)]),
    );
    let sentence = "leaves the life of the group at D2 to a ko; B1 saves it";
    assert_says(found, MistakeKind::LostGroup, sentence, "A3 B3 B2 C2 D2 D1");
}

/// In the open, where the solver has no say.
const FLOATING: &str = ". . . . O . . . .
                        . . . . . . . . .
                        . . X X X . . . .
                        . . . . . . . . .
                        . . O . O . . . .
                        . . . . . . . . .
                        . . . . . . . . .";

#[test]
fn an_unsure_death_is_called_a_danger() {
    let found = |if_played| {
        let played = ("H2 G5", &[("C5-E5", if_played)][..]);
        reason(FLOATING, 4.0, played, ("G5", &[("C5-E5", 0.9)]))
    };
    let sure = "lets the three stones at D5 die; G5 saves them";
    assert_says(found(-0.9), MistakeKind::LostGroup, sure, "C5 D5 E5");
    let unsure = "leaves the three stones at D5 in danger; G5 helps them";
    assert_says(found(-0.3), MistakeKind::WeakGroup, unsure, "C5 D5 E5");
    assert_eq!(found(0.5), None);
}

#[test]
fn an_unsure_kill_is_called_an_attack() {
    let found = reason(
        FLOATING,
        4.0,
        ("H8 G2", &[]),
        ("G3", &[("C3-E3", 0.2), ("D3", 0.6)]),
    );
    let sentence = "misses the attack at G3, which puts the two stones at C3 in danger";
    assert_says(found, MistakeKind::MissedAttack, sentence, "C3 E3");
}

#[test]
fn a_race_is_lost_by_a_move() {
    let race = "X X X X O O O O .
                X . O O X X . O .
                X . O O X X . O .";
    let found = reason(
        race,
        24.0,
        ("E7 G2", &[("B1-G2", WHITES)]),
        ("B2 E7", &[("B1-G2", BLACKS)]),
    );
    let sentence = "loses the capturing race between E2 and C2; B2 wins it";
    assert_says(
        found,
        MistakeKind::LostRace,
        sentence,
        "C1 C2 D1 D2 E1 E2 F1 F2",
    );
}

const IN_ATARI: &str = ". . O O . .
                        . O X X . .
                        . . O O . .
                        . . . . . .
                        . . . . . .";

#[test]
fn stones_are_left_in_atari() {
    let found = reason(IN_ATARI, 5.0, ("H8 E4", &[("C4-E4", WHITES)]), ("E4", &[]));
    let sentence = "leaves the two stones at D4 in atari; E4 saves them";
    assert_says(found, MistakeKind::MissedAtari, sentence, "C4 D4");
}

#[test]
fn stones_in_atari_that_are_given_up_either_way_are_not_the_reason() {
    let given_up = &[("C4-E4", WHITES)][..];
    assert_eq!(
        reason(IN_ATARI, 5.0, ("G7 E4", given_up), ("G6 E4", given_up)),
        None
    );
}

#[test]
fn a_self_atari_loses_its_chain() {
    let rows = ". . O O . .
                . O X X . .
                . . O . O .
                . . . O . .
                . . . . . .";
    let found = reason(rows, 5.0, ("D3 E4", &[("C4-E4 D3", WHITES)]), ("E4", &[]));
    let sentence = "is a self-atari that loses the two stones at D4; E4 saves them";
    assert_says(found, MistakeKind::MissedAtari, sentence, "C4 D4");
}

#[test]
fn a_capture_is_missed() {
    let rows = ". . X X . .
                . X O O . .
                . . X X . .
                . . . . . .
                . . . . . .";
    let found = reason(rows, 5.0, ("H8 E4", &[]), ("E4", &[("C4-E4", BLACKS)]));
    let sentence = "misses that E4 captures the two stones at D4";
    assert_says(found, MistakeKind::MissedCapture, sentence, "C4 D4");
}

/// C4 starts a ladder towards the top right, unless White has a stone on G7.
fn ladder(g7: &str) -> String {
    format!(
        ". . . . . . {g7}
         . . . . . . .
         . . . . . . .
         . . . . . . .
         . X O . . . .
         . . X X . . .
         . . . . . . ."
    )
}

#[test]
fn a_ladder_is_missed_only_if_it_works() {
    let found = |g7| {
        reason(
            &ladder(g7),
            3.0,
            ("H2 C4", &[]),
            ("C4", &[("C3-D3", BLACKS)]),
        )
    };
    let sentence = "misses that C4 catches the stone at C3 in a ladder";
    assert_says(found("."), MistakeKind::Ladder, sentence, "C3");
    assert_ne!(
        found("O").map(|reason| reason.kind),
        Some(MistakeKind::Ladder)
    );
}

#[test]
fn a_broken_ladder_is_played_out() {
    let found = |g7| reason(&ladder(g7), 8.0, ("C4 D3 E3 D4", &[]), ("D3", &[]));
    let sentence = "plays a ladder that does not work: the stone at C3 escapes";
    assert_says(found("O"), MistakeKind::Ladder, sentence, "C3");
    assert_eq!(found("."), None);
}

#[test]
fn a_ladder_is_allowed() {
    let rows = ladder(".")
        .replace('X', "#")
        .replace('O', "X")
        .replace('#', "O");
    let found = reason(&rows, 3.0, ("H2 C4", &[("C3-D3", WHITES)]), ("C4", &[]));
    let sentence = "lets White catch the stone at C3 in a ladder; C4 saves it";
    assert_says(found, MistakeKind::Ladder, sentence, "C3");
}

#[test]
fn running_from_a_ladder_is_of_no_use() {
    let rows = ". . O . .
                . O X . .
                . . O O .
                . . . . .";
    let caught = &[("C3-D3", WHITES)][..];
    let found = reason(rows, 8.0, ("D3 E3", caught), ("G7", caught));
    let sentence = "runs in a ladder, but the stone at C3 cannot escape";
    assert_says(found, MistakeKind::Ladder, sentence, "C3");
}

const CUTTING_POINT: &str = ". . . X . . .
                             . . O X O . .
                             . X X . O . .
                             . . . . . . .
                             . . . . . . .";

#[test]
fn a_cut_is_allowed() {
    let joined = ("D3", &[("D3", BLACKS), ("D2", 0.5)][..]);
    let found = reason(CUTTING_POINT, 4.0, ("H8 D3", &[("D2-D3", WHITES)]), joined);
    let sentence = "lets White cut at D3; playing there first connects";
    assert_says(found, MistakeKind::CutAllowed, sentence, "B3 C3 D4 D5");

    let found = reason(CUTTING_POINT, 6.0, ("H8 D3", &[("D2-D5", WHITES)]), joined);
    let sentence =
        "lets White cut at D3, and the two stones at D5 die; playing there first connects";
    assert_says(found, MistakeKind::CutAllowed, sentence, "D4 D5");
}

#[test]
fn a_cutting_stone_that_dies_is_no_cut() {
    let held = &[("D3", BLACKS)][..];
    assert_eq!(
        reason(CUTTING_POINT, 2.0, ("F5 D3", held), ("D3", held)),
        None
    );
}

#[test]
fn a_cut_is_missed() {
    let rows = ". . . O . . .
                . . X O X . .
                . O O . X . .
                . . . . . . .
                . . . . . . .";
    let cut = ("D3", &[("D3", BLACKS), ("D4-D5", -0.3)][..]);
    let found = reason(rows, 4.0, ("H8 D3", &[("D3", WHITES)]), cut);
    let sentence = "misses the cut at D3, which separates C3 from D5";
    assert_says(found, MistakeKind::MissedCut, sentence, "B3 C3 D4 D5");
}

const TOP_RIGHT_TO_BLACK: (&str, f32) = ("G7-J9", 0.6);

#[test]
fn a_living_group_needs_no_defence() {
    let four_in_a_row = "O O O O O O
                         X X X X X O
                         . . . . X O";
    let alive = ("A1-E2", BLACKS);
    let found = reason(
        four_in_a_row,
        5.0,
        ("B1 G7", &[alive]),
        ("G7", &[alive, TOP_RIGHT_TO_BLACK]),
    );
    let sentence = "defends the group at C2, which was already safe; G7 is bigger";
    assert_says(
        found,
        MistakeKind::NeedlessDefence,
        sentence,
        "A2 B2 C2 D2 E2 E1",
    );
}

#[test]
fn a_defence_that_the_solver_finds_needed_is_not_called_needless() {
    // The ownership overlooks that White can kill.
    let alive = ("A1-D2", BLACKS);
    let found = reason(
        THREE_IN_A_ROW,
        5.0,
        ("B1 G7", &[alive]),
        ("G7", &[alive, TOP_RIGHT_TO_BLACK]),
    );
    assert_eq!(
        found.map(|reason| reason.kind),
        Some(MistakeKind::SmallMove)
    );
}

#[test]
fn a_move_is_wasted_on_dead_stones_of_either_colour() {
    let found = |rows, corner| {
        let dead = ("A1-C2", corner);
        reason(
            rows,
            5.0,
            ("A1 G7", &[dead]),
            ("G7", &[dead, TOP_RIGHT_TO_BLACK]),
        )
    };
    let sentence = "is spent on the four stones at B2, which were already dead; G7 is bigger";
    let theirs = found("X X X X\nO O O X\n. . O X", BLACKS);
    assert_says(theirs, MistakeKind::WastedMove, sentence, "A2 B2 C2 C1");
    let sentence = "adds to the four stones at B2, which die anyway; G7 is bigger";
    let own = found("O O O O\nX X X O\n. . X O", WHITES);
    assert_says(own, MistakeKind::WastedMove, sentence, "A2 B2 C2 C1");
}

#[test]
fn a_move_is_small_only_if_it_gives_up_the_turn() {
    let found = |line| {
        reason(
            "",
            4.0,
            (line, &[("A1-B2", 0.3)]),
            ("G7", &[TOP_RIGHT_TO_BLACK]),
        )
    };
    assert_says(
        found("B2 G7"),
        MistakeKind::SmallMove,
        "can wait; G7 is urgent",
        "",
    );
    assert_says(
        found("B2 G2"),
        MistakeKind::SmallMove,
        "is a smaller move than G7",
        "",
    );
    assert_eq!(found("B2 C2 G7"), None);
}

#[test]
fn a_move_that_does_harm_is_not_called_small() {
    let found = reason(
        "",
        8.0,
        ("B2 G2", &[("A1-C3", -0.4)]),
        ("G7", &[TOP_RIGHT_TO_BLACK]),
    );
    assert_eq!(found, None);
}

#[test]
fn territory_is_left_open() {
    let found = reason("", 6.0, ("E3 C2", &[]), ("D2", &[("A1-C3", 0.9)]));
    let sentence = "lets White into Black's area at C2; D2 keeps it";
    assert_says(found, MistakeKind::OpenTerritory, sentence, "");
    // Influence is not yet territory.
    assert_eq!(
        reason("", 6.0, ("E3 C2", &[]), ("D2", &[("A1-C3", 0.6)])),
        None
    );
}

#[test]
fn territory_is_open_though_the_opponent_plays_elsewhere() {
    let found = reason("", 6.0, ("E3 G7", &[]), ("D2", &[("A1-C3", 0.9)]));
    let sentence = "leaves open an area that D2 makes Black's";
    assert_says(found, MistakeKind::OpenTerritory, sentence, "");
}

#[test]
fn a_stone_that_surely_dies_does_not_work() {
    let found = |hold| reason("", 4.0, ("C3 C4", &[("C3", hold)]), ("E3", &[]));
    let sentence = "does not work: the stone dies";
    assert_says(found(-0.8), MistakeKind::WastedMove, sentence, "");
    assert_eq!(found(-0.4), None);
}

#[test]
fn a_reduction_is_missed() {
    let found = reason("", 6.0, ("E3 D2", &[("A1-C3", -0.9)]), ("C2", &[]));
    let sentence = "misses the chance to reduce White's area with C2";
    assert_says(found, MistakeKind::MissedReduction, sentence, "");
}

#[test]
fn a_key_point_is_the_best_move_for_both() {
    let found = |line| {
        reason(
            "",
            4.0,
            (line, &[("C3-D4", -0.6)]),
            ("D4", &[("C3-D4", 0.6)]),
        )
    };
    let sentence = "leaves the key point at D4 to White";
    assert_says(found("E5 D4"), MistakeKind::KeyPoint, sentence, "");
    assert_eq!(found("E5 F5"), None);
}

#[test]
fn a_pass_is_too_early_unless_there_is_more_to_say() {
    let found = reason("", 5.0, ("pass G7", &[]), ("G7", &[TOP_RIGHT_TO_BLACK]));
    let sentence = "comes too early; there is still G7 to play";
    assert_says(found, MistakeKind::EarlyPass, sentence, "");
    let found = reason(
        THREE_IN_A_ROW,
        16.0,
        ("pass B1", CORNER_TO_WHITE),
        ("B1", CORNER_TO_BLACK),
    );
    assert_eq!(found.unwrap().kind, MistakeKind::LostGroup);
}

#[test]
fn lines_that_do_not_fit_the_board_get_no_reason() {
    let board = corner(THREE_IN_A_ROW);
    let fitting = mistake(
        &board,
        16.0,
        [("G7 B1", CORNER_TO_WHITE), ("B1", CORNER_TO_BLACK)],
        Color::Black,
    );
    assert!(Reason::find(&board, Color::Black, &fitting).is_some());
    let spoilers: [fn(&mut Mistake); 5] = [
        |mistake| mistake.played.ownership.truncate(80),
        |mistake| mistake.better.moves.clear(),
        |mistake| mistake.played.moves.push("T19".parse().unwrap()),
        |mistake| mistake.played.moves[0] = "A2".parse().unwrap(),
        |mistake| mistake.better.ownership.fill(f32::NAN),
    ];
    for spoil in spoilers {
        let mut spoilt = fitting.clone();
        spoil(&mut spoilt);
        assert_eq!(Reason::find(&board, Color::Black, &spoilt), None);
    }
}

#[test]
fn each_kind_has_its_own_name_and_label() {
    assert!(MistakeKind::ALL.is_sorted());
    let labels: HashSet<String> = MistakeKind::ALL.map(|kind| kind.to_string()).into();
    assert_eq!(labels.len(), MistakeKind::ALL.len());
    for kind in MistakeKind::ALL {
        assert_eq!(json!(kind), kind.to_string().replace(' ', "_"));
    }
}

#[test]
fn a_review_explains_a_group_that_is_left_to_die() {
    let position = ". . . . O X . . .
                    . O O . O X . X .
                    . . . O O X . . .
                    . O . O X X . X .
                    . . . O X . . . .
                    . O . O O X X . .
                    O O O O O O X . .
                    X X X X O X X X .
                    . . . X O O X . .";
    let mut game = game_from(position, |_| ());
    play(&mut game, "H7");
    let review = Review::new(&Bot::default(), &game, &ReviewOptions::default());
    assert!(!review.is_problem);
    let sentence = "lets the group at B2 die; B1 saves it";
    let found = review.mistake(0).unwrap().reason.clone();
    assert_says(found, MistakeKind::LostGroup, sentence, THEIR_STONES);
}

#[test]
fn a_problem_gets_its_reason_from_the_solver() {
    let found = |moves: &str| {
        let text = format!("(;SZ[19]AW[aq:eq][er][es]AB[ar:dr][ds]{moves})");
        let record = Record::parse(text.as_bytes()).unwrap();
        let game = record.to_game(Settings::default()).unwrap();
        let review = Review::new(&Bot::default(), &game, &ReviewOptions::default());
        assert!(review.is_problem);
        review.mistake(0).and_then(|mistake| mistake.reason.clone())
    };
    let dies = "lets the group at B2 die; B1 saves it";
    assert_says(found(";B[as]"), MistakeKind::LostGroup, dies, THEIR_STONES);
    let lives = "lets the group at B2 live; B1 kills it";
    assert_says(
        found(";W[as]"),
        MistakeKind::MissedKill,
        lives,
        THEIR_STONES,
    );
    assert_eq!(found(";B[bs]"), None);
}
