//! A review joined to the record of its game: what every format is written from.

use super::annotate::remove_earlier_review;
use crate::review::Review;
use crate::sgf::{NodeId, Record};
use crate::text::printable;

/// The record's main line is not the game that was reviewed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the record does not hold the game that was reviewed")]
pub struct WrongRecord;

#[derive(Debug, Clone)]
pub(super) struct ReviewedRecord<'a> {
    pub review: &'a Review,
    /// Without the notes and variations of any earlier review.
    pub record: Record,
    /// The node of each of the review's moves. One node may hold several.
    pub move_nodes: Vec<NodeId>,
    /// How many of the record's first moves only place the handicap. The review has none of them.
    handicap_moves: usize,
}

impl<'a> ReviewedRecord<'a> {
    pub fn new(record: &Record, review: &'a Review) -> Result<Self, WrongRecord> {
        let replay = record
            .replay(review.settings, None)
            .map_err(|_| WrongRecord)?;
        let has_same_board = replay.game.settings().size == review.settings.size;
        let has_same_moves = replay.game.moves().eq(review.moves.iter().copied());
        if !has_same_board || !has_same_moves {
            return Err(WrongRecord);
        }
        let mut record = record.clone();
        remove_earlier_review(&mut record);
        Ok(Self {
            review,
            record,
            move_nodes: replay.move_nodes,
            handicap_moves: replay.handicap_moves,
        })
    }

    /// The name of the review's network, unless it was stored without one.
    pub fn network(&self) -> Option<String> {
        let name = &self.review.network;
        (!name.is_empty()).then(|| printable(name))
    }

    /// The number, from 1, that the record gives to the review's move with this index.
    pub fn move_number(&self, index: usize) -> usize {
        self.handicap_moves + index + 1
    }
}
