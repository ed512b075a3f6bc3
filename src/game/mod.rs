//! A whole game, from handicap to result. Nothing here needs a network.
//!
//! Two passes stop play. The player whose turn it then is marks the dead stones and says *done*.
//! The other accepts, which ends the game, or disputes, which resumes it. After three disputes the
//! next stop is counted by area. [`Game::at`] shows how a game is timed.
//!
//! ```
//! use go_gtp::board::Color::{Black, White};
//! use go_gtp::board::Move;
//! use go_gtp::game::{Game, Phase};
//!
//! let mut game = Game::default();
//! game.play(Black, "Q16".parse()?)?;
//! game.play(White, "D4".parse()?)?;
//! game.play(Black, Move::Pass)?;
//! game.play(White, Move::Pass)?;
//! assert_eq!(game.phase(), Phase::Marking(Black));
//! game.done(Black)?;
//! game.accept(White)?;
//! assert_eq!(game.result().unwrap().to_string(), "White wins by 6.5 points.");
//! assert_eq!(Game::from_json(&game.to_json())?, game);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// An action (`actions`) becomes an `event`, which the `journal` logs and checks against the clocks
// (`time`). `history` keeps the events that stand, and `state` checks each and works out where the
// game then is. `referee` answers questions about that, and `count` turns a finished game into a
// `result`.
mod actions;
mod count;
mod error;
mod event;
mod handicap;
mod history;
mod journal;
mod log;
mod marking;
mod referee;
mod result;
mod revision;
mod rule_fields;
mod rule_names;
mod rules;
mod set_up;
mod settings;
mod short_result;
mod state;
mod superko;
mod time;

pub use count::CountedPoints;
pub use error::GameError;
pub use event::{Entry, Event, Player};
pub use handicap::fixed_handicap;
pub use log::LogError;
pub use marking::Marking;
pub use referee::Game;
pub use result::{Estimate, GameResult, ResultKind};
pub use rule_names::UnknownRules;
pub use rules::{HandicapBonus, KoRule, RuleSet, Rules, ScoredBy, Tax};
pub use settings::Settings;
pub use state::Phase;
pub use time::{Clock, GameAt, Overtime, TimeControl, TimeControlError, Timestamp};

pub(crate) use count::GROUP_TAX;
pub(crate) use handicap::{HandicapCount, MIN_HANDICAP};
pub(crate) use marking::Marks;
pub(crate) use set_up::edited;
pub(crate) use short_result::ShortResult;
