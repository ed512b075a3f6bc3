//! A player's games on one board, added up.

use super::game::{PupilGame, PupilMistake};
use super::trend::{self, Trend};
use crate::board::Size;
use crate::review::{MistakeKind, Stage};

/// The mean loss of a game with fewer moves of the player's says too little for a trend.
const FEWEST_MOVES_FOR_A_TREND: usize = 10;

/// What a player's games on one size of board show together.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct BoardSummary<'a> {
    /// The board.
    pub size: Size,
    /// In the order of [`Pupil::games`](super::Pupil::games); one at least.
    pub games: Vec<&'a PupilGame>,
    /// Those that a trend can be read from: they have a date, and are not very short.
    pub trend_games: Vec<&'a PupilGame>,
    /// None if those are too few, or all of one date.
    pub trend: Option<Trend>,
    /// The games' listed mistakes by kind. The kinds that [recur](KindSummary::recurs) come first, by
    /// their cost, then the others, and last the mistakes without a kind.
    pub kinds: Vec<KindSummary<'a>>,
}

/// The mistakes of one kind.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct KindSummary<'a> {
    /// None for the mistakes that got no reason.
    pub kind: Option<MistakeKind>,
    /// Each with its game, the costliest first; one at least.
    pub mistakes: Vec<(&'a PupilGame, &'a PupilMistake)>,
    /// How many games have one.
    pub games: usize,
    /// The points that they lose in all.
    pub loss: f32,
}

impl<'a> BoardSummary<'a> {
    pub(super) fn new(size: Size, games: Vec<&'a PupilGame>) -> Self {
        let mut trend_games = games.clone();
        trend_games.retain(|game| game.date.is_some() && game.moves >= FEWEST_MOVES_FOR_A_TREND);
        let losses: Vec<_> = trend_games
            .iter()
            .filter_map(|game| Some((game.date?, game.loss)))
            .collect();

        let all_kinds = MistakeKind::ALL.into_iter().map(Some).chain([None]);
        let mut kinds: Vec<KindSummary<'a>> = all_kinds
            .filter_map(|kind| KindSummary::new(kind, &games))
            .collect();
        kinds.sort_by(|one, other| {
            let unexplained_last = one.kind.is_none().cmp(&other.kind.is_none());
            let recurring_first = other.recurs().cmp(&one.recurs());
            unexplained_last
                .then(recurring_first)
                .then(other.loss.total_cmp(&one.loss))
        });
        Self {
            size,
            games,
            trend_games,
            trend: trend::of(&losses),
            kinds,
        }
    }

    /// The player's mean loss over all the moves of one stage, or of all; none if there are no such
    /// moves.
    pub fn mean_loss(&self, stage: Option<Stage>) -> Option<f32> {
        let mut total = 0.0;
        let mut count = 0;
        for &(own_stage, moves, loss) in self.games.iter().flat_map(|game| &game.stages) {
            if stage.is_none_or(|wanted| wanted == own_stage) {
                total += loss * moves as f32;
                count += moves;
            }
        }
        (count > 0).then(|| total / count as f32)
    }

    /// What a kind of mistake costs in an average game on this board.
    pub fn loss_per_game(&self, kind: &KindSummary<'_>) -> f32 {
        kind.loss / self.games.len() as f32
    }
}

impl<'a> KindSummary<'a> {
    /// Whether it is a kind that was found in more than one game.
    pub fn recurs(&self) -> bool {
        self.kind.is_some() && self.games > 1
    }

    /// None if the games have no such mistake.
    fn new(kind: Option<MistakeKind>, all_games: &[&'a PupilGame]) -> Option<Self> {
        let is_of_kind =
            |mistake: &&PupilMistake| mistake.reason.as_ref().map(|reason| reason.kind) == kind;
        let mut mistakes = Vec::new();
        let mut games = 0;
        for &game in all_games {
            let before = mistakes.len();
            let own = game.mistakes.iter().filter(is_of_kind);
            mistakes.extend(own.map(|mistake| (game, mistake)));
            games += usize::from(mistakes.len() > before);
        }
        mistakes.sort_by(|(_, one), (_, other)| other.loss.total_cmp(&one.loss));
        (games > 0).then(|| Self {
            kind,
            games,
            loss: mistakes.iter().map(|(_, mistake)| mistake.loss).sum(),
            mistakes,
        })
    }
}
