//! Reading a game to go on with, and seating its players again.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::args::Args;
use super::autosave::{self, Autosave};
use super::host::Host;
use super::keeper::Keeper;
use super::saving::Saves;
use crate::bot::{Bot, Options};
use crate::cli::flags::{EMBEDDED, EngineFlags, model_name};
use crate::cli::{networks, records};
use crate::game::Phase;
use crate::play::{Seat, Table};
use crate::sgf::{Record, Replay, SgfError, Warning};

/// A game as it was read from a file.
pub struct Resumable {
    path: PathBuf,
    contents: Vec<u8>,
    record: Record,
    replay: Replay,
    /// Why the game cannot be refereed.
    breach: Option<SgfError>,
    warnings: Vec<Warning>,
}

impl Resumable {
    /// A refereed game if the record allows it. One that breaks the rules can still be played on.
    pub fn read(path: &Path, flags: &EngineFlags) -> Result<Self, SgfError> {
        let contents = records::read_bytes(path)?;
        let record = Record::parse(&contents)?;
        let mut breach = None;
        let mut replay = match record.replay_refereed(flags.settings()) {
            Ok(replay) => replay,
            Err(cause) => {
                breach = Some(cause);
                record.replay(flags.settings(), None)?
            }
        };
        let warnings = records::settle_doubts(&record, &mut replay.game, flags);
        Ok(Self {
            path: path.to_owned(),
            contents,
            record,
            replay,
            breach,
            warnings,
        })
    }

    /// The first of these games that no other window has open. One that cannot be read is reported
    /// and passed over.
    pub fn first_of(paths: &[PathBuf], flags: &EngineFlags) -> Option<Self> {
        for path in paths {
            if autosave::is_open_elsewhere(path) {
                continue;
            }
            match Self::read(path, flags) {
                Ok(game) => return Some(game),
                Err(cause) => records::warn(path.display(), format!("{cause}; it is passed over")),
            }
        }
        None
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Such as `9x9 game as Black against go-gtp 15k, at move 3`.
    pub fn description(&self) -> String {
        let game = &self.replay.game;
        let size = game.settings().size;
        let seat = self.recorded_seat();
        let stage = match game.phase() {
            Phase::Play(_) => format!("at move {}", game.moves().count() + 1),
            _ => "at its end".to_owned(),
        };
        format!(
            "{}x{} game as {} against {}, {stage}",
            size.width(),
            size.height(),
            seat.color.opponent().title(),
            seat.name()
        )
    }

    /// For `--resume`, beside which a flag is meant to change the opponent or the colours.
    pub fn seat_as_flags_say(self, args: &Args, flags: &EngineFlags) -> anyhow::Result<Host> {
        let mut seat = self.recorded_seat();
        if let Some(person) = args.color {
            seat.color = person.opponent();
        }
        seat.strength = flags.strength().or(seat.strength);
        let model = match &flags.model {
            Some(model) => Some(model.clone()),
            None => self.find_model(&seat, flags),
        };
        seat.model = model.as_deref().map(model_name);

        let rules = self.replay.game.settings().rules_name();
        if flags.rules.is_some() && flags.settings().rules_name() != rules {
            self.warn(format!(
                "the game keeps its {rules} rules, whatever --rules says"
            ));
        }
        let options = flags.with_model(model).options()?;
        self.into_host(seat, options, flags)
    }

    /// For a game that was offered. The flags were meant for a new game, so its players stay as
    /// they were. The options are the flags', whose networks are loaded already.
    pub fn seat_as_recorded(self, flags: &EngineFlags, options: Options) -> anyhow::Result<Host> {
        let mut seat = self.recorded_seat();
        let model = self.find_model(&seat, flags);
        seat.model = model.as_deref().map(model_name);
        let options = if model == flags.model {
            options
        } else {
            flags.with_model(model).options()?
        };
        self.into_host(seat, options, flags)
    }

    /// In a record from elsewhere, the person takes the colour whose turn it is.
    fn recorded_seat(&self) -> Seat {
        let waiting = self.replay.game.turn().opponent();
        Seat::of(&self.record).unwrap_or(Seat::with_color(waiting))
    }

    /// The network that the seat names. A record never chooses a file to load, so that must be
    /// `--model`'s or a fetched one.
    fn find_model(&self, seat: &Seat, flags: &EngineFlags) -> Option<PathBuf> {
        let name = seat.model.as_deref()?;
        if let Some(given) = &flags.model
            && model_name(given) == name
        {
            return Some(given.clone());
        }
        if networks::is_fetched(name) {
            return Some(name.into());
        }
        self.warn(format!(
            "the bot played with the network {name}; without --model it has the embedded one"
        ));
        None
    }

    fn into_host(self, seat: Seat, options: Options, flags: &EngineFlags) -> anyhow::Result<Host> {
        if let Some(breach) = &self.breach {
            self.warn(format!("{breach}; so repetitions are not refused"));
        }
        records::warn_of_first_game(&self.path, &self.record, &self.warnings);

        let bot = Bot::new(Options {
            strength: seat.strength.unwrap_or_default(),
            ..options
        });
        let keeper = self.keeper(flags.force);
        let mut table = Table::from_replay(self.record, self.replay, bot, seat.color.opponent());
        if let Some(model) = seat.model
            && model != EMBEDDED
        {
            table.set_model_name(model);
        }
        Host::new(table, flags, keeper)
    }

    /// A kept game goes on in its own file. Any other is kept anew, and `save` goes back to it.
    fn keeper(&self, force: bool) -> Keeper {
        let game = &self.replay.game;
        if let Some(autosave) = Autosave::take_over(&self.path, &self.contents) {
            return Keeper::resumed(game, Saves::new(force), autosave);
        }
        let saves = if autosave::is_open_elsewhere(&self.path) {
            self.warn("the game is open in another window, so this is a copy of it");
            Saves::new(force)
        } else {
            Saves::resumed(&self.path, &self.contents, game, force)
        };
        Keeper::resumed(game, saves, Autosave::default())
    }

    fn warn(&self, warning: impl Display) {
        records::warn(self.path.display(), warning);
    }
}
