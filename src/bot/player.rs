//! The bot.

use std::fmt;
use std::ops::ControlFlow;

use super::clock::{USUAL_LAG, allowance};
use super::control::Control;
use super::level::Level;
use super::options::Options;
use super::rank::Rank;
use super::seeding::LastGame;
use super::strength::Strength;
use super::thinker::Thinker;
use super::turn::{Circumstances, DeadStones, Decision, SearchState, Turn, Watch};
use crate::board::{Color, Size};
use crate::game::{Game, GameResult, Marks};
use crate::judge::{self, Effort, Judgement};
use crate::net::{Network, Position};
use crate::platform;
use crate::search::{Cancelled, Limits, Restriction, Role, Scheduler, Search, SearchOptions};

/// What a move may need from the network when the clock allows no search: its own position, and at
/// the end of a game a quick judgement and a look at each kind of move that may be left.
const LEAST_EVALUATIONS: u32 = 10;

/// A player and a judge. It keeps no game of its own, so one bot can serve any number of them.
///
/// Unless it has been given a seed, it draws a new one whenever it is asked to move in another game
/// than the last, so that games differ. For games that can be replayed, call [`Self::set_seed`] with
/// each game's own number before each of its moves, as with [`Self::set_strength`].
pub struct Bot {
    options: Options,
    seed: u64,
    last_game: LastGame,
    main: Thinker,
    /// With the embedded network, if the main one is another.
    fallback: Option<Thinker>,
}

impl Default for Bot {
    fn default() -> Self {
        Self::new(Options::default())
    }
}

impl fmt::Debug for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bot")
            .field("options", &self.options)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}

impl Bot {
    /// A bot that is ready for its first game.
    pub fn new(options: Options) -> Self {
        let scheduler = options.new_scheduler();
        Self::with_scheduler(options, scheduler)
    }

    /// Another bot with the same options, which shares this one's networks, threads and cache of
    /// evaluations, and so takes next to no memory. Neither changes the other's moves.
    #[must_use]
    pub fn sibling(&self) -> Self {
        Self::with_scheduler(self.options.clone(), self.scheduler())
    }

    /// The networks are the scheduler's, whatever the options say.
    pub(crate) fn with_scheduler(mut options: Options, scheduler: Scheduler) -> Self {
        options.strength = options.strength.within_reach();
        let needs_fallback = !options.network.shares_weights_with(&Network::embedded());
        let mut bot = Self {
            options,
            seed: 0,
            last_game: LastGame::default(),
            fallback: needs_fallback.then(|| Thinker::new(scheduler.with_role(Role::Fallback))),
            main: Thinker::new(scheduler),
        };
        bot.new_game();
        bot
    }

    /// Draws a new seed, unless one was given.
    pub fn new_game(&mut self) {
        self.seed = self.options.seed.unwrap_or_else(platform::random_seed);
        self.last_game = LastGame::default();
        self.forget_trees();
        tracing::debug!(seed = self.seed, "new game");
    }

    /// What the bot was made from, with any changes since.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The seed of the current game.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Uses this seed from now on, in later games too.
    pub fn set_seed(&mut self, seed: u64) {
        self.options.seed = Some(seed);
        self.new_game();
    }

    /// How strongly the bot plays.
    pub fn strength(&self) -> Strength {
        self.options.strength
    }

    /// Changes the strength from the next move on.
    pub fn set_strength(&mut self, strength: Strength) {
        self.options.strength = strength.within_reach();
    }

    /// The rank that the bot plays like, which levels 1 to 6 have too.
    pub fn rank(&self) -> Option<Rank> {
        self.strength().rank()
    }

    /// The level, if the strength was given as one.
    pub fn level(&self) -> Option<Level> {
        self.strength().level()
    }

    /// Decides on a move for `color`, whether or not it is its turn. The game does not change.
    pub fn choose(&mut self, game: &Game, color: Color) -> Decision {
        self.turn_to(game);
        let mut never_stop = |_: &Search, _| ControlFlow::Continue(());
        self.decide(game, color, Circumstances::default(), &mut never_stop)
    }

    /// As [`Self::choose`], with a deadline, a way to cancel or a listener for progress.
    pub fn choose_with(
        &mut self,
        game: &Game,
        color: Color,
        control: Control<'_>,
    ) -> Result<Decision, Cancelled> {
        self.turn_to(game);
        self.choose_in_same_game(game, color, control)
    }

    fn turn_to(&mut self, game: &Game) {
        if self.options.seed.is_none() && self.last_game.changes_to(game) {
            self.seed = platform::random_seed();
            self.forget_trees();
        }
    }

    /// As [`Self::choose_with`], for a caller that calls [`Self::new_game`] itself.
    pub(crate) fn choose_in_same_game(
        &mut self,
        game: &Game,
        color: Color,
        mut control: Control<'_>,
    ) -> Result<Decision, Cancelled> {
        control.check_cancelled()?;
        let empty_points = game.board().empty_points().len();
        let share_of = |clock| allowance(clock, empty_points, USUAL_LAG);
        let circumstances = Circumstances {
            allowance: control.clock.as_ref().map(share_of),
            ceiling: control.ceiling,
            cancel: control.cancel.clone(),
            ..Circumstances::default()
        };
        let mut report = |search: &Search, state| {
            if let SearchState::Running { max_visits } = state {
                control.report(search.visits().into(), max_visits.map(u64::from));
            }
            ControlFlow::Continue(())
        };
        let decision = self.decide(game, color, circumstances, &mut report);
        control.check_cancelled()?;
        Ok(decision)
    }

    /// Judges the position as it stands. The answer depends on the stones and the network, not on
    /// the level or the seed.
    pub fn judge(&mut self, game: &Game) -> Judgement {
        let suicide = game.settings().rule_set().suicide_rule();
        let Thinker {
            judge, scheduler, ..
        } = &mut self.main;
        judge.judge(scheduler, game.board(), suicide, Effort::Full, None)
    }

    /// Counts the game exactly, with the agreed marks if there are any and otherwise with the bot's
    /// own.
    ///
    /// A game that is unfinished has no winner. Its result says so, and has an
    /// [`estimate`](GameResult::estimate). [`Game::count`] counts any position as it stands.
    pub fn count(&mut self, game: &Game) -> GameResult {
        if let Some(marks) = game.agreed_marks() {
            return game.count_marks(marks);
        }
        let judgement = self.judge(game);
        judge::count_or_estimate(&self.main.scheduler, game, &judgement)
    }

    /// The agreed marks, or else the bot's own.
    pub(crate) fn final_marks(&mut self, game: &Game) -> Marks {
        game.agreed_marks()
            .unwrap_or_else(|| self.judge(game).marks())
    }

    /// Every move starts here: this settles the strength, the network and the rules that it is
    /// chosen with, and [`Thinker::decide`] does the rest.
    pub(crate) fn decide(
        &mut self,
        game: &Game,
        color: Color,
        circumstances: Circumstances,
        watch: Watch<'_>,
    ) -> Decision {
        let usual_strength = circumstances.strength.unwrap_or(self.options.strength);
        let mut strength = usual_strength.as_played();
        // Play resumes when a player rejects the other's marks of dead stones: here by a dispute,
        // and on KGS by a request to clean up.
        if game.disputes() > 0 || circumstances.dead_stones == DeadStones::MustGo {
            strength = strength.after_dispute();
        }

        // The ranks are calibrated with the embedded network, and no clock is too short for it.
        let least_time = LEAST_EVALUATIONS * self.main.scheduler.pace(game.settings().size);
        let is_too_slow = circumstances
            .allowance
            .is_some_and(|allowance| allowance < least_time);
        let needs_embedded = is_too_slow || usual_strength.rank().is_some();
        let thinker = match &mut self.fallback {
            Some(fallback) if needs_embedded => fallback,
            _ => &mut self.main,
        };

        // A game allows three disputes. After that the players are deadlocked, and the next two
        // passes are counted by area with every stone alive, so the bot plays for that count.
        let deadlocked = (!game.has_disputes_left()).then(|| game.under_deadlock_rules());
        let turn = Turn {
            game: deadlocked.as_ref().unwrap_or(game),
            color,
            options: &self.options,
            strength,
            seed: self.seed,
            circumstances,
            start: platform::now(),
        };
        thinker.decide(&turn, watch)
    }

    /// Goes on with the last move's search while the opponent thinks, until `is_wanted` says no. A
    /// level below the top stops at its usual visits, so it gains time by this, and no strength.
    pub(crate) fn ponder(
        &mut self,
        game: &Game,
        mut limits: Limits,
        mut is_wanted: impl FnMut() -> bool,
    ) {
        let Some(earlier) = self.main.earlier.take() else {
            return;
        };
        let of_level = match self.strength().as_played().level() {
            Some(Level::TOP) | None => None,
            Some(level) => level.visits(),
        };
        let options = SearchOptions {
            weighs_pass: false,
            restrictions: Vec::new(),
            ..earlier.options().clone()
        };
        let position = Position::of_game(game, game.turn());
        let search = self.main.scheduler.start(position, options, Some(earlier));
        // Commands between the moves interrupt pondering, and its playouts count across them.
        let inherited = *self
            .main
            .visits_before_pondering
            .get_or_insert(search.visits());
        let caps = self.options.tuning.pondering;
        let by_playouts = caps.playouts.map(|most| most.saturating_add(inherited));
        limits.visits = [of_level, caps.visits, by_playouts]
            .into_iter()
            .flatten()
            .min();
        let watch = |_: &Search| {
            if is_wanted() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        self.main.earlier = Some(self.main.scheduler.run(search, limits, watch));
    }

    /// For a search at full strength over every legal move.
    pub(crate) fn analysis_options(&self, mover: Color) -> SearchOptions {
        self.options.tuning.analysis_options(self.seed, mover)
    }

    /// Give the search back to [`Self::keep`] to have its tree reused.
    pub(crate) fn start_analysis(
        &mut self,
        game: &Game,
        color: Color,
        restrictions: Vec<Restriction>,
    ) -> Search {
        let options = SearchOptions {
            restrictions,
            ..self.analysis_options(color)
        };
        let earlier = self.main.earlier.take();
        self.main
            .scheduler
            .start(Position::of_game(game, color), options, earlier)
    }

    pub(crate) fn keep(&mut self, search: Search) {
        self.main.earlier = Some(search);
    }

    /// A handle on the main network.
    pub(crate) fn scheduler(&self) -> Scheduler {
        self.main.scheduler.clone()
    }

    /// Takes over the options that can change during a game: the threads, whether to resign, and
    /// the tuning.
    pub(crate) fn retune(&mut self, options: &Options) {
        self.options.threads = options.threads;
        self.options.resigns = options.resigns;
        self.options.tuning = options.tuning;
        self.main.scheduler.set_threads(options.threads);
    }

    fn forget_trees(&mut self) {
        self.main.earlier = None;
        if let Some(fallback) = &mut self.fallback {
            fallback.earlier = None;
        }
    }

    /// Drops the tree and the cached evaluations.
    pub(crate) fn clear_cache(&mut self) {
        self.forget_trees();
        self.main.scheduler.clear_cache();
    }

    /// Does now what the first move on this board would otherwise do on the clock.
    pub(crate) fn prepare(&self, size: Size) {
        self.main.scheduler.prepare(size);
        if let Some(fallback) = &self.fallback {
            fallback.scheduler.prepare(size);
        }
        if self.rank().is_some() {
            self.prepare_human_network(size);
        }
    }

    pub(crate) fn prepare_human_network(&self, size: Size) {
        self.main.scheduler.with_role(Role::Human).prepare(size);
    }
}
