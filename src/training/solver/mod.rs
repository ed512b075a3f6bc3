//! Trains the solver's policy on the solver's own proofs.
//!
//! It starts from any weights, or from random ones, and takes turns at two things. It reads fights
//! from people's games with the policy as it is ([`fights`]), and keeps the positions that were
//! proved on the way. Then it takes steps of gradient descent on a sample of the latest of those
//! ([`descent`]). A better policy proves harder positions, which make a better policy.

mod descent;
mod fights;

use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::board::Board;
use crate::net::Kernel;
use crate::solve::{Example, Policy};
use descent::Descent;

/// The examples that a round adds.
const NEW_EXAMPLES: usize = 10_000;
/// How often an example is learnt from, on average.
const REUSE: usize = 8;
/// The examples that are kept. A new one takes the place of a random old one.
const KEPT_EXAMPLES: usize = 1_500_000;
/// The most empty points in a fight. Random weights prove only the smallest, so with those the
/// limit starts low and rises by one each round.
const MOST_ROOM: usize = 42;
/// A round gives up after drawing this many boards.
const MOST_DRAWS: usize = 2_000_000;
const BATCH: usize = 128;

pub(crate) struct SolverTrainer {
    boards: Vec<Board>,
    examples: Vec<Example>,
    most_room: usize,
    descent: Descent,
    rng: ChaCha8Rng,
}

impl SolverTrainer {
    /// `boards` are positions from games, and there must be some.
    pub fn new(boards: Vec<Board>, start: Option<Policy>, kernel: Kernel, seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        Self {
            boards,
            examples: Vec::new(),
            most_room: if start.is_some() {
                MOST_ROOM
            } else {
                fights::LEAST_ROOM
            },
            descent: Descent::new(Policy {
                kernel,
                ..start.unwrap_or_else(|| descent::random_policy(&mut rng))
            }),
            rng,
        }
    }

    pub fn policy(&self) -> &Policy {
        &self.descent.policy
    }

    /// One round of reading and learning, at a `progress` from 0 to 1 through the whole run.
    /// Returns the mean cross-entropy, or none if the boards yield next to no fights.
    pub fn round(&mut self, progress: f32) -> Option<f32> {
        let policy = Arc::new(self.policy().clone());
        let mut added = 0;
        let mut draws = 0..MOST_DRAWS;
        while added < NEW_EXAMPLES {
            draws.next()?;
            let board = &self.boards[self.rng.random_range(0..self.boards.len())];
            for example in fights::examples(board, self.most_room, &policy, &mut self.rng) {
                added += 1;
                if self.examples.len() < KEPT_EXAMPLES {
                    self.examples.push(example);
                } else {
                    self.examples[self.rng.random_range(0..KEPT_EXAMPLES)] = example;
                }
            }
        }

        self.most_room = (self.most_room + 1).min(MOST_ROOM);

        let steps = NEW_EXAMPLES * REUSE / BATCH;
        let mut entropy = 0.0;
        for _ in 0..steps {
            for _ in 0..BATCH {
                let example = &self.examples[self.rng.random_range(0..self.examples.len())];
                entropy += self
                    .descent
                    .add(&example.mirrored(self.rng.random_range(0..8)));
            }
            self.descent.step(progress);
        }
        Some(entropy / (steps * BATCH) as f32)
    }
}
