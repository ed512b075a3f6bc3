//! The JSON protocol, through the library and through the program.

use std::io::{self, BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout};
use std::thread;

use go_gtp::analysis::Server;
use go_gtp::bot::Options;
use serde_json::{Value, json};

use crate::folder::Folder;

/// A query of 12 visits after one move on 7x5, with these fields added or replaced.
fn query(id: &str, fields: Value) -> Value {
    let mut query = json!({
        "id": id,
        "boardXSize": 7,
        "boardYSize": 5,
        "rules": "chinese",
        "moves": [["B", "C3"]],
        "maxVisits": 12,
    });
    for (name, value) in fields.as_object().unwrap() {
        query[name] = value.clone();
    }
    query
}

fn server() -> Server {
    let mut options = Options::default();
    options.threads = 1;
    Server::new(options)
}

fn parse_lines(text: &str) -> Vec<Value> {
    let parse = |line| serde_json::from_str(line).unwrap();
    text.lines().map(parse).collect()
}

/// The one line that the library gives for a query with these fields.
fn answer(fields: Value) -> Value {
    let response = server().handle(&query("q", fields).to_string());
    assert_eq!(response.lines().count(), 1, "{response}");
    serde_json::from_str(&response).unwrap()
}

/// All that the program gives for these lines.
fn program_answers(flags: &str, lines: &[Value]) -> Vec<Value> {
    let input: String = lines.iter().map(|line| format!("{line}\r\n")).collect();
    let run = Folder::with(&[]).run(&format!("analysis --threads 1 {flags}"), input);
    assert!(run.succeeded, "{}", run.err);
    let last_note = run.err.lines().last();
    assert_eq!(last_note, Some("Started, ready to begin handling requests"));
    run.json_lines()
}

fn numbers(array: &Value) -> Vec<f64> {
    serde_json::from_value(array.clone()).unwrap()
}

fn moves(result: &Value) -> Vec<String> {
    let infos = result["moveInfos"].as_array().unwrap();
    let choice = |info: &Value| info["move"].as_str().unwrap().to_owned();
    infos.iter().map(choice).collect()
}

/// The indices that a policy marks as illegal.
fn illegal_indices(policy: &[f64]) -> Vec<usize> {
    (0..policy.len())
        .filter(|&index| policy[index] == -1.0)
        .collect()
}

/// The program, while it runs.
struct LiveServer {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl LiveServer {
    fn start() -> Self {
        let mut command = Folder::with(&[]).command("analysis --threads 1 -quit-without-waiting");
        // That folder is gone already, and none is needed.
        let mut child = command.current_dir(".").spawn().unwrap();
        Self {
            lines: BufReader::new(child.stdout.take().unwrap()).lines(),
            child,
        }
    }

    fn send(&mut self, line: &Value) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    /// Skips lines until one has this value in this field.
    fn next_with(&mut self, field: &str, value: impl Into<Value>) -> Value {
        let value = value.into();
        loop {
            let line = self.lines.next().unwrap().unwrap();
            let line: Value = serde_json::from_str(&line).unwrap();
            if line[field] == value {
                return line;
            }
        }
    }
}

#[test]
fn arrays_run_from_the_top_left_and_mark_illegal_points() {
    let result = answer(json!({
        "initialStones": [["B", "B5"], ["B", "A4"], ["B", "B4"]],
        "moves": [],
        "includePolicy": true,
        "includeOwnership": true,
    }));
    assert_eq!(result["rootInfo"]["currentPlayer"], "W");
    assert_eq!(result["rootInfo"]["visits"], 12);

    let policy = numbers(&result["policy"]);
    let legal_total: f64 = policy.iter().filter(|&&prior| prior > 0.0).sum();
    assert_eq!(policy.len(), 7 * 5 + 1);
    // A5 would be suicide, and the other three are occupied.
    assert_eq!(illegal_indices(&policy), [0, 1, 7, 8]);
    assert!((legal_total - 1.0).abs() < 1e-4);

    let ownership = numbers(&result["ownership"]);
    assert_eq!(ownership.len(), 7 * 5);
    assert!(ownership[0] > 0.5);
}

#[test]
fn a_change_of_side_turns_the_figures_and_keeps_the_order() {
    let reported_as = |side| {
        answer(json!({
            "overrideSettings": { "reportAnalysisWinratesAs": side },
            "includeMovesOwnership": true,
        }))
    };
    let for_black = reported_as("BLACK");
    let for_white = reported_as("SIDETOMOVE");
    assert_eq!(moves(&for_black), moves(&for_white));
    for (pointer, sum) in [
        ("/rootInfo/winrate", 1.0),
        ("/moveInfos/0/lcb", 1.0),
        ("/rootInfo/scoreLead", 0.0),
        ("/moveInfos/0/utility", 0.0),
        ("/moveInfos/0/ownership/3", 0.0),
    ] {
        let figure = |result: &Value| result.pointer(pointer).unwrap().as_f64().unwrap();
        let error = figure(&for_black) + figure(&for_white) - sum;
        assert!(error.abs() < 1e-6, "{pointer}");
    }
}

#[test]
fn the_program_gives_the_librarys_result_whatever_runs_beside_it() {
    let turns = json!({ "moves": [["B", "C3"], ["W", "E3"]], "analyzeTurns": [2, 0, 1, 1] });
    let other = query("other", json!({ "boardYSize": 7 }));
    let lines = program_answers("-analysis-threads 4", &[other, query("q", turns)]);
    assert_eq!(lines.len(), 4);
    assert!(lines.contains(&answer(json!({}))));
}

#[test]
fn a_server_answers_a_stream_on_another_thread() {
    let input = format!("{}\n\nnonsense", query("q", json!({})));
    let mut server = server();
    let serve = move || {
        let mut output = Vec::new();
        server.run(input.as_bytes(), &mut output).unwrap();
        String::from_utf8(output).unwrap()
    };
    let lines = parse_lines(&thread::spawn(serve).join().unwrap());
    assert_eq!(lines.len(), 2);
    assert!(lines.contains(&answer(json!({}))));
    assert!(lines.iter().any(|line| line["error"].is_string()));
}

#[test]
fn a_closed_output_ends_even_an_endless_query() {
    let endless = json!({ "maxVisits": 10_000_000, "reportDuringSearchEvery": 0.001 });
    let input = query("q", endless).to_string();
    let no_room: &mut [u8] = &mut [];
    let mut server = server();
    let error = server.run(input.as_bytes(), no_room).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::WriteZero);
    // Nothing of that query is left to answer.
    assert_eq!(server.handle(""), "");
}

#[test]
fn higher_priorities_go_first() {
    let turns = json!({
        "moves": [["B", "C3"], ["W", "E3"]],
        "analyzeTurns": [0, 1, 2],
        "priorities": [0, 5, -1],
    });
    let lines = program_answers("-analysis-threads 1", &[query("q", turns)]);
    let order: Vec<&Value> = lines.iter().map(|line| &line["turnNumber"]).collect();
    assert_eq!(order, [1, 0, 2]);
}

#[test]
fn a_bad_field_is_named_in_its_error() {
    for (field, value, cause) in [
        ("boardXSize", json!(29), "from 2 to 25"),
        ("maxVisits", json!(8.0), "an integer"),
        ("komi", json!(6.3), "a multiple of 0.5"),
        ("rules", json!("chess"), "chess"),
        ("analyzeTurns", json!([2]), "from 0 to 1"),
        ("analyzeTurns", json!([]), "at least one turn"),
        ("priorities", json!([2]), "Needs analyzeTurns"),
        ("moves", json!([["B", "C3"], ["W", "c3"]]), "move 1: C3"),
        ("overrideSettings", json!({ "maxTime": -1 }), "maxTime"),
    ] {
        let line = answer(json!({ field: value }));
        assert_eq!(line["id"], "q");
        assert_eq!(line["field"], field);
        assert!(line["error"].as_str().unwrap().contains(cause), "{line}");
    }
}

#[test]
fn the_program_goes_on_after_errors_and_answers_despite_a_warning() {
    let bad_profile = json!({ "overrideSettings": { "humanSLProfile": "rank_0k" } });
    let misspelt = json!({ "colour": 1 });
    let requests = [query("bad", bad_profile), json!([1]), query("q", misspelt)];
    let lines = program_answers("", &requests);
    assert_eq!(lines.len(), 4);
    assert!(lines[0]["error"].is_string());
    assert!(lines[1]["error"].is_string());
    assert!(lines[2]["warning"].is_string());
    assert_eq!(lines[3], answer(json!({})));
}

#[test]
fn moves_are_avoided_and_allowed() {
    let candidates = |field: &str, points: &[&str]| {
        let entry = json!({ "player": "W", "moves": points, "untilDepth": 1 });
        moves(&answer(json!({ field: [entry] })))
    };
    let best = candidates("avoidMoves", &[]).remove(0);
    assert!(!candidates("avoidMoves", &[&best]).contains(&best));
    // C3 is occupied.
    assert_eq!(candidates("allowMoves", &["A1", "C3"]), ["A1"]);
    assert!(candidates("allowMoves", &["C3"]).is_empty());
}

#[test]
fn with_no_move_allowed_the_root_keeps_the_networks_value() {
    let occupied = json!({ "player": "W", "moves": ["C3"], "untilDepth": 1 });
    let root = &answer(json!({ "allowMoves": [occupied] }))["rootInfo"];
    assert_eq!(root["scoreLead"], root["rawLead"]);
}

#[test]
fn endless_queries_starve_no_other_of_any_priority() {
    let mut server = LiveServer::start();
    let endless = |priority: i32| {
        json!({
            "boardXSize": 19,
            "boardYSize": 19,
            "maxVisits": 10_000_000,
            "priority": priority,
            "reportDuringSearchEvery": 0.01,
        })
    };
    for (id, priority) in [("first", 9), ("second", 9), ("third", 0)] {
        server.send(&query(id, endless(priority)));
        assert_eq!(server.next_with("id", id)["isDuringSearch"], true);
    }
    server.send(&query("short", json!({ "priority": -9 })));
    assert_eq!(server.next_with("isDuringSearch", false)["id"], "short");
    assert!(server.child.wait().unwrap().success());
}

#[test]
fn there_is_a_move_with_no_time_and_after_two_passes() {
    let no_time = json!({ "maxVisits": 1_000_000, "overrideSettings": { "maxTime": 0 } });
    let two_passes = json!({ "moves": [["B", "pass"], ["W", "pass"]], "maxVisits": 2 });
    assert!(!moves(&answer(no_time)).is_empty());
    assert!(!moves(&answer(two_passes)).is_empty());
}

#[test]
fn a_profile_adds_the_human_policy() {
    let policy = |profile| {
        let result = answer(json!({ "overrideSettings": { "humanSLProfile": profile } }));
        numbers(&result["humanPolicy"])
    };
    let index_of_c3 = 2 * 7 + 2;
    assert_eq!(illegal_indices(&policy("rank_20k")), [index_of_c3]);
    assert_ne!(policy("rank_20k"), policy("rank_1d"));
}

#[test]
fn an_override_without_effect_gets_a_warning() {
    let settings = json!({ "useEvalCache": true, "wideRootNois": 1, "cudaUseFP16": true });
    let request = query("q", json!({ "overrideSettings": settings }));
    let lines = parse_lines(&server().handle(&request.to_string()));
    assert_eq!(lines[1..], [answer(json!({}))]);
    assert_eq!(lines[0]["field"], "overrideSettings");
    let warning = lines[0]["warning"].as_str().unwrap();
    assert!(warning.starts_with("useEvalCache is unused: "), "{warning}");
    assert!(warning.ends_with("(is wideRootNoise meant?)"), "{warning}");
}

#[test]
fn the_root_policy_temperature_is_a_power_of_the_priors() {
    let policy = |temperature: f64| {
        let fields = json!({ "rootPolicyTemperature": temperature, "includePolicy": true });
        numbers(&answer(fields)["policy"])
    };
    let usual = policy(1.0);
    let flat = policy(2.0);
    let usual_odds = usual[0] / usual[9];
    assert!(((flat[0] / flat[9]).powi(2) / usual_odds - 1.0).abs() < 1e-3);
}

#[test]
fn an_endless_query_holds_up_no_other_and_ends_when_told() {
    let visits = |result: Value| result["rootInfo"]["visits"].as_u64().unwrap();
    let mut server = LiveServer::start();
    let endless = json!({
        "maxVisits": 10_000_000,
        "priority": 9,
        "reportDuringSearchEvery": 0.01,
    });
    server.send(&query("endless", endless));
    let visits_at_first = visits(server.next_with("isDuringSearch", true));

    server.send(&query("short", json!({})));
    assert_eq!(server.next_with("isDuringSearch", false)["id"], "short");

    let terminate = json!({
        "id": "t",
        "action": "terminate",
        "terminateId": "endless",
        "extra": [1],
    });
    server.send(&terminate);
    assert_eq!(server.next_with("id", "t"), terminate);
    assert!(visits(server.next_with("isDuringSearch", false)) >= visits_at_first);

    // Waiting closes the input, which drops this one.
    server.send(&query("dropped", json!({ "maxVisits": 10_000_000 })));
    assert!(server.child.wait().unwrap().success());
}

#[test]
fn a_bad_setting_stops_the_start_so_that_the_clients_show_it() {
    let folder = Folder::with(&[("a.cfg", "cudaDevice = x\nmaxVisits = many\n")]);
    let run = folder.run("analysis -config a.cfg", "");
    assert_eq!(run.status, Some(3));
    assert_eq!(run.err.lines().count(), 1, "{}", run.err);
    for word in ["error", "exception", "a.cfg, line 2", "maxVisits"] {
        assert!(run.err.contains(word), "{}", run.err);
    }
}
