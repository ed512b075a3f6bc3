//! A record as a game, in one of two ways: as it stands, or refereed so that it can be played on.

use super::error::SgfError;
use super::replay::{Replay, Replayer};
use super::tree::Record;
use crate::game::{Game, Settings};

impl Record {
    /// The first game's main line, in free play under simple ko, with its result if the record says
    /// how it ended.
    ///
    /// Komi and rules come from `defaults` where the record has none that can be trusted;
    /// [`Self::warnings`] says what was ignored. A counted result is only taken over together with
    /// its territory marks.
    pub fn to_game(&self, defaults: Settings) -> Result<Game, SgfError> {
        Ok(self.with_players(self.replay(defaults, None)?.game))
    }

    /// As [`Self::to_game`], but a refereed game that can be played on: turns alternate, and
    /// repetitions are refused by the ko rule of `defaults`. A record that breaks either is
    /// refused. Play that goes on after two passes counts as a dispute.
    ///
    /// A record from [`Self::from_game`] resumes as an equal game, even in the middle of the
    /// marking. Its clocks are not started, since a record does not say when each move was made.
    ///
    /// ```
    /// use go_gtp::game::Settings;
    /// use go_gtp::sgf::Record;
    ///
    /// let record = Record::parse(b"(;SZ[9];B[ee];B[cc])")?;
    /// let refusal = record.resume(Settings::default()).unwrap_err();
    /// assert_eq!(refusal.to_string(), "move 2, B[cc]: it is white's turn");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn resume(&self, defaults: Settings) -> Result<Game, SgfError> {
        Ok(self.with_players(self.replay_refereed(defaults)?.game))
    }

    fn with_players(&self, mut game: Game) -> Game {
        game.name_players(self.players());
        game
    }

    /// As [`Self::resume`].
    pub(crate) fn replay_refereed(&self, mut defaults: Settings) -> Result<Replay, SgfError> {
        defaults.free_play = false;
        let settings = self.settings(defaults)?;
        let mut handicap = self.handicap(settings.size);
        if self.is_written_by_us() {
            // Our own set-up nodes are read as written, and place the handicap themselves.
            handicap = handicap.filter(|handicap| handicap.moves > 0);
        }
        Replayer::new(self, settings)?.run(handicap, None)
    }

    /// As [`Self::to_game`]. With `stop`, only up to the position before the record's move of that
    /// number.
    pub(crate) fn replay(
        &self,
        defaults: Settings,
        stop: Option<usize>,
    ) -> Result<Replay, SgfError> {
        let settings = self.settings(defaults.lenient())?;
        let run = |handicap| Replayer::new(self, settings)?.run(handicap, stop);
        let handicap = self.handicap(settings.size);

        // A handicap that was played as moves stays moves, so that the moves keep their numbers,
        // unless the game would then not know it for a handicap.
        if let Some(played) = &handicap
            && played.moves > 0
        {
            let as_moves = run(None)?;
            let stops_inside = stop.is_some_and(|stop| stop <= played.moves);
            let is_recognised = as_moves.game.handicap() as usize == played.stones.len();
            if is_recognised || stops_inside {
                return Ok(as_moves);
            }
        }
        run(handicap)
    }
}
