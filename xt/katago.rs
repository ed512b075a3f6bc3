//! `kata-raw-nn` and `final_score` against KataGo's own, and its keys against our table.
//!
//! Runs when `GO_KATAGO` is `1` or the path of its CPU build.
//!
//! The networks and the stock configs are looked for in KataGo's conda environment, or in the folder that
//! `GO_KATAGO_MODELS` names.

mod support;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use go_gtp::board::{Move, Size};
use go_gtp::game::{Game, Settings};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use support::player::Player;
use support::raw_nn::check_close;
use support::{find_katago_file, find_network};

const RULES: [&str; 6] = [
    "japanese",
    "chinese",
    "chinese-kgs",
    "aga",
    "new-zealand",
    "tromp-taylor",
];
/// KataGo would take two black moves round a white pass for a handicap, which we do not.
const CONFIG: &str = "rules=japanese\nnumSearchThreads=1\nmaxVisits=1\nnnCacheSizePowerOfTwo=-1\n\
    logAllGTPCommunication=false\nlogSearchInfo=false\nlogToStderr=false\npreventCleanupPhase=false\n\
    assumeMultipleStartingBlackMovesAreHandicap=false\n";
const STOCK_CONFIGS: [&str; 4] = [
    "gtp_example.cfg",
    "gtp_human5k_example.cfg",
    "gtp_human9d_search_example.cfg",
    "analysis_example.cfg",
];

fn main() -> ExitCode {
    support::run_if_set(
        "GO_KATAGO",
        &[
            ("listed keys", check_listed_keys),
            ("keys of the stock configs", check_stock_configs),
            ("b6c96", || {
                compare(
                    &find_network("g170-b6c96")?,
                    "5 6 7 9 9 9 4 7 8 11 13 19",
                    common_rules,
                    25,
                )
            }),
            ("b10c128", || {
                compare(&find_network("b10c128")?, "9 19 7 13", common_rules, 8)
            }),
            ("b28c512nbt", || {
                compare(&find_network("b28c512nbt")?, "9 19", common_rules, 2)
            }),
            ("embedded", || {
                compare(
                    &Path::new(env!("CARGO_MANIFEST_DIR")).join("src/net/embedded.bin"),
                    "9 19",
                    common_rules,
                    10,
                )
            }),
            ("any rules and rectangles", || {
                let sizes = "5x7 7x4 2x9 6 13x9 3x19 9x7 5 4x3 19x6 ".repeat(6);
                compare(
                    &find_network("g170-b6c96")?,
                    &sizes,
                    |_, rng| any_rules(rng).to_string(),
                    10,
                )
            }),
            ("counts", || {
                compare_counts(
                    &find_network("g170-b6c96")?,
                    &"7 9x7 5x11 9 6x8 ".repeat(12),
                )
            }),
        ],
    )
}

/// Every key of `kata-list-params` can be read, and takes KataGo's value for it.
fn check_listed_keys() -> anyhow::Result<()> {
    let [mut ours, mut katago] = start_engines(&find_network("g170-b6c96")?, "--threads 1")?;
    let keys = katago.ask("kata-list-params")?;
    ensure!(keys.contains("maxVisits"), "KataGo lists only {keys:?}");
    for key in keys.split_whitespace() {
        let value = katago.ask(&format!("kata-get-param {key}"))?;
        ours.ask(&format!("kata-get-param {key}"))?;
        ours.ask(&format!("kata-set-param {key} {}", value.trim_matches('"')))?;
    }
    Ok(())
}

/// Every key that a stock config sets, or shows in a comment, is in the table, and each file loads.
fn check_stock_configs() -> anyhow::Result<()> {
    let is_stock = |path: &Path| path.ends_with(STOCK_CONFIGS[1]);
    let found = find_katago_file(is_stock)?.context("KataGo's stock configs were not found")?;
    for name in STOCK_CONFIGS {
        let path = found.with_file_name(name).display().to_string();
        let flags = shlex::try_join(["gtp", "-config", &path, "-override-config", "logDir="])?;
        let mut ours = Player::start(&support::go_gtp(env!("CARGO_BIN_EXE_go-gtp"), &flags)?)?;
        let text = std::fs::read_to_string(&path)?;
        let keys: Vec<&str> = text.lines().filter_map(key_in_line).collect();
        ensure!(keys.contains(&"maxVisits"), "{name} has only {keys:?}");
        for key in keys {
            ours.ask(&format!("kata-get-param {key}")).context(name)?;
        }
    }
    Ok(())
}

/// The key of `key = value`, with or without a `#` before it.
fn key_in_line(line: &str) -> Option<&str> {
    let line = line.strip_prefix('#').unwrap_or(line);
    let (key, _) = line.strip_prefix(' ').unwrap_or(line).split_once(" = ")?;
    let key = key.trim_end();
    (!key.is_empty() && key.chars().all(char::is_alphanumeric)).then_some(key)
}

fn common_rules(number: usize, _: &mut ChaCha8Rng) -> String {
    RULES[number % RULES.len()].to_owned()
}

/// One of the 324, at random.
fn any_rules(rng: &mut ChaCha8Rng) -> serde_json::Value {
    let mut pick = |words: &[&'static str]| words.choose(rng).copied();
    let scoring = pick(&["AREA", "AREA", "TERRITORY"]);
    let ko = pick(&["SIMPLE", "POSITIONAL", "SITUATIONAL"]);
    let tax = pick(&["NONE", "SEKI", "ALL"]);
    let bonus = pick(&["0", "N-1", "N"]);
    serde_json::json!({
        "scoring": scoring, "ko": ko, "tax": tax, "whiteHandicapBonus": bonus, "suicide": rng.random::<bool>(),
        "hasButton": scoring == Some("AREA") && rng.random(), "friendlyPassOk": rng.random::<bool>(),
    })
}

/// Ours with these flags, and KataGo.
fn start_engines(network: &Path, flags: &str) -> anyhow::Result<[Player; 2]> {
    let folder = tempfile::tempdir()?;
    let config = folder.path().join("katago.cfg");
    std::fs::write(&config, CONFIG)?;
    let katago = support::program("GO_KATAGO", "katago")?;
    let network = network.display().to_string();
    let config = config.display().to_string();
    let mut engines = [
        Player::start(&support::go_gtp(env!("CARGO_BIN_EXE_go-gtp"), flags)?)?,
        Player::start(&shlex::try_join([
            &katago, "gtp", "-model", &network, "-config", &config,
        ])?)?,
    ];
    // The file is gone once this returns.
    engines[1].ask("name")?;
    Ok(engines)
}

fn tell_both(engines: &mut [Player; 2], command: &str) -> anyhow::Result<()> {
    engines
        .iter_mut()
        .try_for_each(|engine| engine.ask(command).map(drop))
}

/// One game in three has a handicap.
fn set_up(
    engines: &mut [Player; 2],
    size: Size,
    rules: &str,
    rng: &mut ChaCha8Rng,
) -> anyhow::Result<Game> {
    let mut game = Game::new(Settings::new(size));
    tell_both(
        engines,
        &format!("rectangular_boardsize {} {}", size.width(), size.height()),
    )?;
    for command in [
        "clear_board",
        &format!("kata-set-rules {rules}"),
        "komi 7.5",
    ] {
        tell_both(engines, command)?;
    }
    if rng.random_ratio(1, 3) {
        let stones = size.vertices().choose_multiple(rng, 3);
        game.place_handicap(&stones)?;
        tell_both(
            engines,
            &format!(
                "set_free_handicap {} {} {}",
                stones[0], stones[1], stones[2]
            ),
        )?;
    }
    Ok(game)
}

/// Our bot plays each game until no dead stone stands, so that KataGo counts it exactly and without
/// an estimate.
fn compare_counts(network: &Path, sizes: &str) -> anyhow::Result<()> {
    let mut engines = start_engines(
        network,
        "--level 7 --threads 1 --seed 1 --no-resign --capture-all-dead",
    )?;
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let mut compared = 0;
    for size in sizes.split_whitespace() {
        let mut rules = any_rules(&mut rng);
        rules["friendlyPassOk"] = false.into();
        let mut color = set_up(&mut engines, size.parse()?, &rules.to_string(), &mut rng)?.turn();
        while engines[0].ask("go-phase")?.starts_with("play") {
            let choice = engines[0].ask(&format!("genmove {color}"))?;
            engines[1].ask(&format!("play {color} {choice}"))?;
            color = color.opponent();
        }
        // KataGo ends a game of territory after two more phases.
        for _ in 0..if rules["scoring"] == "TERRITORY" {
            4
        } else {
            0
        } {
            engines[1].ask(&format!("play {color} pass"))?;
            color = color.opponent();
        }
        // Under a tax KataGo takes any group beside a dame for a seki, and the bot leaves those
        // that need a connection. With territory and no tax it also counts a seki's false eyes,
        // which we leave out as KGS does.
        let is_moot = rules["tax"] != "NONE" || rules["scoring"] == "TERRITORY";
        if is_moot && !engines[0].ask("final_status_list dame")?.is_empty() {
            continue;
        }
        compared += 1;
        let ours = engines[0].ask("final_score")?;
        let theirs = engines[1].ask("final_score")?;
        let is_same = ours == theirs.trim_end_matches(".0");
        ensure!(
            is_same,
            "{ours} where KataGo has {theirs}: {rules}\n{}",
            engines[0].ask("showboard")?
        );
    }
    println!("{compared} games compared");
    ensure!(
        2 * compared >= sizes.split_whitespace().count(),
        "too few games ended without dame"
    );
    Ok(())
}

/// Plays a random game on each size, and compares the outputs at `samples` of its positions.
fn compare(
    network: &Path,
    sizes: &str,
    rules: fn(usize, &mut ChaCha8Rng) -> String,
    samples: usize,
) -> anyhow::Result<()> {
    let flags = shlex::try_join([
        "--precision",
        "exact",
        "--model",
        &network.display().to_string(),
    ])?;
    let mut engines = start_engines(network, &flags)?;
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for (number, size) in sizes.split_whitespace().enumerate() {
        let (size, rules): (Size, _) = (size.parse()?, rules(number, &mut rng));
        let mut game = set_up(&mut engines, size, &rules, &mut rng)?;
        for _ in 0..samples {
            for _ in 0..(size.area() * 3 / 2 / samples.max(4)).max(2) {
                let color = game.turn();
                let legal = game
                    .settings()
                    .size
                    .vertices()
                    .map(Move::Play)
                    .filter(|&choice| game.check_move(color, choice).is_ok());
                let may_pass = game
                    .moves()
                    .next_back()
                    .is_some_and(|(_, last)| last != Move::Pass);
                let Some(choice) = legal.choose(&mut rng) else {
                    break;
                };
                let choice = if may_pass && rng.random_bool(0.07) {
                    Move::Pass
                } else {
                    choice
                };
                game.play(color, choice)?;
                tell_both(&mut engines, &format!("play {color} {choice}"))?;
            }
            let command = format!("kata-raw-nn {}", rng.random_range(0..8));
            let ours = engines[0].ask(&command)?;
            let theirs = engines[1].ask(&command)?;
            check_close(&ours, &theirs)
                .with_context(|| format!("{rules}, {command}, {}", game.to_json()))?;
        }
    }
    Ok(())
}
