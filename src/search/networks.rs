//! The real backend: up to three networks, which share one pool of threads.

use std::collections::HashMap;
use std::sync::Arc;

use super::backend::{Backend, RawView, Role};
use super::evaluation::{Evaluation, RawEvaluation, Request};
use crate::board::Size;
use crate::net::{Evaluator, Kernel, Network, Pool, Profile, Query};

pub(crate) struct Networks {
    main: Network,
    /// With none, the embedded one.
    human: Option<Network>,
    kernel: Kernel,
    pool: Arc<Pool>,
    /// Each is made at its first use, so a network that is never asked costs nothing.
    evaluators: HashMap<Role, Evaluator>,
}

impl Networks {
    pub fn new(main: Network, human: Option<Network>, kernel: Kernel, threads: usize) -> Self {
        Self {
            main,
            human,
            kernel,
            pool: Arc::new(Pool::new(threads)),
            evaluators: HashMap::new(),
        }
    }

    /// The human-style network that goes with `main`: the one given, or else the embedded one.
    pub fn human_network(main: &Network, given: Option<&Network>) -> Network {
        match given {
            Some(network) => network.clone(),
            None => Network::embedded_human().with_precision(main.precision()),
        }
    }

    fn evaluator(&mut self, role: Role) -> &mut Evaluator {
        self.evaluators.entry(role).or_insert_with(|| {
            let network = match role {
                Role::Main => self.main.clone(),
                Role::Fallback => Network::embedded(),
                Role::Human => Self::human_network(&self.main, self.human.as_ref()),
            };
            Evaluator::on_pool(network, self.kernel, Arc::clone(&self.pool))
        })
    }

    /// With no `profile`, a human-style network imitates whom it was loaded for.
    fn evaluator_as(&mut self, role: Role, profile: Option<Profile>) -> &mut Evaluator {
        let profile = profile.or(self.main.profile()).unwrap_or_default();
        let evaluator = self.evaluator(role);
        evaluator.set_profile(profile);
        evaluator
    }
}

impl Backend for Networks {
    fn evaluate(&mut self, role: Role, requests: &[Request]) -> Vec<Evaluation> {
        let profile = requests.first().and_then(|request| request.profile);
        self.evaluator_as(role, profile)
            .evaluate_each(requests, |request, output| {
                Evaluation::read(output, request.policy)
            })
    }

    fn evaluate_raw(&mut self, role: Role, queries: &[Query], view: RawView) -> Vec<RawEvaluation> {
        let evaluator = self.evaluator_as(role, view.profile);
        evaluator.evaluate(queries, |output| RawEvaluation::read(output, view.optimism))
    }

    fn prepare(&mut self, role: Role, size: Size) {
        self.evaluator(role).prepare(size);
    }

    fn kernel(&self) -> Kernel {
        self.kernel
    }

    fn threads(&self) -> usize {
        self.pool.threads()
    }

    fn set_threads(&mut self, threads: usize) {
        let pool = Pool::new(threads);
        if pool.threads() != self.pool.threads() {
            self.pool = Arc::new(pool);
            self.evaluators.clear();
        }
    }
}
