//! go-gtp for JavaScript. `web/package` wraps this in classes, and neither knows any Go.
//!
//! A call is a name and its arguments as JSON, and its answer is JSON too. A refusal is a
//! [`failure::Failure`], and changes nothing.

mod arguments;
#[cfg(feature = "engine")]
mod engine;
mod failure;
#[cfg(not(feature = "engine"))]
mod rules;
mod warnings;
