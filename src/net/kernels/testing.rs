//! What the kernels' tests share: running a job every way there is, and comparing the results.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::dispatch::Kernel;
use super::simd::Job;
use super::simd::portable::Emulated;

/// The tolerance for results in floats.
pub(super) const FLOAT_TOLERANCE: f64 = 2e-4;

/// A real kernel, or the width and blocking of one that this CPU may lack.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Runner {
    Real(Kernel),
    LikeAvx512,
    LikeAvx2,
    LikeNeon,
}

impl Runner {
    pub fn run(self, job: impl Job) {
        // SAFETY: emulated vectors need no special instructions.
        unsafe {
            match self {
                Self::Real(kernel) => kernel.run(job),
                Self::LikeAvx512 => job.run::<Emulated<16, 8, 3>>(),
                Self::LikeAvx2 => job.run::<Emulated<8, 6, 2>>(),
                Self::LikeNeon => job.run::<Emulated<4, 5, 4>>(),
            }
        }
    }
}

/// [`check_within`], for results in floats.
pub(super) fn check(exact: &[f64], compute: impl Fn(Runner) -> Vec<f32>) {
    check_within(FLOAT_TOLERANCE, exact, compute);
}

/// Checks that all runners agree to the bit, and are near `exact`. The tolerance is absolute for
/// small numbers, and relative for large ones.
pub(super) fn check_within(tolerance: f64, exact: &[f64], compute: impl Fn(Runner) -> Vec<f32>) {
    let reference = compute(Runner::LikeAvx512);
    assert_eq!(reference.len(), exact.len());
    for (&got, wanted) in reference.iter().zip(exact) {
        let error = (f64::from(got) - wanted).abs();
        let allowed = tolerance * (1.0 + wanted.abs());
        assert!(error < allowed, "{got} for {wanted}");
    }

    let bits = |values: &[f32]| Vec::from_iter(values.iter().map(|value| value.to_bits()));
    let real = Kernel::available().map(Runner::Real);
    for runner in real.chain([Runner::LikeAvx2, Runner::LikeNeon]) {
        assert!(bits(&compute(runner)) == bits(&reference), "{runner:?}");
    }
}

/// Numbers between `-spread` and `spread`. The count is also the seed.
pub(super) fn random(count: usize, spread: f32) -> Vec<f32> {
    let mut rng = ChaCha8Rng::seed_from_u64(count as u64);
    (0..count)
        .map(|_| rng.random_range(-spread..spread))
        .collect()
}

/// A matrix of `value(row, column)`, row after row.
pub(super) fn table(rows: usize, columns: usize, value: impl Fn(usize, usize) -> f64) -> Vec<f64> {
    (0..rows * columns)
        .map(|index| value(index / columns, index % columns))
        .collect()
}

pub(super) fn mish(x: f64) -> f64 {
    x * x.exp().ln_1p().tanh()
}
