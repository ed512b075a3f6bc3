//! The arithmetic of the forward pass, written once over a vector type that each instruction set
//! supplies.
//!
//! A *kernel* here is one instruction set's version of that arithmetic, and never a filter.
//! A piece of work is a *job*: a struct of slices, which [`Kernel::run`] runs on the CPU's vectors.
//!
//! | module | holds |
//! | --- | --- |
//! | [`layout`], [`buffer`] | how numbers lie in memory; read this first |
//! | [`simd`] | the vector layer, with a file for each instruction set |
//! | [`dispatch`] | the choice of an instruction set at run time |
//! | [`activation`], [`exponentials`], [`int16`] | arithmetic that several jobs use |
//! | [`gemm`] | the matrix product inside every convolution but the first layer |
//! | [`winograd`] | 3×3 convolutions |
//! | [`matmul`], [`rounded`] | other convolutions, in floats and in int16 |
//! | [`epilogue`] | the residual sum, normalisation and activation after a convolution |
//! | [`reductions`] | global pooling, and the first layer's sums of table rows |
//! | [`tiles`], [`format`](mod@format) | transformers; a tile there is 16 points, not Winograd's |
//! | [`narrow`] | the solver's policy |
//!
//! # The same bits on every CPU
//!
//! A lane of a vector is one channel, or in [`tiles`] one point, so no sum runs across
//! lanes. Every sum runs in one fixed order with fused multiply-add, or in exact integers. So
//! neither the vector width nor the register blocking changes a bit of the result.
//!
//! # Safety
//!
//! Code here is unsafe for two reasons.
//!
//! - **Instructions.** Every `unsafe fn` that is generic over a vector type needs a CPU with that
//!   type's instructions. [`Kernel`] detects them, and each such function passes the promise on to
//!   those that it calls. The notes do not repeat this; "arithmetic only" marks a block that needs
//!   nothing else.
//! - **Raw pointers.** Each job checks its slices' lengths before it takes pointers to them, so
//!   nothing outside this module can cause undefined behaviour. The notes argue these bounds.
#![allow(unsafe_code)]

mod activation;
mod buffer;
mod dispatch;
mod epilogue;
mod exponentials;
mod format;
mod gemm;
mod int16;
mod layout;
mod matmul;
pub(crate) mod narrow;
mod peak;
mod reductions;
mod rounded;
mod simd;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
pub(super) mod tiles;
mod winograd;

pub use dispatch::{Kernel, KernelError};

pub(super) use activation::Activation;
pub(super) use buffer::{Arena, Buffer};
pub(super) use epilogue::{Epilogue, Finish, Norm, Residual};
pub(super) use format::Format;
pub(super) use layout::{GROUP, padded};
pub(super) use matmul::{Matmul, Packed};
pub(super) use reductions::{GlobalPooling, SumRows};
pub(super) use rounded::{RoundedMatmul, RoundedWeights};
pub(super) use winograd::{Winograd, WinogradTile, WinogradWeights};
