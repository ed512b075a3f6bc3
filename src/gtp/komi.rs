//! GTP's komi, which may be any number, beside the game's, which is in half points.

use crate::board::Color;
use crate::score::{Points, PointsError};

/// Figures are shown to this many parts of a point, which hides the rounding of binary fractions.
const SHOWN_PARTS: f64 = 1e6;

/// The game's komi for a controller's. All between two whole numbers give every game the same
/// winner, so the half point stands for them.
pub(super) fn in_half_points(komi: f64) -> Result<Points, PointsError> {
    Points::try_from((komi.floor() + komi.ceil()) / 2.0)
}

/// Black's lead in the form of `final_score`.
pub(super) fn score_text(black_lead: f64) -> String {
    let margin = (black_lead.abs() * SHOWN_PARTS).round() / SHOWN_PARTS;
    if margin == 0.0 {
        return "0".to_owned();
    }
    let leader = if black_lead > 0.0 {
        Color::Black
    } else {
        Color::White
    };
    format!("{}+{margin}", leader.letter())
}
