//! Attention: for each head, `softmax(queries × keysᵀ) × values`, in which every point attends to
//! every point of its board.
//!
//! It takes three operations:
//!
//! 1. [`rotate`] turns the queries and keys of each tile by their points' coordinates.
//! 2. [`pack`] waits for the whole board, and packs each head's keys and values as if they were two
//!    matrices of weights.
//! 3. [`attend`] multiplies a band by those, one head at a time, so that the logits never leave the
//!    cache. In bytes that is one kernel. In floats it uses the product of any other layer.
//!
//! ```text
//! one tile:   queries  --× keys-->  logits  --softmax-->  weights  --× values-->  results
//! its lines:  key_width             area                  area                    value_width
//! ```

use std::array;

use super::average::average;
use super::bands::{Band, BoardTiles, TILES_AT_ONCE};
use super::batch::Batch;
use super::scratch::{AttentionScratch, Scratch, at_least};
use crate::net::kernels::tiles::{
    Attend, KEY_PACKING, Line, Moment, Packing, Product, Quantise, Rope, RoundValues, Rounding,
    Softmax, Values, Weights, Write, transpose,
};
use crate::net::kernels::{Format, GROUP, Kernel, padded};
use crate::net::plan::{Qkv, TILE_POINTS};
use crate::net::threads::Team;

/// One key head of one board.
#[derive(Default)]
pub(super) struct PackedHead {
    /// From a query's channels to a logit for each point.
    keys: Weights,
    /// From a softmax weight for each point to the result's channels.
    float_values: Weights,
    /// The same in bytes. A plan uses one or the other.
    byte_values: Values,
}

/// Applies the rotary position embedding to the tile that starts at `first_point`.
pub(super) fn rotate(
    batch: Batch<'_>,
    qkv: Qkv,
    frequencies: &[[f32; 2]],
    first_point: usize,
    tile: &mut [Line],
) {
    let board_width = batch.size.width();
    let xs = array::from_fn(|lane| ((first_point + lane) % board_width) as f32);
    let ys = array::from_fn(|lane| ((first_point + lane) / board_width) as f32);

    // A query head is turned as its key head is, so the kernel takes them together.
    let heads = qkv.heads;
    let query_lines = heads.queries_per_key() * heads.key_width;
    let pairs = frequencies.len() / heads.keys;
    let (queries, keys) = tile.split_at_mut(qkv.first_key_channel(0));
    for head in 0..heads.keys {
        batch.kernel.run(Rope {
            frequencies: &frequencies[head * pairs..][..pairs],
            xs: &xs,
            ys: &ys,
            keys: &mut keys[head * heads.key_width..][..heads.key_width],
            queries: &mut queries[head * query_lines..][..query_lines],
        });
    }
}

/// Packs every key head of every board.
pub(super) fn pack(
    batch: Batch<'_>,
    qkv: Qkv,
    bands: &[Band],
    packed_heads: &mut Vec<PackedHead>,
    team: &Team<'_, Scratch>,
) {
    let heads = qkv.heads.keys;
    let packed_heads = at_least(packed_heads, batch.boards() * heads);
    let pieces = packed_heads.iter_mut().enumerate();
    team.share(pieces, |(index, packed), scratch| {
        let tiles = BoardTiles::new(batch, bands, index / heads, qkv.tensor);
        let head = index % heads;
        pack_keys(tiles, qkv, head, &mut scratch.attention, &mut packed.keys);
        if qkv.format == Format::Bytes {
            let first = qkv.first_value_channel(head);
            batch.kernel.run(RoundValues {
                tiles: tiles.iter().map(|tile| &tile[first..]),
                keys: batch.size.area(),
                channels: qkv.heads.value_width,
                scratch: &mut scratch.operand,
                output: &mut packed.byte_values,
            });
        } else {
            pack_float_values(tiles, qkv, head, scratch, &mut packed.float_values);
        }
    });
}

/// The matrix's outputs are points. A tile of keys, with a line for each channel and a lane for
/// each point, is thus already the weights of one group of outputs.
fn pack_keys(
    tiles: BoardTiles<'_>,
    qkv: Qkv,
    head: usize,
    scratch: &mut AttentionScratch,
    keys: &mut Weights,
) {
    let batch = tiles.batch;
    let first = qkv.first_key_channel(head);
    let width = qkv.heads.key_width;
    let temporary = &mut scratch.temporary;

    // What all keys have in common adds the same to each of a query's logits, which the softmax
    // ignores. Without it the bytes have more of their range for what matters.
    let mut centre = None;
    let mut packing = Packing::Floats;
    if qkv.format == Format::Bytes {
        let mean = scratch.mean_key.sized(width);
        average(tiles, first, Moment::Mean, temporary, mean);
        centre = Some(&*mean);
        packing = KEY_PACKING;
    }

    keys.reshape(packing, width, padded(batch.size.area()));
    for (group, tile) in tiles.iter().enumerate() {
        let lines = temporary.lines(width);
        lines.copy_from_slice(&tile[first..][..width]);
        keys.set_group(batch.kernel, group, lines, centre);
    }
}

/// The matrix's inputs are points, so each group of channels is transposed to a line for each.
fn pack_float_values(
    tiles: BoardTiles<'_>,
    qkv: Qkv,
    head: usize,
    scratch: &mut Scratch,
    values: &mut Weights,
) {
    let kernel = tiles.batch.kernel;
    let area = tiles.batch.size.area();
    let first = qkv.first_value_channel(head);
    let by_point = scratch.result.lines(padded(area));

    values.reshape(Packing::Floats, area, qkv.heads.value_width);
    for group in 0..qkv.heads.value_width / GROUP {
        let (points_by_tile, _) = by_point.as_chunks_mut();
        for (tile, points) in tiles.iter().zip(points_by_tile) {
            let (groups, _) = tile[first..].as_chunks();
            transpose(&groups[group], points);
        }
        values.set_group(kernel, group, by_point, None);
    }
}

/// Writes the heads' results side by side, for each tile of a band. `input` is the band's part of
/// `qkv`, and `packed_heads` begins with those of its board.
pub(super) fn attend(
    batch: Batch<'_>,
    qkv: Qkv,
    packed_heads: &[PackedHead],
    input: &mut [Line],
    scratch: &mut AttentionScratch,
    output: &mut [Line],
) {
    let heads = qkv.heads;
    let input_stride = qkv.tensor.tile_lines();
    let output_stride = output.len() / (input.len() / input_stride);
    for head in 0..heads.queries {
        let packed = &packed_heads[head / heads.queries_per_key()];
        let inputs = input.chunks_mut(TILES_AT_ONCE * input_stride);
        for (input, output) in inputs.zip(output.chunks_mut(TILES_AT_ONCE * output_stride)) {
            let tiles = SomeTiles {
                kernel: batch.kernel,
                qkv,
                area: batch.size.area(),
                tiles: input.len() / input_stride,
                output_stride,
            };
            let queries = &mut input[qkv.first_query_channel(head)..];
            let results = &mut output[head * heads.value_width..];
            if qkv.format == Format::Bytes {
                tiles.attend_in_bytes(queries, packed, scratch, results);
            } else {
                tiles.attend_in_floats(queries, packed, scratch, results);
            }
        }
    }
    for tile in output.chunks_exact_mut(output_stride) {
        let padding = &mut tile[heads.queries * heads.value_width..];
        padding.fill([0.0; TILE_POINTS]);
    }
}

/// The tiles of a band that go through a head together. A stride is the lines from one tile to the next.
struct SomeTiles {
    kernel: Kernel,
    qkv: Qkv,
    area: usize,
    tiles: usize,
    output_stride: usize,
}

impl SomeTiles {
    fn attend_in_bytes(
        &self,
        queries: &mut [Line],
        head: &PackedHead,
        scratch: &mut AttentionScratch,
        results: &mut [Line],
    ) {
        let width = self.qkv.heads.key_width;
        let byte_stride = Format::Bytes.tile_lines(width);
        let bytes = scratch.queries.lines(self.tiles * byte_stride);
        for (tile, output) in bytes.chunks_exact_mut(byte_stride).enumerate() {
            self.kernel.run(Quantise {
                input: &mut queries[tile * self.qkv.tensor.tile_lines()..][..width],
                centre: None,
                rounding: Rounding::FINE,
                output,
            });
        }
        self.kernel.run(Attend {
            queries: bytes,
            keys: &head.keys,
            values: &head.byte_values,
            scratch: &mut scratch.logits,
            output: results,
            output_stride: self.output_stride,
        });
    }

    fn attend_in_floats(
        &self,
        queries: &[Line],
        head: &PackedHead,
        scratch: &mut AttentionScratch,
        results: &mut [Line],
    ) {
        // The keys were packed in whole groups, so there are logits for some points off the board.
        let logit_stride = padded(self.area);
        let logits = scratch.logits.lines(self.tiles * logit_stride);
        self.kernel.run(Product {
            weights: &head.keys,
            offsets: None,
            points: self.tiles * TILE_POINTS,
            input: queries,
            input_stride: self.qkv.tensor.tile_lines(),
            scratch: &mut scratch.temporary,
            output: logits,
            output_stride: logit_stride,
            write: Write::Replace,
        });
        for tile in logits.chunks_exact_mut(logit_stride) {
            self.kernel.run(Softmax(&mut tile[..self.area]));
        }
        self.kernel.run(Product {
            weights: &head.float_values,
            offsets: None,
            points: self.tiles * TILE_POINTS,
            input: logits,
            input_stride: logit_stride,
            scratch: &mut scratch.temporary,
            output: results,
            output_stride: self.output_stride,
            write: Write::Replace,
        });
    }
}
