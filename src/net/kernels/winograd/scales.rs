//! How large each element of a transformed patch can be, and so what factor takes it to int16.

use std::array;

use super::tile::{MAX_ELEMENTS, MAX_SPAN, WinogradTile};
use super::transforms::input_transform;
use crate::net::kernels::buffer::Buffer;
use crate::net::kernels::int16::LARGEST_INT16;
use crate::net::kernels::simd::Arithmetic;
use crate::net::kernels::simd::portable::Portable;

/// The way into int16 and back, for a board whose input has a range of 1.
pub(super) struct Scales {
    /// For each element, what the transformed input is multiplied by before it is rounded.
    pub input_factors: [f32; MAX_ELEMENTS],
    /// `[element][output]`: what turns an integer sum into its value.
    pub sum_scales: Buffer,
}

/// For each element, the largest factor that keeps it within int16 if the input has a range of 1.
pub(super) fn input_factors(tile: WinogradTile) -> [f32; MAX_ELEMENTS] {
    let gains = row_gains(tile);
    let span = tile.span();
    let mut factors = [0.0; MAX_ELEMENTS];
    for i in 0..span {
        for j in 0..span {
            factors[i * span + j] = LARGEST_INT16 / gains[i].times(gains[j]).largest();
        }
    }
    factors
}

/// The magnitudes of a weighted sum's coefficients, added up by sign.
#[derive(Clone, Copy, Default)]
struct Gain {
    positive: f32,
    negative: f32,
}

impl Gain {
    /// The gain of one sum taken down the columns and the other along the rows. Each coefficient
    /// is then a product of two, and positive if their signs agree.
    fn times(self, other: Self) -> Self {
        Self {
            positive: self.positive * other.positive + self.negative * other.negative,
            negative: self.positive * other.negative + self.negative * other.positive,
        }
    }

    /// A bound on the sum's magnitude, if its inputs lie between −a and b, where a + b = 1. The sum
    /// is then at most `positive * b + negative * a`, and its negation likewise.
    fn largest(self) -> f32 {
        self.positive.max(self.negative)
    }
}

/// The gain of each row of Bᵀ, read off the code that applies it.
fn row_gains(tile: WinogradTile) -> [Gain; MAX_SPAN] {
    let mut gains = [Gain::default(); MAX_SPAN];
    for column in 0..tile.span() {
        // Transforming a unit vector gives a column of the matrix.
        // SAFETY: portable vectors need no special instructions.
        let coefficients = unsafe {
            let unit = array::from_fn(|row| Portable::splat(f32::from(row == column)));
            match tile {
                WinogradTile::Four => input_transform::<Portable, 4>(unit),
                WinogradTile::Five => input_transform::<Portable, 5>(unit),
            }
        };
        for (gain, vector) in gains.iter_mut().zip(coefficients) {
            let coefficient = vector.lanes[0];
            gain.positive += coefficient.max(0.0);
            gain.negative += (-coefficient).max(0.0);
        }
    }
    gains
}
