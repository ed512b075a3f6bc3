//! Kernels for transformers, on tiles of 16 points.
//!
//! A *tile* here is 16 points that follow each other in reading order; it has nothing to do with
//! Winograd's square tiles. It has a [`Line`] for each channel, and a lane is a point.
//!
//! ```text
//!                   tile 0                tile 1
//!             points 0 1 2 .. 15    points 16 17 .. 31
//!            +------------------+  +------------------+
//! channel 0  |       line       |  |       line       |    in memory: [tile][channel][16]
//! channel 1  |       line       |  |       line       |
//!    ...     |                  |  |                  |
//!            +------------------+  +------------------+
//! ```
//!
//! Norms, rotations, scales and softmax all run across channels or keys, which is from line to
//! line. So they need no shuffle, and come out the same at every vector width.
//!
//! | module | holds |
//! | --- | --- |
//! | [`product`], [`panel`], [`block`], [`lone_point`], [`weights`] | tiles times a matrix, in floats or in bytes |
//! | [`bytes`], [`hadamard`] | rounding both operands to 8 bits |
//! | [`centre`] | the part of a product that is the same at every point |
//! | [`rope`], [`softmax`] | the steps of attention between its products |
//! | [`attend`], [`shares`], [`values`], [`weighted`] | attention in bytes |
//! | [`pointwise`] | norms and means |
//!
//! # Safety
//!
//! A vector may be narrower than a line, so the loops here take each `lane` of
//! `(0..GROUP).step_by(V::WIDTH)`. The width divides a line, so a whole vector lies in the line
//! from there on. The notes say "`lane` starts a vector" for this, and every `unsafe fn` with a
//! `lane` parameter requires it.

mod attend;
mod block;
mod bytes;
mod centre;
mod hadamard;
mod lone_point;
mod panel;
mod pointwise;
mod product;
mod rope;
mod shares;
mod softmax;
#[cfg(test)]
mod tests;
mod values;
mod weighted;
mod weights;

pub(in crate::net) use super::format::{RUN, Rounding, Span};
pub(in crate::net) use super::layout::Line;
pub(in crate::net) use attend::{Attend, KEY_PACKING};
pub(in crate::net) use bytes::Quantise;
pub(in crate::net) use centre::{CentreProduct, CentreWeights};
pub(in crate::net) use pointwise::{
    Accumulate, Affine, LINES_AT_ONCE, Moment, Rms, on_board_mask, transpose,
};
pub(in crate::net) use product::{Product, Write};
pub(in crate::net) use rope::Rope;
pub(in crate::net) use softmax::Softmax;
pub(in crate::net) use values::{RoundValues, Values};
pub(in crate::net) use weights::{Packing, Weights};
