//! Attention's second product in bytes: the [`shares`](super::shares) times the
//! [`values`](super::values).

use super::block::{Blocks, PanelWords, Sums, Tiles, Words, add_int16_pairs, multiply_group};
use super::shares::{SCALE, SHARES_LINES, Shares, TOTAL};
use super::values::{ValueWords, Values};
use crate::net::kernels::format::{Format, RUN, RUN_LINES};
use crate::net::kernels::layout::GROUP;
use crate::net::kernels::simd::{ByteSums, Lanes};

/// `shares` are by run and then by tile.
///
/// # Safety
/// The output must have the values' channels in each tile.
#[inline(always)]
pub(super) unsafe fn weigh_values<V: Lanes>(shares: &[Shares], values: &Values, output: Tiles) {
    let tiles = shares.len() / values.keys.div_ceil(RUN);
    for first_channel in (0..values.channels()).step_by(GROUP) {
        let product = WeightedValues {
            shares: Tiles::of(shares.as_flattened(), SHARES_LINES),
            run_stride: tiles * SHARES_LINES,
            values: values.words().at(0, first_channel),
            channels: values.channels(),
            lines: values.keys.div_ceil(Format::Bytes.numbers_per_word()),
            scales: Words(values.scales[first_channel..].as_ptr()),
            means: Words(values.means[first_channel..].as_ptr()),
            output: output.at(first_channel, 0),
        };
        // SAFETY: there are shares for every run of `tiles` tiles, and the channels are whole groups.
        unsafe { multiply_group::<V, _>(&product, tiles * GROUP) };
    }
}

/// One group of channels, on raw memory.
struct WeightedValues {
    /// Those of the first run.
    shares: Tiles,
    /// The lines from one run's shares to the next's.
    run_stride: usize,
    values: ValueWords,
    /// Of the whole head.
    channels: usize,
    /// In all runs, with one for every four keys.
    lines: usize,
    scales: PanelWords,
    means: PanelWords,
    output: Tiles,
}

impl Blocks for WeightedValues {
    const FORMAT: Format = Format::Bytes;

    #[inline(always)]
    unsafe fn block<V: Lanes, const R: usize, const N: usize>(&self, output: usize, point: usize) {
        let mut shares = self.shares.at(0, point);
        let mut values = self.values.at(0, output);
        // SAFETY: both operands have `lines` lines, in runs. Each channel has a mean, a scale, and a
        // line of output in each tile.
        unsafe {
            let zeros = [[V::splat(0.0); N]; R];
            let mut results = zeros;
            for _ in 0..self.lines / RUN_LINES {
                let mut sums = zeros;
                values.multiply_run(shares, &mut sums);
                add_scaled(sums, shares, &mut results);
                shares = shares.at(self.run_stride, 0);
                values = values.at(0, self.channels);
            }
            if !self.lines.is_multiple_of(RUN_LINES) {
                let mut sums = zeros;
                for line in 0..self.lines % RUN_LINES {
                    values.multiply_line(Format::Bytes, shares, line, &mut sums);
                }
                add_scaled(sums, shares, &mut results);
            }

            let over_totals: [V; N] = self.shares.at(0, point).load(TOTAL);
            for (row, results) in results.iter_mut().enumerate() {
                let scale = self.scales.splat(0, output + row);
                let mean = self.means.splat(0, output + row);
                for (result, &over_total) in results.iter_mut().zip(&over_totals) {
                    *result = result.mul(over_total).mul_add(scale, mean);
                }
            }
            self.output.at(output, point).store_block(results);
        }
    }
}

/// Adds one run's sums of bytes to `results`, each times its query's scale.
#[inline(always)]
unsafe fn add_scaled<V: Lanes, const R: usize, const N: usize>(
    mut sums: Sums<V, R, N>,
    shares: Tiles,
    results: &mut Sums<V, R, N>,
) {
    // SAFETY: a run of shares has a line of scales.
    unsafe {
        if V::BYTE_SUMS == ByteSums::UnsignedInInt16 {
            let pairs = sums;
            sums = [[V::splat(0.0); N]; R];
            add_int16_pairs(pairs, &mut sums);
        }
        let scales: [V; N] = shares.load(SCALE);
        for (results, sums) in results.iter_mut().zip(&sums) {
            for n in 0..N {
                results[n] = sums[n]
                    .int32_to_float()
                    .exact_mul_add(scales[n], results[n]);
            }
        }
    }
}
