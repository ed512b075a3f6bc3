//! From what a network measures to what a move really loses.

/// How far one class of networks can be believed.
#[derive(Debug, Clone, Copy)]
pub(super) struct Calibration {
    /// The part of a fall of the lead that is real, for a move that was not compared.
    pub fall_factor: f32,
    /// The part of the gain in a comparison that is real.
    pub gain_factor: f32,
    /// In points. A smaller loss is too often none at all.
    pub smallest_sure_loss: f32,
}

impl Calibration {
    pub const SMALL_NETWORK: Self = Self {
        fall_factor: 0.8,
        gain_factor: 0.9,
        smallest_sure_loss: 2.0,
    };
    pub const LARGE_NETWORK: Self = Self {
        fall_factor: 1.0,
        gain_factor: 1.0,
        smallest_sure_loss: 1.0,
    };

    pub fn loss_from_fall(self, fall: f32) -> f32 {
        to_tenths(self.fall_factor * fall)
    }

    pub fn loss_from_comparison(self, gain: f32, _fall: f32) -> f32 {
        to_tenths(self.gain_factor * gain)
    }
}

/// Losses are shown in tenths. Kept so too, a loss that reads 1.0 always counts as a point.
fn to_tenths(loss: f32) -> f32 {
    (10.0 * loss.max(0.0)).round() / 10.0
}
