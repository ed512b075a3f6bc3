//! `go-gtp gtp`, with KataGo's command line.

use go_gtp::board::Size;
use go_gtp::bot::{Options, Strength};
use go_gtp::game::{Rules, Settings};
use go_gtp::gtp::Engine;

use crate::folder::{Folder, Run};
use crate::helpers::engine;

/// Black has just taken a ko at C2.
const KO: &str = "play b B1;play b A2;play b B3;play w C1;play w D2;play w C3;play w B2;play b C2";

/// On 7x7 with 9 visits, unless `config` says otherwise. The commands are separated by semicolons.
fn run(config: &str, flags: &str, commands: &str) -> Run {
    let outer = "defaultBoardSize = 7\nmaxVisits = 9\n@include b.cfg";
    let folder = Folder::with(&[("a.cfg", outer), ("b.cfg", config)]);
    let arguments = format!("gtp -config a.cfg --seed 1 --threads 1 {flags}");
    folder.run(&arguments, commands.replace(';', "\n"))
}

fn responses(run: &Run) -> Vec<&str> {
    let responses = run.out.split_terminator("\n\n");
    responses.map(str::trim_end).collect()
}

/// The last response, once it is seen that no command failed.
#[track_caller]
fn last_response(config: &str, commands: &str) -> String {
    let run = run(config, "", commands);
    assert!(!run.out.contains('?'), "{}", run.out);
    responses(&run).pop().unwrap().to_owned()
}

#[test]
fn it_answers_as_katago_and_says_what_it_is() {
    let commands = "name;version;kata-search b;genmove b";
    let run = run("ogsChatToStderr = True", "", commands);
    assert_eq!(responses(&run)[0], "= KataGo");
    assert!(responses(&run)[1].starts_with("= 1.17.2+go-gtp-"));
    // Only the move that is played gets a line of chat.
    let starts = [
        "go-gtp ",
        "Model name: go-gtp-",
        "GTP ready",
        "MALKOVICH:Visits 9 Winrate ",
    ];
    assert_eq!(run.err.lines().count(), starts.len(), "{}", run.err);
    for (line, start) in run.err.lines().zip(starts) {
        assert!(line.starts_with(start), "{line}");
    }
}

#[test]
fn the_library_answers_as_the_program_does() {
    let commands = format!(
        "name;version;kata-set-param maxVisits 9;kata-get-params;komi 401;komi 7;{KO};play w B2;\
         kata-genmove_analyze b"
    );
    let mut options = Options::default();
    options.strength = Strength::Full;
    options.seed = Some(1);
    let mut settings = Settings::new(Size::new(7).unwrap());
    settings.set_rule_set(Rules::TrompTaylor.into());
    let mut engine = Engine::in_katago_mode(options, settings);
    let output: String = commands
        .split(';')
        .map(|line| engine.handle(line))
        .collect();
    assert_eq!(output, run("", "", &commands).out);
}

#[test]
fn later_settings_win_and_unknown_ones_are_ignored() {
    // As a Windows editor would save it.
    let config = "\u{feff}rules = \"japanese\" # mine\r\nkoRule=SITUATIONAL\r\n\
        maxVisits=7\r\nmaxTime=3\r\ncudaUseFP16=no";
    let commands = "kata-get-param maxVisits;kata-get-param maxTime;get_komi;kata-get-rules";
    let run = run(config, "-override-config maxTime=,lagBuffer=2", commands);
    let responses = responses(&run);
    assert_eq!(responses[..3], ["= 7", "= 1e+20", "= 6.5"]);
    let rules = r#""ko":"SITUATIONAL","scoring":"TERRITORY""#;
    assert!(responses[3].contains(rules), "{}", responses[3]);
}

#[test]
fn a_bad_config_gets_one_line_that_names_the_cause() {
    for (config, cause) in [
        ("resignThreshold = 2", "resignThreshold"),
        ("maxVisits 5", "key = value"),
        ("@include a.cfg", "itself"),
    ] {
        let run = run(config, "", "name");
        assert!(!run.succeeded, "{config}");
        assert_eq!(run.out, "");
        assert_eq!(run.err.lines().count(), 1, "{}", run.err);
        assert!(run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn play_takes_a_retaken_ko_which_the_bare_engine_refuses() {
    let commands = format!("{KO};play w B2;list_stones b");
    assert_eq!(last_response("rules = japanese", &commands), "= B3 A2 B1");
    assert_eq!(engine(KO).handle("play w B2"), "? illegal move\n\n");
}

#[test]
fn play_takes_a_suicide_of_several_stones_and_the_game_goes_on() {
    let suicide = "play b A1;play w A2;play w B2;play w C1;play b B1";
    let black_stones =
        |commands: &str| last_response("rules = japanese", &format!("{commands};list_stones b"));
    assert_eq!(black_stones(suicide), "=");
    let again = format!("{suicide};play b B1;play b A1;undo");
    assert_eq!(black_stones(&again), "= B1");
}

#[test]
fn komi_has_katagos_range_and_may_be_forced() {
    let run = run("ignoreGTPAndForceKomi = 3", "", "komi 401;komi 9;get_komi");
    assert_eq!(responses(&run), ["? unacceptable komi", "=", "= 3.0"]);
}

#[test]
fn the_flag_beats_a_forced_komi() {
    let run = run(
        "ignoreGTPAndForceKomi = 3",
        "--komi 5",
        "get_komi;komi 9;get_komi",
    );
    assert_eq!(responses(&run), ["= 5.0", "=", "= 5.0"]);
}

#[test]
fn a_handicap_may_be_one_stone() {
    let phase = last_response("", "set_free_handicap A1;go-phase");
    assert_eq!(phase, "= play white");
}

#[test]
pub fn the_threshold_decides_on_resigning() {
    let lost_game = "komi 30;\
        gogui-play_sequence b D4 w C3 b E3 w C5 b D5 w C6 b D2 w C2 b D6 w D1;genmove b";
    let resigns = |config| last_response(config, lost_game) == "= resign";
    assert!(resigns(""));
    assert!(!resigns("resignThreshold = -1"));
    assert!(!resigns("allowResignation = false"));
}
