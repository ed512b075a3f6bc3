//! One player's clock. The flag falls at the very moment that the time left reaches zero.

use std::time::Duration;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::control::{Overtime, TimeControl};
use super::milliseconds;

/// What one player has left.
///
/// It is serialised with the keys `main_ms`, `period_ms`, `periods`, `stones` and `left_ms`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Clock {
    overtime: Overtime,
    main: Duration,
    /// What is left of the current period.
    period: Duration,
    /// The periods of byo-yomi, with the current one, or the stones still to play in this period.
    count: u32,
}

impl Clock {
    /// The clock before the first move.
    pub fn new(control: TimeControl) -> Self {
        let (period, count) = full_overtime(control.overtime);
        Self {
            overtime: control.overtime,
            main: control.main,
            period,
            count,
        }
    }

    /// The overtime as it was agreed.
    pub fn overtime(&self) -> Overtime {
        self.overtime
    }

    /// What is left of the main time.
    pub fn main(&self) -> Duration {
        self.main
    }

    /// What is left of the current period. It is zero if there are no periods.
    pub fn period(&self) -> Duration {
        self.period
    }

    /// Under byo-yomi, the periods left, with the current one.
    pub fn periods(&self) -> Option<u32> {
        self.is_byo_yomi().then_some(self.count)
    }

    /// Under Canadian overtime, the stones still to play in the current period.
    pub fn stones(&self) -> Option<u32> {
        (!self.is_byo_yomi() && self.count > 0).then_some(self.count)
    }

    /// How long the next move can take until the flag falls.
    pub fn time_left(&self) -> Duration {
        let without_spare_periods = self.main.saturating_add(self.period);
        match self.overtime {
            Overtime::ByoYomi { period, .. } => {
                let spare = period.saturating_mul(self.count.saturating_sub(1));
                without_spare_periods.saturating_add(spare)
            }
            Overtime::Fischer {
                most_per_move: Some(limit),
                ..
            } => self.main.min(limit),
            _ => without_spare_periods,
        }
    }

    /// What the clock shows when the player has thought for so long, and not yet moved.
    #[must_use]
    pub fn after_thinking(mut self, spent: Duration) -> Self {
        let in_overtime = spent.saturating_sub(self.main);
        self.main = self.main.saturating_sub(spent);
        let Some(overrun) = in_overtime.checked_sub(self.period) else {
            self.period -= in_overtime;
            return self;
        };

        self.period = Duration::ZERO;
        if let Overtime::ByoYomi { period, .. } = self.overtime {
            let whole_periods = overrun.as_nanos().checked_div(period.as_nanos());
            let spare_lost = whole_periods.and_then(|periods| u32::try_from(periods).ok());
            let spare_lost = spare_lost.unwrap_or(u32::MAX);
            self.count = self.count.saturating_sub(1).saturating_sub(spare_lost);
            if self.count > 0 {
                self.period = period - (overrun - period * spare_lost);
            }
        }
        self
    }

    /// Takes one move's time off the clock, and gives what a move earns.
    ///
    /// It is the referee who refuses a late move. If one is charged all the same, the clock goes on
    /// as if it had come at the last moment.
    pub fn charge(&mut self, spent: Duration) {
        let reached_overtime = spent >= self.main;
        *self = self.after_thinking(spent);
        let (full_period, full_count) = full_overtime(self.overtime);
        match self.overtime {
            Overtime::Fischer {
                increment,
                most_held,
                ..
            } => {
                let earned = self.main.saturating_add(increment);
                self.main = earned.min(most_held.unwrap_or(Duration::MAX));
            }
            _ if !reached_overtime => {}
            Overtime::ByoYomi { .. } => {
                self.period = full_period;
                if full_count > 0 {
                    self.count = self.count.max(1);
                }
            }
            _ if self.count > 1 => self.count -= 1,
            Overtime::Canadian { .. } | Overtime::None => {
                self.period = full_period;
                self.count = full_count;
            }
        }
    }

    /// Takes a controller's word, as GTP's `time_left` gives it. With a `count` of 0 the time is
    /// main time. Otherwise it is for this period, and the count is of periods under byo-yomi, and
    /// else of stones, even if no overtime was announced.
    pub fn set(&mut self, time: Duration, count: u32) {
        if count == 0 || matches!(self.overtime, Overtime::Fischer { .. }) {
            *self = Self::new(TimeControl::new(time, self.overtime));
        } else {
            self.main = Duration::ZERO;
            self.period = time;
            self.count = count;
        }
    }

    /// The time and the count that [`Self::set`] takes, and that SGF records after a move.
    pub fn reading(&self) -> (Duration, u32) {
        if self.main.is_zero() {
            (self.period, self.count)
        } else {
            (self.main, 0)
        }
    }

    fn is_byo_yomi(&self) -> bool {
        matches!(self.overtime, Overtime::ByoYomi { .. })
    }
}

/// A whole period, and the number of periods or of stones. Without either there is no overtime.
fn full_overtime(overtime: Overtime) -> (Duration, u32) {
    match overtime {
        Overtime::ByoYomi { period, periods } if periods > 0 => (period, periods),
        Overtime::Canadian { period, stones } if stones > 0 => (period, stones),
        _ => (Duration::ZERO, 0),
    }
}

impl Serialize for Clock {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Clock", 5)?;
        fields.serialize_field("main_ms", &milliseconds::of(self.main))?;
        fields.serialize_field("period_ms", &milliseconds::of(self.period))?;
        fields.serialize_field("periods", &self.periods())?;
        fields.serialize_field("stones", &self.stones())?;
        fields.serialize_field("left_ms", &milliseconds::of(self.time_left()))?;
        fields.end()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds(count: u64) -> Duration {
        Duration::from_secs(count)
    }

    /// The seconds and the count that the clock reads after each of these moves.
    fn readings(control: TimeControl, moves: &[u64]) -> Vec<(u64, u32)> {
        let mut clock = Clock::new(control);
        let read_after = |&spent: &u64| {
            clock.charge(seconds(spent));
            let (time, count) = clock.reading();
            (time.as_secs(), count)
        };
        moves.iter().map(read_after).collect()
    }

    #[test]
    fn absolute_time_only_runs_down() {
        let control = TimeControl::absolute(seconds(60));
        assert_eq!(readings(control, &[10, 45, 9]), [(50, 0), (5, 0), (0, 0)]);
    }

    #[test]
    fn a_period_of_byo_yomi_is_kept_unless_it_runs_out() {
        let control = TimeControl::byo_yomi(seconds(60), seconds(30), 5);
        assert_eq!(Clock::new(control).time_left(), seconds(210));
        assert_eq!(
            readings(control, &[50, 39, 29, 30, 65]),
            [(10, 0), (30, 5), (30, 5), (30, 4), (30, 2)]
        );
    }

    #[test]
    fn a_canadian_period_is_renewed_by_its_last_stone() {
        let control = TimeControl::canadian(seconds(10), seconds(60), 3);
        assert_eq!(
            readings(control, &[9, 11, 0, 49, 5]),
            [(1, 0), (50, 2), (50, 1), (60, 3), (55, 2)]
        );
    }

    #[test]
    fn fischer_adds_after_the_move_and_up_to_its_cap() {
        let overtime = Overtime::Fischer {
            increment: seconds(10),
            most_held: Some(seconds(35)),
            most_per_move: Some(seconds(20)),
        };
        let control = TimeControl::new(seconds(30), overtime);
        assert_eq!(Clock::new(control).time_left(), seconds(20));
        assert_eq!(readings(control, &[1, 19, 19]), [(35, 0), (26, 0), (17, 0)]);
    }

    #[test]
    fn thinking_takes_exactly_its_time_off_what_is_left() {
        for control in [
            TimeControl::absolute(seconds(20)),
            TimeControl::byo_yomi(seconds(7), seconds(5), 3),
            TimeControl::canadian(seconds(7), seconds(9), 3),
            TimeControl::fischer(seconds(20), seconds(5)),
        ] {
            let clock = Clock::new(control);
            for spent in (0..30).map(seconds) {
                let left = clock.after_thinking(spent).time_left();
                assert_eq!(left, clock.time_left().saturating_sub(spent), "{control:?}");
            }
        }
    }

    #[test]
    fn a_late_move_that_is_let_pass_leaves_the_last_period() {
        let control = TimeControl::byo_yomi(Duration::ZERO, seconds(5), 2);
        assert_eq!(readings(control, &[u64::MAX]), [(5, 1)]);
    }

    #[test]
    fn a_controller_can_announce_overtime_by_its_count_alone() {
        let mut clock = Clock::new(TimeControl::absolute(Duration::ZERO));
        clock.set(seconds(60), 5);
        clock.charge(seconds(10));
        assert_eq!((clock.period(), clock.stones()), (seconds(50), Some(4)));
        clock.set(seconds(600), 0);
        assert_eq!(clock.reading(), (seconds(600), 0));
    }
}
