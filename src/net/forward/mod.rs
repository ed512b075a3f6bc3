//! The forward pass: runs a [`Plan`](super::plan::Plan) on a batch of boards, on one thread or
//! several.
//!
//! ```text
//! file --net/file--> Model --net/plan--> steps --here--> jobs --net/kernels--> logits
//! ```
//!
//! The plan says what to compute and in which buffers. This module holds those buffers, cuts each
//! step into pieces for the threads, and hands each piece to a kernel. All pieces of a step are done
//! before the next begins. No sum is ever split between two pieces, so the result is the same with
//! any number of threads.
//!
//! | step | run by | a thread's piece |
//! | --- | --- | --- |
//! | [`Step::Rows`] | [`row_step`] | a board, some rows, or some output channels |
//! | [`Step::Tiles`] | [`tile_step`] | a band |
//! | [`Step::Board`] | [`board_step`] | some channels, a key head or a tile, of one board |
//!
//! # The two layouts in a batch
//!
//! A tensor of **rows** ([`rows`]) is one buffer for the whole batch. On 9×9:
//!
//! ```text
//!                     channels, padded
//!                    +----------------+
//! board 0, point 0   |      row       |
//!            ...     |                |
//! board 0, point 80  |      row       |
//! board 1, point 0   |      row       |
//!            ...     +----------------+
//! ```
//!
//! A tensor of **tiles** ([`bands`]) has no single buffer. Each board is cut into tiles of 16
//! points, and a few tiles make a *band*, which holds its own part of every such tensor:
//!
//! ```text
//!                   band 0              band 1              band 2
//! points        0..16    16..32     32..48   48..64     64..80   80..81
//!             +--------+--------+ +--------+--------+ +--------+--------+
//! channel 0   |  line  |  line  | |  line  |  line  | |  line  |x.......|
//! channel 1   |  line  |  line  | |  line  |  line  | |  line  |x.......|
//!   ...       +--------+--------+ +--------+--------+ +--------+--------+
//! ```
//!
//! The lanes past the board's last point are computed with the rest, and never used.

mod attention;
mod average;
mod bands;
mod batch;
mod board_step;
mod row_step;
mod rows;
mod scratch;
mod tile_step;

pub(super) use batch::Batch;
pub(super) use scratch::Scratch;

use attention::PackedHead;
use bands::Band;
use rows::RowTensors;
use scratch::at_least;

use super::kernels::Buffer;
use super::plan::{HeadOutputs, Owner, Step};
use super::threads::Team;

/// The raw outputs for one board.
pub(super) type Logits<'a> = HeadOutputs<&'a [f32]>;

/// The memory of forward passes. It stops growing after the first batch of each size.
#[derive(Default)]
pub(super) struct Workspace {
    rows: Vec<Buffer>,
    /// Those of the first board, then those of the next.
    bands: Vec<Band>,
    /// The keys and values of the latest attention block, by board and then by key head.
    packed_heads: Vec<PackedHead>,
}

impl Workspace {
    /// Returns the logits of each board in turn. Transformers are cut up to suit `expected_threads`,
    /// though any number may come. It is `None` if none will.
    pub fn run(
        &mut self,
        batch: Batch<'_>,
        team: &Team<'_, Scratch>,
        expected_threads: Option<usize>,
    ) -> impl Iterator<Item = Logits<'_>> {
        let plan = batch.plan;
        let buffers = at_least(&mut self.rows, plan.slots.count(Owner::Batch));
        let mut rows = RowTensors::new(batch, buffers);
        let bands = bands::lay_out(&mut self.bands, batch, expected_threads);
        let packed_heads = &mut self.packed_heads;

        for step in &plan.steps {
            match step {
                Step::Rows(step) => row_step::run(step, &mut rows, team),
                Step::Tiles(ops) => tile_step::run(ops, &rows, bands, packed_heads, team),
                Step::Board(op) => board_step::run(op, &mut rows, bands, packed_heads, team),
            }
        }

        let buffers = &self.rows;
        (0..batch.boards()).map(move |board| {
            plan.outputs
                .map(|tensor| batch.rows_of_board(buffers, tensor, board))
        })
    }
}
