//! Where a game stands, and what each event does to that.
//!
//! ```text
//!               two passes                done                  accept
//!    Playing --------------> Marking -------------> Marking ------------> Agreed
//!     |   ^                 (toggles)              (proposed)
//!     |   |                                            |
//!     |   +------------------ dispute -----------------+
//!     |
//!     +-- two passes, after three disputes --> Deadlocked
//!
//!    Playing or Marking -- resign, timeout, forfeit or abandon --> Uncounted
//! ```
//!
//! `Agreed`, `Deadlocked` and `Uncounted` are final. Stopping, agreeing and resuming follow Article
//! 9 of the Japanese rules of 1989. The limit on disputes is added, so that every game ends.
//!
//! In free play a move or a set-up also leads from `Marking` back to `Playing`, and is no dispute.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::error::GameError;
use super::event::Event;
use super::marking::Marking;
use super::rules::KoRule;
use super::set_up::edited;
use super::settings::Settings;
use super::superko::{Situation, Situations};
use crate::board::{Board, Color, IllegalMove, Move};

pub(super) const MAX_DISPUTES: u32 = 3;

/// Where a game stands. Until it is over, exactly one colour is being waited for.
///
/// It is serialised as `{"phase":"play","color":"black"}` or `{"phase":"over"}`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "phase", content = "color", rename_all = "lowercase")]
pub enum Phase {
    /// This colour is to move.
    Play(Color),
    /// This colour is to mark, or to answer the marks.
    Marking(Color),
    /// The game has its result.
    Over,
}

impl Phase {
    /// The colour that is waited for; none once the game is over.
    pub fn color(self) -> Option<Color> {
        match self {
            Self::Play(color) | Self::Marking(color) => Some(color),
            Self::Over => None,
        }
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Play(color) => write!(f, "play {color}"),
            Self::Marking(color) => write!(f, "marking {color}"),
            Self::Over => f.write_str("over"),
        }
    }
}

/// The states of the diagram above. A [`Phase`] is what a player needs to know of it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Stage {
    Playing,
    Marking(Marking),
    Agreed(Marking),
    /// Play has stopped again after the last dispute allowed.
    Deadlocked,
    Uncounted(Uncounted),
}

impl Stage {
    /// The marks, if they are still being discussed.
    fn open_marking(&mut self) -> Result<&mut Marking, GameError> {
        match self {
            Self::Marking(marking) => Ok(marking),
            _ => Err(GameError::NotMarking),
        }
    }
}

/// The endings without a count, each with its loser.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Uncounted {
    Resigned(Color),
    TimedOut(Color),
    Forfeited(Color),
    Abandoned,
}

#[derive(Debug, Clone)]
pub(super) struct State {
    pub board: Board,
    pub turn: Color,
    pub stage: Stage,
    pub disputes: u32,
    /// Who has taken the button.
    pub button: Option<Color>,
    /// Who made the last move, if it was the first of the two passes that stop play.
    first_to_pass: Option<Color>,
    /// Whether anyone has moved or passed.
    has_begun: bool,
}

impl State {
    pub fn new(settings: &Settings) -> Self {
        Self {
            board: Board::new(settings.size),
            turn: Color::Black,
            stage: Stage::Playing,
            disputes: 0,
            button: None,
            first_to_pass: None,
            has_begun: false,
        }
    }

    pub fn situation(&self) -> Situation {
        Situation {
            board_hash: self.board.hash(),
            turn: self.turn,
            is_button_taken: self.button.is_some(),
        }
    }

    pub fn phase(&self) -> Phase {
        match &self.stage {
            Stage::Playing => Phase::Play(self.turn),
            Stage::Marking(marking) => Phase::Marking(marking.turn()),
            Stage::Agreed(_) | Stage::Deadlocked | Stage::Uncounted(_) => Phase::Over,
        }
    }

    /// Checks an event and takes it, adding the new situation to `seen`. Changes nothing if it
    /// fails.
    pub fn apply(
        &mut self,
        settings: &Settings,
        seen: &mut Situations,
        event: &Event,
    ) -> Result<(), GameError> {
        if self.phase() == Phase::Over {
            return Err(GameError::Over);
        }
        match *event {
            Event::Play { color, at } => {
                self.check_move(settings, seen, color, at)?;
                self.play(settings, color, at);
                if settings.enforced_ko() != KoRule::Simple {
                    seen.insert(self.situation());
                }
            }
            Event::Handicap { .. } | Event::Setup { .. } => {
                self.set_up(settings, event)?;
                seen.insert(self.situation());
            }
            Event::ToggleDead { color, at } => {
                let marking = self.stage.open_marking()?;
                marking.toggle_dead(&self.board, settings.accepted_suicide(), color, at)?;
            }
            Event::ToggleSeki { color, at } => {
                let marking = self.stage.open_marking()?;
                marking.toggle_seki(&self.board, color, at)?;
            }
            Event::Done { color } => self.stage.open_marking()?.propose(color)?,
            Event::Accept { color } => {
                let marking = self.stage.open_marking()?;
                marking.check_may_answer(color)?;
                self.stage = Stage::Agreed(marking.clone());
            }
            Event::Dispute { color } => {
                self.stage.open_marking()?.check_may_answer(color)?;
                // The turn is still the proposer's, as it has been since the second pass.
                self.stage = Stage::Playing;
                self.disputes += 1;
            }
            Event::Resign { color } => self.stage = Stage::Uncounted(Uncounted::Resigned(color)),
            Event::Timeout { color } => self.stage = Stage::Uncounted(Uncounted::TimedOut(color)),
            Event::Forfeit { color } => self.stage = Stage::Uncounted(Uncounted::Forfeited(color)),
            Event::Abandon => self.stage = Stage::Uncounted(Uncounted::Abandoned),
            // These are the journal's concern, and never come here.
            Event::TakeBack { .. } | Event::StartClocks { .. } | Event::Player { .. } => {}
        }
        Ok(())
    }

    pub fn check_move(
        &self,
        settings: &Settings,
        seen: &Situations,
        color: Color,
        choice: Move,
    ) -> Result<(), GameError> {
        self.check_turn(settings, color)?;
        let Move::Play(vertex) = choice else {
            return Ok(());
        };
        self.board
            .check(color, vertex, settings.accepted_suicide())?;
        let next = Situation {
            board_hash: self.board.hash_after(color, vertex),
            turn: color.opponent(),
            ..self.situation()
        };
        if seen.forbid(next, settings.enforced_ko()) {
            return Err(IllegalMove::Superko(vertex).into());
        }
        Ok(())
    }

    fn check_turn(&self, settings: &Settings, color: Color) -> Result<(), GameError> {
        match self.phase() {
            Phase::Over => Err(GameError::Over),
            _ if settings.free_play => Ok(()),
            Phase::Marking(_) => Err(GameError::Stopped),
            Phase::Play(turn) if turn == color => Ok(()),
            Phase::Play(turn) => Err(GameError::OutOfTurn(turn)),
        }
    }

    fn play(&mut self, settings: &Settings, color: Color, choice: Move) {
        self.turn = color.opponent();
        self.stage = Stage::Playing;
        self.has_begun = true;
        match choice {
            Move::Play(vertex) => {
                self.board.place(color, vertex);
                self.first_to_pass = None;
            }
            Move::Pass => self.pass(settings, color),
        }
    }

    fn pass(&mut self, settings: &Settings, color: Color) {
        self.board.pass();
        // In free play one colour can pass twice, which stops nothing.
        let is_second_pass = self.first_to_pass.take() == Some(color.opponent());
        if settings.rule_set().has_button() && self.button.is_none() {
            self.button = Some(color);
        } else if !is_second_pass {
            self.first_to_pass = Some(color);
        } else if self.disputes < MAX_DISPUTES {
            self.stage = Stage::Marking(Marking::new(self.turn));
        } else {
            self.stage = Stage::Deadlocked;
        }
    }

    fn set_up(&mut self, settings: &Settings, event: &Event) -> Result<(), GameError> {
        if self.has_begun && !settings.free_play {
            return Err(GameError::AlreadyBegun);
        }
        if let Some((board, turn)) = edited(&self.board, event)? {
            self.board = board;
            self.turn = turn;
        }
        self.stage = Stage::Playing;
        self.first_to_pass = None;
        Ok(())
    }
}
