//! A convolution as a job: its checks, its parts for threads, and the order of its stages.

use std::marker::PhantomData;
use std::ops::Range;

use super::filters::WinogradWeights;
use super::stages::Stages;
use super::tile::WinogradTile;
use crate::board::Size;
use crate::net::kernels::activation::Activation;
use crate::net::kernels::buffer::Buffer;
use crate::net::kernels::dispatch::Kernel;
use crate::net::kernels::epilogue::{Epilogue, Sink, StreamUse};
use crate::net::kernels::format::Format;
use crate::net::kernels::gemm::Gemm;
use crate::net::kernels::layout::{CACHED_WIDTH, padded};
use crate::net::kernels::simd::{Job, Lanes};

/// A 3×3 convolution of a batch of boards.
pub(in crate::net) struct Winograd<'a> {
    /// `[board][y][x][input]`, with the inputs padded. The padding should be zero, since it counts
    /// towards the range for int16.
    pub input: &'a [f32],
    pub size: Size,
    pub boards: usize,
    pub weights: &'a WinogradWeights,
    pub epilogue: Epilogue<'a>,
}

impl<'a> Winograd<'a> {
    /// At most `count` parts. Each transforms the whole input for itself, but reads only its own
    /// weights.
    pub fn parts(self, count: usize) -> impl Iterator<Item = Part<'a>> + Send {
        let rows = self.boards * self.size.area();
        let outputs = self.weights.outputs;
        assert!(rows > 0);
        assert!(rows * padded(self.weights.inputs) <= self.input.len());
        assert!(outputs == self.epilogue.norm.width());

        let whole = Part {
            input: self.input,
            size: self.size,
            boards: self.boards,
            weights: self.weights,
            outputs: 0..outputs,
            sink: self.epilogue.into_sink(rows),
            epilogue: PhantomData,
        };
        let part_width = padded(outputs.div_ceil(count));
        let firsts = (0..outputs).step_by(part_width);
        firsts.map(move |first| whole.narrowed_to(first..outputs.min(first + part_width)))
    }
}

/// Some of a convolution's outputs, which one thread can compute while others compute the rest.
pub(in crate::net) struct Part<'a> {
    input: &'a [f32],
    size: Size,
    boards: usize,
    weights: &'a WinogradWeights,
    /// Whole groups.
    outputs: Range<usize>,
    sink: Sink,
    /// Keeps alive the borrows that the sink points into.
    epilogue: PhantomData<Epilogue<'a>>,
}

// SAFETY: the sink's pointers stand for the epilogue's borrows, which may be sent. A part writes
// only its own outputs, and no two parts have one in common.
unsafe impl Send for Part<'_> {}

impl Part<'_> {
    fn narrowed_to(&self, outputs: Range<usize>) -> Self {
        Self { outputs, ..*self }
    }

    pub fn run(self, kernel: Kernel, scratch: &mut Buffer) {
        let part = self;
        if part.weights.scales.is_some() {
            kernel.run(PartJob::<true> { part, scratch })
        } else {
            kernel.run(PartJob::<false> { part, scratch })
        }
    }

    /// `M` must be the side of the weights' tile.
    #[inline(always)]
    unsafe fn convolve<V: Lanes, const M: usize, const INT16: bool>(self, scratch: &mut Buffer) {
        let weights = self.weights;
        assert_eq!(INT16, weights.scales.is_some());
        let mut stages = Stages::<M, INT16>::new(
            scratch,
            self.size,
            self.boards,
            padded(weights.inputs),
            self.outputs.len(),
        );
        let sink = self.sink.starting_at(self.outputs.start);
        let relu_sink = sink.with_activation(Activation::Relu);
        let stride = weights.outputs;
        let is_wide = self.outputs.len() > CACHED_WIDTH;

        // SAFETY: the stages were made for these weights, and `outputs` is whole groups of
        // theirs. `parts` checked that the sink has a row of `stride` for each point of the batch.
        unsafe {
            stages.transform_input::<V>(self.input, weights.scales.as_ref());
            stages.multiply::<V>(weights, self.outputs.start);
            // The common cases are spelt out in constants, so that they are compiled without branches.
            match (sink.activation, is_wide, sink.stream_use) {
                (Activation::Relu, false, StreamUse::None) => {
                    let sink = relu_sink.with_stream_use(StreamUse::None);
                    stages.transform_output::<V, false>(sink, stride);
                }
                (Activation::Relu, false, StreamUse::Add) => {
                    let sink = relu_sink.with_stream_use(StreamUse::Add);
                    stages.transform_output::<V, false>(sink, stride);
                }
                (Activation::Relu, ..) => stages.transform_output::<V, true>(relu_sink, stride),
                _ => stages.transform_output::<V, true>(sink, stride),
            }
        }
    }
}

/// A part whose precision is known to the compiler.
pub(super) struct PartJob<'a, const INT16: bool> {
    pub part: Part<'a>,
    pub scratch: &'a mut Buffer,
}

impl<const INT16: bool> Job for PartJob<'_, INT16> {
    const FORMAT: Format = Gemm::<INT16>::FORMAT;

    #[inline(always)]
    unsafe fn run<V: Lanes>(self) {
        // SAFETY: each arm names the side of the weights' tile.
        unsafe {
            match self.part.weights.tile {
                WinogradTile::Four => self.part.convolve::<V, 4, INT16>(self.scratch),
                WinogradTile::Five => self.part.convolve::<V, 5, INT16>(self.scratch),
            }
        }
    }
}
