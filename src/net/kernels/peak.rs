//! The most arithmetic that a core can do, as a yardstick for the forward pass.

use std::hint::black_box;

use super::dispatch::Kernel;
use super::format::Format;
use super::simd::{Job, Lanes};
use crate::platform;

/// Pairs of independent sums: enough to hide a multiply-add's latency, and few enough for 16
/// registers.
const PAIRS: usize = 6;
/// The multiply-adds in each sum.
const STEPS: usize = 1_000_000;
/// The fastest trial counts, since an interruption can only slow one down.
const TRIALS: usize = 5;

/// Multiply-adds that touch no memory.
struct MultiplyAdds<'a> {
    format: Format,
    /// Receives the number of multiplications and additions done.
    operations: &'a mut usize,
}

impl Job for MultiplyAdds<'_> {
    const FORMAT: Format = Format::Bytes;

    #[inline(always)]
    unsafe fn run<V: Lanes>(self) {
        // SAFETY: arithmetic only.
        unsafe {
            // Each arm is a loop of its own, with no branch in it.
            match self.format {
                Format::Floats => multiply_and_add::<V>(Format::Floats),
                Format::Int16 => multiply_and_add::<V>(Format::Int16),
                Format::Bytes => multiply_and_add::<V>(Format::Bytes),
            }
        }
        let products_per_dot = self.format.numbers_per_word() * V::WIDTH;
        *self.operations = 2 * products_per_dot * 2 * PAIRS * STEPS;
    }
}

#[inline(always)]
unsafe fn multiply_and_add<V: Lanes>(format: Format) {
    // SAFETY: arithmetic only.
    unsafe {
        let factor = black_box(V::splat(1e-7));
        // Apart, so that the compiler keeps them in registers.
        let [mut a, mut b, mut c, mut d, mut e, mut f] = black_box([[V::splat(1.0); 2]; PAIRS]);
        for _ in 0..STEPS {
            step(format, factor, &mut a);
            step(format, factor, &mut b);
            step(format, factor, &mut c);
            step(format, factor, &mut d);
            step(format, factor, &mut e);
            step(format, factor, &mut f);
        }
        black_box([a, b, c, d, e, f]);
    }
}

#[inline(always)]
unsafe fn step<V: Lanes>(format: Format, factor: V, sums: &mut [V; 2]) {
    // An integer sum is also an operand, or the compiler would multiply only once.
    let values = match format {
        Format::Floats => [factor; 2],
        Format::Int16 | Format::Bytes => *sums,
    };
    // SAFETY: arithmetic only.
    unsafe {
        factor.dot(format, values, sums);
    }
}

impl Kernel {
    /// Operations a second on one core. A multiply-add counts as two.
    pub(in crate::net) fn measure_peak(self, format: Format) -> f64 {
        let mut peak = 0.0_f64;
        for _ in 0..TRIALS {
            let mut operations = 0;
            let job = MultiplyAdds {
                format,
                operations: &mut operations,
            };
            let start = platform::now();
            self.run(job);
            let seconds = platform::time_since(start).as_secs_f64();
            peak = peak.max(operations as f64 / seconds);
        }
        peak
    }
}
