//! Time controls and clocks. Nothing here reads the time: the caller gives it.

mod clock;
mod control;
mod milliseconds;

pub use clock::Clock;
pub use control::{Overtime, TimeControl};
