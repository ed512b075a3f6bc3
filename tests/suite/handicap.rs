//! Handicap games in KataGo's protocols: which stones count, and the advantage of the side behind.

use serde_json::{Value, json};

use crate::folder::Folder;

/// The last response of `go-gtp gtp` on 9x9 under Chinese rules. Semicolons separate the commands.
fn last_response(settings: &str, commands: &str) -> String {
    let config = format!("rules=chinese,maxVisits=6,{settings}");
    let arguments = format!("gtp --size 9 --seed 1 --threads 1 -override-config {config}");
    let run = Folder::with(&[]).run(&arguments, commands.replace(';', "\n"));
    assert!(!run.out.contains('?'), "{}", run.out);
    run.out.trim_end().rsplit("\n\n").next().unwrap().to_owned()
}

/// Moves such as `b C3`, each with the handicap that KataGo 1.16.4 sees in them.
const OPENINGS: [(&str, u32); 5] = [
    ("b C3,b G7,b C7", 3),
    ("b C3,w pass,b G7,w pass,b C7", 3),
    ("b C3,b G7,b pass,b C7", 3),
    ("b C3,w pass", 0),
    ("b C3,b G7,w pass,w pass,b C7", 3),
];

/// White's points for the handicap, as `final_score` shows them on a board that is all Black's.
fn compensation(settings: &str, opening: &str) -> u32 {
    let moves = opening.replace(',', " ");
    let score = last_response(
        settings,
        &format!("komi 0;gogui-play_sequence {moves};final_score"),
    );
    81 - score.strip_prefix("= B+").unwrap().parse::<u32>().unwrap()
}

#[test]
pub fn gtp_counts_handicap_stones_as_katago_does() {
    for (opening, stones) in OPENINGS {
        assert_eq!(compensation("", opening), stones, "{opening}");
    }
    let only_placed = "assumeMultipleStartingBlackMovesAreHandicap=false";
    assert_eq!(compensation(only_placed, OPENINGS[0].0), 0);
}

#[test]
fn a_query_counts_handicap_stones_as_katago_does() {
    let mut input = String::new();
    for (opening, stones) in OPENINGS {
        let moves: Vec<Vec<&str>> = opening
            .split(',')
            .map(|pair| pair.split(' ').collect())
            .collect();
        for (bonus, komi) in [("N", 0), ("0", stones)] {
            let query = json!({
                "id": opening, "boardXSize": 9, "boardYSize": 9, "rules": "chinese", "maxVisits": 2,
                "moves": moves, "whiteHandicapBonus": bonus, "komi": komi,
            });
            input += &format!("{query}\n");
        }
    }
    let run = Folder::with(&[]).run("analysis --threads 1 -analysis-threads 1", input);
    let results: Vec<Value> = run.json_lines();
    assert_eq!(results.len(), 2 * OPENINGS.len());
    for pair in results.chunks(2) {
        assert_eq!(pair[0], pair[1]);
    }
}

#[test]
pub fn the_side_far_behind_gets_an_advantage_unless_that_is_switched_off() {
    let off = "dynamicPlayoutDoublingAdvantageCapPerOppLead=0";
    for (commands, is_behind) in [
        ("komi 0.5;fixed_handicap 4;kata-search_analyze w", true),
        ("komi 40;kata-search_analyze b", true),
        ("komi 40;play b E5;kata-search_analyze w", false),
        ("komi 7.5;kata-search_analyze b", false),
    ] {
        let between_equals = last_response(off, commands);
        assert_eq!(
            last_response("", commands) != between_equals,
            is_behind,
            "{commands}"
        );
        // As in KataGo, a fixed advantage takes its place, even one of 0.
        let fixed = last_response("playoutDoublingAdvantage=0", commands);
        assert_eq!(fixed, between_equals, "{commands}");
    }
}
