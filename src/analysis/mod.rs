//! KataGo's JSON protocol for analysis: a query a line in, a result a line out, and many searches at once.

mod fields;
mod human;
mod jobs;
mod message;
mod query;
mod result;
mod server;

pub(crate) use server::{AtEndOfInput, Server};
