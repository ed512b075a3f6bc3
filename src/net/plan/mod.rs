//! Compiles a network into a [`Plan`]: the steps of its forward pass, with their weights packed
//! for the kernels. A plan is made once for a network and a precision, and serves every board.
//!
//! ```text
//! file
//!   |  net/file      reads and checks it
//! Model              a tree of blocks and layers
//!   |  lower         flattens the tree, chooses each tensor's layout, and packs the weights
//! Graph              a list of operations on tensors
//!   |  fuse          joins neighbours, so that what passes between them stays in the cache
//! steps
//!   |  slots         gives each tensor a buffer
//! Plan
//!   |  net/forward   runs the steps on a batch, and shares each out among threads
//! net/kernels        the arithmetic
//! ```
//!
//! # The two layouts
//!
//! Activations lie in one of two ways, which differ in what the lanes of a vector hold.
//!
//! Convolutions work on **rows**: a row of channels for each point, padded with zeros to whole
//! groups of 16. A lane is a channel, and a point's neighbours are a whole number of rows away.
//!
//! ```text
//!               group 0        group 1
//!            +-------------+--------+-----+
//! point 0    | c0 c1 .. c15| c16 .. | 0 0 |
//! point 1    | c0 c1 .. c15| c16 .. | 0 0 |
//!   ...      +-------------+--------+-----+
//! ```
//!
//! Transformers work on **tiles** of 16 points, consecutive in reading order, with a line for each
//! channel. A lane is a point. Norms and softmax sum over the channels or keys of one point, so
//! here they add whole vectors, and come out the same at every vector width.
//!
//! ```text
//!                 tile 0            tile 1
//!            +--------------+  +----------------+
//! channel 0  | p0 p1 .. p15 |  | p16 p17 .. p31 |
//! channel 1  | p0 p1 .. p15 |  | p16 p17 .. p31 |  ...
//!   ...      +--------------+  +----------------+
//! ```
//!
//! The stem and the heads always use rows. The stream is transposed wherever the next block wants
//! the other layout. The squares into which Winograd's algorithm cuts a board are called tiles
//! too, but are another thing, and exist only within `kernels::winograd`.

mod conv;
mod fuse;
mod graph;
mod lower;
mod matrices;
mod ops;
mod outputs;
mod slots;
mod steps;
mod tensor;

pub(super) use conv::{PackedConv, Window};
pub(super) use ops::{BoardOp, PoolingKind, Qkv, RowSource, TileOp};
pub(super) use outputs::HeadOutputs;
pub(super) use slots::{Owner, Slots};
pub(super) use steps::{RowStep, Step, StreamUse};
pub(super) use tensor::{Layout, TILE_POINTS, Tensor};

use super::file::Model;
use super::kernels::{Format, WinogradTile};
use super::precision::Precision;
use super::threads::Pool;
use crate::board::Size;

/// With more weights than this, filters packed for both sizes of Winograd tile would take over
/// 450 MB as floats.
const MAX_WEIGHTS_FOR_BOTH_WINOGRAD_TILES: usize = 12_000_000;

/// The most points in one forward pass of a transformer, unless one board has more.
const POINTS_AT_ONCE: usize = 400;
/// A trunk with no more channels than this is narrow.
const NARROW_TRUNK: usize = 128;
/// The most Winograd tiles in one forward pass through a narrow trunk, unless one board has more.
const NARROW_WINOGRAD_TILES_AT_ONCE: usize = 36;
/// The same for a wider trunk, whose weights cost more to fetch.
const WIDE_WINOGRAD_TILES_AT_ONCE: usize = 64;

pub(super) struct Plan {
    pub steps: Vec<Step>,
    pub slots: Slots,
    pub outputs: HeadOutputs<Tensor>,
    precision: Precision,
    is_transformer: bool,
    weights: usize,
    trunk_width: usize,
}

impl Plan {
    pub fn new(model: &Model, precision: Precision) -> Self {
        let (graph, outputs) = lower::lower(model, precision);
        let fused = fuse::fuse(graph.ops, &graph.lifetimes);
        let slots = Slots::assign(&graph.lifetimes, &fused.step_of_op);
        Self {
            is_transformer: fused.steps.iter().any(Step::prepares_attention),
            steps: fused.steps,
            slots,
            outputs,
            precision,
            weights: model.weights,
            trunk_width: model.stem.outputs,
        }
    }

    /// How the 3×3 convolutions cut up a board of this size.
    pub fn winograd_tile(&self, size: Size) -> WinogradTile {
        if self.weights > MAX_WEIGHTS_FOR_BOTH_WINOGRAD_TILES {
            WinogradTile::Four
        } else {
            WinogradTile::best_for(size)
        }
    }

    /// Packs the 3×3 filters for a size on all threads, unless that has been done. Otherwise the
    /// first forward pass would pack them one by one.
    pub fn pack(&self, size: Size, pool: &Pool) {
        let winograd_tile = self.winograd_tile(size);
        let all_filters = self.steps.iter().filter_map(Step::winograd_filters);
        let unpacked: Vec<_> = all_filters
            .filter(|filters| !filters.is_packed(winograd_tile))
            .collect();
        pool.share(&unpacked, &mut vec![(); pool.threads()], |filters, ()| {
            filters.packed(winograd_tile);
        });
    }

    /// What most of the products are computed in.
    pub fn format(&self) -> Format {
        match self.precision {
            Precision::Exact => Format::Floats,
            Precision::Auto if self.is_transformer => Format::Bytes,
            Precision::Auto => Format::Int16,
        }
    }

    /// How many boards one thread should take through a forward pass together. More boards share
    /// each fetch of the weights, but push each other's activations out of the cache.
    pub fn boards_at_once(&self, size: Size) -> usize {
        let winograd_tiles = self.winograd_tile(size).per_board(size);
        let boards = if self.is_transformer {
            POINTS_AT_ONCE / size.area()
        } else if self.trunk_width <= NARROW_TRUNK {
            NARROW_WINOGRAD_TILES_AT_ONCE / winograd_tiles
        } else {
            WIDE_WINOGRAD_TILES_AT_ONCE / winograd_tiles
        };
        boards.max(1)
    }

    /// The multiply-adds in the matrix products of one evaluation.
    pub fn multiply_adds(&self, size: Size) -> usize {
        let winograd_tile = self.winograd_tile(size);
        let cost = |step: &Step| step.multiply_adds(size, winograd_tile);
        self.steps.iter().map(cost).sum()
    }
}
