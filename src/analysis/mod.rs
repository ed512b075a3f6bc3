//! KataGo's JSON protocol for analysis: a query a line in, a result a line out, and many searches at once.

#[cfg(any(test, fuzzing))]
pub(crate) mod checks;
mod fields;
mod jobs;
mod message;
mod query;
mod result;
mod server;

pub(crate) use server::{AtEndOfInput, Server};
