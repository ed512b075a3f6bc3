//! The course of one decision.
//!
//! 1. The network evaluates the position. That shows whether the bot needs encouragement in a
//!    handicap game ([`handicap`]) and whether the end of the game is near ([`ending`]).
//! 2. A human-like strength draws its move from what people play ([`imitation`]).
//! 3. The main search runs within its [`Budget`]. If step 2 found a move and the end is not near,
//!    there is nothing to search for, and it stops at the root.
//! 4. If step 2 gave no move, one is taken from the search ([`choice`]).
//! 5. If the end is near, or the move is a pass or spoils an eye, the passing rule confirms it or
//!    gives another ([`ending`]).
//! 6. In a hopeless game, resigning takes the place of any move but a pass ([`resigning`]).
//!
//! A caller that bars some moves, as GTP's `avoid` does, gets the search's own choice: steps 2 and
//! 5 are skipped.
//!
//! Chance comes from one generator, seeded by the bot's seed and the game so far, so the same game
//! gets the same move even after an `undo`.

use std::ops::ControlFlow;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::budget::Budget;
use super::ending::Ending;
use super::imitation::Imitation;
use super::turn::{Decision, SearchState, Turn, Watch};
use super::{choice, ending, handicap, resigning, search_factor};
use crate::board::{Move, mix};
use crate::judge::Judge;
use crate::net::Position;
use crate::search::{Limits, Scheduler, Search, SearchOptions};

/// What the bot keeps between moves for one network.
pub(super) struct Thinker {
    pub scheduler: Scheduler,
    pub judge: Judge,
    /// The last search, for the next to build on. A reused tree changes the move, so it is kept
    /// only where play is not reproducible anyway: on a time limit, or when pondering.
    pub earlier: Option<Search>,
    /// The visits that pondering inherited from the last move, once it has begun.
    pub visits_before_pondering: Option<u32>,
}

impl Thinker {
    pub fn new(scheduler: Scheduler) -> Self {
        Self {
            scheduler,
            judge: Judge::default(),
            earlier: None,
            visits_before_pondering: None,
        }
    }

    pub fn decide(&mut self, turn: &Turn<'_>, watch: Watch<'_>) -> Decision {
        let scheduler = self
            .scheduler
            .with_cancel(turn.circumstances.cancel.clone());
        let position = Position::of_game(turn.game, turn.color);
        let mut rng = ChaCha8Rng::seed_from_u64(mix(turn.seed, position.path_key()));
        let mut budget = Budget::of(turn);

        let temperature = turn.options.tuning.temperature;
        let imitated_rank = turn.strength.rank();
        let ponders = turn.circumstances.will_ponder && imitated_rank.is_none();
        let reuses_trees = budget.is_limited_by_time() || ponders;
        let earlier = self.earlier.take().filter(|_| reuses_trees);
        let (search, is_end_near) = start_search(&scheduler, turn, position, earlier);

        // Imitation and the passing rule know nothing of barred moves, so with any the search
        // decides alone.
        let imitated_move = match imitated_rank {
            Some(rank) if !turn.is_restricted() => Imitation::new(
                &scheduler,
                &search,
                budget.deadline(),
            )
            .choose(rank, temperature, &mut rng),
            _ => None,
        };
        if imitated_move.is_some() && !is_end_near {
            budget.skip_search(turn.circumstances.is_reported);
        }
        let mut limits = Limits {
            batch_time: turn.circumstances.batch_time,
            ..budget.limits(&search, is_end_near)
        };
        // A free draw needs the figures of all the moves, and not only to know the best.
        limits.ends_when_decided &= search.options().human.is_none()
            && temperature.at(&search).is_none_or(|given| given == 0.0);
        let limits = search_factor::shorten(limits, turn, &search, &scheduler);
        let search = run_search(&scheduler, search, limits, &mut budget, watch);

        let mut choice = imitated_move.unwrap_or_else(|| {
            choice::from_search(
                &search,
                turn.strength.governing_level(),
                temperature,
                &mut rng,
            )
        });
        // The network takes the opponent for a good player, and so misjudges a game with a copier.
        let breaks_mirror = imitated_move.is_none() && search.is_mirror_breaker(choice);
        let is_settled = turn.is_restricted() || breaks_mirror;
        if !is_settled && ending::needs_checking(search.position(), choice, is_end_near) {
            let ending = Ending::new(&scheduler, turn.game, &search, &budget);
            choice = ending.choose(choice, turn.dead_stones(), &mut self.judge);
        }
        let root = search.report().summary();
        tracing::debug!(
            color = %turn.color,
            %choice,
            visits = root.visits,
            win_rate = root.win_rate,
            lead = root.lead,
            "chose"
        );

        let resigns = turn.may_resign()
            && choice != Move::Pass
            && !breaks_mirror
            && resigning::is_hopeless(turn, &search, &scheduler);
        self.earlier = reuses_trees.then_some(search);
        self.visits_before_pondering = None;
        if resigns {
            Decision::Resign
        } else {
            Decision::Play(choice)
        }
    }
}

/// Evaluates the root, and settles the options that depend on what the network sees there. Returns
/// the search, and whether the end of the game is near.
fn start_search(
    scheduler: &Scheduler,
    turn: &Turn<'_>,
    position: Position,
    earlier: Option<Search>,
) -> (Search, bool) {
    let tuning = turn.options.tuning;
    let mut options = SearchOptions {
        restrictions: turn.circumstances.restrictions.clone(),
        breaks_mirror: tuning.anti_mirror.in_play,
        // A level or a rank has a style of its own.
        human: tuning
            .human
            .filter(|_| turn.strength.governing_level().is_none()),
        ..tuning.search_options(turn.seed, tuning.root_in_play)
    };
    let per_point = tuning.handicap_advantage.per_point;
    options.white_advantage = match tuning.advantage {
        Some(advantage) if per_point == 0.0 => advantage.for_white(turn.color),
        _ => {
            let between_equals = scheduler.evaluate_root(&position, &options);
            handicap::white_advantage(turn.game, turn.color, between_equals.values.win, per_point)
        }
    };
    // The advantage is one of the network's inputs. Where it is 0, this comes from the cache.
    let evaluation = scheduler.evaluate_root(&position, &options);
    let is_end_near = ending::is_near(&position, &evaluation);
    // The passing rule compares moves with the pass, so the search must try it.
    options.weighs_pass = is_end_near;
    (
        Search::new(position, options, evaluation, earlier),
        is_end_near,
    )
}

/// If `watch` stops the search, the move is wanted at once, and the budget is left with no time.
fn run_search(
    scheduler: &Scheduler,
    search: Search,
    limits: Limits,
    budget: &mut Budget,
    watch: Watch<'_>,
) -> Search {
    let running = SearchState::Running {
        max_visits: limits.visits,
    };
    let search = scheduler.run(search, limits, |search| {
        if watch(search, running).is_break() {
            budget.expire();
            ControlFlow::Break(())
        } else if budget.is_won_already(search) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    _ = watch(&search, SearchState::Done);
    search
}
