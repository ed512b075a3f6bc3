//! Tree search, and the clock that may limit it.
//!
//! A search is a pure function of its position, its [`Terms`] and the number of steps taken. Leaves are gathered in
//! batches whose size depends on the tree alone, and a cached evaluation is treated exactly as a fresh one.

mod backup;
mod clock;
mod driver;
mod evaluation;
mod report;
mod root;
mod select;
mod tree;
mod utility;

pub(crate) use clock::{Clock, Overtime, TimeControl};
pub(crate) use driver::{Search, Terms};
pub(crate) use evaluation::{Evaluation, Oracle};
pub(crate) use report::Candidate;
pub(crate) use root::Restriction;
