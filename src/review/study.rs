//! Which mistakes are most worth a player's study: the few that would give back the most points.
//!
//! That is a mistake's loss, times the chance that a somewhat stronger player avoids it. The
//! human-style network gives that chance, as the odds of a sound move against the move played.

use super::findings::Review;
use super::mistake::Mistake;
use super::pacing::Pacer;
use super::ranks::chance_of;
use super::walk::Walk;
use crate::board::{ByColor, Color, Move};
use crate::bot::{Cancelled, Rank};
use crate::game::Game;
use crate::search::Scheduler;

/// How much stronger that player is.
const RANKS_STRONGER: i8 = 4;
/// For a player whose rank is neither known nor estimated.
const USUAL_RANK: Rank = Rank::kyu(10);
/// A move is sound if it loses no more than this part of what the mistake did.
const SOUND_LOSS_FRACTION: f32 = 0.35;
/// The human-style network does not read, so it can repeat a blunder that a moment's reading would
/// prevent. Every mistake is taken to be at least this avoidable.
const LEAST_CHANCE_TO_AVOID: f32 = 0.3;
const MOST_PER_PLAYER: usize = 3;
/// A mistake is chosen only if it gives back this part of what the player's first choice does.
const LEAST_PART_OF_FIRST: f32 = 2.0 / 3.0;
/// The board as it is, neither turned nor mirrored.
const SYMMETRY: u8 = 0;

/// The indices of those mistakes, in the order of the game. A player's rank is the one in
/// `known_ranks`, or else the estimate. It takes one evaluation off the plan for each mistake.
pub(super) fn worth_study(
    scheduler: &Scheduler,
    game: &Game,
    review: &Review,
    known_ranks: ByColor<Option<Rank>>,
    pacer: &mut Pacer<'_>,
) -> Result<Vec<usize>, Cancelled> {
    let listed = review.mistakes.iter();
    let mut mistakes: Vec<&Mistake> = listed.filter_map(|&index| review.mistake(index)).collect();
    mistakes.sort_unstable_by_key(|mistake| mistake.index);

    let mut walk = Walk::new(game);
    let mut worths = ByColor::<Vec<(usize, f32)>>::default();
    for mistake in mistakes {
        let color = review.mover(mistake.index);
        if pacer.is_out_of_time() {
            pacer.cut_short();
        } else {
            let estimated_rank = review.ranks[color].map(|estimate| estimate.likeliest);
            let rank = known_ranks[color].or(estimated_rank).unwrap_or(USUAL_RANK);
            let stronger = rank.raised(RANKS_STRONGER).profile();
            let position = walk.position_before(mistake.index);
            let policy = scheduler.human_policy(stronger, &position, SYMMETRY);
            let worth = mistake.loss * chance_to_avoid(&policy, mistake, color);
            worths[color].push((mistake.index, worth));
        }
        pacer.advance(1)?;
    }
    let mut to_study = Color::BOTH.map(|color| choose(&worths[color])).concat();
    to_study.sort_unstable();
    Ok(to_study)
}

/// For a player with this policy.
fn chance_to_avoid(policy: &[(Move, f32)], mistake: &Mistake, color: Color) -> f32 {
    let greatest_sound_loss = SOUND_LOSS_FRACTION * mistake.loss;
    let sound_moves: Vec<Move> = std::iter::once(&mistake.better)
        .chain(&mistake.others)
        .filter(|line| mistake.shortfall(line, color) <= greatest_sound_loss)
        .map(|line| line.first())
        .collect();
    let sound = chance_of(policy, |choice| sound_moves.contains(&choice));
    let played = chance_of(policy, |choice| choice == mistake.played.first());
    let chance = sound / (sound + played).max(f32::MIN_POSITIVE);
    chance.max(LEAST_CHANCE_TO_AVOID)
}

/// Picks from one player's mistakes, each given as its index and the points it would give back.
fn choose(worths: &[(usize, f32)]) -> Vec<usize> {
    let mut by_worth = worths.to_vec();
    by_worth.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    let least_worth = by_worth
        .first()
        .map_or(0.0, |&(_, worth)| LEAST_PART_OF_FIRST * worth);
    // A star on most of a short list would choose nothing.
    let most = MOST_PER_PLAYER.min(by_worth.len().div_ceil(2));
    by_worth.truncate(most);
    by_worth.retain(|&(_, worth)| worth >= least_worth);
    by_worth.into_iter().map(|(index, _)| index).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(worths: &[f32]) -> Vec<usize> {
        choose(&worths.iter().copied().enumerate().collect::<Vec<_>>())
    }

    #[test]
    fn of_many_like_mistakes_only_three_are_chosen() {
        assert_eq!(chosen(&[7.0, 8.0, 9.0, 7.5, 8.5, 7.0, 7.0, 7.0]), [2, 4, 1]);
        assert_eq!(chosen(&[8.0, 9.0]), [1]);
        assert!(chosen(&[]).is_empty());
    }

    #[test]
    fn a_huge_blunder_is_chosen_even_if_stronger_players_make_it_too() {
        let blunder = 85.0 * LEAST_CHANCE_TO_AVOID;
        assert_eq!(chosen(&[14.0, 12.0, blunder, 11.0, 9.0]), [2]);
    }
}
