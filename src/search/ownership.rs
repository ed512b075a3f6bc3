//! Who owns each point, averaged over the evaluations in a subtree.
//!
//! Ownership is not backed up with the other figures, since that would cost a board of numbers at
//! every node of every playout. It is gathered on demand, as by `traverseTreeForOwnership` in
//! KataGo's `cpp/search/searchresults.cpp`.

use super::evaluation::Evaluation;
use super::tree::{Edge, NodeId, ROOT, Tree};
use crate::board::{Color, Size};

/// A subtree that makes up no more than this fraction of the mean is stood for by its top node.
const SMALL_SUBTREE: f32 = 0.002;

/// For each point in reading order, from -1 to 1, where 1 is the root's mover's.
pub(super) fn mean(tree: &Tree, top: NodeId, size: Size) -> Vec<f32> {
    let mut means = vec![0.0_f32; size.area()];
    for_each_evaluation(tree, top, |evaluation, mover, fraction| {
        let factor = fraction * mover.sign() * tree[ROOT].mover.sign();
        for (mean, owner) in means.iter_mut().zip(evaluation.owners_times(factor)) {
            *mean += owner;
        }
    });
    means.into_iter().map(|sum| sum.clamp(-1.0, 1.0)).collect()
}

/// The standard deviation around [`mean`].
pub(super) fn stdev(tree: &Tree, top: NodeId, size: Size) -> Vec<f32> {
    let mut mean_squares = vec![0.0_f32; size.area()];
    for_each_evaluation(tree, top, |evaluation, _, fraction| {
        for (square, owner) in mean_squares.iter_mut().zip(evaluation.owners_times(1.0)) {
            *square += fraction * owner * owner;
        }
    });
    mean_squares
        .into_iter()
        .zip(mean(tree, top, size))
        .map(|(square, mean)| (square - mean * mean).clamp(0.0, 1.0).sqrt())
        .collect()
}

/// Calls `add` with the evaluations under `top`, each with its mover and with the fraction of the
/// mean that it makes up. The fractions sum to 1.
fn for_each_evaluation(tree: &Tree, top: NodeId, mut add: impl FnMut(&Evaluation, Color, f32)) {
    // Children divide a fraction by their squared weights, so that refuted lines do not blur it.
    let emphasis = |edge: &Edge| tree[edge.child].edge_weight() * tree[edge.child].edge_weight();

    let mut pending = vec![(top, 1.0_f32)];
    while let Some((id, fraction)) = pending.pop() {
        let node = &tree[id];
        let mut own_fraction = fraction;
        let total_emphasis: f32 = node.edges.iter().map(emphasis).sum();
        if fraction > SMALL_SUBTREE && total_emphasis > 0.0 {
            own_fraction = fraction * node.own.weight / node.weight;
            let for_children = fraction - own_fraction;
            for edge in &node.edges {
                pending.push((edge.child, for_children * emphasis(edge) / total_emphasis));
            }
        }
        if let Some(evaluation) = &node.evaluation {
            add(evaluation, node.mover, own_fraction);
        }
    }
}
