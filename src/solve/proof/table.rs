//! The proofs found so far.
//!
//! A proof is looked up by its position, or as a pattern that fits any position which agrees with
//! it on its zone (Shih and others, "A Local-Pattern Related Look-Up Table", arXiv 2212.13922).
//! Patterns are filed under the move that led to them, and the latest to be of use come first.
//! Either way a proof is checked against the stones, so a clash of hashes cannot mislead.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::bits::{Bits, Point};
use super::position::{Position, Turn};
use crate::solve::fight::MASTER_THREATS;
use crate::solve::fight::Side::{self, Attacker, Defender};

/// The patterns that are kept for each mover and last move.
const PATTERNS_PER_LIST: usize = 128;
/// A proof's share of a map that has just doubled.
const MAP_BYTES_PER_PROOF: usize = 96;

/// A map whose keys are hashes already.
pub(super) type ByKey<T> = HashMap<u64, T, BuildHasherDefault<KeyHasher>>;

#[derive(Default)]
pub(super) struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, _: &[u8]) {
        unreachable!("the keys are u64");
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

/// That one side wins a position.
#[derive(Debug, Clone, Copy)]
pub(super) struct Proof<const N: usize> {
    pub winner: Side,
    pub zone: Bits<N>,
    /// It holds whenever the winner's threats less the loser's are at least this.
    pub threats_needed: i8,
    /// The winning move, or the loser's best try. None if the fight is over.
    pub best: Option<Turn>,
    /// The positions in the proof, counting each as often as it is reached.
    pub size: u32,
    /// The depth of the earliest position on the path whose repetition it relies on. Such a proof
    /// holds on this path alone, and is never stored.
    pub repeats: Option<u16>,
}

impl<const N: usize> Proof<N> {
    /// A win that takes no move and no threat.
    pub fn at_once(winner: Side, zone: Bits<N>) -> Self {
        Self {
            winner,
            zone,
            threats_needed: -MASTER_THREATS,
            best: None,
            size: 1,
            repeats: None,
        }
    }

    /// None unless the side to move is the winner, and needs a move.
    pub fn winning_move(&self, mover: Side) -> Option<Turn> {
        self.best.filter(|_| self.winner == mover)
    }
}

/// A proof with the stones in its zone.
#[derive(Clone, Copy)]
struct Pattern<const N: usize> {
    stones: [Bits<N>; 2],
    safe: Bits<N>,
    target: Bits<N>,
    ko: Option<Point>,
    mover: Side,
    challenger: Side,
    proof: Proof<N>,
}

impl<const N: usize> Pattern<N> {
    fn new(position: &Position<N>, proof: Proof<N>) -> Self {
        Self {
            stones: position.stones.map(|stones| stones & proof.zone),
            safe: position.safe & proof.zone,
            target: match proof.winner {
                Attacker => position.target,
                Defender => position.target & proof.zone,
            },
            ko: position.ko.filter(|&ko| proof.zone.contains(ko)),
            mover: position.mover,
            challenger: position.terms.challenger,
            proof,
        }
    }

    /// Whether it is the same position as far as the proof goes, on whatever terms.
    #[inline(always)]
    fn fits(&self, position: &Position<N>) -> bool {
        let zone = self.proof.zone;
        let [attackers, defenders] =
            Side::BOTH.map(|side| position.stones[side] ^ self.stones[side]);
        !zone.meets(attackers | defenders)
            && self.mover == position.mover
            && self.safe.is_within(position.safe)
            && self.ko == position.ko.filter(|&ko| zone.contains(ko))
            && match self.proof.winner {
                Attacker => position.target.is_within(self.target),
                Defender => self.target.is_within(position.target),
            }
    }

    fn holds_on_terms_of(&self, position: &Position<N>) -> bool {
        self.challenger == position.terms.challenger
            && position.threats(self.proof.winner) >= self.proof.threats_needed
    }
}

/// What the table knows of a position.
pub(super) enum Lookup<const N: usize> {
    Proved(Proof<N>),
    /// It has no proof, but perhaps a move that wins on other terms.
    Unknown {
        hint: Option<Turn>,
    },
}

pub(super) struct Table<const N: usize> {
    /// Indices into `stored`, by board key and then by challenger and winner.
    by_board: ByKey<[[Option<u32>; 2]; 2]>,
    stored: Vec<(u64, Pattern<N>)>,
    /// By mover and then by last move.
    lists: [Vec<Vec<Pattern<N>>>; 2],
    capacity: usize,
}

impl<const N: usize> Table<N> {
    /// The bytes that a stored proof takes.
    pub const BYTES_PER_PROOF: usize = size_of::<(u64, Pattern<N>)>() + MAP_BYTES_PER_PROOF;

    pub fn new(points: usize, capacity: usize) -> Self {
        Self {
            by_board: ByKey::default(),
            stored: Vec::new(),
            lists: Side::BOTH.map(|_| vec![Vec::new(); points + 1]),
            capacity,
        }
    }

    /// A pass has the last list.
    fn list(&mut self, mover: Side, last: Turn) -> &mut Vec<Pattern<N>> {
        let lists = &mut self.lists[mover];
        let index = usize::from(last).min(lists.len() - 1);
        &mut lists[index]
    }

    pub fn look_up(&mut self, position: &Position<N>, board_key: u64, last: Turn) -> Lookup<N> {
        let mut hint = None;
        for &index in self
            .by_board
            .get(&board_key)
            .into_iter()
            .flatten()
            .flatten()
            .flatten()
        {
            let (_, pattern) = &self.stored[index as usize];
            if pattern.fits(position) {
                if pattern.holds_on_terms_of(position) {
                    return Lookup::Proved(pattern.proof);
                }
                hint = hint.or(pattern.proof.winning_move(position.mover));
            }
        }
        let list = self.list(position.mover, last);
        for (index, pattern) in list.iter().enumerate() {
            if pattern.fits(position) {
                if pattern.holds_on_terms_of(position) {
                    list[..=index].rotate_right(1);
                    return Lookup::Proved(list[0].proof);
                }
                hint = hint.or(pattern.proof.winning_move(position.mover));
            }
        }
        Lookup::Unknown { hint }
    }

    pub fn insert(&mut self, position: &Position<N>, board_key: u64, last: Turn, proof: Proof<N>) {
        let pattern = Pattern::new(position, proof);
        let list = self.list(position.mover, last);
        list.truncate(PATTERNS_PER_LIST - 1);
        list.insert(0, pattern);

        if self.stored.len() >= self.capacity {
            self.drop_the_smaller_half();
        }
        self.store(board_key, pattern);
    }

    fn store(&mut self, board_key: u64, pattern: Pattern<N>) {
        let slots = self.by_board.entry(board_key).or_default();
        slots[pattern.challenger][pattern.proof.winner] = Some(self.stored.len() as u32);
        self.stored.push((board_key, pattern));
    }

    /// Small proofs are the cheapest to find again.
    fn drop_the_smaller_half(&mut self) {
        let mut sizes: Vec<u32> = self
            .stored
            .iter()
            .map(|(_, pattern)| pattern.proof.size)
            .collect();
        let (_, &mut median, _) = sizes.select_nth_unstable(self.stored.len() / 2);
        self.stored
            .retain(|(_, pattern)| pattern.proof.size > median);
        self.by_board.clear();
        for (index, (board_key, pattern)) in self.stored.iter().enumerate() {
            let slots = self.by_board.entry(*board_key).or_default();
            slots[pattern.challenger][pattern.proof.winner] = Some(index as u32);
        }
    }
}
