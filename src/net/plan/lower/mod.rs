//! From a network's tree of blocks to a list of operations.
//!
//! This file walks the tree, and reads like the network's formulas. The methods of [`Builder`] that
//! it calls each add a few operations, and return the tensor that those write. They are in `rows`
//! and `tiles`, by the layout that they work on.

mod builder;
mod rounding;
mod rows;
mod tiles;

use builder::Builder;
use rounding::Sensitivity;

use super::graph::Graph;
use super::matrices::{AttentionMatrices, FeedForwardMatrices, side_by_side};
use super::ops::PoolingKind;
use super::outputs::HeadOutputs;
use super::tensor::Tensor;
use crate::net::file::{
    Attention, Block, FeedForward, Model, Nested, Ordinary, PolicyHead, PooledConv, Pooling, Tip,
    ValueHead,
};
use crate::net::kernels::padded;
use crate::net::precision::Precision;

pub(super) fn lower(model: &Model, precision: Precision) -> (Graph, HeadOutputs<Tensor>) {
    let mut builder = Builder::new(precision);
    let stream = builder.start_of_trunk(model);
    let stream = builder.blocks(&model.blocks, stream);
    let tip = builder.tip(&model.tip, stream);

    let ValueOutputs {
        outcome,
        score,
        ownership,
    } = builder.value_head(&model.value, tip);
    let PolicyOutputs { points, pass } = builder.policy_head(&model.policy, tip);

    let mut graph = builder.graph;
    for output in [points, pass, outcome, score, ownership] {
        graph.keep(output);
    }
    let outputs = HeadOutputs {
        points,
        pass,
        outcome,
        score,
        ownership,
    };
    (graph, outputs)
}

struct ValueOutputs {
    outcome: Tensor,
    score: Tensor,
    ownership: Tensor,
}

struct PolicyOutputs {
    points: Tensor,
    pass: Tensor,
}

struct PooledConvOutputs {
    rows: Tensor,
    /// The result of the pooling, from which the policy head also judges the pass.
    statistics: Tensor,
}

impl Builder {
    /// Returns the residual stream.
    fn start_of_trunk(&mut self, model: &Model) -> Tensor {
        let globals = self.globals();
        let bias = self.conv(&model.globals, globals);
        if let Some(encoder) = &model.metadata {
            let metadata = self.metadata();
            let hidden = self.dense(&encoder.first, metadata);
            let hidden = self.dense(&encoder.second, hidden);
            self.add_conv(bias, &encoder.last, hidden);
        }
        let rows = self.stem(&model.stem);
        self.add_bias(rows, bias)
    }

    /// Returns the stream after the blocks, in the layout that the last one wanted.
    fn blocks(&mut self, blocks: &[Block], mut stream: Tensor) -> Tensor {
        for block in blocks {
            let on_tiles = wants_tiles(block);
            stream = if on_tiles {
                self.in_tiles(stream)
            } else {
                self.in_rows(stream)
            };
            match block {
                Block::Ordinary(block) => self.ordinary_block(block, stream),
                Block::Pooling(block) => self.pooling_block(block, stream),
                Block::Nested(block) if on_tiles => self.nested_block_on_tiles(block, stream),
                Block::Nested(block) => self.nested_block_on_rows(block, stream),
                Block::Attention(block) => self.attention_block(block, stream),
                Block::FeedForward(block) => self.feed_forward_block(block, stream),
            }
        }
        stream
    }

    fn ordinary_block(&mut self, block: &Ordinary, stream: Tensor) {
        let input = self.norm(&block.entry, stream);
        let hidden = self.conv(&block.first, input);
        let hidden = self.norm(&block.middle, hidden);
        self.add_conv(stream, &block.last, hidden);
    }

    fn pooling_block(&mut self, block: &Pooling, stream: Tensor) {
        let input = self.norm(&block.entry, stream);
        let hidden = self.pooled_conv(&block.first, input);
        self.add_conv(stream, &block.last, hidden.rows);
    }

    fn nested_block_on_rows(&mut self, block: &Nested, stream: Tensor) {
        let input = self.norm(&block.entry, stream);
        let narrow = self.conv(&block.down, input);
        let narrow = self.blocks(&block.inner, narrow);
        let narrow = self.in_rows(narrow);
        let hidden = self.norm(&block.exit, narrow);
        self.add_conv(stream, &block.up, hidden);
    }

    fn nested_block_on_tiles(&mut self, block: &Nested, stream: Tensor) {
        let input = self.norm_before_product(&block.entry, stream);
        let narrow = self.product(&block.down, input, Sensitivity::High);
        let narrow = self.blocks(&block.inner, narrow);
        let narrow = self.in_tiles(narrow);
        let hidden = self.norm_before_product(&block.exit, narrow);
        self.add_product(stream, &block.up, hidden, Sensitivity::Low);
    }

    fn attention_block(&mut self, block: &Attention, stream: Tensor) {
        self.layers_begun += 1;
        let matrices = AttentionMatrices::new(block);
        let input = self.rms_norm(&block.norm, stream);
        let qkv = self.qkv(&matrices.qkv, matrices.heads, input);
        if let Some(radians) = &block.rope {
            self.rotate(qkv, radians);
        }
        let results = self.attend(qkv);
        self.add_product(stream, &matrices.last, results, Sensitivity::Low);
    }

    fn feed_forward_block(&mut self, block: &FeedForward, stream: Tensor) {
        let matrices = FeedForwardMatrices::new(block);
        let input = self.rms_norm(&block.norm, stream);
        let hidden = self.gated_product(&matrices.gated, input, matrices.last.inputs);
        self.add_product(stream, &matrices.last, hidden, Sensitivity::Low);
    }

    /// Returns rows, which the heads want.
    fn tip(&mut self, tip: &Tip, mut stream: Tensor) -> Tensor {
        if let Some(rms) = &tip.rms {
            let tiles = self.in_tiles(stream);
            stream = self.rms_norm(rms, tiles);
        }
        let normalised = self.norm(&tip.norm, stream);
        self.in_rows(normalised)
    }

    fn value_head(&mut self, head: &ValueHead, tip: Tensor) -> ValueOutputs {
        let features = self.conv(&head.first, tip);
        let features = self.norm(&head.norm, features);
        let ownership = self.conv(&head.ownership, features);
        let statistics = self.pool(features, PoolingKind::WithQuadratic);
        let hidden = self.dense(&head.hidden, statistics);
        let outcome = self.dense(&head.outcome, hidden);
        let score = self.dense(&head.score, hidden);
        ValueOutputs {
            outcome,
            score,
            ownership,
        }
    }

    fn policy_head(&mut self, head: &PolicyHead, tip: Tensor) -> PolicyOutputs {
        let features = self.pooled_conv(&head.first, tip);
        let points = self.conv(&head.points, features.rows);
        let hidden = match &head.pass_hidden {
            Some(dense) => self.dense(dense, features.statistics),
            None => features.statistics,
        };
        let pass = self.conv(&head.pass, hidden);
        PolicyOutputs { points, pass }
    }

    fn pooled_conv(&mut self, conv: &PooledConv, input: Tensor) -> PooledConvOutputs {
        let both = self.conv(&side_by_side(&conv.regular, &conv.pooled), input);

        let first_pooled = padded(conv.regular.outputs);
        let to_pool = self.channels(both, first_pooled, conv.pooled.outputs);
        let to_pool = self.norm(&conv.pool_norm, to_pool);
        let statistics = self.pool(to_pool, PoolingKind::WithMaximum);
        let bias = self.conv(&conv.bias, statistics);

        let regular = self.channels(both, 0, conv.regular.outputs);
        let biased = self.add_bias(regular, bias);
        let rows = self.norm(&conv.norm, biased);
        PooledConvOutputs { rows, statistics }
    }
}

/// Whether a block works on tiles. A nested block follows its inner blocks if it can: a tile does
/// not hold a point's neighbours, so its own two convolutions must be 1×1.
fn wants_tiles(block: &Block) -> bool {
    match block {
        Block::Ordinary(_) | Block::Pooling(_) => false,
        Block::Attention(_) | Block::FeedForward(_) => true,
        Block::Nested(nested) => {
            let is_pointwise = nested.down.taps() == 1 && nested.up.taps() == 1;
            is_pointwise && nested.inner.iter().any(wants_tiles)
        }
    }
}
