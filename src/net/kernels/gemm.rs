//! The register-blocked matrix product that every convolution after the first layer comes down to.
//!
//! The output is cut into *strips* of `N` vectors, and each strip into *blocks* of `R` rows. A
//! block's `R × N` sums stay in registers. For each input in turn, it loads `N` vectors of weights,
//! and multiplies them by that input of each of its rows.
//!
//! ```text
//!          input                 weights                   output
//!       +---------+         +-------+------+         +-------+------+
//!     R |  k -->  |       k |   |   |      |       R | block |      |
//!       +---------+    ×    |   v   |      |    =    +-------+      |
//!       |         |         |       |      |         |       |      |
//!       +---------+         +-------+------+         +-------+------+
//!          depth            N vectors                  strip
//! ```
//!
//! Every sum takes its inputs in the same order, whatever `R` and `N` are.

use super::format::Format;
use super::layout::{CACHED_WIDTH, GROUP};
use super::simd::Lanes;

/// `output = input × weights`, on raw memory.
///
/// With `INT16`, each word of the input and of the weights holds two int16s. The output is floats
/// either way.
#[derive(Clone, Copy)]
pub(super) struct Gemm<const INT16: bool> {
    /// `rows` rows of `depth` words.
    pub input: *const f32,
    /// The words from the start of one input row to the next.
    pub input_stride: usize,
    /// Panels, `[outputs / 16][depth][16]`.
    pub weights: *const f32,
    /// For each output, what turns its integer sum into its value. Read only with `INT16`.
    pub scales: *const f32,
    /// `[rows][outputs]`
    pub output: *mut f32,
    /// At least one.
    pub rows: usize,
    /// The words in each sum.
    pub depth: usize,
    /// Whole groups.
    pub outputs: usize,
}

/// A walk through the next strip's weights, which fetches them while this strip's are used.
#[derive(Clone, Copy)]
struct Prefetch {
    address: *const u8,
    /// How far each step of a sum moves the address on.
    bytes_per_step: usize,
}

impl<const INT16: bool> Gemm<INT16> {
    pub const FORMAT: Format = if INT16 { Format::Int16 } else { Format::Floats };

    /// # Safety
    /// The pointers must be valid for the shapes that the fields state, and the output must not
    /// overlap anything else.
    #[inline(always)]
    pub unsafe fn multiply<V: Lanes>(self) {
        // These are the shapes for which every strip is whole groups, and has an arm below.
        const {
            assert!(matches!(V::ROWS, 1..=8));
            assert!(matches!(
                (V::WIDTH, V::VECTORS),
                (4, 4) | (8, 2 | 4) | (16, 1..=3)
            ));
        }
        let mut done = 0;
        while done < self.outputs {
            let vectors = self.strip_width::<V>((self.outputs - done) / V::WIDTH);
            // SAFETY: `done` is whole groups, so a panel starts `done * depth` words into the
            // weights. At least `vectors` vectors of outputs are left.
            unsafe {
                let strip = Self {
                    weights: self.weights.add(done * self.depth),
                    scales: self.scales.wrapping_add(done),
                    output: self.output.add(done),
                    ..self
                };
                // The guards are constants, and keep unused shapes from being compiled.
                match vectors {
                    4 if V::VECTORS == 4 => strip.strip::<V, 4>(),
                    3 if V::VECTORS == 3 => strip.strip::<V, 3>(),
                    1 if V::WIDTH == GROUP => strip.strip::<V, 1>(),
                    _ => strip.strip::<V, 2>(),
                }
            }
            done += vectors * V::WIDTH;
        }
    }

    /// The vectors in the next strip, out of the `left` that are still to do.
    #[inline(always)]
    fn strip_width<V: Lanes>(self, left: usize) -> usize {
        let three_leave_one_over = left == 4;
        let three_overflow_the_cache = left > 3 && self.depth > CACHED_WIDTH;
        if V::VECTORS == 3 && (three_leave_one_over || three_overflow_the_cache) {
            2
        } else {
            left.min(V::VECTORS)
        }
    }

    /// All the rows of the first `N` vectors of outputs, which must exist.
    #[inline(always)]
    unsafe fn strip<V: Lanes, const N: usize>(self) {
        // Blocks of nearly equal height, because a very low one would leave the core waiting.
        let blocks = self.rows.div_ceil(V::ROWS);
        let least_height = self.rows / blocks;
        let taller_blocks = self.rows % blocks;

        // Weights rarely fit the cache. Each block fetches an equal part of the next strip's.
        let strip_outputs = N * V::WIDTH;
        let mut prefetch = Prefetch {
            address: self.weights.wrapping_add(strip_outputs * self.depth).cast(),
            bytes_per_step: (strip_outputs * size_of::<f32>()).div_ceil(blocks),
        };

        let mut rest = self;
        for index in 0..blocks {
            let height = least_height + usize::from(index < taller_blocks);
            // SAFETY: the heights add up to `rows`, so `rest` has this many rows left. Each is from
            // 1 to `V::ROWS`, so it takes its own arm.
            unsafe {
                match height {
                    8 if V::ROWS >= 8 => rest.block::<V, 8, N>(prefetch),
                    7 if V::ROWS >= 7 => rest.block::<V, 7, N>(prefetch),
                    6 if V::ROWS >= 6 => rest.block::<V, 6, N>(prefetch),
                    5 if V::ROWS >= 5 => rest.block::<V, 5, N>(prefetch),
                    4 if V::ROWS >= 4 => rest.block::<V, 4, N>(prefetch),
                    3 if V::ROWS >= 3 => rest.block::<V, 3, N>(prefetch),
                    2 => rest.block::<V, 2, N>(prefetch),
                    _ => rest.block::<V, 1, N>(prefetch),
                }
            }
            let fetched = prefetch.bytes_per_step * self.depth;
            prefetch.address = prefetch.address.wrapping_add(fetched);
            rest.input = rest.input.wrapping_add(height * self.input_stride);
            rest.output = rest.output.wrapping_add(height * self.outputs);
        }
    }

    /// The first `R` rows of the first `N` vectors of outputs, which must exist.
    #[inline(always)]
    unsafe fn block<V: Lanes, const R: usize, const N: usize>(self, mut prefetch: Prefetch) {
        // SAFETY: `row < R`, `n < N` and `k < depth` keep every access within the shapes that the
        // fields state. A prefetch takes any address.
        unsafe {
            let mut sums = [[V::splat(0.0); N]; R];
            for k in 0..self.depth {
                V::prefetch(prefetch.address);
                prefetch.address = prefetch.address.wrapping_add(prefetch.bytes_per_step);

                let mut weights = [V::splat(0.0); N];
                for (n, weight) in weights.iter_mut().enumerate() {
                    let panel = n * V::WIDTH / GROUP;
                    let lane = n * V::WIDTH % GROUP;
                    *weight = V::load(self.weights.add((panel * self.depth + k) * GROUP + lane));
                }
                for (row, sums) in sums.iter_mut().enumerate() {
                    let value = V::splat(*self.input.add(row * self.input_stride + k));
                    value.dot(Self::FORMAT, weights, sums);
                }
            }
            for (row, sums) in sums.iter().enumerate() {
                for (n, &sum) in sums.iter().enumerate() {
                    let value = if INT16 {
                        let scale = V::load(self.scales.add(n * V::WIDTH));
                        sum.int32_to_float().mul(scale)
                    } else {
                        sum
                    };
                    value.store(self.output.add(row * self.outputs + n * V::WIDTH));
                }
            }
        }
    }
}
