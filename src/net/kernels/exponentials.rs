//! Exponentials, with the same bits on every CPU.
//!
//! Each makes a power of two by shifting a number into a float's exponent field.

use std::f32::consts::LOG2_E;

use super::int16::ROUNDER;
use super::simd::Arithmetic;

/// A float's exponent field holds the exponent plus this.
const EXPONENT_BIAS: f32 = 127.0;
/// The bits below a float's exponent field.
const MANTISSA_BITS: i32 = 23;
const MANTISSA_MASK: u32 = (1 << MANTISSA_BITS) - 1;

/// eˣ for |x| < 80, as 2ⁿ eʳ, where n is the integer nearest to x / ln 2 and r = x − n ln 2.
#[inline(always)]
pub(super) unsafe fn exp<V: Arithmetic>(x: V) -> V {
    /// Adding this rounds to an integer, and leaves that plus the exponent bias in the low bits.
    const BIASED_ROUNDER: f32 = ROUNDER + EXPONENT_BIAS;
    // ln 2 in two parts, for more precision than one float has. n times the first is exact.
    const LN_2_HIGH: f32 = 355.0 / 512.0;
    const LN_2_LOW: f32 = -2.121_944_4e-4;

    // SAFETY: arithmetic only.
    unsafe {
        let rounded = x.mul_add(V::splat(LOG2_E), V::splat(BIASED_ROUNDER));
        let n = rounded.sub(V::splat(BIASED_ROUNDER));
        let rough_remainder = n.mul_add(V::splat(-LN_2_HIGH), x);
        let remainder = n.mul_add(V::splat(-LN_2_LOW), rough_remainder);

        // The Taylor series of eʳ up to r⁶ / 6!, by Horner's rule.
        let mut series = V::splat(1.0 / 720.0);
        for coefficient in [1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0] {
            series = series.mul_add(remainder, V::splat(coefficient));
        }
        let two_to_the_n = rounded.shift_left(MANTISSA_BITS);
        series.mul(two_to_the_n)
    }
}

/// What [`linear_exp2`] takes for an exponent of zero.
///
/// The mantissa of a float from 512 to 1024 is its excess over 512, in fixed point. So that of
/// x + `ROUGH_ZERO` is the biased exponent x + 127.
pub(super) const ROUGH_ZERO: f32 = 512.0 + EXPONENT_BIAS;
/// The bits after the point of a float from 512 to 1024.
const ROUGH_FRACTION_BITS: i32 = 14;
/// The distance between such floats.
pub(super) const ROUGH_STEP: f32 = 1.0 / (1 << ROUGH_FRACTION_BITS) as f32;

/// A power of two as the product of two factors, which the caller fuses with its next addition.
pub(super) struct RoughPower<V> {
    /// Exact at whole exponents, and a straight line between them.
    pub linear: V,
    pub correction: V,
}

/// 2ˣ up to 6% too high, from x + [`ROUGH_ZERO`] with |x| < 100.
///
/// The whole part of x is shifted into a float's exponent field, and its fraction f follows into
/// the mantissa, where 1 + f stands in for 2ᶠ. That is the method of Schraudolph, "A Fast, Compact
/// Approximation of the Exponential Function" (1999).
#[inline(always)]
unsafe fn linear_exp2<V: Arithmetic>(exponent: V) -> V {
    // SAFETY: arithmetic only.
    unsafe { exponent.shift_left(MANTISSA_BITS - ROUGH_FRACTION_BITS) }
}

/// A constant times 2ˣ, within 1%: the sum of two [`linear_exp2`]s half a step apart, of which one
/// is furthest off where the other is exact.
#[inline(always)]
pub(super) unsafe fn proportional_exp2<V: Arithmetic>(exponent: V) -> V {
    const HALF_A_STEP: u32 = 1 << (MANTISSA_BITS - 1);
    /// In eight bits, so that its product with the 15 of a linear power is exact.
    const ROOT_OF_HALF: f32 = 181.0 / 256.0;
    // SAFETY: arithmetic only.
    unsafe {
        let first = linear_exp2(exponent);
        let second = first.add_int32(V::splat_bits(HALF_A_STEP));
        second.exact_mul_add(V::splat(ROOT_OF_HALF), first)
    }
}

/// 2ˣ within 0.35%: [`linear_exp2`], and a parabola that corrects most of its error.
#[inline(always)]
pub(super) unsafe fn rough_exp2<V: Arithmetic>(exponent: V) -> RoughPower<V> {
    // For a mantissa m from 1 to 2, A m² + B m + C is near 2ᵐ⁻¹ / m.
    const A: f32 = 0.233_706_73;
    const B: f32 = -0.694_236;
    const C: f32 = 1.457_088_2;

    // SAFETY: arithmetic only.
    unsafe {
        let linear = linear_exp2(exponent);
        // The same mantissa under the exponent field of 1.
        let mantissa = linear.and(V::splat_bits(MANTISSA_MASK)).xor(V::splat(1.0));
        let slope = mantissa.mul_add(V::splat(A), V::splat(B));
        let correction = mantissa.mul_add(slope, V::splat(C));
        RoughPower { linear, correction }
    }
}
