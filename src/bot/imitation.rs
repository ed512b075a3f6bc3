//! Playing like a person of a given rank.
//!
//! The human-style network gives the chance that such a person plays each move. Drawing from that
//! alone plays below the rank, since a small network's errors add to the person's. So the draw is
//! weighted by
//!
//! ```text
//! human policy ^ human exponent  ×  engine policy ^ engine exponent
//! ```
//!
//! Up to 4 kyu one move is drawn and played. Stronger ranks draw up to three candidates, look one
//! move ahead at each, and play the first drawn that is not clearly worse than the best of them.
//! The exponents and the number of candidates were set by handicap matches.

use std::ops::ControlFlow;

use libm::logf;
use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::choice::MoveTemperature;
use super::rank::Rank;
use crate::board::Move;
use crate::platform::Instant;
use crate::search::{
    Correction, LEAST_RELATIVE_WEIGHT, Limits, Restriction, Scheduler, Search, SearchOptions,
};

/// The points that a candidate may seem to lose against another, and still be played.
const TOLERATED_LOSS: f32 = 1.5;
/// A single draw has no look ahead. It makes up for most of that if both exponents grow by this
/// fraction for each further candidate. In matches at 2 dan, twice as much gained nothing more.
const SHARPNESS_PER_CANDIDATE: f32 = 0.55;

/// How one rank draws its moves.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Calibration {
    rank: Rank,
    correction: Correction,
    /// How many moves are drawn, on average.
    candidates: f32,
}

/// The ranks between two of these are interpolated.
const CALIBRATIONS: [Calibration; 8] = [
    // Rank, human exponent, engine exponent, candidates.
    Calibration::new(Rank::kyu(30), 0.60, 0.00, 1.0),
    Calibration::new(Rank::kyu(25), 0.83, 0.00, 1.0),
    Calibration::new(Rank::kyu(20), 0.97, 0.00, 1.0),
    Calibration::new(Rank::kyu(16), 1.00, 0.09, 1.0),
    Calibration::new(Rank::kyu(12), 1.00, 0.16, 1.0),
    Calibration::new(Rank::kyu(8), 1.00, 0.28, 1.0),
    Calibration::new(Rank::kyu(4), 0.90, 0.50, 1.0),
    Calibration::new(Rank::dan(2), 0.90, 0.58, 2.2),
];

impl Calibration {
    const fn new(rank: Rank, human_exponent: f32, engine_exponent: f32, candidates: f32) -> Self {
        Self {
            rank,
            correction: Correction {
                human_exponent,
                engine_exponent,
            },
            candidates,
        }
    }

    fn of(rank: Rank) -> Self {
        let above = CALIBRATIONS
            .partition_point(|entry| entry.rank < rank)
            .clamp(1, CALIBRATIONS.len() - 1);
        let weaker = CALIBRATIONS[above - 1];
        let stronger = CALIBRATIONS[above];
        let steps = rank.steps_above(weaker.rank);
        let span = stronger.rank.steps_above(weaker.rank);
        let between = |low: f32, high: f32| low + (high - low) * steps / span;
        Self::new(
            rank,
            between(
                weaker.correction.human_exponent,
                stronger.correction.human_exponent,
            ),
            between(
                weaker.correction.engine_exponent,
                stronger.correction.engine_exponent,
            ),
            between(weaker.candidates, stronger.candidates),
        )
    }
}

impl Rank {
    /// What makes a single draw from the embedded human-style network play at about this rank.
    pub(crate) fn correction(self) -> Correction {
        let Calibration {
            correction,
            candidates,
            ..
        } = Calibration::of(self.min(Self::STRONGEST_IMITATED));
        let sharpness = 1.0 + SHARPNESS_PER_CANDIDATE * (candidates - 1.0);
        Correction {
            human_exponent: sharpness * correction.human_exponent,
            engine_exponent: sharpness * correction.engine_exponent,
        }
    }
}

pub(super) struct Imitation<'a> {
    scheduler: &'a Scheduler,
    /// The main search, of which only the root is used.
    search: &'a Search,
    deadline: Option<Instant>,
}

impl<'a> Imitation<'a> {
    pub fn new(scheduler: &'a Scheduler, search: &'a Search, deadline: Option<Instant>) -> Self {
        Self {
            scheduler,
            search,
            deadline,
        }
    }

    /// Never a pass. None if the engine's own first choice is to pass: the search then decides.
    pub fn choose(&self, rank: Rank, given: MoveTemperature, rng: &mut ChaCha8Rng) -> Option<Move> {
        let (engine_choice, _) = self.search.root_evaluation().likeliest();
        if engine_choice == Move::Pass {
            return None;
        }
        let calibration = Calibration::of(rank);
        let mut weighted = self.weighted_moves(calibration, rng);
        if let Some(temperature) = given.at(self.search) {
            given.apply(temperature, &mut weighted);
            weighted.retain(|&(_, odds)| odds > 0.0);
        }
        let mut candidates = in_order_of_drawing(weighted, rng);
        // Rounded at random, so that 2.2 is three candidates on one move in five.
        candidates.truncate((calibration.candidates + rng.random::<f32>()) as usize);

        let first = *candidates.first()?;
        if candidates.len() == 1 {
            return Some(first);
        }
        Some(self.first_without_clear_loss(&candidates).unwrap_or(first))
    }

    /// The moves that may be drawn, with their weights.
    fn weighted_moves(&self, calibration: Calibration, rng: &mut ChaCha8Rng) -> Vec<(Move, f32)> {
        let position = self.search.position();
        let size = position.size();
        let symmetry = rng.random_range(0..size.symmetries());
        let human_policy =
            self.scheduler
                .human_policy(calibration.rank.profile(), position, symmetry);
        let human_policy = size.spread(&human_policy, 0.0);

        let mut weighted = Vec::new();
        let mut heaviest: f32 = 0.0;
        for &(choice, engine_prior) in &self.search.root_evaluation().moves {
            let Move::Play(vertex) = choice else { continue };
            let human_prior = human_policy[size.index_of(vertex)];
            let weight = calibration.correction.weight(human_prior, engine_prior);
            heaviest = heaviest.max(weight);
            weighted.push((choice, weight));
        }
        weighted.retain(|&(_, weight)| weight >= LEAST_RELATIVE_WEIGHT * heaviest);
        weighted
    }

    /// Evaluates the position after each candidate. None if the deadline came before any.
    fn first_without_clear_loss(&self, candidates: &[Move]) -> Option<Move> {
        let position = self.search.position();
        let all_others =
            Restriction::avoiding(position.mover(), candidates, 1).inverted(position.size());
        let options = SearchOptions {
            restrictions: vec![all_others],
            weighs_pass: false,
            ..self.search.options().clone()
        };
        let mut search = self.scheduler.start(position.clone(), options, None);
        search.widen(candidates.len());
        let limits = Limits::visits(1 + candidates.len() as u32).until(self.deadline);
        let search = self
            .scheduler
            .run(search, limits, |_| ControlFlow::Continue(()));

        let evaluated = search.report().candidates();
        let best_lead = evaluated
            .iter()
            .map(|entry| entry.lead)
            .fold(f32::MIN, f32::max);
        let is_sound = |choice: &Move| {
            let mut entries = evaluated.iter();
            entries.any(|entry| entry.choice == *choice && entry.lead >= best_lead - TOLERATED_LOSS)
        };
        candidates.iter().copied().find(is_sound)
    }
}

/// A weighted draw without replacement, as a race: each move waits for an exponentially distributed
/// time whose rate is its weight, and the moves are taken as they arrive.
fn in_order_of_drawing(weighted: Vec<(Move, f32)>, rng: &mut ChaCha8Rng) -> Vec<Move> {
    let mut arrivals: Vec<(Move, f32)> = weighted
        .into_iter()
        .map(|(choice, weight)| (choice, -logf(1.0 - rng.random::<f32>()) / weight))
        .collect();
    arrivals.sort_by(|(_, one), (_, other)| one.total_cmp(other));
    arrivals.into_iter().map(|(choice, _)| choice).collect()
}
