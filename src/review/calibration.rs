//! From what a network measures to what a move really loses.
//!
//! A small network's search can talk itself into a fight that is not there. Such a gain is large,
//! and fresh symmetries find it again. What gives it away is that the network, looking at the two
//! positions without search, sees no difference between them. So a gain is believed only as far as
//! that look bears it out. The constants were fitted to b10c384's verdicts on people's games.

/// How far one class of networks can be believed.
#[derive(Debug, Clone, Copy)]
pub(super) struct Calibration {
    /// The part of a fall of the lead that is real, for a move that was not compared.
    fall_factor: f32,
    /// The part of a comparison's gain that is real, if the network alone sees none of it.
    unsupported_factor: f32,
    /// The part that is real if the network alone sees [`FULL_SUPPORT`] of it.
    supported_factor: f32,
    /// In points. A smaller loss is too often none at all.
    pub smallest_sure_loss: f32,
}

/// A part of the searched gain.
const FULL_SUPPORT: f32 = 0.5;

impl Calibration {
    pub const SMALL_NETWORK: Self = Self {
        fall_factor: 0.9,
        unsupported_factor: 0.3,
        supported_factor: 0.95,
        smallest_sure_loss: 2.0,
    };
    /// A large network is the standard, so it is taken at its word.
    pub const LARGE_NETWORK: Self = Self {
        fall_factor: 1.0,
        unsupported_factor: 1.0,
        supported_factor: 1.0,
        smallest_sure_loss: 1.0,
    };

    pub fn loss_from_fall(self, fall: f32) -> f32 {
        to_tenths(self.fall_factor * fall)
    }

    /// `gain` is what the better move gains after search, and `raw_gain` without.
    pub fn loss_from_comparison(self, gain: f32, raw_gain: f32) -> f32 {
        if gain <= 0.0 {
            return 0.0;
        }
        let support = (raw_gain / (FULL_SUPPORT * gain)).clamp(0.0, 1.0);
        let range = self.supported_factor - self.unsupported_factor;
        to_tenths((self.unsupported_factor + support * range) * gain)
    }
}

/// Losses are shown in tenths. Kept so too, a loss that reads 1.0 always counts as a point.
fn to_tenths(loss: f32) -> f32 {
    if loss <= 0.0 {
        return 0.0;
    }
    (10.0 * loss).round() / 10.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_networks_gain_counts_as_far_as_its_own_look_bears_it_out() {
        let loss = |raw_gain| Calibration::SMALL_NETWORK.loss_from_comparison(20.0, raw_gain);
        assert_eq!(loss(-5.0), loss(0.0));
        assert!(loss(0.0) < loss(5.0) && loss(5.0) < loss(10.0));
        assert_eq!(loss(10.0), loss(40.0));
        let large = Calibration::LARGE_NETWORK;
        assert_eq!(large.loss_from_comparison(20.0, 0.0), 20.0);
        assert_eq!(large.loss_from_comparison(-3.0, 9.0), 0.0);
    }
}
