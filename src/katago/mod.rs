//! KataGo's settings, and the shapes that its two protocols share.
//!
//! Config files, `--param`, `kata-set-param` and `overrideSettings` all set a [`Config`] by name.
//! The bot never sees one: it gets typed options, and the limits of each move.
//!
//! ```text
//! "maxVisits = 200" ── table, values ─> Config ── translation ──> bot::Options, Ceiling, Strength
//! ```
//!
//! `table.rs` has every key, and says how to add one.

// Some settings matter only to the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod config;
mod human;
mod key;
mod keys;
mod log;
#[cfg(test)]
mod manual;
mod models;
mod table;
mod translation;
mod values;

pub(crate) use config::Config;
pub(crate) use keys::Unused;
#[cfg(feature = "cli")]
pub(crate) use log::LogSettings;
pub(crate) use models::describe_model;
pub(crate) use values::{MAX_PV_LEN, setting_text};

/// The release of KataGo whose protocols are spoken.
pub(crate) const KATAGO_VERSION: &str = "1.17.2";
/// That release refuses a komi beyond this, either way.
pub(crate) const MAX_KOMI: f64 = 400.0;
/// The most lists of avoided or allowed moves in one request.
pub(crate) const MAX_RESTRICTIONS: usize = 1000;
