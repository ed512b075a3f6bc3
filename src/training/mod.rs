//! Positions and labels for the trainer in `scripts/train`.
//!
//! The embedded network learns by distillation. [`Labeller`] makes positions in rounds and has a
//! stronger network, the teacher, label them. A round is one of:
//!
//! - a few whole games, played by the raw policy from varied openings ([`self_play`]);
//! - many short continuations of positions from people's games ([`library`]);
//! - random boards that have come to a seki or a nakade ([`seki`]).
//!
//! The human-style network learns people's moves instead, from [`PeopleLabeller`]. The policy of
//! the life-and-death solver is small enough to be trained here, by [`SolverTrainer`].

mod label_file;
mod labeller;
mod library;
mod openings;
mod people;
mod player;
mod random;
mod recipe;
mod seki;
mod self_play;
mod solver;
mod variety;

pub(crate) use labeller::Labeller;
pub(crate) use library::Library;
pub(crate) use people::PeopleLabeller;
pub(crate) use recipe::Recipe;
pub(crate) use solver::SolverTrainer;
