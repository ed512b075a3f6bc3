//! The game that a query is about.
//!
//! It is a record of what happened, under rules that may not be ours. So colours need not
//! alternate, and a ko retaken at once or a suicide of several stones is taken as it comes.

use serde_json::{Map, Value};

use super::fields::{Complaint, Fields};
use super::values::{Checked, color, colored_points, count, real, text};
use crate::board::{Board, ByColor, Color, IllegalMove, Move, PointSet, Size, Suicide};
use crate::game::{HandicapCount, MIN_HANDICAP, RuleSet};
use crate::katago::{Config, MAX_KOMI};
use crate::net::Position;
use crate::score::Points;

/// The limit for the initial stones too.
const MAX_MOVES: usize = 10_000;

pub(super) struct QueriedGame {
    size: Size,
    initial_stones: ByColor<PointSet>,
    first_mover: Color,
    moves: Vec<(Color, Move)>,
    rules: RuleSet,
    komi: Points,
}

impl QueriedGame {
    pub fn read(fields: &mut Fields) -> Result<Self, Complaint> {
        let size = read_size(fields)?;
        let initial_stones = fields
            .optional("initialStones", |value| read_stones(value, size))?
            .unwrap_or_default();
        let moves = fields.required("moves", |value| colored_points(value, size))?;
        let first_mover = fields
            .optional("initialPlayer", color)?
            .unwrap_or(likely_first_mover(&initial_stones, &moves));

        let QueriedRules { rules, komi } = fields.required("rules", read_rules)?;
        let komi = fields
            .optional("komi", read_komi)?
            .or(komi)
            .unwrap_or(rules.default_komi());
        let rules = fields
            .optional("whiteHandicapBonus", |value| with_bonus(rules, value))?
            .unwrap_or(rules);

        let game = Self {
            size,
            initial_stones,
            first_mover,
            moves,
            rules,
            komi,
        };
        game.check_moves()
            .map_err(|message| Complaint::new("moves", message))?;
        Ok(game)
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of moves.
    pub fn last_turn(&self) -> usize {
        self.moves.len()
    }

    /// The position after this many moves.
    pub fn position(&self, turn: usize, config: &Config) -> Position {
        let moves = &self.moves[..turn];
        let compensation = self.rules.compensation(self.handicap(moves, config));
        let komi = (self.komi + compensation.into()).to_f32();
        let mut position = Position::new(self.first_board(), self.first_mover, self.rules, komi);
        for &(color, choice) in moves {
            position.give_turn(color);
            position.play(choice);
        }
        position
    }

    /// How many stones Black was given, whether as initial stones or as a run of moves.
    fn handicap(&self, moves: &[(Color, Move)], config: &Config) -> u32 {
        let count = if config.takes_black_moves_for_handicap {
            HandicapCount::AsKataGo
        } else {
            HandicapCount::PlacedStones
        };
        let placed = ByColor::from_fn(|color| self.initial_stones[color].len());
        count.of_opening(placed, moves.iter().copied())
    }

    fn first_board(&self) -> Board {
        // The stones were placed with captures, so every chain has a liberty and this succeeds.
        let empty = Board::new(self.size);
        empty.with_stones(self.initial_stones).unwrap_or(empty)
    }

    /// Refuses only a move that cannot be made under any rules.
    fn check_moves(&self) -> Checked<()> {
        if self.moves.len() > MAX_MOVES {
            return Err(format!("A game may have at most {MAX_MOVES} moves"));
        }
        let mut board = self.first_board();
        for (index, &(color, choice)) in self.moves.iter().enumerate() {
            let Move::Play(vertex) = choice else { continue };
            match board.check(color, vertex, Suicide::Allowed) {
                Ok(()) | Err(IllegalMove::Ko(_)) => board.place(color, vertex),
                Err(_) => return Err(format!("Illegal move {index}: {vertex}")),
            }
        }
        Ok(())
    }
}

fn read_size(fields: &mut Fields) -> Result<Size, Complaint> {
    let side = |value: &Value| count(value, 2..=25);
    let width = fields.required("boardXSize", side)?;
    let height = fields.required("boardYSize", side)?;
    Size::rectangle(width, height).map_err(|cause| Complaint::new("boardXSize", cause))
}

/// Places the stones in order, with captures. A stone replaces what is on its point, and one that
/// would be a lone suicide leaves the point empty.
fn read_stones(value: &Value, size: Size) -> Checked<ByColor<PointSet>> {
    let stones = colored_points(value, size)?;
    if stones.len() > MAX_MOVES {
        return Err(format!("At most {MAX_MOVES} stones may be given"));
    }
    let mut board = Board::new(size);
    for (color, choice) in stones {
        let vertex = choice.vertex().ok_or("A stone cannot be a pass")?;
        if !board.is_empty_at(vertex) {
            let others = ByColor::from_fn(|color| board.stone_set(color) - PointSet::of(vertex));
            board = board.with_stones(others).unwrap_or(board);
        }
        // A pass lifts any ko ban.
        board.pass();
        if board.check(color, vertex, Suicide::Allowed).is_ok() {
            board.place(color, vertex);
        }
    }
    Ok(board.stone_sets())
}

fn likely_first_mover(stones: &ByColor<PointSet>, moves: &[(Color, Move)]) -> Color {
    let is_handicap = stones.black.len() >= MIN_HANDICAP && stones.white.is_empty();
    match moves.first() {
        Some(&(color, _)) => color,
        None if is_handicap => Color::White,
        None => Color::Black,
    }
}

/// The field `rules`, whose object form may bring a komi.
struct QueriedRules {
    rules: RuleSet,
    komi: Option<Points>,
}

/// A name, an object, or an object in a string.
fn read_rules(value: &Value) -> Checked<QueriedRules> {
    match value {
        Value::Object(object) => rules_of_object(object.clone()),
        Value::String(text) => match serde_json::from_str(text) {
            Ok(object) => rules_of_object(object),
            Err(_) => rules_of_name(text),
        },
        _ => Err("Must be a name or an object".to_owned()),
    }
}

fn rules_of_name(name: &str) -> Checked<QueriedRules> {
    match name.parse::<RuleSet>() {
        Ok(rules) => Ok(QueriedRules { rules, komi: None }),
        // The error quotes the name, which can be of any length.
        Err(cause) => Err(format!("{:.400}", cause.to_string())),
    }
}

fn rules_of_object(mut object: Map<String, Value>) -> Checked<QueriedRules> {
    let komi = match object.remove("komi") {
        Some(value) => Some(read_komi(&value)?),
        None => None,
    };
    let rules = serde_json::from_value(Value::Object(object)).map_err(|cause| cause.to_string())?;
    Ok(QueriedRules { rules, komi })
}

fn read_komi(value: &Value) -> Checked<Points> {
    if let Ok(number) = real(value, -MAX_KOMI..=MAX_KOMI)
        && let Ok(komi) = Points::try_from(number)
    {
        return Ok(komi);
    }
    Err(format!(
        "Must be a multiple of 0.5 from -{MAX_KOMI} to {MAX_KOMI}"
    ))
}

fn with_bonus(rules: RuleSet, bonus: &Value) -> Checked<RuleSet> {
    let field = ("whiteHandicapBonus", text(bonus)?);
    RuleSet::with_fields(Some(rules), [field]).map_err(|cause| cause.to_string())
}
