//! The arithmetic of a network so narrow that a row of its channels fits in a few registers: the
//! policy of the life-and-death solver.

use std::ops::{Deref, DerefMut};

use super::buffer::Buffer;
use super::dispatch::Kernel;
use super::simd::{Job, Lanes};

pub(crate) const CHANNELS: usize = 32;
/// No vector has fewer than four lanes.
const MOST_VECTORS: usize = CHANNELS / 4;
/// The rows of a product that are summed together. With AVX2 they take 12 of the 16 registers.
const BLOCK: usize = 3;

pub(crate) type Row = [f32; CHANNELS];

/// Rows that start on a cache line, so that no load straddles two.
pub(crate) struct Rows(Buffer);

impl Rows {
    pub fn zeroed(rows: usize) -> Self {
        Self(Buffer::zeroed(rows * CHANNELS))
    }
}

impl Clone for Rows {
    fn clone(&self) -> Self {
        let mut copy = Self::zeroed(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl Deref for Rows {
    type Target = [Row];

    fn deref(&self) -> &[Row] {
        self.0.as_chunks().0
    }
}

impl DerefMut for Rows {
    fn deref_mut(&mut self) -> &mut [Row] {
        self.0.as_chunks_mut().0
    }
}

/// A matrix as it lies in a slice: the entry in row `r` and column `c` is at
/// `r * row_step + c * column_step`.
#[derive(Clone, Copy)]
struct Strided<'a> {
    values: &'a [f32],
    row_step: usize,
    column_step: usize,
}

impl Kernel {
    /// `sums += left × right`, where `right` is square.
    pub(crate) fn add_product(self, sums: &mut [Row], left: &[Row], right: &[Row]) {
        let left = Strided {
            values: left.as_flattened(),
            row_step: CHANNELS,
            column_step: 1,
        };
        let right = &right[..CHANNELS];
        self.run(AddProduct { sums, left, right });
    }

    /// `sums += leftᵀ × right`, where `sums` is square.
    pub(crate) fn add_transposed_product(self, sums: &mut [Row], left: &[Row], right: &[Row]) {
        let left = Strided {
            values: left.as_flattened(),
            row_step: 1,
            column_step: CHANNELS,
        };
        let sums = &mut sums[..CHANNELS];
        self.run(AddProduct { sums, left, right });
    }

    /// Adds to each sum the rows of `table` that are picked for it.
    pub(crate) fn add_rows<const TERMS: usize>(
        self,
        sums: &mut [Row],
        table: &[Row],
        picks: &[[u16; TERMS]],
    ) {
        self.run(AddRows { sums, table, picks });
    }
}

#[derive(Clone, Copy)]
struct InRegisters<V>([V; MOST_VECTORS]);

impl<V: Lanes> InRegisters<V> {
    const VECTORS: usize = CHANNELS / V::WIDTH;

    #[inline(always)]
    unsafe fn load(row: &Row) -> Self {
        // SAFETY: `VECTORS` vectors cover a row exactly.
        unsafe {
            let mut vectors = [V::splat(0.0); MOST_VECTORS];
            for (n, vector) in vectors[..Self::VECTORS].iter_mut().enumerate() {
                *vector = V::load(row.as_ptr().add(n * V::WIDTH));
            }
            Self(vectors)
        }
    }

    #[inline(always)]
    unsafe fn store(self, row: &mut Row) {
        for (n, vector) in self.0[..Self::VECTORS].iter().enumerate() {
            // SAFETY: `VECTORS` vectors cover a row exactly.
            unsafe { vector.store(row.as_mut_ptr().add(n * V::WIDTH)) };
        }
    }
}

struct AddProduct<'a> {
    sums: &'a mut [Row],
    left: Strided<'a>,
    right: &'a [Row],
}

impl Job for AddProduct<'_> {
    #[inline(always)]
    unsafe fn run<V: Lanes>(self) {
        let Self { sums, left, right } = self;
        let (Some(last_row), Some(last_column)) =
            (sums.len().checked_sub(1), right.len().checked_sub(1))
        else {
            return;
        };
        assert!(last_row * left.row_step + last_column * left.column_step < left.values.len());

        for first in (0..sums.len()).step_by(BLOCK) {
            // A short block does its last row more than once, with the same result each time.
            let rows: [usize; BLOCK] = std::array::from_fn(|n| (first + n).min(last_row));
            // SAFETY: no row is past `last_row` and no column past `last_column`, so every entry is
            // within `left`. `VECTORS` vectors cover a row exactly.
            unsafe {
                let mut block = [InRegisters::<V>::load(&sums[first]); BLOCK];
                for n in 1..BLOCK {
                    block[n] = InRegisters::load(&sums[rows[n]]);
                }
                for (column, weights) in right.iter().enumerate() {
                    let mut factors = [V::splat(0.0); BLOCK];
                    for n in 0..BLOCK {
                        let entry = rows[n] * left.row_step + column * left.column_step;
                        factors[n] = V::splat(*left.values.get_unchecked(entry));
                    }
                    for vector in 0..InRegisters::<V>::VECTORS {
                        let weights = V::load(weights.as_ptr().add(vector * V::WIDTH));
                        for n in 0..BLOCK {
                            block[n].0[vector] = factors[n].mul_add(weights, block[n].0[vector]);
                        }
                    }
                }
                for n in 0..BLOCK {
                    block[n].store(&mut sums[rows[n]]);
                }
            }
        }
    }
}

struct AddRows<'a, const TERMS: usize> {
    sums: &'a mut [Row],
    table: &'a [Row],
    picks: &'a [[u16; TERMS]],
}

impl<const TERMS: usize> Job for AddRows<'_, TERMS> {
    #[inline(always)]
    unsafe fn run<V: Lanes>(self) {
        for (row, picks) in self.sums.iter_mut().zip(self.picks) {
            // SAFETY: arithmetic only.
            unsafe {
                let mut sum = InRegisters::<V>::load(row);
                for &pick in picks {
                    let term = InRegisters::<V>::load(&self.table[usize::from(pick)]);
                    for vector in 0..InRegisters::<V>::VECTORS {
                        sum.0[vector] = sum.0[vector].add(term.0[vector]);
                    }
                }
                sum.store(row);
            }
        }
    }
}
