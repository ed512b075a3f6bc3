//! Winograd's transforms along one line of a tile of `M` points.
//!
//! The interpolation points are 0, ±1, ±2 and ∞, and for the larger tile also ½.

use super::Lanes;

/// The side of the patch that the larger tile reads.
pub(super) const MAX_SPAN: usize = 7;

/// `x * factor + addend`
#[inline(always)]
unsafe fn fma<V: Lanes>(x: V, factor: f32, addend: V) -> V {
    // SAFETY: arithmetic only.
    unsafe { x.mul_add(V::splat(factor), addend) }
}

#[inline(always)]
pub(super) unsafe fn input_line<V: Lanes, const M: usize>(d: [V; MAX_SPAN]) -> [V; MAX_SPAN] {
    // SAFETY: arithmetic only.
    unsafe {
        // The point ½ multiplies every other row's polynomial by (x − ½); the rest is the smaller tile's transform.
        let mut e = d;
        if M == 5 {
            for i in 0..6 {
                e[i] = fma(d[i], -0.5, d[i + 1]);
            }
        }
        let (even_one, odd_one) = (fma(e[2], -4.0, e[4]), fma(e[1], -4.0, e[3]));
        let (even_two, odd_two) = (e[4].sub(e[2]), e[3].sub(e[1]));
        [
            fma(e[0].sub(e[2]), 4.0, even_two),
            even_one.add(odd_one),
            even_one.sub(odd_one),
            fma(odd_two, 2.0, even_two),
            fma(odd_two, -2.0, even_two),
            fma(odd_two, -4.0, e[5].sub(e[3])),
            fma(d[1].sub(d[3]), 4.0, d[5].sub(d[3])),
        ]
    }
}

#[inline(always)]
pub(super) unsafe fn output_line<V: Lanes, const M: usize>(m: [V; MAX_SPAN]) -> [V; 5] {
    // SAFETY: arithmetic only.
    unsafe {
        let (even_one, odd_one, even_two, odd_two) = (m[1].add(m[2]), m[1].sub(m[2]), m[3].add(m[4]), m[3].sub(m[4]));
        let mut y = [
            m[0].add(even_one).add(even_two),
            fma(odd_two, 2.0, odd_one),
            fma(even_two, 4.0, even_one),
            fma(odd_two, 8.0, odd_one),
            fma(even_two, 16.0, even_one),
        ];
        y[M - 1] = y[M - 1].add(m[5]);
        if M == 5 {
            y[0] = y[0].add(m[6]);
            for (power, value) in y.iter_mut().enumerate().skip(1) {
                *value = fma(m[6], 1.0 / (1 << power) as f32, *value);
            }
        }
        y
    }
}
