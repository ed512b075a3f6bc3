//! The files in `data/0.1.0` were written by that release, and must open whole in every later one.

use go_gtp::game::{Game, GameResult, Settings};
use go_gtp::sgf::Record;

use crate::helpers::points;

const LOG: &str = include_str!("../data/0.1.0/game.json");

fn check_whole(game: &Game) {
    let result: GameResult = serde_json::from_str(include_str!("../data/0.1.0/result.json")).unwrap();
    let marking = game.marking().unwrap();
    assert_eq!((game.result(), game.handicap(), game.moves().count(), game.disputes()), (Some(result), 2, 19, 1));
    assert_eq!((marking.dead_points(), marking.seki_points()), (points("B4"), points("G1")));
}

#[test]
fn its_event_log_opens_and_is_written_back_unchanged() {
    let game = Game::from_json(LOG).unwrap();
    check_whole(&game);
    assert_eq!(game.to_json(), LOG.trim());
}

#[test]
fn its_marked_record_opens() {
    let record = Record::parse(include_bytes!("../data/0.1.0/marked.sgf")).unwrap();
    check_whole(&record.to_game(Settings::default()).unwrap());
}

#[test]
fn its_saved_game_resumes() {
    let saved = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/0.1.0/saved.sgf");
    let output =
        std::process::Command::new(env!("CARGO_BIN_EXE_go-gtp")).args(["play", "--resume", saved]).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("You are Black against go-gtp level 3") && text.contains("Black, move 5>"), "{text}");
}
