//! NEON, and its dot product of bytes.

use std::arch::aarch64::*;
use std::arch::asm;

use super::dot::{Dot, DotJob, Summing};
use super::lanes::{Lanes, intrinsics};
use super::{Format, Job};

#[target_feature(enable = "neon")]
pub(super) unsafe fn run_neon(job: impl Job) {
    // SAFETY: the caller has detected the feature.
    unsafe { job.run::<float32x4_t>() }
}

#[target_feature(enable = "neon,dotprod")]
pub(super) unsafe fn run_dot_bytes(job: impl DotJob) {
    // SAFETY: the caller has detected the features.
    unsafe { job.run::<DotBytes>() }
}

impl Lanes for float32x4_t {
    const WIDTH: usize = 4;
    const ROWS: usize = 5;
    const VECTORS: usize = 4;

    intrinsics! {
        fn splat(value: f32) -> Self = vdupq_n_f32(value);
        fn load(from: *const f32) -> Self = vld1q_f32(from);
        fn store(self, to: *mut f32) = vst1q_f32(to, self);
        fn add(self, other: Self) -> Self = vaddq_f32(self, other);
        fn sub(self, other: Self) -> Self = vsubq_f32(self, other);
        fn mul(self, other: Self) -> Self = vmulq_f32(self, other);
        fn div(self, other: Self) -> Self = vdivq_f32(self, other);
        // Compare and select, because NEON's own maximum treats NaN and zeros differently from x86.
        fn max(self, other: Self) -> Self = vbslq_f32(vcgtq_f32(self, other), self, other);
        fn min(self, other: Self) -> Self = vbslq_f32(vcltq_f32(self, other), self, other);
        fn mul_add(self, factor: Self, addend: Self) -> Self = vfmaq_f32(addend, self, factor);
        fn sqrt(self) -> Self = vsqrtq_f32(self);
        fn and(self, other: Self) -> Self =
            vreinterpretq_f32_u32(vandq_u32(vreinterpretq_u32_f32(self), vreinterpretq_u32_f32(other)));
        fn xor(self, other: Self) -> Self =
            vreinterpretq_f32_u32(veorq_u32(vreinterpretq_u32_f32(self), vreinterpretq_u32_f32(other)));
        fn add_bits(self, other: Self) -> Self =
            vreinterpretq_f32_u32(vaddq_u32(vreinterpretq_u32_f32(self), vreinterpretq_u32_f32(other)));
        fn shift_left(self, bits: i32) -> Self =
            vreinterpretq_f32_u32(vshlq_u32(vreinterpretq_u32_f32(self), vdupq_n_s32(bits)));
        fn store_low_halves(self, to: *mut i16) = vst1_s16(to, vmovn_s32(vreinterpretq_s32_f32(self)));
        fn dot_halves(self, weights: Self, sums: Self) -> Self = {
            let (values, weights) = (vreinterpretq_s16_f32(self), vreinterpretq_s32_f32(weights));
            let sums = vmlal_laneq_s16::<0>(vreinterpretq_s32_f32(sums), vmovn_s32(weights), values);
            vreinterpretq_f32_s32(vmlal_laneq_s16::<1>(sums, vshrn_n_s32::<16>(weights), values))
        };
        fn integer_to_float(self) -> Self = vcvtq_f32_s32(vreinterpretq_s32_f32(self));
    }
}

struct DotBytes;

impl Dot for DotBytes {
    type Vector = float32x4_t;
    const FORMAT: Format = Format::Bytes;
    const SUMMING: Summing = Summing::Signed;

    intrinsics! {
        fn dot(values: float32x4_t, weights: float32x4_t, sums: float32x4_t) -> float32x4_t =
            signed_dot(values.xor(float32x4_t::splat_bits(0x8080_8080)), weights, sums);
    }
}

/// `vdotq_s32`, which stable Rust lacks.
#[inline]
#[target_feature(enable = "neon,dotprod")]
fn signed_dot(values: float32x4_t, weights: float32x4_t, mut sums: float32x4_t) -> float32x4_t {
    // SAFETY: the instruction touches only these registers.
    unsafe {
        asm!(
            "sdot {0:v}.4s, {1:v}.16b, {2:v}.16b",
            inout(vreg) sums,
            in(vreg) values,
            in(vreg) weights,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}
