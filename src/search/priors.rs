//! Reshaping a policy: a list of moves with their probabilities.
//!
//! At the root, a temperature can flatten or sharpen the policy, and Dirichlet noise can raise a
//! few moves at random, as in AlphaZero's training. Both are off by default. They follow
//! `maybeAddPolicyNoiseAndTemp` in KataGo's `cpp/search/searchhelpers.cpp`.

use std::cmp::Ordering;
use std::f32::consts::TAU;

use libm::{cosf, logf, powf};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::params::SearchParams;
use crate::board::{Move, mix};
use crate::net::Position;

/// No move's prior falls below this, so that any set of moves can be scaled to a sum of 1.
const LEAST_PRIOR: f32 = 1e-30;
/// In shaping the noise, all moves with at least this prior count alike.
const PLAUSIBLE_PRIOR: f32 = 0.01;
/// The part of the noise's concentration that goes to the plausible moves. All share the rest.
const SHAPED_SHARE: f32 = 0.5;

/// No two moves are equal in this order, so an unstable sort has only one result.
pub(super) fn likeliest_first(a: &(Move, f32), b: &(Move, f32)) -> Ordering {
    b.1.total_cmp(&a.1).then(a.0.code().cmp(&b.0.code()))
}

pub(super) fn sort(moves: &mut [(Move, f32)]) {
    moves.sort_unstable_by(likeliest_first);
}

pub(crate) fn highest(moves: &[(Move, f32)]) -> f32 {
    moves.iter().map(|&(_, prior)| prior).fold(0.0, f32::max)
}

/// Scales the priors to a sum of 1.
pub(super) fn normalise(moves: &mut [(Move, f32)]) {
    for (_, prior) in moves.iter_mut() {
        *prior = prior.max(LEAST_PRIOR);
    }
    let total: f32 = moves.iter().map(|&(_, prior)| prior).sum();
    for (_, prior) in moves {
        *prior /= total;
    }
}

/// Above 1 a temperature flattens the policy, and below 1 it sharpens it.
pub(super) fn heat(moves: &mut [(Move, f32)], temperature: f32) {
    if temperature == 1.0 {
        return;
    }
    let highest = highest(moves);
    for (_, prior) in moves.iter_mut() {
        *prior = powf(*prior / highest, 1.0 / temperature);
    }
    normalise(moves);
}

/// The root's policy under its temperature and its noise; none if there is neither.
pub(super) fn shaped_for_root(
    moves: &[(Move, f32)],
    position: &Position,
    params: &SearchParams,
    seed: u64,
) -> Option<Box<[(Move, f32)]>> {
    let late = params.root_policy_temperature;
    let early = params.root_policy_temperature_early.unwrap_or(late);
    let temperature = late + (early - late) * params.opening_left(position);
    if temperature == 1.0 && !params.has_root_noise {
        return None;
    }
    let mut moves: Box<[(Move, f32)]> = moves.into();
    heat(&mut moves, temperature);
    if params.has_root_noise {
        let mut rng = ChaCha8Rng::seed_from_u64(mix(position.path_key(), seed));
        add_dirichlet_noise(&mut moves, params, &mut rng);
    }
    sort(&mut moves);
    Some(moves)
}

/// A Dirichlet draw is a gamma draw for each move, scaled to a sum of 1.
fn add_dirichlet_noise(moves: &mut [(Move, f32)], params: &SearchParams, rng: &mut ChaCha8Rng) {
    let even_share = 1.0 / moves.len() as f32;
    let mut noise = plausibility(moves);
    for (_, share) in &mut noise {
        let concentration = SHAPED_SHARE * *share + (1.0 - SHAPED_SHARE) * even_share;
        *share = draw_gamma(params.root_noise_concentration * concentration, rng);
    }
    normalise(&mut noise);
    for ((_, prior), (_, drawn)) in moves.iter_mut().zip(noise) {
        *prior += params.root_noise_weight * (drawn - *prior);
    }
    normalise(moves);
}

/// Shares of 1, by how far the logarithm of each prior is above the mean of them all.
fn plausibility(moves: &[(Move, f32)]) -> Vec<(Move, f32)> {
    let logarithm = |prior: f32| logf(prior.clamp(LEAST_PRIOR, PLAUSIBLE_PRIOR));
    let total: f32 = moves.iter().map(|&(_, prior)| logarithm(prior)).sum();
    let mean = total / moves.len() as f32;
    let above_mean = |&(choice, prior): &(Move, f32)| (choice, logarithm(prior) - mean);
    let mut shares: Vec<(Move, f32)> = moves.iter().map(above_mean).collect();
    normalise(&mut shares);
    shares
}

/// Marsaglia and Tsang's method, written out so that it uses `libm` and gives the same bits
/// everywhere. It needs a shape of at least 1, so a draw for `shape + 1` is scaled down.
fn draw_gamma(shape: f32, rng: &mut ChaCha8Rng) -> f32 {
    let mut uniform = || 1.0 - rng.random::<f32>();
    let offset = shape + 1.0 - 1.0 / 3.0;
    loop {
        // Box and Muller's transform.
        let normal = (-2.0 * logf(uniform())).sqrt() * cosf(TAU * uniform());
        let root = 1.0 + normal / (9.0 * offset).sqrt();
        let cube = root * root * root;
        let log_chance = 0.5 * normal * normal + offset * (1.0 - cube + logf(cube));
        if root > 0.0 && logf(uniform()) < log_chance {
            return offset * cube * powf(uniform(), 1.0 / shape);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gamma_draw_has_its_shape_for_mean_and_for_variance() {
        const DRAWS: usize = 40_000;
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for shape in [0.3, 1.0, 6.0] {
            let draws: Vec<f32> = (0..DRAWS).map(|_| draw_gamma(shape, &mut rng)).collect();
            let mean = draws.iter().sum::<f32>() / DRAWS as f32;
            let squares = draws.iter().map(|draw| (draw - mean) * (draw - mean));
            let variance = squares.sum::<f32>() / DRAWS as f32;
            assert!((mean / shape - 1.0).abs() < 0.04, "{shape}: {mean}");
            assert!((variance / shape - 1.0).abs() < 0.1, "{shape}: {variance}");
        }
    }
}
