//! Averages of tiles over a board.

use super::bands::BoardTiles;
use crate::net::kernels::Buffer;
use crate::net::kernels::tiles::{Accumulate, Moment, on_board_mask};
use crate::net::plan::TILE_POINTS;

/// The most tiles that go into a [`Moment::RoughMean`].
const ROUGH_MEAN_TILES: usize = 6;
/// The first tile is all on the edge, so a sample starts this part of a step later: a third.
const SAMPLE_START_DIVISOR: usize = 3;

/// Fills `means` with the averages of the channels from `first_channel` on.
///
/// The tiles are summed lane by lane, and then the 16 lanes in order, whatever the vector's width.
pub(super) fn average(
    tiles: BoardTiles<'_>,
    first_channel: usize,
    moment: Moment,
    scratch: &mut Buffer,
    means: &mut [f32],
) {
    let area = tiles.batch.size.area();
    let sums = scratch.lines(means.len());
    sums.fill([0.0; TILE_POINTS]);
    let step = match moment {
        Moment::RoughMean => area.div_ceil(TILE_POINTS).div_ceil(ROUGH_MEAN_TILES),
        Moment::Mean | Moment::MeanSquare => 1,
    };
    let first_tile = step / SAMPLE_START_DIVISOR;
    let mut points = 0;
    for (index, tile) in tiles.iter().enumerate().skip(first_tile).step_by(step) {
        points += TILE_POINTS.min(area - index * TILE_POINTS);
        tiles.batch.kernel.run(Accumulate {
            input: &tile[first_channel..],
            moment,
            on_board: &on_board_mask(index, area),
            sums,
        });
    }
    for (mean, lanes) in means.iter_mut().zip(sums) {
        *mean = lanes.iter().sum::<f32>() / points as f32;
    }
}
