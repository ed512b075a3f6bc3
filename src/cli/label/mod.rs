//! `go-gtp label`: plays varied games and has a teacher network label positions from them, for training.

mod games;
pub(super) mod people;
mod record;
mod standoffs;

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Context;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::arguments::load_network;
use super::{EngineFlags, note};
use crate::board::Size;
use crate::net::{Encoder, Evaluator, Precision};

/// The share of games on each size. Small boards are cheap, and dense in life and death.
const SIZES: &str = "19:36,9:36,13:7,7:4,10:4,8:3,11:3,5:2,6:2,15:1,12:0.7,14:0.5,17:0.5,21:0.2,25:0.2";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder to add labelled positions to
    folder: PathBuf,
    /// The network whose outputs are the labels; the games are played by --model or the embedded network
    #[arg(long, value_name = "FILE")]
    teacher: PathBuf,
    /// How long to go on
    #[arg(long, default_value_t = 10)]
    minutes: u32,
    /// Label one position in this many
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    one_in: u32,
    /// Board sizes and their shares of the games
    #[arg(long, default_value = SIZES, value_delimiter = ',', value_parser = size_and_share)]
    sizes: Vec<(Size, f32)>,
    /// The share of games that are played only for their last positions
    #[arg(long, default_value_t = 0.2)]
    endings: f32,
    /// The share of rounds on boards up to 13x13 that make seki and nakade in place of games
    #[arg(long, default_value_t = 0.25)]
    standoffs: f32,
}

fn size_and_share(text: &str) -> anyhow::Result<(Size, f32)> {
    let (size, share) = text.split_once(':').context("write SIZE:SHARE")?;
    Ok((size.parse()?, share.parse()?))
}

pub fn run(args: &Args, flags: &EngineFlags) -> anyhow::Result<()> {
    let (options, seed) = (flags.options()?, flags.seed.unwrap_or_else(rand::random));
    let evaluator = |network| Evaluator::new(network, options.kernel, options.threads);
    let (mut teacher, mut player) =
        (evaluator(load_network(&args.teacher)?.with_precision(Precision::Auto)), evaluator(options.network.clone()));
    fs::create_dir_all(&args.folder).with_context(|| format!("cannot create {}", args.folder.display()))?;
    let (start, mut rng, mut encoder) = (Instant::now(), ChaCha8Rng::seed_from_u64(seed), Encoder::default());
    while start.elapsed() < Duration::from_secs(60 * u64::from(args.minutes)) {
        let size = args.sizes.choose_weighted(&mut rng, |size| size.1).context("bad shares in --sizes")?.0;
        let queries = if size.area() <= 13 * 13 && rng.random::<f32>() < args.standoffs {
            standoffs::sample(size, &mut rng)
        } else {
            games::sample(&mut player, size, args.one_in, args.endings, &mut rng)
        };
        let mut bytes = Vec::new();
        for (query, labels) in queries.iter().zip(teacher.evaluate(&queries, record::labels)) {
            bytes.extend(record::inputs(&mut encoder, query));
            bytes.extend(labels);
        }
        let path = args.folder.join(format!("{size}-{seed}.labels"));
        let mut file = OpenOptions::new().create(true).append(true).open(&path)?;
        file.write_all(&bytes).with_context(|| format!("cannot write {}", path.display()))?;
    }
    note(format!("{} positions labelled", teacher.evaluations()));
    Ok(())
}
