//! AVX2 with FMA, and AVX-512.

use std::arch::x86_64::*;

use super::Job;
use super::lanes::{Lanes, intrinsics};

#[target_feature(enable = "avx2,fma")]
pub(super) unsafe fn run_avx2(job: impl Job) {
    // SAFETY: the caller has detected the features.
    unsafe { job.run::<__m256>() }
}

#[target_feature(enable = "avx512f")]
pub(super) unsafe fn run_avx512(job: impl Job) {
    // SAFETY: the caller has detected the feature.
    unsafe { job.run::<__m512>() }
}

impl Lanes for __m256 {
    const WIDTH: usize = 8;
    const ROWS: usize = 6;
    const VECTORS: usize = 2;

    intrinsics! {
        fn splat(value: f32) -> Self = _mm256_set1_ps(value);
        fn load(from: *const f32) -> Self = _mm256_loadu_ps(from);
        fn store(self, to: *mut f32) = _mm256_storeu_ps(to, self);
        fn add(self, other: Self) -> Self = _mm256_add_ps(self, other);
        fn sub(self, other: Self) -> Self = _mm256_sub_ps(self, other);
        fn mul(self, other: Self) -> Self = _mm256_mul_ps(self, other);
        fn div(self, other: Self) -> Self = _mm256_div_ps(self, other);
        fn max(self, other: Self) -> Self = _mm256_max_ps(self, other);
        fn min(self, other: Self) -> Self = _mm256_min_ps(self, other);
        fn mul_add(self, factor: Self, addend: Self) -> Self = _mm256_fmadd_ps(self, factor, addend);
        fn low_bits_as_exponent(self) -> Self = _mm256_castsi256_ps(_mm256_slli_epi32::<23>(_mm256_castps_si256(self)));
        fn prefetch(address: *const u8) = _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
}

impl Lanes for __m512 {
    const WIDTH: usize = 16;
    const ROWS: usize = 8;
    const VECTORS: usize = 3;

    intrinsics! {
        fn splat(value: f32) -> Self = _mm512_set1_ps(value);
        fn load(from: *const f32) -> Self = _mm512_loadu_ps(from);
        fn store(self, to: *mut f32) = _mm512_storeu_ps(to, self);
        fn add(self, other: Self) -> Self = _mm512_add_ps(self, other);
        fn sub(self, other: Self) -> Self = _mm512_sub_ps(self, other);
        fn mul(self, other: Self) -> Self = _mm512_mul_ps(self, other);
        fn div(self, other: Self) -> Self = _mm512_div_ps(self, other);
        fn max(self, other: Self) -> Self = _mm512_max_ps(self, other);
        fn min(self, other: Self) -> Self = _mm512_min_ps(self, other);
        fn mul_add(self, factor: Self, addend: Self) -> Self = _mm512_fmadd_ps(self, factor, addend);
        fn low_bits_as_exponent(self) -> Self = _mm512_castsi512_ps(_mm512_slli_epi32::<23>(_mm512_castps_si512(self)));
        fn prefetch(address: *const u8) = _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
}
