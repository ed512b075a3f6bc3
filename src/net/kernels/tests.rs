//! Every vector width and blocking gives the same bits, and those are right.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::lanes::Emulated;
use super::*;

/// A real kernel, or the width and blocking of one that this CPU may lack.
#[derive(Debug, Clone, Copy)]
enum Runner {
    Real(Kernel),
    LikeAvx512,
    LikeAvx2,
    LikeNeon,
}

impl Runner {
    fn run(self, job: impl Job) {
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

/// Checks that all runners agree to the bit, and are within rounding of `exact`.
fn check(exact: &[f64], compute: impl Fn(Runner) -> Vec<f32>) {
    let first = compute(Runner::LikeAvx512);
    assert_eq!(first.len(), exact.len());
    for (got, wanted) in first.iter().zip(exact) {
        assert!((f64::from(*got) - wanted).abs() < 2e-4 * (1.0 + wanted.abs()), "{got} for {wanted}");
    }
    for runner in Kernel::available().map(Runner::Real).chain([Runner::LikeAvx2, Runner::LikeNeon]) {
        assert!(compute(runner).iter().zip(&first).all(|(a, b)| a.to_bits() == b.to_bits()), "{runner:?}");
    }
}

fn random(count: usize, spread: f32) -> Vec<f32> {
    let mut rng = ChaCha8Rng::seed_from_u64(count as u64);
    (0..count).map(|_| rng.random_range(-spread..spread)).collect()
}

fn mish(x: f64) -> f64 {
    x * x.exp().ln_1p().tanh()
}

#[test]
fn matrix_products_of_every_shape() {
    for (rows, outputs) in (1..=17).zip([16, 32, 48, 64, 80, 96, 112].into_iter().cycle()) {
        let inputs = [19, CACHED_WIDTH + 3][rows % 2];
        let input_stride = inputs + 2;
        let (input, weights) = (random(rows * input_stride, 1.0), random(inputs * outputs, 1.0));
        let dot = |at: usize| {
            (0..inputs)
                .map(|k| f64::from(input[at / outputs * input_stride + k] * weights[k * outputs + at % outputs]))
                .sum()
        };
        let packed = Packed::new(inputs, outputs, |input, output| weights[input * outputs + output]);
        check(&Vec::from_iter((0..rows * outputs).map(dot)), |runner| {
            let mut output = vec![0.0; rows * outputs];
            runner.run(Matmul { input: &input, input_stride, weights: &packed, output: &mut output });
            output
        });
    }
}

#[test]
fn winograd_with_both_tiles_and_a_fused_epilogue() {
    let (inputs, boards) = (13, 2);
    for (side, outputs, tile, activation) in [
        (2, 32, Tile::Four, Activation::Relu),
        (7, 32, Tile::Four, Activation::Mish),
        (9, 32, Tile::Five, Activation::Mish),
        (11, 32, Tile::Five, Activation::Relu),
        (9, CACHED_WIDTH + GROUP, Tile::Five, Activation::Relu),
    ] {
        let rows = boards * side * side;
        let (input, filters, stream) =
            (random(rows * GROUP, 1.0), random(9 * inputs * outputs, 0.2), random(rows * outputs, 1.0));
        let exact = |at: usize| {
            let (row, output) = (at / outputs, at % outputs);
            let tap = |tap: usize| {
                let (y, x) = ((row / side % side + tap / 3).wrapping_sub(1), (row % side + tap % 3).wrapping_sub(1));
                let term = |k: usize| {
                    input[(row - row % (side * side) + y * side + x) * GROUP + k]
                        * filters[(tap * inputs + k) * outputs + output]
                };
                if y < side && x < side { (0..inputs).map(|k| f64::from(term(k))).sum() } else { 0.0 }
            };
            let value = 1.5 * ((0..9).map(tap).sum::<f64>() + f64::from(stream[at])) - 0.25;
            if activation == Activation::Relu { value.max(0.0) } else { mish(value) }
        };
        let (weights, norm) = (
            WinogradWeights::new(tile, inputs, outputs, &filters),
            Norm::new(vec![1.5; outputs], vec![-0.25; outputs], activation),
        );
        check(&Vec::from_iter((0..rows * outputs).map(exact)), |runner| {
            let (mut output, mut stream) = (vec![0.0; rows * outputs], stream.clone());
            let epilogue = Epilogue { residual: Residual::Add(&mut stream), norm: &norm, output: &mut output };
            runner.run(Winograd {
                input: &input,
                side,
                boards,
                weights: &weights,
                scratch: &mut Buffer::default(),
                epilogue,
            });
            output
        });
    }
}

#[test]
fn mish_over_its_whole_range() {
    let (input, norm) = (random(64 * GROUP, 60.0), Norm::new(vec![1.0; GROUP], Vec::new(), Activation::Mish));
    check(&Vec::from_iter(input.iter().map(|&x| mish(f64::from(x) + 0.5))), |runner| {
        let mut output = vec![0.0; input.len()];
        let epilogue = Epilogue { residual: Residual::None, norm: &norm, output: &mut output };
        runner.run(Finish { input: &input, input_stride: GROUP, rows: 64, offset: Some(&[0.5; GROUP]), epilogue });
        output
    });
}

#[test]
fn pooling_and_sums_of_rows() {
    let input = random(81 * 32, 1.0);
    let column = |channel: usize| input.iter().skip(channel).step_by(32).copied().map(f64::from);
    let sums: Vec<f64> = (0..32).map(|channel| column(channel).sum()).collect();
    let maxima: Vec<f64> = (0..32).map(|channel| column(channel).fold(f64::MIN, f64::max)).collect();
    check(&[&sums[..], &maxima, &sums].concat(), |runner| {
        let [mut sums, mut maxima, mut output] = [[0.0; 32]; 3];
        runner.run(Pool { input: &input, sums: &mut sums, maxima: &mut maxima });
        runner.run(SumRows { table: &input, width: 32, picks: &Vec::from_iter(0..81), terms: 81, output: &mut output });
        [sums, maxima, output].concat()
    });
}
