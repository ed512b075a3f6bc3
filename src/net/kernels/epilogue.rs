//! What happens to a convolution's output before the next one reads it.
//!
//! KataGo's blocks normalise and activate *before* each convolution. So a layer's raw output goes
//! through its own residual sum and then the next layer's normalisation, while it is in registers:
//!
//! ```text
//! raw output ──► (+) ──┬──► × scale + bias ──► activation ──► output
//!                 ▲    ▼
//!            residual stream
//! ```

use std::ptr;

use super::activation::Activation;
use super::layout::padded;
use super::simd::{Job, Lanes};

/// `activation(scale * value + bias)` for each channel. The padding channels come out as zero.
#[derive(Debug, Clone)]
pub(in crate::net) struct Norm {
    pub(super) scale: Vec<f32>,
    pub(super) bias: Vec<f32>,
    pub(super) activation: Activation,
}

impl Norm {
    /// A missing bias is zero.
    pub fn new(mut scale: Vec<f32>, mut bias: Vec<f32>, activation: Activation) -> Self {
        let width = padded(scale.len());
        scale.resize(width, 0.0);
        bias.resize(width, 0.0);
        Self {
            scale,
            bias,
            activation,
        }
    }

    pub fn identity(channels: usize) -> Self {
        Self::new(vec![1.0; channels], Vec::new(), Activation::Identity)
    }

    /// The number of channels, with the padding.
    pub fn width(&self) -> usize {
        self.scale.len()
    }
}

/// What a layer's raw output does to the residual stream.
pub(in crate::net) enum Residual<'a> {
    /// It bypasses the stream.
    None,
    /// It replaces the stream.
    Start(&'a mut [f32]),
    /// It is added to the stream, and the sum goes on in its place.
    Add(&'a mut [f32]),
}

impl<'a> Residual<'a> {
    /// Splits off the first `len` words of the stream. If it has fewer the part is empty, and
    /// [`Epilogue::into_sink`] refuses it.
    fn take_front(&mut self, len: usize) -> Self {
        let front = |stream: &mut &'a mut [f32]| stream.split_off_mut(..len).unwrap_or_default();
        match self {
            Self::None => Self::None,
            Self::Start(stream) => Self::Start(front(stream)),
            Self::Add(stream) => Self::Add(front(stream)),
        }
    }
}

/// Takes a layer's raw output through the residual stream and the next layer's normalisation.
/// The rows of the stream and of the output are as wide as the norm.
pub(in crate::net) struct Epilogue<'a> {
    pub residual: Residual<'a>,
    pub norm: &'a Norm,
    pub output: &'a mut [f32],
}

impl Epilogue<'_> {
    /// Parts of `rows` rows each; the last may have fewer.
    pub fn chunks(self, rows: usize) -> impl Iterator<Item = Self> + Send {
        let Self {
            mut residual,
            norm,
            output,
        } = self;
        let chunks = output.chunks_mut(rows * norm.width());
        chunks.map(move |output| Self {
            residual: residual.take_front(output.len()),
            norm,
            output,
        })
    }

    /// # Panics
    /// If the stream or the output has fewer than `rows` rows.
    #[inline(always)]
    pub(super) fn into_sink(self, rows: usize) -> Sink {
        let len = rows * self.norm.width();
        let (stream_use, stream) = match self.residual {
            Residual::None => (StreamUse::None, ptr::null_mut()),
            Residual::Start(stream) => (StreamUse::Start, stream[..len].as_mut_ptr()),
            Residual::Add(stream) => (StreamUse::Add, stream[..len].as_mut_ptr()),
        };
        Sink {
            stream_use,
            stream,
            scale: self.norm.scale.as_ptr(),
            bias: self.norm.bias.as_ptr(),
            activation: self.norm.activation,
            output: self.output[..len].as_mut_ptr(),
        }
    }
}

/// The kinds of [`Residual`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StreamUse {
    None,
    Start,
    Add,
}

/// An [`Epilogue`] on raw memory, so that threads can write different channels of the same rows.
#[derive(Clone, Copy)]
pub(super) struct Sink {
    pub stream_use: StreamUse,
    stream: *mut f32,
    scale: *const f32,
    bias: *const f32,
    pub activation: Activation,
    output: *mut f32,
}

impl Sink {
    #[inline(always)]
    pub fn with_activation(self, activation: Activation) -> Self {
        Self { activation, ..self }
    }

    /// It must be the sink's own. Naming it lets the compiler leave out the others.
    #[inline(always)]
    pub fn with_stream_use(self, stream_use: StreamUse) -> Self {
        assert!(stream_use == self.stream_use);
        Self { stream_use, ..self }
    }

    /// The same rows, with `channel` counted as the first.
    #[inline(always)]
    pub fn starting_at(self, channel: usize) -> Self {
        Self {
            stream: self.stream.wrapping_add(channel),
            scale: self.scale.wrapping_add(channel),
            bias: self.bias.wrapping_add(channel),
            output: self.output.wrapping_add(channel),
            ..self
        }
    }

    /// Fetches what [`Channels::put`] touches at `row_start + channel == index`, which may be out of
    /// bounds.
    #[inline(always)]
    pub unsafe fn prefetch<V: Lanes>(self, index: usize) {
        // SAFETY: a prefetch takes any address.
        unsafe {
            if self.stream_use != StreamUse::None {
                V::prefetch(self.stream.wrapping_add(index).cast());
            }
            V::prefetch(self.output.wrapping_add(index).cast());
        }
    }

    /// # Safety
    /// The epilogue's borrows must still hold, and the vector at `channel` must end within a row.
    #[inline(always)]
    pub unsafe fn channels<V: Lanes>(self, channel: usize) -> Channels<V> {
        let sink = self.starting_at(channel);
        // SAFETY: the scales and biases are as long as a row.
        unsafe {
            Channels {
                sink,
                scale: V::load(sink.scale),
                bias: V::load(sink.bias),
            }
        }
    }
}

/// One vector of a sink's channels.
#[derive(Clone, Copy)]
pub(super) struct Channels<V> {
    sink: Sink,
    scale: V,
    bias: V,
}

impl<V: Lanes> Channels<V> {
    /// Finishes them in one row. `row_start` is the row's number times the norm's width.
    ///
    /// # Safety
    /// The row must be one of those that [`Epilogue::into_sink`] checked.
    #[inline(always)]
    pub unsafe fn put(self, row_start: usize, mut value: V) {
        let sink = self.sink;
        // SAFETY: the output holds the caller's row, and so does the stream if it is used.
        unsafe {
            if sink.stream_use == StreamUse::Add {
                value = value.add(V::load(sink.stream.add(row_start)));
            }
            if sink.stream_use != StreamUse::None {
                value.store(sink.stream.add(row_start));
            }
            let activated = sink.activation.apply(value.mul_add(self.scale, self.bias));
            activated.store(sink.output.add(row_start));
        }
    }
}

/// Runs an epilogue on rows that are already in memory.
pub(in crate::net) struct Finish<'a> {
    pub input: &'a [f32],
    /// The words from the start of one input row to the next.
    pub input_stride: usize,
    pub rows: usize,
    /// Is added to every row before the epilogue.
    pub offset: Option<&'a [f32]>,
    pub epilogue: Epilogue<'a>,
}

impl Job for Finish<'_> {
    #[inline(always)]
    unsafe fn run<V: Lanes>(self) {
        let width = self.epilogue.norm.width();
        let raw = RawRows {
            input: self.input,
            stride: self.input_stride,
            rows: self.rows,
            width,
            offset: self.offset.map(|offset| &offset[..width]),
        };
        assert!(raw.rows == 0 || (raw.rows - 1) * raw.stride + width <= raw.input.len());
        let sink = self.epilogue.into_sink(self.rows);
        // SAFETY: the input and the sink were checked to have the rows.
        unsafe {
            // The common cases are spelt out, so that they are compiled without the slow branch.
            match sink.activation {
                Activation::Relu => raw.finish::<V>(sink.with_activation(Activation::Relu)),
                Activation::Identity => raw.finish::<V>(sink.with_activation(Activation::Identity)),
                _ => raw.finish::<V>(sink),
            }
        }
    }
}

struct RawRows<'a> {
    input: &'a [f32],
    stride: usize,
    rows: usize,
    width: usize,
    offset: Option<&'a [f32]>,
}

impl RawRows<'_> {
    /// So many rows stay in the nearest cache while their channels are taken a vector at a time.
    const ROWS_AT_ONCE: usize = 16;

    /// The input and the sink must have the rows.
    #[inline(always)]
    unsafe fn finish<V: Lanes>(&self, sink: Sink) {
        for first in (0..self.rows).step_by(Self::ROWS_AT_ONCE) {
            let rows = first..self.rows.min(first + Self::ROWS_AT_ONCE);
            for channel in (0..self.width).step_by(V::WIDTH) {
                // SAFETY: the rows and `offset` are `width` long. That is whole groups, so the vector
                // at `channel` ends within them.
                unsafe {
                    let channels = sink.channels::<V>(channel);
                    // Adding a negative zero changes no bit.
                    let offset = match self.offset {
                        Some(offset) => V::load(offset.as_ptr().add(channel)),
                        None => V::splat(-0.0),
                    };
                    for row in rows.clone() {
                        let value = V::load(self.input.as_ptr().add(row * self.stride + channel));
                        channels.put(row * self.width, value.add(offset));
                    }
                }
            }
        }
    }
}
