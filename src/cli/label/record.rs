//! One labelled position as bytes. `scripts/train/data.py` reads this layout.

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
    let policy = position.size().spread(&output.policy(position.legal_points(), 0.0), -1.0);
    let values = output.values();
    let outcome = [values.win, values.loss, values.no_result, values.score_mean, values.score_stdev(), values.lead];
    policy.into_iter().chain(outcome).chain(output.ownership()).flat_map(f32::to_le_bytes).collect()
}
