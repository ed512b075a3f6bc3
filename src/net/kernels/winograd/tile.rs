//! The two sizes of tile, and what each costs on a board.

use crate::board::Size;

/// The side of the larger tile. Arrays are sized for it, and the smaller tile uses their fronts.
pub(super) const MAX_SIDE: usize = WinogradTile::Five.side();
/// The side of the larger tile's patch.
pub(super) const MAX_SPAN: usize = WinogradTile::Five.span();
pub(super) const MAX_ELEMENTS: usize = WinogradTile::Five.elements();

/// The m of F(m×m, 3×3).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::net) enum WinogradTile {
    Four = 4,
    Five = 5,
}

impl WinogradTile {
    /// The tile that needs the fewest multiplications on a board. The larger needs fewer for each
    /// of its points, but may hang further over the edge: 13×13 takes it, and 11×11 does not.
    pub fn best_for(size: Size) -> Self {
        let elements = |tile: Self| tile.per_board(size) * tile.elements();
        if elements(Self::Five) < elements(Self::Four) {
            Self::Five
        } else {
            Self::Four
        }
    }

    /// The number of tiles that cover a board.
    pub fn per_board(self, size: Size) -> usize {
        size.width().div_ceil(self.side()) * size.height().div_ceil(self.side())
    }

    /// The multiplications on a board for each input and output.
    pub fn multiplications(self, size: Size) -> usize {
        // A tile that hangs over the edge goes without the products at ∞.
        let along = |points: usize| {
            let is_cut = !points.is_multiple_of(self.side());
            points.div_ceil(self.side()) * self.span() - usize::from(is_cut)
        };
        along(size.width()) * along(size.height())
    }

    pub(super) const fn side(self) -> usize {
        self as usize
    }

    /// The side of the patch that a tile reads.
    pub(super) const fn span(self) -> usize {
        self.side() + 2
    }

    /// The number of elements in a transformed patch or filter.
    pub(super) const fn elements(self) -> usize {
        self.span() * self.span()
    }
}
