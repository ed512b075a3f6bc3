//! Aligned memory, for weights, activations and scratch buffers.

use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::sync::Arc;

use super::layout::{GROUP, Line, as_lines_mut};

/// The size of a huge page on x86 and on most ARM systems, in words.
const HUGE_PAGE: usize = (2 << 20) / size_of::<f32>();
/// The words that an [`Arena`] allocates at a time. Pages that it never uses take no memory.
const CHUNK: usize = 16 * HUGE_PAGE;

/// Words that start on a cache line, so that no vector straddles two.
pub(in crate::net) struct Buffer {
    /// No other buffer has any of these words.
    words: *mut [f32],
    /// Keeps them allocated. Nothing is read or written through it.
    storage: Option<Arc<Vec<f32>>>,
}

// SAFETY: a buffer alone has its words, as a `Box` would.
unsafe impl Send for Buffer {}
// SAFETY: as for `Send`.
unsafe impl Sync for Buffer {}

impl Default for Buffer {
    fn default() -> Self {
        Self {
            words: NonNull::slice_from_raw_parts(NonNull::dangling(), 0).as_ptr(),
            storage: None,
        }
    }
}

impl Buffer {
    pub fn zeroed(len: usize) -> Self {
        Self::aligned(len, GROUP)
    }

    /// Zeros that start on a multiple of `alignment` words.
    fn aligned(len: usize, alignment: usize) -> Self {
        let mut storage = vec![0.0; len + alignment];
        let address_in_words = storage.as_ptr().addr() / size_of::<f32>();
        let start = address_in_words.next_multiple_of(alignment) - address_in_words;
        Self {
            words: &raw mut storage[start..][..len],
            storage: Some(Arc::new(storage)),
        }
    }

    /// Splits off the first `len` words. `len` must be whole lines for the rest to stay aligned.
    fn take_front(&mut self, len: usize) -> Self {
        // SAFETY: as for `deref`.
        let (front, rest) = unsafe { &mut *self.words }.split_at_mut(len);
        self.words = rest;
        Self {
            words: front,
            storage: self.storage.clone(),
        }
    }

    /// The first `len` words. Allocates only to grow, which loses the contents.
    pub fn sized(&mut self, len: usize) -> &mut [f32] {
        if self.len() < len {
            *self = Self::zeroed(len);
        }
        &mut self[..len]
    }

    /// As [`Self::sized`], in lines.
    pub fn lines(&mut self, count: usize) -> &mut [Line] {
        as_lines_mut(self.sized(count * GROUP))
    }
}

impl Deref for Buffer {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        // SAFETY: the words are allocated, and are this buffer's alone.
        unsafe { &*self.words }
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [f32] {
        // SAFETY: as for `deref`.
        unsafe { &mut *self.words }
    }
}

/// Lays a transformer's weights side by side, on huge pages if Linux has any to give. An evaluation
/// reads them all, and they are more than a core's table of small pages covers.
#[derive(Default)]
pub(in crate::net) struct Arena {
    free: Buffer,
}

impl Arena {
    pub fn zeroed(&mut self, len: usize) -> Buffer {
        if !cfg!(target_os = "linux") || len > CHUNK || !len.is_multiple_of(GROUP) {
            return Buffer::zeroed(len);
        }
        if self.free.len() < len {
            self.free = Buffer::aligned(CHUNK, HUGE_PAGE);
            #[cfg(target_os = "linux")]
            // SAFETY: the range is allocated, and this advice changes no contents. It may be refused.
            let _ = unsafe {
                let advice = rustix::mm::Advice::LinuxHugepage;
                rustix::mm::madvise(self.free.words.cast(), CHUNK * size_of::<f32>(), advice)
            };
        }
        self.free.take_front(len)
    }
}
