//! A network laid out for running: a flat list of steps with packed weights.

use std::borrow::Cow;

use super::file::{Block, Conv, Dense, Model, PooledConv};
use super::kernels::{Norm, Packed, Precision, Tile, WinogradWeights, padded};
use super::stem::Stem;
use crate::board::Size;

/// How the 3×3 convolutions are packed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Layout {
    pub tile: Tile,
    pub precision: Precision,
}

pub(super) enum Layer {
    Winograd(Box<WinogradWeights>),
    /// A product with the rows of a `height × width` window laid end to end.
    Direct {
        height: usize,
        width: usize,
        inputs: usize,
        weights: Packed,
    },
}

/// What a step does to the residual stream at a depth of nesting.
#[derive(Clone, Copy)]
pub(super) enum Stream {
    Untouched,
    Start(usize),
    Add(usize),
}

pub(super) struct PooledStep {
    pub layer: Layer,
    pub raw: Norm,
    pub pool_channels: usize,
    pub pool_norm: Norm,
    pub bias: Packed,
    pub norm: Norm,
}

/// Each step ends with the normalisation that the next one reads through.
pub(super) enum Step {
    Conv { layer: Layer, stream: Stream, norm: Norm },
    Pooled(PooledStep),
}

pub(super) struct DenseStep {
    pub weights: Packed,
    pub norm: Norm,
}

pub(super) struct Plan {
    pub layout: Layout,
    pub stem: Stem,
    pub stem_norm: Norm,
    pub trunk: Vec<Step>,
    pub policy: PooledStep,
    pub policy_points: Layer,
    pub pass_hidden: Option<DenseStep>,
    pub pass: DenseStep,
    pub value: Layer,
    pub value_norm: Norm,
    pub value_channels: usize,
    pub value_hidden: DenseStep,
    pub outcome: DenseStep,
    pub score: DenseStep,
    pub ownership: Layer,
    /// For the outputs of one group that have no normalisation.
    pub raw_group: Norm,
}

impl Plan {
    pub fn new(model: &Model, layout: Layout) -> Self {
        let (policy, value) = (&model.policy, &model.value);
        let mut trunk = Vec::new();
        flatten(&model.blocks, &model.tip, 0, layout, &mut trunk);
        Self {
            layout,
            stem: Stem::new(&model.stem, pack(&model.globals)),
            stem_norm: entry(&model.blocks, &model.tip),
            trunk,
            policy: pooled(&policy.first, layout),
            policy_points: layer(&policy.points, layout),
            pass_hidden: policy.pass_hidden.as_ref().map(dense),
            pass: DenseStep { weights: pack(&policy.pass), norm: Norm::identity(policy.pass.outputs) },
            value: layer(&value.first, layout),
            value_norm: value.norm.clone(),
            value_channels: value.first.outputs,
            value_hidden: dense(&value.hidden),
            outcome: dense(&value.outcome),
            score: dense(&value.score),
            ownership: layer(&value.ownership, layout),
            raw_group: Norm::identity(padded(1)),
        }
    }

    /// More boards share each fetch of the weights, but push each other's activations out of the cache.
    pub fn boards_at_once(&self, size: Size) -> usize {
        let tiles = if self.stem_norm.width() > 128 { 64 } else { 36 };
        (tiles / self.layout.tile.per_board(size)).max(1)
    }

    /// The multiply-adds in the matrix products of one evaluation, without the heads.
    pub fn multiply_adds(&self, size: Size) -> usize {
        let cost = |step: &Step| {
            let (Step::Conv { layer, .. } | Step::Pooled(PooledStep { layer, .. })) = step;
            match layer {
                Layer::Winograd(weights) => weights.multiply_adds_per_tile() * self.layout.tile.per_board(size),
                Layer::Direct { height, width, inputs, weights } => {
                    height * width * inputs * weights.outputs() * size.area()
                }
            }
        };
        self.trunk.iter().map(cost).sum()
    }
}

/// The normalisation through which a run of blocks is entered.
fn entry(blocks: &[Block], exit: &Norm) -> Norm {
    blocks.first().map_or(exit, Block::entry).clone()
}

fn flatten(blocks: &[Block], exit: &Norm, depth: usize, layout: Layout, steps: &mut Vec<Step>) {
    let step = |conv, stream, norm| Step::Conv { layer: layer(conv, layout), stream, norm };
    for (index, block) in blocks.iter().enumerate() {
        let last = match block {
            Block::Ordinary { first, middle, last, .. } => {
                steps.push(step(first, Stream::Untouched, middle.clone()));
                last
            }
            Block::Pooling { first, last, .. } => {
                steps.push(Step::Pooled(pooled(first, layout)));
                last
            }
            Block::Nested { down, inner, exit, last, .. } => {
                steps.push(step(down, Stream::Start(depth + 1), entry(inner, exit)));
                flatten(inner, exit, depth + 1, layout, steps);
                last
            }
        };
        steps.push(step(last, Stream::Add(depth), entry(&blocks[index + 1..], exit)));
    }
}

fn pack(conv: &Conv) -> Packed {
    Packed::new(conv.weights.len() / conv.outputs, conv.outputs, |input, output| {
        conv.weights[input * conv.outputs + output]
    })
}

fn layer(conv: &Conv, layout: Layout) -> Layer {
    let Conv { height, width, inputs, outputs, .. } = *conv;
    if (height, width) == (3, 3) {
        Layer::Winograd(Box::new(WinogradWeights::new(
            layout.tile,
            layout.precision,
            inputs,
            padded(outputs),
            &conv.padded_weights(),
        )))
    } else {
        Layer::Direct { height, width, inputs, weights: pack(conv) }
    }
}

fn pooled(conv: &PooledConv, layout: Layout) -> PooledStep {
    PooledStep {
        layer: layer(&conv.conv, layout),
        raw: Norm::identity(conv.conv.outputs),
        pool_channels: conv.bias.inputs / 3,
        pool_norm: conv.pool_norm.clone(),
        bias: pack(&conv.bias),
        norm: conv.norm.clone(),
    }
}

fn dense(dense: &Dense) -> DenseStep {
    DenseStep { weights: pack(&dense.matrix), norm: dense.norm.clone() }
}

impl Conv {
    /// The weights with outputs of zero to fill the last group.
    pub(super) fn padded_weights(&self) -> Cow<'_, [f32]> {
        let padding = padded(self.outputs) - self.outputs;
        if padding == 0 {
            return Cow::Borrowed(&self.weights);
        }
        let rows = self.weights.chunks_exact(self.outputs);
        rows.flat_map(|row| row.iter().copied().chain(std::iter::repeat_n(0.0, padding))).collect()
    }
}
