//! The turns that wait, and those being searched. A *job* is one turn of one query.
//!
//! ```text
//! waiting, by priority ──> running, in a ring ──> a final result
//!                            └─ a round gives one batch each to the jobs at the front,
//!                               which then go to the back
//! ```
//!
//! Running jobs take turns. The batches of a round go to the network together, which keeps the
//! threads busy while the trees are small. Rounds are short, since input is looked at only between
//! them.
//!
//! Priority decides only which job gets a free place. A GUI leaves searches running until it
//! terminates them, and those would keep their places for good. So long searches wait in a [`Lane`]
//! of their own, and never take the place of a short one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use super::backlog::AdmittedQuery;
use super::message::TurnFilter;
use super::result::{Stage, no_results, results};
use crate::katago::Config;
use crate::platform::{self, Instant};
use crate::search::{Limits, Scheduler, SearchOptions, Task};

/// Beyond this the searches only get in each other's way.
const MAX_RUNNING: usize = 256;
/// A search is long if its limits allow more than both of these.
const MOST_SHORT_VISITS: u32 = 9_999;
const MOST_SHORT_TIME: Duration = Duration::from_secs(30);
/// So many long searches may run at once, however few places the config gives.
const LEAST_LONG_PLACES: usize = 8;
/// For all running searches together. Past it the largest ends with what it has.
const MAX_SEARCH_BYTES: usize = 1 << 30;
/// A round takes in no further job once it would last this long.
const ROUND_TIME: Duration = Duration::from_millis(40);

/// Takes each line that is to be sent.
pub(super) type Emit<'a> = &'a mut dyn FnMut(Value);

pub(super) struct Jobs {
    scheduler: Scheduler,
    seed: u64,
    /// How many short searches may run at once.
    places: usize,
    /// How many queries have been added.
    arrivals: u64,
    waiting: BTreeMap<QueueOrder, Arc<AdmittedQuery>>,
    /// The one that has gone longest without a batch is first.
    running: VecDeque<RunningJob>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lane {
    Short,
    Long,
}

impl Lane {
    fn of(config: &Config) -> Self {
        let has_few_visits = most_visits(config).is_some_and(|most| most <= MOST_SHORT_VISITS);
        let has_little_time = config.max_time.is_some_and(|most| most <= MOST_SHORT_TIME);
        if has_few_visits || has_little_time {
            Self::Short
        } else {
            Self::Long
        }
    }
}

/// Waiting jobs are sorted by these fields, in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct QueueOrder {
    lane: Lane,
    priority: Reverse<i64>,
    arrival: u64,
    turn: usize,
}

impl QueueOrder {
    fn front_of(lane: Lane) -> Self {
        Self {
            lane,
            priority: Reverse(i64::MAX),
            arrival: 0,
            turn: 0,
        }
    }
}

struct RunningJob {
    admitted: Arc<AdmittedQuery>,
    order: QueueOrder,
    task: Task,
    next_report: Option<Instant>,
}

impl Jobs {
    pub fn new(scheduler: Scheduler, seed: u64, places: usize) -> Self {
        Self {
            scheduler,
            seed,
            places: places.min(MAX_RUNNING),
            arrivals: 0,
            waiting: BTreeMap::new(),
            running: VecDeque::new(),
        }
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty() && self.running.is_empty()
    }

    /// Adds a job for each turn of the query.
    pub fn add(&mut self, admitted: &Arc<AdmittedQuery>) {
        self.arrivals += 1;
        for turn in &admitted.query.turns {
            let order = QueueOrder {
                lane: Lane::of(&admitted.query.config),
                priority: Reverse(turn.priority),
                arrival: self.arrivals,
                turn: turn.number,
            };
            self.waiting.insert(order, Arc::clone(admitted));
        }
    }

    /// Ends the jobs that the filter picks. Each still gets its final line.
    pub fn terminate(&mut self, filter: &TurnFilter, emit: Emit<'_>) {
        self.running.retain(|job| {
            let query = &job.admitted.query;
            if !filter.matches(&query.id, job.order.turn) {
                return true;
            }
            if job.has_searched_a_move() {
                emit(job.results(Stage::Final));
            } else {
                emit(no_results(query, job.order.turn));
            }
            false
        });
        self.waiting.retain(|order, admitted| {
            if !filter.matches(&admitted.query.id, order.turn) {
                return true;
            }
            emit(no_results(&admitted.query, order.turn));
            false
        });
    }

    /// Does one round of work, and emits the reports and results that it brings.
    pub fn run_round(&mut self, emit: Emit<'_>) {
        self.fill_places();

        let count = self.jobs_in_round();
        let tasks = self.running.iter_mut().take(count).map(|job| &mut job.task);
        _ = self.scheduler.step(tasks);
        self.running.rotate_left(count);
        self.keep_within_memory();

        self.running.retain_mut(|job| {
            let is_done = self.scheduler.room_for(&job.task) == 0;
            if is_done {
                emit(job.results(Stage::Final));
            } else {
                job.report_if_due(emit);
            }
            !is_done
        });
    }

    /// Starting a job evaluates its root, so this too keeps to the time of a round.
    fn fill_places(&mut self) {
        let start = platform::now();
        while platform::time_since(start) < ROUND_TIME
            && let Some(order) = self.next_to_start()
            && let Some(admitted) = self.waiting.remove(&order)
        {
            let job = self.start(admitted, order);
            self.running.push_back(job);
        }
    }

    /// Of the jobs at the front of their lanes, the most urgent that there is a place for.
    fn next_to_start(&self) -> Option<QueueOrder> {
        let front_of = |lane| self.waiting.range(QueueOrder::front_of(lane)..).next();
        let fronts = [Lane::Short, Lane::Long].into_iter().filter_map(front_of);
        fronts
            .map(|(&order, _)| order)
            .filter(|order| self.has_place_for(order))
            .min_by_key(|order| (order.priority, order.arrival))
    }

    /// A long search does not wait for those of a lower priority, since they may never end.
    fn has_place_for(&self, order: &QueueOrder) -> bool {
        let running = self.running.iter().map(|job| job.order);
        let in_lane = running.filter(|other| other.lane == order.lane);
        match order.lane {
            Lane::Short => in_lane.count() < self.places,
            Lane::Long => {
                // The order of priorities is reversed, so the highest is the least.
                let as_urgent = in_lane.filter(|other| other.priority <= order.priority);
                self.running.len() < MAX_RUNNING
                    && as_urgent.count() < self.places.max(LEAST_LONG_PLACES)
            }
        }
    }

    fn start(&self, admitted: Arc<AdmittedQuery>, order: QueueOrder) -> RunningJob {
        let now = platform::now();
        let query = &admitted.query;
        let config = &query.config;
        let position = query.game.position(order.turn, config);
        let tuning = config.tuning();
        let options = SearchOptions {
            restrictions: query.restrictions.clone(),
            ..tuning.analysis_options(self.seed, position.mover())
        };
        let search = self.scheduler.start(position, options, None);
        RunningJob {
            order,
            task: Task::new(search, limits(config, now)),
            next_report: query.first_report.map(|wait| now + wait),
            admitted,
        }
    }

    /// How many jobs from the front share the next round: enough to occupy the threads, and then
    /// as many as fit in its time.
    fn jobs_in_round(&self) -> usize {
        let mut leaves = 0;
        let mut time = Duration::ZERO;
        for (count, job) in self.running.iter().enumerate() {
            if leaves >= self.scheduler.threads() && time >= ROUND_TIME {
                return count;
            }
            let batch = self.scheduler.room_for(&job.task);
            let size = job.task.search.position().size();
            leaves += batch as usize;
            time += batch * self.scheduler.pace(size);
        }
        self.running.len()
    }

    fn keep_within_memory(&mut self) {
        let total_bytes: usize = self.running.iter().map(RunningJob::bytes).sum();
        if total_bytes <= MAX_SEARCH_BYTES {
            return;
        }
        if let Some(largest) = self.running.iter_mut().max_by_key(|job| job.bytes()) {
            // With its limit reached, it ends like any other.
            largest.task.limits.visits = Some(largest.task.search.visits());
        }
    }
}

/// A job inherits no tree, so its playouts are its visits.
fn most_visits(config: &Config) -> Option<u32> {
    let visit_limits = [config.max_visits, config.max_playouts];
    visit_limits.into_iter().flatten().min()
}

fn limits(config: &Config, start: Instant) -> Limits {
    Limits {
        visits: most_visits(config),
        deadline: config.max_time.map(|time| start + time),
        needs_a_move: true,
        ..Limits::default()
    }
}

impl RunningJob {
    fn bytes(&self) -> usize {
        self.task.search.bytes()
    }

    /// The first visit is the root's own.
    fn has_searched_a_move(&self) -> bool {
        self.task.search.visits() > 1
    }

    fn results(&self, stage: Stage) -> Value {
        let query = &self.admitted.query;
        results(query, self.order.turn, &self.task.search, stage)
    }

    fn report_if_due(&mut self, emit: Emit<'_>) {
        let is_due = self.next_report.is_some_and(|due| due <= platform::now());
        if is_due && self.has_searched_a_move() {
            let interval = self.admitted.query.report_interval;
            self.next_report = interval.map(|interval| platform::now() + interval);
            emit(self.results(Stage::DuringSearch));
        }
    }
}
