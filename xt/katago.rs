//! `kata-raw-nn` against KataGo's own. Runs when `GO_KATAGO` is `1` or the path of its CPU build.
//!
//! The networks are looked for in KataGo's conda environment, or in the folder that `GO_KATAGO_MODELS` names.

mod support;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use go_gtp::board::{Move, Size};
use go_gtp::game::{Game, Settings};
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use support::player::Player;

const RULES: [&str; 6] = ["japanese", "chinese", "chinese-kgs", "aga", "new-zealand", "tromp-taylor"];
const CONFIG: &str = "rules=japanese\nnumSearchThreads=1\nmaxVisits=1\nnnCacheSizePowerOfTwo=-1\n\
    logAllGTPCommunication=false\nlogSearchInfo=false\nlogToStderr=false\n";

fn main() -> ExitCode {
    support::run_if_set(
        "GO_KATAGO",
        &[
            ("b6c96", || compare(&find_network("g170-b6c96")?, &[5, 6, 7, 9, 9, 9, 4, 7, 8, 11, 13, 19], 25)),
            ("b10c128", || compare(&find_network("b10c128")?, &[9, 19, 7, 13], 8)),
            ("b28c512nbt", || compare(&find_network("b28c512nbt")?, &[9, 19], 2)),
            ("embedded", || compare(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/net/embedded.bin"), &[9, 19], 10)),
        ],
    )
}

fn find_network(name: &str) -> anyhow::Result<PathBuf> {
    let katago = Path::new(&support::program("GO_KATAGO", "katago")?).canonicalize()?;
    let root =
        std::env::var_os("GO_KATAGO_MODELS").map(PathBuf::from).or(katago.ancestors().nth(2).map(Path::to_owned));
    let mut folders = Vec::from_iter(root);
    while let Some(folder) = folders.pop() {
        for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
            let file = entry.file_name().to_string_lossy().into_owned();
            if entry.file_type()?.is_dir() {
                folders.push(entry.path());
            } else if file.contains(name) && file.ends_with(".bin.gz") {
                return Ok(entry.path());
            }
        }
    }
    anyhow::bail!("no {name} network was found: set GO_KATAGO_MODELS")
}

/// Plays a random game on each size, and compares the outputs at `samples` of its positions.
fn compare(network: &Path, sides: &[usize], samples: usize) -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let config = folder.path().join("katago.cfg");
    std::fs::write(&config, CONFIG)?;
    let (katago, network, config) =
        (support::program("GO_KATAGO", "katago")?, network.display().to_string(), config.display().to_string());
    let mut engines = [
        Player::start(&shlex::try_join([env!("CARGO_BIN_EXE_go-gtp"), "--model", &network])?)?,
        Player::start(&shlex::try_join([&katago, "gtp", "-model", &network, "-config", &config])?)?,
    ];
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for (&side, rules) in sides.iter().zip(RULES.iter().cycle()) {
        let mut game = Game::new(Settings::new(Size::new(side)?));
        for engine in &mut engines {
            engine.new_game(side, 7.5)?;
            engine.ask(&format!("kata-set-rules {rules}"))?;
        }
        for _ in 0..samples {
            for _ in 0..(side * side * 3 / 2 / samples.max(4)).max(2) {
                let color = game.turn();
                let legal = game
                    .settings()
                    .size
                    .vertices()
                    .map(Move::Play)
                    .filter(|&choice| game.check_move(color, choice).is_ok());
                let may_pass = game.moves().next_back().is_some_and(|(_, last)| last != Move::Pass);
                let Some(choice) = legal.choose(&mut rng) else { break };
                let choice = if may_pass && rng.random_bool(0.07) { Move::Pass } else { choice };
                game.play(color, choice)?;
                engines.iter_mut().try_for_each(|engine| engine.ask(&format!("play {color} {choice}")).map(drop))?;
            }
            let command = format!("kata-raw-nn {}", rng.random_range(0..8));
            let (ours, theirs) = (engines[0].ask(&command)?, engines[1].ask(&command)?);
            check_close(&ours, &theirs).with_context(|| format!("{rules}, {command}, {}", game.to_json()))?;
        }
    }
    Ok(())
}

fn check_close(ours: &str, theirs: &str) -> anyhow::Result<()> {
    ensure!(ours.split_whitespace().count() == theirs.split_whitespace().count(), "the layouts differ");
    let mut key = "";
    for (ours, theirs) in ours.split_whitespace().zip(theirs.split_whitespace()) {
        let (Ok(got), Ok(wanted)) = (ours.parse::<f64>(), theirs.parse::<f64>()) else {
            ensure!(ours == theirs, "{ours} where KataGo has {theirs}");
            key = theirs;
            continue;
        };
        let tolerance = match key {
            "whiteOwnership" => 2e-4,
            "whiteWin" | "whiteLoss" | "noResult" | "policy" | "policyPass" => 1e-4,
            // The error of a square is twice the value times the value's error.
            "whiteScoreSelfplaySq" => 0.003 * (1.0 + 2.0 * wanted.sqrt()),
            _ => 0.003,
        };
        ensure!(
            (got.is_nan() && wanted.is_nan()) || (got - wanted).abs() <= tolerance,
            "{key}: {got} where KataGo has {wanted}"
        );
    }
    Ok(())
}
