//! Tree reuse: a search starts from the subtree that an earlier one grew under its position.
//!
//! The subtree was grown for another root, so its new owner must fit it. This module finds it and
//! removes its mirror moves. `Search::new` then gives it a root's evaluation and values it afresh.

use std::cmp::Reverse;

use super::root::RootMoves;
use super::tree::{ROOT, Tree};
use crate::board::PointSet;
use crate::net::Position;

/// Cuts a tree whose root is at `position` down to what lies under `target`. None if the search did
/// not get there, or if what it found there would not hold for a root.
pub(super) fn subtree_at(
    mut tree: Tree,
    mut position: Position,
    target: &Position,
) -> Option<Tree> {
    let plies = target.move_number().checked_sub(position.move_number())?;
    let latest_first = target.history().get(..plies)?;
    let mut id = ROOT;
    for &choice in latest_first.iter().rev() {
        id = tree.child(id, choice)?;
        position.play(choice);
    }

    // The same last moves may have been played in another game, or with another komi.
    let is_same =
        position.path_key() == target.path_key() && position.input_key() == target.input_key();
    // Below the root a pass that stops play may be final. At the root, under area rules, it is not.
    let pass_differs = id != ROOT && target.pass_would_end();
    if !is_same || pass_differs || tree[id].is_terminal {
        return None;
    }
    tree.keep_subtree(id);
    Some(tree)
}

/// Only a root knows its symmetries, so an inherited one may have searched several images of one
/// move. The most visited image stays, and stands for the others.
pub(super) fn drop_mirrored_moves(tree: &mut Tree, root_moves: &RootMoves) {
    let mut by_visits = tree[ROOT].edges.clone();
    by_visits.sort_by_key(|edge| Reverse(tree[edge.child].visits));

    let mut covered = PointSet::EMPTY;
    let mut dropped = Vec::new();
    for edge in by_visits {
        if !root_moves.cover(edge.choice, &mut covered) {
            tree[ROOT].visits -= tree[edge.child].edge_visits();
            dropped.push(edge.choice);
        }
    }
    if !dropped.is_empty() {
        let edges = &mut tree[ROOT].edges;
        edges.retain(|edge| !dropped.contains(&edge.choice));
        tree.keep_subtree(ROOT);
    }
}
