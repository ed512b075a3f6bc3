//! Runs a review: plans its passes over the game, and searches their positions.

use std::ops::Range;
use std::time::Duration;

use super::findings::{Review, ReviewedPosition};
use super::options::ReviewOptions;
use super::pacing::Pacer;
use super::walk::{Walk, edits_after_moves};
use super::{listing, problem, ranks, study};
use crate::board::{ByColor, Color};
use crate::bot::{Bot, Cancelled, Control};
use crate::game::Game;
use crate::net::Position;
use crate::platform;
use crate::search::{Analysis, Detail, Limits, Scheduler, Search, SearchOptions};
use crate::solve::{Adviser, Budget, is_set_problem};

/// The visits of the first look, with the embedded network and with one that costs many times as
/// much.
const USUAL_VISITS: u32 = 24;
const LARGE_NETWORK_VISITS: u32 = 6;
const LARGE_NETWORK_WEIGHTS: usize = 5_000_000;
/// The effort of the later looks, in multiples of the first's.
const CLOSER_EFFORT: u32 = 3;
const CLOSEST_EFFORT: u32 = 10;
/// Widens the closest look, so that the second and third best moves get enough visits to be shown.
const CLOSEST_ROOT_NOISE: f32 = 0.05;

const VARIATION_LENGTH: usize = 8;
/// Searches run side by side, so that even their first batches keep the threads busy.
const SIDE_BY_SIDE: usize = 8;
/// Searches of more visits than this, or on a time limit, run alone: their trees may be large.
const SIDE_BY_SIDE_VISITS: u32 = 10_000;

impl Review {
    /// Searches every position at full strength, with the bot's networks, seed and threads.
    pub fn new(bot: &Bot, game: &Game, options: &ReviewOptions) -> Self {
        Self::with_control(bot, game, options, Control::new())
            .expect("there is no token to cancel it")
    }

    /// As [`Self::new`], with a deadline, a way to cancel or a listener for progress.
    ///
    /// The time until a deadline is shared evenly over the game and the passes. If any search needs
    /// more than its share, the review is marked as [`cut_short`](Self::cut_short). The shares
    /// allow for the most work that there could be, so that can happen with some time to spare.
    /// However near the deadline, each position gets one evaluation, so that the review is whole.
    ///
    /// Progress is counted in planned evaluations. Its total is known from the start, and is
    /// reached at the end.
    pub fn with_control(
        bot: &Bot,
        game: &Game,
        options: &ReviewOptions,
        control: Control<'_>,
    ) -> Result<Self, Cancelled> {
        control.check_cancelled()?;
        let plan = Plan::new(bot, game, options);
        let reviewer = Reviewer {
            game,
            network: bot.options().network.name().to_owned(),
            scheduler: bot.scheduler().with_cancel(control.cancel.clone()),
            search_options: bot.analysis_options(Color::Black),
            adviser: bot.adviser(&control),
            solver_budget: control.budget(u64::MAX),
            pacer: Pacer::new(control, plan.work()),
        };
        reviewer.review(&plan, options)
    }
}

/// All that a review will do at most.
struct Plan {
    moves_in_game: usize,
    reviewed: Range<usize>,
    /// How many mistakes to list.
    listed: usize,
    first_look: Look,
    closer_looks: [Look; 2],
}

/// One pass, which searches the positions before and after some of the moves.
#[derive(Clone, Copy)]
struct Look {
    max_moves: usize,
    max_positions: usize,
    /// For each position. If `time` takes their place, they are only a measure of the work.
    visits: u32,
    time: Option<Duration>,
    root_noise: Option<f32>,
}

impl Plan {
    fn new(bot: &Bot, game: &Game, options: &ReviewOptions) -> Self {
        let moves_in_game = game.moves().count();
        let end = options.moves.end.min(moves_in_game);
        let reviewed = options.moves.start.min(end)..end;
        let listed = options.mistakes.min(reviewed.len());

        let usual_visits = if bot.options().network.weights() > LARGE_NETWORK_WEIGHTS {
            LARGE_NETWORK_VISITS
        } else {
            USUAL_VISITS
        };
        let visits = options.visits.unwrap_or(usual_visits).max(1);
        let look = |max_moves: usize, effort: u32| Look {
            max_moves,
            // Moves in a row share the position between them.
            max_positions: (2 * max_moves).min(reviewed.len() + 1),
            visits: visits.saturating_mul(effort),
            time: options.time.map(|time| time.saturating_mul(effort)),
            root_noise: None,
        };
        let first_look = look(reviewed.len(), 1);
        // A closer look clears some suspects, so each takes in more moves than are to be listed.
        let closer_look = look(3 * listed, CLOSER_EFFORT);
        let closest_look = Look {
            root_noise: Some(CLOSEST_ROOT_NOISE),
            ..look(listed + listed.div_ceil(3), CLOSEST_EFFORT)
        };
        Self {
            moves_in_game,
            reviewed,
            listed,
            first_look,
            closer_looks: [closer_look, closest_look],
        }
    }

    /// In evaluations.
    fn work(&self) -> u64 {
        let glance = self.moves_in_game as u64 + 1;
        let mut looks = self.first_look.work(self.first_look.max_positions);
        for look in self.closer_looks {
            looks += look.work(look.max_positions);
        }
        let study = self.listed as u64;
        glance + looks + ranks::planned_work(self.moves_in_game) + study
    }
}

impl Look {
    fn work(self, positions: usize) -> u64 {
        positions as u64 * u64::from(self.visits)
    }

    fn side_by_side(self) -> usize {
        if self.time.is_none() && self.visits <= SIDE_BY_SIDE_VISITS {
            SIDE_BY_SIDE
        } else {
            1
        }
    }
}

struct Reviewer<'a> {
    game: &'a Game,
    network: String,
    scheduler: Scheduler,
    search_options: SearchOptions,
    adviser: Adviser,
    solver_budget: Budget,
    pacer: Pacer<'a>,
}

impl Reviewer<'_> {
    fn review(mut self, plan: &Plan, options: &ReviewOptions) -> Result<Review, Cancelled> {
        let game = self.game;
        let mut review = Review {
            settings: game.settings(),
            moves: game.moves().collect(),
            reviewed: plan.reviewed.clone(),
            positions: self.glance(plan.moves_in_game)?,
            mistakes: Vec::new(),
            to_study: Vec::new(),
            ranks: ByColor::default(),
            cut_short: false,
            is_problem: false,
            network: self.network.clone(),
            edited: edits_after_moves(game),
            details: Vec::new(),
        };

        // Both players get their losses, but only the chosen one's moves can be mistakes.
        let reviewed: Vec<usize> = plan.reviewed.clone().collect();
        let mut candidates = reviewed.clone();
        candidates.retain(|&index| {
            options
                .color
                .is_none_or(|color| review.mover(index) == color)
        });

        review.is_problem = is_set_problem(game)
            && problem::judge(&mut review, &self.adviser, &mut self.solver_budget);
        if review.is_problem {
            listing::list(&mut review, &candidates, plan.listed);
            review.cut_short = self.solver_budget.is_spent();
            self.pacer
                .advance(plan.work() - review.positions.len() as u64)?;
            return Ok(review);
        }

        self.look_at(&reviewed, plan.first_look, &mut review)?;
        let mut suspects = candidates.clone();
        for look in plan.closer_looks {
            suspects = listing::costliest(&review, &suspects, look.max_moves);
            self.look_at(&suspects, look, &mut review)?;
        }
        listing::list(&mut review, &candidates, plan.listed);
        // The reasons of `review.details` are to be filled in here.

        let pacer = &mut self.pacer;
        review.ranks = ranks::estimate(&self.scheduler, game, pacer)?;
        review.to_study = study::worth_study(&self.scheduler, game, &review, options.ranks, pacer)?;
        let unused_study = plan.listed - review.mistakes.len();
        pacer.advance(unused_study as u64)?;
        review.cut_short = pacer.is_cut_short();
        Ok(review)
    }

    /// The network's own evaluation of every position, whatever the deadline.
    fn glance(&mut self, moves_in_game: usize) -> Result<Vec<ReviewedPosition>, Cancelled> {
        let indices: Vec<usize> = (0..=moves_in_game).collect();
        let mut walk = Walk::new(self.game);
        let mut glanced = Vec::new();
        for group in indices.chunks(SIDE_BY_SIDE) {
            let positions = positions_before(group, &mut walk);
            let searches =
                self.scheduler
                    .search_all(positions, &self.search_options, Limits::visits(1));
            glanced.extend(searches.iter().map(reviewed_position));
            self.pacer.advance(group.len() as u64)?;
        }
        Ok(glanced)
    }

    /// Searches the positions before and after the moves with these indices.
    fn look_at(
        &mut self,
        moves: &[usize],
        look: Look,
        review: &mut Review,
    ) -> Result<(), Cancelled> {
        let mut indices: Vec<usize> = moves.iter().flat_map(|&index| [index, index + 1]).collect();
        indices.sort_unstable();
        indices.dedup();
        // The plan allowed for as many positions as there could be. Giving up the rest at once
        // leaves their time to the others.
        let unused_positions = look.max_positions - indices.len();
        self.pacer.advance(look.work(unused_positions))?;

        let mut walk = Walk::new(self.game);
        for group in indices.chunks(look.side_by_side()) {
            let searches = self.search(positions_before(group, &mut walk), look);
            self.pacer.advance(look.work(group.len()))?;
            for (&index, search) in group.iter().zip(&searches) {
                // Short of time, a later look may see less than an earlier one did.
                let known = &mut review.positions[index];
                if search.visits() >= known.analysis.visits {
                    *known = reviewed_position(search);
                }
            }
        }
        Ok(())
    }

    /// Searches the positions side by side, within their share of the time. Once the time is out,
    /// it returns no searches.
    fn search(&mut self, positions: Vec<Position>, look: Look) -> Vec<Search> {
        if self.pacer.is_out_of_time() {
            self.pacer.cut_short();
            return Vec::new();
        }
        let mut options = self.search_options.clone();
        if let Some(noise) = look.root_noise {
            options.wide_root_noise = noise;
        }
        let mut limits = match look.time {
            Some(time) => Limits::default().until(platform::now().checked_add(time)),
            None => Limits::visits(look.visits),
        };
        let share_ends = self.pacer.deadline_for(look.work(positions.len()));
        let is_held_to_share = share_ends
            .is_some_and(|share_ends| limits.deadline.is_none_or(|own_end| share_ends < own_end));
        if is_held_to_share {
            limits.deadline = share_ends;
        }

        let searches = self.scheduler.search_all(positions, &options, limits);
        let is_complete = |search: &Search| {
            search.is_full() || limits.visits.is_some_and(|all| search.visits() >= all)
        };
        if is_held_to_share && !searches.iter().all(is_complete) {
            self.pacer.cut_short();
        }
        searches
    }
}

fn positions_before(indices: &[usize], walk: &mut Walk<'_>) -> Vec<Position> {
    indices
        .iter()
        .map(|&index| walk.position_before(index))
        .collect()
}

fn reviewed_position(search: &Search) -> ReviewedPosition {
    let mut detail = Detail::with_variations(VARIATION_LENGTH);
    detail.position_grids.ownership = true;
    ReviewedPosition {
        board: search.position().board().clone(),
        analysis: Analysis::of(search, detail).seen_by(Color::Black),
    }
}
