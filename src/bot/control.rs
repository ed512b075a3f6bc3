//! The caller's hold on one piece of work: when it must end, and how far it has come.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use crate::game::Clock;
use crate::platform::{self, Instant};
use crate::search::{CancelToken, Cancelled};
use crate::solve::Budget;

/// About as many as a search has the memory for. People write far more to mean no limit.
const VISITS_OF_FULL_TREE: u32 = 200_000;

/// A deadline, a way to cancel, and a listener for progress, for one move, analysis or review.
///
/// At the deadline the work returns the best that it has. Once cancelled it returns [`Cancelled`].
/// The default sets no limit, and the result is then reproducible.
///
/// ```
/// use std::time::Duration;
///
/// use go_gtp::board::{Color, Size};
/// use go_gtp::bot::{Bot, CancelToken, Cancelled, Control};
/// use go_gtp::game::{Game, Settings};
///
/// let game = Game::new(Settings::new(Size::new(9)?));
/// let mut bot = Bot::default();
/// let control = Control::new()
///     .with_time_limit(Duration::from_secs(2))
///     .with_progress(|progress| println!("{} visits", progress.done));
/// assert!(bot.choose_with(&game, Color::Black, control).is_ok());
///
/// // A clone of the token would usually be cancelled from another thread.
/// let token = CancelToken::new();
/// token.cancel();
/// let control = Control::new().with_cancel(token);
/// assert_eq!(bot.choose_with(&game, Color::Black, control), Err(Cancelled));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Control<'a> {
    pub(crate) ceiling: Ceiling,
    pub(crate) cancel: Option<CancelToken>,
    pub(super) clock: Option<Clock>,
    on_progress: Option<Box<dyn FnMut(Progress) + 'a>>,
}

/// What a caller allows one move to spend, whatever the bot's strength would.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Ceiling {
    pub visits: Option<u32>,
    /// New visits, besides those of a tree that is reused.
    pub playouts: Option<u32>,
    pub deadline: Option<Instant>,
}

impl Ceiling {
    pub fn is_set(&self) -> bool {
        self.visits.is_some() || self.playouts.is_some() || self.deadline.is_some()
    }

    /// Whether a search would come to one of the limits before its tree is full.
    pub fn is_within_reach(&self) -> bool {
        let mut visit_limits = self.visits.into_iter().chain(self.playouts);
        self.deadline.is_some() || visit_limits.any(|visits| visits < VISITS_OF_FULL_TREE)
    }
}

/// How far a piece of work has come. A move and an analysis count in visits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// It never falls.
    pub done: u64,
    /// The most that `done` can reach; none if only time ends the work. The work may end sooner.
    pub total: Option<u64>,
}

impl<'a> Control<'a> {
    /// No deadline, no way to cancel and no listener.
    pub fn new() -> Self {
        Self::default()
    }

    /// The work ends by then, or as soon after as a first look at the position allows.
    #[must_use]
    pub fn with_deadline(mut self, deadline: Instant) -> Self {
        self.ceiling.deadline = Some(deadline);
        self
    }

    /// A deadline this long from now.
    #[must_use]
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        self.ceiling.deadline = platform::now().checked_add(limit);
        self
    }

    /// A move takes no more than its share of what this clock has left, as over GTP. Other work
    /// takes no notice.
    #[must_use]
    pub fn with_clock(mut self, clock: Clock) -> Self {
        self.clock = Some(clock);
        self
    }

    /// Cancelling the token, or a clone of it, calls the work off.
    #[must_use]
    pub fn with_cancel(mut self, token: CancelToken) -> Self {
        self.cancel = Some(token);
        self
    }

    /// The listener is called on the thread that does the work, between batches of positions.
    #[must_use]
    pub fn with_progress(mut self, listener: impl FnMut(Progress) + 'a) -> Self {
        self.on_progress = Some(Box::new(listener));
        self
    }

    #[must_use]
    pub(crate) fn with_ceiling(mut self, ceiling: Ceiling) -> Self {
        self.ceiling = ceiling;
        self
    }

    pub(crate) fn report(&mut self, done: u64, total: Option<u64>) {
        if let Some(listener) = &mut self.on_progress {
            listener(Progress { done, total });
        }
    }

    /// The solver's budget, under this deadline and token.
    pub(crate) fn budget(&self, nodes: u64) -> Budget {
        Budget::nodes(nodes)
            .until(self.ceiling.deadline)
            .with_cancel(self.cancel.clone())
    }

    pub(crate) fn check_cancelled(&self) -> Result<(), Cancelled> {
        match &self.cancel {
            Some(token) if token.is_cancelled() => Err(Cancelled),
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for Control<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("deadline", &self.ceiling.deadline)
            .field("cancel", &self.cancel)
            .finish_non_exhaustive()
    }
}
