//! Hashes that are the same on every platform and in every release, since play depends on them.

use super::{Color, Vertex};

/// Folds `value` into `state` with the SplitMix64 finaliser.
pub(crate) const fn mix(state: u64, value: u64) -> u64 {
    let mut bits = state.wrapping_add(value.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

/// The Zobrist key of one stone.
pub(super) const fn stone_key(color: Color, vertex: Vertex) -> u64 {
    mix(0, 2 * vertex.cell() as u64 + color as u64)
}
