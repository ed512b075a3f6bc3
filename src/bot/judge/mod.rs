//! Life and death at the end of a game.

mod reading;
mod survey;
mod verdict;
mod zone;

use self::survey::Survey;
use super::Bot;
use crate::board::{Board, ByColor, Color, PointSet, Vertex, mix};
use crate::game::{Game, GameResult, Marks, RuleSet};
use crate::score::FinalPosition;

/// The bot's view of which stones are dead and which live in seki.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Judgement {
    marks: Marks,
    unsettled: PointSet,
    doubtful: ByColor<PointSet>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Care {
    /// One evaluation for each side to move.
    Glance,
    Full,
}

impl Judgement {
    /// The dead stones, sorted.
    pub fn dead(&self) -> Vec<Vertex> {
        self.marks.dead.to_vec()
    }

    /// The stones in seki, sorted.
    pub fn seki(&self) -> Vec<Vertex> {
        self.marks.seki.to_vec()
    }

    pub(crate) fn marks(&self) -> Marks {
        self.marks
    }

    /// The points that would not go to the colour they are counted for, if the other moved first.
    pub(crate) fn unsettled(&self) -> PointSet {
        self.unsettled
    }

    /// The points counted for `color` that the other could still fight over, even if it would probably lose.
    pub(super) fn doubtful(&self, color: Color) -> PointSet {
        self.doubtful[color]
    }
}

impl Bot {
    /// Judges the position as it stands. The answer depends on the stones and the network, not on level or seed.
    pub fn judge(&mut self, game: &Game) -> Judgement {
        self.judge_board(game.board(), game.settings().rule_set(), Care::Full)
    }

    /// Counts the game exactly, with the agreed marks if there are any and otherwise with the bot's own.
    pub fn count(&mut self, game: &Game) -> GameResult {
        game.count_marks(self.final_marks(game))
    }

    pub(crate) fn final_marks(&mut self, game: &Game) -> Marks {
        game.agreed_marks().unwrap_or_else(|| self.judge(game).marks)
    }

    pub(super) fn judge_board(&mut self, board: &Board, rules: RuleSet, care: Care) -> Judgement {
        let key = [board.size().code(), rules.suicide_rule() as u64, care as u64].into_iter().fold(board.hash(), mix);
        if let Some((_, judgement)) = self.judged.as_ref().filter(|judged| judged.0 == key) {
            return judgement.clone();
        }
        let survey = Survey::new(&mut self.oracle, board, care);
        let Marks { dead, seki } = verdict::marks(board, rules.suicide_rule(), &survey, care);
        let count = FinalPosition::with_dead(board, dead);
        let less_sure_than = |color: Color, share: f32| {
            let counted = count.enclosed(color) | (board.stone_set(color) - dead - seki);
            counted.filter(|vertex| survey.share(PointSet::of(vertex), color, color.opponent()) < share)
        };
        let judgement = Judgement {
            marks: Marks { dead, seki },
            unsettled: Color::BOTH.into_iter().map(|color| less_sure_than(color, 0.3)).collect(),
            doubtful: ByColor::from_fn(|color| less_sure_than(color, 0.8)),
        };
        self.judged = Some((key, judgement.clone()));
        judgement
    }
}
