//! Taking a move from a finished search.
//!
//! The search gives each move a *play selection value*: its weight in the tree, raised for the move
//! with the best lower confidence bound (see `search::ranking`). With no temperature the highest
//! wins. A level draws instead, with odds of
//!
//! ```text
//! (value / best value) ^ (1 / temperature)
//! ```
//!
//! as AlphaZero and KataGo do, so that its games differ. The temperature is highest at the first
//! move, where many moves are about as good, and then falls until the best move nearly always wins.

use libm::powf;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;

use super::level::Level;
use crate::board::Move;
use crate::search::{Search, highest};

/// KataGo's `chosenMoveTemperature` and its kin. With neither temperature, a strength has its own.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct MoveTemperature {
    pub late: Option<f32>,
    /// At the first move. With none, it is the late one.
    pub early: Option<f32>,
    /// Moves that are likelier than this keep their odds.
    pub only_below: f32,
}

impl Default for MoveTemperature {
    fn default() -> Self {
        Self {
            late: None,
            early: None,
            only_below: 1.0,
        }
    }
}

impl MoveTemperature {
    /// The temperature at the root of a search, if one was given.
    pub(super) fn at(self, search: &Search) -> Option<f32> {
        let early = self.early.or(self.late)?;
        let late = self.late.unwrap_or(0.0);
        Some(late + (early - late) * opening_left(search))
    }

    /// Turns values into odds. The highest value gets odds of 1.
    pub(super) fn apply(self, temperature: f32, values: &mut [(Move, f32)]) {
        let highest = highest(values);
        let total: f32 = values.iter().map(|&(_, value)| value).sum();
        let threshold = (self.only_below * total / highest).clamp(f32::MIN_POSITIVE, 1.0);
        for (_, value) in values {
            *value /= highest;
            if *value < threshold {
                *value = threshold * powf(*value / threshold, 1.0 / temperature);
            }
        }
    }
}

/// With no `level` and no temperature, the best move.
pub(super) fn from_search(
    search: &Search,
    level: Option<Level>,
    given: MoveTemperature,
    rng: &mut ChaCha8Rng,
) -> Move {
    let report = search.report();
    // A person's games differ too, and the default level has KataGo's default temperatures.
    let level = level.or(report.is_human_choice().then(Level::default));
    let temperature = given
        .at(search)
        .or(level.map(|level| temperature(level, search)));

    let mut values = report.selection_values();
    let mut chosen = values.first().map_or(Move::Pass, |&(best, _)| best);
    if let Some(temperature) = temperature
        && (temperature > 0.0 || given.only_below < 1.0)
    {
        given.apply(temperature, &mut values);
        // The draw fails only if every move is barred.
        if let Ok(&(drawn, _)) = values.choose_weighted(rng, |&(_, odds)| odds) {
            chosen = drawn;
        }
    }
    // In a symmetric position one move was searched for all its mirror images. A pass has none.
    match report.equivalents(chosen).choose(rng) {
        Some(vertex) => Move::Play(vertex),
        None => Move::Pass,
    }
}

fn temperature(level: Level, search: &Search) -> f32 {
    let temperature = level.temperature();
    temperature.late + temperature.opening_extra * opening_left(search)
}

fn opening_left(search: &Search) -> f32 {
    search.options().params.opening_left(search.position())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn odds(temperature: f32, only_below: f32) -> [f32; 3] {
        let mut values = [80.0, 19.0, 1.0].map(|value| (Move::Pass, value));
        let given = MoveTemperature {
            only_below,
            ..MoveTemperature::default()
        };
        given.apply(temperature, &mut values);
        values.map(|(_, odds)| (odds * 100_000.0).round() / 100_000.0)
    }

    #[test]
    fn a_temperature_is_a_power_of_the_odds_below_the_threshold() {
        assert_eq!(odds(1.0, 1.0), [1.0, 0.2375, 0.0125]);
        assert_eq!(odds(0.5, 1.0), [1.0, 0.05641, 0.00016]);
        // The last move has a tenth of the threshold, and is left with a hundredth.
        assert_eq!(odds(0.5, 0.1), [1.0, 0.2375, 0.00125]);
        assert_eq!(odds(0.0, 0.1), [1.0, 0.2375, 0.0]);
    }
}
