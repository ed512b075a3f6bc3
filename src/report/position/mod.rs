//! One position of a record: a diagram, who leads, and the best moves.

mod advice;
mod drawing;
mod json;
mod options;
mod wording;

use serde::{Serialize, Serializer};

use self::advice::Advice;
pub use self::advice::AdviceOptions;
pub use self::options::{Crop, PositionError, PositionOptions};
use super::diagram::Diagram;
use super::figure::Figure;
use super::game_info::GameInfo;
use super::svg;
use crate::board::{Color, Move, Vertex};
use crate::bot::{Bot, Cancelled, Control};
use crate::game::Game;
use crate::sgf::Record;
use crate::solve::LONGEST_PROBLEM;
use crate::text::printable_json;

/// A position of a record, ready to be written out. It is only a diagram until
/// [`advise`](Self::advise) adds who leads and the best moves. It serialises as [`Self::json`] does.
///
/// ```
/// use go_gtp::bot::{Bot, Control};
/// use go_gtp::report::{AdviceOptions, Crop, PositionOptions, PositionReport};
/// use go_gtp::sgf::Record;
///
/// // Black captures White's stone in the corner, and later plays there.
/// let record = Record::parse(b"(;SZ[9];B[ba];W[aa];B[ab];W[cc];B[aa];W[gg])")?;
/// let mut options = PositionOptions::default();
/// options.played = Some(5);
/// options.numbered_from = Some(1);
/// options.crop = Some(Crop::Auto);
/// let mut report = PositionReport::new(&record, &options)?;
/// assert!(report.svg().contains("5 at 2"));
///
/// let mut effort = AdviceOptions::default();
/// effort.visits = Some(20);
/// report.advise(&Bot::default(), &effort, Control::new())?;
/// assert!(report.text().contains("In the game White played G3"));
/// assert!(report.json().contains(r#""to_move":"white""#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct PositionReport {
    /// Up to the position.
    game: Game,
    to_move: Color,
    /// The record's moves before the position, and in all.
    played: usize,
    moves_in_record: usize,
    /// The move that the record goes on with.
    next: Option<(Color, Move)>,
    /// Whether the record's moves are an answer, which nobody played in a game.
    is_problem: bool,
    info: GameInfo,
    /// Without the marks of any advice.
    figure: Figure,
    advice: Option<Advice>,
    network: String,
}

impl PositionReport {
    /// Reads the main line of the record's first game. Moves go by their numbers in the record.
    pub fn new(record: &Record, options: &PositionOptions) -> Result<Self, PositionError> {
        let moves_in_record = record.move_count();
        let is_problem = is_a_problem(record, options)?;
        let played = match options.played {
            Some(played) if played > moves_in_record => {
                return Err(PositionError::NoSuchMove {
                    number: played,
                    moves: moves_in_record,
                });
            }
            Some(played) => played,
            None if options.numbered_from.is_none() && is_problem => 0,
            None => moves_in_record,
        };
        let position = record.to_problem_after(played, options.defaults)?;
        let game = position.game;
        let next = record.move_after(played, game.settings().size);
        Ok(Self {
            to_move: options.to_move.or(position.to_move).unwrap_or(game.turn()),
            played,
            moves_in_record,
            next,
            is_problem,
            info: GameInfo::of(record),
            figure: drawing::figure(&game, played, options)?,
            advice: None,
            network: String::new(),
            game,
        })
    }

    /// Searches the position at full strength, with the bot's network, seed and threads. A
    /// life-and-death problem gets the solver's answer instead.
    pub fn advise(
        &mut self,
        bot: &Bot,
        options: &AdviceOptions,
        control: Control<'_>,
    ) -> Result<(), Cancelled> {
        self.advice = Some(Advice::of(bot, &self.game, self.to_move, options, control)?);
        self.network = bot.options().network.name().to_owned();
        Ok(())
    }

    /// Calls the network of the advice otherwise than its file does.
    pub fn set_network_name(&mut self, name: impl Into<String>) {
        self.network = name.into();
    }

    /// The game up to the position.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The colour that advice is for.
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// Whether the advice is the solver's.
    pub fn is_solved(&self) -> bool {
        matches!(self.advice, Some(Advice::Solved(_)))
    }

    /// The players, a diagram, who leads, and a table of the best moves with their lines.
    pub fn text(&self) -> String {
        self.text_with(|diagram| diagram.to_string())
    }

    /// One line, with the keys that `go-gtp show --json` prints for a position.
    pub fn json(&self) -> String {
        printable_json(&json::position(self).to_string())
    }

    /// The diagram, with a caption.
    pub fn svg(&self) -> String {
        let figure = self.marked_figure();
        let mut caption = wording::named_players(self);
        let titles = caption.len();
        caption.extend(wording::caption(self, &figure));
        svg::draw_figure(&figure, &caption.join("\n"), titles)
    }

    /// As [`Self::text`]. `draw` draws the board, unless it is cropped or has numbers or a problem.
    pub(crate) fn text_with(&self, draw: impl FnOnce(&Diagram<'_>) -> String) -> String {
        let figure = self.marked_figure();
        let diagram = if drawing::is_plain(&figure) {
            draw(&Diagram::of_position(&self.game).with_letters(&figure.letters))
        } else {
            figure.text()
        };
        wording::text(self, &diagram)
    }

    /// So that the command line can settle a komi that was only guessed.
    #[cfg(feature = "cli")]
    pub(crate) fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    fn marked_figure(&self) -> Figure {
        let mut figure = self.figure.clone();
        if let Some(advice) = &self.advice {
            advice.mark(&mut figure);
        }
        figure
    }

    /// The point that the colour to move may not retake yet.
    fn ko(&self) -> Option<Vertex> {
        let (last_mover, _) = self.game.moves().next_back()?;
        self.game
            .board()
            .ko()
            .filter(|_| last_mover != self.to_move)
    }
}

/// Whether the record's moves are only the answer to the stones that it sets up.
fn is_a_problem(record: &Record, options: &PositionOptions) -> Result<bool, PositionError> {
    let start = record.to_problem_after(0, options.defaults)?;
    let stones = start.game.board().stone_sets();
    let has_both_colours = !stones.black.is_empty() && !stones.white.is_empty();
    Ok(has_both_colours && record.move_count() <= LONGEST_PROBLEM)
}

impl Serialize for PositionReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json::position(self).serialize(serializer)
    }
}
