//! One game, as one of its players had it.

use std::fmt;
use std::path::Path;

use super::date::GameDate;
use super::selection::{date_of, name_of};
use crate::board::{Color, Move, Size};
use crate::review::{Mistake, RankEstimate, Reason, Review, Stage};
use crate::sgf::{Record, rank_property};

/// Where a game comes from. It displays as `club.sgf` or `club.sgf, game 3`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameSource {
    /// The file's name, or whatever else the reader knows the game by.
    pub file: String,
    /// From 1, if the file holds several games.
    pub game: Option<usize>,
    /// The address of the review's page.
    pub page: Option<String>,
    /// For a record that has no date.
    pub date: Option<GameDate>,
}

impl GameSource {
    /// With nothing else known.
    pub fn new(file: impl Into<String>) -> Self {
        Self {
            file: file.into(),
            ..Self::default()
        }
    }

    /// As it displays, but without any folder, for what may be passed on to others.
    pub fn short_name(&self) -> String {
        let name = Path::new(&self.file)
            .file_name()
            .and_then(|name| name.to_str());
        let file = name.unwrap_or(&self.file).to_owned();
        Self {
            file,
            ..self.clone()
        }
        .to_string()
    }
}

impl fmt::Display for GameSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        match self.game {
            Some(game) => write!(f, ", game {game}"),
            None => Ok(()),
        }
    }
}

/// One game of a [`Pupil`](super::Pupil).
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct PupilGame {
    /// Where it comes from.
    pub source: GameSource,
    /// When it was played.
    pub date: Option<GameDate>,
    /// Its board.
    pub size: Size,
    /// The player's colour.
    pub color: Color,
    /// The player's rank, as the record writes it.
    pub recorded_rank: Option<String>,
    /// The other player.
    pub opponent: Option<String>,
    /// Whether the player won; none if the record names no winner.
    pub won: Option<bool>,
    /// How many of the player's moves were judged; one at least.
    pub moves: usize,
    /// The points that those lose on average.
    pub loss: f32,
    /// What this game alone suggests.
    pub rank: Option<RankEstimate>,
    /// The player's worst moves, the costliest first.
    pub mistakes: Vec<PupilMistake>,
    /// For each stage that has any, the number of moves and their mean loss.
    pub(super) stages: Vec<(Stage, usize, f32)>,
}

/// One mistake of a [`PupilGame`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct PupilMistake {
    /// The move's number in the record.
    pub number: usize,
    /// The move.
    pub played: Move,
    /// What should have been played.
    pub better: Move,
    /// In points.
    pub loss: f32,
    /// Why it is a mistake, where the evidence says.
    pub reason: Option<Reason>,
}

impl PupilGame {
    /// None if no move of this colour's was judged.
    pub(super) fn new(
        record: &Record,
        review: &Review,
        color: Color,
        source: GameSource,
    ) -> Option<Self> {
        let size = review.settings.size;
        let stage = |stage: Stage| {
            let moves = review.judged_moves(color);
            let count = moves
                .filter(|&index| Stage::of(index, size) == stage)
                .count();
            Some((stage, count, review.mean_loss(color, Some(stage))?))
        };
        // The record's first moves may have become the game's handicap.
        let handicap_moves = record.move_count().saturating_sub(review.moves.len());
        let mistake = |mistake: &Mistake| PupilMistake {
            number: handicap_moves + mistake.index + 1,
            played: mistake.played.first(),
            better: mistake.better.first(),
            loss: mistake.loss,
            reason: mistake.reason.clone(),
        };
        let worst_moves = review.mistakes_of(color).into_iter();
        let winner = record.recorded_result().and_then(|result| result.winner());
        Some(Self {
            date: date_of(record).or(source.date),
            source,
            size,
            color,
            recorded_rank: record.info(&rank_property(color)),
            opponent: name_of(record, color.opponent()),
            won: winner.map(|winner| winner == color),
            moves: review.judged_moves(color).count(),
            loss: review.mean_loss(color, None)?,
            rank: review.ranks[color],
            mistakes: worst_moves
                .filter_map(|index| review.mistake(index))
                .map(mistake)
                .collect(),
            stages: Stage::ALL.into_iter().filter_map(stage).collect(),
        })
    }
}
