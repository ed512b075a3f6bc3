//! The matrices that tiles are multiplied by: a network's own, and the keys of attention.

use super::bytes::QuantiseWeights;
use crate::net::kernels::buffer::{Arena, Buffer};
use crate::net::kernels::dispatch::Kernel;
use crate::net::kernels::format::{Format, Rounding};
use crate::net::kernels::layout::{GROUP, Line, as_lines, as_lines_mut};

/// What a matrix's weights are stored as.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::net) enum Packing {
    #[default]
    Floats,
    /// The inputs must be whole spans.
    Bytes(Rounding),
}

impl Packing {
    /// That of the tiles which it multiplies.
    #[inline(always)]
    pub fn format(self) -> Format {
        match self {
            Self::Floats => Format::Floats,
            Self::Bytes(_) => Format::Bytes,
        }
    }

    /// The lines that hold the weights from `depth` inputs to a group of outputs.
    fn panel_lines(self, depth: usize) -> usize {
        match self {
            Self::Floats => depth,
            Self::Bytes(Rounding { span, .. }) => {
                assert!(depth.is_multiple_of(span.channels()));
                span.panel_lines(depth)
            }
        }
    }
}

/// A matrix as one panel for each group of outputs. In a panel's lines, a lane is an output.
#[derive(Default)]
pub(in crate::net) struct Weights {
    pub(super) packing: Packing,
    /// The number of inputs.
    pub(super) depth: usize,
    outputs: usize,
    /// The lines of one panel.
    pub(super) panel_lines: usize,
    panels: Buffer,
}

impl Weights {
    /// Packs `[input][output]` floats. The outputs must be whole groups.
    pub fn new(packing: Packing, outputs: usize, matrix: &[f32], arena: &mut Arena) -> Self {
        let depth = matrix.len() / outputs;
        let mut weights = Self {
            panels: arena.zeroed(outputs * packing.panel_lines(depth)),
            ..Self::default()
        };
        weights.reshape(packing, depth, outputs);

        // Every kernel rounds to the same bits, so the fastest serves for all.
        let kernel = Kernel::default();
        let groups = outputs / GROUP;
        for group in 0..groups {
            let rows = as_lines(matrix).chunks_exact(groups);
            let mut lines: Vec<Line> = rows.map(|row| row[group]).collect();
            weights.set_group(kernel, group, &mut lines, None);
        }
        weights
    }

    /// Makes room for a matrix, whose groups must then be set. Allocates only to grow.
    pub fn reshape(&mut self, packing: Packing, depth: usize, outputs: usize) {
        self.packing = packing;
        self.depth = depth;
        self.outputs = outputs;
        self.panel_lines = packing.panel_lines(depth);
        self.panels.lines(outputs / GROUP * self.panel_lines);
    }

    /// Packs one group of outputs from a line for each input, which it may overwrite. Only bytes
    /// take `centre` off, since floats are fine enough without.
    pub fn set_group(
        &mut self,
        kernel: Kernel,
        group: usize,
        input: &mut [Line],
        centre: Option<&[f32]>,
    ) {
        let packing = self.packing;
        let input = &mut input[..self.depth];
        let output = self.panel_mut(group);
        match packing {
            Packing::Floats => output.copy_from_slice(input),
            Packing::Bytes(rounding) => kernel.run(QuantiseWeights {
                input,
                centre,
                rounding,
                output,
            }),
        }
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn outputs(&self) -> usize {
        self.outputs
    }

    #[inline(always)]
    pub(super) fn panel(&self, group: usize) -> &[Line] {
        &as_lines(&self.panels)[group * self.panel_lines..][..self.panel_lines]
    }

    pub(super) fn panel_mut(&mut self, group: usize) -> &mut [Line] {
        &mut as_lines_mut(&mut self.panels)[group * self.panel_lines..][..self.panel_lines]
    }
}
