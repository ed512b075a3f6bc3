//! Whether a player's losses rise or fall with the date.
//!
//! The mean loss swings widely from one game to the next, so a line through a few games nearly
//! always slopes. The Mann–Kendall test says whether the slope is more than chance. Of every two
//! games on different dates it asks only whether the later one lost more, so one wild game cannot
//! make a trend. Without any trend, the rises less the falls are about normal around zero.

use serde::Serialize;

use super::date::GameDate;

/// With fewer, the normal curve is too rough a guide, and a half is too few games to average.
pub(crate) const FEWEST_GAMES: usize = 6;
/// In standard deviations. Chance goes beyond it, one way or the other, one time in twenty.
const TELLING_DEVIATION: f64 = 1.96;

/// How a player's mean loss has changed over some games.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Trend {
    /// What the games show.
    pub direction: Direction,
    /// How many games each half has. The middle one of an odd number is in neither.
    pub half: usize,
    /// The average of the earlier half's mean losses.
    pub earlier: f32,
    /// And of the later half's.
    pub later: f32,
}

/// What a [`Trend`] shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// Later games lose less, by more than chance.
    Improving,
    /// Later games lose more, by more than chance.
    Worsening,
    /// The differences may well be chance.
    Unclear,
}

/// `games` has each game's date and mean loss, sorted by date. None if they cannot show a trend.
pub(super) fn of(games: &[(GameDate, f32)]) -> Option<Trend> {
    let mut pairs = 0;
    let mut rises_less_falls = 0;
    for (place, &(date, loss)) in games.iter().enumerate() {
        for &(later_date, later_loss) in &games[place + 1..] {
            if date.is_surely_before(later_date) {
                pairs += 1;
                rises_less_falls += i64::from(later_loss > loss) - i64::from(later_loss < loss);
            }
        }
    }
    if games.len() < FEWEST_GAMES || pairs == 0 {
        return None;
    }

    // Games of one date are not compared, which takes their part out of the variance.
    let variance_of = |count: usize| (count * (count - 1) * (2 * count + 5)) as f64 / 18.0;
    let same_dates = games.chunk_by(|(one, _), (other, _)| one == other);
    let within_dates: f64 = same_dates.map(|tied| variance_of(tied.len())).sum();
    let deviation = (variance_of(games.len()) - within_dates).sqrt();
    // The count moves in steps of two, so half a step is given back to chance.
    let is_telling = (rises_less_falls.abs() - 1) as f64 > TELLING_DEVIATION * deviation;

    let half = games.len() / 2;
    let mean = |games: &[(GameDate, f32)]| {
        games.iter().map(|&(_, loss)| loss).sum::<f32>() / games.len() as f32
    };
    let earlier = mean(&games[..half]);
    let later = mean(&games[games.len() - half..]);
    // The halves are what a reader is shown, so they must tell the same story.
    let direction = if is_telling && rises_less_falls < 0 && later < earlier {
        Direction::Improving
    } else if is_telling && rises_less_falls > 0 && later > earlier {
        Direction::Worsening
    } else {
        Direction::Unclear
    };
    Some(Trend {
        direction,
        half,
        earlier,
        later,
    })
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// A year passes after every `per_date` games.
    fn direction(losses: &[f32], per_date: usize) -> Option<Direction> {
        let date = |place: usize| GameDate::read(&(2000 + place / per_date).to_string()).unwrap();
        let games: Vec<_> = (0..).map(date).zip(losses.iter().copied()).collect();
        of(&games).map(|trend| trend.direction)
    }

    #[test]
    fn a_steady_change_is_a_trend_and_one_wild_game_is_not() {
        let mut losses = [6.0, 5.0, 5.5, 4.0, 3.0, 2.0, 2.5, 1.0];
        assert_eq!(direction(&losses, 1), Some(Direction::Improving));
        losses.reverse();
        assert_eq!(direction(&losses, 1), Some(Direction::Worsening));
        let wild_start = [40.0, 2.0, 2.2, 1.9, 2.1, 2.0, 2.3, 1.8];
        assert_eq!(direction(&wild_start, 1), Some(Direction::Unclear));
    }

    #[test]
    fn five_games_or_one_date_show_nothing() {
        let losses = [6.0, 5.0, 4.0, 3.0, 2.0, 1.0];
        assert_eq!(direction(&losses[..5], 1), None);
        assert_eq!(direction(&losses, 6), None);
    }

    #[test]
    fn chance_passes_for_a_trend_about_one_time_in_twenty_at_most() {
        const TRIALS: usize = 2000;
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for (games, per_date) in [(6, 1), (8, 4), (12, 1), (30, 3)] {
            let is_claimed = |_: &usize| {
                let losses: Vec<f32> = (0..games).map(|_| rng.random()).collect();
                direction(&losses, per_date) != Some(Direction::Unclear)
            };
            let claims = (0..TRIALS).filter(is_claimed).count();
            assert!(claims < TRIALS * 6 / 100, "{claims} with {games} games");
        }
    }
}
