//! Reviews and counts in each format, through the library alone.

use go_gtp::board::Color::{Black, White};
use go_gtp::bot::{Control, Instant};
use go_gtp::game::{Game, Settings};
use go_gtp::report::{CountReport, GameInfo, ReviewReport, WrongRecord, workings};
use go_gtp::review::{Review, ReviewOptions};
use go_gtp::sgf::Record;
use serde_json::{Value, json};

use crate::helpers::{WALLS, at, bot, level, play, size};

const BLUNDER: &str = "(;SZ[9]PW[Ann]WR[3k];B[ee];W[aa]C[Oops.];B[eg])";
/// Markup, a terminal's escape code, and a mark that reorders text.
const AWKWARD_NAME: &str = "</script><b>&\u{1b}[2J\u{202e}";

fn record_of(sgf: &str) -> Record {
    Record::parse(sgf.as_bytes()).unwrap()
}

fn game_of(record: &Record) -> Game {
    record.to_game(Settings::default()).unwrap()
}

fn review_of(game: &Game) -> Review {
    let mut options = ReviewOptions::default();
    options.visits = Some(2);
    options.color = Some(White);
    Review::new(&bot(level(10), |_| ()), game, &options)
}

fn parsed(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

fn with_awkward_name(sgf: &str) -> Record {
    record_of(&sgf.replacen("SZ[9]", &format!("SZ[9]PB[{AWKWARD_NAME}]"), 1))
}

#[test]
fn every_format_of_a_review_names_the_same_mistake() {
    let record = record_of(BLUNDER);
    let review = review_of(&game_of(&record));
    let report = ReviewReport::new(&record, &review).unwrap();
    let loss = format!("{:.1}", review.loss(1));
    let better = review.positions[1].best().to_string();

    let text = report.text();
    let row = text.lines().find(|line| line.contains("A9")).unwrap();
    let cells: Vec<&str> = row.split_whitespace().take(5).collect();
    assert_eq!(cells, ["2", "White", "A9", &loss, &better]);

    let json = parsed(&report.json());
    assert_eq!(json, serde_json::to_value(&report).unwrap());
    assert_eq!(json["players"]["white"]["name"], "Ann (3k)");
    assert_eq!(json["mistakes"], json!([2]));
    assert_eq!(json["moves"][1]["loss"], parsed(&loss));
    assert_eq!(json["moves"][1]["best"], better);
    assert_eq!(json.get("cut_short"), None);

    let note = format!("Oops.\n\ngo-gtp: A9 loses about {loss} points; {better} is better.");
    assert!(report.sgf().contains(&note), "{}", report.sgf());
    assert!(report.html().contains(r#""mistakes":[{"before":1,"#));
}

#[test]
fn a_note_gives_each_move_its_own_lead_and_every_format_names_the_network() {
    let record = record_of(BLUNDER);
    let review = review_of(&game_of(&record));
    let report = ReviewReport::new(&record, &review).unwrap();
    let mistake = review.mistake(1).unwrap();
    let sgf = report.sgf();
    let after_played = format!("After A9, Black leads by {:.1}.", mistake.played.black_lead);
    assert!(sgf.contains(&after_played), "{sgf}");
    let after_better = format!("leads by {:.1}.]SUGGESTED", mistake.better.black_lead.abs());
    assert!(sgf.contains(&after_better), "{sgf}");

    let json = parsed(&report.json());
    assert_eq!(json["players"]["white"]["mistakes"], json!([2]));
    assert_eq!(json["moves"][1]["lines"]["played"]["moves"][0], "A9");
    assert_eq!(json["moves"][0].get("lines"), None);
    assert!(json["moves"][1]["lead"].as_f64() > json["moves"][0]["lead"].as_f64());

    assert!(review.network.starts_with("go-gtp-"));
    assert_eq!(json["network"], review.network);
    assert!(sgf.contains(&review.network) && report.text().contains(&review.network));
}

/// The review of [`BLUNDER`], with a reason that marks E5.
fn review_with_reason() -> Review {
    let mut stored = serde_json::to_value(review_of(&game_of(&record_of(BLUNDER)))).unwrap();
    stored["details"][0]["reason"] = json!({
        "kind": "missed_kill",
        "sentence": "lets [E5] live: a pity",
        "stones": ["E5"],
    });
    serde_json::from_value(stored).unwrap()
}

#[test]
fn every_format_shows_a_reason() {
    let review = review_with_reason();
    let report = ReviewReport::new(&record_of(BLUNDER), &review).unwrap();
    assert!(
        report
            .text()
            .contains("\n      A9 lets [E5] live: a pity.\n")
    );

    let entry = &parsed(&report.json())["moves"][1];
    assert_eq!(entry["kind"], "missed_kill");
    assert_eq!(entry["sentence"], "lets [E5] live: a pity");
    assert_eq!(entry["stones"], json!(["E5"]));

    let record = report.annotated_record();
    let node = record.node(record.main_line().nth(2).unwrap());
    let comment = node.text("C").unwrap();
    assert!(comment.ends_with("go-gtp: A9 lets [E5] live: a pity."));
    assert!(node.values("TR").eq(["ee"]));
}

#[test]
fn a_new_review_takes_out_a_reason_and_its_marks_but_not_a_persons() {
    let review = review_with_reason();
    let written = |sgf: &str, review| ReviewReport::new(&record_of(sgf), review).unwrap().sgf();
    let reviewed = written(BLUNDER, &review);
    let mut nothing = ReviewOptions::default();
    nothing.moves = 0..0;
    let empty = Review::new(
        &bot(level(10), |_| ()),
        &game_of(&record_of(BLUNDER)),
        &nothing,
    );
    assert_eq!(written(&reviewed, &empty), written(BLUNDER, &empty));

    let edited = reviewed
        .replacen("a pity.]", "a pity. Why?]", 1)
        .replace("TR[ee]", "TR[ee][bb]");
    let again = written(&edited, &empty);
    assert!(again.contains("a pity. Why?]TR[bb]"), "{again}");
    assert!(!again.contains("loses about"), "{again}");

    // A point has room for one mark.
    let marked = written(&BLUNDER.replace("C[Oops.]", "TR[dd:ff]"), &review);
    assert!(!marked.contains("[ee]MARKED"), "{marked}");
    assert!(written(&marked, &empty).contains("TR[dd:ff]"));
}

#[test]
fn an_empty_list_never_denies_a_loss_that_is_shown() {
    let record = record_of(BLUNDER);
    let text = |change: fn(&mut ReviewOptions)| {
        let mut options = ReviewOptions::default();
        options.visits = Some(2);
        change(&mut options);
        let review = Review::new(&bot(level(10), |_| ()), &game_of(&record), &options);
        ReviewReport::new(&record, &review).unwrap().text()
    };
    assert!(!text(|options| options.mistakes = 0).contains("No move loses"));
    assert!(!text(|options| options.color = Some(Black)).contains("No move loses"));
    assert!(text(|options| options.moves = 0..0).contains("No reviewed move loses"));
}

#[test]
fn the_review_of_a_problem_speaks_of_the_groups_fate() {
    let record = record_of("(;SZ[19]AW[ab:db][da]AB[ac:ec][ea][eb];B[aa];W[ba])");
    let review = Review::new(
        &bot(level(10), |_| ()),
        &game_of(&record),
        &Default::default(),
    );
    let report = ReviewReport::new(&record, &review).unwrap();
    let sgf = report.sgf();
    assert!(
        sgf.contains("go-gtp: B19 is right. A19 is wrong: White lives."),
        "{sgf}"
    );
    assert!(sgf.contains("go-gtp: B19 is right: White dies."), "{sgf}");
    assert!(!sgf.contains("leads") && !sgf.contains("points"), "{sgf}");
    assert_eq!(
        ReviewReport::new(&record_of(&sgf), &review).unwrap().sgf(),
        sgf
    );
    assert_eq!(parsed(&report.json())["moves"][0]["fate"], "alive");
}

#[test]
fn a_report_on_a_reviewed_record_replaces_the_earlier_notes() {
    let record = record_of(BLUNDER);
    let review = review_of(&game_of(&record));
    let first = ReviewReport::new(&record, &review).unwrap();
    let second = ReviewReport::new(&record_of(&first.sgf()), &review).unwrap();
    assert_eq!(second.sgf(), first.sgf());
    assert_eq!(second.html(), first.html());
}

#[test]
fn a_game_with_no_record_of_its_own_is_reported_even_before_its_first_move() {
    let mut game = Game::new(Settings::new(size(9)));
    for (moves, count) in [("", 0), ("E5 A9 pass pass", 4)] {
        play(&mut game, moves);
        let review = review_of(&game);
        let report = ReviewReport::new(&Record::from_game(&game), &review).unwrap();
        let json = parsed(&report.json());
        assert_eq!(json["moves"].as_array().unwrap().len(), count);
        assert_eq!(report.html().matches(r#""stones":"#).count(), count + 1);
    }
}

#[test]
fn the_record_of_another_game_is_refused() {
    let review = review_of(&game_of(&record_of(BLUNDER)));
    for other in [
        "(;SZ[9];B[ee];W[aa])",
        "(;SZ[9];B[ee];W[ab];B[eg])",
        "(;SZ[13:9];B[ee];W[aa];B[eg])",
        "(;SZ[9];B[ee];W[ee];B[eg])",
    ] {
        let refusal = ReviewReport::new(&record_of(other), &review).err();
        assert_eq!(refusal, Some(WrongRecord), "{other}");
    }
}

#[test]
fn a_review_that_was_cut_short_says_so() {
    let record = record_of(BLUNDER);
    let bot = bot(level(10), |_| ());
    let control = Control::new().with_deadline(Instant::now());
    let options = ReviewOptions::default();
    let review = Review::with_control(&bot, &game_of(&record), &options, control).unwrap();
    let report = ReviewReport::new(&record, &review).unwrap();
    assert!(report.text().contains("The time ran out"));
    assert!(report.html().contains("The time ran out"));
    assert_eq!(parsed(&report.json())["cut_short"], true);
}

#[test]
fn a_name_stays_text_in_every_format() {
    let record = with_awkward_name(BLUNDER);
    let review = review_of(&game_of(&record));
    let reviewed = ReviewReport::new(&record, &review).unwrap();

    let record = with_awkward_name(WALLS);
    let game = game_of(&record);
    let count = CountReport::new(&mut bot(level(10), |_| ()), &game);
    let count = count.with_info(GameInfo::of(&record));

    for text in [reviewed.text(), reviewed.json(), count.text(), count.json()] {
        assert!(text.contains("<b>&"), "{text}");
        assert!(!text.contains(['\u{1b}', '\u{202e}']), "{text}");
    }
    for markup in [reviewed.html(), count.svg()] {
        assert!(markup.contains("[2J"));
        assert!(!markup.contains("<b>") && !markup.contains(['\u{1b}', '\u{202e}']));
    }
}

#[test]
fn a_count_shows_its_workings_and_where_the_record_differs() {
    let record = record_of(&WALLS.replacen("SZ[9]", "SZ[9]PB[Ben]RE[W+2]", 1));
    let game = game_of(&record);
    let report = CountReport::new(&mut bot(level(10), |_| ()), &game);
    assert_eq!(parsed(&report.json())["differs"], false);

    let report = report.with_info(GameInfo::of(&record));
    let json = parsed(&report.json());
    assert_eq!(json["dead"], json!(["B5"]));
    assert_eq!(json["marked_by"], "engine");
    assert_eq!(json["differs"], true);
    assert_eq!(
        workings(report.result()),
        "Black: 36 territory + 1 prisoners = 37\n\
         White: 27 territory + 0 prisoners + 6.5 komi = 33.5\n\
         Black wins by 3.5 points. (B+3.5)"
    );
    let text = report.text();
    assert!(text.starts_with("Ben against White, "), "{text}");
    assert!(text.contains(" 5 b o b b X O w w w 5"), "{text}");
    assert!(text.ends_with("This differs from the record, which says W+2.\n"));
    // A square for each point of territory, and one pale stone.
    assert_eq!(report.svg().matches(r#"width="10""#).count(), 36 + 27);
    assert_eq!(report.svg().matches(r#"opacity="0.4""#).count(), 1);
}

#[test]
fn a_game_that_its_players_counted_needs_no_bot() {
    let mut game = Game::new(Settings::new(size(9)));
    play(&mut game, "E5 A9 pass pass");
    game.toggle_dead(Black, at("A9")).unwrap();
    game.done(Black).unwrap();
    assert!(CountReport::of_counted_game(&game).is_none());

    game.accept(White).unwrap();
    let report = CountReport::of_counted_game(&game).unwrap();
    assert_eq!(Some(report.result()), game.result().as_ref());
    assert_eq!(parsed(&report.json())["dead"], json!(["A9"]));
}
