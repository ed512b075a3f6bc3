//! What the players and their host can do. Each action adds to the log, or is refused and changes
//! nothing.

use super::error::GameError;
use super::event::{Entry, Event};
use super::marking::{Marks, covered_by_mark};
use super::referee::Game;
use super::state::Phase;
use crate::board::{Color, IllegalMove, Move, PointSet, Suicide, Vertex};

// Play.
impl Game {
    /// Adds any event to the log, if the rules allow it at this point.
    pub fn apply(&mut self, event: Event) -> Result<(), GameError> {
        let time = self.now;
        self.append(Entry { event, time })
    }

    /// Places Black's handicap on the empty board. See [`fixed_handicap`](super::fixed_handicap)
    /// for the usual points.
    pub fn place_handicap(&mut self, stones: &[Vertex]) -> Result<(), GameError> {
        let stones = stones.to_vec();
        self.apply(Event::Handicap { stones })
    }

    /// Plays a stone or passes.
    pub fn play(&mut self, color: Color, choice: Move) -> Result<(), GameError> {
        // Such a log would take another suicide, which the rules do not.
        if self.settings.tolerates_suicide {
            self.check_move(color, choice)?;
        }
        self.apply(Event::Play { color, at: choice })
    }

    /// As [`Self::play`], but in free play it also takes a ko retaken at once and a suicide of
    /// several stones, whatever the rules.
    pub(crate) fn play_leniently(&mut self, color: Color, choice: Move) -> Result<(), GameError> {
        match self.play(color, choice) {
            Err(GameError::Illegal(IllegalMove::Ko(_))) => self.apply(Event::turn_of(color))?,
            Err(GameError::Illegal(IllegalMove::Suicide(at)))
                if self.board().check(color, at, Suicide::Allowed).is_ok() =>
            {
                self.settings.tolerates_suicide = true;
            }
            other => return other,
        }
        self.apply(Event::Play { color, at: choice })
    }

    /// Takes an action of several events: all of it, or none.
    pub(crate) fn atomically<T, E>(
        &mut self,
        action: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let events_before = self.events().len();
        let outcome = action(self);
        if outcome.is_err() {
            self.truncate(events_before);
        }
        outcome
    }
}

// The marking.
impl Game {
    /// Marks or unmarks the chain on a point as dead, and returns whether it is then marked. Clears
    /// a seki mark on it. A second stone of the same chain clears the mark again, so for a list of
    /// stones use [`Self::set_marks`].
    pub fn toggle_dead(&mut self, color: Color, vertex: Vertex) -> Result<bool, GameError> {
        let at = self.canonical(vertex);
        self.apply(Event::ToggleDead { color, at })?;
        Ok(self.marks().is_some_and(|marks| marks.dead.contains(at)))
    }

    /// Marks or unmarks a chain or an empty point as seki, and returns whether it is then marked.
    /// Clears a dead mark on it.
    pub fn toggle_seki(&mut self, color: Color, vertex: Vertex) -> Result<bool, GameError> {
        let at = self.canonical(vertex);
        self.apply(Event::ToggleSeki { color, at })?;
        Ok(self.marks().is_some_and(|marks| marks.seki.contains(at)))
    }

    /// Replaces the proposer's marks with these, without saying *done*. A stone stands for its
    /// chain, and any number of a chain's stones may be listed. If one mark is refused, all are.
    pub fn set_marks(
        &mut self,
        color: Color,
        dead: &[Vertex],
        seki: &[Vertex],
    ) -> Result<(), GameError> {
        let covered = |points: &[Vertex]| {
            points.iter().try_fold(PointSet::EMPTY, |covered, &at| {
                Ok::<_, GameError>(covered | covered_by_mark(self.board(), at)?)
            })
        };
        let wanted = Marks {
            dead: covered(dead)?,
            seki: covered(seki)?,
        };
        if let Some(vertex) = (wanted.dead & wanted.seki).first() {
            return Err(GameError::Repeated(vertex));
        }
        self.replace_marks(color, wanted)
    }

    /// The proposer offers the marks as they stand.
    pub fn done(&mut self, color: Color) -> Result<(), GameError> {
        self.apply(Event::Done { color })
    }

    /// The answerer agrees, and the game is counted.
    pub fn accept(&mut self, color: Color) -> Result<(), GameError> {
        self.apply(Event::Accept { color })
    }

    /// The answerer disagrees: the marks are dropped, and the proposer moves first.
    pub fn dispute(&mut self, color: Color) -> Result<(), GameError> {
        self.apply(Event::Dispute { color })
    }

    /// Sets exactly these marks, as the proposer, and says *done*.
    pub(crate) fn propose(&mut self, color: Color, wanted: Marks) -> Result<(), GameError> {
        self.replace_marks(color, wanted)?;
        self.done(color)
    }

    /// Toggles whatever differs from the marks wanted: all of it or none.
    pub(crate) fn replace_marks(&mut self, color: Color, wanted: Marks) -> Result<(), GameError> {
        // There may be nothing to toggle, so the toggles cannot be left to refuse.
        self.check_may_mark(color)?;
        self.atomically(|game| {
            // A toggle changes a whole chain, and its other mark too, so each test looks afresh.
            for vertex in game.board().points() {
                if let Some(marks) = game.marks()
                    && marks.dead.contains(vertex) != wanted.dead.contains(vertex)
                {
                    game.toggle_dead(color, vertex)?;
                }
                if let Some(marks) = game.marks()
                    && marks.seki.contains(vertex) != wanted.seki.contains(vertex)
                {
                    game.toggle_seki(color, vertex)?;
                }
            }
            Ok(())
        })
    }

    /// Whether the game is waiting for this colour's marks.
    pub(crate) fn check_may_mark(&self, color: Color) -> Result<(), GameError> {
        if self.phase() == Phase::Over {
            return Err(GameError::Over);
        }
        let marking = self.marking().ok_or(GameError::NotMarking)?;
        marking.check_may_mark(color)
    }

    fn marks(&self) -> Option<Marks> {
        Some(self.marking()?.marks())
    }

    /// The point under which a mark is logged: the first stone of the chain, or the empty point.
    fn canonical(&self, vertex: Vertex) -> Vertex {
        self.board().chain(vertex).next().unwrap_or(vertex)
    }
}

// Endings without a count.
impl Game {
    /// Ends the game by `loser`'s resignation, whoever's turn it is.
    pub fn resign(&mut self, loser: Color) -> Result<(), GameError> {
        self.apply(Event::Resign { color: loser })
    }

    /// Ends the game because `loser` ran out of time. A game with clocks checks that, and one
    /// without takes the host's word. See also [`Self::enforce_deadline`].
    pub fn time_out(&mut self, loser: Color) -> Result<(), GameError> {
        self.apply(Event::Timeout { color: loser })
    }

    /// Ends the game by a ruling against `loser`. The result is of the kind `resign`, and says that
    /// it is a forfeit.
    pub fn forfeit(&mut self, loser: Color) -> Result<(), GameError> {
        self.apply(Event::Forfeit { color: loser })
    }

    /// Ends the game with no winner.
    pub fn abandon(&mut self) -> Result<(), GameError> {
        self.apply(Event::Abandon)
    }
}
