//! The shape of a board.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::notation::NotationError;
use super::vertex::{MAX_LINES, Move, Vertex};

const MIN_LINES: usize = 2;
/// A rectangle's code is its height times this, plus its width.
const CODE_BASE: usize = 256;
/// A board needs this many lines each way to have star points.
const MIN_LINES_FOR_STARS: usize = 7;
/// From this many lines the star points are on the fourth line, and below it on the third.
const MIN_LINES_FOR_FOURTH_LINE: usize = 13;
/// A side of this many lines has a star point in its middle.
const MIN_LINES_FOR_SIDE_STAR: usize = 15;

/// A board's width and height, each from 2 to 25. The default is 19×19.
///
/// A square is written and serialised as the number `19`, and a rectangle as the text `13x9`, width
/// first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    /// A square. Checks that `side` is from 2 to 25.
    pub fn new(side: usize) -> Result<Self, NotationError> {
        Self::rectangle(side, side)
    }

    /// Checks that both are from 2 to 25.
    pub fn rectangle(width: usize, height: usize) -> Result<Self, NotationError> {
        for lines in [width, height] {
            if !(MIN_LINES..=MAX_LINES).contains(&lines) {
                return Err(NotationError::Size(lines.to_string()));
            }
        }
        Ok(Self {
            width: width as u8,
            height: height as u8,
        })
    }

    /// The number of columns.
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// Whether the width and the height are equal.
    pub const fn is_square(self) -> bool {
        self.width == self.height
    }

    /// The number of lines each way; for a rectangle, the longer way.
    pub const fn side(self) -> usize {
        if self.width > self.height {
            self.width()
        } else {
            self.height()
        }
    }

    /// The number of points.
    pub const fn area(self) -> usize {
        self.width() * self.height()
    }

    /// Whether the point is on a board of this size.
    pub const fn contains(self, vertex: Vertex) -> bool {
        vertex.column() < self.width() && vertex.row() < self.height()
    }

    /// Every point in reading order: the top row first, each from the left.
    pub fn vertices(self) -> impl Iterator<Item = Vertex> {
        (0..self.height())
            .rev()
            .flat_map(move |row| (0..self.width()).map(move |column| Vertex::at(column, row)))
    }

    /// The place of a point in reading order.
    pub(crate) const fn index_of(self, vertex: Vertex) -> usize {
        let rows_above = self.height() - 1 - vertex.row();
        rows_above * self.width() + vertex.column()
    }

    /// Lays out the values of some moves as one for each point in reading order, then one for the
    /// pass. Moves that are not listed get `missing`.
    pub(crate) fn spread<T: Copy>(self, moves: &[(Move, T)], missing: T) -> Vec<T> {
        let mut values = vec![missing; self.area() + 1];
        for &(choice, value) in moves {
            let index = match choice {
                Move::Play(vertex) => self.index_of(vertex),
                Move::Pass => self.area(),
            };
            values[index] = value;
        }
        values
    }

    /// The side of a square of the same area, by which scores and the length of a game scale.
    pub(crate) fn sqrt_area(self) -> f32 {
        (self.area() as f32).sqrt()
    }

    /// A number that no other size has, for hashes and binary formats. A square's is its side.
    pub(crate) const fn code(self) -> u64 {
        if self.is_square() {
            self.width() as u64
        } else {
            (self.height() * CODE_BASE + self.width()) as u64
        }
    }

    fn from_code(code: usize) -> Result<Self, NotationError> {
        if code < CODE_BASE {
            Self::new(code)
        } else {
            Self::rectangle(code % CODE_BASE, code / CODE_BASE)
        }
    }

    /// The line of a corner's star point, counted from 0 at the edge, on a side of so many lines.
    pub(crate) const fn star_line(lines: usize) -> usize {
        if lines >= MIN_LINES_FOR_FOURTH_LINE {
            3
        } else {
            2
        }
    }

    /// Whether the point is marked with a dot.
    pub fn is_star_point(self, vertex: Vertex) -> bool {
        if self.width().min(self.height()) < MIN_LINES_FOR_STARS {
            return false;
        }
        let is_star_line = |line: usize, lines: usize| {
            let from_edge = line.min(lines - 1 - line);
            from_edge == Self::star_line(lines)
        };
        let on_star_column = is_star_line(vertex.column(), self.width());
        let on_star_row = is_star_line(vertex.row(), self.height());
        let on_middle_column = 2 * vertex.column() + 1 == self.width();
        let on_middle_row = 2 * vertex.row() + 1 == self.height();

        let is_corner = on_star_column && on_star_row;
        let is_centre = on_middle_column && on_middle_row;
        let is_left_or_right = on_star_column && on_middle_row;
        let is_top_or_bottom = on_middle_column && on_star_row;
        is_corner
            || is_centre
            || (is_left_or_right && self.height() >= MIN_LINES_FOR_SIDE_STAR)
            || (is_top_or_bottom && self.width() >= MIN_LINES_FOR_SIDE_STAR)
    }
}

impl Default for Size {
    fn default() -> Self {
        Self {
            width: 19,
            height: 19,
        }
    }
}

impl TryFrom<usize> for Size {
    type Error = NotationError;

    fn try_from(side: usize) -> Result<Self, NotationError> {
        Self::new(side)
    }
}

/// Reads `19`, `13x9` and `13:9`.
impl FromStr for Size {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let (width, height) = text
            .split_once(['x', 'X', '×', ':'])
            .unwrap_or((text, text));
        let lines = |number: &str| {
            number
                .trim()
                .parse()
                .map_err(|_| NotationError::Size(format!("{text:?}")))
        };
        Self::rectangle(lines(width)?, lines(height)?)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_square() {
            self.width.fmt(f)
        } else {
            f.pad(&format!("{}x{}", self.width, self.height))
        }
    }
}

/// A binary format cannot tell a number from a text, so there every size is a number.
impl Serialize for Size {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_square() || !serializer.is_human_readable() {
            serializer.serialize_u64(self.code())
        } else {
            serializer.collect_str(self)
        }
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "a board size, such as 19 or \"13x9\"")]
        enum Written {
            Side(usize),
            Text(String),
        }
        let size = if deserializer.is_human_readable() {
            match Written::deserialize(deserializer)? {
                Written::Side(side) => Self::new(side),
                Written::Text(text) => text.parse(),
            }
        } else {
            Self::from_code(usize::deserialize(deserializer)?)
        };
        size.map_err(de::Error::custom)
    }
}
