//! AVX2 with FMA, AVX-512, and the VNNI of each.

use std::arch::asm;
use std::arch::x86_64::*;

use super::dot::{Dot, DotJob, Summing};
use super::lanes::{Lanes, intrinsics};
use super::{Format, Job};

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

#[target_feature(enable = "avx512f,avx512vnni")]
pub(super) unsafe fn run_avx512_vnni(job: impl Job) {
    // SAFETY: the caller has detected the features.
    unsafe { job.run::<__m512>() }
}

#[target_feature(enable = "avx512f,avx512bw")]
pub(super) unsafe fn run_avx512_bw(job: impl Job) {
    // SAFETY: the caller has detected the features.
    unsafe { job.run::<WithoutVnni>() }
}

#[target_feature(enable = "avx512f,avx512bw")]
pub(super) unsafe fn run_avx512_bw_bytes(job: impl DotJob) {
    // SAFETY: the caller has detected the features.
    unsafe { job.run::<Avx512BwBytes>() }
}

#[target_feature(enable = "avx2,fma")]
pub(super) unsafe fn run_avx2_bytes(job: impl DotJob) {
    // SAFETY: the caller has detected the features.
    unsafe { job.run::<Avx2Bytes>() }
}

#[target_feature(enable = "avx2,fma,avxvnni")]
pub(super) unsafe fn run_avx_vnni_bytes(job: impl DotJob) {
    // SAFETY: the caller has detected the features.
    unsafe { job.run::<AvxVnniBytes>() }
}

#[target_feature(enable = "avx512f,avx512vnni")]
pub(super) unsafe fn run_avx512_bytes(job: impl DotJob) {
    // SAFETY: the caller has detected the features.
    unsafe { job.run::<Avx512Bytes>() }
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
        fn sqrt(self) -> Self = _mm256_sqrt_ps(self);
        fn and(self, other: Self) -> Self =
            _mm256_castsi256_ps(_mm256_and_si256(_mm256_castps_si256(self), _mm256_castps_si256(other)));
        fn xor(self, other: Self) -> Self =
            _mm256_castsi256_ps(_mm256_xor_si256(_mm256_castps_si256(self), _mm256_castps_si256(other)));
        fn add_bits(self, other: Self) -> Self =
            _mm256_castsi256_ps(_mm256_add_epi32(_mm256_castps_si256(self), _mm256_castps_si256(other)));
        fn shift_left(self, bits: i32) -> Self =
            _mm256_castsi256_ps(_mm256_sll_epi32(_mm256_castps_si256(self), _mm_cvtsi32_si128(bits)));
        fn store_low_halves(self, to: *mut i16) = {
            let halves = _mm256_shuffle_epi8(_mm256_castps_si256(self), _mm256_set1_epi64x(0x0d0c_0908_0504_0100));
            _mm_storeu_si128(to.cast(), _mm256_castsi256_si128(_mm256_permute4x64_epi64::<0b1000>(halves)))
        };
        fn dot_halves(self, weights: Self, sums: Self) -> Self = {
            let products = _mm256_madd_epi16(_mm256_castps_si256(self), _mm256_castps_si256(weights));
            _mm256_castsi256_ps(_mm256_add_epi32(_mm256_castps_si256(sums), products))
        };
        fn integer_to_float(self) -> Self = _mm256_cvtepi32_ps(_mm256_castps_si256(self));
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
        fn sqrt(self) -> Self = _mm512_sqrt_ps(self);
        fn and(self, other: Self) -> Self =
            _mm512_castsi512_ps(_mm512_and_si512(_mm512_castps_si512(self), _mm512_castps_si512(other)));
        fn xor(self, other: Self) -> Self =
            _mm512_castsi512_ps(_mm512_xor_si512(_mm512_castps_si512(self), _mm512_castps_si512(other)));
        fn add_bits(self, other: Self) -> Self =
            _mm512_castsi512_ps(_mm512_add_epi32(_mm512_castps_si512(self), _mm512_castps_si512(other)));
        fn shift_left(self, bits: i32) -> Self =
            _mm512_castsi512_ps(_mm512_sll_epi32(_mm512_castps_si512(self), _mm_cvtsi32_si128(bits)));
        fn store_low_halves(self, to: *mut i16) =
            _mm256_storeu_si256(to.cast(), _mm512_cvtepi32_epi16(_mm512_castps_si512(self)));
        fn dot_halves(self, weights: Self, sums: Self) -> Self = {
            let (values, weights) = (_mm512_castps_si512(self), _mm512_castps_si512(weights));
            _mm512_castsi512_ps(_mm512_dpwssd_epi32(_mm512_castps_si512(sums), values, weights))
        };
        fn integer_to_float(self) -> Self = _mm512_cvtepi32_ps(_mm512_castps_si512(self));
        fn prefetch(address: *const u8) = _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
}

/// The first generation of AVX-512 multiplies integers as AVX2 does.
#[derive(Clone, Copy)]
struct WithoutVnni(__m512);

impl WithoutVnni {
    #[inline(always)]
    unsafe fn bits(self) -> __m512i {
        // SAFETY: the caller has AVX-512.
        unsafe { _mm512_castps_si512(self.0) }
    }
}

impl Lanes for WithoutVnni {
    const WIDTH: usize = __m512::WIDTH;
    const ROWS: usize = __m512::ROWS;
    const VECTORS: usize = __m512::VECTORS;

    intrinsics! {
        fn splat(value: f32) -> Self = Self(Lanes::splat(value));
        fn load(from: *const f32) -> Self = Self(Lanes::load(from));
        fn store(self, to: *mut f32) = self.0.store(to);
        fn add(self, other: Self) -> Self = Self(self.0.add(other.0));
        fn sub(self, other: Self) -> Self = Self(self.0.sub(other.0));
        fn mul(self, other: Self) -> Self = Self(self.0.mul(other.0));
        fn div(self, other: Self) -> Self = Self(self.0.div(other.0));
        fn max(self, other: Self) -> Self = Self(self.0.max(other.0));
        fn min(self, other: Self) -> Self = Self(self.0.min(other.0));
        fn and(self, other: Self) -> Self = Self(self.0.and(other.0));
        fn xor(self, other: Self) -> Self = Self(self.0.xor(other.0));
        fn add_bits(self, other: Self) -> Self = Self(self.0.add_bits(other.0));
        fn mul_add(self, factor: Self, addend: Self) -> Self = Self(self.0.mul_add(factor.0, addend.0));
        fn sqrt(self) -> Self = Self(self.0.sqrt());
        fn shift_left(self, bits: i32) -> Self = Self(self.0.shift_left(bits));
        fn store_low_halves(self, to: *mut i16) = self.0.store_low_halves(to);
        fn dot_halves(self, weights: Self, sums: Self) -> Self =
            Self(_mm512_castsi512_ps(_mm512_add_epi32(sums.bits(), _mm512_madd_epi16(self.bits(), weights.bits()))));
        fn integer_to_float(self) -> Self = Self(self.0.integer_to_float());
        fn prefetch(address: *const u8) = __m512::prefetch(address);
    }
}

struct Avx2Bytes;

impl Dot for Avx2Bytes {
    type Vector = __m256;
    const FORMAT: Format = Format::Bytes;
    const SUMMING: Summing = Summing::Narrow;

    intrinsics! {
        fn dot(values: __m256, weights: __m256, sums: __m256) -> __m256 = {
            let pairs = _mm256_maddubs_epi16(_mm256_castps_si256(values), _mm256_castps_si256(weights));
            _mm256_castsi256_ps(opaque(_mm256_add_epi16(_mm256_castps_si256(sums), pairs)))
        };
    }
}

/// Keeps the compiler from regrouping a chain of integer sums, which takes more registers than there are.
#[inline]
#[target_feature(enable = "avx2")]
fn opaque(mut value: __m256i) -> __m256i {
    // SAFETY: there is no instruction.
    unsafe { asm!("/* {0} */", inout(ymm_reg) value, options(nomem, nostack, preserves_flags)) };
    value
}

struct Avx512BwBytes;

impl Dot for Avx512BwBytes {
    type Vector = WithoutVnni;
    const FORMAT: Format = Format::Bytes;
    const SUMMING: Summing = Summing::Narrow;

    intrinsics! {
        fn dot(values: WithoutVnni, weights: WithoutVnni, sums: WithoutVnni) -> WithoutVnni = {
            let pairs = _mm512_maddubs_epi16(values.bits(), weights.bits());
            WithoutVnni(_mm512_castsi512_ps(opaque_512(_mm512_add_epi16(sums.bits(), pairs))))
        };
    }
}

#[inline]
#[target_feature(enable = "avx512f")]
fn opaque_512(mut value: __m512i) -> __m512i {
    // SAFETY: there is no instruction.
    unsafe { asm!("/* {0} */", inout(zmm_reg) value, options(nomem, nostack, preserves_flags)) };
    value
}

struct AvxVnniBytes;

impl Dot for AvxVnniBytes {
    type Vector = __m256;
    const FORMAT: Format = Format::Bytes;

    intrinsics! {
        fn dot(values: __m256, weights: __m256, sums: __m256) -> __m256 = {
            let (unsigned, signed) = (_mm256_castps_si256(values), _mm256_castps_si256(weights));
            _mm256_castsi256_ps(_mm256_dpbusd_avx_epi32(_mm256_castps_si256(sums), unsigned, signed))
        };
    }
}

struct Avx512Bytes;

impl Dot for Avx512Bytes {
    type Vector = __m512;
    const FORMAT: Format = Format::Bytes;

    intrinsics! {
        fn dot(values: __m512, weights: __m512, sums: __m512) -> __m512 = {
            let (unsigned, signed) = (_mm512_castps_si512(values), _mm512_castps_si512(weights));
            _mm512_castsi512_ps(_mm512_dpbusd_epi32(_mm512_castps_si512(sums), unsigned, signed))
        };
    }
}
