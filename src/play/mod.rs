//! A game between a person and the bot, for any client: a terminal, a browser or a site.
//!
//! A client shows [`Table::game`], and asks [`Table::turn`] whom the table is waiting for.
//!
//! | waiting for | the client calls |
//! | --- | --- |
//! | the person | [`Table::act`], with an [`Action`] of a kind in [`Table::open_actions`] |
//! | the bot | [`Table::take_bot_turn`], once it has shown the person's move |
//! | nobody, as the game is over | [`Table::record`], or `act` to undo or for a rematch |
//!
//! Both `act` and `take_bot_turn` return what happened as [`TableEvent`]s, or else a [`Refusal`],
//! which changes nothing. Each has a twin that takes a [`Control`](crate::bot::Control), so that a
//! search can be given a deadline, be cancelled and report its progress.
//!
//! ```
//! use go_gtp::board::{Color, Size};
//! use go_gtp::bot::{Bot, Options, Strength};
//! use go_gtp::game::{Game, Settings};
//! use go_gtp::play::{Action, Refusal, Side, Table, TableEvent};
//!
//! let mut options = Options::default();
//! options.strength = Strength::Rank("15k".parse()?);
//! let game = Game::new(Settings::new(Size::new(9)?));
//! let mut table = Table::new(game, Bot::new(options), Color::Black);
//!
//! assert_eq!(table.act(Action::Undo), Err(Refusal::NotMovedYet));
//! table.act(Action::Play { at: "E5".parse()? })?;
//! assert_eq!(table.turn(), Some(Side::Bot));
//! let events = table.take_bot_turn()?;
//! assert!(matches!(events[0], TableEvent::Played { by: Side::Bot, .. }));
//! assert!(table.record().to_string().contains("PW[go-gtp 15k]"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Storing a game
//!
//! All that a table knows of the course of a game is in its [`Game`](crate::game::Game). So a site
//! can store the game's log after each request and make a new table for the next, at any point of
//! play or marking. With the same seed and strength the bot goes on as it would have. Actions,
//! events and refusals serialise, and can pass between a server and its page as they are.
//!
//! A table is for casual games: it has no clocks, and its undo can erase the end of a game from the
//! log. For a timed game, call the [`Game`](crate::game::Game) and the bot directly.

mod action;
mod advice;
mod event;
mod refusal;
mod seat;
mod table;
mod undo;

pub use action::{Action, ActionKind};
pub use advice::{Hint, PositionEstimate, ProblemHint};
pub use event::{Side, TableEvent};
pub use refusal::Refusal;
pub use seat::Seat;
pub use table::Table;
