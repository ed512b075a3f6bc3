//! What a search has found, as plain data.
//!
//! An [`Analysis`] is the one shape in which a search leaves this module for people: the library
//! returns it, a review keeps one for each position, and both of KataGo's protocols print it.
//!
//! `analysis_reader` makes it in the mover's view, and [`Analysis::seen_by`] turns it round.

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::board::{Color, Move};

/// The outcome of a search: who leads, who owns what, and the moves that were tried.
///
/// Win rates, leads, utilities and ownership are good for the colour in [`view`](Self::view) where
/// they are high. A grid has one value for each point, in the order of
/// [`Size::vertices`](crate::board::Size::vertices).
///
/// ```
/// use go_gtp::board::{Color, Size};
/// use go_gtp::bot::Bot;
/// use go_gtp::game::{Game, Settings};
///
/// let game = Game::new(Settings::new(Size::new(9)?));
/// let for_white = Bot::default().analyze(&game, Color::White, 20);
/// assert_eq!(for_white.view, Color::White);
///
/// let for_black = for_white.clone().seen_by(Color::Black);
/// assert_eq!(for_black.lead, -for_white.lead);
/// assert_eq!(for_black.best().choice, for_white.best().choice);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Analysis {
    /// The colour to move.
    pub mover: Color,
    /// The colour that the figures are for.
    pub view: Color,
    /// The size of the search.
    pub visits: u32,
    /// The visits, each counted by how far the search trusts it.
    pub weight: f32,
    /// From 0 to 1. Like the figures below, it is a mean over the whole search, bad moves included.
    pub win_rate: f32,
    /// In points, with the komi.
    pub lead: f32,
    /// What the search maximises: mostly winning, from -1 to 1, and a little the score.
    pub utility: f32,
    /// The expected final score, which KataGo calls `scoreSelfplay`. Go by the lead for who is
    /// ahead.
    pub score_mean: f32,
    /// The standard deviation of the final score.
    pub score_stdev: f32,
    /// A grid from -1, surely the opponent's, to 1.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ownership: Vec<f32>,
    /// A grid of how much the ownership varies over the search. Only KataGo's protocols ask for
    /// it; otherwise it is empty.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ownership_stdev: Vec<f32>,
    /// What the network made of the position before any search.
    pub raw: RawValues,
    /// The best for the mover first, whatever the view; never empty. If the search ended before it
    /// tried a move, this holds the network's favourite, with no visits and the position's figures.
    #[serde(deserialize_with = "some_moves")]
    pub moves: Vec<AnalyzedMove>,
}

/// One move of an [`Analysis`]. Its figures are for the position after it, in the analysis's view.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AnalyzedMove {
    /// The move.
    pub choice: Move,
    /// The searched move that this one mirrors, and which is listed before it. A review lists such
    /// moves; [`Bot::analyze`](crate::bot::Bot::analyze) leaves them out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mirror_of: Option<Move>,
    /// Its part of the search. The figures of a move with few visits are rough.
    pub visits: u32,
    /// As [`Analysis::weight`].
    pub weight: f32,
    /// How likely the network found it before any search.
    pub prior: f32,
    /// What the moves are sorted by: the weight, less what was only exploration, and more for the
    /// move that is most surely good.
    pub play_selection_value: f32,
    /// From 0 to 1.
    pub win_rate: f32,
    /// The end of the win rate's confidence interval that is worse for the mover. So it is a lower
    /// bound in the mover's view, and an upper one in the opponent's.
    pub win_rate_lcb: f32,
    /// In points, with the komi.
    pub lead: f32,
    /// As [`Analysis::utility`].
    pub utility: f32,
    /// As `win_rate_lcb`, for the utility.
    pub utility_lcb: f32,
    /// As [`Analysis::score_mean`].
    pub score_mean: f32,
    /// The standard deviation of the final score.
    pub score_stdev: f32,
    /// The chance of a void game.
    pub no_result: f32,
    /// The expected line of play, beginning with the move.
    pub variation: Vec<Move>,
    /// The visits of each move of that line.
    pub variation_visits: Vec<u32>,
    /// Of those, the ones that only explored a person's move. It is empty if there are none.
    #[serde(skip)]
    pub(crate) weightless_visits: Vec<u32>,
    /// As [`Analysis::ownership`]. Only KataGo's protocols ask for it; otherwise it is empty.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ownership: Vec<f32>,
    /// As [`Analysis::ownership_stdev`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ownership_stdev: Vec<f32>,
}

/// The network's own evaluation of a position, in the view of its [`Analysis`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RawValues {
    /// The chance of a win.
    pub win: f32,
    /// The chance of a loss.
    pub loss: f32,
    /// The chance of a void game.
    pub no_result: f32,
    /// In points, with the komi.
    pub lead: f32,
    /// As [`Analysis::score_mean`].
    pub score_mean: f32,
    /// The standard deviation of the final score.
    pub score_stdev: f32,
    /// None with KataGo's oldest networks.
    pub errors: Option<RawErrors>,
}

/// How far the network expects its own evaluation to move.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RawErrors {
    /// Of the value, within the next few moves.
    pub value: f32,
    /// Of the score in points, within the next few moves.
    pub score: f32,
    /// How long the winner will stay in doubt, in no particular unit.
    pub time_left: f32,
}

impl Analysis {
    /// The move that the mover should play.
    ///
    /// # Panics
    /// If the caller has emptied [`moves`](Self::moves).
    pub fn best(&self) -> &AnalyzedMove {
        &self.moves[0]
    }

    /// The points that one of the [`moves`](Self::moves) gives away against the best, which is the
    /// same in either view. It is never negative, though the best move need not lead by most.
    ///
    /// # Panics
    /// As [`Self::best`].
    pub fn loss(&self, other: &AnalyzedMove) -> f32 {
        let loss = if self.view == self.mover {
            self.best().lead - other.lead
        } else {
            other.lead - self.best().lead
        };
        loss.max(0.0)
    }

    /// The same analysis with its figures for `view`.
    #[must_use]
    pub fn seen_by(mut self, view: Color) -> Self {
        if view == self.view {
            return self;
        }
        self.view = view;
        self.win_rate = 1.0 - self.win_rate;
        self.lead = -self.lead;
        self.utility = -self.utility;
        self.score_mean = -self.score_mean;
        negate(&mut self.ownership);
        self.raw.change_sides();
        for analyzed in &mut self.moves {
            analyzed.change_sides();
        }
        self
    }

    /// The moves that have visits, which are none before the search's first batch.
    pub(crate) fn searched_moves(&self) -> impl Iterator<Item = &AnalyzedMove> {
        self.moves.iter().filter(|analyzed| analyzed.visits > 0)
    }
}

impl AnalyzedMove {
    /// The visits of each move of the variation that count towards the position before it.
    pub(crate) fn variation_edge_visits(&self) -> Vec<u32> {
        let mut edge_visits = self.variation_visits.clone();
        for (visits, weightless) in edge_visits.iter_mut().zip(&self.weightless_visits) {
            *visits -= weightless;
        }
        edge_visits
    }

    pub(crate) fn edge_visits(&self) -> u32 {
        self.visits - self.weightless_visits.first().unwrap_or(&0)
    }

    pub(crate) fn edge_weight(&self) -> f32 {
        self.weight * (self.edge_visits() as f32 / self.visits.max(1) as f32)
    }

    fn change_sides(&mut self) {
        self.win_rate = 1.0 - self.win_rate;
        self.win_rate_lcb = 1.0 - self.win_rate_lcb;
        self.lead = -self.lead;
        self.utility = -self.utility;
        self.utility_lcb = -self.utility_lcb;
        self.score_mean = -self.score_mean;
        negate(&mut self.ownership);
    }
}

impl RawValues {
    /// From 0 to 1. A void game counts as half a win.
    pub fn win_rate(&self) -> f32 {
        0.5 + 0.5 * (self.win - self.loss)
    }

    pub(super) fn change_sides(&mut self) {
        std::mem::swap(&mut self.win, &mut self.loss);
        self.lead = -self.lead;
        self.score_mean = -self.score_mean;
    }
}

impl RawErrors {
    /// What KataGo's protocols say for a network that has none.
    pub(crate) const UNKNOWN: Self = Self {
        value: -1.0,
        score: -1.0,
        time_left: -1.0,
    };
}

fn negate(grid: &mut [f32]) {
    for value in grid {
        *value = -*value;
    }
}

fn some_moves<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<AnalyzedMove>, D::Error> {
    let moves = Vec::deserialize(deserializer)?;
    if moves.is_empty() {
        return Err(de::Error::invalid_length(0, &"at least one move"));
    }
    Ok(moves)
}
