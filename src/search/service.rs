//! The evaluation service: it answers from the cache where it can, and otherwise from the backend.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use super::backend::{Backend, RawView, Role};
use super::cache::{Cache, USUAL_ENTRIES};
use super::evaluation::{Evaluation, RawEvaluation, Request};
use crate::board::{Size, mix};
use crate::net::Query;
use crate::platform::{self, Instant};

/// The pace is a moving average, in which the latest batch has this weight.
const PACE_UPDATE: f64 = 0.25;

pub(super) struct Service {
    pub backend: Box<dyn Backend>,
    pub cache: Cache,
    /// The number of positions that the backend has evaluated.
    pub evaluations: u64,
    /// The time that one evaluation has lately taken.
    paces: HashMap<(Role, Size), Duration>,
}

/// A request that the cache could not answer.
struct Miss {
    /// Its place among the requests.
    index: usize,
    key: u64,
}

impl Service {
    pub fn new(backend: Box<dyn Backend>) -> Self {
        Self {
            backend,
            cache: Cache::new(USUAL_ENTRIES),
            evaluations: 0,
            paces: HashMap::new(),
        }
    }

    /// Zero before the first evaluation on this board.
    pub fn pace(&self, role: Role, size: Size) -> Duration {
        self.paces.get(&(role, size)).copied().unwrap_or_default()
    }

    /// Readies the network for a board, and times it there.
    pub fn prepare(&mut self, role: Role, size: Size) {
        self.backend.prepare(role, size);
        if !self.paces.contains_key(&(role, size)) {
            let empty_board = Query::empty_board(size);
            self.evaluate_raw(role, &[empty_board], RawView::default());
        }
    }

    /// The answers, in order. The boards may differ in size, and a request may name its network.
    pub fn evaluate(&mut self, role: Role, requests: Vec<Request>) -> Vec<Arc<Evaluation>> {
        let role_of = |request: &Request| request.network.unwrap_or(role);
        let mut answers = Vec::with_capacity(requests.len());
        let mut unanswered = Vec::new();
        for (index, request) in requests.into_iter().enumerate() {
            let key = mix(request.key(), role_of(&request) as u64);
            let cached = self.cache.get(key);
            if cached.is_none() {
                unanswered.push((Miss { index, key }, request));
            }
            answers.push(cached);
        }

        // The backend takes one network, size and profile at a time.
        let kind_of = |request: &Request| (role_of(request), request.size(), request.profile);
        while let Some(kind) = unanswered.first().map(|(_, request)| kind_of(request)) {
            let (role, size, _) = kind;
            let (misses, batch): (Vec<Miss>, Vec<Request>) = unanswered
                .extract_if(.., |(_, request)| kind_of(request) == kind)
                .unzip();
            let start = platform::now();
            let evaluations = self.backend.evaluate(role, &batch);
            self.record_batch(role, size, batch.len(), start);
            for (miss, evaluation) in misses.into_iter().zip(evaluations) {
                let evaluation = Arc::new(evaluation);
                self.cache.insert(miss.key, Arc::clone(&evaluation));
                answers[miss.index] = Some(evaluation);
            }
        }
        answers.into_iter().flatten().collect()
    }

    /// These are not cached. The boards must be of one size.
    pub fn evaluate_raw(
        &mut self,
        role: Role,
        queries: &[Query],
        view: RawView,
    ) -> Vec<RawEvaluation> {
        let Some(first) = queries.first() else {
            return Vec::new();
        };
        let start = platform::now();
        let evaluations = self.backend.evaluate_raw(role, queries, view);
        self.record_batch(role, first.position.size(), queries.len(), start);
        evaluations
    }

    fn record_batch(&mut self, role: Role, size: Size, positions: usize, start: Instant) {
        self.evaluations += positions as u64;
        let latest = platform::time_since(start) / positions as u32;
        let pace = self.paces.entry((role, size)).or_insert(latest);
        *pace = pace.mul_f64(1.0 - PACE_UPDATE) + latest.mul_f64(PACE_UPDATE);
    }
}
