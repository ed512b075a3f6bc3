//! The three stages of a convolution, and the scratch buffer between them.
//!
//! The [module above](super) draws the tiles and the buffer.

use std::{array, ptr};

use super::filters::WinogradWeights;
use super::scales::Scales;
use super::tile::{MAX_ELEMENTS, MAX_SIDE, MAX_SPAN};
use super::tiling::{Corner, Tiling};
use super::transforms::{input_transform, output_transform};
use crate::board::Size;
use crate::net::kernels::buffer::Buffer;
use crate::net::kernels::epilogue::Sink;
use crate::net::kernels::gemm::Gemm;
use crate::net::kernels::int16::range;
use crate::net::kernels::layout::GROUP;
use crate::net::kernels::simd::Lanes;

/// A scratch buffer, laid out for one part of a convolution in tiles of `M × M` points.
pub(super) struct Stages<'a, const M: usize, const INT16: bool> {
    size: Size,
    tiling: Tiling<M>,
    /// The channels in a row of the input: whole groups.
    input_width: usize,
    /// The channels in a row of products: whole groups.
    part_width: usize,
    /// `input_width` zeros.
    zero_row: &'a [f32],
    /// `ELEMENTS + 1` slots, borrowed with the rest.
    slots: *mut f32,
    /// The words in a slot: enough for a row of either width for each tile.
    slot_len: usize,
    /// The range of each board's input. Only int16 sets them.
    ranges: &'a mut [f32],
}

impl<'a, const M: usize, const INT16: bool> Stages<'a, M, INT16> {
    const SPAN: usize = M + 2;
    const ELEMENTS: usize = Self::SPAN * Self::SPAN;
    /// In the transformed input and the weights.
    const INPUTS_PER_WORD: usize = if INT16 { 2 } else { 1 };

    /// Both widths must be whole groups.
    #[inline(always)]
    pub fn new(
        scratch: &'a mut Buffer,
        size: Size,
        boards: usize,
        input_width: usize,
        part_width: usize,
    ) -> Self {
        let tiling = Tiling::new(size, boards);
        // A tile's elements lie a slot apart. If that is an odd number of cache lines, they spread
        // over all the cache's sets, and do not evict each other. The product is whole lines, and
        // setting this bit adds one if their number is even.
        let slot_len = (tiling.tiles() * input_width.max(part_width)) | GROUP;
        let slots_len = (Self::ELEMENTS + 1) * slot_len;

        let words = scratch.sized(input_width + slots_len + boards);
        let (zero_row, rest) = words.split_at_mut(input_width);
        let (slots, ranges) = rest.split_at_mut(slots_len);
        zero_row.fill(0.0);
        Self {
            size,
            tiling,
            input_width,
            part_width,
            zero_row,
            slots: slots.as_mut_ptr(),
            slot_len,
            ranges,
        }
    }

    /// Where stage 1 leaves an element's transformed input.
    #[inline(always)]
    fn input_slot(&self, element: usize) -> *mut f32 {
        self.slots.wrapping_add((element + 1) * self.slot_len)
    }

    /// Where stage 2 leaves an element's products.
    #[inline(always)]
    fn product_slot(&self, element: usize) -> *mut f32 {
        self.slots.wrapping_add(element * self.slot_len)
    }

    /// Stage 1: Bᵀ d B of every patch. `scales` must be present for int16.
    #[inline(always)]
    pub unsafe fn transform_input<V: Lanes>(&mut self, input: &[f32], scales: Option<&Scales>) {
        let board_len = self.size.area() * self.input_width;
        let mut factors = [0.0; MAX_ELEMENTS];
        // SAFETY: each row of a patch is `input_width` long. That is whole groups, so the vector at
        // `channel` ends within it. For the same reason the vector ends within the tile's row of a
        // slot, and a slot has a row for every tile.
        unsafe {
            let blank = [V::splat(0.0); MAX_SPAN];
            let mut columns = [blank; MAX_SPAN];
            for (corner, tile) in self.tiling.iter() {
                let board = &input[corner.board * board_len..][..board_len];
                let starts_board = corner.top == 0 && corner.left == 0;
                if INT16
                    && starts_board
                    && let Some(scales) = scales
                {
                    let range = range::<V>(board);
                    self.ranges[corner.board] = range;
                    factors = scales.input_factors.map(|factor| factor / range);
                }

                let patch = self.patch(board, corner);
                for channel in (0..self.input_width).step_by(V::WIDTH) {
                    // Bᵀ d, a column at a time.
                    for x in 0..Self::SPAN {
                        let mut column = blank;
                        for y in 0..Self::SPAN {
                            column[y] = V::load(patch[y][x].add(channel));
                        }
                        columns[x] = input_transform::<V, M>(column);
                    }
                    let offset = (tile * self.input_width + channel) / Self::INPUTS_PER_WORD;
                    // Each element is stored in a line of its own, and those lines are not at hand.
                    if channel.is_multiple_of(GROUP * Self::INPUTS_PER_WORD) {
                        for element in 0..Self::ELEMENTS {
                            let next_line = self.input_slot(element).wrapping_add(offset + GROUP);
                            V::prefetch(next_line.cast());
                        }
                    }
                    self.store_elements(&columns, &factors, offset);
                }
            }
        }
    }

    /// For each point of a tile's patch, `[y][x]`, its row in `board`, or the zero row if it is off
    /// the board. The patch starts one point above and to the left of the corner.
    #[inline(always)]
    fn patch(&self, board: &[f32], corner: Corner) -> [[*const f32; MAX_SPAN]; MAX_SPAN] {
        let Corner { top, left, .. } = corner;
        let bottom = self.size.height().min(top + M + 1);
        let right = self.size.width().min(left + M + 1);
        let mut patch = [[self.zero_row.as_ptr(); MAX_SPAN]; MAX_SPAN];
        for y in top.saturating_sub(1)..bottom {
            for x in left.saturating_sub(1)..right {
                let row_start = (y * self.size.width() + x) * self.input_width;
                patch[y + 1 - top][x + 1 - left] = board.as_ptr().wrapping_add(row_start);
            }
        }
        patch
    }

    /// Takes the columns of Bᵀ d on to Bᵀ d B, and stores each element `offset` words into its own
    /// slot. A vector, of floats or of int16s, must fit the slot there.
    #[inline(always)]
    unsafe fn store_elements<V: Lanes>(
        &self,
        columns: &[[V; MAX_SPAN]; MAX_SPAN],
        factors: &[f32; MAX_ELEMENTS],
        offset: usize,
    ) {
        // SAFETY: `to` is at `offset` in each element's input slot in turn.
        unsafe {
            let mut to = self.input_slot(0).add(offset);
            for i in 0..Self::SPAN {
                let elements = input_transform::<V, M>(row_of(columns, i));
                for (j, element) in elements[..Self::SPAN].iter().enumerate() {
                    if INT16 {
                        let factor = V::splat(factors[i * Self::SPAN + j]);
                        let integer = element.round_product(factor);
                        integer.store_int16(to.cast());
                    } else {
                        element.store(to);
                    }
                    to = to.wrapping_add(self.slot_len);
                }
            }
        }
    }

    /// Stage 2: a matrix product for each element.
    ///
    /// # Safety
    /// The weights must be for this tile and precision, and their inputs must pad to `input_width`.
    /// They must have `part_width` outputs from `first_output` on, which must start a group.
    #[inline(always)]
    pub unsafe fn multiply<V: Lanes>(&self, weights: &WinogradWeights, first_output: usize) {
        let depth = weights.inputs.div_ceil(Self::INPUTS_PER_WORD);
        // The order matters: each product overwrites the input of the element before.
        for element in 0..Self::ELEMENTS {
            // The weights and their scales both run through all outputs of one element, then the
            // next's. An output has `depth` words of weights, and one scale.
            let outputs_before = element * weights.outputs + first_output;
            let scales = match &weights.scales {
                Some(scales) => scales.sum_scales[outputs_before..].as_ptr(),
                None => ptr::null(),
            };
            let rows = self
                .tiling
                .rows_for(element / Self::SPAN, element % Self::SPAN);
            let input_stride = self.input_width / Self::INPUTS_PER_WORD;
            let products = self.product_slot(element);
            // SAFETY: the part's panels and scales exist, as the caller promises. The two slots are
            // different, and each holds a row of either width for every tile.
            unsafe {
                // What is left out is transformed with the rest, and must not be a slow subnormal.
                for unused in [0..rows.start, rows.end..self.tiling.tiles()] {
                    let first = products.add(unused.start * self.part_width);
                    for word in (0..unused.len() * self.part_width).step_by(V::WIDTH) {
                        V::splat(0.0).store(first.add(word));
                    }
                }
                if rows.is_empty() {
                    continue;
                }
                let gemm = Gemm::<INT16> {
                    input: self.input_slot(element).add(rows.start * input_stride),
                    input_stride,
                    weights: weights.panels.as_ptr().add(outputs_before * depth),
                    scales,
                    output: products.add(rows.start * self.part_width),
                    rows: rows.len(),
                    depth,
                    outputs: self.part_width,
                };
                gemm.multiply::<V>();
            }
        }
    }

    /// Stage 3: Aᵀ (products) A of every tile, put into `sink`. With `PREFETCH`, each point also
    /// fetches the sink's row `M` points on, which is usually its own place in the next tile.
    ///
    /// # Safety
    /// The sink must have a row for each point of the batch, `stride` words apart, and
    /// `part_width` channels in each that no other thread touches.
    #[inline(always)]
    pub unsafe fn transform_output<V: Lanes, const PREFETCH: bool>(
        &self,
        sink: Sink,
        stride: usize,
    ) {
        let board_width = self.size.width();
        let board_height = self.size.height();
        // SAFETY: each element's slot has a row of `part_width` for every tile. That is whole
        // groups, so the vector at `channel` ends within it, and within the sink's row. Only points
        // on the board are put.
        unsafe {
            let mut columns = [[V::splat(0.0); MAX_SIDE]; MAX_SPAN];
            for (Corner { board, top, left }, tile) in self.tiling.iter() {
                let corner_start = ((board * board_height + top) * board_width + left) * stride;
                let columns_on_board = board_width - left;
                let products = self.product_slot(0).add(tile * self.part_width);
                let range = V::splat(self.ranges[board]);
                for channel in (0..self.part_width).step_by(V::WIDTH) {
                    // Aᵀ (products), a column at a time.
                    for (j, transformed) in columns.iter_mut().enumerate().take(Self::SPAN) {
                        let mut column = [V::splat(0.0); MAX_SPAN];
                        for (i, product) in column.iter_mut().enumerate().take(Self::SPAN) {
                            let element = i * Self::SPAN + j;
                            *product = V::load(products.add(element * self.slot_len + channel));
                        }
                        *transformed = output_transform::<V, M>(column);
                    }
                    // That times A, a row at a time.
                    let channels = sink.channels::<V>(channel);
                    for y in 0..M.min(board_height - top) {
                        let values = output_transform::<V, M>(row_of(&columns, y));
                        // A constant count with a break lets the compiler unroll the loop.
                        for (x, &value) in values.iter().enumerate().take(M) {
                            if x >= columns_on_board {
                                break;
                            }
                            let row_start = corner_start + (y * board_width + x) * stride;
                            let value = if INT16 { value.mul(range) } else { value };
                            channels.put(row_start, value);
                            if PREFETCH {
                                sink.prefetch::<V>(row_start + M * stride + channel);
                            }
                        }
                    }
                }
            }
        }
    }
}

/// A row of a matrix that is stored by columns.
#[inline(always)]
fn row_of<V: Copy, const N: usize>(columns: &[[V; N]; MAX_SPAN], row: usize) -> [V; MAX_SPAN] {
    array::from_fn(|column| columns[column][row])
}
