//! 3×3 convolution by Winograd's minimal filtering, in tiles of 4×4 or 5×5 points.

use super::integers::{ROUNDER, range};
use super::matmul::Product;
use super::pointwise::Sink;
use super::transforms::{MAX_SPAN, input_line, output_line};
use super::{Activation, Buffer, CACHED_WIDTH, Epilogue, GROUP, Job, Kernel, Lanes, Tile, WinogradWeights, padded};

/// Convolves `boards` boards of `side × side` rows, each row `padded(inputs)` wide.
pub(in crate::net) struct Winograd<'a> {
    pub input: &'a [f32],
    pub side: usize,
    pub boards: usize,
    pub weights: &'a WinogradWeights,
    pub scratch: &'a mut Buffer,
    pub epilogue: Epilogue<'a>,
}

/// A convolution whose precision is known to the compiler.
pub(super) struct Typed<'a, const INTEGER: bool>(pub Winograd<'a>);

impl<const INTEGER: bool> Job for Typed<'_, INTEGER> {
    const INTEGER: bool = INTEGER;

    #[inline(always)]
    unsafe fn run<V: Lanes>(self) {
        // SAFETY: the instructions are the caller's promise.
        unsafe {
            match self.0.weights.tile {
                Tile::Four => self.0.convolve::<V, 4, INTEGER>(),
                Tile::Five => self.0.convolve::<V, 5, INTEGER>(),
            }
        }
    }
}

impl Winograd<'_> {
    pub fn run(self, kernel: Kernel) {
        if self.weights.scales.is_some() { kernel.run(Typed::<true>(self)) } else { kernel.run(Typed::<false>(self)) }
    }

    #[inline(always)]
    unsafe fn convolve<V: Lanes, const M: usize, const INTEGER: bool>(self) {
        let WinogradWeights { tile, inputs, outputs, ref weights, ref scales } = *self.weights;
        assert_eq!(INTEGER, scales.is_some());
        let (side, width, points) = (self.side, padded(inputs), (M + 2) * (M + 2));
        let (rows, tiles) = (self.boards * side * side, self.boards * tile.per_board(side));
        assert!(tiles > 0 && rows * width <= self.input.len() && outputs == self.epilogue.norm.width());
        let sink = self.epilogue.into_sink(rows);
        // Each product goes to the slot before its input, which is free by then and still in the cache.
        // An odd number of cache lines a slot spreads one tile's points over the cache's sets.
        let slot = (tiles * width.max(outputs)) | GROUP;
        let (zeros, rest) = self.scratch.sized(width + (points + 1) * slot + self.boards).split_at_mut(width);
        let (slots, ranges) = rest.split_at_mut((points + 1) * slot);
        zeros.fill(0.0);
        let slots = slots.as_mut_ptr();
        let (depth, input_stride) = if INTEGER { (inputs.div_ceil(2), width / 2) } else { (inputs, width) };
        let (across, mut factors) = (side.div_ceil(M), [0.0; MAX_SPAN * MAX_SPAN]);
        let corner =
            |tile: usize| (tile / (across * across) * side * side, tile / across % across * M, tile % across * M);

        // SAFETY: a slot holds `tiles` rows of either width, and there is one more slot than points. Board rows are
        // only addressed for y and x below `side`, and their number was checked against the input and the sink.
        unsafe {
            // Room for a half-transformed tile, made once because clearing it costs as much as using it.
            let mut columns = [[V::splat(0.0); MAX_SPAN]; MAX_SPAN];
            for tile in 0..tiles {
                let (board, top, left) = corner(tile);
                if let (true, Some(scales), 0, 0) = (INTEGER, scales, top, left) {
                    let range = range::<V>(&self.input[board * width..][..side * side * width]);
                    (ranges[tile / (across * across)], factors) = (range, scales.inputs.map(|scale| scale / range));
                }
                let mut patch = [[zeros.as_ptr(); MAX_SPAN]; MAX_SPAN];
                for y in top.saturating_sub(1)..side.min(top + M + 1) {
                    for x in left.saturating_sub(1)..side.min(left + M + 1) {
                        patch[y + 1 - top][x + 1 - left] = self.input.as_ptr().add((board + y * side + x) * width);
                    }
                }
                transform_input::<V, M, INTEGER>(
                    &patch,
                    width,
                    &factors,
                    &mut columns,
                    slots.add(slot + tile * input_stride),
                    slot,
                );
            }
            for point in 0..points {
                let (input, output) = (slots.add((point + 1) * slot), slots.add(point * slot));
                let weights = weights.as_ptr().add(point * depth * outputs);
                let scales =
                    scales.as_ref().map_or(std::ptr::null(), |scales| scales.outputs[point * outputs..].as_ptr());
                Product::<INTEGER> {
                    input,
                    input_stride,
                    weights,
                    scales,
                    output,
                    rows: tiles,
                    inputs: depth,
                    outputs,
                }
                .multiply::<V>();
            }
            let mut columns = [[V::splat(0.0); 5]; MAX_SPAN];
            for tile in 0..tiles {
                let (board, top, left) = corner(tile);
                let target = Target {
                    start: (board + top * side + left) * outputs,
                    side,
                    width: outputs,
                    rows: M.min(side - top),
                    columns: M.min(side - left),
                    factor: INTEGER.then_some(ranges[tile / (across * across)]),
                };
                let products = slots.add(tile * outputs);
                // ReLU is spelt out, so that the common case is compiled without the others' branches.
                match (sink.activation, outputs > CACHED_WIDTH) {
                    (Activation::Relu, false) => {
                        transform_output::<V, M>(
                            products,
                            slot,
                            &mut columns,
                            target,
                            sink.with(Activation::Relu),
                            false,
                        );
                    }
                    (Activation::Relu, true) => {
                        transform_output::<V, M>(
                            products,
                            slot,
                            &mut columns,
                            target,
                            sink.with(Activation::Relu),
                            true,
                        );
                    }
                    _ => transform_output::<V, M>(products, slot, &mut columns, target, sink, true),
                }
            }
        }
    }
}

/// The part of the output that one tile covers.
#[derive(Clone, Copy)]
struct Target {
    start: usize,
    side: usize,
    width: usize,
    rows: usize,
    columns: usize,
    /// Undoes the scaling of an integer input.
    factor: Option<f32>,
}

#[inline(always)]
unsafe fn transform_input<V: Lanes, const M: usize, const INTEGER: bool>(
    patch: &[[*const f32; MAX_SPAN]; MAX_SPAN],
    width: usize,
    factors: &[f32; MAX_SPAN * MAX_SPAN],
    columns: &mut [[V; MAX_SPAN]; MAX_SPAN],
    to: *mut f32,
    slot: usize,
) {
    // SAFETY: every row of the patch is `width` long, and `to` has that much room in each slot.
    unsafe {
        let zeros = [V::splat(0.0); MAX_SPAN];
        for channel in (0..width).step_by(V::WIDTH) {
            for x in 0..M + 2 {
                let mut line = zeros;
                for y in 0..M + 2 {
                    line[y] = V::load(patch[y][x].add(channel));
                }
                columns[x] = input_line::<V, M>(line);
            }
            let mut to = to.add(if INTEGER { channel / 2 } else { channel });
            for i in 0..M + 2 {
                for (j, value) in input_line::<V, M>(across(columns, i))[..M + 2].iter().enumerate() {
                    if INTEGER {
                        value
                            .mul_add(V::splat(factors[i * (M + 2) + j]), V::splat(ROUNDER))
                            .store_low_halves(to.cast());
                    } else {
                        value.store(to);
                    }
                    to = to.wrapping_add(slot);
                }
            }
        }
    }
}

#[inline(always)]
unsafe fn transform_output<V: Lanes, const M: usize>(
    from: *const f32,
    slot: usize,
    columns: &mut [[V; 5]; MAX_SPAN],
    target: Target,
    sink: Sink,
    prefetches: bool,
) {
    // SAFETY: `from` has `width` floats in each slot, and the target lies on the board.
    unsafe {
        let zeros = [V::splat(0.0); MAX_SPAN];
        for channel in (0..target.width).step_by(V::WIDTH) {
            for (j, column) in columns.iter_mut().enumerate().take(M + 2) {
                let mut line = zeros;
                for (i, value) in line.iter_mut().enumerate().take(M + 2) {
                    *value = V::load(from.add((i * (M + 2) + j) * slot + channel));
                }
                *column = output_line::<V, M>(line);
            }
            for y in 0..target.rows {
                let line = output_line::<V, M>(across(columns, y));
                for (x, &value) in line.iter().enumerate().take(M) {
                    if x < target.columns {
                        let row_start = target.start + (y * target.side + x) * target.width;
                        let value = if let Some(factor) = target.factor { value.mul(V::splat(factor)) } else { value };
                        sink.put(row_start, channel, value);
                        if prefetches {
                            sink.prefetch::<V>(row_start + M * target.width + channel);
                        }
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn across<V: Copy, const N: usize>(columns: &[[V; N]; MAX_SPAN], row: usize) -> [V; MAX_SPAN] {
    std::array::from_fn(|column| columns[column][row])
}
