//! A diagram as a book prints it: a part of the board, with numbers on a run of moves.
//!
//! A figure shows the board as it was before those moves, so stones that they capture stay in it.
//! A move that cannot be drawn, as its point already shows a stone, gets a note such as "12 at 7".

use std::ops::Range;

use crate::board::{Board, Color, Move, PointSet, Size, Vertex};

/// An edge that is this near to a window is shown too.
const NEAR_EDGE: usize = 2;
/// In characters.
const LONGEST_NOTE_LINE: usize = 54;

/// The lines of a board that are shown.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Window {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Window {
    pub fn whole(size: Size) -> Self {
        Self {
            columns: 0..size.width(),
            rows: 0..size.height(),
        }
    }

    /// The smallest that holds the points, of which there must be one at least.
    pub fn holding(points: PointSet) -> Self {
        Self {
            columns: points.span(Vertex::column),
            rows: points.span(Vertex::row),
        }
    }

    /// With `border` more lines on every side, and any edge that is then near.
    pub fn widened(self, border: usize, size: Size) -> Self {
        let widen = |span: Range<usize>, lines: usize| {
            let start = span.start.saturating_sub(border);
            let end = span.end + border;
            let start = if start <= NEAR_EDGE { 0 } else { start };
            let end = if end + NEAR_EDGE >= lines { lines } else { end };
            start..end
        };
        Self {
            columns: widen(self.columns, size.width()),
            rows: widen(self.rows, size.height()),
        }
    }

    pub fn contains(&self, point: Vertex) -> bool {
        self.columns.contains(&point.column()) && self.rows.contains(&point.row())
    }
}

#[derive(Debug, Clone)]
pub(super) struct Figure {
    /// Before the numbered moves.
    pub board: Board,
    pub window: Window,
    pub moves: Vec<(Color, Move)>,
    pub first_number: usize,
    /// The stones that are marked as being at stake.
    pub target: PointSet,
    /// In a problem, the points that were read.
    pub region: Option<PointSet>,
    /// For a figure without numbers.
    pub last_move: Option<Vertex>,
    /// A letter is shown only where no stone is.
    pub letters: Vec<(Vertex, char)>,
}

impl Figure {
    /// The whole board, with nothing but its stones.
    pub fn of(board: &Board) -> Self {
        Self {
            board: board.clone(),
            window: Window::whole(board.size()),
            moves: Vec::new(),
            first_number: 1,
            target: PointSet::EMPTY,
            region: None,
            last_move: None,
            letters: Vec::new(),
        }
    }

    /// The number and the colour of the first move on a point that is shown and starts empty.
    pub fn numbered(&self, point: Vertex) -> Option<(usize, Color)> {
        if !self.window.contains(point) || self.board.get(point).is_some() {
            return None;
        }
        let mut numbered_moves = (self.first_number..).zip(&self.moves);
        numbered_moves
            .find(|&(_, &(_, play))| play == Move::Play(point))
            .map(|(number, &(color, _))| (number, color))
    }

    pub fn letter(&self, point: Vertex) -> Option<char> {
        let found = self
            .letters
            .iter()
            .find(|&&(lettered, _)| lettered == point);
        found.map(|&(_, letter)| letter)
    }

    /// The moves that have no stone of their own, as lines such as "5 at 1, 7 at B2, 8 passes".
    pub fn notes(&self) -> Vec<String> {
        let note = |(number, &(_, play)): (usize, &(Color, Move))| {
            let Move::Play(point) = play else {
                return Some(format!("{number} passes"));
            };
            match self.numbered(point) {
                Some((shown, _)) if shown == number => None,
                Some((shown, _)) => Some(format!("{number} at {shown}")),
                None => Some(format!("{number} at {point}")),
            }
        };
        let mut lines: Vec<String> = Vec::new();
        for note in (self.first_number..).zip(&self.moves).filter_map(note) {
            match lines.last_mut() {
                Some(line) if line.len() + note.len() < LONGEST_NOTE_LINE => {
                    *line += &format!(", {note}");
                }
                _ => lines.push(note),
            }
        }
        lines
    }

    /// The board, and under it what its symbols mean and the notes.
    pub fn text(&self) -> String {
        let mut text = self.grid();
        for line in std::iter::once(self.key()).chain(self.notes()) {
            text += &format!("\n   {line}");
        }
        text
    }

    fn key(&self) -> String {
        let mut key = "X Black, O White".to_owned();
        if let Some(color) = self.target.first().and_then(|stone| self.board.get(stone)) {
            key += &format!(", {} {}'s target", target_symbol(color), color.title());
        }
        if self.region.is_some() {
            key += ", - not read";
        }
        if let Some((color, _)) = self.moves.first() {
            key += &format!(", {} is {}'s", self.first_number, color.title());
        }
        key
    }

    /// With the coordinates above and on the left. A point is wide enough to keep numbers apart.
    fn grid(&self) -> String {
        const FEWEST_DIGITS: usize = 2;
        let last_number = self.first_number + self.moves.len().saturating_sub(1);
        let width = last_number.to_string().len().max(FEWEST_DIGITS) + 1;
        let row_of = |cell: &dyn Fn(usize) -> String| -> String {
            let columns = self.window.columns.clone();
            columns
                .map(|column| format!("{:>width$}", cell(column)))
                .collect()
        };
        let letters = row_of(&|column| Vertex::at(column, 0).column_letter().to_string());
        let mut lines = vec![format!("  {letters}")];
        for row in self.window.rows.clone().rev() {
            let cells = row_of(&|column| self.cell(Vertex::at(column, row)));
            lines.push(format!("{:2}{cells}", row + 1));
        }
        lines.join("\n")
    }

    fn cell(&self, point: Vertex) -> String {
        if let Some((number, _)) = self.numbered(point) {
            return number.to_string();
        }
        let symbol = match (self.board.get(point), self.region) {
            (Some(color), _) if self.target.contains(point) => target_symbol(color),
            (Some(_), _) => self.board.symbol(point),
            (None, Some(region)) if region.contains(point) => self.letter(point).unwrap_or('.'),
            (None, Some(_)) => '-',
            (None, None) => self.letter(point).unwrap_or(self.board.symbol(point)),
        };
        symbol.to_string()
    }
}

fn target_symbol(color: Color) -> char {
    match color {
        Color::Black => '#',
        Color::White => '@',
    }
}
