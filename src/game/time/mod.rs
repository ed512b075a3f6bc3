//! Time controls and clocks. Nothing here reads the time: the caller gives it, so replay is exact.

mod clock;
mod control;
mod milliseconds;
mod timed_game;
mod timestamp;
mod timing;

pub use clock::Clock;
pub use control::{Overtime, TimeControl, TimeControlError};
pub use timed_game::GameAt;
pub use timestamp::Timestamp;
pub(super) use timing::Timing;
