//! A review in each of its formats.

use serde::{Serialize, Serializer};

use super::reviewed_record::{ReviewedRecord, WrongRecord};
use super::{annotate, json, page, summary};
use crate::review::Review;
use crate::sgf::Record;
use crate::text::printable_json;

/// A [`Review`] with the record of its game, which gives the players, the comments and the moves'
/// numbers. It serialises as [`Self::json`] does.
#[derive(Debug, Clone)]
pub struct ReviewReport<'a> {
    reviewed: ReviewedRecord<'a>,
}

impl<'a> ReviewReport<'a> {
    /// The record's first game must be the one that was reviewed. What an earlier review wrote into
    /// it is left out, unless a person has worked on it since.
    pub fn new(record: &Record, review: &'a Review) -> Result<Self, WrongRecord> {
        let reviewed = ReviewedRecord::new(record, review)?;
        Ok(Self { reviewed })
    }

    /// Each player's mean losses and rank, a table of the mistakes with their reasons, and the network.
    pub fn text(&self) -> String {
        summary::write(&self.reviewed)
    }

    /// One line, with the keys `network`, `players`, `moves`, `mistakes` and `study`, as `go-gtp review
    /// --json` prints them. A review that a deadline cut short also has `cut_short`.
    pub fn json(&self) -> String {
        printable_json(&json::review(&self.reviewed).to_string())
    }

    /// A page for a browser, which needs no other file.
    pub fn html(&self) -> String {
        page::write(&self.reviewed)
    }

    /// The data that the viewer in that page shows, for a page of one's own.
    pub fn viewer_data(&self) -> serde_json::Value {
        page::data(&self.reviewed)
    }

    /// The record with a comment on each mistake, marks on the stones that it speaks of, and a
    /// variation that shows the better move.
    pub fn annotated_record(&self) -> Record {
        let reviewed = &self.reviewed;
        let mut record = reviewed.record.clone();
        annotate::add_review(&mut record, reviewed);
        record
    }

    /// [`Self::annotated_record`] as SGF.
    pub fn sgf(&self) -> String {
        self.annotated_record().to_string()
    }
}

impl Serialize for ReviewReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json::review(&self.reviewed).serialize(serializer)
    }
}
