//! GTP, a line at a time.

use std::fs;

use go_gtp::gtp::Engine;
use proptest::prelude::*;
use tempfile::NamedTempFile;

use crate::helpers::{WALLS, ask, engine, seeded};

/// White has just taken a ko at A1, and Black may not retake it at B1.
const KO: &str = "gogui-setup b A2 b B1 w B2 w C1;play w A1";

/// Each command must succeed with its text.
#[track_caller]
fn expect(engine: &mut Engine, dialogue: &[(&str, &str)]) {
    for (command, text) in dialogue {
        assert_eq!(ask(engine, command), *text, "{command}");
    }
}

/// All that a controller can see.
fn state(engine: &mut Engine) -> String {
    let questions = [
        "printsgf",
        "go-phase",
        "go-marks",
        "kata-get-rules",
        "level",
        "get_random_seed",
    ];
    questions.map(|command| engine.handle(command)).concat()
}

fn file_with(text: &str) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    file
}

fn with_walls() -> Engine {
    let file = file_with(WALLS);
    engine(&format!("loadsgf {}", file.path().display()))
}

#[test]
fn the_wire_rules_hold() {
    let mut engine = engine("");
    for (line, response) in [
        ("boardsize 9", "= \n\n"),
        ("nonsense", "? unknown command\n\n"),
        ("0 protocol_version", "=0 2\n\n"),
        ("7name", "=7 go-gtp\n\n"),
        ("7", "?7 unknown command\n\n"),
        ("\t12  na\0me\r # comment", "=12 go-gtp\n\n"),
        ("\u{feff}name", "= go-gtp\n\n"),
        (" # only a comment", ""),
        ("", ""),
        ("NAME", "? unknown command\n\n"),
        ("known_command kgs-shout", "= false\n\n"),
        ("play BLACK e5", "= \n\n"),
    ] {
        assert_eq!(engine.handle(line), response, "{line:?}");
    }
}

#[test]
fn a_failure_has_its_fixed_text_and_changes_nothing() {
    let mut engine = engine(KO);
    let before = state(&mut engine);
    for (line, text) in [
        ("play b B1", "illegal move"),
        ("play b B2", "illegal move"),
        ("play b K1", "illegal move"),
        ("gogui-play_sequence b E5 w E5", "illegal move"),
        ("play b", "syntax error"),
        ("play red A1", "syntax error"),
        ("play b E5 E6", "syntax error"),
        ("boardsize 26", "unacceptable size"),
        ("boardsize 9 26", "unacceptable size"),
        ("boardsize 4294967305", "unacceptable size"),
        ("komi nan", "syntax error"),
        ("time_settings inf 0 0", "syntax error"),
        ("kgs-time_settings fischer 1 1", "syntax error"),
        ("gg-undo 2", "cannot undo"),
        ("fixed_handicap 2", "board not empty"),
        ("loadsgf /no/such/file", "cannot load file"),
        ("final_status_list unknown", "syntax error"),
        ("lz-analyze b ownership true", "syntax error"),
        ("go-result", "the game is not over"),
        ("go-done b", "play has not stopped"),
    ] {
        assert_eq!(engine.handle(line), format!("? {text}\n\n"), "{line}");
        assert_eq!(state(&mut engine), before, "{line}");
    }
}

#[test]
fn undo_restores_stones_and_the_ko() {
    let mut engine = engine(&format!("{KO};play b E5;play w E6;play b B1;gg-undo 3"));
    let dialogue = [
        ("is_legal b B1", "0"),
        ("is_legal w B1", "1"),
        ("captures w", "1"),
        ("list_stones b", "A2"),
    ];
    expect(&mut engine, &dialogue);
}

#[test]
fn play_accepts_a_repetition_that_the_bot_would_not_choose() {
    let mut engine = engine("boardsize 2;gogui-play_sequence b A1 w B2 b B1 w A2 b A1 w B1");
    expect(&mut engine, &[("reg_genmove b", "pass"), ("play b A1", "")]);
}

#[test]
fn any_komi_is_taken_and_counted_exactly() {
    let mut engine = engine("komi 6.75;clear_board;play b E5");
    assert_eq!(ask(&mut engine, "get_komi"), "6.75");
    assert_eq!(ask(&mut engine, "final_score"), "B+73.25");
    ask(&mut engine, "komi 80.1");
    assert_eq!(ask(&mut engine, "final_score"), "W+0.1");
    // The bot plays for the half point that gives the same winner.
    assert_eq!(engine.komi().to_string(), "80.5");
    ask(&mut engine, "komi 80");
    assert_eq!(ask(&mut engine, "final_score"), "0");
}

#[test]
fn a_new_board_keeps_komi_and_rules() {
    let mut engine = engine("komi -3.5;kgs-rules new_zealand;play b E5;boardsize 9");
    assert_eq!(engine.game().moves().count(), 0);
    assert_eq!(ask(&mut engine, "get_komi"), "-3.5");
    let rules = ask(&mut engine, "kata-get-rules");
    assert!(rules.contains(r#""suicide":true"#), "{rules}");
}

#[test]
fn the_rules_can_be_set_to_what_was_told() {
    let rules = ask(&mut engine("kgs-rules new_zealand"), "kata-get-rules");
    let mut other = engine(&format!("kata-set-rules japanese;kata-set-rules {rules}"));
    assert_eq!(ask(&mut other, "kata-get-rules"), rules);
}

#[test]
fn fixed_handicap_is_placed_as_the_specification_says() {
    for (side, count, response) in [
        (19, 7, "= D4 Q16 D16 Q4 D10 Q10 K10\n\n"),
        (12, 3, "= C3 K10 C10\n\n"),
        (8, 5, "? invalid number of stones\n\n"),
    ] {
        let mut engine = engine(&format!("boardsize {side}"));
        assert_eq!(engine.handle(&format!("fixed_handicap {count}")), response);
    }
}

#[test]
fn a_free_handicap_needs_two_different_points_of_the_board() {
    let mut engine = engine("");
    for list in ["A1", "A1 A1", "A1 pass", "A1 K10"] {
        let response = engine.handle(&format!("set_free_handicap {list}"));
        assert_eq!(response, "? bad vertex list\n\n", "{list}");
    }
}

#[test]
fn the_bot_places_any_handicap_that_fits_and_it_cannot_be_undone() {
    for (side, count) in [(9, 14), (5, 24), (2, 3)] {
        let mut engine = engine(&format!("boardsize {side};place_free_handicap {count}"));
        assert_eq!(ask(&mut engine, "list_stones b").split(' ').count(), count);
        assert_eq!(ask(&mut engine, "go-phase"), "play white");
        assert_eq!(engine.handle("undo"), "? cannot undo\n\n");
    }
}

#[test]
fn a_handicap_sent_as_moves_is_compensated() {
    let mut engine = engine("kgs-rules chinese;komi 0;play b C3;play b G7;play b C7");
    assert_eq!(ask(&mut engine, "final_score"), "B+78");
}

#[test]
fn set_position_replaces_the_board_or_changes_nothing() {
    let mut engine = engine("play b E5;set_position b A1 w C3");
    for bad in ["b A1 w A1", "b A1 w A2 w B1", "b Z1", "b"] {
        let response = engine.handle(&format!("set_position {bad}"));
        assert!(response.starts_with('?'), "{bad}");
    }
    assert_eq!(ask(&mut engine, "list_stones b"), "A1");
    assert_eq!(ask(&mut engine, "go-phase"), "play black");
}

#[test]
fn the_status_lists_cover_the_board_and_agree_with_the_score() {
    let mut engine = with_walls();
    for (status, count) in [
        ("alive", 18),
        ("dead", 1),
        ("seki", 0),
        ("dame", 0),
        ("black_territory", 35),
        ("white_territory", 27),
    ] {
        let list = ask(&mut engine, &format!("final_status_list {status}"));
        assert_eq!(list.split_whitespace().count(), count, "{status}");
    }
    assert_eq!(ask(&mut engine, "final_score"), "B+3.5");
    ask(&mut engine, "komi 10");
    assert_eq!(ask(&mut engine, "final_score"), "0");
}

#[test]
fn agreed_marks_override_the_bot_and_survive_a_file() {
    let mut engine = with_walls();
    let dialogue = [
        ("go-phase", "marking black"),
        ("go-mark b seki J1", "true"),
        ("go-marks", "dead\nseki J1"),
        ("go-done b", ""),
        ("go-phase", "marking white"),
        ("go-accept w", ""),
        ("go-phase", "over"),
        ("final_status_list dead", ""),
        ("final_score", "W+6.5"),
    ];
    expect(&mut engine, &dialogue);
    assert_eq!(engine.handle("play b A1"), "? the game is over\n\n");

    let result = ask(&mut engine, "go-result");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out.sgf");
    ask(&mut engine, &format!("printsgf {}", file.display()));
    ask(&mut engine, "clear_board");
    ask(&mut engine, &format!("loadsgf {}", file.display()));
    assert_eq!(ask(&mut engine, "go-result"), result);
    // A result that was only loaded stops no move.
    expect(&mut engine, &[("is_legal b A1", "1"), ("play b A1", "")]);
}

#[test]
fn a_controller_that_knows_no_marking_is_never_blocked() {
    let mut engine = engine(
        "play b pass;play w pass;play b E5;play w pass;play b pass;undo;play b pass;genmove w",
    );
    assert_eq!(ask(&mut engine, "go-phase"), "play black");
    assert_eq!(engine.game().disputes(), 0);
}

#[test]
fn loadsgf_stops_before_a_move_and_names_a_bad_one() {
    let file = file_with("(;SZ[13]KM[0.5];B[aa];W[bb];B[bb])");
    let load = format!("loadsgf {}", file.path().display());
    let mut engine = engine("");
    let refusal = "? cannot load file\nmove 3, B[bb]: B12 is occupied\n\n";
    assert_eq!(engine.handle(&load), refusal);
    assert_eq!(engine.handle(&format!("{load} 0")), "? syntax error\n\n");

    ask(&mut engine, &format!("{load} 3"));
    assert_eq!(engine.size().side(), 13);
    assert_eq!(engine.komi().halves(), 1);
    assert_eq!(engine.game().moves().count(), 2);
}

#[test]
fn a_clock_with_time_to_spare_changes_no_move() {
    let without_clock = ask(&mut engine("level 7"), "genmove b");
    for clock in [
        "time_settings 9000 0 0",
        "time_settings 0 1 0",
        "kgs-time_settings byoyomi 0 900 3",
        "kata-time_settings fischer-capped 9000 90 -1 -1",
    ] {
        let mut engine = engine(&format!("level 7;{clock}"));
        assert_eq!(ask(&mut engine, "genmove b"), without_clock, "{clock}");
    }
}

#[test]
fn with_no_time_left_the_bot_still_places_a_stone() {
    let mut engine = engine("level 10;time_settings 60 0 0;time_left b -1 0");
    let choice = ask(&mut engine, "genmove b");
    assert_eq!(ask(&mut engine, "list_stones b"), choice);
}

#[test]
fn parameters_change_together_or_not_at_all() {
    let mut engine = engine("kata-set-param maxVisits 40");
    let half_wrong = r#"kata-set-params {"maxVisits":5,"playoutDoublingAdvantage":9}"#;
    assert!(engine.handle(half_wrong).starts_with('?'));
    assert_eq!(ask(&mut engine, "kata-get-param maxVisits"), "40");

    // This is KataGo's number for no limit.
    ask(&mut engine, "kata-set-param maxVisits 1125899906842624");
    assert!(ask(&mut engine, "kata-get-params").contains(r#""maxVisits":1125899906842624"#));
}

#[test]
fn every_entry_of_goguis_menu_works() {
    let mut engine = engine("play b E5");
    for entry in ask(&mut engine, "gogui-analyze_commands").lines() {
        let [kind, _label, command] = entry.split('/').collect::<Vec<_>>()[..] else {
            panic!("{entry}")
        };
        // GoGui puts the point that is clicked in place of `%p`.
        let reply = ask(&mut engine, &command.replace("%p", "E5"));
        assert!(kind != "gfx" || reply.contains("TEXT "), "{entry}: {reply}");
    }
}

/// Mostly listed commands with odd arguments, among enough good moves to get a game going.
fn any_line() -> impl Strategy<Value = String> {
    const ARGUMENT: &str = "b|w|pass|[A-F][1-6]|-?[0-9]|dead|seki|resign|chinese|nz|byoyomi|1e99|\
        99999999999999999999|[^\\x00-\\x20#]{1,3}";
    // The others would touch files or think for long.
    let is_harmless = |name: &String| {
        !name.ends_with("sgf") && !["level", "boardsize", "time_left"].contains(&name.as_str())
    };
    let listed = ask(&mut engine(""), "list_commands");
    let names: Vec<String> = listed.lines().map(Into::into).filter(is_harmless).collect();
    let arguments = prop::collection::vec(ARGUMENT, 0..4);
    let odd_command = (prop::sample::select(names), arguments)
        .prop_map(|(name, arguments)| format!("{name} {}", arguments.join(" ")));
    prop_oneof![
        3 => odd_command,
        2 => "play [bw] (pass|[A-E][1-5])",
        1 => "go-(done|accept|dispute|genmark) [bw]|genmove [bw]",
    ]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_command_gets_one_response_and_a_failure_changes_nothing(
        lines in prop::collection::vec(any_line(), 60),
    ) {
        let mut engine = engine("boardsize 5;level 2");
        for line in lines {
            let before = state(&mut engine);
            let response = engine.handle(&line);
            let ends_once = response.find("\n\n") == Some(response.len() - 2);
            prop_assert!(response.starts_with(['=', '?']) && ends_once, "{}: {:?}", line, response);
            if response.starts_with('?') {
                prop_assert_eq!(state(&mut engine), before, "{}", line);
            }
        }
    }

    #[test]
    fn any_bytes_leave_the_engine_answering(bytes in prop::collection::vec(any::<u8>(), 0..2000)) {
        let input = [&bytes[..], b"\n5 name"].concat();
        let mut output = Vec::new();
        engine("").run(&input[..], &mut output).unwrap();
        prop_assert!(output.ends_with(b"=5 go-gtp\n\n"));
    }
}
