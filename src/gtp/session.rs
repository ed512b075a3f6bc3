//! What the commands act on: a game, a bot, the clocks and the settings.

use std::time::Duration;

use super::move_report::MoveReport;
use crate::board::{ByColor, Size};
use crate::bot::{Bot, Options};
use crate::game::{Clock, Event, Game, GameError, HandicapCount, Phase, Settings, TimeControl};
use crate::katago::Config;
use crate::platform::Instant;

/// A search that only input can end keeps its batches this short, and looks for input after each.
pub(super) const INPUT_POLL_TIME: Duration = Duration::from_millis(30);

#[derive(Debug)]
pub(super) struct Session {
    /// In free play under simple ko: turns and longer repetitions are the controller's affair.
    pub game: Game,
    /// The game is over only because a loaded record said so, and moves may follow all the same.
    has_loaded_result: bool,
    /// The controller's komi, if it is no multiple of 0.5, so that the game cannot hold it.
    pub odd_komi: Option<f64>,

    pub bot: Bot,
    /// The bot's options before any config was applied, so that a setting can be taken back.
    own_options: Options,
    /// Change it through [`Self::set_config`], which tells the bot.
    pub config: Config,

    pub time_control: Option<TimeControl>,
    pub clocks: ByColor<Option<Clock>>,
    /// When the bot moved, if it is to think until its opponent does.
    pub ponders_since: Option<Instant>,

    pub name: String,
    pub version: String,
    /// Whether `play`, `komi` and the handicap commands take what KataGo's take.
    pub is_katago_mode: bool,
    /// Where a line for gtp2ogs's chat goes after each move of the bot's.
    pub chat: Option<fn(&str)>,
    /// The bot's last move in this game.
    pub last_move: Option<MoveReport>,
    /// Whether `list_commands` has `kgs-chat`.
    pub lists_kgs_chat: bool,
    /// Whether `gogui-interrupt` has been sent.
    pub takes_interrupts: bool,
    /// Whether `printsgf` may replace any file.
    pub force: bool,
    pub has_quit: bool,
}

impl Session {
    pub fn new(bot: Bot, settings: Settings) -> Self {
        bot.prepare(settings.size);
        Self {
            game: Game::new(settings.lenient()),
            has_loaded_result: false,
            odd_komi: None,
            own_options: bot.options().clone(),
            config: Config::default().fitted_to(bot.options()),
            bot,
            time_control: None,
            clocks: ByColor::default(),
            ponders_since: None,
            name: env!("CARGO_PKG_NAME").to_owned(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
            is_katago_mode: false,
            chat: None,
            last_move: None,
            lists_kgs_chat: false,
            takes_interrupts: false,
            force: false,
            has_quit: false,
        }
    }

    pub fn with_config(own_options: Options, config: Config, settings: Settings) -> Self {
        let config = config.fitted_to(&own_options);
        config.log_profile_warning();
        let bot = Bot::new(config.applied_to(own_options.clone()));
        let mut session = Self {
            own_options,
            config,
            ..Self::new(bot, settings)
        };
        session.choose_handicap_count();
        session.prepare_networks();
        session
    }

    pub fn set_config(&mut self, config: Config) {
        let options = config.applied_to(self.own_options.clone());
        self.bot.retune(&options);
        config.log_profile_warning();
        self.config = config;
        self.choose_handicap_count();
    }

    /// KataGo has its own way to tell handicap stones from moves.
    pub fn choose_handicap_count(&mut self) {
        let count = if !self.config.takes_black_moves_for_handicap {
            HandicapCount::PlacedStones
        } else if self.is_katago_mode {
            HandicapCount::AsKataGo
        } else {
            HandicapCount::Usual
        };
        self.game.set_handicap_count(count);
    }

    /// The komi as the controller gave it.
    pub fn komi(&self) -> f64 {
        self.odd_komi.unwrap_or(self.game.settings().komi.into())
    }

    pub fn size(&self) -> Size {
        self.game.settings().size
    }

    /// Does now what the first move on this board would otherwise do on the clock.
    fn prepare_networks(&self) {
        self.bot.prepare(self.size());
        if self.config.profile().is_some() {
            self.bot.prepare_human_network(self.size());
        }
    }

    /// An empty board with the same komi and rules.
    pub fn empty_game(&self, size: Size) -> Game {
        Game::new(self.game.settings().on(size))
    }

    /// Begins another game, with a new seed and full clocks. It may come from a record.
    pub fn start_game(&mut self, game: Game) {
        self.has_loaded_result = game.phase() == Phase::Over;
        self.game = game;
        self.last_move = None;
        self.bot.new_game();
        self.prepare_networks();
        self.restart_clocks();
    }

    /// Replaces the game's history, but not the seed or the clocks.
    pub fn replace_events(&mut self, events: Vec<Event>) -> Result<(), GameError> {
        let mut game = self.empty_game(self.size());
        for event in events {
            game.apply(event)?;
        }
        self.game = game;
        self.has_loaded_result = false;
        Ok(())
    }

    pub fn restart_clocks(&mut self) {
        self.clocks = ByColor::from_fn(|_| self.time_control.map(Clock::new));
    }

    /// Fails once the game has been ended here. A result that was only loaded does not count.
    pub fn check_not_over(&self) -> Result<(), GameError> {
        if self.game.phase() == Phase::Over && !self.has_loaded_result {
            return Err(GameError::Over);
        }
        Ok(())
    }

    /// Asks something of the game as [`Self::advance`] would find it.
    pub fn inspect<T>(&self, question: impl FnOnce(&Game) -> T) -> T {
        if self.has_loaded_result {
            question(&self.game.reopened())
        } else {
            question(&self.game)
        }
    }

    /// Tries an action on the game. If it succeeds, a result that was only loaded is dropped.
    pub fn advance(
        &mut self,
        action: impl FnOnce(&mut Game) -> Result<(), GameError>,
    ) -> Result<(), GameError> {
        if !self.has_loaded_result {
            return action(&mut self.game);
        }
        let mut reopened = self.game.reopened();
        action(&mut reopened)?;
        self.game = reopened;
        self.has_loaded_result = false;
        Ok(())
    }
}
