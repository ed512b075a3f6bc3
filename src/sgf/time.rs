//! The clocks in SGF. Times are in seconds, and overtime is described as KGS and OGS do.
//!
//! | property | holds |
//! | --- | --- |
//! | `TM` | the main time |
//! | `OT` | `5x30 byo-yomi`, `25/600 Canadian` or `10 fischer` |
//! | `BL`, `WL` | after a move, what is left of the main time, or else of the period |
//! | `OB`, `OW` | in overtime, the periods or the stones that are left |

use std::time::Duration;

use super::node::Node;
use crate::board::Color;
use crate::game::{Clock, Overtime, TimeControl};

pub(super) fn write_control(root: &mut Node, control: TimeControl) {
    root.add("TM", &seconds(control.main));
    let overtime = match control.overtime {
        Overtime::None => return,
        Overtime::ByoYomi { period, periods } => format!("{periods}x{} byo-yomi", seconds(period)),
        Overtime::Canadian { period, stones } => format!("{stones}/{} Canadian", seconds(period)),
        Overtime::Fischer { increment, .. } => format!("{} fischer", seconds(increment)),
    };
    root.add("OT", &overtime);
}

/// Adds the mover's clock to the node of a move.
pub(super) fn write_clock(node: &mut Node, mover: Color, clock: Clock) {
    let (time, count) = clock.reading();
    node.add(&format!("{}L", mover.letter()), &seconds(time));
    if count > 0 {
        node.add(&format!("O{}", mover.letter()), &count.to_string());
    }
}

/// With no more decimals than it needs, which are at most three.
fn seconds(time: Duration) -> String {
    const MILLISECONDS_PER_SECOND: f64 = 1000.0;
    (time.as_millis() as f64 / MILLISECONDS_PER_SECOND).to_string()
}
