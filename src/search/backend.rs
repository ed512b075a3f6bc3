//! What the scheduler needs of the networks. Tests script it, and so need no network.

use super::evaluation::{Evaluation, RawEvaluation, Request};
use crate::board::Size;
use crate::net::{Kernel, Profile, Query};

/// Which of a bot's three networks is asked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// The one that searches, judges and analyses: the embedded one, or the user's.
    Main,
    /// The embedded network beside a user's. Ranks are calibrated with it, and it is fast enough
    /// for any clock.
    Fallback,
    /// The one that predicts people's moves.
    Human,
}

/// A source of evaluations. An answer must depend on its question alone, never on the batch.
///
/// The questions of one call have one size and one profile, and the answers come in their order.
pub(crate) trait Backend: Send {
    /// What a search keeps of each position.
    fn evaluate(&mut self, role: Role, requests: &[Request]) -> Vec<Evaluation>;

    /// All the outputs for each position, unrounded.
    fn evaluate_raw(&mut self, role: Role, queries: &[Query], view: RawView) -> Vec<RawEvaluation>;

    /// Does ahead of time what the first evaluation on this board would have to.
    fn prepare(&mut self, _role: Role, _size: Size) {}

    fn kernel(&self) -> Kernel {
        Kernel::default()
    }

    fn threads(&self) -> usize {
        1
    }

    fn set_threads(&mut self, _threads: usize) {}
}

/// How a raw evaluation is read.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct RawView {
    /// The blend of the ordinary policy, at 0, and KataGo's optimistic one, at 1.
    pub optimism: f32,
    /// Whom the human-style network imitates.
    pub profile: Option<Profile>,
}
