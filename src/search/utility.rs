//! What an evaluation is worth: mostly winning, and a little the score.

use std::f32::consts::FRAC_2_PI;

use libm::atanf;

use crate::board::{Color, Size};
use crate::net::Values;

/// No utility is further from zero.
pub(super) const RANGE: f32 = 1.0 + STATIC_WEIGHT + DYNAMIC_WEIGHT;
const STATIC_WEIGHT: f32 = 0.1;
const DYNAMIC_WEIGHT: f32 = 0.3;
/// Five-point Gauss-Hermite quadrature: offsets in standard deviations, and weights.
const NORMAL: [(f32, f32); 5] =
    [(0.0, 0.533_333), (1.355_626, 0.222_076), (-1.355_626, 0.222_076), (2.856_97, 0.011_257), (-2.856_97, 0.011_257)];

/// Quantities that average up the tree, from Black's view.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Means {
    pub utility: f32,
    pub utility_square: f32,
    pub win_loss: f32,
    pub score: f32,
    pub score_square: f32,
    pub lead: f32,
}

impl Means {
    /// `self * scale + other * weight`
    pub fn blend(self, scale: f32, other: Self, weight: f32) -> Self {
        let blend = |own: f32, added: f32| own * scale + added * weight;
        Self {
            utility: blend(self.utility, other.utility),
            utility_square: blend(self.utility_square, other.utility_square),
            win_loss: blend(self.win_loss, other.win_loss),
            score: blend(self.score, other.score),
            score_square: blend(self.score_square, other.score_square),
            lead: blend(self.lead, other.lead),
        }
    }

    pub fn with_utility(self, utility: f32) -> Self {
        Self { utility, utility_square: utility * utility, ..self }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Utility {
    /// The score, for Black, around which points matter most.
    centre: f32,
    side: f32,
}

impl Utility {
    pub fn new(size: Size, expected_score: f32) -> Self {
        let side = size.sqrt_area();
        Self { centre: expected_score - (0.2 * expected_score).clamp(-0.75 * side, 0.75 * side), side }
    }

    /// Each score term's weight, centre and width.
    fn terms(self) -> [(f32, f32, f32); 2] {
        [(STATIC_WEIGHT, 0.0, 2.0 * self.side), (DYNAMIC_WEIGHT, self.centre, 0.75 * self.side)]
    }

    pub fn of_score(self, mean: f32, square: f32) -> f32 {
        let stdev = (square - mean * mean).max(0.0).sqrt();
        let at = |score: f32| {
            self.terms()
                .into_iter()
                .map(|(weight, centre, width)| weight * atanf((score - centre) / width))
                .sum::<f32>()
        };
        FRAC_2_PI * NORMAL.into_iter().map(|(offset, weight)| weight * at(mean + offset * stdev)).sum::<f32>()
    }

    /// The utility of one more point.
    pub fn slope(self, score: f32) -> f32 {
        let slope = |(weight, centre, width): (f32, f32, f32)| {
            weight * width / (width * width + (score - centre) * (score - centre))
        };
        FRAC_2_PI * self.terms().into_iter().map(slope).sum::<f32>()
    }

    /// An evaluation as means, and its weight: the surer the network is, the more it counts.
    pub fn weigh(self, values: &Values, mover: Color) -> (Means, f32) {
        let sign = mover.sign();
        let (win_loss, score) = (sign * (values.win - values.loss), sign * values.score_mean);
        let means =
            Means { win_loss, score, score_square: values.score_square, lead: sign * values.lead, ..Means::default() };
        let weight =
            values.errors.map_or(1.0, |errors| 0.25 / (errors.value + self.slope(score) * errors.score + 1.0 / 32.0));
        (means.with_utility(win_loss + self.of_score(score, values.score_square)), weight)
    }
}
