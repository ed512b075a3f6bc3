//! Exponentials, with the same bits on every CPU.

use super::Lanes;

/// eˣ for |x| < 80, as 2ⁿ times a Taylor series of the remainder.
#[inline(always)]
pub(super) unsafe fn exp<V: Lanes>(x: V) -> V {
    /// Adding this rounds to an integer, and leaves that plus the exponent bias in the low bits.
    const ROUNDER: f32 = 12_582_912.0 + 127.0;
    const LN_2_HIGH: f32 = 355.0 / 512.0;
    const LN_2_LOW: f32 = -2.121_944_4e-4;
    // SAFETY: arithmetic only.
    unsafe {
        let rounded = x.mul_add(V::splat(std::f32::consts::LOG2_E), V::splat(ROUNDER));
        let n = rounded.sub(V::splat(ROUNDER));
        let rest = n.mul_add(V::splat(-LN_2_LOW), n.mul_add(V::splat(-LN_2_HIGH), x));
        let mut series = V::splat(1.0 / 720.0);
        for coefficient in [1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0] {
            series = series.mul_add(rest, V::splat(coefficient));
        }
        series.mul(rounded.shift_left(23))
    }
}

/// What [`rough_power`] takes for an exponent of zero. Floats near it are fixed-point numbers with 14 bits of fraction.
pub(super) const ROUGH_ZERO: f32 = 512.0 + 127.0;

/// Two factors whose product is 2ˣ within 0.35%, from x + [`ROUGH_ZERO`] with |x| < 100.
///
/// Shifted into a float's exponent, x makes a power that runs straight between whole numbers; a parabola bends it.
#[inline(always)]
pub(super) unsafe fn rough_power<V: Lanes>(exponent: V) -> (V, V) {
    // SAFETY: arithmetic only.
    unsafe {
        let power = exponent.shift_left(9);
        let mantissa = power.and(V::splat_bits(0x007f_ffff)).xor(V::splat(1.0));
        let slope = mantissa.mul_add(V::splat(0.233_706_73), V::splat(-0.694_236));
        (power, mantissa.mul_add(slope, V::splat(1.457_088_2)))
    }
}
