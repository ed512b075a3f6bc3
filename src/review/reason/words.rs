//! How a sentence names stones and moves.

use std::cmp::Reverse;

use crate::board::{Move, PointSet, Vertex};

/// This many stones are a group.
const GROUP_STONES: usize = 5;

/// Some stones, as a sentence speaks of them.
pub(super) struct Named {
    /// "the stone at R3", "the two stones at R3" or "the group at R3".
    pub phrase: String,
    /// "it" or "them".
    pub pronoun: &'static str,
    is_plural: bool,
}

impl Named {
    /// `stones` must not be empty.
    pub fn new(stones: PointSet) -> Self {
        let noun = match stones.len() {
            1 => "stone",
            2 => "two stones",
            3 => "three stones",
            4 => "four stones",
            _ => "group",
        };
        let is_plural = (2..GROUP_STONES).contains(&stones.len());
        Self {
            phrase: format!("the {noun} at {}", landmark(stones)),
            pronoun: if is_plural { "them" } else { "it" },
            is_plural,
        }
    }

    /// The form of a verb that agrees with the phrase.
    pub fn verb(&self, singular: &'static str, plural: &'static str) -> &'static str {
        if self.is_plural { plural } else { singular }
    }
}

/// The stone that stands for these: the middle one of their largest chain.
pub(super) fn landmark(stones: PointSet) -> Vertex {
    let largest = stones.components().min_by_key(|chain| Reverse(chain.len()));
    let chain = largest.expect("there is a stone").to_vec();
    chain[chain.len() / 2]
}

/// The better move, in a sentence that has just named the opponent's `reply`.
pub(super) fn remedy(better: Move, reply: Vertex) -> String {
    if better == Move::Play(reply) {
        "playing there first".to_owned()
    } else {
        better.to_string()
    }
}
