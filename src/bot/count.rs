//! Counting a game, or finding that it is too early to.

use super::Bot;
use crate::board::{Color, PointSet};
use crate::game::{Estimate, Game, GameResult};
use crate::judge::Judgement;
use crate::net::Position;
use crate::score::{FinalPosition, Points};
use crate::search::{Limits, SearchOptions};

const ESTIMATE_VISITS: u32 = 100;
/// An estimate this near the count shows that the moves which are left do not matter.
const AGREEMENT: Points = Points::from_halves(6);
/// More neutral points than this together are an open border.
const WIDEST_DAME: usize = 3;

impl Bot {
    /// Counts the game exactly, with the agreed marks if there are any and otherwise with the bot's own.
    ///
    /// A game that is unfinished has no winner. Its result says so, and has an [`estimate`](GameResult::estimate).
    /// [`Game::count`] counts any position as it stands.
    pub fn count(&mut self, game: &Game) -> GameResult {
        if let Some(marks) = game.agreed_marks() {
            return game.count_marks(marks);
        }
        let judgement = self.judge(game);
        let count = game.count_marks(judgement.marks());
        let signs = Signs::of(game, &judgement);
        if signs == Signs::Finished {
            return count;
        }
        let estimate = self.estimate(game);
        let counted_lead = count.scores.map_or(Points::ZERO, |scores| scores.black - scores.white);
        let is_borne_out = estimate.leader == count.winner && (estimate.black_lead() - counted_lead).abs() <= AGREEMENT;
        if signs == Signs::LooseEnds && is_borne_out { count } else { count.into_unfinished(estimate) }
    }

    /// Like the judgement, it depends on neither the level nor the seed.
    fn estimate(&self, game: &Game) -> Estimate {
        let position = Position::of_game(game, game.turn());
        let search = self.scheduler().search(position, SearchOptions::default(), Limits::visits(ESTIMATE_VISITS));
        let black_lead = game.turn().sign() * search.report().summary().lead;
        // The nearest margin that a count could give with this komi.
        let komi = game.settings().komi;
        let on_the_board = (black_lead + komi.to_f32()).round() as i32;
        Estimate::of_black_lead(Points::from_halves(2 * on_the_board) - komi)
    }
}

/// What the board shows of whether its game is over.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Signs {
    Finished,
    /// Many records stop before the last dame, and without the passes. What is left may or may not change the count.
    LooseEnds,
    Unfinished,
}

impl Signs {
    fn of(game: &Game, judgement: &Judgement) -> Self {
        let board = game.board();
        let (side, area) = (board.size().side(), board.size().area());
        let position = FinalPosition::with_dead(board, judgement.marks().dead);
        let enclosed = position.enclosed(Color::Black) | position.enclosed(Color::White);
        let widest_open_area = largest(board.empty_points() - enclosed);
        let unsettled_stones = (judgement.unsettled() & board.occupied()).len();

        // Not even two passes finish a game in which this much is undecided.
        if widest_open_area > side || unsettled_stones > area / 8 || judgement.unsettled().len() > 2 * area / 3 {
            return Self::Unfinished;
        }
        if game.ends_with_two_passes() {
            return Self::Finished;
        }
        // A problem's stones enclose the rest of the board, but nobody has played there.
        let untouched = largest(enclosed - (board.occupied() - judgement.marks().dead).grown());
        if untouched > area / 2 {
            Self::Unfinished
        } else if widest_open_area > WIDEST_DAME || unsettled_stones > side / 2 {
            Self::LooseEnds
        } else {
            Self::Finished
        }
    }
}

/// The number of points in the largest connected part.
fn largest(points: PointSet) -> usize {
    points.components().map(|part| part.len()).max().unwrap_or(0)
}
