//! Tree search.
//!
//! A [`Search`] never calls the network: it hands out requests and takes back evaluations. The [`Scheduler`] owns the
//! cache and the threads, and runs any number of searches against their [`Limits`].
//!
//! A search is a pure function of its position, its options and its number of visits. Leaves are gathered in batches
//! whose size depends on the tree alone, and a cached evaluation is treated exactly as a fresh one.

mod backup;
mod cache;
mod evaluation;
mod listing;
mod options;
mod params;
mod playouts;
mod report;
mod root;
mod scheduler;
mod select;
mod task;
#[cfg(test)]
mod tests;
mod tree;
mod utility;
mod value_bias;

pub(crate) use evaluation::{Evaluation, MoveSet, Request};
pub(crate) use listing::Listed;
pub(crate) use options::{Restriction, SearchOptions};
pub(crate) use params::{ParamError, SearchParams};
pub(crate) use playouts::Search;
pub(crate) use report::{Candidate, Report};
pub(crate) use scheduler::Scheduler;
pub(crate) use task::{Limits, Task};
