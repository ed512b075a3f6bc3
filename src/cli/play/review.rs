//! The `review` command: the person's costliest moves in the game that is just over.

use anyhow::ensure;

use crate::board::ByColor;
use crate::bot::Control;
use crate::cli::records;
use crate::game::Phase;
use crate::play::{Side, Table};
use crate::report::ReviewReport;
use crate::review::{Review, ReviewOptions, check_reviewable};

pub struct WrittenReview {
    pub text: String,
    pub page: String,
}

pub fn of_finished_game(
    table: &Table,
    network: &str,
    control: Control<'_>,
) -> anyhow::Result<WrittenReview> {
    ensure!(
        table.game().phase() == Phase::Over,
        "a review is for when the game is over; until then there is hint"
    );
    // The game is read back from its record, as `go-gtp review` would read it.
    let record = table.record();
    let game = record.to_game(table.game().settings())?;
    let moves = game.moves().count();
    check_reviewable(moves)?;
    let options = ReviewOptions {
        color: Some(table.color_of(Side::Person)),
        ranks: ByColor::from_fn(|color| records::rank(&record, color)),
        ..ReviewOptions::default()
    };
    let mut review = Review::with_control(table.adviser(), &game, &options, control)?;
    review.network = network.to_owned();
    let report = ReviewReport::new(&record, &review)?;
    Ok(WrittenReview {
        text: report.text(),
        page: report.html(),
    })
}
