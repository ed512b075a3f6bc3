//! Runs steps on rows: the stem, convolutions and copies of channels.
//!
//! Each ends in an [`Epilogue`], which takes the raw rows through the residual sum and the next
//! norm while they are in the cache.

use std::ops::Range;

use super::batch::Batch;
use super::rows::RowTensors;
use super::scratch::Scratch;
use crate::board::Size;
use crate::net::kernels::{Buffer, Epilogue, Finish, Matmul, Residual, RoundedMatmul, Winograd};
use crate::net::plan::{Layout, PackedConv, RowSource, RowStep, StreamUse, Tensor, Window};
use crate::net::threads::Team;

/// A product of this many rows is still in the cache for its epilogue.
const ROWS_AT_ONCE: usize = 128;

pub(super) fn run(step: &RowStep, rows: &mut RowTensors<'_>, team: &Team<'_, Scratch>) {
    rows.write(step.output, |rows, output| {
        let mut compute_into = |rows: &RowTensors<'_>, residual: Residual<'_>| {
            let epilogue = Epilogue {
                residual,
                norm: &step.norm,
                output,
            };
            compute(step, rows, epilogue, team);
        };
        match step.stream {
            StreamUse::Untouched => compute_into(rows, Residual::None),
            StreamUse::Start(stream) => rows.write(stream, |rows, stream| {
                compute_into(rows, Residual::Start(stream));
            }),
            StreamUse::Add(stream) => rows.write(stream, |rows, stream| {
                compute_into(rows, Residual::Add(stream));
            }),
        }
    });
}

fn compute(
    step: &RowStep,
    rows: &RowTensors<'_>,
    epilogue: Epilogue<'_>,
    team: &Team<'_, Scratch>,
) {
    let batch = rows.batch;
    let rows_per_board = batch.rows_per_board(step.output);
    let finish_board = |board: usize, input: &[f32], input_stride, epilogue: Epilogue<'_>| {
        batch.kernel.run(Finish {
            input,
            input_stride,
            rows: rows_per_board,
            offset: step.bias.map(|bias| rows.of_board(bias, board)),
            epilogue,
        });
    };
    match step.source {
        RowSource::Stem(ref stem) => {
            let boards = epilogue.chunks(rows_per_board).enumerate();
            team.share(boards, |(board, epilogue), scratch| {
                let raw = scratch.result.sized(epilogue.output.len());
                stem.run(batch.kernel, &batch.features[board], &mut scratch.stem, raw);
                finish_board(board, raw, step.output.width(), epilogue);
            });
        }
        RowSource::Channels { input, first } => {
            let boards = epilogue.chunks(rows_per_board).enumerate();
            team.share(boards, |(board, epilogue), _| {
                let channels = &rows.of_board(input, board)[first..];
                finish_board(board, channels, input.width(), epilogue);
            });
        }
        RowSource::Conv { ref conv, input } => {
            assert!(step.bias.is_none(), "a convolution's kernels take no bias");
            convolve(conv, input, rows, epilogue, team);
        }
    }
}

fn convolve(
    conv: &PackedConv,
    tensor: Tensor,
    rows: &RowTensors<'_>,
    epilogue: Epilogue<'_>,
    team: &Team<'_, Scratch>,
) {
    let batch = rows.batch;
    let kernel = batch.kernel;
    let input = rows.get(tensor);
    let from_row = |row: usize| &input[row * tensor.width()..];
    match *conv {
        PackedConv::Winograd(ref filters) => {
            let convolution = Winograd {
                input,
                size: batch.size,
                boards: batch.boards(),
                weights: filters.packed(batch.plan.winograd_tile(batch.size)),
                epilogue,
            };
            team.share(convolution.parts(team.size()), |part, scratch| {
                part.run(kernel, &mut scratch.result);
            });
        }
        PackedConv::Rounded(ref weights) => {
            multiply(batch, tensor, epilogue, team, |piece, scratch, output| {
                kernel.run(RoundedMatmul {
                    input: from_row(piece.start),
                    weights,
                    scratch,
                    output,
                });
            });
        }
        PackedConv::Direct {
            window,
            ref weights,
        } if window.taps() == 1 => {
            multiply(batch, tensor, epilogue, team, |piece, _, output| {
                kernel.run(Matmul {
                    input: from_row(piece.start),
                    input_stride: tensor.width(),
                    weights,
                    output,
                });
            });
        }
        PackedConv::Direct {
            window,
            ref weights,
        } => {
            multiply(batch, tensor, epilogue, team, |piece, scratch, output| {
                kernel.run(Matmul {
                    input: im2col(input, tensor, batch.size, window, piece, scratch),
                    input_stride: window.taps() * tensor.channels,
                    weights,
                    output,
                });
            });
        }
    }
}

/// Shares out a matrix product by its rows, and runs the epilogue on each piece. `product` is given
/// the piece's rows, a scratch buffer, and room for their raw result.
fn multiply(
    batch: Batch<'_>,
    input: Tensor,
    epilogue: Epilogue<'_>,
    team: &Team<'_, Scratch>,
    product: impl Fn(Range<usize>, &mut Buffer, &mut [f32]) + Sync,
) {
    let width = epilogue.norm.width();
    let total_rows = epilogue.output.len() / width;
    // A row for each board is too little work to cut up for the threads' sake.
    let threads = match input.layout {
        Layout::Rows => team.size(),
        _ => 1,
    };
    let piece_count = total_rows.div_ceil(ROWS_AT_ONCE).next_multiple_of(threads);
    let rows_per_piece = total_rows.div_ceil(piece_count);

    let pieces = epilogue.chunks(rows_per_piece).enumerate();
    team.share(pieces, |(index, epilogue), scratch| {
        let first_row = index * rows_per_piece;
        let rows = epilogue.output.len() / width;
        let raw = scratch.result.sized(epilogue.output.len());
        product(first_row..first_row + rows, &mut scratch.operand, raw);
        batch.kernel.run(Finish {
            input: raw,
            input_stride: width,
            rows,
            offset: None,
            epilogue,
        });
    });
}

/// For each of `rows`, lays the rows under its window end to end, without their padding and with
/// zeros for points off the board. This is slow, but only 1×1 and 3×3 convolutions follow the stem
/// in published networks, and neither comes this way.
fn im2col<'a>(
    input: &[f32],
    tensor: Tensor,
    size: Size,
    window: Window,
    rows: Range<usize>,
    scratch: &'a mut Buffer,
) -> &'a [f32] {
    let row_len = window.taps() * tensor.channels;
    let output = scratch.sized(rows.len() * row_len);
    for (row, taps) in rows.zip(output.chunks_exact_mut(row_len)) {
        let point = row % size.area();
        let first_of_board = row - point;
        for (tap, channels) in taps.chunks_exact_mut(tensor.channels).enumerate() {
            // Above the board or to its left, a coordinate wraps round to a huge one.
            let y = (point / size.width() + tap / window.width).wrapping_sub(window.height / 2);
            let x = (point % size.width() + tap % window.width).wrapping_sub(window.width / 2);
            if y < size.height() && x < size.width() {
                let neighbour = first_of_board + y * size.width() + x;
                channels.copy_from_slice(&input[neighbour * tensor.width()..][..tensor.channels]);
            } else {
                channels.fill(0.0);
            }
        }
    }
    output
}
