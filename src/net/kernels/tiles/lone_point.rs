//! A panel of bytes times one point.
//!
//! The square of an odd number is one more than a multiple of 8, so the usual boards end in a
//! vector that holds a single point. That point is multiplied as a convolution's are, with an output
//! in each lane. It saves a sixth of the products on 9×9. The sums are exact, so they are the same.

use super::block::add_int16_pairs;
use crate::net::kernels::format::{PANEL_HEAD_LINES, SCALE_LINES, Span};
use crate::net::kernels::layout::{GROUP, Line};
use crate::net::kernels::simd::{ByteSums, Lanes};

/// The group's outputs at lane `point` of `tile`, with `offsets` added.
#[inline(always)]
pub(super) unsafe fn multiply_point<V: Lanes>(
    panel: &[Line],
    span: Span,
    tile: &[Line],
    point: usize,
    offsets: &Line,
) -> Line {
    let (head, spans) = panel.split_at(PANEL_HEAD_LINES);
    let (point_scales, words) = tile.split_at(SCALE_LINES);
    let mut results = [0.0; GROUP];
    for lane in (0..GROUP).step_by(V::WIDTH) {
        // SAFETY: `lane` starts a vector.
        unsafe {
            let mut sum = match V::BYTE_SUMS {
                ByteSums::Unsigned => V::read(&head[SCALE_LINES], lane),
                ByteSums::UnsignedInInt16 | ByteSums::Signed => V::splat(0.0),
            };
            let words_by_span = words.chunks_exact(span.lines() - 1);
            for (lines, words) in spans.chunks_exact(span.lines()).zip(words_by_span) {
                let in_int16 = V::BYTE_SUMS == ByteSums::UnsignedInInt16;
                let mut running = [if in_int16 {
                    V::read(&lines[0], lane)
                } else {
                    sum
                }];
                let (weights, _) = lines[1..].as_chunks::<4>();
                for (weights, words) in weights.iter().zip(words.as_chunks::<4>().0) {
                    for (weights, word) in weights.iter().zip(words) {
                        V::read(weights, lane).dot_bytes([V::splat(word[point])], &mut running);
                    }
                }
                if in_int16 {
                    let mut sums = [[sum]];
                    add_int16_pairs([running], &mut sums);
                    sum = sums[0][0];
                } else {
                    sum = running[0];
                }
            }
            let scaled = sum.int32_to_float().mul(V::splat(point_scales[0][point]));
            let result = scaled.mul_add(V::read(&head[0], lane), V::read(offsets, lane));
            result.write(&mut results, lane);
        }
    }
    results
}
