//! One head's attention for some tiles of queries, all in bytes.
//!
//! ```text
//! for each run of keys:   queries --× keys--> logits --softmax--> shares, and their scale
//! then, for all at once:  shares --× values--> results
//! ```

use super::block::Tiles;
use super::bytes::LARGEST_SUM_OF_A_SPAN;
use super::panel::PanelProduct;
use super::shares::{EXPONENT_LIMIT, Logits, SHARES_LINES, Shares, invert_total, round_shares};
use super::values::Values;
use super::weighted::weigh_values;
use super::weights::{Packing, Weights};
use crate::net::kernels::buffer::Buffer;
use crate::net::kernels::format::{Format, RUN, Rounding};
use crate::net::kernels::layout::{GROUP, Line};
use crate::net::kernels::simd::{Job, Lanes};

/// Keys are few and short, and their errors shift every query's attention alike.
pub(in crate::net) const KEY_PACKING: Packing = Packing::Bytes(Rounding::FINE);

pub(in crate::net) struct Attend<'a> {
    /// Tiles in bytes, one after the other.
    pub queries: &'a [Line],
    /// From a query's channels to a logit for each point, in base 2.
    pub keys: &'a Weights,
    pub values: &'a Values,
    pub scratch: &'a mut Buffer,
    /// Each tile starts with the head's first channel.
    pub output: &'a mut [Line],
    /// The lines from the start of one tile of output to the next.
    pub output_stride: usize,
}

impl Job for Attend<'_> {
    const FORMAT: Format = Format::Bytes;

    #[inline(always)]
    unsafe fn run<V: Lanes>(self) {
        let query_stride = Format::Bytes.tile_lines(self.keys.depth);
        let head = Head {
            queries: self.queries,
            query_stride,
            tiles: self.queries.len() / query_stride,
            keys: self.keys,
            area: self.values.keys,
        };
        let tiles = head.tiles;
        assert!(head.keys.packing == KEY_PACKING && head.keys.depth > 0 && tiles > 0);
        assert!((tiles - 1) * self.output_stride + self.values.channels() <= self.output.len());

        let runs = head.area.div_ceil(RUN);
        let scratch = self.scratch.lines(tiles * (1 + RUN + runs * SHARES_LINES));
        let (excess, scratch) = scratch.split_at_mut(tiles);
        let (sums, shares) = scratch.split_at_mut(tiles * RUN);
        let (sums, _) = sums.as_chunks_mut::<RUN>();
        // By run, and then by tile.
        let (shares, _) = shares.as_chunks_mut::<SHARES_LINES>();

        // SAFETY: the keys' packing and the output were checked, and there are sums for each tile.
        unsafe {
            // With no excess, both ways give the same bits. So a query's result does not depend on
            // the others that share its job.
            let is_within_limit = head.logit_bound::<V>() < EXPONENT_LIMIT;
            let excess = if is_within_limit {
                None
            } else {
                head.measure_excess::<V>(sums, excess);
                Some(&*excess)
            };
            for (run, shares) in shares.chunks_exact_mut(tiles).enumerate() {
                let key_scales = head.multiply::<V>(run, sums);
                // The common case is spelt out, so that it is compiled without branches.
                match (head.keys_in(run), excess) {
                    (RUN, None) => head.softmax::<V>(sums, &key_scales, None, shares),
                    (keys, _) => head.softmax::<V>(sums, &key_scales[..keys], excess, shares),
                }
            }
            for tile in 0..tiles {
                invert_total::<V>(&mut shares[tile..], tiles);
            }
            let output = Tiles::of_mut(self.output, self.output_stride);
            weigh_values::<V>(shares, self.values, output);
        }
    }
}

/// The operands of the logits.
struct Head<'a> {
    queries: &'a [Line],
    query_stride: usize,
    tiles: usize,
    keys: &'a Weights,
    area: usize,
}

impl Head<'_> {
    #[inline(always)]
    fn keys_in(&self, run: usize) -> usize {
        RUN.min(self.area - run * RUN)
    }

    #[inline(always)]
    fn query_scales(&self, tile: usize) -> &Line {
        &self.queries[tile * self.query_stride]
    }

    /// No logit's magnitude is larger. It takes only the scales to know that.
    #[inline(always)]
    unsafe fn logit_bound<V: Lanes>(&self) -> f32 {
        let key_scales = (0..self.area.div_ceil(GROUP)).map(|group| &self.keys.panel(group)[0]);
        let query_scales = (0..self.tiles).map(|tile| self.query_scales(tile));
        let largest_sum = LARGEST_SUM_OF_A_SPAN * (self.keys.depth / RUN) as f32;
        // SAFETY: arithmetic only.
        unsafe { largest_sum * largest::<V>(key_scales) * largest::<V>(query_scales) }
    }

    /// Writes the sums of one run of keys for each tile, and returns those keys' scales.
    ///
    /// # Safety
    /// The keys must be in [`KEY_PACKING`], and there must be sums for each tile.
    #[inline(always)]
    unsafe fn multiply<V: Lanes>(&self, run: usize, sums: &mut [[Line; RUN]]) -> [f32; RUN] {
        let queries = Tiles::of(self.queries, self.query_stride);
        let sums = Tiles::of_mut(sums.as_flattened_mut(), RUN);
        let mut key_scales = [0.0; RUN];
        for half in 0..self.keys_in(run).div_ceil(GROUP) {
            let group = run * RUN / GROUP + half;
            key_scales[half * GROUP..][..GROUP].copy_from_slice(&self.keys.panel(group)[0]);
            let product = PanelProduct::new(self.keys, group, queries, sums.at(half * GROUP, 0));
            // SAFETY: as the caller promises. `tiles` counts whole tiles of queries.
            unsafe { product.run::<V>(KEY_PACKING, self.tiles * GROUP) };
        }
        key_scales
    }

    /// For each tile, how far each query's highest logit is above the limit. This computes all
    /// logits an extra time, but a trained network seldom needs it. Its safety is that of
    /// [`Self::multiply`].
    #[inline(always)]
    unsafe fn measure_excess<V: Lanes>(&self, sums: &mut [[Line; RUN]], excess: &mut [Line]) {
        excess.fill([0.0; GROUP]);
        for run in 0..self.area.div_ceil(RUN) {
            // SAFETY: as the caller promises.
            unsafe {
                let key_scales = self.multiply::<V>(run, sums);
                for (tile, (sums, excess)) in sums.iter_mut().zip(&mut *excess).enumerate() {
                    let logits = Logits {
                        sums,
                        key_scales: &key_scales[..self.keys_in(run)],
                        query_scales: self.query_scales(tile),
                    };
                    logits.measure_excess::<V>(excess);
                }
            }
        }
    }

    /// From one run's sums to its shares. The first pass ends in slow steps that the second depends
    /// on, so it is made for all tiles first.
    #[inline(always)]
    unsafe fn softmax<V: Lanes>(
        &self,
        sums: &mut [[Line; RUN]],
        key_scales: &[f32],
        excess: Option<&[Line]>,
        shares: &mut [Shares],
    ) {
        let lines = key_scales
            .len()
            .next_multiple_of(Format::Bytes.numbers_per_word());
        // SAFETY: arithmetic only.
        unsafe {
            for (tile, (sums, shares)) in sums.iter_mut().zip(&mut *shares).enumerate() {
                let logits = Logits {
                    sums: &mut sums[..lines],
                    key_scales,
                    query_scales: self.query_scales(tile),
                };
                logits.exponentiate::<V>(excess.map(|excess| &excess[tile]), shares);
            }
            for (totals, shares) in sums.iter().zip(shares) {
                round_shares::<V>(&totals[..lines], shares);
            }
        }
    }
}

/// Of numbers that are not negative.
#[inline(always)]
unsafe fn largest<'a, V: Lanes>(lines: impl Iterator<Item = &'a Line>) -> f32 {
    let mut by_lane = [0.0; GROUP];
    // SAFETY: `lane` starts a vector.
    unsafe {
        let mut largest = V::splat(0.0);
        for line in lines {
            for lane in (0..GROUP).step_by(V::WIDTH) {
                largest = largest.max(V::read(line, lane));
            }
        }
        largest.write(&mut by_lane, 0);
    }
    by_lane[..V::WIDTH].iter().fold(0.0, |a, &b| b.max(a))
}
