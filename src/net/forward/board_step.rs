//! Runs the steps that need whole boards.

use super::attention::{self, PackedHead};
use super::average::average;
use super::bands::{Band, BoardTiles};
use super::rows::RowTensors;
use super::scratch::Scratch;
use crate::net::kernels::tiles::{CentreProduct, CentreWeights, Line, Moment, RUN, transpose};
use crate::net::kernels::{Buffer, GROUP, GlobalPooling};
use crate::net::plan::{BoardOp, PoolingKind, TILE_POINTS, Tensor};
use crate::net::threads::Team;

/// KataGo's pooling knows the board's size as `(side - MIDDLE_SIDE) / SIDE_SPREAD`, which runs from
/// -0.5 on 9×9 to 0.5 on 19×19.
const MIDDLE_SIDE: f32 = 14.0;
const SIDE_SPREAD: f32 = 10.0;
/// The mean of that term's square over the sides from 9 to 19.
const MEAN_SQUARED_SIZE_TERM: f32 = 0.1;

pub(super) fn run(
    op: &BoardOp,
    rows: &mut RowTensors<'_>,
    bands: &[Band],
    packed_heads: &mut Vec<PackedHead>,
    team: &Team<'_, Scratch>,
) {
    let batch = rows.batch;
    match *op {
        BoardOp::Globals { output } => {
            copy_inputs(rows, output, |board| &batch.features[board].globals);
        }
        BoardOp::Metadata { output } => copy_inputs(rows, output, |board| &batch.metadata[board]),
        BoardOp::GlobalPooling {
            input,
            kind,
            output,
        } => pool(rows, input, kind, output, &mut team.scratch().result),
        BoardOp::Average {
            input,
            moment,
            output,
        } => average_channels(rows, bands, input, moment, output, team),
        BoardOp::CentreProduct {
            centre,
            ref weights,
            output,
        } => multiply_centres(rows, centre, weights, output, team),
        BoardOp::PackKeysAndValues(qkv) => attention::pack(batch, qkv, bands, packed_heads, team),
        BoardOp::ToRows { input, output } => to_rows(rows, bands, input, output, team),
    }
}

fn copy_inputs<'a>(
    rows: &mut RowTensors<'_>,
    output: Tensor,
    inputs_of_board: impl Fn(usize) -> &'a [f32],
) {
    rows.write(output, |_, floats| {
        floats.fill(0.0);
        for (board, row) in floats.chunks_exact_mut(output.width()).enumerate() {
            row[..output.channels].copy_from_slice(inputs_of_board(board));
        }
    });
}

/// Writes each board's three statistics one after the other, with no padding between them. The
/// padding after them is left as it is: only products in floats read this row, and they stop short
/// of it.
fn pool(
    rows: &mut RowTensors<'_>,
    input: Tensor,
    kind: PoolingKind,
    output: Tensor,
    scratch: &mut Buffer,
) {
    let batch = rows.batch;
    let area = batch.size.area() as f32;
    let size_term = (batch.size.sqrt_area() - MIDDLE_SIDE) / SIDE_SPREAD;
    let quadratic_term = size_term * size_term - MEAN_SQUARED_SIZE_TERM;
    let channels = input.channels;
    let (sums, maxima) = scratch.sized(2 * input.width()).split_at_mut(input.width());

    rows.write(output, |rows, floats| {
        for (board, statistics) in floats.chunks_exact_mut(output.width()).enumerate() {
            batch.kernel.run(GlobalPooling {
                input: rows.of_board(input, board),
                sums,
                maxima,
            });
            for channel in 0..channels {
                let mean = sums[channel] / area;
                statistics[channel] = mean;
                statistics[channels + channel] = mean * size_term;
                statistics[2 * channels + channel] = match kind {
                    PoolingKind::WithMaximum => maxima[channel],
                    PoolingKind::WithQuadratic => mean * quadratic_term,
                };
            }
        }
    });
}

fn average_channels(
    rows: &mut RowTensors<'_>,
    bands: &[Band],
    input: Tensor,
    moment: Moment,
    output: Tensor,
    team: &Team<'_, Scratch>,
) {
    let batch = rows.batch;
    let runs_per_board = input.width() / RUN;
    rows.write(output, |_, floats| {
        let runs = floats.chunks_exact_mut(RUN).enumerate();
        team.share(runs, |(index, means), scratch| {
            let tiles = BoardTiles::new(batch, bands, index / runs_per_board, input);
            let first_channel = index % runs_per_board * RUN;
            average(tiles, first_channel, moment, &mut scratch.result, means);
        });
    });
}

fn multiply_centres(
    rows: &mut RowTensors<'_>,
    centre: Tensor,
    weights: &CentreWeights,
    output: Tensor,
    team: &Team<'_, Scratch>,
) {
    let kernel = rows.batch.kernel;
    let runs_per_board = weights.outputs() / RUN;
    rows.write(output, |rows, floats| {
        let runs = floats.chunks_exact_mut(RUN).enumerate();
        team.share(runs, |(index, output), _| {
            kernel.run(CentreProduct {
                centre: rows.of_board(centre, index / runs_per_board),
                weights,
                first: index % runs_per_board * RUN,
                output,
            });
        });
    });
}

fn to_rows(
    rows: &mut RowTensors<'_>,
    bands: &[Band],
    input: Tensor,
    output: Tensor,
    team: &Team<'_, Scratch>,
) {
    let batch = rows.batch;
    let width = output.width();
    rows.write(output, |_, floats| {
        let boards = floats.chunks_exact_mut(batch.floats_per_board(output));
        let tiles_with_rows = boards.enumerate().flat_map(|(board, rows)| {
            let tiles = BoardTiles::new(batch, bands, board, input);
            tiles.iter().zip(rows.chunks_mut(TILE_POINTS * width))
        });
        team.share(tiles_with_rows, |(tile, rows), _| {
            tile_to_rows(tile, width, rows);
        });
    });
}

/// Transposes one group of channels at a time. A board's last tile may have fewer than 16 rows.
fn tile_to_rows(tile: &[Line], width: usize, rows: &mut [f32]) {
    let (groups, _) = tile[..width].as_chunks();
    let mut by_point = [[0.0; GROUP]; TILE_POINTS];
    for (group, by_channel) in groups.iter().enumerate() {
        transpose(by_channel, &mut by_point);
        for (row, channels) in rows.chunks_exact_mut(width).zip(&by_point) {
            row[group * GROUP..][..GROUP].copy_from_slice(channels);
        }
    }
}
