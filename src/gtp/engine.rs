//! The engine as its host sees it, and the loop that answers lines.

use std::io::{self, Read, Write};
use std::thread;

use super::call::{Call, Failure, MAX_LOGGED_CHARS, Reply};
use super::commands;
use super::connection::{Connection, connect};
use super::controller::{Controller, Transcript};
use super::session::{INPUT_POLL_TIME, Session};
use super::wire::{InputLine, MAX_LINE_BYTES};
use crate::board::Size;
use crate::bot::{Bot, Level, Options};
use crate::game::{Game, Phase, Settings};
use crate::katago::{Config, KATAGO_VERSION};
use crate::score::Points;
use crate::search::Limits;

/// Servers send these between the moves, so pondering goes on after them.
const COMMANDS_BETWEEN_MOVES: [&str; 3] = ["time_left", "komi", "kgs-chat"];

/// A GTP engine: a game in free play under simple ko, a bot, and the clocks.
#[derive(Debug)]
pub struct Engine {
    session: Session,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new(Bot::default(), Settings::default())
    }
}

impl Engine {
    /// An engine that starts with the size, komi and rules of `settings`.
    pub fn new(bot: Bot, settings: Settings) -> Self {
        Self {
            session: Session::new(bot, settings),
        }
    }

    /// An engine for a client that expects KataGo, as `go-gtp gtp` is. It gives KataGo's name,
    /// starts with its parameters, and takes the moves and the komi that it takes.
    ///
    /// KataGo searches until a limit or the clock stops it, which is
    /// [`Strength::Full`](crate::bot::Strength::Full).
    ///
    /// ```
    /// use go_gtp::bot::{Options, Strength};
    /// use go_gtp::game::Settings;
    /// use go_gtp::gtp::Engine;
    ///
    /// let mut options = Options::default();
    /// options.strength = Strength::Full;
    /// let mut engine = Engine::in_katago_mode(options, Settings::default());
    /// assert_eq!(engine.handle("name"), "= KataGo\n\n");
    /// assert_eq!(engine.handle("kata-set-param maxVisits 200"), "= \n\n");
    /// ```
    pub fn in_katago_mode(options: Options, settings: Settings) -> Self {
        let mut engine = Self::with_config(options, Config::katago_gtp(), settings);
        engine.enter_katago_mode();
        engine
    }

    /// An engine whose bot has `options` under KataGo's settings.
    pub(crate) fn with_config(options: Options, config: Config, settings: Settings) -> Self {
        Self {
            session: Session::with_config(options, config, settings),
        }
    }

    pub(crate) fn enter_katago_mode(&mut self) {
        self.session.is_katago_mode = true;
        self.session.choose_handicap_count();
        // Clients choose their dialect by the name and compare the version's numbers, so only its
        // suffix can be ours.
        let our_version = env!("CARGO_PKG_VERSION");
        self.set_name("KataGo");
        self.set_version(&format!("{KATAGO_VERSION}+go-gtp-{our_version}"));
    }

    /// `chat` gets a line for gtp2ogs to post, after each move that the bot is asked to play.
    #[cfg(feature = "cli")]
    pub(crate) fn set_chat(&mut self, chat: fn(&str)) {
        self.session.chat = Some(chat);
    }

    /// Lists `kgs-chat`, so that kgsGtp passes people's messages on. By default it is answered and
    /// not listed, since kgsGtp 3.5.20 and later crash on a message if it is.
    pub fn set_kgs_chat(&mut self, is_listed: bool) {
        self.session.lists_kgs_chat = is_listed;
    }

    /// Overrides the reply to `name`.
    pub fn set_name(&mut self, name: &str) {
        self.session.name = name.replace(char::is_control, " ");
    }

    /// Overrides the reply to `version`.
    pub fn set_version(&mut self, version: &str) {
        self.session.version = version.replace(char::is_control, " ");
    }

    /// Lets `printsgf` replace any file. By default it replaces only one that it wrote and nobody
    /// has changed since.
    pub fn set_force(&mut self, force: bool) {
        self.session.force = force;
    }

    /// The game on the board.
    pub fn game(&self) -> &Game {
        &self.session.game
    }

    /// The bot.
    pub fn bot(&self) -> &Bot {
        &self.session.bot
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.session.size()
    }

    /// The komi.
    pub fn komi(&self) -> Points {
        self.game().settings().komi
    }

    /// The bot's level, if its strength was given as one.
    pub fn level(&self) -> Option<Level> {
        self.bot().level()
    }

    /// The seed of the current game.
    pub fn seed(&self) -> u64 {
        self.bot().seed()
    }

    /// Whether `quit` has been answered.
    pub fn has_quit(&self) -> bool {
        self.session.has_quit
    }

    /// Answers one line with the whole response, its closing blank line included. An empty line
    /// gets none. No thread is started to read, so this is the call for a browser.
    ///
    /// An analysis, which would go on until the next line, ends with one report after a short
    /// search.
    pub fn handle(&mut self, line: &str) -> String {
        let mut transcript = Transcript::default();
        self.respond(&InputLine::new(line.as_bytes()), &mut transcript);
        transcript.text
    }

    /// Answers commands until `quit`, the end of input, or an error in reading or writing.
    ///
    /// After an error in writing, this returns when the reader next does.
    pub fn run(&mut self, reader: impl Read + Send, writer: impl Write) -> io::Result<()> {
        let (listener, connection) = connect(writer);
        thread::scope(|scope| {
            thread::Builder::new().spawn_scoped(scope, || listener.listen(reader))?;
            self.serve(connection)
        })
    }

    /// As [`Self::run`], but never waits for the reader, whose thread is left to end by itself.
    #[cfg(feature = "cli")]
    pub(crate) fn run_detached(
        &mut self,
        reader: impl Read + Send + 'static,
        writer: impl Write,
    ) -> io::Result<()> {
        let (listener, connection) = connect(writer);
        thread::Builder::new().spawn(|| listener.listen(reader))?;
        self.serve(connection)
    }

    fn serve(&mut self, mut connection: Connection<impl Write>) -> io::Result<()> {
        self.session.has_quit = false;
        while !self.session.has_quit && !connection.has_hung_up() {
            self.ponder(&mut connection);
            let Some(line) = connection.next_line()? else {
                break;
            };
            self.respond(&line, &mut connection);
        }
        connection.close()
    }

    fn respond(&mut self, line: &InputLine, controller: &mut dyn Controller) {
        let Some(command) = line.command() else {
            return;
        };
        if !COMMANDS_BETWEEN_MOVES.contains(&command.name) {
            self.session.ponders_since = None;
        }
        let is_logged = self.session.config.log.has_gtp;
        if is_logged {
            tracing::info!("Controller: {:.MAX_LOGGED_CHARS$}", line.text());
        }
        let mut call = Call::new(&command, controller);
        call.is_logged = is_logged;
        let reply = if line.is_too_long {
            refuse_long_line()
        } else {
            commands::run(command.name, &mut self.session, &mut call)
        };
        call.finish(reply);
    }

    /// Thinks on the opponent's time, until there is input.
    fn ponder(&mut self, controller: &mut dyn Controller) {
        let session = &mut self.session;
        let Some(since) = session.ponders_since else {
            return;
        };
        if !matches!(session.game.phase(), Phase::Play(_)) || controller.has_input() {
            return;
        }
        let limits = Limits {
            deadline: session.config.max_time_pondering.map(|time| since + time),
            batch_time: Some(INPUT_POLL_TIME),
            ..Limits::default()
        };
        let is_wanted = || !controller.has_input();
        session.bot.ponder(&session.game, limits, is_wanted);
    }
}

fn refuse_long_line() -> Reply {
    let megabytes = MAX_LINE_BYTES >> 20;
    Err(Failure::because(format!("line longer than {megabytes} MB")))
}
