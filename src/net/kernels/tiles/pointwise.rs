//! What happens to a tile between the products.

use std::array;

use crate::net::kernels::activation::Activation;
use crate::net::kernels::epilogue::Norm;
use crate::net::kernels::layout::{GROUP, Line};
use crate::net::kernels::simd::{Arithmetic, Job, Lanes, Several};

/// The channels that go through an activation side by side.
pub(in crate::net) const LINES_AT_ONCE: usize = 4;

/// A norm with fixed statistics, and its activation.
pub(in crate::net) struct Affine<'a> {
    pub input: &'a [Line],
    pub norm: &'a Norm,
    pub output: &'a mut [Line],
}

impl Job for Affine<'_> {
    #[inline(always)]
    unsafe fn run<V: Lanes>(self) {
        // SAFETY: arithmetic only.
        unsafe {
            // The common case is spelt out, so that it is compiled without branches.
            match self.norm.activation {
                Activation::RoughSilu => self.normalise::<V>(Activation::RoughSilu),
                other => self.normalise::<V>(other),
            }
        }
    }
}

impl Affine<'_> {
    #[inline(always)]
    unsafe fn normalise<V: Lanes>(self, activation: Activation) {
        let (inputs, _) = self.input.as_chunks::<LINES_AT_ONCE>();
        let (outputs, _) = self.output.as_chunks_mut();
        let (scales, _) = self.norm.scale.as_chunks();
        let (biases, _) = self.norm.bias.as_chunks();
        for ((from, to), (scales, biases)) in
            inputs.iter().zip(outputs).zip(scales.iter().zip(biases))
        {
            for lane in (0..GROUP).step_by(V::WIDTH) {
                // SAFETY: `lane` starts a vector.
                unsafe {
                    let values = Several::<V, _>::read(from, lane);
                    let normalised =
                        values.mul_add(Several::splat_each(scales), Several::splat_each(biases));
                    activation.apply(normalised).write(to, lane);
                }
            }
        }
    }
}

/// RMS normalisation: divides each point by the root of its mean square, and multiplies each
/// channel by its gain.
pub(in crate::net) struct Rms<'a> {
    /// Whole groups of channels, padded with zeros.
    pub input: &'a [Line],
    pub gain: &'a [f32],
    /// Is added to the mean square.
    pub epsilon: f32,
    /// The number of channels without the padding.
    pub channels: usize,
    /// Each channel's mean square over the board, to use in place of the point's own squares.
    pub board_squares: Option<&'a [f32]>,
    pub output: &'a mut [Line],
}

impl Job for Rms<'_> {
    #[inline(always)]
    unsafe fn run<V: Lanes>(self) {
        let board_total: Option<f32> = self.board_squares.map(|squares| squares.iter().sum());
        let mut factors = [0.0; GROUP];
        // SAFETY: `lane` starts a vector.
        unsafe {
            for lane in (0..GROUP).step_by(V::WIDTH) {
                let total = match board_total {
                    Some(total) => V::splat(total),
                    None => sum_of_squares::<V>(self.input, lane),
                };
                let mean_square = total.div(V::splat(self.channels as f32));
                let root = mean_square.add(V::splat(self.epsilon)).sqrt();
                V::splat(1.0).div(root).write(&mut factors, lane);
            }
            for ((from, to), &gain) in self.input.iter().zip(self.output).zip(self.gain) {
                for lane in (0..GROUP).step_by(V::WIDTH) {
                    let normalised = V::read(from, lane).mul(V::read(&factors, lane));
                    normalised.mul(V::splat(gain)).write(to, lane);
                }
            }
        }
    }
}

#[inline(always)]
unsafe fn sum_of_squares<V: Lanes>(lines: &[Line], lane: usize) -> V {
    // Four independent sums, so that no addition waits for the one before.
    let (quads, _) = lines.as_chunks::<4>();
    // SAFETY: `lane` starts a vector.
    unsafe {
        let mut sums = [V::splat(0.0); 4];
        for quad in quads {
            for (sum, line) in sums.iter_mut().zip(quad) {
                let value = V::read(line, lane);
                *sum = value.mul_add(value, *sum);
            }
        }
        let [a, b, c, d] = sums;
        a.add(b).add(c.add(d))
    }
}

/// SwiGLU: the input has by turns [`LINES_AT_ONCE`] channels to activate, and as many to multiply
/// those by.
#[inline(always)]
pub(super) unsafe fn gate<V: Lanes>(activation: Activation, input: &[Line], output: &mut [Line]) {
    let (inputs, _) = input.as_chunks::<{ 2 * LINES_AT_ONCE }>();
    for (from, to) in inputs.iter().zip(output.as_chunks_mut().0) {
        let (halves, _) = from.as_chunks::<LINES_AT_ONCE>();
        for lane in (0..GROUP).step_by(V::WIDTH) {
            // SAFETY: `lane` starts a vector.
            unsafe {
                let activated = activation.apply(Several::<V, _>::read(&halves[0], lane));
                activated
                    .mul(Several::read(&halves[1], lane))
                    .write(to, lane);
            }
        }
    }
}

/// What is averaged over a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::net) enum Moment {
    Mean,
    /// The mean of a few tiles, which is near enough for a centre.
    RoughMean,
    MeanSquare,
}

/// Adds a tile's values or their squares to `sums`, lane by lane.
pub(in crate::net) struct Accumulate<'a> {
    pub input: &'a [Line],
    pub moment: Moment,
    /// From [`on_board_mask`].
    pub on_board: &'a Line,
    pub sums: &'a mut [Line],
}

impl Job for Accumulate<'_> {
    #[inline(always)]
    unsafe fn run<V: Lanes>(self) {
        for (from, sum) in self.input.iter().zip(self.sums) {
            for lane in (0..GROUP).step_by(V::WIDTH) {
                // SAFETY: `lane` starts a vector.
                unsafe {
                    let value = V::read(from, lane).and(V::read(self.on_board, lane));
                    let term = match self.moment {
                        Moment::Mean | Moment::RoughMean => value,
                        Moment::MeanSquare => value.mul(value),
                    };
                    term.add(V::read(sum, lane)).write(sum, lane);
                }
            }
        }
    }
}

/// For a tile of a board of `area` points: all bits set in the lanes that are on the board.
#[inline(always)]
pub(in crate::net) fn on_board_mask(tile: usize, area: usize) -> Line {
    let bits = |lane| {
        if tile * GROUP + lane < area {
            u32::MAX
        } else {
            0
        }
    };
    array::from_fn(|lane| f32::from_bits(bits(lane)))
}

/// Exchanges the lines and the lanes of a square: from 16 rows of a group to a tile, or back.
pub(in crate::net) fn transpose(from: &[Line; GROUP], to: &mut [Line; GROUP]) {
    for (lane, line) in to.iter_mut().enumerate() {
        *line = array::from_fn(|index| from[index][lane]);
    }
}
