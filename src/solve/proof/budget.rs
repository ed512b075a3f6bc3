//! How much reading is left.

use crate::platform::{self, Instant};
use crate::search::CancelToken;

/// The clock and the token are looked at once in this many nodes.
const NODES_PER_CHECK: u64 = 64;
/// This many visits to known positions in a row count as a node, so that no budget outlasts a
/// search that goes round in a tangle of kos.
const IDLE_VISITS_PER_NODE: u32 = 64;

/// A limit in nodes, in time, or both. A node is a position that the policy has looked at.
#[derive(Debug, Clone)]
pub(crate) struct Budget {
    spent: u64,
    idle_visits: u32,
    nodes: u64,
    deadline: Option<Instant>,
    cancel: Option<CancelToken>,
    is_stopped: bool,
}

impl Budget {
    pub fn nodes(nodes: u64) -> Self {
        Self {
            spent: 0,
            idle_visits: 0,
            nodes,
            deadline: None,
            cancel: None,
            is_stopped: false,
        }
    }

    pub fn until(mut self, deadline: Option<Instant>) -> Self {
        self.deadline = deadline;
        self.check();
        self
    }

    pub fn with_cancel(mut self, cancel: Option<CancelToken>) -> Self {
        self.cancel = cancel;
        self.check();
        self
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn is_spent(&self) -> bool {
        self.is_stopped || self.spent >= self.nodes
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    pub(super) fn visit(&mut self) {
        self.idle_visits += 1;
        if self.idle_visits >= IDLE_VISITS_PER_NODE {
            self.spend();
        }
    }

    pub(super) fn spend(&mut self) {
        self.idle_visits = 0;
        self.spent += 1;
        if self.spent.is_multiple_of(NODES_PER_CHECK) {
            self.check();
        }
    }

    fn check(&mut self) {
        let is_late = self
            .deadline
            .is_some_and(|deadline| platform::now() >= deadline);
        self.is_stopped = is_late || self.cancel.as_ref().is_some_and(CancelToken::is_cancelled);
    }

    /// Does `work` with a share, from 0 to 1, of the nodes and the time that are left.
    pub fn with_share<T>(&mut self, share: f32, work: impl FnOnce(&mut Self) -> T) -> T {
        let nodes = self.nodes.saturating_sub(self.spent) as f64 * f64::from(share);
        let sooner = |deadline| platform::now() + platform::time_until(deadline).mul_f32(share);
        let part = Self::nodes(nodes as u64).until(self.deadline.map(sooner));
        self.lend(part, work)
    }

    /// Does `work` with at most this many of the nodes that are left.
    pub fn with_at_most<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let part =
            Self::nodes(nodes.min(self.nodes.saturating_sub(self.spent))).until(self.deadline);
        self.lend(part, work)
    }

    fn lend<T>(&mut self, part: Self, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut part = part.with_cancel(self.cancel.clone());
        let result = work(&mut part);
        self.spent += part.spent;
        self.check();
        result
    }
}
