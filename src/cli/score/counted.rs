//! The count of one game.

use serde::Serialize;

use super::entries::{ReadGame, Source};
use crate::board::{Color, Vertex};
use crate::bot::Bot;
use crate::cli::picture::{Painter, workings};
use crate::cli::{printable, svg};
use crate::game::{Game, GameResult, Marks};
use crate::score::FinalPosition;
use crate::sgf::{Recorded, Warning};

#[derive(Serialize)]
pub struct Counted<'a> {
    black: &'a str,
    white: &'a str,
    /// The longer side.
    size: usize,
    width: usize,
    height: usize,
    score: String,
    #[serde(flatten)]
    result: GameResult,
    dead: Vec<Vertex>,
    seki: Vec<Vertex>,
    /// `record` if the file has the players' marks, else `engine`.
    marked_by: &'static str,
    recorded: Option<&'a str>,
    differs: bool,
    unfinished: bool,
    pub warnings: Vec<String>,
    #[serde(skip)]
    game: &'a Game,
    #[serde(skip)]
    marks: Marks,
}

impl<'a> Counted<'a> {
    pub fn new(bot: &mut Bot, read: &'a ReadGame) -> Self {
        let (game, size) = (&read.game, read.game.settings().size);
        let marks = bot.final_marks(game);
        let (result, is_agreed) = (game.count_marks(marks), game.agreed_marks().is_some());
        let unfinished = !is_agreed && is_unfinished(bot, game);
        let differs = match read.result {
            Some(Recorded::Score(lead)) => result.scores.is_some_and(|scores| scores.black - scores.white != lead),
            Some(Recorded::Win { winner }) => result.winner != Some(winner),
            // Who is ahead on an open board says nothing against a resignation.
            Some(Recorded::Resignation { winner }) => !unfinished && result.winner == Some(winner.opponent()),
            Some(Recorded::Time { .. } | Recorded::Forfeit | Recorded::Void) | None => false,
        };
        Self {
            black: &read.players.black,
            white: &read.players.white,
            size: size.side(),
            width: size.width(),
            height: size.height(),
            score: result.short_form(),
            result,
            dead: marks.dead.to_vec(),
            seki: marks.seki.to_vec(),
            marked_by: if is_agreed { "record" } else { "engine" },
            recorded: read.result_text.as_deref(),
            differs,
            unfinished,
            warnings: read.warnings.iter().map(Warning::to_string).collect(),
            game,
            marks,
        }
    }

    fn players(&self) -> String {
        printable(&format!("{} against {}", self.black, self.white))
    }

    pub fn draw(&self) -> String {
        svg::draw(self.game, self.marks, &format!("{}\n{}", self.players(), workings(&self.result)))
    }

    pub fn describe(&self, source: &Source, painter: Painter) -> String {
        let (name, rules) = (printable(&source.to_string()), self.game.settings().rules_name());
        let heading = format!("{name}: {}, {rules} rules", self.players());
        let mut lines = vec![heading, painter.count(self.game, self.marks), workings(&self.result)];
        if let Some(recorded) = self.recorded.filter(|_| self.differs) {
            lines.push(format!("This differs from the record, which says {}.", printable(recorded)));
        }
        if self.unfinished {
            lines.push("The game is unfinished: this is the position as it stands, not a forecast.".to_owned());
        }
        if self.marked_by == "record" {
            lines.push("The dead stones are those marked in the record.".to_owned());
        }
        lines.join("\n") + "\n\n"
    }
}

/// Whether a wide area belongs to nobody, or the life of many stones still depends on who moves first.
fn is_unfinished(bot: &mut Bot, game: &Game) -> bool {
    let (judgement, size) = (bot.judge(game), game.settings().size);
    let position = FinalPosition::with_dead(game.board(), judgement.marks().dead);
    let unclaimed = game.board().empty_points() - position.enclosed(Color::Black) - position.enclosed(Color::White);
    unclaimed.components().any(|region| region.len() > size.side())
        || (judgement.unsettled() & game.board().occupied()).len() > size.area() / 8
}
