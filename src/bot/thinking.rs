//! How long a search runs, and which of its moves is played.

use std::time::{Duration, Instant};

use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;

use super::level::Method;
use super::{Level, Strength};
use crate::board::{Move, Size};
use crate::search::{Oracle, Search};

/// What a level that does not search gets when the game is ending, so that it finishes properly.
const ENDING_VISITS: u32 = 16;

pub(super) type Watch<'a> = &'a mut dyn FnMut(&Search, bool) -> bool;

pub(super) struct Budget {
    pub visits: u32,
    start: Instant,
    time: Option<Duration>,
    /// The clock's share of the time, which unlike `--move-time` must never be overrun.
    allowance: Option<Duration>,
    /// Stop as soon as the move cannot change.
    stops_early: bool,
    /// What is enough when the game is as good as won.
    visits_far_ahead: u32,
}

impl Budget {
    pub fn new(strength: Strength, size: Size, allowance: Option<Duration>) -> Self {
        let (visits, time) = match strength {
            Strength::Level(Level::TOP) if allowance.is_some() => (u32::MAX, allowance),
            Strength::Level(level) => match level.method(size) {
                Method::Visits(visits) => (visits, allowance),
                Method::Glances(_) => (ENDING_VISITS, allowance),
            },
            Strength::Visits(visits) => (visits, allowance),
            Strength::MoveTime(time) => (u32::MAX, Some(allowance.map_or(time, |allowance| allowance.min(time)))),
        };
        let stops_early = !matches!(strength, Strength::Visits(_));
        let visits_far_ahead =
            if matches!(strength, Strength::Level(_)) { (visits / 5).max(ENDING_VISITS) } else { visits };
        Self { visits, start: Instant::now(), time, allowance, stops_early, visits_far_ahead }
    }

    pub fn is_time_alone(&self) -> bool {
        self.visits == u32::MAX
    }

    /// Whether a clock is running that cannot spare this much more.
    pub fn lacks(&self, needed: Duration) -> bool {
        self.allowance.is_some_and(|allowance| self.start.elapsed() + needed > allowance)
    }

    pub fn spend(&self, search: &mut Search, oracle: &mut Oracle, watch: Watch<'_>) {
        // At the end of a game some time is kept for judging the stones.
        let time = self.time.map(|time| if search.terms().weighs_pass { time.mul_f32(0.7) } else { time });
        let inherited = search.visits() - 1;
        while search.visits() < self.visits && !search.is_full() {
            let mut left = self.visits - search.visits();
            if let Some(time) = time {
                let spent = self.start.elapsed();
                let pace = f64::from(search.visits() - inherited) / spent.as_secs_f64();
                left = left.min((pace * time.saturating_sub(spent).as_secs_f64()) as u32);
            }
            if left == 0 || (self.stops_early && search.visits() > inherited + 8 && search.is_decided(left)) {
                break;
            }
            if search.visits() >= self.visits_far_ahead && is_far_ahead(search) {
                break;
            }
            search.step(oracle, left);
            if !watch(search, false) {
                break;
            }
        }
    }
}

fn is_far_ahead(search: &Search) -> bool {
    let summary = search.summary();
    summary.win_rate > 0.98 && summary.lead > 0.8 * search.position().size().side() as f32
}

/// The best move at full strength. A level draws among the good ones, most freely in the opening.
pub(super) fn draw_move(search: &Search, level: Option<Level>, rng: &mut ChaCha8Rng) -> Move {
    let (candidates, position) = (search.candidates(), search.position());
    let Some(best) = candidates.first() else { return search.likeliest() };
    let opening = libm::exp2f(-(position.move_number() as f32) / position.size().side() as f32);
    let temperature = if level == Some(Level::TOP) { 0.05 + 0.3 * opening } else { 0.1 + 0.4 * opening };
    let drawn = level.and_then(|_| {
        candidates.choose_weighted(rng, |other| libm::powf(other.merit / best.merit, 1.0 / temperature)).ok()
    });
    search.equivalents(drawn.unwrap_or(best).choice).choose(rng).map_or(Move::Pass, Move::Play)
}
