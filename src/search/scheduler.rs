//! Runs searches against their limits.
//!
//! One round takes a batch of leaves from every search that has room for one, evaluates them all
//! together, and hands each search its answers:
//!
//! ```text
//! Search::gather ─┐                        ┌─ Search::receive
//! Search::gather ─┼─> cache ─> backend ────┼─ Search::receive
//! Search::gather ─┘                        └─ Search::receive
//! ```

use std::fmt;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::backend::{Backend, RawView, Role};
use super::cache::Cache;
use super::cancel::CancelToken;
use super::evaluation::{Evaluation, RawEvaluation, Request};
use super::networks::Networks;
use super::options::SearchOptions;
use super::playouts::Search;
use super::service::Service;
use super::task::{Limits, Task};
use crate::board::{Move, Size};
use crate::net::{Kernel, Network, Position, Profile, Query, Viewing};

/// A handle on an evaluation service, which asks one of its networks.
///
/// Handles made from one another share the service: its networks, threads and cache. What a search
/// finds does not depend on what runs beside it.
#[derive(Clone)]
pub(crate) struct Scheduler {
    service: Arc<Mutex<Service>>,
    role: Role,
    cancel: Option<CancelToken>,
}

impl fmt::Debug for Scheduler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scheduler")
            .field("role", &self.role)
            .finish_non_exhaustive()
    }
}

impl Scheduler {
    /// A new service, with `network` as its main one.
    pub fn new(network: Network, kernel: Kernel, threads: usize) -> Self {
        Self::with_backend(Networks::new(network, None, kernel, threads))
    }

    pub fn with_backend(backend: impl Backend + 'static) -> Self {
        Self {
            service: Arc::new(Mutex::new(Service::new(Box::new(backend)))),
            role: Role::Main,
            cancel: None,
        }
    }

    /// A handle that asks another of the service's networks.
    #[must_use]
    pub fn with_role(&self, role: Role) -> Self {
        Self {
            role,
            ..self.clone()
        }
    }

    /// A handle whose searches all end as soon as the token is cancelled.
    #[must_use]
    pub fn with_cancel(&self, cancel: Option<CancelToken>) -> Self {
        Self {
            cancel,
            ..self.clone()
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(CancelToken::is_cancelled)
    }

    fn service(&self) -> MutexGuard<'_, Service> {
        self.service.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn kernel(&self) -> Kernel {
        self.service().backend.kernel()
    }

    pub fn threads(&self) -> usize {
        self.service().backend.threads()
    }

    pub fn set_threads(&self, threads: usize) {
        self.service().backend.set_threads(threads);
    }

    pub fn resize_cache(&self, entries: usize) {
        self.service().cache = Cache::new(entries);
    }

    pub fn clear_cache(&self) {
        self.service().cache.clear();
    }

    /// Packs the weights for a board and times the network on it, so that no move on a clock has
    /// to.
    pub fn prepare(&self, size: Size) {
        self.service().prepare(self.role, size);
    }

    /// The time that one evaluation has lately taken on this board; zero before the first.
    pub fn pace(&self, size: Size) -> Duration {
        self.service().pace(self.role, size)
    }

    /// The number of positions that the service's networks have been run on.
    pub fn evaluations(&self) -> u64 {
        self.service().evaluations
    }

    /// The answers, in order. The boards may differ in size.
    pub fn evaluate(&self, requests: Vec<Request>) -> Vec<Arc<Evaluation>> {
        self.service().evaluate(self.role, requests)
    }

    /// The network's evaluation of a position, as the root of a search has it.
    pub fn evaluate_root(&self, position: &Position, options: &SearchOptions) -> Arc<Evaluation> {
        let answers = self.evaluate(options.root_requests(position));
        options.root_evaluation(&answers, position.mover())
    }

    /// The network's whole outputs. The boards must be of one size.
    pub fn evaluate_raw(&self, queries: &[Query], optimism: f32) -> Vec<RawEvaluation> {
        self.evaluate_raw_as(queries, optimism, None)
    }

    /// The same, with a `profile` in place of its own if the network is a human-style one.
    pub fn evaluate_raw_as(
        &self,
        queries: &[Query],
        optimism: f32,
        profile: Option<Profile>,
    ) -> Vec<RawEvaluation> {
        let view = RawView { optimism, profile };
        self.service().evaluate_raw(self.role, queries, view)
    }

    /// The human-style network's whole outputs. The boards must be of one size.
    pub fn evaluate_as_human(&self, queries: &[Query], profile: Profile) -> Vec<RawEvaluation> {
        let view = RawView {
            optimism: 0.0,
            profile: Some(profile),
        };
        self.service().evaluate_raw(Role::Human, queries, view)
    }

    /// How likely such a player is to choose each legal move. The pass is last.
    pub fn human_policy(
        &self,
        profile: Profile,
        position: &Position,
        symmetry: u8,
    ) -> Vec<(Move, f32)> {
        let query = Query {
            position: position.clone(),
            viewing: Viewing {
                symmetry,
                ..Viewing::default()
            },
        };
        self.evaluate_as_human(&[query], profile)
            .swap_remove(0)
            .policy
    }

    /// Evaluates the root. If an `earlier` search reached this position, its subtree is taken over.
    pub fn start(
        &self,
        position: Position,
        options: SearchOptions,
        earlier: Option<Search>,
    ) -> Search {
        let evaluation = self.evaluate_root(&position, &options);
        Search::new(position, options, evaluation, earlier)
    }

    /// A fresh search, run to its limits.
    pub fn search(&self, position: Position, options: SearchOptions, limits: Limits) -> Search {
        let search = self.start(position, options, None);
        self.run(search, limits, |_| ControlFlow::Continue(()))
    }

    /// Fresh searches, run side by side to their limits.
    pub fn search_all(
        &self,
        positions: Vec<Position>,
        options: &SearchOptions,
        limits: Limits,
    ) -> Vec<Search> {
        let requests = positions
            .iter()
            .flat_map(|position| options.root_requests(position));
        let answers = self.evaluate(requests.collect());
        let mut tasks = Vec::new();
        let per_root = answers.len().div_ceil(positions.len().max(1)).max(1);
        for (position, answers) in positions.into_iter().zip(answers.chunks(per_root)) {
            let root = options.root_evaluation(answers, position.mover());
            let search = Search::new(position, options.clone(), root, None);
            tasks.push(Task::new(search, limits));
        }
        while self.step(&mut tasks).is_continue() {}
        tasks.into_iter().map(|task| task.search).collect()
    }

    /// Runs a search to its limits, or until `watch`, which sees it after every batch, stops it.
    pub fn run(
        &self,
        search: Search,
        limits: Limits,
        mut watch: impl FnMut(&Search) -> ControlFlow<()>,
    ) -> Search {
        let mut task = Task::new(search, limits);
        while self.step([&mut task]).is_continue() && watch(&task.search).is_continue() {}
        task.search
    }

    /// The most playouts that the task's next batch may hold; 0 once it is done.
    pub fn room_for(&self, task: &Task) -> u32 {
        if self.is_cancelled() {
            return 0;
        }
        task.room(self.pace(task.search.position().size()))
    }

    /// One round: each task that is not done gets one batch. Breaks if all are done.
    pub fn step<'a>(&self, tasks: impl IntoIterator<Item = &'a mut Task>) -> ControlFlow<()> {
        let mut requests = Vec::new();
        let mut waiting = Vec::new();
        for task in tasks {
            let room = self.room_for(task);
            if room > 0 {
                requests.extend(task.search.gather(room));
                waiting.push(task);
            }
        }
        if waiting.is_empty() {
            return ControlFlow::Break(());
        }
        let mut evaluations = self.evaluate(requests).into_iter();
        for task in waiting {
            task.search.receive(&mut evaluations);
        }
        ControlFlow::Continue(())
    }
}
