//! Fits and measures the review's estimate of rank: `cargo run --release --example ranks -- --help`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Context;
use clap::{Parser, ValueEnum};
use go_gtp::board::{Color, Size};
use go_gtp::bot::{Bot, Rank};
use go_gtp::game::Settings;
use go_gtp::review::{RankEstimate, Review, ReviewOptions};
use go_gtp::sgf::Record;

/// In kyu, with 0 for 1 dan.
const BANDS: [RangeInclusive<i32>; 6] = [22..=30, 15..=21, 9..=14, 3..=8, -1..=2, -8..=-2];
const POOLED_GAMES: usize = 5;

/// Compares the ranks that people's moves suggest with those that their records give.
#[derive(Parser)]
struct Arguments {
    task: Task,
    /// A collection of games with both players' ranks
    games: PathBuf,
    /// Take only the games on this board
    #[arg(long, default_value = "19")]
    size: Size,
}

#[derive(Clone, ValueEnum)]
enum Task {
    /// Print the bands for src/review/ranks/signals.rs
    Fit,
    /// Print the errors, and how many players the ranges hold
    Measure,
}

struct Player<'a> {
    review: &'a Review,
    color: Color,
    kyu: i32,
}

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    let collection = Record::parse(&std::fs::read(&arguments.games)?)?;
    let bot = Bot::default();
    // The ranks need no search.
    let mut options = ReviewOptions::default();
    options.moves = 0..0;

    let mut reviews = Vec::new();
    for &root in collection.games() {
        let record = collection.extract(root);
        let game = record.to_game(Settings::default())?;
        if game.settings().size == arguments.size {
            reviews.push((Review::new(&bot, &game, &options), record));
        }
    }
    let mut players = Vec::new();
    for (review, record) in &reviews {
        for (color, property) in [(Color::Black, "BR"), (Color::White, "WR")] {
            let rank = record.node(record.root()).text(property);
            let rank = rank.context("a player has no rank")?;
            let kyu = to_kyu(rank.parse()?);
            players.push(Player { review, color, kyu });
        }
    }
    match arguments.task {
        Task::Fit => fit(&players)?,
        Task::Measure => measure(&players),
    }
    Ok(())
}

/// 0 for 1 dan, and so on.
fn to_kyu(rank: Rank) -> i32 {
    let text = rank.to_string();
    let (number, unit) = text.split_at(text.len() - 1);
    let number: i32 = number.parse().expect("a rank is a number and a letter");
    if unit == "k" { number } else { 1 - number }
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    values.iter().sum::<f64>() / values.len() as f64
}

fn fit(players: &[Player<'_>]) -> anyhow::Result<()> {
    for band in BANDS {
        let mut ranks = Vec::new();
        let mut signals = Vec::new();
        for player in players.iter().filter(|player| band.contains(&player.kyu)) {
            // The evidence is private, but a stored review holds it.
            let stored = serde_json::to_value(player.review)?;
            if let Some(signal) = stored["evidence"][player.color.to_string()]["signal"].as_f64() {
                ranks.push(f64::from(player.kyu));
                signals.push(signal);
            }
        }
        let centre = mean(signals.clone());
        let deviation = mean(signals.iter().map(|signal| (signal - centre).powi(2))).sqrt();
        let (count, kyu) = (ranks.len(), mean(ranks));
        println!("{count} players of {kyu:.1} kyu: mean {centre:.2}, deviation {deviation:.2}");
    }
    Ok(())
}

fn measure(players: &[Player<'_>]) {
    let alone = |player: &Player<'_>| (player.kyu, player.review.ranks[player.color]);
    print_errors("one game", players.iter().map(alone).collect());

    // The records name nobody, so players of one rank stand in for one person.
    let mut by_rank = BTreeMap::<i32, Vec<(&Review, Color)>>::new();
    for player in players {
        let games = by_rank.entry(player.kyu).or_default();
        games.push((player.review, player.color));
    }
    let mut pooled = Vec::new();
    for (kyu, games) in by_rank {
        for group in games.chunks_exact(POOLED_GAMES) {
            pooled.push((kyu, RankEstimate::pooled(group.iter().copied())));
        }
    }
    print_errors(&format!("{POOLED_GAMES} games"), pooled);
}

/// Each case is a recorded rank, and its estimate.
fn print_errors(name: &str, cases: Vec<(i32, Option<RankEstimate>)>) {
    let mut errors = Vec::new();
    let mut widths = Vec::new();
    let mut inside = 0;
    for &(kyu, estimate) in &cases {
        let Some(estimate) = estimate else { continue };
        let range = to_kyu(estimate.strongest)..=to_kyu(estimate.weakest);
        errors.push(f64::from(to_kyu(estimate.likeliest) - kyu).abs());
        widths.push(f64::from(range.end() - range.start()));
        inside += usize::from(range.contains(&kyu));
    }
    println!(
        "{name}: {} of {} get a rank; {inside} in range; mean width {:.1}; mean error {:.1}",
        errors.len(),
        cases.len(),
        mean(widths),
        mean(errors.clone()),
    );
}
