//! GNU Go as an oracle and as an opponent. Runs when `GO_GNUGO` is `1` or its path.

mod support;

use std::collections::BTreeSet;
use std::process::ExitCode;

use anyhow::ensure;
use go_gtp::board::{Color, Size, Vertex};
use go_gtp::game::Phase;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use support::contest::Contest;
use support::player::Player;

const BINARY: &str = env!("CARGO_BIN_EXE_go-gtp");

fn main() -> ExitCode {
    support::run_if_set(
        "GO_GNUGO",
        &[
            ("legality_and_captures_agree_in_random_games", random_games),
            (
                "dead_stones_and_scores_agree_in_finished_games",
                finished_games,
            ),
            ("life_and_death_agrees_with_the_owl", owl),
            ("the_default_level_wins_a_short_match", short_match),
        ],
    )
}

fn both() -> anyhow::Result<[Player; 2]> {
    Ok([
        Player::start(&support::go_gtp(BINARY, "")?)?,
        Player::start(&support::gnugo("")?)?,
    ])
}

/// Whether both engines answer with the same set of words.
fn agree(engines: &mut [Player; 2], command: &str) -> anyhow::Result<bool> {
    let words = |text: String| {
        text.split_whitespace()
            .map(|word| word.trim_end_matches(".0").to_owned())
            .collect::<BTreeSet<_>>()
    };
    Ok(words(engines[0].ask(command)?) == words(engines[1].ask(command)?))
}

fn random_games() -> anyhow::Result<()> {
    let mut engines = both()?;
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut refusals = 0;
    for side in [2, 3, 4, 5, 5, 7, 9, 13, 19] {
        let points: Vec<_> = Size::new(side)?.vertices().collect();
        engines
            .iter_mut()
            .try_for_each(|engine| engine.new_game(side, 6.5))?;
        let mut color = Color::Black;
        for _ in 0..450 {
            let vertex = points
                .choose(&mut rng)
                .filter(|_| rng.random_bool(0.98))
                .map_or("pass".to_owned(), ToString::to_string);
            let command = format!("play {color} {vertex}");
            let ours = engines[0].try_ask(&command)?.is_ok();
            let theirs = engines[1].try_ask(&command)?.is_ok();
            ensure!(
                ours == theirs,
                "{command}: legal for us {ours}, for GNU Go {theirs}\n{}",
                engines[0].ask("showboard")?
            );
            refusals += u32::from(!ours);
            color = if ours { color.opponent() } else { color };
            for question in [
                "list_stones black",
                "list_stones white",
                "captures black",
                "captures white",
            ] {
                ensure!(
                    agree(&mut engines, question)?,
                    "{question} differs after {command}"
                );
            }
        }
    }
    ensure!(refusals > 500, "only {refusals} illegal moves were tried");
    Ok(())
}

fn finished_games() -> anyhow::Result<()> {
    const GAMES: u32 = 10;
    let players = [
        support::gnugo("--level 1 --never-resign --seed 1")?,
        support::go_gtp(BINARY, "--level 5 --no-resign --seed 1")?,
    ];
    let mut contest = Contest::new([&players[0], &players[1]], Size::new(9)?)?;
    let mut engines = both()?;
    let mut same_dead = 0;
    let mut same_score = 0;
    for _ in 0..GAMES {
        let (game, ..) = contest.play()?;
        ensure!(
            matches!(game.phase(), Phase::Marking(_)),
            "a game did not end in two passes"
        );
        for engine in &mut engines {
            engine.new_game(9, 6.5)?;
            game.moves().try_for_each(|(color, choice)| {
                engine.ask(&format!("play {color} {choice}")).map(drop)
            })?;
        }
        same_dead += u32::from(agree(&mut engines, "final_status_list dead")?);
        same_score += u32::from(agree(&mut engines, "final_score")?);
    }
    // GNU Go is itself a point off in about one game in five.
    ensure!(
        same_dead >= 9 && same_score >= 7,
        "of {GAMES} games, dead stones agree in {same_dead} and scores in {same_score}"
    );
    Ok(())
}

/// The commands that set up a white group in the corner, with a few random stones in and around its
/// eye space, inside a black wall. The group holds the returned point.
fn random_corner(rng: &mut ChaCha8Rng) -> (Vec<String>, Vertex) {
    let width = rng.random_range(2..=5);
    let height = rng.random_range(1..=2);
    let point = |column, row| Vertex::new(column, row).expect("it is near the corner");
    let mut commands = Vec::new();
    for column in 0..=width + 1 {
        for row in 0..=height + 1 {
            let is_wall = column > width || row > height;
            let is_rim = column == width || row == height;
            let is_at_edge = column == 0 || row == 0;
            let color = match rng.random_range(0..10) {
                _ if is_wall => "black",
                0..=3 if is_rim && is_at_edge => continue,
                _ if is_rim => "white",
                0 if column + row > 0 => "black",
                1 if column + row > 0 => "white",
                _ => continue,
            };
            commands.push(format!("play {color} {}", point(column, row)));
        }
    }
    (commands, point(width, height))
}

/// GNU Go's owl is a heuristic search, so the two need not agree every time. They are compared on
/// whether the side that moves first gets anything.
fn owl() -> anyhow::Result<()> {
    const POSITIONS: u32 = 100;
    let mut engines = both()?;
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut asked = 0;
    let mut agreed = 0;
    let mut failures = 0;
    for _ in 0..POSITIONS {
        let (commands, stone) = random_corner(&mut rng);
        for engine in &mut engines {
            engine.new_game(13, 6.5)?;
            for command in &commands {
                // A random stone may be a suicide.
                _ = engine.try_ask(command)?;
            }
        }
        for question in [format!("owl_attack {stone}"), format!("owl_defend {stone}")] {
            let ours = engines[0].ask(&question)?;
            let theirs = engines[1].ask(&question)?;
            ensure!(
                !ours.ends_with("uncertain"),
                "{question} is not proved\n{}",
                engines[0].ask("showboard")?
            );
            asked += 1;
            failures += u32::from(ours == "0");
            if ours.starts_with('0') == theirs.starts_with('0') {
                agreed += 1;
            } else {
                println!(
                    "{question}: {ours}, and by GNU Go {theirs}; {}",
                    commands.join(", ")
                );
            }
        }
    }
    println!("{agreed} of {asked} answers agree; the first move fails in {failures}");
    ensure!(
        10 * agreed >= 9 * asked,
        "only {agreed} of {asked} answers agree"
    );
    ensure!(
        failures > asked / 10 && failures < asked / 2,
        "{failures} of {asked} first moves fail"
    );
    Ok(())
}

fn short_match() -> anyhow::Result<()> {
    let mut contest = Contest::new(
        [
            &support::go_gtp(BINARY, "--seed 1")?,
            &support::gnugo("--level 10 --seed 1")?,
        ],
        Size::new(9)?,
    )?;
    (0..6).try_for_each(|_| contest.play().map(drop))?;
    ensure!(contest.tally.wins >= 5.0, "{}", contest.tally);
    Ok(())
}
