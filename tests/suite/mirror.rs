//! Mirror Go: an opponent who answers each move on the point opposite the centre.

use go_gtp::gtp::Engine;
use serde_json::{Value, json};

use crate::folder::Folder;
use crate::helpers::{ask, at, engine};

/// Black has the centre, and has copied six moves.
const COPIED: &str = "E5 C3 G7 C7 G3 C5 G5 E3 E7 B2 H8 B8 H2";

fn opposite(point: &str, side: usize) -> String {
    let vertex = at(point);
    let image = go_gtp::board::Vertex::new(side - 1 - vertex.column(), side - 1 - vertex.row());
    image.unwrap().to_string()
}

/// Whether the bot gets a stone ahead of a copier within twenty moves.
fn breaks_mirror(engine: &mut Engine, color: &str, copier: &str) -> bool {
    let stones_ahead = |engine: &mut Engine| {
        let mut stones = |color| {
            ask(engine, &format!("list_stones {color}"))
                .split_whitespace()
                .count()
        };
        stones(color) as isize - stones(copier) as isize
    };
    let ahead_at_first = stones_ahead(engine);
    for _ in 0..20 {
        let choice = ask(engine, &format!("genmove {color}"));
        if choice == "pass" || choice == "resign" {
            break;
        }
        let copy = opposite(&choice, engine.size().side());
        engine.handle(&format!("play {copier} {copy}"));
        if stones_ahead(engine) > ahead_at_first {
            return true;
        }
    }
    false
}

#[test]
fn a_searching_level_captures_the_copiers_centre() {
    let mut engine = engine("level 7;kgs-rules chinese;komi 0;play b E5");
    assert!(breaks_mirror(&mut engine, "w", "b"));
    assert!(!ask(&mut engine, "list_stones b").contains("E5"));
}

#[test]
fn black_breaks_a_mirror_on_a_board_with_no_centre() {
    assert!(breaks_mirror(&mut engine("level 7;boardsize 8"), "b", "w"));
}

/// The candidates of White's search after these moves, with no komi.
fn search(moves: &str, settings: &str, command: &str) -> String {
    let mut engine = engine(&format!("level 7;kgs-rules chinese;komi 0;{settings}"));
    for (point, color) in moves.split(' ').zip(["b", "w"].iter().cycle()) {
        ask(&mut engine, &format!("play {color} {point}"));
    }
    ask(&mut engine, command)
}

#[test]
pub fn play_and_analysis_each_have_their_key() {
    let changes = |setting: &str, command: &str| {
        let setting = format!("kata-set-param {setting}");
        search(COPIED, &setting, command) != search(COPIED, "", command)
    };
    assert!(changes("genmoveAntiMirror false", "kata-search_analyze w"));
    assert!(!changes("genmoveAntiMirror true", "kata-search_analyze w"));
    assert!(changes("antiMirror false", "kata-search_analyze w"));
    assert!(changes("antiMirror true", "kata-analyze w"));
    assert!(!changes("genmoveAntiMirror true", "kata-analyze w"));
}

#[test]
fn nothing_changes_unless_the_opponent_is_copying_and_would_gain_by_it() {
    let has_stopped = COPIED.replace("H2", "H3");
    for (moves, komi) in [("E5 C3 G7 C7 G3", 0), (&has_stopped, 0), (COPIED, 7)] {
        let with = |is_on: bool| {
            let settings = format!("komi {komi};kata-set-param genmoveAntiMirror {is_on}");
            search(moves, &settings, "kata-search_analyze w")
        };
        assert_eq!(with(true), with(false), "{moves}");
    }
}

#[test]
fn a_query_that_asks_for_it_gets_a_move_against_the_centre_first() {
    let moves: Vec<Value> = (["B", "W"].iter().cycle().zip(COPIED.split(' ')))
        .map(|(color, point)| json!([color, point]))
        .collect();
    let query = json!({
        "id": "q", "boardXSize": 9, "boardYSize": 9, "rules": "chinese", "komi": 0,
        "moves": moves, "maxVisits": 30, "overrideSettings": { "antiMirror": true },
    });
    let run = Folder::with(&[]).run("analysis --threads 1", query.to_string());
    let best = &run.json_lines()[0]["moveInfos"][0]["move"];
    assert!(
        ["D5", "F5", "E4", "E6"].iter().any(|point| best == point),
        "{best}"
    );
}
