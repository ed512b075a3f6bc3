//! Monte Carlo tree search guided by a network: AlphaZero's PUCT, with KataGo's refinements.
//!
//! The search maximises *utility*: the chance to win less the chance to lose, plus a little for the
//! score. Where AlphaZero counts visits it counts *weight*, since an evaluation that the network is
//! sure of counts for more than one that it doubts.
//!
//! # One playout
//!
//! 1. **Descend** ([`select`]). From the root, follow the child with the highest utility plus
//!    exploration bonus, until the best choice at some node is a move that has not been tried.
//! 2. **Expand** ([`playouts`]). That move gets a new node, the leaf.
//! 3. **Evaluate** ([`evaluation`], [`utility`]). The network gives the leaf's priors, values and
//!    ownership. The values become one sample: a utility with a weight.
//! 4. **Back up** ([`backup`]). From the leaf to the root, each node becomes the weighted mean of
//!    its own sample and its children.
//!
//! # One batch
//!
//! A [`Search`] never calls the network. [`Search::gather`] takes several playouts through steps 1
//! and 2 and hands out a [`Request`] for each leaf. The [`Scheduler`], which owns the cache and the
//! threads, has them evaluated together with those of any other searches. [`Search::receive`] then
//! finishes the playouts in the order in which they began. Between batches the search can be read,
//! left, or taken up again; its [`Limits`] say when it is done.
//!
//! A search is a pure function of its position, its options, its number of visits and the tree that
//! it inherits, if any. The size of a batch never depends on the threads, and a cached evaluation
//! is treated exactly as a fresh one. Only a limit of time makes two runs differ.
//!
//! # From a search to a move
//!
//! [`Search::report`] lists the root's children as [`Candidate`]s, in the order of [`ranking`]. The
//! first is the move to play: of the moves that were searched well, the one whose utility has the
//! highest lower confidence bound. The bot decides whether to play it, to draw among the
//! candidates, to pass or to resign.
//!
//! # The refinements
//!
//! Each is explained where it is made. All are taken from David Wu's KataGo
//! (<https://github.com/lightvector/KataGo>), and [`SearchParams`] has their constants under
//! KataGo's names. KataGo's graph search is not among them: this is a tree.
//!
//! | refinement | what it does | where |
//! | --- | --- | --- |
//! | first-play urgency | guesses the utility of an untried move | [`select`] |
//! | variance-scaled cPUCT | explores more where utilities differ more | [`select`] |
//! | virtual loss | spreads the playouts of a batch | [`select`] |
//! | optimistic policy | tries the moves that might prove the network wrong | [`options`] |
//! | score utility | makes points count, and not only the win | [`utility`] |
//! | uncertainty weights | count a sure evaluation for more | [`utility`] |
//! | noise pruning | keeps over-explored bad moves out of a node's mean | [`backup`] |
//! | value weighting | leans a node's mean towards its better moves | [`backup`] |
//! | subtree value bias | corrects an error wherever the same local move recurs | [`value_bias`] |
//! | root symmetry pruning | searches one of each set of mirror moves | [`root`] |
//! | ending bonus | prefers dame to a pass, and a pass to an idle move | [`ending_bonus`] |
//! | anti-mirror | breaks the symmetry when the opponent only copies | [`mirror`] |
//! | play selection values | take back the weight that exploration gave | [`ranking`] |
//! | lower confidence bound | prefers the move that is most surely good | [`ranking`] |
//! | tree reuse | starts from what an earlier search found | [`reuse`] |
//! | root temperature and noise | reshape the root's policy, if asked | [`priors`] |
//! | human-style search | tries and prefers what a person would play, if asked | [`human`] |

mod analysis;
mod analysis_reader;
mod backend;
mod backup;
mod cache;
mod cancel;
mod candidate;
mod ending_bonus;
mod evaluation;
mod human;
mod mirror;
mod networks;
mod options;
mod ownership;
mod params;
mod playouts;
mod priors;
mod ranking;
mod report;
mod reuse;
mod root;
mod scheduler;
#[cfg(test)]
mod scripted;
mod select;
mod service;
mod task;
#[cfg(test)]
mod tests;
mod tree;
mod utility;
mod value_bias;

pub use analysis::{Analysis, AnalyzedMove, RawErrors, RawValues};
pub use cancel::{CancelToken, Cancelled};

pub(crate) use analysis_reader::{Detail, Grids};
pub(crate) use backend::Role;
pub(crate) use candidate::Candidate;
pub(crate) use evaluation::{Evaluation, MoveSet, RawEvaluation, Request};
pub(crate) use human::{Correction, HumanParams, HumanStyle, LEAST_RELATIVE_WEIGHT};
pub(crate) use networks::Networks;
pub(crate) use options::{Restriction, SearchOptions};
pub(crate) use params::SearchParams;
pub(crate) use playouts::Search;
pub(crate) use priors::highest;
pub(crate) use scheduler::Scheduler;
#[cfg(test)]
pub(crate) use scripted::Opinion;
pub(crate) use task::{Limits, Task};
