//! Relevance zones: the points that a proof depends on.
//!
//! The method is that of Shih, Wu and Wei, "A Novel Approach to Solving Goal-Achieving Problems for
//! Board Games" (AAAI 2022, arXiv 2112.02563). A proof holds in every position that agrees with its
//! own on the zone. So a move that changes nothing in the zone of its refutation was as good as a
//! pass, and every other move outside that zone is refuted with it.
//!
//! For that, play outside a zone must not be able to capture inside it. A zone is therefore kept
//! *closed*: each stone in it is safe, or is linked within the zone to a liberty in the zone. The
//! rest of its chain stays outside, so that a move which only adds to a chain can count as a pass.

use super::bits::{Bits, Point};
use super::position::{PASS, Position, Turn};
use super::table::Proof;
use super::window::Window;
use crate::solve::fight::Side::{self, Attacker, Defender};

/// The zone of a proof for `winner`, with what it needs to be closed.
pub(super) fn close<const N: usize>(
    window: &Window<N>,
    position: &Position<N>,
    winner: Side,
    mut zone: Bits<N>,
) -> Bits<N> {
    let empty = position.empty(window);
    for side in Side::BOTH {
        let stones = position.unsafe_stones(side);
        if !zone.meets(stones) {
            continue;
        }
        let mut exempt = Bits::EMPTY;
        if side == Defender && winner == Attacker {
            // Stones that could only be captured with the whole target need no liberty.
            let linked = window.flood(
                position.target.only_first(),
                (zone | position.target) & stones,
            );
            if position.target.is_within(linked) {
                exempt = linked;
                zone |= linked;
            }
        }
        loop {
            let breathing = (window.adjacent(zone & empty) & stones) | exempt;
            let stranded = (zone & stones) - window.flood(breathing, zone & stones);
            if stranded.is_empty() {
                break;
            }
            let piece = window.flood(stranded.only_first(), stranded);
            let chain = window.flood(piece, stones);
            if chain.meets(breathing) {
                zone |= path(window, piece, breathing, chain);
            } else if let Some(liberty) = choose_liberty(window, position, piece, chain) {
                zone |= Bits::of(liberty);
            } else {
                // Only a suicide's chain has no liberty.
                exempt |= chain;
            }
        }
    }
    zone
}

/// A liberty of the chain to add to a zone. One that the attacker's safe stones do not touch is
/// likely to matter anyway, and one next to `piece` needs no path.
fn choose_liberty<const N: usize>(
    window: &Window<N>,
    position: &Position<N>,
    piece: Bits<N>,
    chain: Bits<N>,
) -> Option<Point> {
    let liberties = window.adjacent(chain) & position.empty(window);
    let inner =
        liberties - window.anchors[Attacker] - window.adjacent(position.safe_stones(Attacker));
    let near = window.adjacent(piece);
    [inner & near, inner, liberties & near, liberties]
        .into_iter()
        .find_map(Bits::first)
}

/// A shortest way through `chain` from `start` to one of the `goals`, of which it must hold one.
fn path<const N: usize>(
    window: &Window<N>,
    start: Bits<N>,
    goals: Bits<N>,
    chain: Bits<N>,
) -> Bits<N> {
    let reached = window.grown(start) & chain;
    if reached.meets(goals) {
        return (reached & goals).only_first();
    }
    let rest = path(window, reached, goals, chain);
    rest | (window.adjacent(rest) & reached).only_first()
}

/// The zone in `parent` on which `turn` is sure to lead to what the proof of `child` needs.
pub(super) fn before<const N: usize>(
    window: &Window<N>,
    parent: &Position<N>,
    turn: Turn,
    child: &Position<N>,
    proof: &Proof<N>,
) -> Bits<N> {
    if turn == PASS {
        // The ko may be what gives the right to pass.
        let ko = parent.ko.filter(|_| parent.is_challengers_turn());
        return close(
            window,
            parent,
            proof.winner,
            proof.zone | ko.into_iter().collect(),
        );
    }
    let stone = Bits::of(turn);
    let mut zone = proof.zone | stone;
    let victim = parent.mover.other();
    let captured = parent.stones[victim] - child.stones[victim];
    zone |= window.grown(captured);
    if captured.len() == 1 {
        // The stone's neighbours decide whether this is a ko.
        zone |= window.adjacent(stone);
    }
    if child.safe.meets(stone) && !window.anchors[parent.mover].meets(stone) {
        let links = window.adjacent(stone) & parent.safe_stones(parent.mover);
        if !links.meets(zone) {
            zone |= links.only_first();
        }
    }
    let zone = close(window, child, proof.winner, zone);
    close(
        window,
        parent,
        proof.winner,
        zone | (child.safe - parent.safe),
    )
}

/// The zone on which a stone at `point` is sure to be suicide.
pub(super) fn of_suicide<const N: usize>(
    window: &Window<N>,
    position: &Position<N>,
    point: Point,
) -> Bits<N> {
    let placed = position.after(window, point);
    let chain = window.flood(Bits::of(point), placed.stones[position.mover]);
    // Closing it with the stone in place gives each surrounding chain another liberty.
    let winner = position.mover.other();
    close(
        window,
        position,
        winner,
        close(window, &placed, winner, window.grown(chain)),
    )
}

/// Whether the move from `parent` to `child` changed nothing in the zone.
pub(super) fn is_untouched<const N: usize>(
    zone: Bits<N>,
    parent: &Position<N>,
    child: &Position<N>,
) -> bool {
    let [attackers, defenders] = Side::BOTH.map(|side| parent.stones[side] ^ child.stones[side]);
    !zone.meets(attackers | defenders | (parent.safe ^ child.safe))
}
