//! Human-style play with search, with the embedded human-style network and with a given one.

use go_gtp::analysis::Server;
use go_gtp::bot::{Options, Strength};
use go_gtp::game::Settings;
use go_gtp::gtp::Engine;
use go_gtp::net::Network;
use serde_json::{Value, json};

use crate::folder::Folder;
use crate::helpers::{ask, size};
use crate::random_network::{Form, Shape};

const SIDE: usize = 9;

/// Of random weights, so every part of a profile changes its outputs.
fn given_network() -> Network {
    Network::from_reader(&Shape::HUMAN.file(Form::Binary)[..]).unwrap()
}

fn options(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    options.strength = Strength::Full;
    options.seed = Some(1);
    options.threads = 1;
    change(&mut options);
    options
}

fn engine(settings: Value, change: impl FnOnce(&mut Options)) -> Engine {
    let mut engine = Engine::in_katago_mode(options(change), Settings::new(size(SIDE)));
    ask(&mut engine, &format!("kata-set-params {settings}"));
    engine
}

fn query(visits: u32, settings: Value) -> Value {
    json!({
        "id": "q",
        "boardXSize": SIDE,
        "boardYSize": SIDE,
        "rules": "japanese",
        "moves": [["B", "C3"], ["W", "G6"], ["B", "F3"]],
        "maxVisits": visits,
        "includePolicy": true,
        "overrideSettings": settings,
    })
}

fn lines(server: &mut Server, visits: u32, settings: Value) -> Vec<Value> {
    let response = server.handle(&query(visits, settings).to_string());
    let parse = |line| serde_json::from_str(line).unwrap();
    response.lines().map(parse).collect()
}

/// For a 15 kyu, with the embedded networks, from the view of White, who is to move.
fn analysis(visits: u32, mut settings: Value) -> Value {
    settings["humanSLProfile"] = json!("rank_15k");
    settings["reportAnalysisWinratesAs"] = json!("WHITE");
    let mut lines = lines(&mut Server::new(options(|_| ())), visits, settings);
    assert_eq!(lines.len(), 1, "{lines:?}");
    lines.remove(0)
}

/// One figure of each searched move.
fn figures(analysis: &Value, name: &str) -> Vec<f64> {
    let moves = analysis["moveInfos"].as_array().unwrap().iter();
    moves.map(|info| info[name].as_f64().unwrap()).collect()
}

fn total(analysis: &Value, name: &str) -> f64 {
    figures(analysis, name).iter().sum()
}

#[test]
fn exploration_searches_every_likely_human_move() {
    const LIKELY: f64 = 0.03;
    let settings = json!({ "humanSLRootExploreProbWeightless": 0.8, "humanSLCpuctPermanent": 2 });
    let explored = analysis(120, settings);
    let policy: Vec<f64> = serde_json::from_value(explored["humanPolicy"].clone()).unwrap();
    let likely = |priors: &[f64]| priors.iter().filter(|&&prior| prior >= LIKELY).count();
    assert_eq!(likely(&figures(&explored, "humanPrior")), likely(&policy));
    assert!(total(&explored, "humanPrior") > total(&analysis(120, json!({})), "humanPrior"));
}

#[test]
fn only_weightful_visits_count_for_the_root() {
    let weightless = analysis(40, json!({ "humanSLRootExploreProbWeightless": 1 }));
    assert_eq!(total(&weightless, "visits"), 39.0);
    assert_eq!(total(&weightless, "edgeVisits"), 0.0);
    let root = &weightless["rootInfo"];
    assert_eq!(root["visits"], 40);
    assert_eq!(root["scoreLead"], root["rawLead"]);

    let weightful = analysis(40, json!({ "humanSLRootExploreProbWeightful": 1 }));
    assert_eq!(total(&weightful, "edgeVisits"), 39.0);
}

#[test]
fn the_values_follow_the_human_policy_as_far_as_lambda_lets_them() {
    let blended = |lambda: f64| {
        let settings = json!({
            "humanSLRootExploreProbWeightless": 0.5,
            "humanSLChosenMoveProp": 1,
            "humanSLChosenMovePiklLambda": lambda,
        });
        analysis(60, settings)
    };
    for lambda in [1e9, 0.3] {
        let analysis = blended(lambda);
        let values = figures(&analysis, "playSelectionValue");
        let priors = figures(&analysis, "humanPrior");
        let utilities = figures(&analysis, "utility");
        assert!(values.len() > 3 && values.is_sorted_by(|a, b| a >= b));
        let scale =
            |index: usize| values[index] / priors[index] / (utilities[index] / lambda).exp();
        for index in 1..values.len() {
            assert!((scale(index) / scale(0) - 1.0).abs() < 1e-3, "{analysis}");
        }
    }
    let greedy = figures(&blended(0.0), "utility");
    assert!(greedy.iter().all(|&utility| utility <= greedy[0]));
}

#[test]
fn the_root_has_the_human_values_from_the_reported_side() {
    let for_white = &analysis(2, json!({}))["rootInfo"];
    let settings = json!({ "humanSLProfile": "rank_15k" });
    let mut server = Server::new(options(|_| ()));
    let for_black = &lines(&mut server, 2, settings)[0]["rootInfo"];
    let both = |name: &str| [for_white, for_black].map(|root| root[name].as_f64().unwrap());
    assert!((both("humanWinrate").iter().sum::<f64>() - 1.0).abs() < 1e-6);
    assert_eq!(both("humanScoreMean").iter().sum::<f64>(), 0.0);
    assert_ne!(both("humanWinrate"), both("rawWinrate"));
    for name in ["humanScoreStdev", "humanStWrError", "humanStScoreError"] {
        let [white, black] = both(name);
        assert!(white > 0.0 && white == black, "{name}");
    }
    assert!(lines(&mut server, 2, json!({}))[0]["rootInfo"]["humanWinrate"].is_null());
}

#[test]
fn a_profile_that_the_embedded_network_has_not_learnt_gets_a_warning() {
    let mut embedded = Server::new(options(|_| ()));
    let mut given = Server::new(options(|options| {
        options.human_network = Some(given_network())
    }));
    let is_warned = |server: &mut Server, profile: &str| {
        let lines = lines(server, 2, json!({ "humanSLProfile": profile }));
        assert!(lines.last().unwrap()["humanPolicy"].is_array());
        lines[0]["warning"]
            .as_str()
            .is_some_and(|warning| warning.contains(profile))
    };
    for profile in [
        "rank_4d",
        "rank_5k_9d",
        "rank_30k",
        "preaz_5k",
        "proyear_1900",
    ] {
        assert!(is_warned(&mut embedded, profile), "{profile}");
        assert!(!is_warned(&mut given, profile), "{profile}");
    }
    for profile in ["rank_25k", "rank_3d"] {
        assert!(!is_warned(&mut embedded, profile), "{profile}");
    }
    let without_profile = lines(&mut given, 2, json!({ "humanSLChosenMoveProp": 1 }));
    assert!(without_profile[0]["warning"].is_string());
}

#[test]
fn gtp_warns_once_of_each_such_profile() {
    let profiles = ["rank_9d", "rank_5k", "rank_9d", "proyear_1950", ""];
    let commands = profiles.map(|profile| format!("kata-set-param humanSLProfile {profile}\n"));
    let flags = "gtp --size 5 --threads 1 -override-config humanSLProfile=preaz_1k";
    let run = Folder::with(&[]).run(flags, commands.concat());
    assert_eq!(run.out, "= \n\n".repeat(profiles.len()));
    let warnings = run
        .err
        .lines()
        .filter_map(|line| line.split_once("humanSLProfile "));
    let warned: Vec<&str> = warnings
        .filter_map(|(_, rest)| rest.split(':').next())
        .collect();
    assert_eq!(warned, ["preaz_1k", "rank_9d", "proyear_1950"]);
}

#[test]
fn a_move_that_does_not_follow_the_profile_is_reported_once() {
    for (profile, more, reason) in [
        ("rank_5k", "", None),
        ("rank_4d", "", None),
        ("rank_2d", ",humanSLChosenMoveProp=1", None),
        ("rank_5d", "", Some("at full strength")),
        ("rank_3d", ",humanSLChosenMoveProp=1", Some("plays at 2d")),
        ("rank_5k", ",humanSLChosenMoveProp=0", Some("Prop = 1")),
        ("rank_5k", " --level 7", Some("a level")),
    ] {
        let flags = format!("gtp --size 5 --threads 1 -override-config maxVisits=2{more}");
        let commands =
            format!("genmove b\nkata-set-param humanSLProfile {profile}\ngenmove w\ngenmove b");
        let log = Folder::with(&[]).run(&flags, commands).err;
        let reports = log.matches("do not follow humanSLProfile").count();
        assert_eq!(reports, usize::from(reason.is_some()), "{more}: {log}");
        assert!(reason.is_none_or(|reason| log.contains(reason)), "{log}");
    }
}

#[test]
fn katrain_shows_which_of_its_players_are_not_as_labelled() {
    let profiles = ["rank_1k", "rank_1d", "rank_3d", "preaz_8k", "rank_9d"];
    let line = |profile| format!("{}\n", query(1, json!({ "humanSLProfile": profile })));
    let run = Folder::with(&[]).run("analysis --threads 1", profiles.map(line).concat());
    // Its window shows only the lines with this word.
    let shown: Vec<&str> = run
        .err
        .lines()
        .filter(|line| line.contains("error"))
        .collect();
    assert_eq!(shown.len(), 4, "{}", run.err);
    for (line, profile) in shown.iter().zip(&profiles[1..]) {
        assert!(line.contains(profile), "{line}");
    }
}

/// The point with the highest number in the policy of `kata-raw-nn`'s layout.
fn likeliest_point(raw_output: &str) -> String {
    let cells = raw_output
        .split_whitespace()
        .skip_while(|&word| word != "policy");
    let priors = cells
        .skip(1)
        .map(|cell| cell.parse::<f32>().unwrap().max(0.0));
    let points = size(SIDE).vertices().zip(priors);
    let (point, _) = points.max_by(|(_, a), (_, b)| a.total_cmp(b)).unwrap();
    point.to_string()
}

#[test]
fn a_given_network_chooses_the_move_by_the_profile_as_it_is() {
    let settings = json!({
        "maxVisits": 1,
        "humanSLChosenMoveProp": 1,
        "humanSLChosenMoveIgnorePass": true,
        "chosenMoveTemperature": 0,
    });
    let mut engine = engine(settings, |options| {
        options.human_network = Some(given_network())
    });
    ask(&mut engine, "gogui-play_sequence b C3 w G6 b F3");
    let mut outputs = Vec::new();
    for profile in [
        "rank_3d",
        "rank_9d",
        "preaz_9d",
        "proyear_1850",
        "proyear_2020",
    ] {
        ask(
            &mut engine,
            &format!("kata-set-param humanSLProfile {profile}"),
        );
        let output = ask(&mut engine, "kata-raw-human-nn 0");
        assert_eq!(ask(&mut engine, "kata-search w"), likeliest_point(&output));
        assert!(!outputs.contains(&output), "{profile}");
        outputs.push(output);
    }
}

#[test]
fn a_human_style_main_network_follows_the_profile_while_it_runs() {
    let outputs = |engine: &mut Engine| {
        ["kata-raw-nn 0", "kata-search_analyze b"].map(|command| ask(engine, command))
    };
    let mut changing = engine(json!({ "maxVisits": 6 }), |options| {
        options.network = given_network()
    });
    let mut server = Server::new(options(|options| options.network = given_network()));
    let mut policies = Vec::new();
    for profile in ["rank_5k", "proyear_1950", "rank_5k"] {
        let network = given_network().with_profile(profile.parse().unwrap());
        let mut fixed = engine(json!({ "maxVisits": 6 }), |options| {
            options.network = network
        });
        ask(
            &mut changing,
            &format!("kata-set-param humanSLProfile {profile}"),
        );
        assert_eq!(outputs(&mut changing), outputs(&mut fixed));
        let settings = json!({ "humanSLProfile": profile });
        policies.push(lines(&mut server, 2, settings)[0]["policy"].clone());
    }
    assert_ne!(policies[0], policies[1]);
    assert_eq!(policies[0], policies[2]);
}

#[test]
fn a_dan_config_searches_all_its_visits() {
    let settings = json!({
        "maxVisits": 30,
        "humanSLProfile": "rank_3d",
        "humanSLChosenMoveProp": 1,
        "humanSLChosenMovePiklLambda": 0.08,
        "humanSLRootExploreProbWeightless": 0.8,
    });
    let report = ask(
        &mut engine(settings, |_| ()),
        "kata-search_analyze b rootInfo true",
    );
    assert!(report.contains("rootInfo visits 30 "), "{report}");
}
