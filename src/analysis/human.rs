//! What a human-style network expects people to play.

use crate::board::Move;
use crate::net::{Evaluator, Kernel, Network, Position, Profile, Query, Viewing};

pub(super) struct HumanModel {
    pub network: Network,
    kernel: Kernel,
    threads: usize,
    /// For the latest profile asked for.
    evaluator: Option<(Profile, Evaluator)>,
}

impl HumanModel {
    pub fn new(network: Network, kernel: Kernel, threads: usize) -> Self {
        Self { network, kernel, threads, evaluator: None }
    }

    /// Every legal move with its probability.
    pub fn policy(&mut self, position: &Position, profile: Profile) -> Vec<(Move, f32)> {
        self.evaluator.take_if(|latest| latest.0 != profile);
        let new = || (profile, Evaluator::new(self.network.clone().with_profile(profile), self.kernel, self.threads));
        let (_, evaluator) = self.evaluator.get_or_insert_with(new);
        let query = Query { position: position.clone(), viewing: Viewing::default() };
        evaluator.evaluate(&[query], |output| output.policy(position.legal_points(), 0.0)).swap_remove(0)
    }
}
