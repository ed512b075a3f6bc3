//! The bot, and the course of one decision.

use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::ending::nears_end;
use super::level::Method;
use super::thinking::{Budget, Watch, draw_move};
use super::{Judgement, Level, Options, Strength, casual, handicap};
use crate::board::{Color, Move, mix};
use crate::game::Game;
use crate::net::{Evaluator, Position};
use crate::search::{Candidate, Oracle, Restriction, Search, Terms};

/// What the bot does with its turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Decision {
    /// A move that is legal under every ko rule, or a pass.
    Play(Move),
    /// The game is hopeless.
    Resign,
}

/// The circumstances of one move.
#[derive(Debug, Clone, Default)]
pub(crate) struct Request {
    /// What the clock can spare, if one runs.
    pub allowance: Option<Duration>,
    /// Do not pass while a dead stone of the opponent stands.
    pub cleans_up: bool,
    pub restrictions: Vec<Restriction>,
}

/// A player and a judge. It keeps no game of its own, so one bot can serve any number of them.
pub struct Bot {
    pub(super) options: Options,
    pub(super) oracle: Oracle,
    seed: u64,
    /// Kept only from searches that were limited by time, since a reused tree changes the move.
    pub(super) earlier: Option<Search>,
    /// The latest judgement, and the key of its board.
    pub(super) judged: Option<(u64, Judgement)>,
}

impl Default for Bot {
    fn default() -> Self {
        Self::new(Options::default())
    }
}

impl std::fmt::Debug for Bot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Bot").field("options", &self.options).field("seed", &self.seed).finish_non_exhaustive()
    }
}

impl Bot {
    /// A bot that is ready for its first game.
    pub fn new(options: Options) -> Self {
        let oracle = Oracle::new(Evaluator::new(options.network.clone(), options.kernel, options.threads));
        let mut bot = Self { options, oracle, seed: 0, earlier: None, judged: None };
        bot.new_game();
        bot
    }

    /// Draws a new seed, unless one was given.
    pub fn new_game(&mut self) {
        // Drawn seeds fit the signed 32 bits that GTP tools expect.
        self.seed = self.options.seed.unwrap_or_else(|| rand::rng().random_range(0..1 << 31));
        self.earlier = None;
        tracing::debug!(seed = self.seed, "new game");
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
        self.options.strength = strength;
    }

    /// The level, unless the bot searches by visits or by time.
    pub fn level(&self) -> Option<Level> {
        if let Strength::Level(level) = self.strength() { Some(level) } else { None }
    }

    /// Decides on a move for `color`, whether or not it is its turn. The game does not change.
    pub fn choose(&mut self, game: &Game, color: Color) -> Decision {
        self.decide(game, color, Request::default(), &mut |_, _| true)
    }

    pub(crate) fn oracle(&mut self) -> &mut Oracle {
        &mut self.oracle
    }

    pub(crate) fn position(&self, game: &Game, mover: Color) -> Position {
        Position::of_game(game, mover)
    }

    /// `watch` sees the search after every step and once more, with true, when it is over. It ends it by returning false.
    pub(crate) fn decide(&mut self, game: &Game, color: Color, request: Request, watch: Watch<'_>) -> Decision {
        let position = self.position(game, color);
        let mut budget = Budget::new(self.strength(), position.size(), request.allowance);
        let mut rng = ChaCha8Rng::seed_from_u64(mix(self.seed, position.path_key()));
        let mut terms = Terms { seed: self.seed, restrictions: request.restrictions, ..Terms::default() };
        let mut glance = terms.glance(&mut self.oracle, &position);
        terms.white_advantage = handicap::white_advantage(game, color, &glance);
        glance = terms.glance(&mut self.oracle, &position);

        let glances = match self.level().map(|level| level.method(position.size())) {
            Some(Method::Glances(glances)) => Some(glances),
            _ => None,
        };
        let casual = glances
            .filter(|_| terms.restrictions.is_empty())
            .and_then(|glances| casual::choose(&position, &glance, glances, &mut rng));
        terms.weighs_pass = nears_end(&position, &glance);
        if casual.is_some() && !terms.weighs_pass {
            budget.visits = 2;
        }
        let earlier = self.earlier.take().filter(|_| budget.is_time_alone());
        let mut search = Search::new(&mut self.oracle, position, terms, earlier);
        budget.spend(&mut search, &mut self.oracle, watch);

        watch(&search, true);
        let summary = search.summary();
        let mut choice = casual.unwrap_or_else(|| draw_move(&search, self.level(), &mut rng));
        let cleans_up = request.cleans_up || self.options.captures_all_dead;
        if search.terms().restrictions.is_empty() && (search.terms().weighs_pass || choice == Move::Pass) {
            choice = self.finish(&search, choice, cleans_up, &budget);
        }
        tracing::debug!(%color, %choice, visits = summary.visits, win_rate = summary.win_rate, lead = summary.lead, "chose");
        let resigns = self.options.resigns
            && !request.cleans_up
            && choice != Move::Pass
            && self.is_hopeless(game, color, &summary, glance.values.lead);
        self.earlier = budget.is_time_alone().then_some(search);
        if resigns { Decision::Resign } else { Decision::Play(choice) }
    }

    /// Both the search and the network's first impression must give up, since a pure function has no earlier turns.
    fn is_hopeless(&self, game: &Game, color: Color, summary: &Candidate, first_impression: f32) -> bool {
        let size = game.settings().size;
        // The network assumes strong play, and the opponent of a low level gives much back.
        let patience = self.level().map_or(0.4, |level| 0.8 + 0.3 * f32::from(8_u8.saturating_sub(level.get())));
        let margin = patience * size.side() as f32 + handicap::patience(game, color);
        let is_late = game.moves().count() > size.area() * if self.level().is_some() { 2 } else { 1 } / 5;
        is_late && summary.win_rate < 0.02 && summary.lead.max(first_impression) < -margin
    }

    /// Starts a search at full strength, whatever the level. Give it back to [`Self::keep`] to have it reused.
    pub(crate) fn start_analysis(&mut self, game: &Game, color: Color, terms: Terms) -> Search {
        let (position, earlier) = (self.position(game, color), self.earlier.take());
        Search::new(&mut self.oracle, position, Terms { seed: self.seed, ..terms }, earlier)
    }

    pub(crate) fn keep(&mut self, search: Search) {
        self.earlier = Some(search);
    }

    /// A fresh search of this many visits, at full strength.
    pub(crate) fn analyse(&mut self, game: &Game, color: Color, visits: u32) -> Search {
        self.earlier = None;
        let mut search = self.start_analysis(game, color, Terms::default());
        search.run(&mut self.oracle, visits.max(2));
        search
    }
}
