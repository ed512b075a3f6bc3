//! The server as its host sees it, and the loop: take in what has arrived, do a round of work.

use std::io::{self, Read, Write};
use std::sync::mpsc::TryRecvError;
use std::{fmt, thread};

use serde_json::{Value, json};

use super::jobs::{Emit, Jobs};
use super::listener::{Inbox, QUEUED_MESSAGES, connect};
use super::message::{Message, MessageReader, ServerAction};
use crate::board::Size;
use crate::bot::Options;
use crate::katago::{Config, KATAGO_VERSION, describe_model};
use crate::lines::ClientOutput;
use crate::net::Network;
use crate::search::Scheduler;
use crate::text::printable_json;

/// The turns of a game are searched a while apart, and should still find each other's evaluations.
const CACHE_ENTRIES: usize = 1 << 16;

/// What becomes of the work that is left when the input ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum AtEndOfInput {
    FinishAll,
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    DropAll,
}

/// Answers KataGo's JSON queries, as `go-gtp analysis` does with no config file.
///
/// A search has 500 visits and its figures are for Black, unless the query says otherwise in
/// `maxVisits` or `overrideSettings`. A bad query gets a line with an `error`, and harms no other.
pub struct Server {
    options: Options,
    /// What a query's own settings start from.
    config: Config,
    scheduler: Scheduler,
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server")
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}

impl Server {
    /// A server with the networks, threads, kernel and seed of `options`.
    ///
    /// Analysis is at full strength, so the options that concern play have no effect. With no seed
    /// it uses 0, and the same query always gets the same answer.
    pub fn new(options: Options) -> Self {
        let mut config = Config::stock_analysis();
        if !options.network.shares_weights_with(&Network::embedded()) {
            config.shorten_batches();
        }
        Self::with_config(options, config)
    }

    pub(crate) fn with_config(options: Options, config: Config) -> Self {
        let config = config.fitted_to(&options);
        config.log_profile_warning();
        let scheduler = options.new_scheduler();
        scheduler.resize_cache(CACHE_ENTRIES);
        Self {
            options,
            config,
            scheduler,
        }
    }

    /// Readies the network for a board, which the first query on it would otherwise wait for.
    pub fn prepare(&self, size: Size) {
        self.scheduler.prepare(size);
    }

    /// Answers one line with all the lines that it brings, each ending in a line feed: any warnings
    /// and reports, and a result for each turn. An empty line gets none.
    ///
    /// No thread is started to read, so this is the call for a browser. Nothing can terminate the
    /// query meanwhile: it runs until its limits are reached or its tree is full.
    pub fn handle(&mut self, line: &str) -> String {
        let mut response = String::new();
        let emit = &mut |value| response += &self.to_line(&value);
        let mut jobs = self.new_jobs();
        if let Some(message) = MessageReader::new(self.config.clone()).read(line.as_bytes()) {
            self.obey(message, &mut jobs, emit);
        }
        while !jobs.is_idle() {
            jobs.run_round(emit);
        }
        response
    }

    /// Answers lines until the input has ended and all its queries are answered, or until an error
    /// in reading or writing. Queries are searched side by side, so results come in any order.
    ///
    /// After an error in writing, this returns when the reader next gives a request, or ends.
    pub fn run(&mut self, reader: impl Read + Send, writer: impl Write) -> io::Result<()> {
        let (listener, inbox) = connect(self.config.clone());
        thread::scope(|scope| {
            thread::Builder::new().spawn_scoped(scope, || listener.listen(reader))?;
            self.serve(inbox, writer, AtEndOfInput::FinishAll)
        })
    }

    /// As [`Self::run`], but never waits for the reader, whose thread is left to end by itself.
    #[cfg(feature = "cli")]
    pub(crate) fn run_detached(
        &mut self,
        reader: impl Read + Send + 'static,
        writer: impl Write,
        at_end: AtEndOfInput,
    ) -> io::Result<()> {
        let (listener, inbox) = connect(self.config.clone());
        thread::Builder::new().spawn(|| listener.listen(reader))?;
        self.serve(inbox, writer, at_end)
    }

    fn new_jobs(&self) -> Jobs {
        let seed = self.options.seed.unwrap_or(0);
        let places = self.config.analysis_threads as usize;
        Jobs::new(self.scheduler.clone(), seed, places)
    }

    fn serve(&self, inbox: Inbox, writer: impl Write, at_end: AtEndOfInput) -> io::Result<()> {
        let mut jobs = self.new_jobs();
        let mut output = ClientOutput::new(writer);
        while !output.has_failed() {
            let emit = &mut |value| output.send(&self.to_line(&value));
            let input_has_ended = self.take_messages(&inbox, &mut jobs, emit)?;
            if input_has_ended && (jobs.is_idle() || at_end == AtEndOfInput::DropAll) {
                break;
            }
            jobs.run_round(emit);
        }
        output.finish()
    }

    /// Obeys the messages that have arrived, and waits for one if there is nothing else to do.
    /// Returns whether the input has ended.
    fn take_messages(&self, inbox: &Inbox, jobs: &mut Jobs, emit: Emit<'_>) -> io::Result<bool> {
        // One queue's worth at most, so that a flood of messages cannot stop the searches.
        for taken in 0..QUEUED_MESSAGES {
            let received = if taken == 0 && jobs.is_idle() {
                inbox.recv().map_err(TryRecvError::from)
            } else {
                inbox.try_recv()
            };
            match received {
                Ok(message) => self.obey(message?, jobs, emit),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return Ok(true),
            }
        }
        Ok(false)
    }

    fn obey(&self, message: Message, jobs: &mut Jobs, emit: Emit<'_>) {
        match message {
            Message::Refusal(line) => emit(line),
            Message::Action { action, request } => self.act(action, request.into(), jobs, emit),
            Message::Query(admitted) => {
                for warning in &admitted.query.warnings {
                    emit(warning.as_warning(&admitted.query.id));
                }
                admitted.query.config.log_profile_warning();
                jobs.add(&admitted);
            }
        }
    }

    /// The reply to an action is its request, with any answers added.
    fn act(&self, action: ServerAction, mut reply: Value, jobs: &mut Jobs, emit: Emit<'_>) {
        match action {
            ServerAction::Terminate(filter) => {
                emit(reply);
                jobs.terminate(&filter, emit);
            }
            ServerAction::QueryVersion => {
                reply["version"] = json!(KATAGO_VERSION);
                reply["git_hash"] = json!(concat!("go-gtp ", env!("CARGO_PKG_VERSION")));
                emit(reply);
            }
            ServerAction::QueryModels => {
                let mut models = vec![describe_model(&self.options.network)];
                if let Some(network) = &self.options.human_network {
                    models.push(describe_model(network));
                }
                reply["models"] = models.into();
                emit(reply);
            }
            ServerAction::ClearCache => {
                self.scheduler.clear_cache();
                emit(reply);
            }
        }
    }

    /// Logs the line too, if the config asks for that.
    fn to_line(&self, value: &Value) -> String {
        let line = printable_json(&value.to_string());
        let log = &self.config.log;
        let is_complaint = value.get("error").or(value.get("warning")).is_some();
        if log.has_responses || (log.has_complaints && is_complaint) {
            tracing::info!("Response: {line}");
        }
        if log.has_searches && value["isDuringSearch"] == false && value["rootInfo"].is_object() {
            let root = &value["rootInfo"];
            tracing::info!(
                "Search: query {}, turn {}, visits {}, win rate {}, lead {}, best move {}",
                value["id"],
                value["turnNumber"],
                root["visits"],
                root["winrate"],
                root["scoreLead"],
                value["moveInfos"][0]["move"],
            );
        }
        line + "\n"
    }
}
