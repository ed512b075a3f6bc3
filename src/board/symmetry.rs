//! The eight symmetries of a board. Each is a number from 0 to 7, whose bits are these steps.

use super::size::Size;
use super::vertex::Vertex;

/// The symmetry that leaves every point where it is.
pub(crate) const IDENTITY: u8 = 0;

/// Exchanges top and bottom.
const MIRROR_ROWS: u8 = 1;
/// Exchanges left and right.
const MIRROR_COLUMNS: u8 = 2;
/// After those, mirrors in the diagonal from the top left. Only a square can.
const TRANSPOSE: u8 = 4;

impl Size {
    /// The number of different symmetries. A rectangle has only the first four.
    pub(crate) const fn symmetries(self) -> u8 {
        if self.is_square() { 8 } else { 4 }
    }
}

impl Vertex {
    /// The point as far beyond the centre as this one is before it.
    pub(crate) const fn opposite(self, size: Size) -> Self {
        self.transformed(size, MIRROR_ROWS | MIRROR_COLUMNS)
    }

    /// The point's image under a symmetry. A rectangle ignores the transposition.
    pub(crate) const fn transformed(self, size: Size, symmetry: u8) -> Self {
        let right = size.width() - 1;
        let top = size.height() - 1;
        let mut column = self.column();
        let mut row = self.row();
        if symmetry & MIRROR_ROWS != 0 {
            row = top - row;
        }
        if symmetry & MIRROR_COLUMNS != 0 {
            column = right - column;
        }
        if symmetry & TRANSPOSE != 0 && size.is_square() {
            Self::at(top - row, right - column)
        } else {
            Self::at(column, row)
        }
    }
}
