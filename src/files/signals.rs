//! Holds Ctrl-C back while a temporary file exists, so that none is left behind.

use std::io;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

static IS_WANTED: AtomicBool = AtomicBool::new(false);
/// Installed by the first write, so that a run which writes nothing keeps the signals as it inherited them.
static HANDLERS: Mutex<Option<Handlers>> = Mutex::new(None);

struct Handlers {
    may_stop: Arc<AtomicBool>,
    /// The last signal, or 0.
    caught: Arc<AtomicUsize>,
}

impl Handlers {
    fn install() -> io::Result<Self> {
        let handlers = Self { may_stop: Arc::new(AtomicBool::new(true)), caught: Arc::default() };
        for signal in [SIGINT, SIGTERM] {
            flag::register_usize(signal, handlers.caught.clone(), signal as usize)?;
            flag::register_conditional_default(signal, handlers.may_stop.clone())?;
        }
        Ok(handlers)
    }
}

/// For the program only: a library leaves signals to its host.
pub(crate) fn defer_signals_while_writing() {
    IS_WANTED.store(true, SeqCst);
}

pub(super) fn deferred(write: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    if !IS_WANTED.load(SeqCst) {
        return write();
    }
    let mut installed = HANDLERS.lock().unwrap_or_else(PoisonError::into_inner);
    let handlers = match &mut *installed {
        Some(handlers) => handlers,
        none => none.insert(Handlers::install()?),
    };
    handlers.may_stop.store(false, SeqCst);
    let outcome = write();
    handlers.may_stop.store(true, SeqCst);
    match handlers.caught.load(SeqCst) {
        0 => outcome,
        signal => low_level::emulate_default_handler(signal as i32),
    }
}
