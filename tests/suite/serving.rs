//! What a bot needs that is left on a server: logs, chat, lag, and an end when its client is gone.

use std::io::Write;

use crate::folder::{Folder, Run};
use crate::helpers::{ask, engine};

const QUERY: &str = r#"{"id":"q","boardXSize":5,"boardYSize":5,"rules":"aga","moves":[]}"#;

/// With 9 visits. The lines of input are separated by semicolons.
fn run(subcommand: &str, config: &str, input: &str) -> (Folder, Run) {
    let folder = Folder::with(&[("a.cfg", &format!("maxVisits = 9\n{config}"))]);
    let arguments = format!("{subcommand} -config a.cfg --size 7 --seed 1 --threads 1");
    let run = folder.run(&arguments, input.replace(';', "\n"));
    (folder, run)
}

/// The log of such a run, without time stamps.
fn log(subcommand: &str, config: &str, input: &str) -> String {
    let config = format!("logFile = a.log\nlogTimeStamp = false\n{config}");
    run(subcommand, &config, input).0.read("a.log")
}

/// The one entry of a folder.
fn only_entry(folder: &std::path::Path) -> std::path::PathBuf {
    let entries: Vec<_> = folder.read_dir().unwrap().collect();
    assert_eq!(entries.len(), 1);
    entries[0].as_ref().unwrap().path()
}

#[test]
pub fn the_log_goes_where_the_config_says() {
    let config = "logFile = a.log\nlogDir = runs\nlogDirDated = days\nlogToStderr = true";
    let (folder, run) = run("gtp", config, "");
    let log = folder.read("a.log");
    let in_folder = only_entry(&folder.path("runs"));
    let in_dated_folder = only_entry(&only_entry(&folder.path("days")));
    for path in [in_folder, in_dated_folder] {
        assert_eq!(std::fs::read_to_string(path).unwrap(), log);
    }
    let last_line = log.lines().last().unwrap();
    assert!(last_line.ends_with("Z: go-gtp ends"), "{log}");
    assert!(run.err.contains(last_line), "{}", run.err);
    assert_eq!(run.err.matches("GTP ready").count(), 1, "{}", run.err);

    folder.run("gtp -config a.cfg", "");
    let longer = folder.read("a.log");
    assert!(longer.len() > log.len() && longer.starts_with(&log));
}

#[test]
pub fn each_key_adds_its_lines_to_the_log() {
    let commands = "7 play b C3;fly;kata-genmove_analyze w";
    let queries = format!("{QUERY};nonsense");
    for (subcommand, key, lines) in [
        ("gtp", "logConfigContents", "\nSetting: maxVisits = 9\n"),
        (
            "gtp",
            "logAllGTPCommunication",
            "\nController: 7 play b C3\nEngine: =7\nController: fly\nEngine: ? unknown command\n\
             Controller: kata-genmove_analyze w\nEngine: =\nEngine: play ",
        ),
        ("gtp", "logSearchInfo", "\nSearch: White chooses "),
        ("analysis", "logSearchInfo", "\nSearch: query \"q\", turn 0"),
        ("analysis", "logAllRequests", "\nRequest: nonsense\n"),
        ("analysis", "logAllResponses", "\nResponse: {\"id\":\"q\""),
        ("analysis", "logErrorsAndWarnings", "\nResponse: {\"error\""),
    ] {
        let input = if subcommand == "gtp" {
            commands
        } else {
            &queries
        };
        for is_on in [true, false] {
            let log = log(subcommand, &format!("{key} = {is_on}"), input);
            assert_eq!(log.contains(lines), is_on, "{key} = {is_on}:\n{log}");
        }
    }
}

#[test]
fn the_log_has_the_warnings_and_the_cause_of_a_failed_start() {
    let log = log("gtp --model missing.gz", "maxVisist = 3", "");
    assert!(log.contains("\nWarning: a.cfg, line 4: maxVisist"), "{log}");
    let last_line = log.lines().last().unwrap();
    assert!(last_line.starts_with("Error: ") && last_line.contains("missing.gz"));
}

#[test]
fn a_client_cannot_put_escape_codes_into_the_log() {
    let log = log("analysis", "logAllRequests = true", "a\u{1b}[2J\rb");
    assert!(log.contains("\nRequest: a [2J b\n"), "{log}");
}

#[test]
fn a_log_that_cannot_be_written_is_reported_and_harms_nothing() {
    for config in ["logFile = a.cfg", "logFile = no/a.log", "logDir = a.cfg"] {
        let (folder, run) = run("gtp", config, "name");
        assert_eq!(run.out, "= KataGo\n\n");
        assert!(run.err.contains("cannot write the log"), "{}", run.err);
        assert!(folder.read("a.cfg").ends_with(config));
    }
}

#[test]
fn a_log_never_goes_into_an_included_config() {
    let included = "logFile = b.cfg";
    let folder = Folder::with(&[("a.cfg", "@include b.cfg"), ("b.cfg", included)]);
    let run = folder.run("gtp -config a.cfg", "");
    assert!(run.err.contains("it is a config file"), "{}", run.err);
    assert_eq!(folder.read("b.cfg"), included);
}

#[cfg(unix)]
#[test]
fn a_named_pipe_that_nobody_reads_does_not_hold_up_the_start() {
    let folder = Folder::with(&[]);
    let mut mkfifo = std::process::Command::new("mkfifo");
    assert!(mkfifo.arg(folder.path("pipe")).status().unwrap().success());
    let run = folder.run("gtp -override-config logFile=pipe", "name");
    assert_eq!(run.out, "= KataGo\n\n");
    assert!(run.err.contains("cannot write the log"), "{}", run.err);
}

#[cfg(unix)]
#[test]
fn a_tilde_in_the_path_of_a_log_is_the_home_folder() {
    let folder = Folder::with(&[]);
    let mut command = folder.command("gtp -override-config logDir=~/logs");
    Run::of(command.env("HOME", folder.path("home")), "");
    assert_eq!(folder.names(), ["home"]);
    assert!(only_entry(&folder.path("home/logs")).is_file());
}

#[test]
fn a_path_that_is_not_in_utf_8_is_refused() {
    let folder = Folder::with(&[]);
    std::fs::write(folder.path("a.cfg"), b"# caf\xe9\nlogDir = Jos\xe9").unwrap();
    let run = folder.run("gtp -config a.cfg", "");
    assert!(run.err.contains("line 2: logDir must be"), "{}", run.err);
    assert_eq!(folder.names(), ["a.cfg"]);
}

#[test]
fn a_log_with_nowhere_to_go_is_reported() {
    let is_reported = |config| run("gtp", config, "").1.err.contains("log keys are unused");
    assert!(is_reported("logAllGTPCommunication = true"));
    assert!(!is_reported("logAllGTPCommunication = false"));
    assert!(!is_reported("logSearchInfo = true\nlogToStderr = true"));
}

#[test]
fn analysis_reports_the_flags_that_it_has_no_use_for() {
    let report = |flags: &str| Folder::with(&[]).run(&format!("analysis {flags}"), "").err;
    assert!(report("--rank 5k").contains("--rank are unused"));
    assert!(report("--komi 3").contains("--komi and --rules are unused"));
    assert!(!report("--visits 3").contains("unused"));
}

#[test]
fn the_chat_for_ogs_names_the_move_that_a_rank_plays() {
    let folder = Folder::with(&[]);
    let arguments = "gtp --rank 20k --size 9 --seed 1 -override-config ogsChatToStderr=true";
    let run = folder.run(arguments, "genmove b\ngenmove w\n".repeat(5));
    let played: Vec<&str> = run
        .out
        .split(['=', ' ', '\n'])
        .filter(|word| !word.is_empty())
        .collect();
    let variations = run.err.lines().filter_map(|line| line.split_once(" PV "));
    let named: Vec<&str> = variations
        .filter_map(|(_, moves)| moves.split(' ').next())
        .collect();
    assert_eq!(named, played);
}

#[test]
fn kgs_chat_tells_how_the_game_stands_and_keeps_out_of_other_talk() {
    let mut engine = engine("komi 40");
    assert!(ask(&mut engine, "kgs-chat game ann winrate").contains("not moved"));
    ask(&mut engine, "genmove b");
    let outlook = ask(&mut engine, "kgs-chat game ann Winrate?");
    assert!(
        outlook.contains("Black") && outlook.ends_with("points behind."),
        "{outlook}"
    );
    assert!(ask(&mut engine, "kgs-chat private ann hi there").contains("winrate"));
    assert!(engine.handle("kgs-chat game ann hi there").starts_with('?'));
}

#[test]
fn kgs_chat_is_listed_only_on_request() {
    let is_listed = |flags| {
        Folder::with(&[])
            .run(flags, "list_commands")
            .out
            .contains("kgs-chat")
    };
    assert!(is_listed("--kgs-chat"));
    assert!(!is_listed(""));
}

#[test]
pub fn the_lag_buffer_comes_off_a_move_in_sudden_death() {
    let searches = |lag: u32| {
        let commands = format!("level 7;time_settings 3000 0 0;kata-set-param lagBuffer {lag}");
        ask(&mut engine(&commands), "kata-search_analyze b").contains("info move")
    };
    assert!(searches(0));
    assert!(!searches(100));
}

/// Were it to search on, this would not return for hours.
#[cfg(unix)]
#[test]
fn a_search_ends_when_its_client_has_closed_both_pipes() {
    let endless_query = QUERY
        .replace(":5,", ":19,")
        .replace('}', r#","maxVisits":8000000}"#);
    for (arguments, line) in [
        ("--visits 8000000", "genmove b"),
        ("analysis", &endless_query),
    ] {
        let folder = Folder::with(&[]);
        let mut child = folder
            .command(&format!("{arguments} --threads 1"))
            .spawn()
            .unwrap();
        writeln!(child.stdin.take().unwrap(), "{line}").unwrap();
        drop(child.stdout.take());
        assert!(child.wait().unwrap().success());
    }
}
