//! Keeps busy threads on different cores, on Linux.
//!
//! With two of our threads and another program on two cores, Linux finds it just as fair to put both
//! of ours on one. They then get one core's time where they could have one and a half. So a thread
//! that finds another on its core is confined to the cores that have none of ours.
//!
//! That lasts only until some thread runs out of tasks. If a confined thread's core turns out to have
//! no time for it, the system can then bring it to the core that has come free.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rustix::thread::{CpuSet, Pid, gettid, sched_getaffinity, sched_getcpu, sched_setaffinity};

use super::lock;

/// In place of a core, for a thread whose whereabouts are not known.
const UNKNOWN: usize = usize::MAX;

pub(super) struct Placement {
    /// Where each thread was last seen.
    cores: Vec<AtomicUsize>,
    /// The threads that are confined, each with the cores that it had before. None once released.
    confined: Mutex<Option<Vec<(Pid, CpuSet)>>>,
}

impl Placement {
    pub fn new(threads: usize) -> Self {
        Self {
            cores: (0..threads).map(|_| AtomicUsize::new(UNKNOWN)).collect(),
            confined: Mutex::new(Some(Vec::new())),
        }
    }

    /// Moves the calling thread, if another is on its core and some core has none. It does so at
    /// most once a round.
    pub fn keep_apart(&self, thread: usize) {
        let own_core = sched_getcpu();
        self.cores[thread].store(own_core, Relaxed);
        let cores = || self.cores.iter().map(|core| core.load(Relaxed));
        if cores().filter(|&core| core == own_core).count() < 2 {
            return;
        }
        let Ok(allowed) = sched_getaffinity(None) else {
            return;
        };
        let mut free = allowed;
        for core in cores().filter(|&core| core < CpuSet::MAX_CPU) {
            free.unset(core);
        }
        if free.count() == 0 {
            return;
        }
        let id = gettid();
        match &mut *lock(&self.confined) {
            Some(confined) if !confined.iter().any(|(other, _)| *other == id) => {
                confined.push((id, allowed));
            }
            _ => return,
        }
        // It may wait for its turn on the new core, and meanwhile the other must not follow it.
        self.cores[thread].store(UNKNOWN, Relaxed);
        set_cores(None, &free);

        // The lock cannot be held during that wait, so the release may have come first.
        if lock(&self.confined).is_none() {
            set_cores(None, &allowed);
        }
    }

    /// Lets all threads go anywhere again, for the rest of the round.
    pub fn release(&self) {
        let confined = lock(&self.confined).take().unwrap_or_default();
        for (thread, allowed) in confined {
            set_cores(Some(thread), &allowed);
        }
    }
}

fn set_cores(thread: Option<Pid>, cores: &CpuSet) {
    // If the system refuses, the threads are only slower.
    let _ = sched_setaffinity(thread, cores);
}
