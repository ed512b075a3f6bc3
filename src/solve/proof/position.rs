//! A position of a fight, and the moves from it. It is small enough to copy, so there is no undo.

use super::bits::{Bits, Point};
use super::window::Window;
use crate::board::mix;
use crate::solve::fight::{Fight, Side, Terms};

/// A point, or [`PASS`].
pub(super) type Turn = Point;
pub(super) const PASS: Turn = Turn::MAX;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Position<const N: usize> {
    pub stones: [Bits<N>; 2],
    /// The stones of either side whose chains touch an anchor.
    pub safe: Bits<N>,
    /// The stones of the target that have not been captured.
    pub target: Bits<N>,
    /// Where the mover cannot play without spending a threat.
    pub ko: Option<Point>,
    pub mover: Side,
    pub terms: Terms,
}

impl<const N: usize> Position<N> {
    pub fn start(window: &Window<N>, fight: &Fight, mover: Side, terms: Terms) -> Self {
        let board = &fight.board;
        let stones = Side::BOTH.map(|side| window.bits(board.stone_set(fight.color_of(side))));
        let safe = Side::BOTH.map(|side| window.flood(window.anchors[side], stones[side]));
        let is_banned =
            |&ko: &_| fight.region.contains(ko) && !board.is_legal(fight.color_of(mover), ko);
        Self {
            stones,
            safe: safe[Side::Attacker] | safe[Side::Defender],
            target: window.bits(fight.target),
            ko: board
                .ko()
                .filter(is_banned)
                .map(|ko| window.bounds.point(ko)),
            mover,
            terms,
        }
    }

    pub fn empty(&self, window: &Window<N>) -> Bits<N> {
        window.points - self.stones[Side::Attacker] - self.stones[Side::Defender]
    }

    pub fn safe_stones(&self, side: Side) -> Bits<N> {
        self.stones[side] & self.safe
    }

    /// The stones of a side that could be captured.
    pub fn unsafe_stones(&self, side: Side) -> Bits<N> {
        self.stones[side] - self.safe
    }

    /// A side's ko threats less its opponent's.
    pub fn threats(&self, side: Side) -> i8 {
        match side {
            Side::Attacker => self.terms.threats,
            Side::Defender => -self.terms.threats,
        }
    }

    /// Takes one threat from a side that has one.
    fn lose_threat(&mut self, side: Side) {
        if self.threats(side) > 0 {
            self.terms.threats -= self.terms.threats.signum();
        }
    }

    pub fn is_challengers_turn(&self) -> bool {
        self.mover == self.terms.challenger
    }

    pub fn may_pass(&self) -> bool {
        !self.is_challengers_turn() || self.ko.is_some() || self.threats(self.mover) < 0
    }

    /// The point of a ko that the mover has no threat to retake.
    pub fn banned(&self) -> Option<Point> {
        self.ko.filter(|_| self.threats(self.mover) <= 0)
    }

    /// The position after a pass or a stone on an empty point. It does not check that the turn is
    /// legal: after a suicide the chain stays, without liberties.
    pub fn after(&self, window: &Window<N>, turn: Turn) -> Self {
        let mut next = Self {
            ko: None,
            mover: self.mover.other(),
            ..*self
        };
        if turn == PASS {
            if self.is_challengers_turn() {
                next.lose_threat(self.mover.other());
            }
        } else {
            if self.ko == Some(turn) {
                next.lose_threat(self.mover);
            }
            next.place(window, self.mover, turn);
        }
        next
    }

    fn place(&mut self, window: &Window<N>, side: Side, point: Point) {
        let stone = Bits::of(point);
        let around = window.adjacent(stone);
        self.stones[side] |= stone;
        let is_safe = window.anchors[side].meets(stone) || around.meets(self.safe_stones(side));
        if is_safe {
            self.safe |= window.flood(stone, self.unsafe_stones(side));
        }

        let empty = self.empty(window);
        let victims = self.unsafe_stones(side.other());
        let breathing = window.adjacent(empty);
        let mut captured = Bits::EMPTY;
        for victim in ((around & victims) - breathing).points() {
            let chain = window.flood(Bits::of(victim), victims);
            if !chain.meets(breathing) {
                captured |= chain;
            }
        }
        if captured.is_empty() {
            return;
        }
        self.stones[side.other()] -= captured;
        self.target -= captured;
        if !is_safe && !around.meets(empty | self.stones[side]) && captured.len() == 1 {
            self.ko = captured.first();
        }
    }

    /// Whether a stone of the mover's on this empty point would have no liberty.
    pub fn is_suicide(&self, window: &Window<N>, point: Point) -> bool {
        let stone = Bits::of(point);
        if window.adjacent(stone).meets(self.empty(window)) {
            return false;
        }
        let next = self.after(window, point);
        let chain = window.flood(stone, next.stones[self.mover]);
        !next.safe.meets(stone) && !window.adjacent(chain).meets(next.empty(window))
    }

    /// A hash of all but the terms.
    pub fn board_key(&self) -> u64 {
        const ODD_CONSTANT: u64 = 0x9e37_79b9_7f4a_7c15;
        let ko = u64::from(self.ko.unwrap_or(PASS));
        let mut key = mix(ko, self.mover as u64);
        for set in [
            self.stones[Side::Attacker],
            self.stones[Side::Defender],
            self.target,
        ] {
            for word in set.words() {
                // Both halves of the product, so that every bit of the word reaches every other.
                let product = u128::from(key ^ word ^ ODD_CONSTANT.rotate_left(32))
                    * u128::from(ODD_CONSTANT);
                key = product as u64 ^ (product >> 64) as u64;
            }
        }
        key
    }

    /// A hash of the whole position, given its [`Self::board_key`].
    pub fn key(&self, board_key: u64) -> u64 {
        let threats = u64::from(self.terms.threats.cast_unsigned());
        mix(board_key, threats << 1 | self.terms.challenger as u64)
    }
}
