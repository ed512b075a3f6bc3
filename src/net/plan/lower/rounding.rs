//! How finely each of a transformer's products is rounded.
//!
//! The choices come from running b10c384 with one kind of product, or one block, in bytes at a time.
//! Its first two layers caused half the variance of the win rate's error. Their errors pass through
//! all the other layers, and are alike at the many points that are still alike.

use crate::net::kernels::tiles::{Rounding, Span};

/// In so many layers at the start, every product is rounded as finely as can be. A layer is an
/// attention block and what follows it.
const EARLY_LAYERS: usize = 2;

/// How much the rounding of one kind of product disturbs the network's value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sensitivity {
    High,
    Low,
}

/// How one product is taken to bytes.
pub(super) struct Quantisation {
    /// Whether the board's mean is taken off the input. That costs a wait for the other points, and
    /// a second copy of the weights.
    pub is_centred: bool,
    pub rounding: Rounding,
}

impl Quantisation {
    /// For a product of `depth` inputs, once so many layers have been begun.
    pub fn of(sensitivity: Sensitivity, layers_begun: usize, depth: usize) -> Self {
        if layers_begun <= EARLY_LAYERS {
            return Self {
                is_centred: true,
                rounding: Rounding::FINE,
            };
        }
        let is_sensitive = sensitivity == Sensitivity::High;
        let span = if depth.is_multiple_of(Span::TwoRuns.channels()) {
            Span::TwoRuns
        } else {
            Span::OneRun
        };
        Self {
            is_centred: is_sensitive,
            rounding: Rounding {
                span,
                is_rotated: is_sensitive,
            },
        }
    }
}
