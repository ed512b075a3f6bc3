//! The operator's log, which KataGo's keys ask for.
//!
//! The library reports through `tracing`. Warnings go to standard error and to this log, and events
//! at the level of information, such as the lines of a protocol, only to this log. Each line is
//! appended by itself, so the file is whole whenever the program dies, and may be rotated by
//! copying and truncating it.

use std::fmt::{Debug, Write as _};
use std::fs::{self, File};
use std::io::{self, Write};
#[cfg(unix)]
use std::os::unix::fs::OpenOptionsExt;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::UNIX_EPOCH;
use std::{mem, panic, process};

#[cfg(unix)]
use rustix::fs::OFlags;
use time::OffsetDateTime;
use tracing::field::Field;
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::layer::{Context, Layer};

use super::folders::with_home_expanded;
use super::terminal::note;
use crate::files::Destination;
use crate::katago::{Config, LogSettings};
use crate::text::printable;

/// So many lines are kept from before the log is opened, for the warnings about the config itself.
const MOST_EARLY_LINES: usize = 1000;

static LOG: Mutex<Log> = Mutex::new(Log::Unopened(Vec::new()));

enum Log {
    /// With the lines so far.
    Unopened(Vec<String>),
    Open(Sinks),
}

struct Sinks {
    files: Vec<LogFile>,
    to_stderr: bool,
    stamps_time: bool,
}

struct LogFile {
    path: PathBuf,
    file: File,
    /// Whether the last write failed, so that a full disk is reported once.
    is_failing: bool,
}

/// Passes the events of `tracing` on to the log.
#[derive(Debug)]
pub struct LogLayer;

impl<S: Subscriber> Layer<S> for LogLayer {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        let is_on_stderr = *event.metadata().level() <= Level::WARN;
        let mut text = String::from(if is_on_stderr { "Warning: " } else { "" });
        event.record(&mut |field: &Field, value: &dyn Debug| {
            _ = match field.name() {
                "message" => write!(text, "{value:?}"),
                name => write!(text, " {name}={value:?}"),
            };
        });
        write(&text, is_on_stderr);
    }
}

/// Starts the log that the config asks for, if any. A file that cannot be written is reported, and
/// does not stop the engine. `inputs` are the files that the program reads.
pub(super) fn open(config: &Config, defaults: &Config, inputs: &[PathBuf]) {
    let settings = &config.log;
    let mut sinks = Sinks {
        files: Vec::new(),
        to_stderr: settings.to_stderr,
        stamps_time: settings.stamps_time,
    };
    let targets = targets(settings);
    if targets.is_empty() && !settings.to_stderr && settings.has_extras() {
        tracing::warn!("the log keys are unused until logFile, logDir or logToStderr is set");
    }
    for target in targets {
        match target.open(inputs) {
            Ok(file) => sinks.files.push(file),
            Err(cause) => tracing::warn!("cannot write the log {:?}: {cause}", target.path),
        }
    }
    let version = env!("CARGO_PKG_VERSION");
    let process = process::id();
    sinks.write(
        &format!("go-gtp {version} starts, as process {process}"),
        false,
    );
    if settings.has_config {
        for (name, value) in config.differences_from(defaults) {
            sinks.write(&format!("Setting: {name} = {value}"), false);
        }
    }
    let before = mem::replace(&mut *lock(), Log::Open(sinks));
    if let Log::Unopened(early_lines) = before {
        early_lines.iter().for_each(|line| write(line, true));
    }

    let print_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        print_panic(panic);
        // The panic may have come while the log was held.
        if let Ok(Log::Open(sinks)) = LOG.try_lock().as_deref_mut() {
            sinks.write(&format!("Error: {panic}"), true);
        }
    }));
}

/// Writes lines both to standard error and to the log.
pub(super) fn announce(text: &str) {
    note(text);
    text.lines().for_each(|line| write(line, true));
}

/// Records how the program ends. An error is about to be shown on standard error.
pub(super) fn close(outcome: &anyhow::Result<()>) {
    match outcome {
        Ok(()) => write("go-gtp ends", false),
        Err(error) => write(&format!("Error: {error:#}"), true),
    }
}

fn write(line: &str, is_on_stderr: bool) {
    match &mut *lock() {
        Log::Unopened(lines) if lines.len() < MOST_EARLY_LINES => lines.push(line.to_owned()),
        Log::Unopened(_) => {}
        Log::Open(sinks) => sinks.write(line, is_on_stderr),
    }
}

fn lock() -> MutexGuard<'static, Log> {
    LOG.lock().unwrap_or_else(PoisonError::into_inner)
}

fn now_in_utc() -> OffsetDateTime {
    OffsetDateTime::UNIX_EPOCH + UNIX_EPOCH.elapsed().unwrap_or_default()
}

impl Sinks {
    fn write(&mut self, text: &str, is_on_stderr: bool) {
        let mut line = printable(text);
        if self.stamps_time {
            let now = now_in_utc();
            let (hour, minute, second, milli) = now.to_hms_milli();
            let date = now.date();
            line = format!("{date} {hour:02}:{minute:02}:{second:02}.{milli:03}Z: {line}");
        }
        if self.to_stderr && !is_on_stderr {
            note(&line);
        }
        line.push('\n');
        for file in &mut self.files {
            file.append(&line);
        }
    }
}

impl LogFile {
    fn append(&mut self, line: &str) {
        let outcome = self.file.write_all(line.as_bytes());
        if let Err(cause) = &outcome
            && !self.is_failing
        {
            note(format!("cannot write the log {:?}: {cause}", self.path));
        }
        self.is_failing = outcome.is_err();
    }
}

/// A file that the log is to go to.
struct Target {
    path: PathBuf,
    /// It is made if it is not there.
    folder: Option<PathBuf>,
}

/// In a folder each run has a file of its own, named by its start and its process.
fn targets(settings: &LogSettings) -> Vec<Target> {
    let now = now_in_utc();
    let date = now.date().to_string();
    let (hour, minute, second) = now.to_hms();
    let name = format!(
        "{date}-{hour:02}{minute:02}{second:02}-{}.log",
        process::id()
    );
    let in_folder = |folder: PathBuf| Target {
        path: folder.join(&name),
        folder: Some(folder),
    };
    let named = |path: PathBuf| Target { path, folder: None };
    let dated = |folder: PathBuf| in_folder(folder.join(&date));
    let given = |path: &Option<PathBuf>| path.as_deref().map(with_home_expanded);
    let targets = [
        given(&settings.file).map(named),
        given(&settings.folder).map(in_folder),
        given(&settings.dated_folder).map(dated),
    ];
    targets.into_iter().flatten().collect()
}

impl Target {
    fn open(&self, inputs: &[PathBuf]) -> io::Result<LogFile> {
        if let Some(folder) = &self.folder {
            fs::create_dir_all(folder)?;
        }
        // To be compared, a file is opened, and for a pipe that would wait.
        let is_input = |input: &PathBuf| {
            input.is_file() && same_file::is_same_file(input, &self.path).unwrap_or(false)
        };
        match Destination::of(&self.path)? {
            Destination::Stdout => {
                return Err(io::Error::other("standard output carries the protocol"));
            }
            Destination::File(_) if inputs.iter().any(is_input) => {
                return Err(io::Error::other("it is a config file or a network"));
            }
            _ => {}
        }
        let mut options = File::options();
        options.append(true).create(true);
        // A named pipe that nobody reads must not hold up the bot while its clock runs.
        #[cfg(unix)]
        options.custom_flags(OFlags::NONBLOCK.bits().cast_signed());
        Ok(LogFile {
            path: self.path.clone(),
            file: options.open(&self.path)?,
            is_failing: false,
        })
    }
}
