//! One labelled position as bytes. `scripts/train/data.py` reads this layout.

use crate::board::Move;
use crate::net::{Encoder, Output, Query};

/// The plane bits of each point as `u32`, then the global inputs as `f32`.
pub fn inputs(encoder: &mut Encoder, query: &Query) -> Vec<u8> {
    let features = encoder.encode(&query.position, query.viewing);
    let planes = features.planes().iter().map(|bits| bits.to_le_bytes());
    planes.chain(features.globals.map(f32::to_le_bytes)).flatten().collect()
}

/// As `f32`: the policy with the pass last and -1 where illegal; win, loss and no result; the score's mean, its
/// standard deviation and the lead; the ownership. The query must have symmetry 0.
pub fn labels(output: &Output<'_>) -> Vec<u8> {
    let position = &output.query().position;
    let size = position.size();
    let mut policy = vec![-1.0; size.area() + 1];
    for (choice, probability) in output.policy(position.legal_points(), 0.0) {
        policy[if let Move::Play(vertex) = choice { size.index_of(vertex) } else { size.area() }] = probability;
    }
    let values = output.values();
    let stdev = (values.score_square - values.score_mean * values.score_mean).max(0.0).sqrt();
    let outcome = [values.win, values.loss, values.no_result, values.score_mean, stdev, values.lead];
    policy.into_iter().chain(outcome).chain(output.ownership()).flat_map(f32::to_le_bytes).collect()
}
