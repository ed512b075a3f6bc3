//! One player's games as text, JSON and an index page.

mod chart;
mod index;
mod json;
mod text;
mod wording;

use serde::{Serialize, Serializer};

use crate::review::Pupil;
use crate::text::{printable, printable_json};

/// A [`Pupil`], ready to be written out. It serialises as [`Self::json`] does.
///
/// ```
/// use go_gtp::bot::Bot;
/// use go_gtp::game::Settings;
/// use go_gtp::report::{ProblemSet, PupilReport};
/// use go_gtp::review::{GameSource, Pupil, Review, ReviewOptions, Selection};
/// use go_gtp::sgf::Record;
///
/// let records = [
///     &Record::parse(b"(;SZ[9]PB[Ben]PW[Ann]DT[2024-03-09];B[ee];W[aa];B[eg])")?,
///     &Record::parse(b"(;SZ[9]PB[Ben]PW[Cem];B[ee];W[gg])")?,
///     &Record::parse(b"(;SZ[9]PB[ann 12k]PW[Cem];B[ff];W[dd])")?,
/// ];
/// let selection = Selection::new(&records, &["ANN"], None)?;
/// let mut pupil = Pupil::new(selection.name);
/// pupil.left_out = selection.left_out;
///
/// let bot = Bot::default();
/// let mut options = ReviewOptions::default();
/// options.visits = Some(4);
/// let mut problems = ProblemSet::default();
/// for (index, color) in selection.games {
///     let record = records[index];
///     let name = format!("round {}", index + 1);
///     let review = Review::new(&bot, &record.to_game(Settings::default())?, &options);
///     problems.add(record, &review, Some(color), &name)?;
///     pupil.add(record, review, color, GameSource::new(name));
/// }
///
/// let report = PupilReport::new(&pupil);
/// assert!(report.text().starts_with("Ann: 2 games"));
/// assert!(report.html().contains("round 3"));
/// if let Some(collection) = problems.record() {
///     println!("{collection}");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct PupilReport<'a> {
    pupil: &'a Pupil,
}

impl<'a> PupilReport<'a> {
    /// The report borrows the pupil.
    pub fn new(pupil: &'a Pupil) -> Self {
        Self { pupil }
    }

    /// The rank and, for each board, the trend, the kinds of mistake and the games.
    pub fn text(&self) -> String {
        text::write(self.pupil)
    }

    /// The sentence of the text that counts the games left out; none if there are none.
    pub fn left_out(&self) -> Option<String> {
        wording::left_out(self.pupil).map(|sentence| printable(&sentence))
    }

    /// One line, with the keys that `go-gtp review --player NAME --json` prints for a player.
    pub fn json(&self) -> String {
        printable_json(&json::pupil(self.pupil).to_string())
    }

    /// A page for a browser, with no script. It links to the games that have a
    /// [`page`](crate::review::GameSource::page).
    pub fn html(&self) -> String {
        index::write(self.pupil)
    }
}

impl Serialize for PupilReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json::pupil(self.pupil).serialize(serializer)
    }
}
