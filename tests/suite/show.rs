//! `go-gtp show`, and the diagrams of a position.

use go_gtp::report::{Crop, PositionOptions, PositionReport};
use go_gtp::sgf::Record;
use serde_json::{Value, json};

use crate::folder::Folder;
use crate::helpers::at;

/// Black's third move captures at A9, White's sixth is a pass, and Black's fifth fills A9.
const GAME: &str = "(;SZ[9]KM[7]PB[Ann]RE[B+R];B[ba];W[aa];B[ab];W[cc];B[aa];W[];B[gg])";
const PROBLEM: &str = "(;SZ[19]AW[ab:db][da]AB[ac:ec][ea][eb]PL[B];B[ba];W[aa])";

fn report(record: &str, change: impl FnOnce(&mut PositionOptions)) -> PositionReport {
    let mut options = PositionOptions::default();
    change(&mut options);
    PositionReport::new(&Record::parse(record.as_bytes()).unwrap(), &options).unwrap()
}

/// The record comes on standard input.
fn line_of(record: &str, flags: &str) -> Value {
    let run = Folder::with(&[]).run(&format!("show - --json --threads 1 {flags}"), record);
    assert!(run.succeeded, "{}", run.err);
    run.json_lines().remove(0)
}

#[test]
fn a_position_has_its_stones_its_leader_and_legal_lines() {
    let line = line_of(GAME, "--move 3 --visits 40 --top 2");
    assert_eq!(line["stones"], json!({"black": ["A8", "B9"], "white": []}));
    assert_eq!(line["captures"], json!({"black": 1, "white": 0}));
    assert_eq!(line["to_move"], "white");
    assert_eq!(line["next"], json!({"color": "white", "move": "C7"}));
    assert_eq!(line["network"], "embedded");
    assert_eq!(line["moves"].as_array().unwrap().len(), 2);
    assert_eq!(line["moves"][0]["move"], line["best"]);

    let mut game = report(GAME, |options| options.played = Some(3))
        .game()
        .clone();
    let variation = line["moves"][0]["variation"].as_array().unwrap();
    assert!(variation.len() >= 2);
    for step in variation {
        let choice = step.as_str().unwrap().parse().unwrap();
        game.play(game.turn(), choice).unwrap();
    }
}

#[test]
fn the_lead_is_blacks_whoever_is_to_move() {
    for mover in ["black", "white"] {
        let flags = format!("--visits 8 --to-move {mover}");
        let handicap = line_of("(;SZ[9]KM[0.5]AB[cc][gg][cg][gc][ee])", &flags);
        assert_eq!(handicap["to_move"], mover);
        assert_eq!(handicap["leader"], "black");
        assert!(handicap["black_lead"].as_f64().unwrap() > 10.0);
    }
}

#[test]
fn a_figure_keeps_captured_stones_and_notes_what_it_cannot_draw() {
    let figure = |first| {
        let text = report(GAME, |options| {
            options.numbered_from = Some(first);
            options.crop = Some(Crop::Corners(at("C7"), at("A9")));
        })
        .text();
        text.split("\n\n").nth(1).unwrap().to_owned()
    };
    let whole_game = "    A  B  C
 9  2  1  .
 8  3  .  .
 7  .  .  4
   X Black, O White, 1 is Black's
   5 at 2, 6 passes, 7 at G3";
    assert_eq!(figure(1), whole_game);
    assert!(figure(3).contains("9  O  X  .") && figure(3).contains("5 at A9"));
    assert!(figure(4).contains("9  5  X  ."));
}

#[test]
fn an_automatic_crop_follows_the_numbered_moves() {
    let svg = report("(;SZ[19:13];B[dd];W[pj];B[qk])", |options| {
        options.numbered_from = Some(2);
        options.crop = Some(Crop::Auto);
    })
    .svg();
    assert!(svg.contains(">T</text>") && svg.contains(">O</text>"));
    assert!(!svg.contains(">N</text>") && !svg.contains(">7</text>"));
    assert_eq!(svg.matches(r#"r="14""#).count(), 2, "the stones in view");
}

#[test]
fn moves_keep_the_records_numbers_after_a_handicap_that_was_played() {
    let record = "(;SZ[9]HA[2];B[cc];W[];B[gg];W[ee];B[ec])";
    let line = line_of(record, "--move 4 --bare");
    assert_eq!(line["last"], json!({"color": "white", "move": "E5"}));
    let text = report(record, |options| options.numbered_from = Some(4)).text();
    assert!(text.contains("4 is White's"), "{text}");
}

#[test]
fn a_ko_that_may_not_be_retaken_is_said() {
    let record = "(;SZ[5];B[ba];W[ca];B[ab];W[bb];B[bc];W[cc];B[ee];W[db];B[cb])";
    assert_eq!(line_of(record, "--bare")["ko"], "B4");
    assert_eq!(line_of(record, "--bare --to-move black")["ko"], Value::Null);
}

#[test]
fn a_problem_is_shown_at_its_start_and_answered_by_the_solver() {
    let line = line_of(PROBLEM, "");
    assert_eq!(line["move_number"], 0);
    assert_eq!(line["best"], "B19");
    assert_eq!(line["solution"]["result"], "dead");
    assert_eq!(line["black_lead"], Value::Null);

    let folder = Folder::with(&[]);
    let cropped = folder.run("show - --crop B19-C18 --svg p.svg", PROBLEM);
    assert!(cropped.out.contains("19  a  ."), "{}", cropped.err);
    assert!(folder.read("p.svg").contains(">a</text>"));

    let question = Folder::with(&[]).run("show - --bare", PROBLEM).out;
    assert!(question.contains("Black to play.") && !question.contains("B19"));
}

#[test]
fn a_collection_gives_its_first_game_with_a_warning_or_the_one_asked_for() {
    let collection = format!("{GAME}(;SZ[7:5];B[aa])");
    let first = Folder::with(&[]).run("show - --bare", &collection);
    assert!(first.out.contains("Ann as Black") && first.err.contains("--game"));
    let second = line_of(&collection, "--game 2 --visits 4");
    assert_eq!((&second["game"], &second["width"]), (&json!(2), &json!(7)));
}

#[test]
fn what_cannot_be_shown_is_refused_with_its_cause_and_writes_nothing() {
    let edited = "(;SZ[9];B[aa];AW[bb];W[cc])";
    let folder = Folder::with(&[("game.sgf", GAME), ("edited.sgf", edited)]);
    for (arguments, cause) in [
        ("game.sgf --move 8", "there is no move 8: the record has 7"),
        ("game.sgf --game 2", "there is no game 2"),
        ("game.sgf --crop A1-K10", "K10 is off the board"),
        ("game.sgf --numbers 5- --move 3", "cannot start at move 5"),
        (
            "game.sgf --numbers 1-3 --move 5",
            "--numbers ends at move 3",
        ),
        ("game.sgf --rank 5k", "no level or rank"),
        ("game.sgf --bare --model embedded", "takes no --model"),
        ("edited.sgf --numbers 1-", "stones are set up before move 2"),
        ("missing.sgf", "missing.sgf"),
    ] {
        let run = folder.run(&format!("show {arguments} --svg out.svg"), "");
        assert!(!run.succeeded && run.err.contains(cause), "{}", run.err);
    }
    assert_eq!(folder.names(), ["edited.sgf", "game.sgf"]);
}

#[test]
fn a_picture_keeps_names_as_text_and_replaces_only_an_untouched_picture() {
    let record = "(;SZ[9]PW[<script>\u{1b}];B[ee])";
    let folder = Folder::with(&[("game.sgf", record)]);
    let draw = |output: &str| folder.run(&format!("show game.sgf --bare --svg {output}"), "");
    assert!(!draw("out.svg").out.contains('\u{1b}'));
    assert!(folder.read("out.svg").contains("&lt;script&gt;"));
    assert!(draw("out.svg").succeeded);

    std::fs::write(folder.path("out.svg"), folder.read("out.svg") + " ").unwrap();
    assert!(draw("out.svg").err.contains("edited"));
    assert!(draw("out.svg --force").succeeded);
    assert!(draw("game.sgf --force").err.contains("is the input"));
    assert_eq!(folder.read("game.sgf"), record);
}

#[test]
fn a_name_that_promises_something_else_gets_no_picture() {
    let folder = Folder::with(&[]);
    for (name, advice) in [("out.PNG", "call it out.svg"), ("-", "/dev/stdout")] {
        let run = folder.run(&format!("show - --bare --svg {name}"), GAME);
        assert!(!run.succeeded && run.err.contains(advice), "{}", run.err);
    }
    assert!(folder.names().is_empty());
}

#[test]
fn a_flag_that_the_record_overrules_is_said_to_be_unused() {
    let show = |record: &str| {
        let flags = "--size 13 --komi 0.5 --rules aga";
        Folder::with(&[]).run(&format!("show - --bare {flags}"), record)
    };
    let overruled = show("(;SZ[9]KM[7]RU[Chinese];B[ee])");
    for flag in ["--size", "--komi", "--rules"] {
        let warning = format!("{flag} is unused");
        assert!(overruled.err.contains(&warning), "{}", overruled.err);
    }
    let reviewed = Folder::with(&[]).run("review - --visits 1 --komi 0", "(;SZ[5]KM[7];B[cc])");
    assert!(reviewed.succeeded && reviewed.err.contains("--komi is unused"));
    let obeyed = show("(;SZ[13];B[ee])");
    assert!(obeyed.out.contains("Komi 0.5, aga rules"), "{}", obeyed.out);
    assert_eq!(obeyed.err, "");
}

#[test]
fn the_answer_to_a_whole_board_problem_is_not_called_the_games_move() {
    let problem = "(;SZ[9]AB[ee][gc][fg]AW[cc][ce][dg]PL[B];B[dd])";
    let text = Folder::with(&[]).run("show - --visits 2", problem).out;
    assert!(text.contains("In the record Black played D6"), "{text}");
}
