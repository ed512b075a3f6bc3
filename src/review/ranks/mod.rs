//! A player's rank, estimated from the moves alone.
//!
//! [`evidence`] boils a player's moves in one game down to one number, the *signal*, which rises
//! with the rank. [`signals`] holds the signals that people of known ranks give. From those,
//! [`estimate`] finds by Bayes' rule the ranks that fit one game, or many.

mod estimate;
mod evidence;
mod signals;

pub use estimate::RankEstimate;
pub(super) use evidence::{Evidence, chance_of, gather, planned_work};
