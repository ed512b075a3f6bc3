//! The most arithmetic that a core can do, as a yardstick for the forward pass.

use std::hint::black_box;
use std::time::Instant;

use super::{Job, Kernel, Lanes};

const CHAINS: usize = 12;
const STEPS: usize = 1_000_000;

struct MultiplyAdds<'a> {
    operations: &'a mut usize,
}

impl Job for MultiplyAdds<'_> {
    #[inline(always)]
    unsafe fn run<V: Lanes>(self) {
        // SAFETY: arithmetic only.
        unsafe {
            let (factor, mut sums) = black_box((V::splat(1e-3), [V::splat(1.0); CHAINS]));
            for _ in 0..STEPS {
                for sum in &mut sums {
                    *sum = factor.mul_add(factor, *sum);
                }
            }
            black_box(sums);
        }
        *self.operations = 2 * V::WIDTH * CHAINS * STEPS;
    }
}

impl Kernel {
    /// Floating-point operations a second on one core, from independent multiply-adds in registers.
    pub(crate) fn measure_peak(self) -> f64 {
        let once = |_| {
            let (start, mut operations) = (Instant::now(), 0);
            self.run(MultiplyAdds { operations: &mut operations });
            operations as f64 / start.elapsed().as_secs_f64()
        };
        (0..5).map(once).fold(0.0, f64::max)
    }
}
