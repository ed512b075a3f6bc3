//! Time settings in their three dialects. Times are seconds, and no time control means no limit.

use std::time::Duration;

use crate::board::Color;
use crate::game::{Clock, Overtime, TimeControl};
use crate::gtp::call::{Call, Failure, Reply, SYNTAX, done};
use crate::gtp::session::Session;

const KGS_KINDS: [&str; 4] = ["none", "absolute", "byoyomi", "canadian"];
/// KataGo adds these to KGS's.
const FISCHER_KINDS: [&str; 2] = ["fischer", "fischer-capped"];
/// Some thirty years. A longer time is cut to this.
const MAX_SECONDS: f64 = 1e9;

/// The specification knows only Canadian overtime.
pub fn time_settings(session: &mut Session, call: &mut Call<'_>) -> Reply {
    set_time_control(session, "canadian", call)
}

pub fn kgs_time_settings(session: &mut Session, call: &mut Call<'_>) -> Reply {
    let kind = call.word()?.to_ascii_lowercase();
    if !KGS_KINDS.contains(&kind.as_str()) {
        return Err(SYNTAX);
    }
    set_time_control(session, &kind, call)
}

pub fn kata_time_settings(session: &mut Session, call: &mut Call<'_>) -> Reply {
    let kind = call.word()?.to_ascii_lowercase();
    set_time_control(session, &kind, call)
}

pub fn list_kinds(_: &mut Session, _: &mut Call<'_>) -> Reply {
    let kinds = [&KGS_KINDS[..], &FISCHER_KINDS].concat();
    Ok(kinds.join(" "))
}

/// Overrides the engine's own count, and starts a clock if no time settings have come.
pub fn time_left(session: &mut Session, call: &mut Call<'_>) -> Reply {
    let color: Color = call.next()?;
    let time = seconds(call)?;
    let stones_or_periods = call.last()?;
    let sudden_death = Clock::new(TimeControl::absolute(Duration::ZERO));
    let clock = session.clocks[color].get_or_insert(sudden_death);
    clock.set(time, stones_or_periods);
    done()
}

fn set_time_control(session: &mut Session, kind: &str, call: &mut Call<'_>) -> Reply {
    let control = read_time_control(kind, call)?;
    call.end()?;
    session.time_control = control;
    session.restart_clocks();
    done()
}

fn read_time_control(kind: &str, call: &mut Call<'_>) -> Result<Option<TimeControl>, Failure> {
    if kind == "none" {
        return Ok(None);
    }
    let main = seconds(call)?;
    let overtime = match kind {
        "absolute" => Overtime::None,
        "canadian" => {
            let period = seconds(call)?;
            let stones = call.next()?;
            if period.is_zero() {
                Overtime::None
            } else if stones == 0 {
                // This is how the specification says that there is no limit.
                return Ok(None);
            } else {
                Overtime::Canadian { period, stones }
            }
        }
        "byoyomi" => {
            let period = seconds(call)?;
            let periods: u32 = call.next()?;
            if periods == 0 {
                Overtime::None
            } else {
                Overtime::ByoYomi { period, periods }
            }
        }
        "fischer" => Overtime::Fischer {
            increment: seconds(call)?,
            most_held: None,
            most_per_move: None,
        },
        "fischer-capped" => Overtime::Fischer {
            increment: seconds(call)?,
            most_held: cap(call)?,
            most_per_move: cap(call)?,
        },
        _ => return Err(SYNTAX),
    };
    Ok(Some(TimeControl::new(main, overtime)))
}

/// A negative time, as of a clock that has run over, counts as 0.
fn seconds(call: &mut Call<'_>) -> Result<Duration, Failure> {
    let seconds: f64 = call.next()?;
    if !seconds.is_finite() {
        return Err(SYNTAX);
    }
    Ok(Duration::from_secs_f64(seconds.clamp(0.0, MAX_SECONDS)))
}

/// A cap of 0 or less means that there is none.
fn cap(call: &mut Call<'_>) -> Result<Option<Duration>, Failure> {
    Ok(Some(seconds(call)?).filter(|time| !time.is_zero()))
}
