//! A board in text, with its last move or with its count.

use std::fmt;

use crate::board::{Board, ByColor, Color, PointSet, Vertex};
use crate::game::{Game, Marks};

/// What a diagram shows on one point.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Symbol {
    Stone(Color),
    Dead(Color),
    InSeki(Color),
    Territory(Color),
    /// Names an empty point.
    Letter(char),
    StarPoint,
    Empty,
}

impl Symbol {
    /// What the letters of a count mean.
    pub const KEY: &str = "x o dead, # @ in seki, b w territory";

    pub fn at(board: &Board, vertex: Vertex, marks: Marks, territory: ByColor<PointSet>) -> Self {
        let owner = Color::BOTH
            .into_iter()
            .find(|&color| territory[color].contains(vertex));
        match (board.get(vertex), owner) {
            (Some(color), _) if marks.dead.contains(vertex) => Self::Dead(color),
            (Some(color), _) if marks.seki.contains(vertex) => Self::InSeki(color),
            (Some(color), _) => Self::Stone(color),
            (None, Some(color)) => Self::Territory(color),
            (None, None) if board.size().is_star_point(vertex) => Self::StarPoint,
            (None, None) => Self::Empty,
        }
    }

    pub fn letter(self) -> char {
        match self {
            Self::Stone(Color::Black) => 'X',
            Self::Stone(Color::White) => 'O',
            Self::Dead(Color::Black) => 'x',
            Self::Dead(Color::White) => 'o',
            Self::InSeki(Color::Black) => '#',
            Self::InSeki(Color::White) => '@',
            Self::Territory(Color::Black) => 'b',
            Self::Territory(Color::White) => 'w',
            Self::Letter(letter) => letter,
            Self::StarPoint => '+',
            Self::Empty => '.',
        }
    }
}

/// A point with the gaps beside it, which hold the brackets around the last move.
pub(crate) struct Cell {
    pub before: &'static str,
    pub symbol: Symbol,
    /// Empty but in the last column: elsewhere that gap is the next cell's.
    pub after: &'static str,
}

/// It displays in plain letters.
pub(crate) struct Diagram<'a> {
    board: &'a Board,
    last_move: Option<Vertex>,
    /// Only for a count.
    marks: Option<Marks>,
    territory: ByColor<PointSet>,
    letters: &'a [(Vertex, char)],
}

impl<'a> Diagram<'a> {
    /// The stones, with the last move in brackets.
    pub fn of_position(game: &'a Game) -> Self {
        let last = game.moves().next_back();
        Self {
            board: game.board(),
            last_move: last.and_then(|(_, choice)| choice.vertex()),
            marks: None,
            territory: ByColor::default(),
            letters: &[],
        }
    }

    /// The stones with their marks, and the territory.
    pub fn of_count(game: &'a Game, marks: Marks) -> Self {
        Self {
            board: game.board(),
            last_move: None,
            marks: Some(marks),
            territory: game.counted_points(marks),
            letters: &[],
        }
    }

    /// With these letters on empty points.
    pub fn with_letters(self, letters: &'a [(Vertex, char)]) -> Self {
        Self { letters, ..self }
    }

    /// The board with its coordinates, each cell as `paint` writes it. A count ends with the `key`.
    pub fn draw(&self, key: &str, paint: impl Fn(Cell) -> String) -> String {
        let board = self.board.size().draw(|vertex| paint(self.cell(vertex)));
        match self.marks {
            Some(_) => format!("{board}\n   {key}"),
            None => board,
        }
    }

    fn cell(&self, vertex: Vertex) -> Cell {
        let is_last_move = self.last_move == Some(vertex);
        let is_right_of_last_move = self
            .last_move
            .is_some_and(|last| last.row() == vertex.row() && last.column() + 1 == vertex.column());
        let before = if is_last_move {
            "("
        } else if is_right_of_last_move {
            ")"
        } else {
            " "
        };
        let after = if vertex.column() + 1 < self.board.size().width() {
            ""
        } else if is_last_move {
            ")"
        } else {
            " "
        };
        let marks = self.marks.unwrap_or_default();
        let symbol = match self.letters.iter().find(|&&(point, _)| point == vertex) {
            Some(&(_, letter)) => Symbol::Letter(letter),
            None => Symbol::at(self.board, vertex, marks, self.territory),
        };
        Cell {
            before,
            symbol,
            after,
        }
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = |cell: Cell| format!("{}{}{}", cell.before, cell.symbol.letter(), cell.after);
        f.write_str(&self.draw(Symbol::KEY, plain))
    }
}
