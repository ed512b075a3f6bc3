//! The Go Text Protocol, version 2, with the extensions of KataGo, Leela Zero, KGS and GoGui.
//!
//! ```
//! use go_gtp::gtp::Engine;
//!
//! let mut engine = Engine::default();
//! assert_eq!(engine.handle("boardsize 9"), "= \n\n");
//! assert_eq!(engine.handle("7 play b Z1"), "?7 illegal move\n\n");
//!
//! let mut output = Vec::new();
//! engine.run("get_komi\nquit\n".as_bytes(), &mut output)?;
//! assert_eq!(output, b"= 6.5\n\n= \n\n");
//! assert!(engine.has_quit());
//! # Ok::<(), std::io::Error>(())
//! ```

// The way of one line:
//
//   connection   reads it on a thread of its own, so that it can stop a search
//   wire         cleans it, and splits it into an id, a name and arguments
//   engine       looks the name up in `commands/table.rs`, and calls the handler
//   commands/*   the handler reads its arguments from a `Call`, and acts on the `Session`
//   wire         frames the handler's reply as a response
//
// To add a command, write a handler in the family that it belongs to and give it a row in the
// table. KataGo's extensions are specified in its `docs/GTP_Extensions.md`.
mod call;
mod commands;
mod connection;
mod controller;
mod engine;
mod file_name;
mod info;
mod komi;
mod move_report;
mod session;
mod wire;

pub use engine::Engine;
