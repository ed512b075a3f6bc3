//! The most arithmetic that a core can do, as a yardstick for the forward pass.

use std::hint::black_box;
use std::time::Instant;

use super::{Job, Kernel, Lanes, Precision};

const CHAINS: usize = 12;
const STEPS: usize = 1_000_000;

struct MultiplyAdds<'a, const INTEGER: bool> {
    operations: &'a mut usize,
}

impl<const INTEGER: bool> Job for MultiplyAdds<'_, INTEGER> {
    const INTEGER: bool = INTEGER;

    #[inline(always)]
    unsafe fn run<V: Lanes>(self) {
        // SAFETY: arithmetic only.
        unsafe {
            let (factor, mut sums) = black_box((V::splat(1e-3), [V::splat(1.0); CHAINS]));
            for _ in 0..STEPS {
                for sum in &mut sums {
                    // The sum is also an operand, so that the compiler cannot do the products once.
                    *sum = if INTEGER { sum.dot_halves(factor, *sum) } else { factor.mul_add(factor, *sum) };
                }
            }
            black_box(sums);
        }
        *self.operations = if INTEGER { 4 } else { 2 } * V::WIDTH * CHAINS * STEPS;
    }
}

impl Kernel {
    /// Operations a second on one core, from independent multiply-adds in registers.
    pub(in crate::net) fn measure_peak(self, precision: Precision) -> f64 {
        let once = |_| {
            let (start, mut operations) = (Instant::now(), 0);
            match precision {
                Precision::Float => self.run(MultiplyAdds::<false> { operations: &mut operations }),
                Precision::Integer => self.run(MultiplyAdds::<true> { operations: &mut operations }),
            }
            operations as f64 / start.elapsed().as_secs_f64()
        };
        (0..5).map(once).fold(0.0, f64::max)
    }
}
