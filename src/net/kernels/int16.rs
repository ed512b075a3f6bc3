//! Rounding to int16, so that no sum of products can overflow, for any finite input.
//!
//! A float times its *factor* is rounded to an integer; an integer times its *scale* is a float
//! again. Nothing is calibrated:
//!
//! - Inputs get a factor from their own [`range`], which keeps them under 2¹⁵.
//! - Each output's weights get a factor that keeps each of them under 2¹⁵, and the sum of their
//!   magnitudes under 2¹⁶.
//!
//! So any sum of products is under 2¹⁵ × 2¹⁶ = 2³¹. It is exact in an int32, in any order.
//!
//! x86 multiplies int16s in pairs, so a word holds two neighbouring inputs, or one output's weights
//! for them. An odd last input is paired with a weight of zero.

use std::array;

use super::buffer::Buffer;
use super::layout::{GROUP, LOW_16_BITS, Line, as_lines, as_lines_mut};
use super::simd::Lanes;

/// 1.5 × 2²³. Floats near it are one apart, so adding it to a number under 2²² rounds that to an
/// integer. The sum's low bits are then that integer, in two's complement.
pub(super) const ROUNDER: f32 = 12_582_912.0;
/// No rounded input or weight is meant to be larger. What is missing to 2¹⁵ allows for the errors
/// of the floats that lead to it.
pub(super) const LARGEST_INT16: f32 = 32_700.0;
/// Stands in for the magnitude of numbers that are all zero, so that their factor is finite.
pub(super) const LEAST_MAGNITUDE: f32 = 1e-12;
/// The same, for a [`range`].
const LEAST_RANGE: f32 = 1e-6;
/// 2¹⁶, the bound on the sum of the magnitudes of one output's weights.
const LARGEST_WEIGHT_SUM: f32 = 65_536.0;

/// Weights in int16.
pub(super) struct Int16Panels {
    /// `[panel][pair of inputs][16]`
    pub words: Buffer,
    /// `[panel][16]`: for each output, what undoes the factors of its weights and of its inputs.
    pub sum_scales: Buffer,
}

impl Int16Panels {
    /// Rounds `[panel][input][16]` floats. `input_factor(panel)` is the factor that the panel's
    /// inputs will have, if their range is 1.
    pub fn round(weights: &[f32], inputs: usize, input_factor: impl Fn(usize) -> f32) -> Self {
        let outputs = weights.len() / inputs;
        let pairs = inputs.div_ceil(2);
        let mut words = Buffer::zeroed(pairs * outputs);
        let mut sum_scales = Buffer::zeroed(outputs);
        for (index, panel) in as_lines(weights).chunks(inputs).enumerate() {
            let factors = weight_factors(panel);
            let rounded_panel = &mut as_lines_mut(&mut words)[index * pairs..];
            for (pair, line) in panel.chunks(2).zip(rounded_panel) {
                let second = pair.get(1).unwrap_or(&[0.0; GROUP]);
                *line = round_pair([&pair[0], second], [&factors; 2]);
            }
            as_lines_mut(&mut sum_scales)[index] =
                factors.map(|factor| 1.0 / (factor * input_factor(index)));
        }
        Self { words, sum_scales }
    }
}

/// For each output of a panel, the largest factor that keeps its weights within both bounds.
fn weight_factors(panel: &[Line]) -> Line {
    let mut sums = [LEAST_MAGNITUDE; GROUP];
    let mut largest = [LEAST_MAGNITUDE; GROUP];
    for line in panel {
        sums = array::from_fn(|lane| sums[lane] + line[lane].abs());
        largest = array::from_fn(|lane| largest[lane].max(line[lane].abs()));
    }
    // Rounding may add up to ½ to each weight; this allows for 1.
    let largest_sum = LARGEST_WEIGHT_SUM - panel.len() as f32;
    array::from_fn(|lane| (largest_sum / sums[lane]).min(LARGEST_INT16 / largest[lane]))
}

/// Two lines of weights, each times its factors, as one line of int16 pairs.
pub(super) fn round_pair(weights: [&Line; 2], factors: [&Line; 2]) -> Line {
    array::from_fn(|lane| {
        let round = |n: usize| (weights[n][lane] * factors[n][lane] + ROUNDER).to_bits();
        f32::from_bits((round(0) & LOW_16_BITS) | (round(1) << 16))
    })
}

/// From the lowest value to the highest, with zero counted among them. It is never quite zero.
/// `values` must be whole groups, or the last are left out.
#[inline(always)]
pub(super) unsafe fn range<V: Lanes>(values: &[f32]) -> f32 {
    /// Independent extremes, so that no comparison waits for the one before.
    const CHAINS: usize = 4;

    let mut lowest_by_lane = [0.0; GROUP];
    let mut highest_by_lane = [0.0; GROUP];
    // SAFETY: a block is `CHAINS` vectors, `vector` is one, and a group has room for one.
    unsafe {
        let mut lowest = [V::splat(0.0); CHAINS];
        let mut highest = [V::splat(0.0); CHAINS];
        // In this order of operands a NaN is passed over, at every vector width alike.
        let blocks = values.chunks_exact(CHAINS * V::WIDTH);
        for vector in blocks.remainder().chunks_exact(V::WIDTH) {
            let value = V::load(vector.as_ptr());
            lowest[0] = value.min(lowest[0]);
            highest[0] = value.max(highest[0]);
        }
        for block in blocks {
            for n in 0..CHAINS {
                let value = V::load(block.as_ptr().add(n * V::WIDTH));
                lowest[n] = value.min(lowest[n]);
                highest[n] = value.max(highest[n]);
            }
        }
        let [a, b, c, d] = lowest;
        a.min(b).min(c.min(d)).write(&mut lowest_by_lane, 0);
        let [a, b, c, d] = highest;
        a.max(b).max(c.max(d)).write(&mut highest_by_lane, 0);
    }
    // No lane holds a NaN, so plain comparisons will do. They are quicker than `f32::max`.
    let mut highest = LEAST_RANGE;
    let mut lowest = 0.0;
    for (&high, &low) in highest_by_lane[..V::WIDTH].iter().zip(&lowest_by_lane) {
        highest = if high > highest { high } else { highest };
        lowest = if low < lowest { low } else { lowest };
    }
    highest - lowest
}

#[cfg(test)]
mod tests {
    use super::range;
    use crate::net::kernels::simd::portable::Portable;

    #[test]
    fn a_nan_hides_no_extreme() {
        let mut values = [1.0; 192];
        values[0] = 100.0;
        values[64] = f32::NAN;
        // SAFETY: portable vectors need no special instructions.
        assert_eq!(unsafe { range::<Portable>(&values) }, 100.0);
    }
}
