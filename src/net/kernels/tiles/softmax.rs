//! The shares of attention.

use std::f32::consts::LN_2;

use super::{Format, Line};
use crate::net::kernels::integers::ROUNDER;
use crate::net::kernels::pointwise::exp;
use crate::net::kernels::{GROUP, Job, Lanes};

/// No share in 16 bits is larger: the best key's is 2¹⁴, give or take the error of [`rough_power`].
pub(super) const LARGEST_SHARE: f32 = 16_400.0;

/// From a line of logits in base 2 for each key to a tile of shares, as floats or halves.
pub(in crate::net) struct Softmax<'a> {
    pub logits: &'a [Line],
    pub format: Format,
    pub output: &'a mut [Line],
}

impl Job for Softmax<'_> {
    #[inline(always)]
    unsafe fn run<V: Lanes>(self) {
        let output = &mut self.output[..self.format.tile_lines(self.logits.len())];
        for lane in (0..GROUP).step_by(V::WIDTH) {
            // SAFETY: each lane starts a vector within a line.
            unsafe {
                let top = maximum::<V>(self.logits, lane);
                if self.format == Format::Floats {
                    in_floats(self.logits, top, output, lane);
                } else {
                    in_halves(self.logits, top, output, lane);
                }
            }
        }
    }
}

#[inline(always)]
unsafe fn maximum<V: Lanes>(lines: &[Line], lane: usize) -> V {
    let (fours, rest) = lines.as_chunks::<4>();
    // SAFETY: the caller's lane.
    unsafe {
        let mut tops = [V::splat(f32::MIN); 4];
        for four in fours {
            for (top, line) in tops.iter_mut().zip(four) {
                *top = top.max(V::read(line, lane));
            }
        }
        for line in rest {
            tops[0] = tops[0].max(V::read(line, lane));
        }
        tops[0].max(tops[1]).max(tops[2].max(tops[3]))
    }
}

#[inline(always)]
unsafe fn in_floats<V: Lanes>(logits: &[Line], top: V, output: &mut [Line], lane: usize) {
    // SAFETY: the caller's lane.
    unsafe {
        let mut total = V::splat(0.0);
        for (logit, share) in logits.iter().zip(&mut *output) {
            // The bound keeps subnormal numbers, which are slow, out of the product.
            let power = exp(V::read(logit, lane).sub(top).max(V::splat(-50.0)).mul(V::splat(LN_2)));
            total = total.add(power);
            power.write(share, lane);
        }
        let factor = V::splat(1.0).div(total);
        for share in output {
            V::read(share, lane).mul(factor).write(share, lane);
        }
    }
}

#[inline(always)]
unsafe fn in_halves<V: Lanes>(logits: &[Line], top: V, output: &mut [Line], lane: usize) {
    let ((pairs, rest), (scales, words)) = (logits.as_chunks::<2>(), output.split_at_mut(1));
    // SAFETY: the caller's lane.
    unsafe {
        let (rounder, mut total) = (V::splat(ROUNDER), V::splat(0.0));
        let correction = V::splat_bits(ROUNDER.to_bits().wrapping_neg());
        for ([first, second], word) in pairs.iter().zip(&mut *words) {
            let low = rough_power(V::read(first, lane).sub(top));
            let high = rough_power(V::read(second, lane).sub(top));
            total = total.add(low.add(high));
            low.add(rounder).add_bits(correction).add_bits(high.add(rounder).shift_left(16)).write(word, lane);
        }
        if let [last] = rest {
            let low = rough_power(V::read(last, lane).sub(top));
            total = total.add(low);
            low.add(rounder).add_bits(correction).write(&mut words[pairs.len()], lane);
        }
        V::splat(1.0).div(total).write(&mut scales[0], lane);
    }
}

/// 2¹⁴⁺ˣ for x ≤ 0, to one part in ten thousand.
#[inline(always)]
unsafe fn rough_power<V: Lanes>(x: V) -> V {
    const SERIES: [f32; 4] = [0.999_928, 0.693_261, 0.242_611, 0.055_172];
    // SAFETY: arithmetic only.
    unsafe {
        let x = x.max(V::splat(-40.0));
        let rounded = x.add(V::splat(ROUNDER));
        let rest = x.sub(rounded.sub(V::splat(ROUNDER)));
        let mut series = V::splat(SERIES[3] * 16_384.0);
        for coefficient in [SERIES[2], SERIES[1], SERIES[0]] {
            series = series.mul_add(rest, V::splat(coefficient * 16_384.0));
        }
        series.add_bits(rounded.shift_left(23))
    }
}
