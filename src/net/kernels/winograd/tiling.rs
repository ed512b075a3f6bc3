//! The tiles of a batch, in the order of the rows of the elements' matrices.
//!
//! The products at ∞ go into nothing but a tile's last row or column of outputs. Where that hangs
//! over the edge of the board, they can be left out: 7% of all on 19×19, and 14% on 9×9. The tiles
//! are sorted so that every element needs one unbroken range of them.
//!
//! ```text
//! a a a c       | b | a | c | d |     the order of the four kinds
//! a a a c       |-------|             the elements in the column for ∞
//! a a a c           |-------|         those in the row for ∞
//! b b b d           |---|             the one in both
//! ```

use std::ops::Range;

use super::transforms::AT_INFINITY;
use crate::board::Size;

/// The top left point of a tile.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub board: usize,
    pub top: usize,
    pub left: usize,
}

/// Tiles of `M × M` points.
#[derive(Clone, Copy)]
pub(super) struct Tiling<const M: usize> {
    size: Size,
    /// The first row of each kind, and last the number of tiles.
    starts: [usize; 5],
}

// The kinds, by where a tile hangs over the edge.
const BELOW: usize = 0;
const NOWHERE: usize = 1;
const RIGHT: usize = 2;
const BOTH: usize = 3;

impl<const M: usize> Tiling<M> {
    #[inline(always)]
    pub fn new(size: Size, boards: usize) -> Self {
        let whole_across = size.width() / M;
        let whole_down = size.height() / M;
        let cut_across = size.width().div_ceil(M) - whole_across;
        let cut_down = size.height().div_ceil(M) - whole_down;
        let mut counts = [0; 4];
        counts[BELOW] = whole_across * cut_down;
        counts[NOWHERE] = whole_across * whole_down;
        counts[RIGHT] = cut_across * whole_down;
        counts[BOTH] = cut_across * cut_down;

        let mut starts = [0; 5];
        for kind in 0..4 {
            starts[kind + 1] = starts[kind] + boards * counts[kind];
        }
        Self { size, starts }
    }

    #[inline(always)]
    pub fn tiles(&self) -> usize {
        self.starts[BOTH + 1]
    }

    /// The rows that the element in row `i` and column `j` of a patch is needed for.
    #[inline(always)]
    pub fn rows_for(&self, i: usize, j: usize) -> Range<usize> {
        let (first, last) = match (i == AT_INFINITY, j == AT_INFINITY) {
            (false, false) => (BELOW, BOTH),
            (false, true) => (BELOW, NOWHERE),
            (true, false) => (NOWHERE, RIGHT),
            (true, true) => (NOWHERE, NOWHERE),
        };
        self.starts[first]..self.starts[last + 1]
    }

    /// Each tile in reading order, board after board, with its row.
    #[inline(always)]
    pub fn iter(&self) -> Tiles<M> {
        Tiles {
            size: self.size,
            next: Corner {
                board: 0,
                top: 0,
                left: 0,
            },
            next_rows: self.starts,
            left: self.tiles(),
        }
    }
}

pub(super) struct Tiles<const M: usize> {
    size: Size,
    next: Corner,
    /// By kind.
    next_rows: [usize; 5],
    left: usize,
}

impl<const M: usize> Iterator for Tiles<M> {
    type Item = (Corner, usize);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        let corner = self.next;
        let width = self.size.width();
        let height = self.size.height();
        let kind = match (corner.top + M > height, corner.left + M > width) {
            (true, false) => BELOW,
            (false, false) => NOWHERE,
            (false, true) => RIGHT,
            (true, true) => BOTH,
        };
        let row = self.next_rows[kind];
        self.next_rows[kind] += 1;

        self.next.left += M;
        if self.next.left >= width {
            self.next.left = 0;
            self.next.top += M;
        }
        if self.next.top >= height {
            self.next.top = 0;
            self.next.board += 1;
        }
        Some((corner, row))
    }
}
