//! A problem as a book prints it: a part of the board, with numbers on the moves of the main line.

use std::ops::Range;

use crate::board::{Board, Color, Move, PointSet, Vertex};
use crate::solve::Solution;

/// The lines that are shown beyond the region.
const BORDER: usize = 1;
/// An edge that is this near is shown too.
const NEAR_EDGE: usize = 2;

pub(in crate::report) struct Figure<'a> {
    pub board: &'a Board,
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    pub target: PointSet,
    pub region: PointSet,
    first: Color,
    defender: Color,
    moves: &'a [Move],
}

impl<'a> Figure<'a> {
    pub fn of(solution: &'a Solution) -> Self {
        let region: PointSet = solution.region.iter().copied().collect();
        let size = solution.board.size();
        let shown = |line: fn(Vertex) -> usize, lines: usize| {
            let span = region.span(line);
            let start = span.start.saturating_sub(BORDER);
            let end = span.end + BORDER;
            let start = if start <= NEAR_EDGE { 0 } else { start };
            let end = if end + NEAR_EDGE >= lines { lines } else { end };
            start..end
        };
        Self {
            board: &solution.board,
            columns: shown(Vertex::column, size.width()),
            rows: shown(Vertex::row, size.height()),
            target: solution.target.iter().copied().collect(),
            region,
            first: solution.to_move,
            defender: solution.defender,
            moves: &solution.variation,
        }
    }

    /// The number, from 1, and the colour of the first move on a point that starts empty.
    pub fn numbered(&self, point: Vertex) -> Option<(usize, Color)> {
        let index = self
            .moves
            .iter()
            .position(|&play| play == Move::Play(point))?;
        let color = if index.is_multiple_of(2) {
            self.first
        } else {
            self.first.opponent()
        };
        self.board
            .get(point)
            .is_none()
            .then_some((index + 1, color))
    }

    /// The moves on points that already show a stone, such as "5 at 1, 7 at B2".
    pub fn overplays(&self) -> Option<String> {
        let note = |(number, play): (usize, &Move)| {
            let point = play.vertex()?;
            match self.numbered(point) {
                Some((shown, _)) if shown == number => None,
                Some((shown, _)) => Some(format!("{number} at {shown}")),
                None => Some(format!("{number} at {point}")),
            }
        };
        let notes: Vec<String> = (1..).zip(self.moves).filter_map(note).collect();
        (!notes.is_empty()).then(|| notes.join(", "))
    }

    /// Three characters a point, with the coordinates above and on the left.
    pub fn text(&self) -> String {
        let letters = self
            .columns
            .clone()
            .map(|column| format!("{:>3}", Vertex::at(column, 0).column_letter()));
        let mut lines = vec![format!("  {}", letters.collect::<String>())];
        for row in self.rows.clone().rev() {
            let cells = self
                .columns
                .clone()
                .map(|column| format!("{:>3}", self.cell(Vertex::at(column, row))));
            lines.push(format!("{:2}{}", row + 1, cells.collect::<String>()));
        }
        lines.join("\n")
    }

    fn cell(&self, point: Vertex) -> String {
        if let Some((number, _)) = self.numbered(point) {
            return number.to_string();
        }
        let symbol = match self.board.get(point) {
            Some(color) if self.target.contains(point) => target_symbol(color),
            Some(_) => self.board.symbol(point),
            None if self.region.contains(point) => '.',
            None => '-',
        };
        symbol.to_string()
    }

    /// What the symbols of [`Self::text`] mean.
    pub fn key(&self) -> String {
        let target = target_symbol(self.defender);
        let first_move = match self.moves {
            [] => String::new(),
            _ => format!(", 1 is {}'s", self.first.title()),
        };
        format!(
            "X Black, O White, {target} {}'s target, - not read{first_move}",
            self.defender.title()
        )
    }
}

fn target_symbol(color: Color) -> char {
    match color {
        Color::Black => '#',
        Color::White => '@',
    }
}
