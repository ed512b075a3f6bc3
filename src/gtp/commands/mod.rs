//! The commands: one table of their names, and a file of handlers for each family.

mod admin;
mod analysis;
mod board;
mod chat;
mod counting;
mod gogui;
mod handicap;
mod marking;
mod moves;
mod params;
mod play;
mod raw_nn;
mod records;
mod rules;
mod solving;
mod table;
mod time;

pub(super) use table::run;
