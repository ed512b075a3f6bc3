use go_gtp::net::Kernel;
use go_gtp::sgf::Record;

use crate::folder::Folder;
use crate::helpers::WALLS;
use crate::random_network::{Form, convolutional};

/// Changes with any change to the embedded network, the features, the kernels' arithmetic or the
/// search.
const SIGNATURE: &str = include_str!("../data/signature").trim_ascii();
/// The same on a network of random weights, so a new embedded network cannot hide a change of
/// search.
const SEARCH_SIGNATURE: &str = "d358f74f0c42eb90";

#[test]
fn bare_it_speaks_gtp_and_nothing_else() {
    let run = Folder::with(&[]).run(
        "--gtp-name KataGo --komi -2 --seed 5",
        "name\r\nget_komi\nget_random_seed",
    );
    assert_eq!(
        (run.succeeded, run.out.as_str(), run.err.as_str()),
        (true, "= KataGo\n\n= -2.0\n\n= 5\n\n", "")
    );
}

#[test]
fn a_bad_model_gets_one_line_and_a_failure() {
    for name in ["missing.bin", "cut.bin", "."] {
        let run = Folder::with(&[("cut.bin", "net 8 22 19 trunk")])
            .run(&format!("--model {name}"), "name\n");
        assert!(
            !run.succeeded
                && run.out.is_empty()
                && run.err.lines().count() == 1
                && run.err.contains(name),
            "{}",
            run.err
        );
    }
}

#[test]
fn the_bench_signature_is_one_number_for_every_kernel_and_thread_count() {
    for (kernel, threads) in Kernel::available()
        .map(|kernel| (kernel, 2))
        .chain([(Kernel::default(), 1), (Kernel::default(), 3)])
    {
        let run = Folder::with(&[]).run(
            &format!(
                "bench --size 9 --positions 2 --visits 50 --kernel {kernel} --threads {threads}"
            ),
            "",
        );
        assert_eq!(
            run.out.lines().last().unwrap(),
            format!("signature {SIGNATURE}"),
            "{kernel}, {threads} threads"
        );
    }
}

#[test]
fn the_search_has_a_signature_of_its_own_on_a_random_network() {
    let folder = Folder::with(&[]);
    std::fs::write(folder.path("random.bin"), convolutional(16, Form::Binary)).unwrap();
    for threads in [1, 2] {
        let bench = "bench --model random.bin --size 9 --positions 4 --visits 300";
        let run = folder.run(&format!("{bench} --threads {threads}"), "");
        assert_eq!(
            run.out.lines().last().unwrap(),
            format!("signature {SEARCH_SIGNATURE}")
        );
    }
}

#[test]
fn the_trainers_commands_work_but_are_not_in_the_help() {
    let folder = Folder::with(&[]);
    let help = folder.run("--help", "").out;
    assert!(help.contains("review") && !help.contains("label"), "{help}");
    assert!(
        folder
            .run("label-games --help", "")
            .out
            .contains("--thin-small")
    );
}

#[test]
fn score_reports_a_bad_file_and_goes_on() {
    let folder = Folder::with(&[
        ("good.sgf", &WALLS.replace("KM", "RE[W+1.5]KM")),
        ("bad.sgf", "(;B[aa];W[aa])"),
    ]);
    let run = folder.run("score --json bad.sgf good.sgf -", "(;SZ[9];B[cc];W[gg])");
    let lines: Vec<serde_json::Value> = run
        .out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(
        !run.succeeded && run.err.contains("bad.sgf: move 2"),
        "{}",
        run.err
    );
    assert_eq!(
        (
            &lines[1]["score"],
            &lines[1]["dead"][0],
            &lines[1]["differs"]
        ),
        (&"B+3.5".into(), &"B5".into(), &true.into())
    );
    assert_eq!(
        (&lines[1]["unfinished"], &lines[2]["unfinished"]),
        (&false.into(), &true.into())
    );
}

#[test]
fn score_shows_its_workings_and_keeps_names_as_text() {
    let folder = Folder::with(&[("game.sgf", &WALLS.replace("KM", "PB[<script>&\x1b]KM"))]);
    let run = folder.run("score game.sgf --svg out.svg", "");
    assert!(
        run.out
            .contains("36 territory + 1 prisoners = 37\nWhite: 27 territory + 0 prisoners + 6.5 komi = 33.5\nBlack wins by 3.5 points. (B+3.5)"),
        "{}",
        run.out
    );
    assert!(!run.out.contains('\x1b') && folder.read("out.svg").contains("&lt;script&gt;&amp; "));
}

const BLUNDER: &str = "(;SZ[9]KM[6.5]PB[</script><b>]XY[kept];B[ee];W[cc];B[gc];W[dg];B[fg];W[ce];B[ia]C[mine\\]](;W[eb];B[fb])(;W[ff]))";

#[test]
fn review_ranks_a_blunder_first_and_loses_nothing() {
    let folder = Folder::with(&[("game.sgf", BLUNDER)]);
    let run = folder.run(
        "review game.sgf --visits 40 --sgf out.sgf --html out.html",
        "",
    );
    assert!(
        run.out.contains("better\n   7  Black   J9"),
        "{}{}",
        run.out,
        run.err
    );
    let record = Record::parse(folder.read("out.sgf").as_bytes()).unwrap();
    let line: Vec<_> = record.main_line().map(|id| record.node(id)).collect();
    assert_eq!(
        (
            line.len(),
            line[0].text("XY").unwrap().as_str(),
            line[6].children().len()
        ),
        (10, "kept", 2)
    );
    assert!(
        line[7]
            .text("C")
            .unwrap()
            .starts_with("mine]\n\ngo-gtp: J9 loses")
            && line[7].children().len() >= 2
    );
    assert!(!folder.read("out.html").contains("<b>"));
}

#[test]
fn the_input_is_never_overwritten() {
    let folder = Folder::with(&[("game.sgf", BLUNDER)]);
    for arguments in [
        "review game.sgf --sgf ./game.sgf",
        "review game.sgf --html game.sgf",
        "score game.sgf --svg game.sgf",
    ] {
        let run = folder.run(arguments, "");
        assert!(
            !run.succeeded
                && run.err.contains("never overwritten")
                && folder.read("game.sgf") == BLUNDER,
            "{arguments}"
        );
    }
}

#[test]
fn play_explains_mistakes_and_resumes_a_saved_game() {
    let folder = Folder::with(&[("other.sgf", "precious")]);
    let run = folder.run(
        "play --size 9 --level 2 --seed 1",
        "e5\nE5\ni3\nz9\nwhat\nhint\na1\nundo\nsave other.sgf\nsave\n",
    );
    for said in [
        "E5 is occupied",
        "there is no I",
        "Z9 is off the board",
        "neither a point nor a command",
        "Try ",
        "already exists",
        "Saved as game-1.sgf",
    ] {
        assert!(run.out.contains(said), "{said}: {}", run.out);
    }
    assert!(run.succeeded && !run.out.contains('\x1b') && folder.read("other.sgf") == "precious");
    let resumed = folder.run("play --resume game-1.sgf", "resign\nsave\n");
    assert!(
        [
            "go-gtp level 2",
            "Black, move 3>",
            "(W+R)",
            "Saved as game-1.sgf"
        ]
        .iter()
        .all(|said| resumed.out.contains(said)),
        "{}",
        resumed.out
    );
}

#[test]
fn play_ends_with_the_marking_and_the_workings() {
    let folder = Folder::with(&[("game.sgf", WALLS)]);
    let proposing = folder
        .run("play --resume game.sgf --color black", "b5\nb5\ndone\n")
        .out;
    assert!(
        proposing.contains("White accepts your marks") && proposing.contains("(B+3.5)"),
        "{proposing}"
    );
    let answering = folder
        .run("play --resume game.sgf --color white", "accept\n")
        .out;
    assert!(
        answering.contains("Black proposes") && answering.contains("(B+3.5)"),
        "{answering}"
    );
}

#[test]
fn review_takes_a_folder_and_a_range_and_goes_on_after_a_bad_file() {
    let two_games = format!("{BLUNDER}(;SZ[9];B[ee])");
    let folder = Folder::with(&[
        ("games/a.sgf", "nothing"),
        ("games/b.sgf", &two_games),
        ("games/c.sgf", BLUNDER),
    ]);
    let run = folder.run("review games --json --visits 4 --moves 6-8", "");
    let lines = run.json_lines();
    assert_eq!(
        Vec::from_iter(lines.iter().map(|line| line["error"].is_string())),
        [true, false, true, false]
    );
    assert!(
        !run.succeeded && run.err.contains("b.sgf, game 2: the game has only 1 moves"),
        "{}",
        run.err
    );
    let (moves, blunder) = (lines[1]["moves"].as_array().unwrap(), &lines[1]["moves"][1]);
    assert_eq!((moves.len(), &lines[1]["mistakes"][0]), (3, &7.into()));
    assert!(
        blunder["number"] == 7
            && blunder["color"] == "black"
            && blunder["move"] == "J9"
            && blunder["best"] != "J9"
    );
    assert!(blunder["loss"].as_f64().unwrap() > 3.0);

    assert!(
        folder
            .run("review games --html out.html", "")
            .err
            .contains("must be a folder")
    );
    assert!(
        folder
            .run("review games/b.sgf games/c.sgf --visits 1 --html .", "")
            .succeeded
    );
    assert_eq!(folder.names(), ["b.html", "c.html", "games"]);
}

#[test]
fn an_oversight_that_both_players_repeat_does_not_fill_the_list() {
    // A black chain and a white one are each in atari at E5, while both play along the edges.
    let race = "(;SZ[9]AB[ae:de][fd:id][ff:if]AW[fe:ie][ad:dd][af:df];B[aa];W[ia];B[ca];W[ga];B[ai];W[ii];B[ci];W[gi])";
    let review = &Folder::with(&[])
        .run("review - --json --visits 8", race)
        .json_lines()[0];
    let misses = |number: &&serde_json::Value| {
        review["moves"][number.as_u64().unwrap() as usize - 1]["best"] == "E5"
    };
    let all = Vec::from_iter(
        review["moves"]
            .as_array()
            .unwrap()
            .iter()
            .map(|played| &played["number"]),
    );
    let listed = review["mistakes"]
        .as_array()
        .unwrap()
        .iter()
        .filter(misses)
        .count();
    assert!(
        all.into_iter().filter(misses).count() >= 6 && (1..=2).contains(&listed),
        "{review}"
    );
}

#[test]
fn a_game_that_is_left_is_kept_until_it_is_over() {
    let folder = Folder::with(&[]);
    assert!(
        folder
            .run("play --resume", "")
            .err
            .contains("no unfinished game")
    );
    assert!(
        folder
            .run("play --size 9 --level 2 --seed 1", "e5\nestimate\n")
            .out
            .contains("points ahead.")
    );
    assert!(
        folder
            .run("play --size 5", "")
            .err
            .contains("play --resume")
    );
    let resumed = folder
        .run("play --resume", "rematch\nresign\nreview\nrematch\n")
        .out;
    for said in [
        "go-gtp level 2",
        "Black, move 3>",
        "when the game is over",
        "Black: 1 moves",
        ".html",
        "Black, move 1>",
    ] {
        assert!(resumed.contains(said), "{said}: {resumed}");
    }
    assert!(
        folder
            .run("play --resume", "")
            .err
            .contains("no unfinished game")
            && folder.names().is_empty()
    );
}
