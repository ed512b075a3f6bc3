//! A Go engine for the CPU, and a library for people who run Go sites and tools.
//!
//! | to | use |
//! | --- | --- |
//! | referee a game, from handicap through marking to the result | [`game`] |
//! | count a position whose dead stones are known | [`score`] |
//! | read and write SGF | [`sgf`] |
//! | get moves, have a position analysed or its dead stones judged | [`bot`] |
//! | prove life and death | [`solve`] |
//! | run a game between a person and the bot | [`play`] |
//! | find what each move of a game cost | [`review`] |
//! | turn a review, a count or a solution into text, JSON, HTML, SVG or SGF | [`report`] |
//! | answer GTP without a process | [`gtp`] |
//! | answer KataGo's JSON queries | [`analysis`] |
//! | measure the search, and check that a build plays alike | [`bench`](mod@bench) |
//! | load one of KataGo's networks | [`net`] |
//!
//! # Features
//!
//! | feature | adds |
//! | --- | --- |
//! | none | [`board`], [`score`], [`game`] and [`sgf`], with few dependencies |
//! | `engine` | all the other modules; it needs no terminal |
//! | `cli`, the default | the `go-gtp` program |
//!
//! Without `cli` the crate builds for `wasm32-unknown-unknown`.
//!
//! # Reading the source
//!
//! `bot/thinker.rs` tells how a move is chosen, `search/mod.rs` how the tree search runs,
//! `bot/ending/mod.rs` when the bot passes, `judge/mod.rs` how dead stones are found, and
//! `net/forward/mod.rs` how a network is run. `docs/architecture.md` has the whole map.
//!
//! # Referee a game
//!
//! Every refusal is a typed error that leaves the game as it was. No network is loaded.
//!
//! ```
//! use go_gtp::board::Color::{Black, White};
//! use go_gtp::board::Size;
//! use go_gtp::game::{Game, GameError, Settings};
//!
//! let mut game = Game::new(Settings::new(Size::new(9)?));
//! game.play(Black, "E5".parse()?)?;
//! assert_eq!(game.play(Black, "C3".parse()?), Err(GameError::OutOfTurn(White)));
//! game.resign(White)?;
//! assert_eq!(game.result().unwrap().short_form(), "B+R");
//!
//! let stored = game.to_json();
//! assert_eq!(Game::from_json(&stored)?, game);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Count a record
//!
//! ```
//! use go_gtp::bot::Bot;
//! use go_gtp::game::Settings;
//! use go_gtp::sgf::Record;
//!
//! let record = Record::parse(b"(;SZ[9]KM[6.5]AB[ea:ei]AW[fa:fi][ba])")?;
//! let game = record.to_game(Settings::default())?;
//! let mut bot = Bot::default();
//! assert_eq!(bot.judge(&game).dead(), ["B9".parse()?]);
//! assert_eq!(bot.count(&game).to_string(), "Black wins by 3.5 points.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Speak GTP
//!
//! ```
//! let mut engine = go_gtp::gtp::Engine::default();
//! engine.handle("boardsize 9");
//! engine.handle("level 2");
//! assert!(engine.handle("genmove black").starts_with("= "));
//! assert_eq!(engine.game().moves().count(), 1);
//! ```

// In a smaller build, the helpers that a module keeps for those above it go unused. The default
// build finds code that is really dead.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

/// The README's example runs with the tests.
#[cfg(all(doctest, feature = "engine"))]
#[doc = include_str!("../README.md")]
struct Readme;

pub mod board;
pub mod game;
pub mod score;
pub mod sgf;

#[cfg(feature = "engine")]
pub mod analysis;
#[cfg(feature = "engine")]
pub mod bench;
#[cfg(feature = "engine")]
pub mod bot;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "engine")]
mod files;
#[cfg(feature = "engine")]
pub mod gtp;
#[cfg(feature = "engine")]
mod judge;
#[cfg(feature = "engine")]
mod katago;
#[cfg(feature = "engine")]
mod lines;
#[cfg(feature = "engine")]
pub mod net;
#[cfg(feature = "engine")]
mod platform;
#[cfg(feature = "engine")]
pub mod play;
#[cfg(feature = "engine")]
pub mod report;
#[cfg(feature = "engine")]
pub mod review;
#[cfg(feature = "engine")]
mod search;
#[cfg(feature = "engine")]
pub mod solve;
#[cfg(feature = "engine")]
mod text;
#[cfg(feature = "cli")]
mod training;
