//! Rows times a matrix, in int16: a 1×1 convolution at `Precision::Auto`.
//!
//! Each row is divided by its own range before it is rounded, and its results are multiplied by
//! that again. So a point's result does not depend on which other rows share its job. The bounds
//! are those of [`int16`](super::int16).

use super::buffer::Buffer;
use super::format::Format;
use super::gemm::Gemm;
use super::int16::{Int16Panels, LARGEST_INT16, range};
use super::layout::padded;
use super::matmul::Packed;
use super::simd::{Job, Lanes};

pub(in crate::net) struct RoundedWeights {
    inputs: usize,
    /// With the padding.
    outputs: usize,
    panels: Int16Panels,
}

impl RoundedWeights {
    pub fn new(packed: &Packed) -> Self {
        Self {
            inputs: packed.inputs,
            outputs: packed.outputs,
            panels: Int16Panels::round(&packed.panels, packed.inputs, |_| LARGEST_INT16),
        }
    }
}

/// `output = input × weights`, for as many rows as `output` holds. The input's rows are padded to
/// whole groups.
pub(in crate::net) struct RoundedMatmul<'a> {
    pub input: &'a [f32],
    pub weights: &'a RoundedWeights,
    pub scratch: &'a mut Buffer,
    pub output: &'a mut [f32],
}

impl Job for RoundedMatmul<'_> {
    const FORMAT: Format = Format::Int16;

    #[inline(always)]
    unsafe fn run<V: Lanes>(self) {
        let RoundedWeights {
            inputs,
            outputs,
            ref panels,
        } = *self.weights;
        let rows = self.output.len() / outputs;
        assert!(rows > 0);
        let width = padded(inputs);
        let row_words = width / 2;
        let scratch = self.scratch.sized(rows * row_words + rows);
        let (rounded, ranges) = scratch.split_at_mut(rows * row_words);

        for (index, row) in self.input[..rows * width].chunks_exact(width).enumerate() {
            // SAFETY: `row` is whole groups, so the vector at `channel` ends within it. `rounded`
            // has `width / 2` words for each row, which hold `width` int16s.
            unsafe {
                ranges[index] = range::<V>(row);
                let factor = V::splat(LARGEST_INT16 / ranges[index]);
                let to: *mut i16 = rounded[index * row_words..].as_mut_ptr().cast();
                for channel in (0..width).step_by(V::WIDTH) {
                    let value = V::load(row.as_ptr().add(channel));
                    let integer = value.round_product(factor);
                    integer.store_int16(to.add(channel));
                }
            }
        }

        let gemm = Gemm::<true> {
            input: rounded.as_ptr(),
            input_stride: row_words,
            weights: panels.words.as_ptr(),
            scales: panels.sum_scales.as_ptr(),
            output: self.output.as_mut_ptr(),
            rows,
            depth: inputs.div_ceil(2),
            outputs,
        };
        // SAFETY: `rounded` and the output hold `rows` rows, and `depth <= row_words`. The panels
        // were rounded for these inputs and outputs.
        unsafe { gemm.multiply::<V>() };

        for (row, &range) in self.output.chunks_exact_mut(outputs).zip(&*ranges) {
            for value in row {
                *value *= range;
            }
        }
    }
}
