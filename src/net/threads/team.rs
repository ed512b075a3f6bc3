//! Sharing one long task.
//!
//! The task's own thread cuts each of its steps into *pieces*, and offers them to the threads that
//! have no task. It waits only for pieces that were begun, never for a thread that did not come.

use std::hint;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard};

use rayon::Yield;

#[cfg(target_os = "linux")]
use super::placement::Placement;
use super::{Queue, SPIN_TIME, lock};
use crate::platform;

/// The threads of one round of long tasks.
pub(super) struct Crew {
    threads: usize,
    /// The tasks that have not ended, begun or not.
    unfinished: AtomicUsize,
    #[cfg(target_os = "linux")]
    placement: Placement,
}

impl Crew {
    pub fn new(threads: usize, tasks: usize) -> Self {
        Self {
            threads,
            unfinished: AtomicUsize::new(tasks),
            #[cfg(target_os = "linux")]
            placement: Placement::new(threads),
        }
    }

    pub fn team<'a, S>(&'a self, scratches: &'a [Mutex<S>], most_threads: usize) -> Team<'a, S> {
        Team {
            crew: Some(self),
            most_threads,
            scratches,
        }
    }

    pub fn run_task<R>(&self, task: impl FnOnce() -> R) -> R {
        let result = task();
        self.unfinished.fetch_sub(1, Relaxed);
        result
    }

    /// Takes up offers until all tasks have ended, or none has come for a while. The thread then
    /// sleeps, and rayon wakes it for the next offer. That frees its core for a thread which another
    /// program has interrupted in the middle of a piece.
    pub fn help_others(&self) {
        #[cfg(target_os = "linux")]
        self.placement.release();
        let mut idle_since = platform::now();
        while self.unfinished.load(Relaxed) > 0 && platform::time_since(idle_since) < SPIN_TIME {
            if rayon::yield_now() == Some(Yield::Executed) {
                idle_since = platform::now();
            }
        }
    }

    /// One task's part of the threads that have none.
    fn free_threads(&self) -> usize {
        let tasks = self.unfinished.load(Relaxed).max(1);
        self.threads.saturating_sub(tasks).div_ceil(tasks)
    }
}

/// The thread that runs a task, and those that may help it. Each has a scratch buffer of type `S`.
pub(in crate::net) struct Team<'a, S> {
    crew: Option<&'a Crew>,
    /// More threads than this would mostly wait for each other.
    most_threads: usize,
    /// For each thread of the crew.
    scratches: &'a [Mutex<S>],
}

impl<'a, S: Send> Team<'a, S> {
    pub fn alone(scratch: &'a Mutex<S>) -> Self {
        Self {
            crew: None,
            most_threads: 1,
            scratches: std::slice::from_ref(scratch),
        }
    }

    /// The threads that could work on the task now.
    pub fn size(&self) -> usize {
        let free_threads = self.crew.map_or(0, Crew::free_threads);
        self.most_threads.min(1 + free_threads)
    }

    /// The calling thread's. It must be given back before [`Self::share`].
    pub fn scratch(&self) -> MutexGuard<'a, S> {
        lock(&self.scratches[self.own_index()])
    }

    /// Each thread takes the next piece when it is free.
    pub fn share<T>(
        &self,
        pieces: impl Iterator<Item = T> + Send,
        work: impl Fn(T, &mut S) + Sync,
    ) {
        #[cfg(target_os = "linux")]
        if let Some(crew) = self.crew
            && crew.free_threads() == 0
        {
            crew.placement.keep_apart(self.own_index());
        }
        let (_, most_pieces) = pieces.size_hint();
        let threads = self.size().min(most_pieces.unwrap_or(usize::MAX));
        if threads <= 1 {
            let mut scratch = self.scratch();
            return pieces.for_each(|piece| work(piece, &mut scratch));
        }

        let queue = Queue::new(pieces);
        let working = AtomicUsize::new(0);
        let take_pieces = || {
            working.fetch_add(1, Relaxed);
            let mut scratch = self.scratch();
            while let Some(piece) = queue.next() {
                work(piece, &mut scratch);
            }
            working.fetch_sub(1, Relaxed);
        };
        // An offer that nobody takes up comes back to this thread, which finds nothing left.
        rayon::in_place_scope(|scope| {
            for _ in 1..threads {
                scope.spawn(|_| take_pieces());
            }
            take_pieces();
            let start = platform::now();
            while working.load(Relaxed) > 0 && platform::time_since(start) < SPIN_TIME {
                hint::spin_loop();
            }
        });
    }

    fn own_index(&self) -> usize {
        let in_crew = self.crew.and_then(|_| rayon::current_thread_index());
        in_crew.unwrap_or(0)
    }
}
