//! Runs steps on tiles. A band goes through a whole step while it is in one core's cache.

use super::attention::{self, PackedHead};
use super::bands::{Band, BandTensors, TILES_AT_ONCE};
use super::rows::RowTensors;
use super::scratch::Scratch;
use crate::net::kernels::GROUP;
use crate::net::kernels::tiles::{Affine, Line, Product, Quantise, Rms, transpose};
use crate::net::plan::{TILE_POINTS, Tensor, TileOp};
use crate::net::threads::Team;

const POINTS_AT_ONCE: usize = TILES_AT_ONCE * TILE_POINTS;

pub(super) fn run(
    ops: &[TileOp],
    rows: &RowTensors<'_>,
    bands: &mut [Band],
    packed_heads: &[PackedHead],
    team: &Team<'_, Scratch>,
) {
    team.share(bands.iter_mut(), |band, scratch| {
        for op in ops {
            run_op(op, rows, band, packed_heads, scratch);
        }
    });
}

fn run_op(
    op: &TileOp,
    rows: &RowTensors<'_>,
    band: &mut Band,
    packed_heads: &[PackedHead],
    scratch: &mut Scratch,
) {
    let batch = rows.batch;
    let kernel = batch.kernel;
    let place = band.place;
    let board_row = |tensor: Tensor| rows.of_board(tensor, place.board);
    let mut tensors = BandTensors::new(&batch.plan.slots, band, &mut scratch.tiles);
    match *op {
        TileOp::FromRows { input, output } => from_rows(rows, input, &mut tensors, output),
        TileOp::Norm {
            ref norm,
            input,
            output,
        } => tensors.map(input, output, |from, to| {
            kernel.run(Affine {
                input: from,
                norm,
                output: to,
            });
        }),
        TileOp::RmsNorm {
            ref gain,
            epsilon,
            board_squares,
            input,
            output,
        } => tensors.map(input, output, |from, to| {
            kernel.run(Rms {
                input: from,
                gain,
                epsilon,
                channels: input.channels,
                board_squares: board_squares.map(board_row),
                output: to,
            });
        }),
        TileOp::Quantise {
            input,
            centre,
            rounding,
            output,
        } => tensors.write(input, |tensors, floats| {
            tensors.write(output, |_, bytes| {
                let output_tiles = bytes.chunks_exact_mut(output.tile_lines());
                for (from, to) in floats
                    .chunks_exact_mut(input.tile_lines())
                    .zip(output_tiles)
                {
                    kernel.run(Quantise {
                        input: from,
                        centre: centre.map(board_row),
                        rounding,
                        output: to,
                    });
                }
            });
        }),
        TileOp::Product {
            ref operands,
            write,
            output,
        } => tensors.write(output, |tensors, lines| {
            let points = place.points(batch.size);
            let input_stride = operands.input.tile_lines();
            let stride = output.tile_lines();
            let inputs = tensors
                .get(operands.input)
                .chunks(TILES_AT_ONCE * input_stride);
            let outputs = lines.chunks_mut(TILES_AT_ONCE * stride);
            let first_points = (0..points).step_by(POINTS_AT_ONCE);
            for ((input, output), first_point) in inputs.zip(outputs).zip(first_points) {
                kernel.run(Product {
                    weights: &operands.weights,
                    offsets: operands.offsets.map(board_row),
                    points: POINTS_AT_ONCE.min(points - first_point),
                    input,
                    input_stride,
                    scratch: &mut scratch.result,
                    output,
                    output_stride: stride,
                    write,
                });
            }
            // A gate may leave half a run of channels unwritten.
            let written = write.channels(operands.weights.outputs());
            for tile in lines.chunks_exact_mut(stride) {
                tile[written..].fill([0.0; TILE_POINTS]);
            }
        }),
        TileOp::Rope {
            qkv,
            ref frequencies,
        } => tensors.write(qkv.tensor, |_, lines| {
            let tiles = lines.chunks_exact_mut(qkv.tensor.tile_lines());
            for (index, tile) in (place.first_tile..).zip(tiles) {
                attention::rotate(batch, qkv, frequencies, index * TILE_POINTS, tile);
            }
        }),
        TileOp::Attend { qkv, output } => tensors.write(output, |tensors, lines| {
            let of_board = &packed_heads[place.board * qkv.heads.keys..];
            tensors.write(qkv.tensor, |_, input| {
                attention::attend(batch, qkv, of_board, input, &mut scratch.attention, lines);
            });
        }),
    }
}

fn from_rows(rows: &RowTensors<'_>, input: Tensor, tensors: &mut BandTensors<'_>, output: Tensor) {
    let place = tensors.place();
    let board_rows = rows.of_board(input, place.board);
    let rows_by_tile = board_rows.chunks(TILE_POINTS * input.width());
    tensors.write(output, |_, lines| {
        let tiles = lines.chunks_exact_mut(output.tile_lines());
        for (tile, rows) in tiles.zip(rows_by_tile.skip(place.first_tile)) {
            rows_to_tile(rows, input.width(), tile);
        }
    });
}

/// Transposes one group of channels at a time. A board's last tile may have fewer than 16 rows.
fn rows_to_tile(rows: &[f32], width: usize, tile: &mut [Line]) {
    // Rows are padded to whole groups, but tiles to whole runs.
    let (lines, padding) = tile.split_at_mut(width);
    padding.fill([0.0; TILE_POINTS]);

    let (groups, _) = lines.as_chunks_mut();
    let mut by_point = [[0.0; GROUP]; TILE_POINTS];
    for (group, by_channel) in groups.iter_mut().enumerate() {
        for (channels, row) in by_point.iter_mut().zip(rows.chunks_exact(width)) {
            channels.copy_from_slice(&row[group * GROUP..][..GROUP]);
        }
        transpose(&by_point, by_channel);
    }
}
