//! Which moves the root considers, and in what order.
//!
//! **Root symmetry pruning.** If a reflection or rotation leaves the position as it is, moves that
//! it maps to each other are equally good, and only one of them is searched. Here the moves `a` are
//! one set, and the moves `b` another:
//!
//! ```text
//! a b a
//! b X b
//! a b a
//! ```
//!
//! The one that is searched keeps its own prior; the priors are neither summed nor rescaled. KataGo
//! calls this `rootSymmetryPruning`: see `markDuplicateMoveLocs` in `cpp/neuralnet/nninputs.cpp`.

use super::evaluation::Evaluation;
use super::options::SearchOptions;
use super::priors;
use crate::board::{Color, IDENTITY, Move, PointSet, Size, Vertex};
use crate::net::Position;

pub(super) struct RootMoves {
    size: Size,
    /// Those that leave the position as it is, the identity first.
    symmetries: Vec<u8>,
    /// How many of the first moves get a visit whatever their priors.
    pub compulsory: usize,
}

impl RootMoves {
    pub fn new(position: &Position, options: &SearchOptions) -> Self {
        // A restriction may bar a move and not its mirror image.
        let symmetries = if options.params.prunes_root_symmetry && options.restrictions.is_empty() {
            symmetries_of(position, options.move_set.points(position))
        } else {
            vec![IDENTITY]
        };
        Self {
            size: position.size(),
            symmetries,
            compulsory: 0,
        }
    }

    /// The moves to search, with their priors: those already `tried`, and then one of each other
    /// set of mirror images, the likeliest first.
    pub fn order(&self, tried: &[Move], evaluation: &Evaluation) -> Vec<(Move, f32)> {
        let mut moves = Vec::new();
        let mut covered = PointSet::EMPTY;
        for &choice in tried {
            self.cover(choice, &mut covered);
            moves.push((choice, evaluation.prior(choice)));
        }
        for &(choice, prior) in &evaluation.moves {
            if !tried.contains(&choice) && self.cover(choice, &mut covered) {
                moves.push((choice, prior));
            }
        }
        moves
    }

    /// Another `policy` over the same `moves`, in which each has its mirror images' priors too.
    pub fn fold(&self, moves: &[(Move, f32)], policy: &Evaluation) -> Vec<(Move, f32)> {
        let mut folded = Vec::new();
        for &(choice, _) in moves {
            let images: PointSet = self.equivalents(choice).collect();
            let prior = match choice {
                Move::Pass => policy.prior(choice),
                Move::Play(_) => images
                    .into_iter()
                    .map(|image| policy.prior(image.into()))
                    .sum(),
            };
            folded.push((choice, prior));
        }
        priors::sort(&mut folded);
        folded
    }

    /// Adds a move and its mirror images to `covered`, and returns whether they are new to it. The
    /// pass always is.
    pub fn cover(&self, choice: Move, covered: &mut PointSet) -> bool {
        let images: PointSet = self.equivalents(choice).collect();
        let is_new = !images.meets(*covered);
        *covered |= images;
        is_new
    }

    /// Makes sure that the pass and one other move are tried. The first `tried` of the `moves` have
    /// been, and keep their places.
    pub fn compel_pass(&mut self, moves: &mut [(Move, f32)], tried: usize) {
        let Some(pass_index) = moves.iter().position(|&(choice, _)| choice == Move::Pass) else {
            return;
        };
        self.compulsory = moves.len().min(tried.max(1) + 1);
        let last_compulsory = self.compulsory - 1;
        if pass_index > last_compulsory {
            moves[last_compulsory..=pass_index].rotate_right(1);
        }
    }

    /// The point played and those that mirror it, with repeats. The pass has none.
    pub fn equivalents(&self, choice: Move) -> impl Iterator<Item = Vertex> {
        let image = move |&symmetry: &u8| Some(choice.vertex()?.transformed(self.size, symmetry));
        self.symmetries.iter().filter_map(image)
    }

    /// One symmetry for each different move that mirrors `choice`, the identity first.
    pub fn mirrors(&self, choice: Move) -> Vec<u8> {
        let Some(vertex) = choice.vertex() else {
            return vec![IDENTITY];
        };
        let mut images = PointSet::EMPTY;
        let mut mirrors = Vec::new();
        for &symmetry in &self.symmetries {
            if images.insert(vertex.transformed(self.size, symmetry)) {
                mirrors.push(symmetry);
            }
        }
        mirrors
    }
}

/// The symmetries that keep the stones and the `playable` points, which a ko can make lopsided.
fn symmetries_of(position: &Position, playable: PointSet) -> Vec<u8> {
    let size = position.size();
    let black = position.board().stone_set(Color::Black);
    let white = position.board().stone_set(Color::White);
    let keeps = |symmetry: u8, set: PointSet| {
        set.into_iter()
            .all(|vertex| set.contains(vertex.transformed(size, symmetry)))
    };
    (0..size.symmetries())
        .filter(|&symmetry| {
            keeps(symmetry, black) && keeps(symmetry, white) && keeps(symmetry, playable)
        })
        .collect()
}
