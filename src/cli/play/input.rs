//! The full screen's keys and clicks. In raw mode Ctrl-C is a key like any other, and a signal would leave the
//! terminal raw, so both are watched for here, while the bot thinks too.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use ratatui::crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};

use crate::cli::note;
use crate::files::signals::Hold;

/// How soon a signal, or Ctrl-C while the bot thinks, is noticed.
const TICK: Duration = Duration::from_millis(50);

/// What it means to leave the game now.
pub struct Leaving {
    /// False if an unfinished game would be lost, so that it takes a second Ctrl-C.
    pub is_safe: bool,
    pub farewell: Option<String>,
}

pub struct Input {
    signals: Hold,
    /// Gives the terminal back as it was.
    restore: fn(),
    /// What came while the bot was thinking.
    typed_ahead: VecDeque<Event>,
}

impl Input {
    pub fn new(restore: fn()) -> io::Result<Self> {
        Ok(Self { signals: Hold::for_screen()?, restore, typed_ahead: VecDeque::new() })
    }

    /// Waits for the next event. None once a signal has come, which ends the program when this is dropped.
    pub fn next(&mut self) -> io::Result<Option<Event>> {
        while !self.signals.has_caught_signal() {
            if let Some(event) = self.typed_ahead.pop_front() {
                return Ok(Some(event));
            }
            if event::poll(TICK)? {
                return event::read().map(Some);
            }
        }
        Ok(None)
    }

    /// Does work that may take long. Ctrl-C or a signal ends the program without waiting for it.
    pub fn watching<T>(&mut self, leaving: Leaving, work: impl FnOnce() -> T) -> T {
        let (working, until_done) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                while until_done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    self.leave_if_asked(&leaving);
                }
            });
            // Dropping it ends the watch, even if the work panics.
            let _working = working;
            work()
        })
    }

    fn leave_if_asked(&mut self, leaving: &Leaving) {
        while let Ok(true) = event::poll(Duration::ZERO) {
            let Ok(event) = event::read() else { break };
            self.typed_ahead.push_back(event);
        }
        let requests = self.typed_ahead.iter().filter(|event| is_request_to_quit(event)).count();
        let requests_needed = if leaving.is_safe { 1 } else { 2 };
        if requests >= requests_needed || self.signals.has_caught_signal() {
            self.signals.exit(|| {
                (self.restore)();
                leaving.farewell.iter().for_each(note);
            });
        }
    }
}

/// Ctrl-C or Ctrl-D.
pub fn is_request_to_quit(event: &Event) -> bool {
    let Event::Key(key) = event else { return false };
    key.kind != KeyEventKind::Release
        && key.modifiers == KeyModifiers::CONTROL
        && matches!(key.code, KeyCode::Char('c' | 'd'))
}
