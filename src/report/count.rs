//! The count of one game in each of its formats.

use serde::{Serialize, Serializer};

use super::diagram::Diagram;
use super::game_info::GameInfo;
use super::svg;
use super::workings::workings;
use crate::board::{ByColor, Color, Vertex};
use crate::bot::Bot;
use crate::game::{CountedPoints, Game, GameResult, Marks, ShortResult};
use crate::sgf::Warning;
use crate::text::{printable, printable_json};

/// A game's count, with its dead stones and how it compares with the record's result. An unfinished
/// game has an estimate instead. It serialises as [`Self::json`] does.
#[derive(Debug, Clone)]
pub struct CountReport<'a> {
    game: &'a Game,
    marks: Marks,
    result: GameResult,
    info: GameInfo,
}

/// The keys of the JSON, in their order.
#[derive(Serialize)]
struct CountJson<'a> {
    black: &'a str,
    white: &'a str,
    /// The longer side.
    size: usize,
    width: usize,
    height: usize,
    /// None for an unfinished game.
    score: Option<String>,
    #[serde(flatten)]
    result: &'a GameResult,
    dead: Vec<Vertex>,
    seki: Vec<Vertex>,
    /// None for an unfinished game.
    points: Option<CountedPoints>,
    /// `record` if the marks are the players', else `engine`.
    marked_by: &'static str,
    recorded: Option<&'a str>,
    differs: bool,
    unfinished: bool,
    warnings: Vec<String>,
}

impl<'a> CountReport<'a> {
    /// Counts as [`Bot::count`] does: with the agreed marks if there are any, and otherwise with
    /// the bot's.
    pub fn new(bot: &mut Bot, game: &'a Game) -> Self {
        Self {
            game,
            marks: bot.final_marks(game),
            result: bot.count(game),
            info: GameInfo::default(),
        }
    }

    /// The count that ended the game, which needs no bot. None if no count ended it.
    pub fn of_counted_game(game: &'a Game) -> Option<Self> {
        let marks = game.agreed_marks()?;
        Some(Self {
            game,
            marks,
            result: game.count_marks(marks),
            info: GameInfo::default(),
        })
    }

    /// Names the players, and sets the record's result beside the count.
    #[must_use]
    pub fn with_info(self, info: GameInfo) -> Self {
        Self { info, ..self }
    }

    /// The count itself.
    pub fn result(&self) -> &GameResult {
        &self.result
    }

    /// The players and the rules, a diagram, and the [`workings`].
    pub fn text(&self) -> String {
        self.text_with(|diagram| diagram.to_string())
    }

    /// As [`Self::text`], with the diagram as `draw` writes it.
    pub(crate) fn text_with(&self, draw: impl Fn(&Diagram<'_>) -> String) -> String {
        let rules = self.game.settings().rules_name();
        let heading = format!("{}, {rules} rules", self.players());
        let verdict = self.verdict();
        if self.is_unfinished() {
            let diagram = draw(&Diagram::of_position(self.game));
            format!("{heading}\n{verdict}\n{diagram}\n")
        } else {
            let diagram = draw(&Diagram::of_count(self.game, self.marks));
            format!("{heading}\n{diagram}\n{verdict}\n")
        }
    }

    /// One line, with the keys that `go-gtp score --json` prints, but for `file` and `game`.
    pub fn json(&self) -> String {
        let json = serde_json::to_string(self).expect("a count's keys are all strings");
        printable_json(&json)
    }

    /// A picture of the board with the dead stones and the territory, over the [`workings`].
    pub fn svg(&self) -> String {
        // An unfinished game has no territory or dead stones to show.
        let marks = (!self.is_unfinished()).then_some(self.marks);
        let caption = format!("{}\n{}", self.players(), self.verdict());
        svg::draw(self.game, marks, &caption)
    }

    fn is_unfinished(&self) -> bool {
        self.result.estimate.is_some()
    }

    fn is_marked_by_players(&self) -> bool {
        self.game.agreed_marks().is_some()
    }

    fn differs_from_record(&self) -> bool {
        // Who is ahead on an open board says nothing against the record.
        if self.is_unfinished() {
            return false;
        }
        let counted_lead = self.result.lead(Color::Black);
        let counted_winner = self.result.winner;
        match self.info.result {
            Some(ShortResult::Score(lead)) => counted_lead.is_some_and(|counted| counted != lead),
            Some(ShortResult::Win { winner }) => counted_winner != Some(winner),
            Some(ShortResult::Resignation { winner }) => counted_winner == Some(winner.opponent()),
            Some(ShortResult::Time { .. } | ShortResult::Forfeit { .. } | ShortResult::Void)
            | None => false,
        }
    }

    fn players(&self) -> String {
        let ByColor { black, white } = &self.info.players;
        printable(&format!("{black} against {white}"))
    }

    /// The workings and the result, or the estimate, and what the reader should know about them.
    fn verdict(&self) -> String {
        let mut lines = Vec::new();
        if self.is_unfinished() {
            lines.push(self.result.to_string());
        } else {
            lines.push(workings(&self.result));
        }
        lines.extend(self.remark_on_recorded_result());
        if self.is_marked_by_players() && self.result.agreed {
            lines.push("The dead stones are those marked in the record.".to_owned());
        }
        lines.join("\n")
    }

    fn remark_on_recorded_result(&self) -> Option<String> {
        let recorded = printable(self.info.result_text.as_deref()?);
        let ended_without_count = !matches!(
            self.info.result,
            Some(ShortResult::Score(_) | ShortResult::Win { .. }) | None
        );
        let remark = if self.is_unfinished() {
            "The record's result is"
        } else if self.differs_from_record() {
            "This differs from the record, which says"
        } else if ended_without_count {
            "That is only the board's count: the record's result is"
        } else {
            return None;
        };
        Some(format!("{remark} {recorded}."))
    }
}

impl Serialize for CountReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let size = self.game.settings().size;
        let unfinished = self.is_unfinished();
        // On an open board every group lacks eyes, which is no seki.
        let seki = if unfinished {
            Vec::new()
        } else {
            self.marks.seki.to_vec()
        };
        let marked_by = if self.is_marked_by_players() {
            "record"
        } else {
            "engine"
        };
        let dead = self.marks.dead.to_vec();
        let points = (!unfinished).then(|| self.game.points(&dead, &seki));
        let json = CountJson {
            black: &self.info.players.black,
            white: &self.info.players.white,
            size: size.side(),
            width: size.width(),
            height: size.height(),
            score: (!unfinished).then(|| self.result.short_form()),
            result: &self.result,
            dead,
            seki,
            points,
            marked_by,
            recorded: self.info.result_text.as_deref(),
            differs: self.differs_from_record(),
            unfinished,
            warnings: self.info.warnings.iter().map(Warning::to_string).collect(),
        };
        json.serialize(serializer)
    }
}
