//! A graph under construction, and the operations that concern both layouts.

use crate::net::file::BatchNorm;
use crate::net::kernels::{Arena, Format, Norm};
use crate::net::plan::graph::Graph;
use crate::net::plan::ops::{BoardOp, Op, TileOp};
use crate::net::plan::tensor::{Layout, Tensor};
use crate::net::precision::Precision;

pub(super) const FLOAT_TILES: Layout = Layout::Tiles(Format::Floats);

pub(super) struct Builder {
    pub graph: Graph,
    /// For the weights of operations on tiles.
    pub arena: Arena,
    pub precision: Precision,
    /// The attention blocks so far, with the one that is being added.
    pub layers_begun: usize,
}

impl Builder {
    pub fn new(precision: Precision) -> Self {
        Self {
            graph: Graph::default(),
            arena: Arena::default(),
            precision,
            layers_begun: 0,
        }
    }

    /// The same numbers as rows: `input` itself, if it is rows already.
    pub fn in_rows(&mut self, input: Tensor) -> Tensor {
        if input.layout == Layout::Rows {
            return input;
        }
        let output = self.graph.tensor(Layout::Rows, input.channels);
        self.graph.push(BoardOp::ToRows { input, output }, [input]);
        output
    }

    /// The same numbers as tiles: `input` itself, if it is tiles already.
    pub fn in_tiles(&mut self, input: Tensor) -> Tensor {
        if input.layout == FLOAT_TILES {
            return input;
        }
        let output = self.graph.tensor(FLOAT_TILES, input.channels);
        self.graph.push(TileOp::FromRows { input, output }, [input]);
        output
    }

    pub fn norm(&mut self, norm: &BatchNorm, input: Tensor) -> Tensor {
        // The kernels write a channel for each scale, and must write the padding too.
        let mut scale = norm.scale.clone();
        scale.resize(input.width(), 0.0);
        let norm = Norm::new(scale, norm.bias.clone(), norm.activation);

        let output = self.graph.tensor(input.layout, input.channels);
        let op = match input.layout {
            Layout::Rows | Layout::BoardRow => Op::Norm {
                norm,
                input,
                output,
            },
            Layout::Tiles(_) => Op::Tile(TileOp::Norm {
                norm,
                input,
                output,
            }),
        };
        self.graph.push(op, [input]);
        output
    }
}
