//! The course of a game between a person and the bot.

use std::io::Write;

use anyhow::{anyhow, bail};

use super::saving::{Saves, bot_name};
use crate::board::{Color, Move, Vertex};
use crate::bot::{Bot, Decision, MarkingAction};
use crate::cli::picture::{Painter, workings};
use crate::cli::printable;
use crate::game::{Event, Game, GameError, Phase};

const HINT_VISITS: u32 = 400;
const HELP: &str = "\
D4           play on that point
pass         two passes in a row stop play, and the dead stones are then agreed
undo         take back your last move
hint         ask for a good move
resign       give up
save [FILE]  write the game as SGF; go on with `go-gtp play --resume FILE`
board        show the board again
quit         leave";
const MARKING_HELP: &str = "Type a point to mark or unmark its stones as dead, seki and a point for a seki, then done.";
const ANSWER_HELP: &str = "Type accept to count the game so, or dispute to play on.";

pub enum Next {
    Show,
    Say(String),
    Quit,
}

pub struct Table {
    game: Game,
    bot: Bot,
    human: Color,
    painter: Painter,
    saves: Saves,
    /// The game as it was last drawn.
    shown: Option<Game>,
    was_warned: bool,
}

impl Table {
    pub fn new(game: Game, bot: Bot, human: Color, painter: Painter, saves: Saves) -> Self {
        Self { game, bot, human, painter, saves, shown: None, was_warned: false }
    }

    /// Lets the bot act until it is the person's turn, and shows the board if it has changed.
    pub fn advance(&mut self, out: &mut impl Write) -> anyhow::Result<()> {
        let (bot, settings) = (self.human.opponent(), self.game.settings());
        if self.shown.is_none() {
            let (you, opponent) = (self.human.title(), bot_name(Some(self.bot.strength())));
            writeln!(
                out,
                "You are {you} against {opponent}; {} rules, komi {}. Type help for the commands.",
                settings.rules_name(),
                settings.komi
            )?;
        }
        loop {
            let deed = match self.game.phase() {
                Phase::Play(color) if color == bot => self.bot_moves()?,
                Phase::Marking(color) if color == bot => match self.bot.mark(&mut self.game, bot)? {
                    MarkingAction::Done => "proposes these marks",
                    MarkingAction::Accept => "accepts your marks",
                    MarkingAction::Dispute => "disputes your marks, so play goes on",
                }
                .to_owned(),
                _ => break,
            };
            writeln!(out, "{} {deed}.", bot.title())?;
        }
        if self.shown.as_ref() != Some(&self.game) {
            let was_marking = self.shown.as_ref().is_some_and(|shown| shown.marking().is_some());
            if !was_marking && self.game.marking().is_some_and(|marking| !marking.proposed()) {
                self.game.set_marks(self.human, self.bot.judge(&self.game).marks())?;
                writeln!(out, "Play has stopped. To begin with, the marks are the engine's.")?;
            }
            writeln!(out, "\n{}", self.picture())?;
            (self.shown, self.was_warned) = (Some(self.game.clone()), false);
        }
        Ok(())
    }

    fn bot_moves(&mut self) -> Result<String, GameError> {
        let color = self.human.opponent();
        match self.bot.choose(&self.game, color) {
            Decision::Resign => self.game.resign(color).map(|()| "resigns".to_owned()),
            Decision::Play(Move::Pass) => self.game.play(color, Move::Pass).map(|()| "passes".to_owned()),
            Decision::Play(choice) => self.game.play(color, choice).map(|()| format!("plays {choice}")),
        }
    }

    fn picture(&self) -> String {
        let (game, captures) = (&self.game, self.game.board().captures());
        let marks = game.agreed_marks().or(game.marking().map(|marking| marking.marks()));
        let board = marks.map_or_else(|| self.painter.position(game), |marks| self.painter.count(game, marks));
        let below = match (game.result(), game.marking()) {
            (Some(result), _) => workings(&result),
            (None, Some(marking)) => {
                let preview = game.count_marks(marking.marks()).short_form();
                format!("With these marks: {preview}. {}", if marking.proposed() { ANSWER_HELP } else { MARKING_HELP })
            }
            (None, None) => format!("Captured: {} by Black, {} by White.", captures.black, captures.white),
        };
        format!("{board}\n{below}")
    }

    pub fn prompt(&self) -> String {
        match self.game.marking() {
            _ if self.game.phase() == Phase::Over => "save, undo or quit".to_owned(),
            Some(marking) => if marking.proposed() { "accept or dispute" } else { "mark, then done" }.to_owned(),
            None => format!("{}, move {}", self.human.title(), self.game.moves().count() + 1),
        }
    }

    /// An unfinished game that is not saved is only left at the second asking.
    pub fn may_quit(&mut self) -> bool {
        std::mem::replace(&mut self.was_warned, true)
            || self.game.phase() == Phase::Over
            || self.saves.holds(&self.game)
    }

    /// An error is the person's mistake, and changes nothing.
    pub fn obey(&mut self, line: &str) -> anyhow::Result<Next> {
        let (word, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let (game, human) = (&mut self.game, self.human);
        match (word.to_lowercase().as_str(), rest) {
            ("", _) => {}
            ("quit" | "exit" | "q", "") => return Ok(Next::Quit),
            ("help" | "?", _) => {
                return Ok(Next::Say(format!("{HELP}\n\nAt the end: {MARKING_HELP}\nOr: {ANSWER_HELP}")));
            }
            ("board", "") => return Ok(Next::Say(self.picture())),
            ("hint", "") => return self.hint().map(Next::Say),
            ("save", name) => {
                let path = self.saves.save(name, game, human.opponent(), Some(self.bot.strength()))?;
                return Ok(Next::Say(printable(&format!("Saved as {}.", path.display()))));
            }
            ("undo", "") => self.undo()?,
            ("resign", "") => game.resign(human)?,
            ("done", "") => game.done(human)?,
            ("accept", "") => game.accept(human)?,
            ("dispute", "") => game.dispute(human)?,
            ("seki", point) => _ = game.toggle_seki(human, point.parse()?)?,
            ("dead", point) => _ = game.toggle_dead(human, point.parse()?)?,
            ("pass", "") if matches!(game.phase(), Phase::Marking(_)) => bail!(GameError::Stopped),
            ("pass", "") => game.play(human, Move::Pass)?,
            _ if line.contains(|symbol: char| symbol.is_ascii_digit()) && line.len() <= 5 => {
                let vertex: Vertex = line.replace(' ', "").parse()?;
                if game.marking().is_some() {
                    _ = game.toggle_dead(human, vertex)?
                } else {
                    game.play(human, vertex.into())?
                }
            }
            _ => bail!("{line:.40} is neither a point nor a command; type help for the list"),
        }
        Ok(Next::Show)
    }

    fn undo(&mut self) -> anyhow::Result<()> {
        let mut game = self.game.reopened();
        let replies =
            game.moves().rev().position(|(color, _)| color == self.human).ok_or(anyhow!("you have not moved yet"))?;
        // Taking back a resignation of one's own is a step by itself.
        if !matches!(self.game.events().last(), Some(&Event::Resign { color }) if color == self.human) {
            game.undo_moves(replies + 1)?;
        }
        self.game = game;
        Ok(())
    }

    fn hint(&mut self) -> anyhow::Result<String> {
        if self.game.phase() != Phase::Play(self.human) {
            bail!("a hint is for your move, and play has stopped");
        }
        let best = self.bot.analyze(&self.game, self.human, HINT_VISITS).moves.swap_remove(0);
        let side = if best.lead >= 0.0 { "ahead" } else { "behind" };
        Ok(format!("Try {}. You would be about {:.0} points {side}.", best.choice, best.lead.abs()))
    }
}
