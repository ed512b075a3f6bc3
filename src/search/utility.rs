//! What an evaluation is worth, and how much it counts.
//!
//! **Score utility.** A search that only wants to win gives points away once it is well ahead or
//! behind. So the utility is
//!
//! ```text
//! P(win) - P(loss) + static term + dynamic term
//! ```
//!
//! where each term is `factor · (2/π) · atan((score - centre) / width)`, averaged over the scores
//! that the network thinks possible. The static term is centred on zero. The dynamic one is centred
//! near the score that the root expects, so that a point matters however large the lead is. See
//! `getScoreUtility` in KataGo's `cpp/search/searchhelpers.cpp`.
//!
//! **Uncertainty weights.** A network may also predict its own error. Its evaluation then has a
//! weight in inverse proportion to that error, so that the search settles calm positions quickly
//! and keeps reading unclear ones. See "Uncertainty-Weighted MCTS Playouts" in KataGo's
//! `docs/KataGoMethods.md`.

use std::f32::consts::FRAC_2_PI;

use libm::{atanf, powf};

use super::params::SearchParams;
use crate::board::{Color, Size};
use crate::net::Values;

/// The width of the static score term, in board sides.
const STATIC_WIDTH: f32 = 2.0;
/// Five-point Gauss-Hermite quadrature, which takes a mean over a normal distribution. Each point
/// is an offset in standard deviations, and a weight.
const NORMAL_QUADRATURE: [(f32, f32); 5] = [
    (0.0, 0.533_333),
    (1.355_626, 0.222_076),
    (-1.355_626, 0.222_076),
    (2.856_97, 0.011_257),
    (-2.856_97, 0.011_257),
];

/// The figures that are averaged up the tree, from Black's view.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Means {
    pub utility: f32,
    /// The mean of the square, from which the variance follows.
    pub utility_square: f32,
    /// The chance to win less the chance to lose.
    pub win_loss: f32,
    /// The final score, were the network to play both sides.
    pub score: f32,
    pub score_square: f32,
    /// The points by which the komi would have to change to make the game even.
    pub lead: f32,
    /// The chance of a void game.
    pub no_result: f32,
}

impl Means {
    pub fn times(self, factor: f32) -> Self {
        Self {
            utility: self.utility * factor,
            utility_square: self.utility_square * factor,
            win_loss: self.win_loss * factor,
            score: self.score * factor,
            score_square: self.score_square * factor,
            lead: self.lead * factor,
            no_result: self.no_result * factor,
        }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            utility: self.utility + other.utility,
            utility_square: self.utility_square + other.utility_square,
            win_loss: self.win_loss + other.win_loss,
            score: self.score + other.score,
            score_square: self.score_square + other.score_square,
            lead: self.lead + other.lead,
            no_result: self.no_result + other.no_result,
        }
    }

    /// For the figures of a single sample, whose utility has no variance.
    pub fn with_utility(self, utility: f32) -> Self {
        Self {
            utility,
            utility_square: utility * utility,
            ..self
        }
    }

    pub fn score_stdev(self) -> f32 {
        let variance = self.score_square - self.score * self.score;
        variance.max(0.0).sqrt()
    }
}

/// What one evaluation says, and how much it counts.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Sample {
    pub means: Means,
    pub weight: f32,
}

/// `factor · atan((score - centre) / width)`, of Black's score in points.
#[derive(Debug, Clone, Copy)]
struct ScoreTerm {
    factor: f32,
    /// The score around which a point matters most.
    centre: f32,
    width: f32,
}

impl ScoreTerm {
    fn at(self, score: f32) -> f32 {
        self.factor * atanf((score - self.centre) / self.width)
    }

    fn slope_at(self, score: f32) -> f32 {
        let offset = score - self.centre;
        self.factor * self.width / (self.width * self.width + offset * offset)
    }
}

/// Turns the network's values into utility. It is fixed for the length of a search.
#[derive(Debug, Clone, Copy)]
pub(super) struct UtilityFunction {
    static_term: ScoreTerm,
    dynamic_term: ScoreTerm,
}

impl UtilityFunction {
    pub fn new(size: Size, expected_black_score: f32, params: &SearchParams) -> Self {
        let side = size.sqrt_area();
        let dynamic_width = params.dynamic_score_center_scale * side;
        // The centre is drawn towards zero, but stays within one width of the expected score.
        let shift = (params.dynamic_score_center_zero_weight * expected_black_score)
            .clamp(-dynamic_width, dynamic_width);
        Self {
            static_term: ScoreTerm {
                factor: params.static_score_utility_factor,
                centre: 0.0,
                width: STATIC_WIDTH * side,
            },
            dynamic_term: ScoreTerm {
                factor: params.dynamic_score_utility_factor,
                centre: expected_black_score - shift,
                width: dynamic_width,
            },
        }
    }

    /// `values` are from the view of `mover`.
    pub fn sample(self, values: &Values, mover: Color, params: &SearchParams) -> Sample {
        let sign = mover.sign();
        let means = Means {
            win_loss: sign * (values.win - values.loss),
            score: sign * values.score_mean,
            score_square: values.score_square,
            lead: sign * values.lead,
            no_result: values.no_result,
            ..Means::default()
        };
        let result_utility = params.win_loss_utility_factor * means.win_loss
            - params.no_result_utility_for_white * means.no_result;
        let utility = result_utility + self.score_utility(means.score, means.score_stdev());
        Sample {
            means: means.with_utility(utility),
            weight: self.uncertainty_weight(values, means.score, params),
        }
    }

    /// The utility of one more point, when Black's score is about this.
    pub fn per_point(self, score: f32) -> f32 {
        FRAC_2_PI * (self.static_term.slope_at(score) + self.dynamic_term.slope_at(score))
    }

    /// The mean of the two terms over a normally distributed score.
    fn score_utility(self, mean: f32, stdev: f32) -> f32 {
        let terms_at = |score: f32| self.static_term.at(score) + self.dynamic_term.at(score);
        let mean_of_terms: f32 = NORMAL_QUADRATURE
            .into_iter()
            .map(|(offset, weight)| weight * terms_at(mean + offset * stdev))
            .sum();
        FRAC_2_PI * mean_of_terms
    }

    /// 1 for a network that does not predict its errors.
    fn uncertainty_weight(self, values: &Values, score: f32, params: &SearchParams) -> f32 {
        let Some(errors) = values.errors.filter(|_| params.uses_uncertainty) else {
            return 1.0;
        };
        let utility_error =
            params.win_loss_utility_factor * errors.value + self.per_point(score) * errors.score;
        let error = powf(utility_error, params.uncertainty_exponent);
        // This keeps the weight of a certain evaluation at the maximum.
        let least_error = params.uncertainty_coeff / params.uncertainty_max_weight;
        params.uncertainty_coeff / (error + least_error)
    }
}
