//! The opponent: its ranks and levels, its moves, and its judgement of life and death.
//!
//! A move is a pure function of the seed, the strength, the network, the rules and the game so far.
//! Only a limit in time gives that up.
//!
//! ```
//! use go_gtp::board::{Color, Size};
//! use go_gtp::bot::{Bot, Decision, Level, Options, Strength};
//! use go_gtp::game::{Game, Settings};
//!
//! let mut options = Options::default();
//! options.strength = Strength::Level(Level::new(3)?);
//! options.seed = Some(7);
//! let mut bot = Bot::new(options);
//! let mut game = Game::new(Settings::new(Size::new(9)?));
//! if let Decision::Play(choice) = bot.choose(&game, Color::Black) {
//!     game.play(Color::Black, choice)?;
//! }
//! assert_eq!(game.moves().count(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod budget;
mod choice;
mod clock;
mod control;
mod ending;
mod free_handicap;
mod handicap;
mod imitation;
mod level;
mod marking;
mod options;
mod player;
mod rank;
mod resigning;
mod search_factor;
mod seeding;
mod solving;
mod strength;
#[cfg(test)]
mod tests;
mod thinker;
mod turn;

pub use control::{Control, Progress};
pub use level::{Level, LevelError};
pub use marking::MarkingAction;
pub use options::Options;
pub use player::Bot;
pub use rank::{Rank, RankError};
pub use strength::Strength;
pub use turn::Decision;

pub use crate::judge::Judgement;
pub use crate::platform::Instant;
pub use crate::search::{Analysis, AnalyzedMove, RawErrors, RawValues};
pub use crate::search::{CancelToken, Cancelled};

pub(crate) use budget::STOCK_VISITS;
pub(crate) use choice::MoveTemperature;
pub(crate) use clock::allowance;
pub(crate) use control::Ceiling;
pub(crate) use handicap::HandicapAdvantage;
pub(crate) use options::{Advantage, AntiMirror, PonderingLimits, ResignRule, RootView, Tuning};
pub(crate) use search_factor::SearchFactors;
pub(crate) use turn::{Circumstances, DeadStones, SearchState};
