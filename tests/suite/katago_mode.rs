//! `go-gtp gtp`, with KataGo's command line.

use go_gtp::board::Size;
use go_gtp::bot::{Options, Strength};
use go_gtp::game::{Rules, Settings};
use go_gtp::gtp::Engine;

use crate::folder::{Folder, Run};
use crate::helpers::{ask, engine};

/// Black has just taken a ko at C2.
const KO: &str = "play b B1;play b A2;play b B3;play w C1;play w D2;play w C3;play w B2;play b C2";
/// Black, to move, is about 30 points behind after ten moves.
const LOST_GAME: &str =
    "komi 30;gogui-play_sequence b D4 w C3 b E3 w C5 b D5 w C6 b D2 w C2 b D6 w D1";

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
fn later_settings_win() {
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
    let resigns = |config| last_response(config, &format!("{LOST_GAME};genmove b")) == "= resign";
    assert!(resigns(""));
    assert!(!resigns("resignThreshold = -1"));
    assert!(!resigns("allowResignation = false"));
}

#[test]
pub fn the_other_keys_of_resigning_forbid_it_at_every_strength() {
    let commands = format!("{LOST_GAME};komi 45;genmove b");
    for flags in ["", "--visits 9"] {
        let resigns = |config| run(config, flags, &commands).out.contains("resign");
        assert!(resigns(
            "resignConsecTurns = 2\nresignMinScoreDifference = 5"
        ));
        assert!(resigns("resignMinMovesPerBoardArea = 0.2"));
        assert!(!resigns("resignConsecTurns = 7"));
        assert!(!resigns("resignMinScoreDifference = 100"));
        assert!(!resigns("resignMinMovesPerBoardArea = 0.25"));
    }
}

#[test]
fn a_human_profile_resigns_by_the_config_and_as_early_as_it_allows() {
    let config = "humanSLProfile = rank_20k\nhumanSLChosenMoveProp = 1\nresignConsecTurns = 1";
    let commands = "komi 45;play b D4;play w C3;genmove b";
    assert_ne!(last_response(config, commands), "= resign");
    let config = format!("{config}\nresignMinMovesPerBoardArea = 0");
    assert_eq!(last_response(&config, commands), "= resign");
}

#[test]
pub fn a_search_is_shorter_after_passes_and_in_a_won_game() {
    // A temperature keeps a search from ending as soon as it is decided.
    let config = "maxVisits = 40\nchosenMoveTemperature = 1\nsearchFactorAfterOnePass = 0.5\n\
        searchFactorAfterTwoPass = 0.25\nsearchFactorWhenWinning = 0.1";
    let visits = |threshold: f32, moves: &str| -> u32 {
        let config = format!("{config}\nsearchFactorWhenWinningThreshold = {threshold}");
        let commands = format!("{moves};kata-search_analyze w rootInfo true");
        let report = last_response(&config, &commands);
        let (_, root) = report.split_once("rootInfo visits ").unwrap();
        root.split(' ').next().unwrap().parse().unwrap()
    };
    assert_eq!(visits(1.0, "gogui-play_sequence b pass w D4 b C3"), 40);
    assert_eq!(visits(1.0, "gogui-play_sequence b C3 w D4 b pass"), 20);
    assert_eq!(visits(1.0, "gogui-play_sequence b pass w D4 b pass"), 10);
    let won_game = format!("{LOST_GAME};komi 45;play b E1");
    assert_eq!(visits(1.0, &won_game), 40);
    assert!(visits(0.5, &won_game) < 20);
}

#[test]
pub fn the_config_limits_the_threads() {
    let mut options = Options::default();
    options.threads = 3;
    let mut engine = Engine::in_katago_mode(options, Settings::new(Size::new(5).unwrap()));
    for key in ["numSearchThreads", "numSearchThreadsPerAnalysisThread"] {
        let flags = format!("gtp --size 5 -override-config {key}=1000");
        let run = Folder::with(&[]).run(&flags, "kata-get-param numSearchThreads");
        assert_eq!(responses(&run), ["= 1000"]);
    }
    ask(&mut engine, "kata-set-param numSearchThreads 2");
    assert_eq!(engine.bot().options().threads, 2);
}

#[test]
pub fn a_seed_in_the_config_makes_play_reproducible() {
    let game = |seed: &str| {
        let settings = format!("maxVisits=1,chosenMoveTemperature=5,searchRandSeed={seed}");
        let flags = format!("gtp --size 9 --threads 1 -override-config {settings}");
        Folder::with(&[])
            .run(&flags, "genmove b\ngenmove w\n".repeat(3))
            .out
    };
    assert_eq!(game("hijklmn"), game("hijklmn"));
    assert_ne!(game("hijklmn"), game("abcdefg"));
}

#[test]
pub fn analysis_has_settings_of_the_root_that_play_does_not_share() {
    let outputs = |setting: &str| {
        let mut engine = engine(&format!(
            "boardsize 7;play b C3;play w E4;kata-set-param {setting}"
        ));
        ["kata-search_analyze b", "kata-analyze b"].map(|command| ask(&mut engine, command))
    };
    let [usual_play, usual_analysis] = outputs("analysisWideRootNoise 0");
    for setting in [
        "analysisWideRootNoise 1",
        "analysisIgnorePreRootHistory true",
    ] {
        let [play, analysis] = outputs(setting);
        assert_eq!(play, usual_play);
        assert_ne!(analysis, usual_analysis);
    }
}

#[test]
fn a_setting_without_effect_is_reported_wherever_it_is_given() {
    let config = "cudaUseFP16 = no\nuseGraphSearch = true\nmaxVists = 5\nnumAnalysisThreads = 3";
    let commands = "kata-set-param useEvalCache true;kata-get-param useEvalCache;\
        kata-set-param rules japanese;kata-set-param maxVists 5";
    let run = run(config, "--param avoidMYTDaggerHack=true", commands);
    let refusal = r#"? "maxVists" is not a parameter (is maxVisits meant?)"#;
    assert_eq!(responses(&run), ["=", "= true", "=", refusal]);
    let reports: Vec<&str> = run
        .err
        .lines()
        .filter(|line| line.contains("unused"))
        .collect();
    let expected = [
        "b.cfg, line 2: useGraphSearch is unused: the search is a tree",
        "line 3: maxVists is unused: there is no such key (is maxVisits meant?)",
        "line 4: numAnalysisThreads is unused: only `analysis` reads it",
        "avoidMYTDaggerHack is unused",
        "useEvalCache is unused",
        "rules is unused: it is read only at the start",
    ];
    assert_eq!(reports.len(), expected.len(), "{}", run.err);
    for (report, text) in reports.iter().zip(expected) {
        assert!(report.contains(text), "{report}");
    }
}

#[test]
fn the_mean_of_all_symmetries_treats_the_corners_alike() {
    let config = "rootNumSymmetriesToSample = 8\nrootSymmetryPruning = false\nmaxVisits = 5";
    let report = last_response(config, "kata-search_analyze b allow b C3,C5,E3,E5 1");
    let priors = report.split(" prior ").skip(1);
    let priors: Vec<f32> = priors
        .map(|rest| rest.split(' ').next().unwrap().parse().unwrap())
        .collect();
    assert!(priors.len() > 1, "{report}");
    assert!(
        priors.iter().all(|prior| (prior - priors[0]).abs() < 1e-5),
        "{report}"
    );
}
