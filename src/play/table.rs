//! The course of a game between a person and the bot.

use std::fmt;

use super::action::{Action, ActionKind};
use super::event::{Side, TableEvent};
use super::refusal::Refusal;
use super::seat::Seat;
use super::{advice, undo};
use crate::board::{Color, Move, PointSet};
use crate::bot::{Bot, Control, Decision, MarkingAction};
use crate::game::{Game, GameError, Marking, Marks, Phase, Settings};
use crate::sgf::{Record, Replay, SgfError, name_property};

/// A game, with a person on one side of the board and the bot on the other.
pub struct Table {
    game: Game,
    bot: Bot,
    /// With none, the bot gives the hints itself.
    adviser: Option<Bot>,
    person: Color,
    person_name: Option<String>,
    model_name: Option<String>,
    resumed_from: Option<ResumedFrom>,
}

/// The record that a game was resumed from, and what it was read as.
struct ResumedFrom {
    record: Record,
    replay: Replay,
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("game", &self.game)
            .field("bot", &self.bot)
            .field("person", &self.person)
            .finish_non_exhaustive()
    }
}

/// Setting a table up.
impl Table {
    /// Seats the person as this colour and the bot as the other. The game may be new, have its
    /// handicap placed, or be at any later stage.
    pub fn new(game: Game, bot: Bot, person: Color) -> Self {
        Self {
            game,
            bot,
            adviser: None,
            person,
            person_name: None,
            model_name: None,
            resumed_from: None,
        }
    }

    /// Goes on with the game that [`Record::resume`] reads. [`Self::record`] then keeps the
    /// record's names, comments and variations. [`Seat::of`] tells how the bot was seated in it.
    pub fn from_record(
        record: Record,
        defaults: Settings,
        bot: Bot,
        person: Color,
    ) -> Result<Self, SgfError> {
        let replay = record.replay_refereed(defaults)?;
        Ok(Self::from_replay(record, replay, bot, person))
    }

    pub(crate) fn from_replay(record: Record, replay: Replay, bot: Bot, person: Color) -> Self {
        let game = replay.game.clone();
        Self {
            resumed_from: Some(ResumedFrom { record, replay }),
            ..Self::new(game, bot, person)
        }
    }

    /// Takes the hints from another bot, such as one with a stronger network. The opponent's moves,
    /// the estimates and the count do not change.
    pub fn set_adviser(&mut self, adviser: Bot) {
        self.adviser = Some(adviser);
    }

    /// Names the person in the record.
    pub fn set_person_name(&mut self, name: impl Into<String>) {
        self.person_name = Some(name.into());
    }

    /// Names the bot's network in the record, for a bot that does not use the embedded one.
    pub fn set_model_name(&mut self, name: impl Into<String>) {
        self.model_name = Some(name.into());
    }
}

/// Looking at it.
impl Table {
    /// The game so far: its board, its marks and its result.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The opponent, which can also review the game.
    pub fn bot(&self) -> &Bot {
        &self.bot
    }

    /// Who gives the hints: the opponent, unless [`Self::set_adviser`] has named another.
    pub fn adviser(&self) -> &Bot {
        self.adviser.as_ref().unwrap_or(&self.bot)
    }

    /// The colour that a side plays.
    pub fn color_of(&self, side: Side) -> Color {
        match side {
            Side::Person => self.person,
            Side::Bot => self.person.opponent(),
        }
    }

    /// The bot's colour, strength and network.
    pub fn seat(&self) -> Seat {
        Seat {
            color: self.color_of(Side::Bot),
            strength: Some(self.bot.strength()),
            model: self.model_name.clone(),
        }
    }

    /// Who is to move, to mark or to answer the marks; nobody once the game is over.
    pub fn turn(&self) -> Option<Side> {
        self.game.waiting_for().map(|color| self.side_of(color))
    }

    /// What the person may do now. An action of such a kind can be refused only for its point, and
    /// any other is refused.
    pub fn open_actions(&self) -> Vec<ActionKind> {
        use ActionKind as Kind;
        let is_proposed = self.game.marking().is_some_and(Marking::proposed);
        let mut open = match self.game.phase() {
            Phase::Over => vec![Kind::Rematch],
            _ if self.turn() == Some(Side::Bot) => vec![],
            Phase::Play(_) => vec![Kind::Play, Kind::Pass, Kind::Hint],
            Phase::Marking(_) if is_proposed => vec![Kind::Accept, Kind::Dispute],
            Phase::Marking(_) => vec![
                Kind::SuggestMarks,
                Kind::ToggleDead,
                Kind::ToggleSeki,
                Kind::Done,
            ],
        };
        if undo::taken_back(&self.game, self.person).is_ok() {
            open.push(Kind::Undo);
        }
        open.push(Kind::Estimate);
        if self.game.phase() != Phase::Over {
            open.push(Kind::Resign);
        }
        open
    }

    /// The game so far as SGF, with the players' names.
    pub fn record(&self) -> Record {
        let mut record = match &self.resumed_from {
            Some(source) => source.record.continued(&source.replay, &self.game),
            None => Record::from_game(&self.game),
        };
        self.seat().write_in(&mut record);
        if let Some(name) = &self.person_name {
            record.set_info(&name_property(self.person), Some(name));
        }
        record
    }

    fn side_of(&self, color: Color) -> Side {
        if color == self.person {
            Side::Person
        } else {
            Side::Bot
        }
    }
}

/// Playing at it.
impl Table {
    /// Takes an action of the person's. The bot does not reply until [`Self::take_bot_turn`].
    pub fn act(&mut self, action: Action) -> Result<Vec<TableEvent>, Refusal> {
        self.act_with(action, Control::new())
    }

    /// As [`Self::act`], with a hold on the search for a hint or an estimate. Suggested marks can
    /// be cancelled too, but are never hurried by a deadline.
    pub fn act_with(
        &mut self,
        action: Action,
        control: Control<'_>,
    ) -> Result<Vec<TableEvent>, Refusal> {
        control.check_cancelled()?;
        let phase_before = self.game.phase();
        let event = match action {
            Action::Play { at } => self.play(Side::Person, Move::Play(at))?,
            Action::Pass => self.play(Side::Person, Move::Pass)?,
            Action::Undo => self.undo()?,
            Action::Hint => self.hint(control)?,
            Action::Estimate => {
                TableEvent::Estimate(advice::estimate(&self.bot, &self.game, control)?)
            }
            Action::Resign => self.resign(Side::Person)?,
            Action::SuggestMarks => self.suggest_marks(&control)?,
            Action::ToggleDead { at } => {
                self.game.toggle_dead(self.person, at)?;
                self.marked()
            }
            Action::ToggleSeki { at } => {
                self.game.toggle_seki(self.person, at)?;
                self.marked()
            }
            Action::Done => {
                self.game.done(self.person)?;
                self.proposed(Side::Person)
            }
            Action::Accept => {
                self.game.accept(self.person)?;
                TableEvent::Accepted { by: Side::Person }
            }
            Action::Dispute => {
                self.game.dispute(self.person)?;
                TableEvent::Disputed { by: Side::Person }
            }
            Action::Rematch => self.rematch()?,
        };
        Ok(self.with_consequence(event, phase_before))
    }

    /// Lets the bot move, pass, resign, propose marks or answer the person's.
    pub fn take_bot_turn(&mut self) -> Result<Vec<TableEvent>, Refusal> {
        self.take_bot_turn_with(Control::new())
    }

    /// As [`Self::take_bot_turn`], with a hold on the bot's search. Its turn in the marking can be
    /// cancelled too, but is never hurried by a deadline.
    pub fn take_bot_turn_with(&mut self, control: Control<'_>) -> Result<Vec<TableEvent>, Refusal> {
        control.check_cancelled()?;
        let color = self.color_of(Side::Bot);
        let phase_before = self.game.phase();
        let event = if matches!(phase_before, Phase::Marking(_)) {
            self.bot_marks(&control)?
        } else {
            self.check_may_move(color)?;
            match self.bot.choose_in_same_game(&self.game, color, control)? {
                Decision::Play(choice) => self.play(Side::Bot, choice)?,
                Decision::Resign => self.resign(Side::Bot)?,
            }
        };
        Ok(self.with_consequence(event, phase_before))
    }

    /// The event, and after it the stop or the end that it brought about.
    fn with_consequence(&self, event: TableEvent, phase_before: Phase) -> Vec<TableEvent> {
        let consequence = match (phase_before, self.game.phase()) {
            (Phase::Play(_), Phase::Marking(proposer)) => Some(TableEvent::Stopped {
                proposer: self.side_of(proposer),
            }),
            (Phase::Play(_) | Phase::Marking(_), Phase::Over) => {
                let result = self.game.result().map(Box::new);
                result.map(|result| TableEvent::Over { result })
            }
            _ => None,
        };
        let mut events = vec![event];
        events.extend(consequence);
        events
    }

    /// A game in free play takes any move at any time. At a table the turns hold even then.
    fn check_may_move(&self, color: Color) -> Result<(), GameError> {
        match self.game.phase() {
            Phase::Play(turn) if turn == color => Ok(()),
            Phase::Play(turn) => Err(GameError::OutOfTurn(turn)),
            Phase::Marking(_) => Err(GameError::Stopped),
            Phase::Over => Err(GameError::Over),
        }
    }

    fn play(&mut self, by: Side, choice: Move) -> Result<TableEvent, GameError> {
        let color = self.color_of(by);
        self.check_may_move(color)?;
        let stones_before = self.game.board().occupied();
        self.game.play(color, choice)?;
        let Move::Play(at) = choice else {
            return Ok(TableEvent::Passed { by });
        };
        let captured = (stones_before | PointSet::of(at)) - self.game.board().occupied();
        Ok(TableEvent::Played {
            by,
            at,
            captured: captured.to_vec(),
        })
    }

    fn resign(&mut self, by: Side) -> Result<TableEvent, GameError> {
        self.game.resign(self.color_of(by))?;
        Ok(TableEvent::Resigned { by })
    }

    fn undo(&mut self) -> Result<TableEvent, Refusal> {
        let earlier = undo::taken_back(&self.game, self.person)?;
        let moves = self.game.moves().count() - earlier.moves().count();
        self.game = earlier;
        Ok(TableEvent::Undone { moves })
    }

    fn hint(&self, control: Control<'_>) -> Result<TableEvent, Refusal> {
        if !matches!(self.game.phase(), Phase::Play(_)) {
            return Err(Refusal::NoMoveToHint);
        }
        self.check_may_move(self.person)?;
        let hint = advice::hint(self.adviser(), &self.game, control)?;
        Ok(TableEvent::Hint(hint))
    }

    fn rematch(&mut self) -> Result<TableEvent, Refusal> {
        if self.game.phase() != Phase::Over {
            return Err(Refusal::NotOver);
        }
        self.game = self.game.restarted();
        self.resumed_from = None;
        self.bot.new_game();
        Ok(TableEvent::NewGame)
    }

    fn suggest_marks(&mut self, control: &Control<'_>) -> Result<TableEvent, Refusal> {
        self.game.check_may_mark(self.person)?;
        let marks = self.bot.judge(&self.game).marks();
        control.check_cancelled()?;
        self.game.replace_marks(self.person, marks)?;
        Ok(self.marked())
    }

    fn bot_marks(&mut self, control: &Control<'_>) -> Result<TableEvent, Refusal> {
        // Judging cannot be interrupted, so it is done on a copy that a cancellation drops.
        let mut game = self.game.clone();
        let action = self.bot.mark(&mut game, self.person.opponent())?;
        control.check_cancelled()?;
        self.game = game;
        Ok(match action {
            MarkingAction::Done => self.proposed(Side::Bot),
            MarkingAction::Accept => TableEvent::Accepted { by: Side::Bot },
            MarkingAction::Dispute => TableEvent::Disputed { by: Side::Bot },
        })
    }

    fn marks(&self) -> Marks {
        self.game.marking().map(Marking::marks).unwrap_or_default()
    }

    fn marked(&self) -> TableEvent {
        let marks = self.marks();
        TableEvent::Marked {
            dead: marks.dead.to_vec(),
            seki: marks.seki.to_vec(),
        }
    }

    fn proposed(&self, by: Side) -> TableEvent {
        let marks = self.marks();
        TableEvent::Proposed {
            by,
            dead: marks.dead.to_vec(),
            seki: marks.seki.to_vec(),
        }
    }
}
