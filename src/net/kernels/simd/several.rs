//! Several vectors that go through each step of a formula together.
//!
//! A core looks only some 60 vector instructions ahead for one that is ready. If a long formula is
//! written out for one vector after another, most of those are waiting for the one before, and the
//! core idles. Written step by step for several vectors, it runs a fifth faster.

use super::arithmetic::Arithmetic;
use super::lanes::Lanes;
use crate::net::kernels::layout::Line;

#[derive(Clone, Copy)]
pub(in crate::net) struct Several<V, const K: usize>(pub [V; K]);

/// Defines methods that do to each vector what they do to one.
macro_rules! vector_by_vector {
    ($(fn $name:ident(self $(, $other:ident)* $(; $scalar:ident: $type:ty)?);)*) => {$(
        #[inline(always)]
        unsafe fn $name(mut self $(, $other: Self)* $(, $scalar: $type)?) -> Self {
            for k in 0..K {
                // SAFETY: arithmetic only.
                self.0[k] = unsafe { self.0[k].$name($($other.0[k],)* $($scalar)?).in_order() };
            }
            self
        }
    )*};
}

impl<V: Arithmetic, const K: usize> Arithmetic for Several<V, K> {
    #[inline(always)]
    unsafe fn splat(value: f32) -> Self {
        // SAFETY: arithmetic only.
        Self([unsafe { V::splat(value) }; K])
    }

    vector_by_vector! {
        fn add(self, other);
        fn sub(self, other);
        fn mul(self, other);
        fn div(self, other);
        fn sqrt(self);
        fn mul_add(self, factor, addend);
        fn exact_mul_add(self, factor, addend);
        fn mul_add_in_steps(self, factor, addend; step: f32);
        fn max(self, other);
        fn min(self, other);
        fn and(self, other);
        fn xor(self, other);
        fn shift_left(self; count: i32);
        fn add_int32(self, other);
        fn sub_int32(self, other);
        fn int32_to_float(self);
    }
}

impl<V: Lanes, const K: usize> Several<V, K> {
    /// The vector at `lane` of each line. `lane` must start a vector.
    #[inline(always)]
    pub unsafe fn read(lines: &[Line; K], lane: usize) -> Self {
        // SAFETY: as the caller promises.
        unsafe {
            let mut vectors = [V::splat(0.0); K];
            for (vector, line) in vectors.iter_mut().zip(lines) {
                *vector = V::read(line, lane);
            }
            Self(vectors)
        }
    }

    /// The reverse of [`Self::read`], on the same condition.
    #[inline(always)]
    pub unsafe fn write(self, lines: &mut [Line; K], lane: usize) {
        for (vector, line) in self.0.iter().zip(lines) {
            // SAFETY: as the caller promises.
            unsafe { vector.write(line, lane) };
        }
    }

    /// Each value in all lanes of its own vector.
    #[inline(always)]
    pub unsafe fn splat_each(values: &[f32; K]) -> Self {
        // SAFETY: arithmetic only.
        unsafe {
            let mut vectors = [V::splat(0.0); K];
            for (vector, &value) in vectors.iter_mut().zip(values) {
                *vector = V::splat(value);
            }
            Self(vectors)
        }
    }
}
