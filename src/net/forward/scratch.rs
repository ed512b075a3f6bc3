//! Memory that is kept from one forward pass to the next only to save allocating it.

use crate::net::kernels::Buffer;
use crate::net::stem::StemScratch;

/// One thread's own memory.
#[derive(Default)]
pub(in crate::net) struct Scratch {
    pub(super) stem: StemScratch,
    pub(super) attention: AttentionScratch,
    /// The buffers of the tiles that never leave their step.
    pub(super) tiles: Vec<Buffer>,
    /// A kernel's input, once it is rounded or rearranged.
    pub(super) operand: Buffer,
    /// A kernel's raw result, before it is finished into a tensor.
    pub(super) result: Buffer,
}

#[derive(Default)]
pub(super) struct AttentionScratch {
    /// The mean of a head's keys.
    pub(super) mean_key: Buffer,
    /// Working room for averaging and for rounding to bytes.
    pub(super) temporary: Buffer,
    /// A head's queries, in bytes.
    pub(super) queries: Buffer,
    /// The logits, and then the softmax weights.
    pub(super) logits: Buffer,
}

/// The first `count` items, which are made if they are missing.
pub(super) fn at_least<T: Default>(items: &mut Vec<T>, count: usize) -> &mut [T] {
    if items.len() < count {
        items.resize_with(count, T::default);
    }
    &mut items[..count]
}
