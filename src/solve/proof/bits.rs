//! Sets of points in as few words as a fight needs.

use std::array;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Sub, SubAssign};

const WORD_BITS: usize = u64::BITS as usize;

/// The number of a point in a [`Window`](super::window::Window).
pub(super) type Point = u16;

/// `|` is the union, `&` the intersection, `-` the difference, and `^` what only one side has.
#[derive(Debug, Clone, Copy, Eq)]
pub(super) struct Bits<const N: usize>([u64; N]);

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);
    pub const CAPACITY: usize = N * WORD_BITS;

    pub fn of(point: Point) -> Self {
        let point = usize::from(point);
        Self(array::from_fn(|word| {
            u64::from(word == point / WORD_BITS) << (point % WORD_BITS)
        }))
    }

    pub fn words(self) -> [u64; N] {
        self.0
    }

    pub fn contains(self, point: Point) -> bool {
        let point = usize::from(point);
        self.0[point / WORD_BITS] >> (point % WORD_BITS) & 1 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there are two points or more.
    pub fn has_several(self) -> bool {
        let has_two_bits = |word: &u64| word & word.wrapping_sub(1) != 0;
        self.0.iter().any(has_two_bits) || self.0.iter().filter(|&&word| word != 0).count() > 1
    }

    pub fn first(self) -> Option<Point> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some((word * WORD_BITS + self.0[word].trailing_zeros() as usize) as Point)
    }

    /// The set of the first point alone, or the empty set.
    pub fn only_first(self) -> Self {
        self.first().map_or(Self::EMPTY, Self::of)
    }

    pub fn points(self) -> impl Iterator<Item = Point> {
        let mut word = 0;
        let mut bits = self.0[0];
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let point = word * WORD_BITS + bits.trailing_zeros() as usize;
            // Clears the lowest bit.
            bits &= bits - 1;
            Some(point as Point)
        })
    }

    /// Adds `step`, from 1 to 63, to every point's number.
    pub fn forward(self, step: u32) -> Self {
        Self(array::from_fn(|word| {
            let lower = if word == 0 { 0 } else { self.0[word - 1] };
            self.0[word] << step | lower >> (u64::BITS - step)
        }))
    }

    /// Takes `step`, from 1 to 63, from every point's number.
    pub fn back(self, step: u32) -> Self {
        Self(array::from_fn(|word| {
            let higher = if word + 1 == N { 0 } else { self.0[word + 1] };
            self.0[word] >> step | higher << (u64::BITS - step)
        }))
    }

    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(array::from_fn(|word| combine(self.0[word], other.0[word])))
    }
}

/// The derived comparison would call `memcmp` in the innermost loop.
impl<const N: usize> PartialEq for Bits<N> {
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).is_empty()
    }
}

impl<const N: usize> FromIterator<Point> for Bits<N> {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        points
            .into_iter()
            .map(Self::of)
            .fold(Self::EMPTY, BitOr::bitor)
    }
}

impl<const N: usize> BitOr for Bits<N> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours | theirs)
    }
}

impl<const N: usize> BitAnd for Bits<N> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours & theirs)
    }
}

impl<const N: usize> BitXor for Bits<N> {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours ^ theirs)
    }
}

impl<const N: usize> Sub for Bits<N> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours & !theirs)
    }
}

impl<const N: usize> BitOrAssign for Bits<N> {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> BitAndAssign for Bits<N> {
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<const N: usize> SubAssign for Bits<N> {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
