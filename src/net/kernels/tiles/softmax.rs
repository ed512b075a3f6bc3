//! Attention's softmax in floats: from a logit for each key to a weight for each key.
//!
//! A lane is a query and a line is a key. The logits are in base 2, so a key's softmax weight is
//! 2^(its logit − the highest logit), divided by the total of those powers.

use std::f32::consts::LN_2;

use crate::net::kernels::exponentials::exp;
use crate::net::kernels::layout::{GROUP, Line};
use crate::net::kernels::simd::{Job, Lanes};

/// No power is under 2 to this. That keeps subnormal numbers, which are slow, out of the product.
const LOWEST_EXPONENT: f32 = -50.0;

/// Turns a tile of logits, with a line for each key, into softmax weights.
pub(in crate::net) struct Softmax<'a>(pub &'a mut [Line]);

impl Job for Softmax<'_> {
    #[inline(always)]
    unsafe fn run<V: Lanes>(self) {
        let Self(lines) = self;
        for lane in (0..GROUP).step_by(V::WIDTH) {
            // SAFETY: `lane` starts a vector.
            unsafe {
                let highest = maximum::<V>(lines, lane);
                let mut total = V::splat(0.0);
                for line in &mut *lines {
                    let exponent = V::read(line, lane).sub(highest);
                    let bounded = exponent.max(V::splat(LOWEST_EXPONENT));
                    let power = exp(bounded.mul(V::splat(LN_2)));
                    total = total.add(power);
                    power.write(line, lane);
                }
                let factor = V::splat(1.0).div(total);
                for line in &mut *lines {
                    V::read(line, lane).mul(factor).write(line, lane);
                }
            }
        }
    }
}

#[inline(always)]
unsafe fn maximum<V: Lanes>(lines: &[Line], lane: usize) -> V {
    // Four independent maxima, so that no comparison waits for the one before.
    let (quads, rest) = lines.as_chunks::<4>();
    // SAFETY: `lane` starts a vector.
    unsafe {
        let mut maxima = [V::splat(f32::MIN); 4];
        for quad in quads {
            for (maximum, line) in maxima.iter_mut().zip(quad) {
                *maximum = maximum.max(V::read(line, lane));
            }
        }
        for line in rest {
            maxima[0] = maxima[0].max(V::read(line, lane));
        }
        let [a, b, c, d] = maxima;
        a.max(b).max(c.max(d))
    }
}
