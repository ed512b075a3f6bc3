//! The three matrices of F(m, 3), which filters in one dimension.
//!
//! They follow from the interpolation points. For a finite point p, let Nₚ(x) be the product of
//! (x − q) over the other finite points q.
//!
//! | | for a finite point p | for ∞ |
//! | --- | --- | --- |
//! | row of Bᵀ | the coefficients of Nₚ, lowest first | those of the product of every (x − q) |
//! | row of G | (1, p, p²) / Nₚ(p) | (0, 0, 1) |
//! | column of Aᵀ | (1, p, p², ...) | (0, ..., 0, 1) |
//!
//! ```text
//! F(4, 3)            Bᵀ                          G                  Aᵀ, transposed
//!    0      4   0  -5   0   1   0        (1   0   0) /  4          1   0   0   0
//!    1      0  -4  -4   1   1   0        (1   1   1) / -6          1   1   1   1
//!   -1      0   4  -4  -1   1   0        (1  -1   1) / -6          1  -1   1  -1
//!    2      0  -2  -1   2   1   0        (1   2   4) / 24          1   2   4   8
//!   -2      0   2  -1  -2   1   0        (1  -2   4) / 24          1  -2   4  -8
//!    ∞      0   4   0  -5   0   1        (0   0   1)               0   0   0   1
//! ```
//!
//! F(5, 3) adds the point ½, which comes last, after ∞. That multiplies the polynomial of each
//! other row by (x − ½). The code applies this factor to the data first, and can then go on as for
//! F(4, 3).
//!
//! ```text
//! F(5, 3)                    Bᵀ
//!    0     -2    4    2.5  -5   -0.5   1    0
//!    1      0    2   -2    -4.5  0.5   1    0
//!   -1      0   -2    6    -3.5 -1.5   1    0
//!    2      0    1   -1.5  -2    1.5   1    0
//!   -2      0   -1    2.5   0   -2.5   1    0
//!    ∞      0   -2    4     2.5 -5    -0.5  1
//!    ½      0    4    0    -5    0     1    0
//! ```
//!
//! All the awkward fractions are in G, which is applied only once. Bᵀ and Aᵀ come down to additions
//! and powers of two. In F(4, 3), the rows for p and −p differ only in the signs of their odd
//! terms, so the code sums the even and the odd terms once, and then adds and subtracts them.

use super::tile::{MAX_SIDE, MAX_SPAN, WinogradTile};
use crate::net::kernels::simd::Lanes;

/// In the order of the matrices' rows. A tile uses as many as its span.
const INTERPOLATION_POINTS: [f64; MAX_SPAN] = [0.0, 1.0, -1.0, 2.0, -2.0, f64::INFINITY, 0.5];

/// The index of ∞ among them.
pub(super) const AT_INFINITY: usize = 5;

/// The rows of G.
pub(super) fn filter_matrix(tile: WinogradTile) -> Vec<[f32; 3]> {
    let points = &INTERPOLATION_POINTS[..tile.span()];
    let row = |&point: &f64| {
        if point.is_infinite() {
            return [0.0, 0.0, 1.0];
        }
        let divisor: f64 = points
            .iter()
            .filter(|&&other| other != point && other.is_finite())
            .map(|other| point - other)
            .product();
        [1.0, point, point * point].map(|power| (power / divisor) as f32)
    };
    points.iter().map(row).collect()
}

/// Bᵀ d, for a column or a row of a patch. Only the first `M + 2` entries of `d` and of the result
/// count.
#[inline(always)]
pub(super) unsafe fn input_transform<V: Lanes, const M: usize>(d: [V; MAX_SPAN]) -> [V; MAX_SPAN] {
    // SAFETY: arithmetic only.
    unsafe {
        // The point ½ multiplies the polynomials of all the other rows by (x − ½). Applying that
        // factor to the data first leaves the smaller tile's transform to be done.
        let mut e = d;
        if M == 5 {
            for i in 0..MAX_SPAN - 1 {
                e[i] = d[i].scale_add(-0.5, d[i + 1]);
            }
        }
        let even_one = e[2].scale_add(-4.0, e[4]);
        let odd_one = e[1].scale_add(-4.0, e[3]);
        let even_two = e[4].sub(e[2]);
        let odd_two = e[3].sub(e[1]);

        let at_zero = e[0].sub(e[2]).scale_add(4.0, even_two);
        let at_one = even_one.add(odd_one);
        let at_minus_one = even_one.sub(odd_one);
        let at_two = odd_two.scale_add(2.0, even_two);
        let at_minus_two = odd_two.scale_add(-2.0, even_two);
        let at_infinity = odd_two.scale_add(-4.0, e[5].sub(e[3]));
        // The row for ½ lacks the factor (x − ½), and so is the smaller tile's row for ∞.
        let at_half = d[1].sub(d[3]).scale_add(4.0, d[5].sub(d[3]));
        [
            at_zero,
            at_one,
            at_minus_one,
            at_two,
            at_minus_two,
            at_infinity,
            at_half,
        ]
    }
}

/// Aᵀ times a column or a row of products. Only the first `M + 2` products and `M` results count.
#[inline(always)]
pub(super) unsafe fn output_transform<V: Lanes, const M: usize>(
    products: [V; MAX_SPAN],
) -> [V; MAX_SIDE] {
    let [
        at_zero,
        at_one,
        at_minus_one,
        at_two,
        at_minus_two,
        at_infinity,
        at_half,
    ] = products;
    // SAFETY: arithmetic only.
    unsafe {
        let even_one = at_one.add(at_minus_one);
        let odd_one = at_one.sub(at_minus_one);
        let even_two = at_two.add(at_minus_two);
        let odd_two = at_two.sub(at_minus_two);

        // Output k is the sum, over the finite points p, of pᵏ times the product at p.
        let mut outputs = [
            at_zero.add(even_one).add(even_two),
            odd_two.scale_add(2.0, odd_one),
            even_two.scale_add(4.0, even_one),
            odd_two.scale_add(8.0, odd_one),
            even_two.scale_add(16.0, even_one),
        ];
        outputs[M - 1] = outputs[M - 1].add(at_infinity);
        if M == 5 {
            outputs[0] = outputs[0].add(at_half);
            for (k, output) in outputs.iter_mut().enumerate().skip(1) {
                *output = at_half.scale_add(1.0 / (1 << k) as f32, *output);
            }
        }
        outputs
    }
}
