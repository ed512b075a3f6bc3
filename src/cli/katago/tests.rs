//! Each of KataGo's keys reaches the bot, whether it is given at the start or later.

use clap::Parser;

use super::config_args::ConfigArgs;
use super::gtp;
use crate::board::Color;
use crate::bot::{Advantage, ResignRule};
use crate::cli::flags::EngineFlags;
use crate::gtp::Engine;
use crate::katago::Config;

/// What follows `go-gtp gtp`.
#[derive(Parser)]
struct CommandLine {
    #[command(flatten)]
    config: ConfigArgs,
    #[command(flatten)]
    flags: EngineFlags,
}

fn start(arguments: &str) -> Engine {
    let line = format!("gtp --size 7 --seed 1 {arguments}");
    let CommandLine { config, flags } = CommandLine::parse_from(line.split_whitespace());
    let config = config.read(Config::katago_gtp(), &flags).unwrap().config;
    gtp::engine(&config, &flags).unwrap()
}

#[track_caller]
fn ask(engine: &mut Engine, command: &str) -> String {
    let response = engine.handle(command);
    assert!(response.starts_with('='), "{command}: {response}");
    response
}

/// An engine that had `KEY=VALUE,...` at its start, and one that got it by `kata-set-param`.
fn both_ways(flags: &str, settings: &str) -> [Engine; 2] {
    let from_the_start = start(&format!("{flags} --override-config {settings}"));
    let mut told_later = start(flags);
    for setting in settings.split(',') {
        let command = format!("kata-set-param {}", setting.replace('=', " "));
        ask(&mut told_later, &command);
    }
    [from_the_start, told_later]
}

/// A figure of the root after the search for Black's move; none if no move was searched.
fn root_figure(engine: &mut Engine, name: &str) -> Option<f32> {
    let response = ask(engine, "kata-search_analyze b rootInfo true");
    let (_, root_info) = response.split_once("rootInfo")?;
    let mut from_name = root_info.split(' ').skip_while(|&word| word != name);
    Some(from_name.nth(1).unwrap().parse().unwrap())
}

#[test]
fn resigning_can_be_switched_off_and_on_again() {
    for mut engine in both_ways("", "allowResignation=false") {
        assert!(!engine.bot().options().resigns);
        ask(&mut engine, "kata-set-param allowResignation true");
        assert!(engine.bot().options().resigns);
    }
}

#[test]
fn the_no_resign_flag_wins() {
    for engine in both_ways("--no-resign", "allowResignation=true") {
        assert!(!engine.bot().options().resigns);
    }
}

#[test]
fn the_rule_for_resigning_reaches_the_bot() {
    let expected = ResignRule {
        threshold: -0.5,
        turns: Some(7),
        ..ResignRule::default()
    };
    for engine in both_ways("", "resignThreshold=-0.5,resignConsecTurns=7") {
        assert_eq!(engine.bot().options().tuning.resign_rule, expected);
    }
}

/// What the bot's options say, once it is seen that its evaluations use no more.
fn threads(engine: &Engine) -> usize {
    let threads = engine.bot().options().threads;
    assert!(engine.bot().scheduler().threads() <= threads);
    threads
}

#[test]
fn threads_can_be_taken_away_and_given_back() {
    let all_cores = threads(&start(""));
    for mut engine in both_ways("", "numSearchThreads=1") {
        assert_eq!(threads(&engine), 1);
        ask(&mut engine, "kata-set-param numSearchThreads 4096");
        assert_eq!(threads(&engine), all_cores);
    }
}

#[test]
fn the_threads_flag_replaces_the_config_and_caps_later_changes() {
    let mut engine = start("--threads 3 --override-config numSearchThreads=1");
    assert_eq!(threads(&engine), 3);
    ask(&mut engine, "kata-set-param numSearchThreads 8");
    assert_eq!(threads(&engine), 3);
    ask(&mut engine, "kata-set-param numSearchThreads 2");
    assert_eq!(threads(&engine), 2);
}

#[test]
fn the_tighter_of_visits_and_playouts_ends_the_search() {
    for (settings, visits) in [
        ("maxVisits=5", 5.0),
        ("maxPlayouts=6", 6.0),
        ("maxVisits=5,maxPlayouts=6", 5.0),
        ("maxVisits=7,maxPlayouts=6", 6.0),
    ] {
        for mut engine in both_ways("", settings) {
            let searched = root_figure(&mut engine, "visits");
            assert_eq!(searched, Some(visits), "{settings}");
        }
    }
}

#[test]
fn with_no_time_a_move_is_not_searched() {
    for mut engine in both_ways("", "maxVisits=5,maxTime=0") {
        assert_eq!(root_figure(&mut engine, "visits"), None);
    }
}

#[test]
fn a_strength_flag_replaces_the_limits_of_the_config() {
    let mut engine = start("--visits 12 --override-config maxVisits=5,maxPlayouts=5,maxTime=0");
    assert_eq!(root_figure(&mut engine, "visits"), Some(12.0));
}

#[test]
fn the_advantage_reaches_the_network() {
    let between_equals = root_figure(&mut start("--visits 2"), "scoreLead").unwrap();
    let expected = Advantage {
        doublings: 3.0,
        color: Some(Color::White),
    };
    let settings = "playoutDoublingAdvantage=3,playoutDoublingAdvantagePla=WHITE";
    for mut engine in both_ways("--visits 2", settings) {
        assert_eq!(engine.bot().options().tuning.advantage, Some(expected));
        assert!(root_figure(&mut engine, "scoreLead").unwrap() < between_equals);
    }
}

#[test]
fn the_parameters_of_search_and_analysis_reach_the_bot() {
    let settings = "cpuctExploration=2,analysisWideRootNoise=1,analysisIgnorePreRootHistory=false";
    for engine in both_ways("", settings) {
        let tuning = engine.bot().options().tuning;
        assert_eq!(tuning.search.cpuct_exploration, 2.0);
        assert_eq!(tuning.root_in_analysis.wide_noise, 1.0);
        assert!(!tuning.root_in_analysis.ignores_history);
    }
}

#[test]
fn a_human_profile_plays_the_moves_of_its_rank() {
    let opening = |mut engine: Engine| {
        ["b", "w", "b", "w", "b", "w"].map(|color| ask(&mut engine, &format!("genmove {color}")))
    };
    let of_rank = opening(start("--rank 18k"));
    assert_ne!(opening(start("--override-config maxVisits=40")), of_rank);
    for settings in [
        "humanSLProfile=preaz_18k,humanSLChosenMoveProp=1,maxVisits=40",
        "humanSLProfile=rank_18k,maxVisits=40",
    ] {
        for engine in both_ways("", settings) {
            assert_eq!(opening(engine), of_rank, "{settings}");
        }
    }
}
