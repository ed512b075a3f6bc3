//! The product of tiles with a matrix, in floats or in bytes.
//!
//! [`format`](mod@crate::net::kernels::format) draws the lines of both operands.

use super::block::{PanelWords, Sums, Tiles, Words};
use super::lone_point::multiply_point;
use super::panel::{PanelProduct, Sink};
use super::pointwise::gate;
use super::weights::{Packing, Weights};
use crate::net::kernels::activation::Activation;
use crate::net::kernels::buffer::Buffer;
use crate::net::kernels::format::Format;
use crate::net::kernels::layout::{GROUP, Line};
use crate::net::kernels::simd::{Job, Lanes};

/// So many outputs are gated while they are in the nearest cache.
const GATED_AT_ONCE: usize = 128;

/// What a product does with its results.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::net) enum Write {
    Replace,
    /// The residual sum.
    Add,
    /// SwiGLU: two of the matrix's outputs give one channel, as [`gate`] says.
    Gate,
}

impl Write {
    /// The channels that come of so many of the matrix's outputs.
    #[inline(always)]
    pub fn channels(self, outputs: usize) -> usize {
        match self {
            Self::Replace | Self::Add => outputs,
            Self::Gate => outputs / 2,
        }
    }
}

/// `input × weights + offsets` for some tiles.
pub(in crate::net) struct Product<'a> {
    pub weights: &'a Weights,
    /// One for each of the matrix's outputs.
    pub offsets: Option<&'a [f32]>,
    /// Those on the board. In the rest of the last tile, the output may be zero or left as it is.
    pub points: usize,
    /// In the weights' format.
    pub input: &'a [Line],
    /// The lines from the start of one tile of input to the next.
    pub input_stride: usize,
    pub scratch: &'a mut Buffer,
    /// In floats.
    pub output: &'a mut [Line],
    /// The lines from the start of one tile of output to the next.
    pub output_stride: usize,
    pub write: Write,
}

impl Job for Product<'_> {
    const FORMAT: Format = Format::Bytes;

    #[inline(always)]
    unsafe fn run<V: Lanes>(self) {
        let weights = self.weights;
        let tiles = self.points.div_ceil(GROUP);
        let (in_vectors, lone_span) = match weights.packing {
            Packing::Floats => (tiles * GROUP, None),
            Packing::Bytes(rounding) if self.points % V::WIDTH == 1 => {
                (self.points - 1, Some(rounding.span))
            }
            Packing::Bytes(_) => (self.points.next_multiple_of(V::WIDTH), None),
        };
        let outputs = weights.outputs();
        let input_lines = weights.packing.format().tile_lines(weights.depth);
        assert!(tiles > 0 && weights.depth > 0);
        assert!((tiles - 1) * self.input_stride + input_lines <= self.input.len());
        let input = Tiles::of(self.input, self.input_stride);

        // A gate is a long chain of slow steps. In a block's registers it would hold up the next.
        let is_gated = self.write == Write::Gate;
        let outputs_at_once = if is_gated { GATED_AT_ONCE } else { outputs };
        for first in (0..outputs).step_by(outputs_at_once) {
            let count = outputs_at_once.min(outputs - first);
            let (lines, stride) = if is_gated {
                (self.scratch.lines(tiles * count), count)
            } else {
                (&mut *self.output, self.output_stride)
            };
            assert!((tiles - 1) * stride + count <= lines.len());
            // What is not computed must not be left over from another tensor.
            if self.write != Write::Add && in_vectors < tiles * GROUP {
                lines[(tiles - 1) * stride..][..count].fill([0.0; GROUP]);
            }

            for line in (0..count).step_by(GROUP) {
                let group = (first + line) / GROUP;
                let offsets: &Line = match self.offsets {
                    Some(offsets) => &offsets.as_chunks().0[group],
                    None => &[0.0; GROUP],
                };
                let results = Results {
                    point_scales: input,
                    output_scales: Words(weights.panel(group).as_ptr().cast()),
                    offsets: Words(offsets.as_ptr()),
                    output: Tiles::of_mut(lines, stride).at(line, 0),
                    has_offsets: self.offsets.is_some(),
                    adds: self.write == Write::Add,
                };
                let product = PanelProduct::new(weights, group, input, results);
                // SAFETY: the assertions show that the last tile's input and output exist, and so do
                // those of all before it.
                unsafe { product.run::<V>(weights.packing, in_vectors) };

                if let Some(span) = lone_span {
                    let point = in_vectors % GROUP;
                    let tile = &self.input[(tiles - 1) * self.input_stride..][..input_lines];
                    let panel = weights.panel(group);
                    // SAFETY: arithmetic only.
                    let values = unsafe { multiply_point::<V>(panel, span, tile, point, offsets) };
                    for (to, value) in lines[(tiles - 1) * stride + line..].iter_mut().zip(values) {
                        to[point] = if results.adds {
                            value + to[point]
                        } else {
                            value
                        };
                    }
                }
            }

            if is_gated {
                for (tile, factors) in self.scratch.lines(tiles * count).chunks(count).enumerate() {
                    let units = &mut self.output[tile * self.output_stride + first / 2..];
                    // SAFETY: arithmetic only.
                    unsafe {
                        // What is about to be rounded to a byte can do with a cheaper activation.
                        match weights.packing {
                            Packing::Floats => gate::<V>(Activation::Silu, factors, units),
                            Packing::Bytes(_) => gate::<V>(Activation::RoughSilu, factors, units),
                        }
                    }
                }
            }
        }
    }
}

/// Where one group of outputs goes. The scales matter only to bytes, whose operands open with them.
#[derive(Clone, Copy)]
struct Results {
    point_scales: Tiles,
    output_scales: PanelWords,
    offsets: PanelWords,
    output: Tiles,
    has_offsets: bool,
    adds: bool,
}

impl Sink for Results {
    const IS_OF_A_LAYER: bool = true;

    #[inline(always)]
    unsafe fn put<V: Lanes, const R: usize, const N: usize, const BYTES: bool>(
        self,
        mut block: Sums<V, R, N>,
        output: usize,
        point: usize,
    ) {
        let to = self.output.at(output, point);
        // SAFETY: each of the block's outputs has a scale, an offset, and a line in each tile.
        unsafe {
            // All scales are read before anything is written. The compiler cannot tell that the
            // output does not overlap them, and would load them again after each store.
            let point_scales: [V; N] = self.point_scales.at(0, point).load(0);
            if BYTES {
                for value in block.as_flattened_mut() {
                    *value = value.int32_to_float().in_order();
                }
                for values in &mut block {
                    for (value, &point_scale) in values.iter_mut().zip(&point_scales) {
                        *value = value.mul(point_scale).in_order();
                    }
                }
            }
            for (row, values) in block.iter_mut().enumerate() {
                let offset = self.offsets.splat(0, output + row);
                for value in values {
                    *value = if BYTES {
                        let scale = self.output_scales.splat(0, output + row);
                        // With nothing to add, a multiply-add that is not fused gives the same.
                        if cfg!(target_arch = "wasm32") && !self.has_offsets {
                            value.mul(scale).add(offset)
                        } else {
                            value.mul_add(scale, offset)
                        }
                    } else {
                        value.add(offset)
                    };
                }
            }
            if self.adds {
                for (row, values) in block.iter_mut().enumerate() {
                    for (value, &earlier) in values.iter_mut().zip(&to.load::<V, N>(row)) {
                        *value = value.add(earlier);
                    }
                }
            }
            to.store_block(block);
        }
    }
}
