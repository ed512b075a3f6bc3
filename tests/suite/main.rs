//! Everything that needs nothing but cargo, as one binary so that it links once.

mod advice;
mod analysis;
mod board;
mod bot;
mod cli;
mod control;
mod fetching;
mod files;
mod folder;
mod game;
mod gtp;
mod gtp_streams;
mod helpers;
mod import;
mod judgement;
mod katago_mode;
mod keeping;
mod network;
mod passing;
mod play;
mod random_network;
mod ranks;
mod reasons;
mod released;
mod report;
mod review;
mod rules;
mod score;
mod settings;
mod sgf;
mod show;
mod solve;
mod sore_loser;
#[cfg(unix)]
mod terminal;
mod unfinished;
