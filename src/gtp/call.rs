//! What a command's handler gets, and what it gives back.

use std::borrow::Cow;
use std::str::FromStr;

use super::controller::Controller;
use super::wire::{self, GtpCommand};
use crate::board::{ByColor, Color, Vertex};
use crate::game::GameError;
use crate::text::printable;

/// A failure may quote its input, which can be of any length.
const MAX_FAILURE_CHARS: usize = 300;
/// The log cuts a line to this length.
pub(super) const MAX_LOGGED_CHARS: usize = 10_000;

/// The text of a `=` response, or of a `?` one.
pub(super) type Reply = Result<String, Failure>;

/// Success with nothing to say.
pub(super) fn done() -> Reply {
    Ok(String::new())
}

/// Why a command was refused. A command that fails must have changed nothing.
#[derive(Debug)]
pub(super) struct Failure {
    pub text: Cow<'static, str>,
}

pub(super) const SYNTAX: Failure = Failure::fixed("syntax error");
pub(super) const BOARD_NOT_EMPTY: Failure = Failure::fixed("board not empty");

impl Failure {
    pub const fn fixed(text: &'static str) -> Self {
        Self {
            text: Cow::Borrowed(text),
        }
    }

    /// The cause's own words, cut short and made safe to show.
    pub fn because(cause: impl ToString) -> Self {
        let text: String = cause.to_string().chars().take(MAX_FAILURE_CHARS).collect();
        let lines: Vec<String> = text.lines().map(printable).collect();
        Self {
            text: lines.join("\n").into(),
        }
    }
}

impl From<GameError> for Failure {
    fn from(error: GameError) -> Self {
        Self::because(error)
    }
}

/// A command while it runs. Its arguments are taken from the front, and one that is missing or
/// does not parse is a [`SYNTAX`] error.
pub(super) struct Call<'a> {
    id: &'a str,
    /// Those that have not been taken yet.
    arguments: &'a [&'a str],
    /// For a file's name: all that follows the command's name, undecoded and with the comment.
    pub raw_arguments: &'a [u8],
    pub controller: &'a mut dyn Controller,
    /// Whether what is sent through [`Self::send`] goes to the log too.
    pub is_logged: bool,
    is_streaming: bool,
}

impl<'a> Call<'a> {
    pub fn new(command: &'a GtpCommand<'a>, controller: &'a mut dyn Controller) -> Self {
        Self {
            id: command.id,
            arguments: &command.arguments,
            raw_arguments: command.raw_arguments,
            controller,
            is_logged: false,
            is_streaming: false,
        }
    }

    /// Whether every argument has been taken.
    pub fn is_done(&self) -> bool {
        self.arguments.is_empty()
    }

    /// Fails if an argument is left.
    pub fn end(&self) -> Result<(), Failure> {
        if self.is_done() { Ok(()) } else { Err(SYNTAX) }
    }

    /// The next argument as it stands.
    pub fn word(&mut self) -> Result<&'a str, Failure> {
        self.arguments.split_off_first().copied().ok_or(SYNTAX)
    }

    pub fn next<T: FromStr>(&mut self) -> Result<T, Failure> {
        self.word()?.parse().map_err(|_| SYNTAX)
    }

    /// The next argument, which must be the last.
    pub fn last<T: FromStr>(&mut self) -> Result<T, Failure> {
        let value = self.next()?;
        self.end()?;
        Ok(value)
    }

    /// As [`Self::last`], for an argument that may be left out.
    pub fn last_or<T: FromStr>(&mut self, default: T) -> Result<T, Failure> {
        if self.is_done() {
            return Ok(default);
        }
        self.last()
    }

    /// Takes the next argument only if it is a `T`.
    pub fn optional<T: FromStr>(&mut self) -> Option<T> {
        let (word, rest) = self.arguments.split_first()?;
        let value = word.parse().ok()?;
        self.arguments = rest;
        Some(value)
    }

    pub fn rest(&mut self) -> &'a [&'a str] {
        std::mem::take(&mut self.arguments)
    }

    /// The rest as one text, for a value that may hold spaces.
    pub fn rest_as_text(&mut self) -> String {
        self.rest().join(" ")
    }

    /// The rest, as pairs of a colour and a point.
    pub fn stones(&mut self) -> Result<ByColor<Vec<Vertex>>, Failure> {
        let mut stones = ByColor::<Vec<Vertex>>::default();
        while !self.is_done() {
            let color: Color = self.next()?;
            stones[color].push(self.next()?);
        }
        Ok(stones)
    }

    /// Begins a successful response, whose lines the handler then sends itself. A failure after
    /// this only closes the response.
    pub fn open_stream(&mut self) {
        self.is_streaming = true;
        self.send(&wire::stream_start(self.id));
    }

    /// Sends a part of the response. The `info` lines of an analysis go straight to the controller,
    /// since they would flood the log.
    pub fn send(&mut self, text: &str) {
        if self.is_logged {
            for line in text.lines().filter(|line| !line.is_empty()) {
                tracing::info!("Engine: {:.MAX_LOGGED_CHARS$}", line.trim_end());
            }
        }
        self.controller.send(text);
    }

    /// Sends the response, or closes the stream.
    pub fn finish(mut self, reply: Reply) {
        if self.is_streaming {
            self.controller.send(wire::STREAM_END);
            return;
        }
        let response = match reply {
            Ok(text) => wire::success(self.id, &text),
            Err(failure) => wire::failure(self.id, &failure.text),
        };
        self.send(&response);
    }
}
