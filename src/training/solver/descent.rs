//! Gradient descent on the solver's policy: back-propagation through its forward pass, and Adam
//! (Kingma and Ba, 2015).

use rand::Rng;
use rand_chacha::ChaCha8Rng;

use crate::net::Kernel;
use crate::net::narrow::{CHANNELS, Row, Rows};
use crate::solve::policy::{
    Activations, LAYERS, POOL_SCALE, ZEROS, add, pooled, rows, sum_neighbours,
};
use crate::solve::{Example, Policy};

/// The learning rate falls from this to nothing over a run.
const PEAK_RATE: f32 = 0.002;
const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
/// Keeps the step of a weight that is seldom used from growing without bound.
const LEAST_SQUARE: f32 = 1e-4;
const WEIGHT_DECAY: f32 = 0.01;
/// The steps over which the rate rises at the start, while Adam's averages fill.
const WARM_UP_STEPS: f32 = 2_000.0;
const INITIAL_SPREAD: f32 = 0.1;

pub(super) fn random_policy(rng: &mut ChaCha8Rng) -> Policy {
    let mut policy = Policy::blank();
    for weight in policy
        .weights
        .iter_mut()
        .flat_map(|rows| rows.as_flattened_mut())
    {
        *weight = rng.random_range(-INITIAL_SPREAD..INITIAL_SPREAD);
    }
    policy
}

pub(super) struct Descent {
    pub policy: Policy,
    /// These are laid out as the weights are. In the first, each matrix is transposed.
    transposed: [Rows; 2],
    gradient: [Rows; 2],
    mean: [Rows; 2],
    mean_square: [Rows; 2],
    activations: Activations,
    steps: f32,
}

impl Descent {
    pub fn new(policy: Policy) -> Self {
        let zeros = || Policy::blank().weights;
        let mut descent = Self {
            policy,
            transposed: zeros(),
            gradient: zeros(),
            mean: zeros(),
            mean_square: zeros(),
            activations: Activations::default(),
            steps: 0.0,
        };
        descent.transpose();
        descent
    }

    /// Adds an example's gradient to the batch, and returns its cross-entropy.
    pub fn add(&mut self, example: &Example) -> f32 {
        let entropy = -libm::logf(
            self.policy.chances(&example.inputs, &mut self.activations)[example.answer],
        );
        let mover = example.inputs.mover;
        let backward = Backward {
            kernel: self.policy.kernel,
            example,
            activations: &self.activations,
            weights: &self.policy.weights[mover],
            transposed: &self.transposed[mover],
            gradient: &mut self.gradient[mover],
        };
        backward.run();
        entropy
    }

    /// Moves the weights against the batch's gradient, and starts a new batch.
    pub fn step(&mut self, progress: f32) {
        self.steps += 1.0;
        let rate = PEAK_RATE * (1.0 - progress) * (self.steps / WARM_UP_STEPS).min(1.0);
        for side in 0..2 {
            let weights = self.policy.weights[side].as_flattened_mut();
            let slopes = self.gradient[side].as_flattened_mut();
            let means = self.mean[side].as_flattened_mut();
            let squares = self.mean_square[side].as_flattened_mut();
            for (((weight, slope), mean), square) in
                weights.iter_mut().zip(slopes).zip(means).zip(squares)
            {
                // The tiny term keeps an unused weight's mean from becoming denormal, which is
                // slow.
                *mean += (1.0 - MEAN_DECAY) * (*slope + 1e-20 - *mean);
                *square += (1.0 - SQUARE_DECAY) * (*slope * *slope + LEAST_SQUARE - *square);
                *weight -= rate * (*mean / square.sqrt() + WEIGHT_DECAY * *weight);
                *slope = 0.0;
            }
        }
        self.transpose();
    }

    fn transpose(&mut self) {
        let in_layers = (0..LAYERS).flat_map(|index| {
            [rows::OWN, rows::NEIGHBOURS, rows::POOLED].map(|matrix| rows::layer(index) + matrix)
        });
        for start in in_layers.chain([rows::SUMMARY]) {
            for (weights, transposed) in self.policy.weights.iter().zip(&mut self.transposed) {
                for output in 0..CHANNELS {
                    transposed[start + output] =
                        std::array::from_fn(|input| weights[start + input][output]);
                }
            }
        }
    }
}

/// A *slope* is the derivative of the cross-entropy by some value of the forward pass.
struct Backward<'a> {
    kernel: Kernel,
    example: &'a Example,
    activations: &'a Activations,
    weights: &'a [Row],
    transposed: &'a [Row],
    gradient: &'a mut [Row],
}

impl Backward<'_> {
    fn run(mut self) {
        let mut slopes = self.through_outputs();
        for index in (0..LAYERS).rev() {
            slopes = self.through_layer(index, &slopes);
        }
        let inputs = &self.example.inputs;
        let mut total = ZEROS;
        for ((&picks, slope), output) in self
            .activations
            .picks
            .iter()
            .zip(&slopes)
            .zip(&self.activations.points[0])
        {
            let slope = through_relu(slope, output, &ZEROS);
            add(&mut total, &slope);
            for row in picks {
                add(&mut self.gradient[usize::from(row)], &slope);
            }
        }
        for row in rows::of_position(inputs) {
            add(&mut self.gradient[usize::from(row)], &total);
        }
    }

    /// The slopes of the last layer's channels.
    fn through_outputs(&mut self) -> Vec<Row> {
        let Activations {
            points,
            summary,
            chances,
            ..
        } = self.activations;
        let last = &points[LAYERS];
        let answer = self.example.answer;
        let logit_slope = |choice: usize| chances[choice] - f32::from(choice == answer);

        let mut summary_slope = ZEROS;
        for (choice, row) in [(last.len(), rows::PASS), (last.len() + 1, rows::LOSS)] {
            add_scaled(&mut self.gradient[row], logit_slope(choice), summary);
            add_scaled(&mut summary_slope, logit_slope(choice), &self.weights[row]);
        }
        let summary_slope = through_relu(&summary_slope, summary, &ZEROS);
        let shared = self.through_pooling(rows::SUMMARY, last, &summary_slope);

        let mut slopes = vec![shared; last.len()];
        for (choice, (slope, channels)) in slopes.iter_mut().zip(last).enumerate() {
            let logit_slope = logit_slope(choice);
            add_scaled(&mut self.gradient[rows::MOVE], logit_slope, channels);
            add_scaled(slope, logit_slope, &self.weights[rows::MOVE]);
        }
        slopes
    }

    /// The slopes of a layer's inputs, from those of its outputs.
    fn through_layer(&mut self, index: usize, output_slopes: &[Row]) -> Vec<Row> {
        let start = rows::layer(index);
        let before = &self.activations.points[index];
        let after = &self.activations.points[index + 1];
        let neighbours = &self.activations.neighbours[index];

        let sum_slope =
            |point: usize| through_relu(&output_slopes[point], &after[point], &before[point]);
        let sum_slopes: Vec<Row> = (0..before.len()).map(sum_slope).collect();
        let kernel = self.kernel;
        kernel.add_transposed_product(&mut self.gradient[start + rows::OWN..], before, &sum_slopes);
        kernel.add_transposed_product(
            &mut self.gradient[start + rows::NEIGHBOURS..],
            neighbours,
            &sum_slopes,
        );
        let mut total = ZEROS;
        sum_slopes.iter().for_each(|slope| add(&mut total, slope));
        let shared = self.through_pooling(start + rows::POOLED, before, &total);

        let mut slopes = output_slopes.to_vec();
        slopes.iter_mut().for_each(|slope| add(slope, &shared));
        kernel.add_product(
            &mut slopes,
            &sum_slopes,
            &self.transposed[start + rows::OWN..],
        );
        // A point is a neighbour of each of its neighbours.
        let mut neighbour_slopes = Vec::with_capacity(slopes.len());
        sum_neighbours(&self.example.inputs, &sum_slopes, &mut neighbour_slopes);
        kernel.add_product(
            &mut slopes,
            &neighbour_slopes,
            &self.transposed[start + rows::NEIGHBOURS..],
        );
        slopes
    }

    /// Goes back through a sum over the region and the matrix and bias at `start`. Returns the
    /// slope that every point gets.
    fn through_pooling(&mut self, start: usize, points: &[Row], slope: &Row) -> Row {
        self.kernel.add_transposed_product(
            &mut self.gradient[start..],
            &[pooled(points)],
            &[*slope],
        );
        add(&mut self.gradient[start + CHANNELS], slope);
        let mut pooled_slope = [ZEROS];
        self.kernel
            .add_product(&mut pooled_slope, &[*slope], &self.transposed[start..]);
        pooled_slope[0].map(|value| value * POOL_SCALE)
    }
}

/// The slope where `output` rose above `floor`, and zero elsewhere.
fn through_relu(slope: &Row, output: &Row, floor: &Row) -> Row {
    let mut passed = ZEROS;
    for channel in 0..CHANNELS {
        passed[channel] = if output[channel] > floor[channel] {
            slope[channel]
        } else {
            0.0
        };
    }
    passed
}

fn add_scaled(sum: &mut Row, factor: f32, row: &Row) {
    for (sum, term) in sum.iter_mut().zip(row) {
        *sum += factor * term;
    }
}
