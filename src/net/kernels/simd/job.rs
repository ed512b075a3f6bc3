//! Work that is written once, and compiled for each instruction set.

use super::lanes::Lanes;
use crate::net::kernels::format::Format;

/// A piece of work that can run on any vector type. It is a trait because a closure cannot be
/// generic. `run` must be `#[inline(always)]`.
pub(in crate::net) trait Job {
    /// The narrowest format that it multiplies, or rounds activations to. A job is compiled a second
    /// time only for an extension that concerns its format.
    #[allow(dead_code, reason = "some targets have only the portable kernel")]
    const FORMAT: Format = Format::Floats;

    /// # Safety
    /// The CPU must have the instructions of `V`.
    unsafe fn run<V: Lanes>(self);
}

/// Makes the calling function start its stack frame on a cache line. The compiler otherwise spills
/// wide vectors at any multiple of 16 bytes, and one that straddles two pages can halve a job's speed.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn align_stack() {
    #[repr(align(64))]
    struct CacheLine(#[allow(dead_code)] u8);
    std::hint::black_box(&mut CacheLine(0));
}
