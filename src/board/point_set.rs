//! Sets of points as bitboards, with the geometry that flood fills need.
//!
//! A set has one bit for each cell of the grid that `vertex.rs` describes. Shifting all the bits by
//! 1 moves every point sideways, and shifting by a row's length moves it up or down, so four shifts
//! grow a whole set at once. A flood fill grows a set and masks it until nothing changes:
//!
//! ```text
//!  within        seeds      grown, masked    and again: done
//! # # . #       # . . .        # # . .          # # . .
//! . # . #       . . . .        . . . .          . # . .
//! ```
//!
//! `|` is the union, `&` the intersection and `-` the difference. Points are listed sorted.

use std::array;
use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Range, Sub, SubAssign};

use super::vertex::{CELLS, STRIDE, Vertex};

const WORD_BITS: usize = u64::BITS as usize;
const WORDS: usize = CELLS / WORD_BITS;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct PointSet {
    /// The lowest cells come first, each word's in its lowest bits.
    words: [u64; WORDS],
}

/// The word that holds a point.
const fn word_of(vertex: Vertex) -> usize {
    vertex.cell() / WORD_BITS
}

/// The point's bit in that word.
const fn bit_of(vertex: Vertex) -> u64 {
    1 << (vertex.cell() % WORD_BITS)
}

impl PointSet {
    pub(crate) const EMPTY: Self = Self { words: [0; WORDS] };

    fn from_words(word_at: impl FnMut(usize) -> u64) -> Self {
        Self {
            words: array::from_fn(word_at),
        }
    }

    /// The set of one point.
    pub(crate) fn of(vertex: Vertex) -> Self {
        Self::from_iter([vertex])
    }

    pub(crate) fn contains(&self, vertex: Vertex) -> bool {
        self.words[word_of(vertex)] & bit_of(vertex) != 0
    }

    /// Returns whether the point is new to the set.
    pub(crate) fn insert(&mut self, vertex: Vertex) -> bool {
        let is_new = !self.contains(vertex);
        self.words[word_of(vertex)] |= bit_of(vertex);
        is_new
    }

    pub(crate) fn remove(&mut self, vertex: Vertex) {
        self.words[word_of(vertex)] &= !bit_of(vertex);
    }

    pub(crate) fn len(&self) -> usize {
        self.words
            .iter()
            .map(|word| word.count_ones() as usize)
            .sum()
    }

    pub(crate) fn is_empty(&self) -> bool {
        // Without an early exit there is no branch, and the loop vectorises.
        self.words.iter().fold(0, |any, word| any | word) == 0
    }

    /// Whether the sets have a point in common.
    pub(crate) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Whether this is a subset of `other`.
    pub(crate) fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub(crate) fn first(self) -> Option<Vertex> {
        self.into_iter().next()
    }

    /// The set and all the cells adjacent to it.
    ///
    /// Those include cells of the border, so intersect the result with a set of real points before
    /// listing it or growing it again.
    pub(crate) fn grown(self) -> Self {
        Self::from_words(|i| {
            let word = self.words[i];
            let lower = if i == 0 { 0 } else { self.words[i - 1] };
            let higher = if i + 1 == WORDS { 0 } else { self.words[i + 1] };
            // A shift carries bits in from the neighbouring word.
            let forward = |cells: usize| word << cells | lower >> (WORD_BITS - cells);
            let back = |cells: usize| word >> cells | higher << (WORD_BITS - cells);
            word | forward(1) | back(1) | forward(STRIDE) | back(STRIDE)
        })
    }

    /// The points of this set that are connected within it to one of `seeds`. Seeds outside the
    /// set count for nothing.
    pub(crate) fn reached_from(self, seeds: Self) -> Self {
        let mut reached = seeds & self;
        loop {
            let next = reached.grown() & self;
            if next == reached {
                return reached;
            }
            reached = next;
        }
    }

    /// The connected parts, in the order of their first points.
    pub(crate) fn components(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let part = self.reached_from(Self::of(self.first()?));
            self -= part;
            Some(part)
        })
    }

    /// The columns or the rows, as `line` says, from the set's lowest to its highest. It must not
    /// be empty.
    pub(crate) fn span(self, line: fn(Vertex) -> usize) -> Range<usize> {
        let lowest = self.into_iter().map(line).min().unwrap_or(0);
        let highest = self.into_iter().map(line).max().unwrap_or(0);
        lowest..highest + 1
    }

    pub(crate) fn filter(self, mut keep: impl FnMut(Vertex) -> bool) -> Self {
        self.into_iter().filter(|&vertex| keep(vertex)).collect()
    }

    pub(crate) fn to_vec(self) -> Vec<Vertex> {
        self.into_iter().collect()
    }
}

/// The points of a set, sorted.
pub(crate) struct IntoIter {
    /// The points not yet given out.
    remaining: PointSet,
    /// All words before this one are empty.
    word: usize,
}

impl Iterator for IntoIter {
    type Item = Vertex;

    fn next(&mut self) -> Option<Vertex> {
        while let Some(bits) = self.remaining.words.get_mut(self.word) {
            if *bits != 0 {
                let cell = self.word * WORD_BITS + bits.trailing_zeros() as usize;
                // Clears the lowest bit.
                *bits &= *bits - 1;
                return Some(Vertex::from_cell(cell));
            }
            self.word += 1;
        }
        None
    }
}

impl IntoIterator for PointSet {
    type Item = Vertex;
    type IntoIter = IntoIter;

    fn into_iter(self) -> IntoIter {
        IntoIter {
            remaining: self,
            word: 0,
        }
    }
}

impl FromIterator<Vertex> for PointSet {
    fn from_iter<I: IntoIterator<Item = Vertex>>(vertices: I) -> Self {
        let mut set = Self::EMPTY;
        for vertex in vertices {
            set.insert(vertex);
        }
        set
    }
}

/// The union.
impl FromIterator<PointSet> for PointSet {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::EMPTY, BitOr::bitor)
    }
}

impl BitOr for PointSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self::from_words(|i| self.words[i] | other.words[i])
    }
}

impl BitAnd for PointSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self::from_words(|i| self.words[i] & other.words[i])
    }
}

impl Sub for PointSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::from_words(|i| self.words[i] & !other.words[i])
    }
}

impl BitOrAssign for PointSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl SubAssign for PointSet {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl fmt::Debug for PointSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
