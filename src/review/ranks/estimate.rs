//! From the signals of a player's games to a rank and its range.

use std::fmt;
use std::ops::RangeInclusive;

use libm::{expf, logf};
use serde::{Deserialize, Serialize};

use super::evidence::Evidence;
use super::signals;
use crate::board::{Color, Size};
use crate::bot::Rank;
use crate::review::Review;

/// Beforehand, the ranks of this range are equally likely.
const COMMON_RANKS: RangeInclusive<Rank> = Rank::kyu(22)..=Rank::dan(3);
/// Beyond it they grow rarer, until the weakest and the strongest have these shares of that chance.
const WEAKEST_SHARE: f32 = 0.6;
const STRONGEST_SHARE: f32 = 0.15;
const STRONGEST: Rank = Rank::dan(7);
/// The range is the shortest that is at least this likely. The model is a little too sure of
/// itself, so such ranges hold four players in five.
const RANGE_CHANCE: f32 = 0.82;
/// A range with more steps than this between its ends says too little to be shown.
const WIDEST_RANGE: usize = 14;
/// A signal follows Student's t distribution, so that one odd game cannot rule a rank out.
const DEGREES_OF_FREEDOM: f32 = 7.0;
/// The correlation between the errors of two games by one person, whose style and server stay the
/// same. It is assumed: the games that were measured name no players.
const PERSONAL_CORRELATION: f32 = 0.3;

/// The rank of people who play such moves. It is shown as `12k (17k to 7k)`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RankEstimate {
    /// The player is as likely to be weaker than this as stronger.
    pub likeliest: Rank,
    /// The weak end of the range, which holds the recorded ranks of about four players in five.
    pub weakest: Rank,
    /// The strong end.
    pub strongest: Rank,
}

impl RankEstimate {
    /// One estimate for a person who played these colours in these games. Games that are each too
    /// thin for an estimate count too. None if even all of them leave the rank wide open.
    pub fn pooled<'a>(games: impl IntoIterator<Item = (&'a Review, Color)>) -> Option<Self> {
        let games: Vec<(Size, Evidence)> = games
            .into_iter()
            .filter_map(|(review, color)| Some((review.settings.size, review.evidence[color]?)))
            .collect();
        Self::from_evidence(&games)
    }

    pub(in crate::review) fn from_evidence(games: &[(Size, Evidence)]) -> Option<Self> {
        let chances = chances_of_ranks(games);
        let (first, last) = shortest_range(&chances)?;
        let mut below = 0.0;
        let median = chances.iter().position(|chance| {
            below += chance;
            below >= 0.5
        })?;
        (last - first <= WIDEST_RANGE).then(|| Self {
            likeliest: rank_at(median),
            weakest: rank_at(first),
            strongest: rank_at(last),
        })
    }
}

impl fmt::Display for RankEstimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            likeliest,
            weakest,
            strongest,
        } = self;
        write!(f, "{likeliest} ({weakest} to {strongest})")
    }
}

fn rank_at(steps: usize) -> Rank {
    Rank::WEAKEST.raised(steps as i8)
}

/// The posterior, from the weakest rank up.
fn chances_of_ranks(games: &[(Size, Evidence)]) -> Vec<f32> {
    // Kish's design effect: correlated games are worth fewer independent ones.
    let design_effect = 1.0 + PERSONAL_CORRELATION * games.len().saturating_sub(1) as f32;
    let log_posterior = |rank: Rank| -> f32 {
        let of_game = |&(size, evidence): &(Size, Evidence)| log_likelihood(size, evidence, rank);
        games.iter().map(of_game).sum::<f32>() / design_effect + logf(prior(rank))
    };
    let steps = STRONGEST.steps_above(Rank::WEAKEST) as usize;
    let logs: Vec<f32> = (0..=steps).map(rank_at).map(log_posterior).collect();

    // Only the ratios matter. Taken against the greatest, they do not all underflow.
    let greatest = logs.iter().copied().fold(f32::MIN, f32::max);
    let weights: Vec<f32> = logs.iter().map(|log| expf(log - greatest)).collect();
    let total: f32 = weights.iter().sum();
    weights.iter().map(|weight| weight / total).collect()
}

/// Up to a factor.
fn prior(rank: Rank) -> f32 {
    let (common, rarest, share) = if rank < *COMMON_RANKS.start() {
        (*COMMON_RANKS.start(), Rank::WEAKEST, WEAKEST_SHARE)
    } else {
        (*COMMON_RANKS.end(), STRONGEST, STRONGEST_SHARE)
    };
    let rarity = (rank.steps_above(common) / rarest.steps_above(common)).max(0.0);
    1.0 + (share - 1.0) * rarity
}

/// Up to a constant.
fn log_likelihood(size: Size, evidence: Evidence, rank: Rank) -> f32 {
    let (mean, deviation) = signals::expected(size, rank, evidence.moves);
    let scale = deviation * (1.0 - 2.0 / DEGREES_OF_FREEDOM).sqrt();
    let miss = (signals::within_reach(size, evidence.signal) - mean) / scale;
    -(DEGREES_OF_FREEDOM + 1.0) / 2.0 * logf(1.0 + miss * miss / DEGREES_OF_FREEDOM) - logf(scale)
}

/// The first and last index of the likeliest among the shortest runs that reach [`RANGE_CHANCE`].
fn shortest_range(chances: &[f32]) -> Option<(usize, usize)> {
    (1..=chances.len()).find_map(|length| {
        let (first, chance) = chances
            .windows(length)
            .map(|run| run.iter().sum::<f32>())
            .enumerate()
            .max_by(|(_, one), (_, other)| one.total_cmp(other))?;
        (chance >= RANGE_CHANCE).then_some((first, first + length - 1))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A game with just the signal that is expected of this rank.
    fn typical(side: u8, rank: Rank, moves: usize) -> (Size, Evidence) {
        let size: Size = side.to_string().parse().unwrap();
        let (signal, _) = signals::expected(size, rank, moves);
        (size, Evidence { moves, signal })
    }

    fn width(games: &[(Size, Evidence)]) -> f32 {
        let estimate = RankEstimate::from_evidence(games).unwrap();
        estimate.strongest.steps_above(estimate.weakest)
    }

    #[test]
    fn typical_games_give_their_rank() {
        for rank in [Rank::kyu(24), Rank::kyu(12), Rank::kyu(6), Rank::dan(1)] {
            let estimate = RankEstimate::from_evidence(&[typical(19, rank, 120); 5]).unwrap();
            assert!(
                (estimate.weakest..=estimate.strongest).contains(&rank),
                "{rank}: {estimate}"
            );
            assert!(
                estimate.likeliest.steps_above(rank).abs() <= 2.0,
                "{rank}: {estimate}"
            );
        }
    }

    #[test]
    fn more_games_narrow_the_range_but_never_to_one_rank() {
        let game = typical(19, Rank::kyu(8), 120);
        assert!(width(&[game; 5]) < width(&[game]));
        assert!(width(&[game; 1000]) >= 4.0);
    }

    #[test]
    fn games_that_are_too_thin_alone_give_a_rank_together() {
        let game = typical(9, Rank::kyu(9), 15);
        assert_eq!(RankEstimate::from_evidence(&[]), None);
        assert_eq!(RankEstimate::from_evidence(&[game]), None);
        assert!(RankEstimate::from_evidence(&[game; 20]).is_some());
    }

    #[test]
    fn a_signal_far_above_any_peoples_gives_a_dan_rank() {
        let (size, mut evidence) = typical(19, Rank::dan(5), 120);
        evidence.signal += 3.0;
        let estimate = RankEstimate::from_evidence(&[(size, evidence)]).unwrap();
        assert!(estimate.likeliest >= Rank::dan(2), "{estimate}");
    }

    #[test]
    fn one_wild_game_does_not_outweigh_the_rest() {
        let mut games = [typical(19, Rank::kyu(5), 120); 6];
        games[0].1.signal = -50.0;
        let estimate = RankEstimate::from_evidence(&games).unwrap();
        assert!(estimate.likeliest.steps_above(Rank::kyu(5)).abs() <= 2.0);
    }
}
