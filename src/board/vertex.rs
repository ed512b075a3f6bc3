//! Points and moves, and their notation.
//!
//! A point is the number of a *cell* in one grid, which is the same for every size of board:
//!
//! ```text
//!            border    A     B     C   ...    Z
//! border       676   677   678   679   ...   701   702   703
//!   25         650   651   652   653   ...   675
//!   ...
//!    2          52    53    54    55   ...    77
//!    1          26    27    28    29   ...    51
//! border         0     1     2     3   ...    25
//! ```
//!
//! A step sideways is ±1 and a step up or down is ±26. One column of border serves both sides,
//! since the cell to the right of Z1 is the one to the left of A2. So every neighbour of every
//! point is a valid index, and no loop has to test for the edge. A smaller board takes the bottom
//! left corner, and treats all other cells as border.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::notation::NotationError;

/// The most lines that a board has each way: as many as GTP has letters for.
pub(crate) const MAX_LINES: usize = 25;
/// The cells in a row of the grid.
pub(super) const STRIDE: usize = MAX_LINES + 1;
/// The rows, a border row below and above them, and the cell diagonally above Z25, rounded up to
/// whole words of a set of points.
pub(super) const CELLS: usize = ((MAX_LINES + 2) * STRIDE + 1).next_multiple_of(64);
const COLUMN_LETTERS: &[u8; MAX_LINES] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// A point, written as in GTP: columns from A without I, rows from 1 at the bottom.
///
/// Points sort by row, then by column: A1, B1, … A2.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Vertex(u16);

impl Vertex {
    /// The point at a column and row counted from 0 at A1, if both are below 25.
    pub fn new(column: usize, row: usize) -> Option<Self> {
        (column < MAX_LINES && row < MAX_LINES).then(|| Self::at(column, row))
    }

    /// As [`Self::new`], for a column and a row that are known to fit.
    pub(crate) const fn at(column: usize, row: usize) -> Self {
        Self::from_cell((row + 1) * STRIDE + column + 1)
    }

    pub(super) const fn from_cell(cell: usize) -> Self {
        Self(cell as u16)
    }

    /// The point's number in the grid.
    pub(crate) const fn cell(self) -> usize {
        self.0 as usize
    }

    /// The column, 0 at the left.
    pub const fn column(self) -> usize {
        self.cell() % STRIDE - 1
    }

    /// The row, 0 at the bottom.
    pub const fn row(self) -> usize {
        self.cell() / STRIDE - 1
    }

    /// In lines: diagonal neighbours are one apart.
    #[cfg(feature = "engine")]
    pub(crate) fn distance(self, other: Self) -> usize {
        let columns = self.column().abs_diff(other.column());
        let rows = self.row().abs_diff(other.row());
        columns.max(rows)
    }

    pub(crate) const fn column_letter(self) -> char {
        COLUMN_LETTERS[self.column()] as char
    }

    /// The cells above, left, right and below.
    ///
    /// Some may be border. Those can be looked up on a board or in a set, but have no column, row
    /// or neighbours.
    pub(crate) const fn adjacent(self) -> [Self; 4] {
        let cell = self.cell();
        [
            Self::from_cell(cell + STRIDE),
            Self::from_cell(cell - 1),
            Self::from_cell(cell + 1),
            Self::from_cell(cell - STRIDE),
        ]
    }

    /// The cells above left, above right, below left and below right. Some may be border.
    pub(crate) const fn diagonal(self) -> [Self; 4] {
        let cell = self.cell();
        [
            Self::from_cell(cell + STRIDE - 1),
            Self::from_cell(cell + STRIDE + 1),
            Self::from_cell(cell - STRIDE - 1),
            Self::from_cell(cell - STRIDE + 1),
        ]
    }

    fn read(text: &str) -> Option<Self> {
        let (letter, digits) = text.split_at_checked(1)?;
        let letter = letter.as_bytes()[0].to_ascii_uppercase();
        let column = COLUMN_LETTERS.iter().position(|&known| known == letter)?;
        // `parse` alone would take the sign in `A+1`.
        if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let number: usize = digits.parse().ok()?;
        Self::new(column, number.checked_sub(1)?)
    }
}

impl fmt::Display for Vertex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.column_letter(), self.row() + 1))
    }
}

impl fmt::Debug for Vertex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Vertex {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        Self::read(text).ok_or_else(|| NotationError::Vertex(text.to_owned()))
    }
}

/// What a player does with a turn. Written as a vertex or `pass`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Move {
    /// Places a stone.
    Play(Vertex),
    /// Places none.
    Pass,
}

impl Move {
    /// The point played, unless this is a pass.
    pub const fn vertex(self) -> Option<Vertex> {
        match self {
            Self::Play(vertex) => Some(vertex),
            Self::Pass => None,
        }
    }

    /// A small number that no other move has, for hashes. It is never 0.
    pub(crate) fn code(self) -> u64 {
        /// A cell of the border, which no stone can take.
        const PASS: u64 = 1;
        self.vertex().map_or(PASS, |vertex| vertex.cell() as u64)
    }
}

impl From<Vertex> for Move {
    fn from(vertex: Vertex) -> Self {
        Self::Play(vertex)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Play(vertex) => vertex.fmt(f),
            Self::Pass => f.pad("pass"),
        }
    }
}

impl FromStr for Move {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        if text.eq_ignore_ascii_case("pass") {
            Ok(Self::Pass)
        } else {
            text.parse().map(Self::Play)
        }
    }
}

/// The conversions through which serde stores a type as its notation.
macro_rules! converts_to_and_from_string {
    ($name:ty) => {
        impl TryFrom<String> for $name {
            type Error = NotationError;

            fn try_from(text: String) -> Result<Self, NotationError> {
                text.parse()
            }
        }

        impl From<$name> for String {
            fn from(value: $name) -> Self {
                value.to_string()
            }
        }
    };
}
converts_to_and_from_string!(Vertex);
converts_to_and_from_string!(Move);

/// One value for each cell of the grid, and so for each point of any board.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct PerPoint<T>([T; CELLS]);

impl<T: Copy> PerPoint<T> {
    pub(crate) const fn filled(value: T) -> Self {
        Self([value; CELLS])
    }
}

impl<T> Index<Vertex> for PerPoint<T> {
    type Output = T;

    fn index(&self, vertex: Vertex) -> &T {
        &self.0[vertex.cell()]
    }
}

impl<T> IndexMut<Vertex> for PerPoint<T> {
    fn index_mut(&mut self, vertex: Vertex) -> &mut T {
        &mut self.0[vertex.cell()]
    }
}
