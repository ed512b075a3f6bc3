//! The tiny network that orders the moves of a proof.
//!
//! The playing networks take a millisecond for a look, and this one a few microseconds. It sees
//! only the empty points of the region, and gives the chance that each is the winning move, that a
//! pass is, and that no move wins. It learns from the solver's own proofs (`training/solver`).
//!
//! 1. Each point starts as the sum of the rows of weights for its [`inputs`].
//! 2. Each layer adds to a point a function of itself, its empty neighbours and the whole region.
//! 3. A point's logit comes from its own channels, and the other two from their sum over the
//!    region.
//!
//! The attacker and the defender each have their own weights. Sums run in one fixed order, so
//! every CPU gives the same bits.

pub(crate) mod inputs;

use std::sync::{Arc, Mutex, PoisonError};

pub(crate) use inputs::{Example, Inputs};

use crate::net::Kernel;
use crate::net::narrow::{CHANNELS, Row, Rows};
use inputs::{FACT_VALUES, GLOBAL_FACTS, POINT_FACTS, PointInputs, SQUARE, cell};

pub(crate) const LAYERS: usize = 3;
/// Keeps a sum over the region about as large as one point's channels.
pub(crate) const POOL_SCALE: f32 = 0.125;

pub(crate) const ZEROS: Row = [0.0; CHANNELS];

/// Where each part of one side's weights starts. A matrix has a row for each input channel.
pub(crate) mod rows {
    use super::*;

    pub const SQUARES: usize = 0;
    pub const POINTS: usize = SQUARES + SQUARE * cell::VALUES;
    pub const GLOBALS: usize = POINTS + POINT_FACTS * FACT_VALUES;
    /// A layer has matrices for the point, its neighbours and the region, and then a bias.
    pub const FIRST_LAYER: usize = GLOBALS + GLOBAL_FACTS * FACT_VALUES;
    pub const OWN: usize = 0;
    pub const NEIGHBOURS: usize = CHANNELS;
    pub const POOLED: usize = 2 * CHANNELS;
    const PER_LAYER: usize = 3 * CHANNELS + 1;
    /// A matrix and a bias, from the region to the summary.
    pub const SUMMARY: usize = layer(LAYERS);
    pub const MOVE: usize = SUMMARY + CHANNELS + 1;
    pub const PASS: usize = MOVE + 1;
    pub const LOSS: usize = PASS + 1;
    pub const COUNT: usize = LOSS + 1;

    pub const fn layer(index: usize) -> usize {
        FIRST_LAYER + index * PER_LAYER
    }

    /// The rows for a point's inputs.
    pub fn of_point(point: &PointInputs) -> [u16; SQUARE + POINT_FACTS] {
        let mut rows = [0; SQUARE + POINT_FACTS];
        rows[..SQUARE].copy_from_slice(&chosen(SQUARES, cell::VALUES, &point.square));
        rows[SQUARE..].copy_from_slice(&chosen(POINTS, FACT_VALUES, &point.facts));
        rows
    }

    /// The rows for the facts about the whole position.
    pub fn of_position(inputs: &Inputs) -> [u16; GLOBAL_FACTS] {
        chosen(GLOBALS, FACT_VALUES, &inputs.facts)
    }

    fn chosen<const FACTS: usize>(
        start: usize,
        choices: usize,
        values: &[u8; FACTS],
    ) -> [u16; FACTS] {
        std::array::from_fn(|fact| (start + fact * choices) as u16 + u16::from(values[fact]))
    }
}

/// No legal move's logit counts as further below the largest, so its chance is never rounded to
/// zero.
const LEAST_LOGIT: f32 = -30.0;
/// A stored weight is a little-endian 16-bit integer, in steps of one over this.
const WEIGHT_SCALE: f32 = 4096.0;

#[derive(Clone)]
pub(crate) struct Policy {
    /// By mover.
    pub weights: [Rows; 2],
    pub kernel: Kernel,
}

/// The values of a forward pass: scratch space for the search, and the record that training needs.
#[derive(Default)]
pub(crate) struct Activations {
    /// Each point's channels, before the first layer and after each.
    pub points: [Vec<Row>; LAYERS + 1],
    /// For each layer, the sum of its input over each point's neighbours.
    pub neighbours: [Vec<Row>; LAYERS],
    /// The rows of weights that each point starts from.
    pub picks: Vec<[u16; SQUARE + POINT_FACTS]>,
    pub summary: Row,
    pub chances: Vec<f32>,
}

impl Policy {
    /// The weights are read once for each kernel that is asked for.
    pub fn embedded(kernel: Kernel) -> Arc<Self> {
        static LOADED: Mutex<Vec<Arc<Policy>>> = Mutex::new(Vec::new());
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(policy) = loaded.iter().find(|policy| policy.kernel == kernel) {
            return Arc::clone(policy);
        }
        let stored = Self::from_bytes(include_bytes!("weights.bin"))
            .expect("the embedded weights fit the network");
        let policy = Arc::new(Self { kernel, ..stored });
        loaded.push(Arc::clone(&policy));
        policy
    }

    /// The policy with no opinion.
    pub fn blank() -> Self {
        Self {
            weights: [(); 2].map(|()| Rows::zeroed(rows::COUNT)),
            kernel: Kernel::default(),
        }
    }

    /// None if the length is not that of this shape of network.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut policy = Self::blank();
        if bytes.len() != policy.weights.len() * rows::COUNT * CHANNELS * size_of::<i16>() {
            return None;
        }
        let weights = policy
            .weights
            .iter_mut()
            .flat_map(|rows| rows.as_flattened_mut());
        for (weight, &stored) in weights.zip(bytes.as_chunks().0) {
            *weight = f32::from(i16::from_le_bytes(stored)) / WEIGHT_SCALE;
        }
        Some(policy)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.weights.iter().flat_map(|rows| rows.as_flattened());
        weights
            .flat_map(|weight| ((weight * WEIGHT_SCALE).round() as i16).to_le_bytes())
            .collect()
    }

    /// The chances for each point, for the pass, and that no move wins. Only what is illegal has
    /// none.
    pub fn chances<'a>(&self, inputs: &Inputs, activations: &'a mut Activations) -> &'a [f32] {
        let forward = Forward {
            kernel: self.kernel,
            weights: &self.weights[inputs.mover],
            inputs,
        };
        forward.embed(activations);
        (0..LAYERS).for_each(|index| forward.layer(index, activations));
        forward.logits(activations);

        // The logits become chances in place.
        let chances = &mut activations.chances;
        let largest = chances.iter().copied().fold(f32::MIN, f32::max);
        for logit in chances.iter_mut() {
            *logit = if logit.is_finite() {
                libm::expf((*logit - largest).max(LEAST_LOGIT))
            } else {
                0.0
            };
        }
        let total: f32 = chances.iter().sum();
        chances.iter_mut().for_each(|chance| *chance /= total);
        chances
    }
}

struct Forward<'a> {
    kernel: Kernel,
    weights: &'a [Row],
    inputs: &'a Inputs,
}

impl Forward<'_> {
    fn embed(&self, activations: &mut Activations) {
        let mut shared = [ZEROS];
        self.kernel
            .add_rows(&mut shared, self.weights, &[rows::of_position(self.inputs)]);
        activations.picks.clear();
        activations
            .picks
            .extend(self.inputs.points.iter().map(rows::of_point));
        let sums = &mut activations.points[0];
        sums.clear();
        sums.resize(self.inputs.points.len(), shared[0]);
        self.kernel.add_rows(sums, self.weights, &activations.picks);
        for sum in sums.as_flattened_mut() {
            *sum = relu(*sum);
        }
    }

    fn layer(&self, index: usize, activations: &mut Activations) {
        let start = rows::layer(index);
        let (earlier, later) = activations.points.split_at_mut(index + 1);
        let before = &earlier[index];
        let after = &mut later[0];
        let neighbours = &mut activations.neighbours[index];
        sum_neighbours(self.inputs, before, neighbours);

        after.clear();
        after.resize(before.len(), self.of_region(start + rows::POOLED, before));
        self.kernel
            .add_product(after, before, &self.weights[start + rows::OWN..]);
        self.kernel
            .add_product(after, neighbours, &self.weights[start + rows::NEIGHBOURS..]);
        for (sum, input) in after
            .as_flattened_mut()
            .iter_mut()
            .zip(before.as_flattened())
        {
            *sum = relu(*sum) + input;
        }
    }

    fn logits(&self, activations: &mut Activations) {
        let last = &activations.points[LAYERS];
        let summary = self.of_region(rows::SUMMARY, last).map(relu);
        activations.summary = summary;
        let logit = |is_legal: bool, row: usize, channels: &Row| {
            if is_legal {
                dot(&self.weights[row], channels)
            } else {
                f32::NEG_INFINITY
            }
        };
        let logits = &mut activations.chances;
        logits.clear();
        for (point, channels) in self.inputs.points.iter().zip(last) {
            logits.push(logit(point.is_legal, rows::MOVE, channels));
        }
        logits.push(logit(self.inputs.may_pass, rows::PASS, &summary));
        logits.push(logit(true, rows::LOSS, &summary));
    }

    /// The sum over the region, through the matrix and the bias at `start`.
    fn of_region(&self, start: usize, points: &[Row]) -> Row {
        let mut sum = [self.weights[start + CHANNELS]];
        self.kernel
            .add_product(&mut sum, &[pooled(points)], &self.weights[start..]);
        sum[0]
    }
}

pub(crate) fn add(sum: &mut Row, row: &Row) {
    for (sum, term) in sum.iter_mut().zip(row) {
        *sum += term;
    }
}

fn relu(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

/// Keeps a sum for each of a few lanes, so that the compiler can use vectors.
fn dot(left: &Row, right: &Row) -> f32 {
    const LANES: usize = 4;
    let mut sums = [0.0; LANES];
    for (left, right) in left
        .as_chunks::<LANES>()
        .0
        .iter()
        .zip(right.as_chunks::<LANES>().0)
    {
        for lane in 0..LANES {
            sums[lane] += left[lane] * right[lane];
        }
    }
    sums.iter().sum()
}

/// The scaled sum over the region.
pub(crate) fn pooled(points: &[Row]) -> Row {
    let mut sum = ZEROS;
    for channels in points {
        add(&mut sum, channels);
    }
    sum.map(|sum| sum * POOL_SCALE)
}

/// Makes `sums` the sum of `points` over each point's empty neighbours.
pub(crate) fn sum_neighbours(inputs: &Inputs, points: &[Row], sums: &mut Vec<Row>) {
    sums.clear();
    sums.extend(inputs.points.iter().map(|point| -> Row {
        let [west, east, south, north] = point
            .neighbours
            .map(|index| points.get(usize::from(index)).unwrap_or(&ZEROS));
        std::array::from_fn(|channel| {
            west[channel] + east[channel] + south[channel] + north[channel]
        })
    }));
}
