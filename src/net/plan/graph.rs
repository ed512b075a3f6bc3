//! The list of operations, with a record of how long each tensor is needed.

use super::ops::Op;
use super::tensor::{Layout, Tensor};

/// The operations in order. Only a residual sum and a rotation change a tensor that is still needed.
#[derive(Default)]
pub(super) struct Graph {
    pub ops: Vec<Op>,
    /// By the tensor's id.
    pub lifetimes: Vec<Lifetime>,
}

/// The first and the last operation that touch a tensor.
#[derive(Clone, Copy)]
pub(super) struct Lifetime {
    pub tensor: Tensor,
    pub first_op: usize,
    /// For an output of the network, one past the last operation.
    pub last_op: usize,
}

impl Graph {
    /// A new tensor, for the next operation to write.
    pub fn tensor(&mut self, layout: Layout, channels: usize) -> Tensor {
        let tensor = Tensor {
            id: self.lifetimes.len(),
            layout,
            channels,
        };
        self.lifetimes.push(Lifetime {
            tensor,
            first_op: self.ops.len(),
            last_op: self.ops.len(),
        });
        tensor
    }

    /// Adds an operation. `uses` must list every earlier tensor that it reads or changes, or their
    /// buffers may be given to others too soon.
    pub fn push(&mut self, op: impl Into<Op>, uses: impl IntoIterator<Item = Tensor>) {
        for tensor in uses {
            self.keep(tensor);
        }
        self.ops.push(op.into());
    }

    /// Makes a tensor last until the next operation or, if none follows, beyond the last.
    pub fn keep(&mut self, tensor: Tensor) {
        self.lifetimes[tensor.id].last_op = self.ops.len();
    }
}
