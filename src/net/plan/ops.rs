//! The operations of a forward pass.

use super::conv::PackedConv;
use super::tensor::Tensor;
use crate::board::Size;
use crate::net::file::AttentionHeads;
use crate::net::kernels::tiles::{CentreWeights, Moment, Rounding, Weights, Write};
use crate::net::kernels::{Format, Norm};
use crate::net::stem::Stem;

/// The first four work on rows, and exist only until they are fused into steps.
pub(super) enum Op {
    Compute {
        source: RowSource,
        output: Tensor,
    },
    /// Adds each board's row of `bias` to all its points.
    AddBias {
        input: Tensor,
        bias: Tensor,
        output: Tensor,
    },
    /// The residual sum: adds `term` to `stream`, in place.
    Add {
        stream: Tensor,
        term: Tensor,
    },
    Norm {
        norm: Norm,
        input: Tensor,
        output: Tensor,
    },
    Board(BoardOp),
    Tile(TileOp),
}

impl From<BoardOp> for Op {
    fn from(op: BoardOp) -> Self {
        Self::Board(op)
    }
}

impl From<TileOp> for Op {
    fn from(op: TileOp) -> Self {
        Self::Tile(op)
    }
}

/// Where rows come from.
pub(in crate::net) enum RowSource {
    /// The first convolution, of the batch's input planes.
    Stem(Stem),
    Conv {
        conv: PackedConv,
        input: Tensor,
    },
    /// A copy of the channels from `first` on.
    Channels {
        input: Tensor,
        first: usize,
    },
}

/// An operation that needs whole boards.
pub(in crate::net) enum BoardOp {
    /// Copies in the batch's global inputs.
    Globals { output: Tensor },
    /// Copies in the batch's inputs for the metadata encoder.
    Metadata { output: Tensor },
    /// From rows to three statistics of each channel.
    GlobalPooling {
        input: Tensor,
        kind: PoolingKind,
        output: Tensor,
    },
    /// From tiles to each channel's mean, or mean square.
    Average {
        input: Tensor,
        moment: Moment,
        output: Tensor,
    },
    /// Multiplies the mean that a [`TileOp::Quantise`] takes off by the matrix that follows it.
    /// The result is what that product must add back.
    CentreProduct {
        centre: Tensor,
        weights: CentreWeights,
        output: Tensor,
    },
    /// Packs the keys and values for the [`TileOp::Attend`] that follows.
    PackKeysAndValues(Qkv),
    /// Transposes tiles.
    ToRows { input: Tensor, output: Tensor },
}

/// Global pooling gives each channel's mean, that mean scaled by the board's size, and a third
/// statistic, which depends on where it is used.
#[derive(Clone, Copy)]
pub(in crate::net) enum PoolingKind {
    /// The third is the maximum: in blocks, and in the policy head.
    WithMaximum,
    /// The third is the mean scaled by a quadratic of the board's size: in the value head.
    WithQuadratic,
}

/// An operation that writes each point from that point alone, and from what [`BoardOp`]s have left.
pub(in crate::net) enum TileOp {
    /// Transposes rows.
    FromRows { input: Tensor, output: Tensor },
    Norm {
        norm: Norm,
        input: Tensor,
        output: Tensor,
    },
    RmsNorm {
        gain: Vec<f32>,
        epsilon: f32,
        /// Each channel's mean square over the board, if the norm is of the whole board.
        board_squares: Option<Tensor>,
        input: Tensor,
        output: Tensor,
    },
    /// Rounds to bytes, after taking off each board's row of `centre`. It overwrites its input.
    Quantise {
        input: Tensor,
        rounding: Rounding,
        centre: Option<Tensor>,
        output: Tensor,
    },
    /// A matrix product, with the residual sum or the gate that follows it.
    Product {
        operands: Operands,
        write: Write,
        output: Tensor,
    },
    /// Rotates the queries and keys, in place.
    Rope {
        qkv: Qkv,
        /// For each key head and pair of channels, the turns for a step right and for a step down.
        frequencies: Vec<[f32; 2]>,
    },
    /// Writes the results of the attention heads side by side. It overwrites the queries.
    Attend { qkv: Qkv, output: Tensor },
}

impl TileOp {
    /// In its matrix products, on one board.
    pub fn multiply_adds(&self, size: Size) -> usize {
        match self {
            Self::Product { operands, .. } => {
                operands.weights.depth() * operands.weights.outputs() * size.area()
            }
            Self::Attend { qkv, .. } => {
                let heads = qkv.heads;
                let pairs_of_points = size.area().pow(2);
                heads.queries * (heads.key_width + heads.value_width) * pairs_of_points
            }
            _ => 0,
        }
    }
}

/// Those of `input × weights + offsets`.
pub(in crate::net) struct Operands {
    pub weights: Weights,
    /// In the format of the weights.
    pub input: Tensor,
    /// A row for each board, from a [`BoardOp::CentreProduct`].
    pub offsets: Option<Tensor>,
}

impl Operands {
    pub fn tensors(&self) -> impl Iterator<Item = Tensor> + use<> {
        self.offsets.into_iter().chain([self.input])
    }
}

/// The queries, keys and values of an attention block, as the channels of one tensor.
///
/// ```text
/// | query 0 | query 1 | query 2 | query 3 | key 0 | key 1 | value 0 | value 1 |
///  \____ use head 0 _/ \____ use head 1 _/
/// ```
#[derive(Clone, Copy)]
pub(in crate::net) struct Qkv {
    pub tensor: Tensor,
    /// With their widths padded.
    pub heads: AttentionHeads,
    /// Of both of attention's products.
    pub format: Format,
}

impl Qkv {
    pub fn first_query_channel(self, query_head: usize) -> usize {
        query_head * self.heads.key_width
    }

    pub fn first_key_channel(self, key_head: usize) -> usize {
        self.first_query_channel(self.heads.queries) + key_head * self.heads.key_width
    }

    pub fn first_value_channel(self, key_head: usize) -> usize {
        self.first_key_channel(self.heads.keys) + key_head * self.heads.value_width
    }
}
