//! On tiles, every vector width gives the same bits, and those are right.

use std::array;
use std::f64::consts::TAU;

use super::bytes::QuantiseWeights;
use super::*;
use crate::net::kernels::layout::as_lines;
use crate::net::kernels::testing::{FLOAT_TOLERANCE, Runner, check, check_within, random, table};
use crate::net::kernels::{Activation, Arena, Buffer, Format, GROUP, Norm};

const BLANK: Line = [0.0; GROUP];
const BYTE_TOLERANCE: f64 = 0.04;

fn random_lines(count: usize, spread: f32) -> Vec<Line> {
    as_lines(&random(count * GROUP, spread)).to_vec()
}

/// Every way in which so many channels can be rounded.
fn roundings(depth: usize) -> impl Iterator<Item = Rounding> {
    let spans = [Span::OneRun, Span::TwoRuns].into_iter();
    let fitting = spans.filter(move |span| depth.is_multiple_of(span.channels()));
    fitting.flat_map(|span| [true, false].map(|is_rotated| Rounding { span, is_rotated }))
}

/// `matrix` has `depth` lines for each group of outputs.
fn pack(runner: Runner, packing: Packing, depth: usize, matrix: &[Line]) -> Weights {
    let mut weights = Weights::default();
    weights.reshape(packing, depth, matrix.len() / depth * GROUP);
    for (group, lines) in matrix.chunks(depth).enumerate() {
        let output = weights.panel_mut(group);
        match packing {
            Packing::Floats => output.copy_from_slice(lines),
            Packing::Bytes(rounding) => runner.run(QuantiseWeights {
                input: &mut lines.to_vec(),
                centre: None,
                rounding,
                output,
            }),
        }
    }
    weights
}

/// Tiles of `depth` channels, as weights in `packing` want them.
fn operand(runner: Runner, packing: Packing, depth: usize, input: &[Line]) -> Vec<Line> {
    let Packing::Bytes(rounding) = packing else {
        return input.to_vec();
    };
    let mut bytes = Vec::new();
    for tile in input.chunks(depth) {
        let mut output = vec![BLANK; Format::Bytes.tile_lines(depth)];
        runner.run(Quantise {
            input: &mut tile.to_vec(),
            centre: None,
            rounding,
            output: &mut output,
        });
        bytes.extend(output);
    }
    bytes
}

/// The product with one group of outputs, at the first `points` points; the others are zero. A sum
/// goes by way of offsets of 1 that are added to an output of −1.
fn multiply(
    runner: Runner,
    packing: Packing,
    write: Write,
    points: usize,
    [input, matrix]: [&[Line]; 2],
) -> Vec<f32> {
    let depth = matrix.len();
    let channels = write.channels(GROUP);
    let mut output = vec![[-1.0; GROUP]; points.div_ceil(GROUP) * channels];
    runner.run(Product {
        weights: &pack(runner, packing, depth, matrix),
        offsets: (write == Write::Add).then_some(&[1.0; GROUP]),
        points,
        input: &operand(runner, packing, depth, input),
        input_stride: packing.format().tile_lines(depth),
        scratch: &mut Buffer::default(),
        output: &mut output,
        output_stride: channels,
        write,
    });
    for line in &mut output[points / GROUP * channels..] {
        line[points % GROUP..].fill(0.0);
    }
    output.into_flattened()
}

fn exact_product(input: &[Line], matrix: &[Line]) -> Vec<f64> {
    let of_tile = |tile: &[Line]| {
        table(GROUP, GROUP, |output, point| {
            let term = |k: usize| f64::from(tile[k][point] * matrix[k][output]);
            (0..matrix.len()).map(term).sum()
        })
    };
    input.chunks(matrix.len()).flat_map(of_tile).collect()
}

/// The counts end in whole tiles, in whole vectors of every width, in a lone point, and in none of
/// those.
#[test]
fn products_in_floats_and_in_bytes() {
    for (points, depth) in [(16, 32), (1, 64), (17, 96), (41, 192), (24, 64), (38, 128)] {
        let mut input = random_lines(usize::div_ceil(points, GROUP) * depth, 1.0);
        for line in &mut input[points / GROUP * depth..] {
            line[points % GROUP..].fill(0.0);
        }
        let matrix = random_lines(depth, 0.07);
        let exact = exact_product(&input, &matrix);
        for write in [Write::Replace, Write::Add] {
            let product =
                |runner, packing| multiply(runner, packing, write, points, [&input, &matrix]);
            check(&exact, |runner| product(runner, Packing::Floats));
            for rounding in roundings(depth) {
                check_within(BYTE_TOLERANCE, &exact, |runner| {
                    product(runner, Packing::Bytes(rounding))
                });
            }
        }
    }
}

#[test]
fn a_gate_multiplies_the_silu_of_some_outputs_by_the_next() {
    let input = random_lines(RUN, 2.0);
    let matrix = random_lines(RUN, 0.3);
    let products = exact_product(&input, &matrix);
    let exact = table(GROUP / 2, GROUP, |unit, point| {
        let output = unit / LINES_AT_ONCE * 2 * LINES_AT_ONCE + unit % LINES_AT_ONCE;
        let x = products[output * GROUP + point];
        x / (1.0 + (-x).exp()) * products[(output + LINES_AT_ONCE) * GROUP + point]
    });
    for (packing, tolerance) in [
        (Packing::Floats, FLOAT_TOLERANCE),
        (Packing::Bytes(Rounding::FINE), 3.0 * BYTE_TOLERANCE),
    ] {
        check_within(tolerance, &exact, |runner| {
            multiply(runner, packing, Write::Gate, GROUP, [&input, &matrix])
        });
    }
}

/// An operand that the Hadamard matrix rotates into a multiple of `pattern`, with either sign.
fn rotating_into(pattern: fn(usize) -> f32, depth: usize) -> Vec<Line> {
    let parity_sign = |bits: usize| (-1.0_f32).powi(bits.count_ones() as i32);
    let line = |channel: usize| {
        // The matrix's entry in row i and column j is the sign for the parity of `i & j`.
        let term = |n| parity_sign(n & channel) * pattern(n);
        let value: f32 = (0..depth).map(term).sum();
        array::from_fn(|lane| parity_sign(lane) * value)
    };
    (0..depth).map(line).collect()
}

/// Operands that point the same way make the largest sums.
#[test]
fn bytes_neither_saturate_nor_wrap_on_the_worst_inputs() {
    let patterns: [fn(usize) -> f32; 6] = [
        |_| 1.0,
        |n| f32::from(n == 0),
        |n| f32::from(n < 2),
        |n| f32::from(n % 4 < 2),
        |n| f32::from(n < 8),
        |n| f32::from(n == 0) - f32::from(n == 1),
    ];
    for depth in [RUN, 2 * RUN] {
        for (pattern, rounding) in patterns
            .iter()
            .flat_map(|&p| roundings(depth).map(move |r| (p, r)))
        {
            let operand = if rounding.is_rotated {
                rotating_into(pattern, depth)
            } else {
                (0..depth).map(|n| [pattern(n); GROUP]).collect()
            };
            check_within(
                BYTE_TOLERANCE,
                &exact_product(&operand, &operand),
                |runner| {
                    multiply(
                        runner,
                        Packing::Bytes(rounding),
                        Write::Add,
                        GROUP,
                        [&operand, &operand],
                    )
                },
            );
        }
    }
}

#[test]
fn blank_operands_give_zeros() {
    check(&[0.0; GROUP * GROUP], |runner| {
        multiply(runner, KEY_PACKING, Write::Add, GROUP, [&[BLANK; RUN]; 2])
    });
}

#[test]
fn softmax_in_floats_with_logits_near_and_far_apart() {
    for (keys, spread) in [(81, 6.0), (5, 300.0)] {
        let logits = random_lines(keys, spread);
        let exact = table(keys, GROUP, |key, query| {
            let power = |key: usize| f64::from(logits[key][query]).exp2();
            power(key) / (0..keys).map(power).sum::<f64>()
        });
        check(&exact, |runner| {
            let mut weights = logits.clone();
            runner.run(Softmax(&mut weights));
            weights.into_flattened()
        });
    }
}

/// One head, in tiles of a run of channels for the queries and keys, and of a group for the values.
struct Head {
    queries: Vec<Line>,
    keys: Vec<Line>,
    values: Vec<Line>,
    area: usize,
}

impl Head {
    fn random(query_tiles: usize, area: usize) -> Self {
        let tiles = area.div_ceil(GROUP);
        Self {
            queries: random_lines(query_tiles * RUN, 1.0),
            keys: random_lines(tiles * RUN + 1, 1.0)[1..].to_vec(),
            values: random_lines(tiles * GROUP, 1.0),
            area,
        }
    }

    fn in_bytes(&self, runner: Runner) -> Vec<f32> {
        let mut values = Values::default();
        runner.run(RoundValues {
            tiles: self.values.chunks(GROUP),
            keys: self.area,
            channels: GROUP,
            scratch: &mut Buffer::default(),
            output: &mut values,
        });
        let mut output = vec![BLANK; self.queries.len() / RUN * GROUP];
        runner.run(Attend {
            queries: &operand(runner, KEY_PACKING, RUN, &self.queries),
            keys: &pack(runner, KEY_PACKING, RUN, &self.keys),
            values: &values,
            scratch: &mut Buffer::default(),
            output: &mut output,
            output_stride: GROUP,
        });
        output.into_flattened()
    }

    fn check(&self, tolerance: f64) {
        let exact = table(self.queries.len() / RUN * GROUP, GROUP, |line, lane| {
            let query = &self.queries[line / GROUP * RUN..];
            let logit = |key: usize| {
                let term =
                    |k: usize| query[k][lane] * self.keys[key / GROUP * RUN + k][key % GROUP];
                f64::from((0..RUN).map(term).sum::<f32>())
            };
            let value = |key: usize| self.values[key / GROUP * GROUP + line % GROUP][key % GROUP];
            let total: f64 = (0..self.area).map(|key| logit(key).exp2()).sum();
            let term = |key: usize| logit(key).exp2() / total * f64::from(value(key));
            (0..self.area).map(term).sum()
        });
        check_within(tolerance, &exact, |runner| self.in_bytes(runner));
    }
}

#[test]
fn attention_over_keys_that_end_within_a_word_a_run_or_neither() {
    for (query_tiles, area) in [(1, 1), (3, 81), (2, 64), (1, 54)] {
        Head::random(query_tiles, area).check(0.03);
    }
}

/// Each query matches one key, with a logit whose power no float could hold.
#[test]
fn attention_with_logits_far_apart() {
    let mut head = Head::random(1, 49);
    let times_60 = |line: &Line| line.map(|channel| 60.0 * channel);
    head.queries = head.keys[RUN..2 * RUN].iter().map(times_60).collect();
    head.check(0.02);
}

#[test]
fn a_tile_of_huge_logits_changes_no_bit_of_its_neighbour() {
    let runner = Runner::LikeAvx2;
    let mut head = Head::random(1, 81);
    let alone = head.in_bytes(runner);
    head.queries.extend(random_lines(RUN, 100.0));
    assert_eq!(head.in_bytes(runner)[..alone.len()], alone);
}

/// Even attention gives every run the largest shares, and these runs have the largest values.
#[test]
fn attention_does_not_overflow_on_the_worst_inputs() {
    let mut head = Head::random(1, 20 * RUN);
    head.queries.fill(BLANK);
    for (run, lines) in head.values.chunks_mut(2 * GROUP).enumerate() {
        lines.fill([if run < 10 { -2.0 } else { 4.0 }; GROUP]);
    }
    // The first half of the runs get four times the attention of the others.
    head.queries[0] = [1.0; GROUP];
    head.keys.fill(BLANK);
    for tile in head.keys.chunks_mut(RUN).take(20) {
        tile[0] = [2.0; GROUP];
    }
    head.check(0.02);
}

/// Rounded one by one, the many equal values would all be off the same way, by 0.003.
#[test]
fn the_errors_of_equal_values_cancel() {
    let mut head = Head::random(1, 361);
    head.queries.fill(BLANK);
    head.values.fill([0.0; GROUP]);
    for line in &mut head.values[..GROUP] {
        line[0] = 1.0;
    }
    head.check(5e-4);
}

#[test]
fn rotation_by_any_angle() {
    const HEAD_WIDTH: usize = 8;
    // Two heads of queries, and then one of keys.
    let input = random_lines(3 * HEAD_WIDTH, 1.0);
    let frequencies = [[0.0, 0.0], [0.25, 0.5], [-0.013, 0.37], [0.8, -0.001]];
    let xs = array::from_fn(|lane| lane as f32);
    let ys = array::from_fn(|lane| (24 - lane / 3) as f32);
    let exact = table(input.len(), GROUP, |channel, point| {
        let [across, down] = frequencies[channel % HEAD_WIDTH / 2];
        let turns = f64::from(xs[point] * across + ys[point] * down);
        let (sine, cosine) = (TAU * turns).sin_cos();
        let first = f64::from(input[channel & !1][point]);
        let second = f64::from(input[channel | 1][point]);
        if channel % 2 == 0 {
            first * cosine - second * sine
        } else {
            first * sine + second * cosine
        }
    });
    check_within(2e-5, &exact, |runner| {
        let mut output = input.clone();
        let (queries, keys) = output.split_at_mut(2 * HEAD_WIDTH);
        runner.run(Rope {
            frequencies: &frequencies,
            xs: &xs,
            ys: &ys,
            keys,
            queries,
        });
        output.into_flattened()
    });
}

#[test]
fn rms_norm() {
    const CHANNELS: usize = 2 * RUN;
    const EPSILON: f32 = 0.25;
    let input = random_lines(CHANNELS, 1.0);
    let gain = random(CHANNELS, 30.0);
    let exact = table(CHANNELS, GROUP, |channel, point| {
        let squares = input.iter().map(|line| f64::from(line[point]).powi(2));
        let mean_square = squares.sum::<f64>() / CHANNELS as f64;
        let root = (mean_square + f64::from(EPSILON)).sqrt();
        f64::from(input[channel][point] * gain[channel]) / root
    });
    check(&exact, |runner| {
        let mut output = vec![BLANK; CHANNELS];
        runner.run(Rms {
            input: &input,
            gain: &gain,
            epsilon: EPSILON,
            channels: CHANNELS,
            board_squares: None,
            output: &mut output,
        });
        output.into_flattened()
    });
}

#[test]
fn a_fixed_norm_scales_shifts_and_activates_each_channel() {
    let input = random_lines(GROUP, 1.0);
    let scale = random(GROUP, 60.0);
    let bias = random(GROUP, 0.5);
    let exact = table(GROUP, GROUP, |channel, point| {
        let x = f64::from(input[channel][point] * scale[channel] + bias[channel]);
        x / (1.0 + (-x).exp())
    });
    let norm = Norm::new(scale, bias, Activation::RoughSilu);
    check_within(4e-3, &exact, |runner| {
        let mut output = vec![BLANK; GROUP];
        runner.run(Affine {
            input: &input,
            norm: &norm,
            output: &mut output,
        });
        output.into_flattened()
    });
}

#[test]
fn only_points_on_the_board_add_to_a_moment() {
    let input = random_lines(3, 1.0);
    for (moment, exponent) in [(Moment::Mean, 1), (Moment::MeanSquare, 2)] {
        let exact = table(input.len(), GROUP, |channel, point| {
            1.0 + f64::from(f32::from(point < 9) * input[channel][point].powi(exponent))
        });
        check(&exact, |runner| {
            let mut sums = vec![[1.0; GROUP]; input.len()];
            runner.run(Accumulate {
                input: &input,
                moment,
                on_board: &on_board_mask(1, 25),
                sums: &mut sums,
            });
            sums.into_flattened()
        });
    }
}

#[test]
fn the_product_of_a_centre_from_its_second_run_on() {
    const INPUTS: usize = 40;
    const OUTPUTS: usize = 2 * RUN;
    let centre = random(INPUTS, 1.0);
    let matrix = random(INPUTS * OUTPUTS, 1.0);
    let exact_output = |output: usize| {
        let term = |input: usize| f64::from(centre[input] * matrix[input * OUTPUTS + output]);
        (0..INPUTS).map(term).sum()
    };
    let exact = Vec::from_iter((RUN..OUTPUTS).map(exact_output));
    let weights = CentreWeights::new(OUTPUTS, &matrix, &mut Arena::default());
    check_within(1e-3, &exact, |runner| {
        let mut output = vec![0.0; RUN];
        runner.run(CentreProduct {
            centre: &centre,
            weights: &weights,
            first: RUN,
            output: &mut output,
        });
        output
    });
}
