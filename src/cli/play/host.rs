//! What both the full screen and the plain lines do with a game: they hand typed lines to the host,
//! and show what it answers.

use super::advising::Advising;
use super::command::PlayCommand;
use super::keeper::Keeper;
use super::{review, wording};
use crate::bot::{CancelToken, Control, Progress};
use crate::cli::flags::EngineFlags;
use crate::game::Event;
use crate::katago::Config;
use crate::play::{Action, ActionKind, PositionEstimate, Refusal, Side, Table, TableEvent};
use crate::text::printable;

/// What is to be shown after a line, besides any change to the game.
pub enum Next {
    Continue,
    /// The board, even if it has not changed.
    Draw,
    Say(String),
    Estimate(PositionEstimate),
    Quit,
}

/// Told how far a review has come. It is given the table, so that it can draw it meanwhile.
pub type ReviewListener<'a> = &'a mut dyn FnMut(&Table, Progress);

/// Runs a table for a person at a terminal, and keeps its game on disk.
pub struct Host {
    table: Table,
    /// What `--param` sets. Its limits hold for each of the bot's moves.
    config: Config,
    keeper: Keeper,
    advising: Advising,
    /// Whether the person has had the engine's marks to start from, since play last stopped.
    has_suggested_marks: bool,
    was_asked_to_stay: bool,
}

impl Host {
    pub fn new(table: Table, flags: &EngineFlags, keeper: Keeper) -> anyhow::Result<Self> {
        // A marking that is resumed goes on from the person's own marks.
        let has_suggested_marks = matches!(
            table.game().events().last(),
            Some(Event::ToggleDead { .. } | Event::ToggleSeki { .. })
        );
        Ok(Self {
            advising: Advising::new(flags, &table),
            table,
            config: flags.config()?,
            keeper,
            has_suggested_marks,
            was_asked_to_stay: false,
        })
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Takes the next step that is not the person's, and tells of it. None if there is none.
    pub fn advance(&mut self, cancel: CancelToken) -> Result<Option<String>, Refusal> {
        if self.table.game().marking().is_none() {
            self.has_suggested_marks = false;
        }
        if self.table.turn() == Some(Side::Bot) {
            let control = self.config.control().with_cancel(cancel);
            let events = self.table.take_bot_turn_with(control)?;
            let bot = self.table.color_of(Side::Bot);
            let deed = events
                .iter()
                .find_map(|event| wording::bots_deed(event, bot));
            return Ok(deed);
        }
        // This runs after every key, and listing the open actions tries an undo.
        let is_marking = self.table.game().marking().is_some();
        let may_mark = || {
            self.table
                .open_actions()
                .contains(&ActionKind::SuggestMarks)
        };
        if is_marking && !self.has_suggested_marks && may_mark() {
            let control = Control::new().with_cancel(cancel);
            self.table.act_with(Action::SuggestMarks, control)?;
            self.has_suggested_marks = true;
            return Ok(Some(wording::MARKS_ARE_SUGGESTED.to_owned()));
        }
        Ok(None)
    }

    /// Does what a trimmed line asks. A person's mistake is explained, and changes nothing.
    pub fn obey(&mut self, line: &str, cancel: CancelToken, listener: ReviewListener<'_>) -> Next {
        let next = match self.try_to_obey(line, cancel, listener) {
            Ok(next) => next,
            Err(mistake) => Next::Say(printable(&format!("{mistake:#}."))),
        };
        if !matches!(next, Next::Quit) {
            self.was_asked_to_stay = false;
        }
        next
    }

    /// Keeps the game if it has changed. Returns what the person should be told about that.
    pub fn keep(&mut self) -> Option<String> {
        self.keeper.keep(&self.table)
    }

    /// Whether leaving now would lose no unfinished game.
    pub fn is_safe_to_leave(&self) -> bool {
        self.keeper.is_safe_to_leave(self.table.game())
    }

    /// An unfinished game that could not be kept is only left at the second asking.
    pub fn reason_to_stay(&mut self) -> Option<&'static str> {
        if self.is_safe_to_leave() || self.was_asked_to_stay {
            return None;
        }
        self.was_asked_to_stay = true;
        Some(wording::NOT_SAVED)
    }

    /// Where the game is, for whoever leaves it.
    pub fn farewell(&self) -> Option<String> {
        self.keeper.farewell(self.table.game())
    }

    fn try_to_obey(
        &mut self,
        line: &str,
        cancel: CancelToken,
        listener: ReviewListener<'_>,
    ) -> anyhow::Result<Next> {
        Ok(match PlayCommand::parse(line, self.table.game())? {
            PlayCommand::Nothing => Next::Continue,
            PlayCommand::Act(action) => self.act(action, cancel)?,
            PlayCommand::Save(name) => {
                let path = self.keeper.save(name, &self.table)?;
                Next::Say(printable(&format!("Saved as {}.", path.display())))
            }
            PlayCommand::Review => Next::Say(self.review(cancel, listener)?),
            PlayCommand::ShowBoard => Next::Draw,
            PlayCommand::Help => Next::Say(wording::help()),
            PlayCommand::Quit => Next::Quit,
        })
    }

    fn act(&mut self, action: Action, cancel: CancelToken) -> Result<Next, Refusal> {
        if action == Action::Hint {
            self.advising.seat_adviser(&mut self.table);
        }
        let control = Control::new().with_cancel(cancel);
        let events = self.table.act_with(action, control)?;
        Ok(match events.into_iter().next() {
            Some(TableEvent::Hint(hint)) => {
                let network = printable(self.advising.network());
                let hint = format!("{} Network: {network}.", wording::hint(&hint));
                Next::Say(self.advising.with_remark(hint))
            }
            Some(TableEvent::Estimate(estimate)) => Next::Estimate(estimate),
            Some(TableEvent::NewGame) => {
                self.keeper = self.keeper.for_next_game();
                Next::Say(wording::terms(&self.table))
            }
            _ => Next::Continue,
        })
    }

    /// The review as text, and where its page is.
    fn review(
        &mut self,
        cancel: CancelToken,
        listener: ReviewListener<'_>,
    ) -> anyhow::Result<String> {
        self.advising.seat_adviser(&mut self.table);
        let table = &self.table;
        let control = Control::new()
            .with_cancel(cancel)
            .with_progress(|progress| listener(table, progress));
        let written = review::of_finished_game(table, self.advising.network(), control)?;
        let whereabouts = match self.keeper.keep_page(table, written.page) {
            Ok(page) => format!("To see the mistakes on the board, open {}", page.display()),
            Err(cause) => format!("The review's page cannot be kept: {cause:#}."),
        };
        let text = format!("{}\n{}", written.text, printable(&whereabouts));
        Ok(self.advising.with_remark(text))
    }
}
