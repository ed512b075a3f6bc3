//! The signals that people of known ranks give, as `cargo run --example ranks -- fit` measures
//! them. They belong to the two embedded networks, and must be measured again if either changes.

use crate::board::Size;
use crate::bot::Rank;

/// The signals of the people in one band of ranks, in games of the usual length.
#[derive(Debug, Clone, Copy)]
struct Band {
    /// The middle of the band.
    rank: Rank,
    mean: f32,
    deviation: f32,
}

/// What is known of one kind of board.
struct Signals {
    /// From the weakest up.
    bands: [Band; 6],
    /// One player's, in a game.
    usual_moves: f32,
    /// The share of such a game's variance that more moves would average out.
    sampling_share: f32,
}

/// Measured on 19x19.
const LARGE_BOARD: Signals = Signals {
    bands: [
        Band::new(Rank::kyu(25), -0.74, 0.41),
        Band::new(Rank::kyu(18), -0.44, 0.46),
        Band::new(Rank::kyu(11), 0.03, 0.36),
        Band::new(Rank::kyu(5), 0.39, 0.30),
        Band::new(Rank::dan(1), 0.68, 0.20),
        Band::new(Rank::dan(5), 0.81, 0.22),
    ],
    usual_moves: 110.0,
    sampling_share: 0.2,
};

/// Measured on 9x9.
const SMALL_BOARD: Signals = Signals {
    bands: [
        Band::new(Rank::kyu(25), -0.42, 0.59),
        Band::new(Rank::kyu(18), -0.19, 0.59),
        Band::new(Rank::kyu(11), 0.17, 0.43),
        Band::new(Rank::kyu(6), 0.55, 0.38),
        Band::new(Rank::kyu(1), 0.82, 0.32),
        Band::new(Rank::dan(4), 0.93, 0.29),
    ],
    usual_moves: 25.0,
    sampling_share: 0.6,
};

/// There were too few games on 13x13 to measure. It counts as small, which gives wider ranges.
const LARGEST_SMALL_AREA: usize = 13 * 13;

impl Band {
    const fn new(rank: Rank, mean: f32, deviation: f32) -> Self {
        Self {
            rank,
            mean,
            deviation,
        }
    }
}

fn signals_on(size: Size) -> &'static Signals {
    if size.area() <= LARGEST_SMALL_AREA {
        &SMALL_BOARD
    } else {
        &LARGE_BOARD
    }
}

/// Brings a signal to within a deviation of the outermost bands. Far beyond them it would fit no
/// rank, and so seem to say nothing.
pub(super) fn within_reach(size: Size, signal: f32) -> f32 {
    let [weakest, .., strongest] = signals_on(size).bands;
    signal.clamp(
        weakest.mean - weakest.deviation,
        strongest.mean + strongest.deviation,
    )
}

/// The signal's mean and standard deviation, for a player of this rank who makes this many moves.
pub(super) fn expected(size: Size, rank: Rank, moves: usize) -> (f32, f32) {
    let signals = signals_on(size);
    let bands = &signals.bands;
    let above = bands
        .partition_point(|band| band.rank < rank)
        .clamp(1, bands.len() - 1);
    let weaker = bands[above - 1];
    let stronger = bands[above];
    // Beyond the outermost bands, the networks tell no ranks apart.
    let along = rank.steps_above(weaker.rank) / stronger.rank.steps_above(weaker.rank);
    let between = |low: f32, high: f32| low + (high - low) * along.clamp(0.0, 1.0);

    let sampling = signals.sampling_share * signals.usual_moves / moves as f32;
    let widening = (1.0 - signals.sampling_share + sampling).sqrt();
    (
        between(weaker.mean, stronger.mean),
        between(weaker.deviation, stronger.deviation) * widening,
    )
}
