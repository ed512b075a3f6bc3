//! Activation functions.

use std::f32::consts::LOG2_E;

use super::exponentials::{ROUGH_STEP, ROUGH_ZERO, exp, rough_exp2};
use super::simd::Arithmetic;

/// Powers of e are kept within this exponent either way. That is inside the domain of [`exp`], and
/// keeps subnormal numbers, which are slow, out of the next layer.
const EXPONENT_LIMIT: f32 = 30.0;
/// The same, for powers of two.
const BINARY_EXPONENT_LIMIT: f32 = 40.0;
/// From here up, mish(x) is x to a float's precision.
const MISH_LINEAR_FROM: f32 = 20.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::net) enum Activation {
    Identity,
    /// max(x, 0)
    Relu,
    /// x tanh(ln(1 + eˣ))
    Mish,
    /// x / (1 + e⁻ˣ)
    Silu,
    /// SiLU within 0.35%, for a result that is about to be rounded to a byte.
    RoughSilu,
}

impl Activation {
    #[inline(always)]
    pub(super) unsafe fn apply<V: Arithmetic>(self, x: V) -> V {
        // SAFETY: arithmetic only.
        unsafe {
            match self {
                Self::Identity => x,
                Self::Relu => x.max(V::splat(0.0)),
                Self::Mish => mish(x),
                Self::Silu => silu(x),
                Self::RoughSilu => rough_silu(x),
            }
        }
    }
}

/// With n = eˣ (eˣ + 2), tanh(ln(1 + eˣ)) is n / (n + 2), so one exponential is enough.
#[inline(always)]
unsafe fn mish<V: Arithmetic>(x: V) -> V {
    // SAFETY: arithmetic only.
    unsafe {
        let two = V::splat(2.0);
        let power = exp(clamp(x, -EXPONENT_LIMIT, MISH_LINEAR_FROM));
        let n = power.mul(power.add(two));
        x.mul(n.div(n.add(two)))
    }
}

#[inline(always)]
unsafe fn silu<V: Arithmetic>(x: V) -> V {
    // SAFETY: arithmetic only.
    unsafe {
        let exponent = V::splat(0.0).sub(x);
        let power = exp(clamp(exponent, -EXPONENT_LIMIT, EXPONENT_LIMIT));
        x.div(power.add(V::splat(1.0)))
    }
}

#[inline(always)]
unsafe fn rough_silu<V: Arithmetic>(x: V) -> V {
    const LOWEST: f32 = ROUGH_ZERO - BINARY_EXPONENT_LIMIT;
    const HIGHEST: f32 = ROUGH_ZERO + BINARY_EXPONENT_LIMIT;
    // SAFETY: arithmetic only.
    unsafe {
        let exponent = x.mul_add_in_steps(V::splat(-LOG2_E), V::splat(ROUGH_ZERO), ROUGH_STEP);
        let power = rough_exp2(clamp(exponent, LOWEST, HIGHEST));
        x.div(power.linear.mul_add(power.correction, V::splat(1.0)))
    }
}

#[inline(always)]
unsafe fn clamp<V: Arithmetic>(x: V, lowest: f32, highest: f32) -> V {
    // SAFETY: arithmetic only.
    unsafe { x.min(V::splat(highest)).max(V::splat(lowest)) }
}
