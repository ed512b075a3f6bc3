//! `review --player` and `review --problems`.

use go_gtp::board::Color::{self, Black, White};
use go_gtp::game::Settings;
use go_gtp::report::{ProblemSet, PupilReport};
use go_gtp::review::{GameDate, GameSource, Pupil, RankEstimate, Review, ReviewOptions, Selection};
use go_gtp::sgf::{NodeId, Record};
use serde_json::{Value, json};

use crate::folder::Folder;
use crate::helpers::{bot, level};

const REVIEW: &str = "review --visits 2 --threads 1";
/// Black takes a ko on the lower side. White's four stones in the middle are in atari, and so are
/// the black ones below them: whoever plays E5 captures. White plays in the corner instead.
const RACE: &str = "SZ[7]KM[0.5]AB[ab:eb][ad:ed][fc][cg][df]AW[ac:dc][ae:fe][fd][dg][ef][fg]\
    ;B[eg];W[ga];B[ec]";

fn parse(text: &str) -> Record {
    Record::parse(text.as_bytes()).unwrap()
}

fn reviewed(record: &Record) -> Review {
    let mut options = ReviewOptions::default();
    options.visits = Some(8);
    let game = record.to_game(Settings::default()).unwrap();
    Review::new(&bot(level(8), |_| ()), &game, &options)
}

/// The first `count` of 40 moves on 9x9, in which nothing is captured.
fn moves(count: usize) -> String {
    let point = |index: u8| {
        format!(
            "{}{}",
            (b'a' + index % 9) as char,
            (b'a' + index / 9) as char
        )
    };
    let pair = |index| {
        [
            format!(";B[{}]", point(index)),
            format!(";W[{}]", point(80 - index)),
        ]
    };
    (0..20).flat_map(pair).take(count).collect()
}

fn club() -> Folder {
    Folder::with(&[
        (
            "in/b #1.sgf",
            "(;SZ[7]PB[Ann Lee]PW[<b>Bob]DT[9 March 2024]RE[B+R];B[dd];W[aa];B[cc])",
        ),
        (
            "in/b #1 copy.sgf",
            "(;SZ[7]PB[Ann Lee]PW[<b>Bob]DT[2024-03-09];B[dd];W[aa];B[cc])",
        ),
        (
            "in/index.sgf",
            "(;SZ[5]PB[Cem]PW[ANN  LEE (9k)]RE[B+R];B[cc];W[aa])",
        ),
        ("in/others.sgf", "(;SZ[7]PB[Cem]PW[Bob Lee];B[dd];W[cc])"),
        (
            "in/round.sgf",
            "(;SZ[7]PB[Cem]PW[Dan];B[dd])(;SZ[7]PB[Dan]PW[ann lee]DT[20240102];B[cc];W[gg])",
        ),
    ])
}

fn column(line: &Value, list: &str, key: &str) -> Value {
    let entries = line[list].as_array().unwrap().iter();
    entries.map(|entry| entry[key].clone()).collect()
}

#[test]
fn a_player_is_followed_through_either_colour_by_date_and_each_board_apart() {
    let run = club().run(&format!("{REVIEW} in --player ann --json"), "");
    assert!(run.succeeded, "{}", run.err);
    let [line] = &run.json_lines()[..] else {
        panic!("{}", run.out)
    };
    assert_eq!(line["player"], "Ann Lee");
    assert_eq!(line["network"], "embedded");
    assert_eq!(
        column(line, "games", "date"),
        json!(["2024-01-02", "2024-03-09", null])
    );
    assert_eq!(
        column(line, "games", "color"),
        json!(["white", "black", "white"])
    );
    assert_eq!(column(line, "games", "won"), json!([null, true, false]));
    assert_eq!(column(line, "games", "game"), json!([2, 1, 1]));
    assert_eq!(column(line, "boards", "width"), json!([7, 5]));
    assert_eq!(column(line, "boards", "trend"), json!([null, null]));
    assert_eq!(line["boards"][1]["loss"], line["games"][2]["loss"]);
    assert_eq!(line["left_out"]["without_player"], 2);
    assert_eq!(line["left_out"]["copies"], 1);
}

#[test]
fn a_wrong_name_lists_the_players_and_writes_nothing() {
    let folder = club();
    let refusal = |name| {
        let run = folder.run(&format!("{REVIEW} in --html out --player {name}"), "");
        assert!(!run.succeeded && run.out.is_empty());
        run.err
    };
    assert!(refusal("Eve").contains("the players are Ann Lee (4 games), Cem (3 games)"));
    assert!(refusal("lee").contains("could be Ann Lee (4 games), Bob Lee (1 game)"));
    assert_eq!(folder.names(), ["in"]);
}

#[test]
fn a_bad_file_is_reported_and_the_rest_are_added_up() {
    let folder = club();
    std::fs::write(folder.path("in/bad.sgf"), "(;PB[Ann Lee];B[aa];W[aa])").unwrap();
    let run = folder.run(
        &format!("{REVIEW} in --player ann --color black --json"),
        "",
    );
    assert_eq!(run.status, Some(1));
    let line = &run.json_lines()[0];
    assert!(
        line["failures"][0]["file"]
            .as_str()
            .unwrap()
            .ends_with("bad.sgf")
    );
    assert_eq!(column(line, "games", "color"), json!(["black"]));
    assert_eq!(line["left_out"]["other_color"], 2);
}

#[test]
fn the_index_links_every_game_and_a_second_run_makes_no_new_files() {
    let folder = club();
    let command = format!("{REVIEW} in --player ann --html in --sgf in");
    let first = folder.run(&command, "");
    assert!(first.succeeded, "{}", first.err);
    let index = folder.read("in/index.html");
    for (link, page) in [
        ("b%20%231.html", "b #1.html"),
        ("index-game.html", "index-game.html"),
        ("round-game2.html", "round-game2.html"),
    ] {
        assert!(index.contains(&format!("href=\"{link}#")), "{link}");
        assert!(folder.path("in").join(page).is_file(), "{page}");
    }
    assert!(index.contains("&lt;b&gt;Bob") && !index.contains("<b>Bob"));

    let count = || std::fs::read_dir(folder.path("in")).unwrap().count();
    let files = count();
    assert_eq!(folder.run(&command, "").out, first.out);
    assert_eq!(count(), files);

    // Another player's index does not take this one's place.
    assert!(
        folder
            .run(&format!("{REVIEW} in --player dan --html in"), "")
            .succeeded
    );
    assert_eq!(folder.read("in/index.html"), index);
    assert!(folder.read("in/index-2.html").contains("<h1>Dan</h1>"));
}

#[test]
fn a_game_that_was_saved_again_counts_once_and_a_short_one_played_again_twice() {
    let game = |date: &str, count| parse(&format!("(;SZ[9]PB[Ann]DT[{date}]{})", moves(count)));
    let taken = |records: [Record; 2]| {
        let selection = Selection::new(&records.each_ref(), &["Ann"], None).unwrap();
        let indices = selection.games.iter().map(|&(index, _)| index);
        indices.collect::<Vec<_>>()
    };
    assert_eq!(taken([game("2024-01-01", 32), game("2024-01-02", 40)]), [1]);
    assert_eq!(taken([game("", 6), game("2024-01-02", 6)]), [1]);
    assert_eq!(
        taken([game("2024-01-01", 6), game("2024-01-02", 6)]),
        [0, 1]
    );
    assert_eq!(
        taken([game("2024-01-01", 6), game("2024-01-01", 40)]),
        [0, 1]
    );
}

#[test]
fn the_games_that_play_has_kept_are_mine_and_dated_by_their_names() {
    let folder = Folder::with(&[("1709985600.sgf", "(;SZ[5]PW[go-gtp 15k];B[cc];W[bb])")]);
    let line = &folder
        .run(&format!("{REVIEW} . --player me --json"), "")
        .json_lines()[0];
    assert_eq!(column(line, "games", "date"), json!(["2024-03-09"]));
    assert_eq!(column(line, "games", "color"), json!(["black"]));
}

#[test]
fn kinds_add_up_to_the_listed_mistakes_and_equal_games_show_no_trend() {
    let record = |day: usize| parse(&format!("(;SZ[9]DT[2024-01-0{day}]{})", moves(20)));
    let review = reviewed(&record(1));
    let mut pupil = Pupil::new("Ann");
    for day in 1..=6 {
        pupil.add(&record(day), review.clone(), White, GameSource::new("game"));
        let verdict = if day < 6 {
            "No trend can be told"
        } else {
            "No clear trend"
        };
        assert!(PupilReport::new(&pupil).text().contains(verdict));
    }

    let board = &pupil.boards()[0];
    let own = review.mistakes_of(White);
    let own_loss: f32 = own
        .iter()
        .map(|&index| review.mistake(index).unwrap().loss)
        .sum();
    let per_game: f32 = board
        .kinds
        .iter()
        .map(|kind| board.loss_per_game(kind))
        .sum();
    assert!(own_loss > 0.0 && (per_game - own_loss).abs() < 0.01);
    assert!(board.kinds.iter().all(|kind| kind.games == 6));
    let mean = review.mean_loss(White, None).unwrap();
    assert!((board.mean_loss(None).unwrap() - mean).abs() < 0.01);
}

#[test]
fn games_that_get_better_are_a_trend_in_whatever_order_they_come() {
    let sound = ";B[ee];W[cc];B[gc];W[cg];B[gg];W[ce];B[ec];W[eg];B[fg];W[eh]\
        ;B[db];W[cb];B[fh];W[df];B[ef];W[dd];B[ed];W[dc];B[eb];W[de]";
    let played = |moves: &str| parse(&format!("(;SZ[9]{moves})"));
    let [poor, good] =
        [moves(20).as_str(), sound].map(|moves| (played(moves), reviewed(&played(moves))));
    let mut pupil = Pupil::new("Ann");
    for month in [7, 1, 10, 4, 2, 9, 6, 3, 8, 5] {
        let (record, review) = if month <= 5 { &poor } else { &good };
        let mut source = GameSource::new("game");
        source.date = GameDate::read(&format!("2024-{month}"));
        pupil.add(record, review.clone(), Black, source);
    }
    let games = [(&poor.1, Black), (&good.1, Black)].repeat(5);
    assert_eq!(pupil.rank(), RankEstimate::pooled(games));
    let report = PupilReport::new(&pupil);
    assert!(report.text().contains("Improving: "), "{}", report.text());
    assert!(report.json().contains(r#""direction":"improving""#));
    assert_eq!(report.html().matches(r#"<line class="mean""#).count(), 2);
}

/// Each first move of a problem, with the last comment of its line.
fn lines(record: &Record, root: NodeId, color: Color) -> Vec<(String, String)> {
    let line = |&first: &NodeId| {
        let mut last = first;
        while let Some(&next) = record.node(last).children().first() {
            last = next;
        }
        let property = if color == Black { "B" } else { "W" };
        let played = record.node(first).text(property).unwrap();
        (played, record.node(last).text("C").unwrap())
    };
    record.node(root).children().iter().map(line).collect()
}

#[test]
fn a_problem_is_the_position_before_the_mistake_with_its_answer_and_refutation() {
    let record = parse(&format!("(;PB[B\\]ob]PW[Ann]{RACE})"));
    let review = reviewed(&record);
    let mut problems = ProblemSet::default();
    for _ in 0..2 {
        problems
            .add(&record, &review, Some(White), "race.sgf")
            .unwrap();
    }
    assert_eq!(problems.len(), 1);

    let written = parse(&problems.record().unwrap().to_string());
    let problem = written.to_problem(Settings::default()).unwrap();
    assert_eq!(problem.to_move, Some(White));
    assert_eq!(
        problem.game.board().to_string(),
        review.positions[1].board.to_string()
    );
    let task = written.node(written.root()).text("C").unwrap();
    assert!(
        task.contains("race.sgf, move 2: B]ob against Ann"),
        "{task}"
    );

    assert!(task.contains("White may not retake the ko"), "{task}");
    let mark = |name| written.node(written.root()).text(name).unwrap();
    assert_eq!([mark("CR"), mark("SQ")], ["eg", "dg"]);

    let lines = lines(&written, written.root(), White);
    assert!(
        lines[0].0 == "ec" && lines[0].1.starts_with("RIGHT"),
        "{lines:?}"
    );
    let (_, blame) = lines.iter().find(|(played, _)| played == "ga").unwrap();
    assert!(
        blame.starts_with("WRONG. G7 was played in the game"),
        "{blame}"
    );
}

#[test]
fn exported_problems_are_no_games_and_follow_the_rule_for_files() {
    let game = format!("(;{RACE})");
    let folder = Folder::with(&[("in/race.sgf", &game)]);
    let export = |output: &str| folder.run(&format!("{REVIEW} in --json --problems {output}"), "");
    let first = export("in/problems.sgf");
    assert!(
        first.succeeded && first.err.contains("in in/problems.sgf"),
        "{}",
        first.err
    );
    assert_eq!(export("in/problems.sgf").out, first.out);

    let edited = folder.read("in/problems.sgf").replace("to play", "to move");
    std::fs::write(folder.path("in/problems.sgf"), &edited).unwrap();
    let refused = export("in/problems.sgf");
    assert!(refused.err.contains("edited") && refused.out.is_empty());
    assert!(export("in/race.sgf --force").err.contains("is the input"));
    assert_eq!(export("new/problems.sgf --html new").out, first.out);
    assert!(folder.path("new/problems.sgf").is_file());
    assert_eq!(export("./ann/p.sgf --html ann/pages").out, first.out);
    assert!(folder.path("ann/p.sgf").is_file());
    assert!(export("none.sgf --top 0").err.contains("No listed mistake"));
    assert_eq!(folder.read("in/problems.sgf"), edited);
    assert_eq!(folder.read("in/race.sgf"), game);
}

#[test]
fn a_folder_that_cannot_be_made_is_refused_once_and_before_any_review() {
    for (name, cause) in [
        ("in/index.sgf/pages/", "cannot write in/index.sgf/pages/"),
        ("-", "cannot be called -"),
    ] {
        let run = club().run(&format!("{REVIEW} in --html {name}"), "");
        assert!(!run.succeeded && run.out.is_empty());
        assert_eq!(run.err.lines().count(), 1, "{}", run.err);
        assert!(run.err.contains(cause), "{}", run.err);
    }
}
