//! SGF files: read as servers and editors really save them, and written as FF\[4\] in UTF-8. GIB,
//! NGF and UGF files are read into the same tree.
//!
//! ```
//! use go_gtp::game::Settings;
//! use go_gtp::sgf::Record;
//!
//! let record = Record::parse(b"(;SZ[9]KM[7]PB[Ann];B[ee](;W[cc])(;W[gg]))")?;
//! assert_eq!(record.node(record.root()).text("PB").as_deref(), Some("Ann"));
//! let game = record.to_game(Settings::default())?;
//! assert_eq!(game.moves().count(), 2);
//! assert!(Record::from_game(&game).to_string().contains(";B[ee];W[cc]"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Syntax is kept apart from meaning, so that a record holds all of a file, understood or not.
//
//   bytes --decode--> text --parse or import--> Record --to_game, replay--> Game
//                     text <------write-------- Record <----from_game------ Game
//
// `header`, `komi`, `handicap`, `set_up`, `marking`, `players`, `time`, `result` and `ending` each
// know what one kind of property means.
mod continuation;
mod decode;
mod doubts;
mod ending;
mod error;
mod from_game;
mod handicap;
mod header;
mod import;
mod komi;
mod limits;
mod marking;
mod node;
mod numbers;
mod parse;
mod players;
mod point;
mod problem;
mod read;
mod replay;
mod result;
mod set_up;
mod time;
mod to_game;
mod tree;
mod warning;
mod write;

pub use error::SgfError;
pub use node::{Node, NodeId};
pub use problem::Problem;
pub use tree::Record;
pub use warning::Warning;

pub(crate) use from_game::write_terms;
pub(crate) use limits::read_up_to_limit;
pub(crate) use numbers::normalised;
pub(crate) use players::{name_property, rank_property};
pub(crate) use point::{read_points, write_move, write_points};
pub(crate) use replay::Replay;
pub(crate) use set_up::sets_stones;
