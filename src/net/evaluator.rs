//! Runs batches of positions through a network, on several threads.

use super::crew::Crew;
use super::features::Features;
use super::forward::Workspace;
use super::plan::Plan;
use super::{Encoder, Kernel, Network, Output, Position, Viewing};
use crate::board::Size;

/// No batch is large enough to keep more threads busy.
const MAX_THREADS: usize = 32;

pub(crate) struct Query {
    pub position: Position,
    pub viewing: Viewing,
}

/// A position's output does not depend on the batch, the kernel or the thread that computed it.
pub(crate) struct Evaluator {
    network: Network,
    kernel: Kernel,
    workers: Vec<Worker>,
    crew: Crew,
    evaluations: u64,
}

#[derive(Default)]
struct Worker {
    encoder: Encoder,
    features: Vec<Features>,
    workspace: Workspace,
}

impl Evaluator {
    pub fn new(network: Network, kernel: Kernel, threads: usize) -> Self {
        let mut workers: Vec<Worker> = (0..threads.clamp(1, MAX_THREADS)).map(|_| Worker::default()).collect();
        workers.iter_mut().for_each(|worker| worker.encoder = Encoder::for_network(&network));
        Self { network, kernel, crew: Crew::new(workers.len()), workers, evaluations: 0 }
    }

    /// The number of positions evaluated so far.
    pub fn evaluations(&self) -> u64 {
        self.evaluations
    }

    /// Packs the weights for a size now, and returns the multiply-adds in one evaluation's matrix products.
    pub fn prepare(&self, size: Size) -> usize {
        self.network.plan(size).multiply_adds(size)
    }

    /// What `read` makes of each query's output, in order. All the positions must be of one size.
    pub fn evaluate<T: Send>(&mut self, queries: &[Query], read: impl Fn(&Output<'_>) -> T + Sync) -> Vec<T> {
        let Some(first) = queries.first() else { return Vec::new() };
        self.evaluations += queries.len() as u64;
        let (network, kernel, threads) = (&self.network, self.kernel, self.workers.len());
        let plan = network.plan(first.position.size());
        let (plan, read) = (&plan, &read);
        let shares = self.workers.iter_mut().zip(queries.chunks(queries.len().div_ceil(threads)));
        let jobs = shares.map(|(worker, share)| move || worker.run(kernel, network, plan, share, read)).collect();
        self.crew.run(jobs).into_iter().flatten().collect()
    }
}

impl Worker {
    fn run<T>(
        &mut self,
        kernel: Kernel,
        network: &Network,
        plan: &Plan,
        queries: &[Query],
        read: impl Fn(&Output<'_>) -> T,
    ) -> Vec<T> {
        let model = network.model();
        let passes = queries.len().div_ceil(plan.boards_at_once(queries[0].position.size()));
        let mut results = Vec::with_capacity(queries.len());
        for queries in queries.chunks(queries.len().div_ceil(passes)) {
            self.features.clear();
            self.features.extend(queries.iter().map(|query| self.encoder.encode(&query.position, query.viewing)));
            let outputs = self.workspace.run(kernel, plan, &self.features).zip(queries);
            results.extend(outputs.map(|(logits, query)| read(&Output { logits, query, model })));
        }
        results
    }
}
