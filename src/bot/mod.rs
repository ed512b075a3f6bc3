//! The opponent: its ranks and levels, its moves, and its judgement of life and death.
//!
//! A move is a pure function of the seed, the strength, the network, the rules and the game so far.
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
mod clock;
mod count;
mod ending;
mod handicap;
mod human_model;
mod imitation;
mod level;
mod marking;
mod options;
mod player;
mod rank;
mod resigning;
mod turn;

pub use analysis::{Analysis, AnalyzedMove};
pub use level::{Level, LevelError, Strength};
pub use marking::MarkingAction;
pub use options::Options;
pub use player::{Bot, Decision};
pub use rank::{Rank, RankError};

pub use crate::judge::Judgement;

pub(crate) use clock::{Clock, Overtime, TimeControl};
pub(crate) use ending::DeadStones;
pub(crate) use human_model::HumanModel;
pub(crate) use turn::{Circumstances, Progress};
