//! Life and death, through the command line, GTP, the hint and the review.

use go_gtp::board::Color::{Black, White};
use go_gtp::board::Move;
use go_gtp::bot::{Bot, CancelToken, Control};
use go_gtp::game::{Game, Settings};
use go_gtp::review::{Review, ReviewOptions};
use go_gtp::sgf::Record;
use go_gtp::solve::{SolveError, SolveOptions};
use serde_json::{Value, json};

use crate::folder::Folder;
use crate::helpers::{ask, at, engine};

/// White has three points in a row in the top left corner, so B19 is the move for both.
const STONES: &str = "SZ[19]AW[ab:db][da]AB[ac:ec][ea][eb]";

fn problem(rest: &str) -> String {
    format!("(;{STONES}{rest})")
}

fn game(rest: &str) -> Game {
    let record = Record::parse(problem(rest).as_bytes()).unwrap();
    record.to_game(Settings::default()).unwrap()
}

/// The lines of `solve --json` for one file.
fn answers(record: &str, flags: &str) -> Vec<Value> {
    let run = Folder::with(&[("p.sgf", record)]).run(&format!("solve --json p.sgf {flags}"), "");
    assert!(run.succeeded, "{}", run.err);
    run.json_lines()
}

/// Each answer's mover and result.
fn verdicts(record: &str, flags: &str) -> Vec<String> {
    let verdict = |line: &Value| format!("{} {}", line["to_move"], line["result"]).replace('"', "");
    answers(record, flags).iter().map(verdict).collect()
}

#[test]
fn a_line_of_json_has_the_target_the_move_and_the_promise() {
    let [line] = &answers(&problem("PL[B]"), "")[..] else {
        panic!("there is one answer")
    };
    assert_eq!(line["file"], "p.sgf");
    assert_eq!(line["game"], 1);
    assert_eq!(line["target"].as_array().unwrap().len(), 5);
    assert!(line["region"].as_array().unwrap().contains(&json!("A19")));
    assert_eq!(line["move"], "B19");
    assert_eq!(line["moves"], json!(["B19"]));
    assert_eq!(line["variation"][0], "B19");
    assert_eq!(line["proved"], true);
    assert_eq!(line["network"], "embedded");
}

#[test]
fn the_mover_comes_from_the_flag_then_pl_then_the_first_move_and_else_is_each_colour() {
    assert_eq!(verdicts(&problem("PL[B]"), "--to-move w"), ["white alive"]);
    assert_eq!(verdicts(&problem("PL[B];W[ba]"), ""), ["black dead"]);
    assert_eq!(
        verdicts(&problem("(;W[ba])(;W[aa];B[ba])"), ""),
        ["white alive"]
    );
    assert_eq!(verdicts(&problem(""), ""), ["black dead", "white alive"]);
}

#[test]
fn a_game_is_solved_at_its_end_or_after_a_given_move() {
    let game = "(;SZ[9];B[ac];W[ab];B[bc];W[bb];B[cc];W[cb];B[dc];W[db];B[eb];W[da];B[ea];W[gg];B[ec];W[ba])";
    assert_eq!(verdicts(game, "--target A8"), ["black alive"]);
    assert_eq!(verdicts(game, "--target A8 --move 12"), ["black dead"]);
    let run = Folder::with(&[("g.sgf", game)]).run("solve g.sgf --move 99", "");
    assert!(
        !run.succeeded && run.err.contains("only 14 moves"),
        "{}",
        run.err
    );
}

#[test]
fn problems_that_are_variations_of_an_empty_root_are_all_solved() {
    let book =
        "(;SZ[9]PL[W](;AW[ab:db][da]AB[ac:ec][ea][eb])(;AW[ah:dh][di]AB[ag:eg][ei][eh]PL[B]))";
    let moves: Vec<Value> = answers(book, "")
        .iter()
        .map(|line| line["move"].clone())
        .collect();
    assert_eq!(moves, ["B9", "B1"]);
    assert_eq!(verdicts(book, ""), ["white alive", "black dead"]);
}

#[test]
fn a_position_without_a_problem_gets_one_sentence() {
    let run = Folder::with(&[("p.sgf", "(;SZ[19]AB[dd]AW[pp])")]).run("solve p.sgf", "");
    assert!(run.succeeded);
    assert_eq!(
        run.out,
        "p.sgf: there is no life-and-death problem here: no group is enclosed\n"
    );
}

#[test]
fn a_bad_file_or_target_is_named_and_the_rest_go_on() {
    let folder = Folder::with(&[("a.sgf", "no record"), ("b.sgf", &problem("PL[B]"))]);
    let run = folder.run("solve a.sgf b.sgf", "");
    assert!(!run.succeeded && run.err.contains("a.sgf") && run.out.contains("Black plays B19"));
    let run = folder.run("solve b.sgf --target K10", "");
    assert!(
        !run.succeeded && run.err.contains("no stone at K10"),
        "{}",
        run.err
    );
    let run = folder.run("solve b.sgf --visits 5", "");
    assert!(!run.succeeded && run.err.contains("--nodes"), "{}", run.err);
}

#[test]
fn the_answer_is_the_same_with_every_kernel_and_number_of_threads() {
    let roomy = "(;SZ[19]PL[B]AW[bc:ec][fb]AB[bd:fd][fc][gc][gb])";
    let flags = "--nodes 5000 --model embedded";
    let usual = answers(roomy, &format!("{flags} --threads 2"));
    assert!(usual[0]["nodes"].as_u64().unwrap() > 1_000);
    assert_eq!(
        answers(roomy, &format!("{flags} --threads 1 --kernel portable")),
        usual
    );
}

#[test]
fn the_tree_marks_right_and_wrong_and_is_a_problem_again() {
    let folder = Folder::with(&[("p.sgf", &problem("PL[B]"))]);
    assert!(
        folder
            .run("solve p.sgf --sgf tree.sgf --svg p.svg", "")
            .succeeded
    );
    let tree = folder.read("tree.sgf");
    assert!(
        tree.contains("B[ba]TE[1]") && tree.contains("C[RIGHT. White dies.]"),
        "{tree}"
    );
    assert!(
        tree.contains("B[aa]BM[1];W[ba]C[WRONG. White lives.]"),
        "{tree}"
    );
    assert!(
        folder
            .read("p.svg")
            .contains("Black plays B19. White dies.")
    );
    assert_eq!(verdicts(&tree, ""), ["black dead"]);
}

#[test]
fn an_output_replaces_only_its_own_untouched_kind() {
    let folder = Folder::with(&[("p.sgf", &problem("PL[B]")), ("mine.sgf", "(;C[notes])")]);
    assert!(!folder.run("solve p.sgf --sgf mine.sgf", "").succeeded);
    assert!(!folder.run("solve p.sgf --sgf p.sgf --force", "").succeeded);
    assert!(
        !folder
            .run("solve p.sgf --sgf same --svg same", "")
            .succeeded
    );
    let misnamed = folder.run("solve p.sgf --svg p.png", "");
    assert!(!misnamed.succeeded && misnamed.err.contains("call it p.svg"));
    assert_eq!(folder.read("mine.sgf"), "(;C[notes])");
    assert_eq!(folder.read("p.sgf"), problem("PL[B]"));
    for _ in 0..2 {
        assert!(folder.run("solve p.sgf --sgf tree.sgf", "").succeeded);
    }
}

#[test]
fn the_owl_commands_answer_as_gnu_gos_do() {
    let stones = "w A8 w B8 w C8 w D8 w D9 b A7 b B7 b C7 b D7 b E7 b E8 b E9";
    let mut engine = engine(&format!("set_position {stones}"));
    assert_eq!(ask(&mut engine, "owl_attack A8"), "1 B9");
    assert_eq!(ask(&mut engine, "owl_defend A8"), "1 B9");
    assert_eq!(ask(&mut engine, "owl_attack A7"), "0");
    assert!(ask(&mut engine, "go-solve").contains("VAR B B9"));
    assert!(
        engine
            .handle("owl_attack J1")
            .starts_with("? vertex must not be empty")
    );
    assert!(
        engine
            .handle("owl_defend Z99")
            .starts_with("? invalid coordinate")
    );
    ask(&mut engine, "play w B9");
    assert_eq!(ask(&mut engine, "owl_attack A8"), "0");
    assert_eq!(ask(&mut engine, "owl_defend A8"), "1 PASS");
}

#[test]
fn solving_can_be_cancelled() {
    let token = CancelToken::new();
    token.cancel();
    let control = Control::new().with_cancel(token);
    let outcome = Bot::default().solve_with(&game(""), White, &SolveOptions::default(), control);
    assert!(matches!(outcome, Err(SolveError::Cancelled(_))));
}

#[test]
fn the_hint_for_a_problem_is_its_solution() {
    let folder = Folder::with(&[("p.sgf", &problem("PL[B]"))]);
    let run = folder.run(
        "play --resume p.sgf --color black --level 1",
        "hint\nquit\n",
    );
    assert!(
        run.out.contains("Try B19. White dies."),
        "{}{}",
        run.out,
        run.err
    );
}

#[test]
fn the_review_of_a_problem_blames_only_the_move_that_changes_its_result() {
    let review =
        |moves: &str| Review::new(&Bot::default(), &game(moves), &ReviewOptions::default());
    let solved = review(";B[ba];W[aa];B[pp]");
    assert!(
        solved.is_problem && solved.mistakes.is_empty(),
        "{:?}",
        solved.mistakes
    );

    let failed = review(";B[aa];W[ba]");
    assert_eq!(failed.mistakes, [0]);
    assert_eq!(failed.moves[0].0, Black);
    assert_eq!(failed.positions[0].best(), Move::Play(at("B19")));
    assert!(failed.loss(0) > 10.0);
}
