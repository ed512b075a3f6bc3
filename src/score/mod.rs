//! Counting a position once its dead stones are known. Nothing here needs a network.
//!
//! ```
//! use go_gtp::score::FinalPosition;
//!
//! // Lower case marks a dead stone.
//! let position: FinalPosition = ". X O . O
//!                                o X O O O
//!                                X X X O .
//!                                . X O O O
//!                                X X O . O".parse()?;
//! let territory = position.territory(&position.suggest_seki());
//! assert_eq!((territory.black.len(), territory.white.len()), (3, 3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod eye_value;
mod final_position;
mod groups;
mod links;
mod points;

pub use final_position::FinalPosition;
pub use points::{Points, PointsError};
