//! One player across many games.
//!
//! `selection` finds the player's games among many records, by `names`. Each reviewed game becomes
//! a [`PupilGame`]. A point lost on 9×9 is not a point lost on 19×19, so `summary` adds the games
//! up for each board apart, and `trend` tests whether their losses change with the `date`.
//! `exercise` picks the mistakes that make fair problems.

mod date;
mod exercise;
mod game;
mod names;
mod selection;
mod summary;
mod trend;

use std::cmp::Reverse;
use std::collections::BTreeSet;

pub use self::date::GameDate;
pub(crate) use self::exercise::Exercise;
pub use self::game::{GameSource, PupilGame, PupilMistake};
pub use self::names::NameError;
pub use self::selection::{LeftOut, Selection};
pub use self::summary::{BoardSummary, KindSummary};
pub(crate) use self::trend::FEWEST_GAMES as FEWEST_GAMES_FOR_A_TREND;
pub use self::trend::{Direction, Trend};
use super::ranks::Evidence;
use super::{RankEstimate, Review};
use crate::board::{Color, Size};
use crate::sgf::Record;

/// A player's reviewed games, and what they show together.
/// [`PupilReport`](crate::report::PupilReport) writes it out, and has an example.
#[derive(Debug, Clone)]
pub struct Pupil {
    /// As the records spell it.
    pub name: String,
    /// The games that were not reviewed.
    pub left_out: LeftOut,
    games: Vec<PupilGame>,
    /// What each game says of the rank.
    evidence: Vec<(Size, Evidence)>,
    /// That of the first review.
    network: Option<String>,
}

impl Pupil {
    /// A player with no games yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            left_out: LeftOut::default(),
            games: Vec::new(),
            evidence: Vec::new(),
            network: None,
        }
    }

    /// Adds the review of the record's first game, in which the player had this colour. A review
    /// that has judged none of the player's moves is only counted as left out.
    pub fn add(&mut self, record: &Record, review: Review, color: Color, source: GameSource) {
        let Some(game) = PupilGame::new(record, &review, color, source) else {
            self.left_out.without_moves += 1;
            return;
        };
        let order = |game: &PupilGame| (game.date.is_none(), game.date);
        let place = self
            .games
            .partition_point(|other| order(other) <= order(&game));
        if let Some(evidence) = review.evidence[color] {
            self.evidence.push((game.size, evidence));
        }
        self.games.insert(place, game);
        self.network.get_or_insert(review.network);
    }

    /// By date, and those without one last. Games of one date stay in the order they were added in.
    pub fn games(&self) -> &[PupilGame] {
        &self.games
    }

    /// One for each size of board, the one with most games first.
    pub fn boards(&self) -> Vec<BoardSummary<'_>> {
        let sizes: BTreeSet<Size> = self.games.iter().map(|game| game.size).collect();
        let summary = |size: Size| {
            let games = self.games.iter().filter(|game| game.size == size);
            BoardSummary::new(size, games.collect())
        };
        let mut boards: Vec<BoardSummary<'_>> = sizes.into_iter().rev().map(summary).collect();
        boards.sort_by_key(|board| Reverse(board.games.len()));
        boards
    }

    /// One estimate from all the games; none if they leave the rank wide open.
    pub fn rank(&self) -> Option<RankEstimate> {
        RankEstimate::from_evidence(&self.evidence)
    }

    /// The network of the reviews; none if there are none.
    pub fn network(&self) -> Option<&str> {
        self.network.as_deref()
    }
}
