//! The positions in which a line ends, because the winner is certain without reading.
//!
//! Each test also gives its *zone*: the points that it depends on.

use super::bits::Bits;
use super::position::Position;
use super::window::Window;
use crate::solve::fight::Side::{self, Attacker, Defender};

/// The moves by which the mover might end the fight at once. Missing one costs only time.
pub(super) fn finishing_moves<const N: usize>(
    window: &Window<N>,
    position: &Position<N>,
) -> Bits<N> {
    /// One move seldom takes all but one eye from more points than this.
    const MOST_EYE_POINTS: usize = 8;
    let eyes = Enclosure::of(window, position).eyes;
    let near_eyes = window.grown(eyes) | window.diagonal(eyes);
    let moves = match position.mover {
        Attacker if eyes.len() > MOST_EYE_POINTS => Bits::EMPTY,
        Attacker => near_eyes,
        Defender => {
            near_eyes | window.anchors[Defender] | window.adjacent(position.safe_stones(Defender))
        }
    };
    let mut last_liberties = Bits::EMPTY;
    let empty = position.empty(window);
    for chain in window.components(position.unsafe_stones(position.mover.other())) {
        let liberties = window.adjacent(chain) & empty;
        if !liberties.has_several() {
            last_liberties |= liberties;
        }
    }
    ((moves & empty) | last_liberties) - position.ko.into_iter().collect()
}

/// The zone of the fight's end, if it is over and `winner` has won it.
pub(super) fn won_by<const N: usize>(
    window: &Window<N>,
    position: &Position<N>,
    winner: Side,
) -> Option<Bits<N>> {
    match winner {
        Attacker if position.target.is_empty() => Some(Bits::EMPTY),
        Attacker => no_room_for_eyes(window, position),
        Defender if position.target.meets(position.safe) => {
            Some((position.target & position.safe).only_first())
        }
        Defender => two_eyes(window, position),
    }
}

/// What is left to the target by some of the attacker's safe stones, the *walls*.
pub(super) struct Enclosure<const N: usize> {
    /// All that the target could ever be joined to.
    pub space: Bits<N>,
    /// The points of that which the attacker cannot fill with a safe stone.
    inner: Bits<N>,
    /// Those of them that could still be part of a true eye.
    pub eyes: Bits<N>,
}

impl<const N: usize> Enclosure<N> {
    pub fn of(window: &Window<N>, position: &Position<N>) -> Self {
        Self::within(window, position, position.safe_stones(Attacker))
    }

    fn within(window: &Window<N>, position: &Position<N>, walls: Bits<N>) -> Self {
        let space = window.flood(position.target, window.points - walls);
        let inner = space - window.anchors[Attacker] - window.adjacent(walls);
        let candidates = inner - position.stones[Defender];
        // A spoilt diagonal says nothing against an eye of several points.
        let single = candidates - window.adjacent(candidates);
        Self {
            space,
            inner,
            eyes: candidates - (single & window.false_eyes(walls)),
        }
    }

    /// The target is dead if it has no way out, and room for one eye at most: of two points, or
    /// all next to a stone of the attacker's on its vital point. The attacker then fills its
    /// liberties from the outside, with stones that are all safe. Returns that stone, if any.
    fn proves_death(&self, window: &Window<N>, position: &Position<N>) -> Option<Bits<N>> {
        /// A vital point and its four neighbours.
        const LARGEST_NAKADE: usize = 5;
        if self.space.meets(window.anchors[Defender]) {
            return None;
        }
        match self.eyes.len() {
            0 | 1 => Some(Bits::EMPTY),
            2 => window
                .adjacent(self.eyes)
                .meets(self.eyes)
                .then_some(Bits::EMPTY),
            3..=LARGEST_NAKADE => {
                let mut stones = (self.eyes & position.stones[Attacker])
                    .points()
                    .map(Bits::of);
                stones.find(|&stone| self.eyes.is_within(window.grown(stone)))
            }
            _ => None,
        }
    }
}

/// The zone of a dead target holds the walls that it takes, and the defenders on the inner points.
/// It leaves out the outer liberties, so that one refutation serves for all the moves there.
fn no_room_for_eyes<const N: usize>(window: &Window<N>, position: &Position<N>) -> Option<Bits<N>> {
    let mut enclosure = Enclosure::of(window, position);
    let mut vital_stone = enclosure.proves_death(window, position)?;
    let near = window.adjacent(enclosure.space) | window.diagonal(enclosure.inner);
    let mut walls = position.safe_stones(Attacker) & near;
    for wall in walls.points().map(Bits::of) {
        let looser = Enclosure::within(window, position, walls - wall);
        // A safe stone that is no longer a wall must not be taken for one on a vital point.
        if let Some(stone) = looser.proves_death(window, position)
            && !stone.meets(position.safe)
        {
            walls -= wall;
            enclosure = looser;
            vital_stone = stone;
        }
    }
    Some(walls | vital_stone | (enclosure.inner & position.stones[Defender]))
}

/// Benson's test of unconditional life (Life in the game of Go, 1976), with safe chains given as
/// alive. A *room* is a connected set of points without defenders. It is *vital* to a chain if all
/// its empty points are that chain's liberties. Chains with fewer than two vital rooms are struck
/// out, with the rooms that they touch, until none is left to strike.
fn two_eyes<const N: usize>(window: &Window<N>, position: &Position<N>) -> Option<Bits<N>> {
    let empty = position.empty(window);
    let mut chains = position.unsafe_stones(Defender);
    let all_rooms = window.points - position.stones[Defender];
    let vital_to_none = (empty - window.adjacent(chains)) | window.anchors[Attacker];
    let mut rooms = all_rooms - window.flood(vital_to_none, all_rooms);

    let vital_rooms = |chain: Bits<N>, rooms: Bits<N>| {
        let beside = window.adjacent(chain);
        let touched = window.flood(beside, rooms);
        window
            .components(touched)
            .filter(move |&room| (room & empty).is_within(beside))
    };
    let has_two = |chain: Bits<N>, rooms: Bits<N>| {
        // Each vital room holds a liberty, so most chains fail without a flood.
        (window.adjacent(chain) & rooms & empty).has_several()
            && vital_rooms(chain, rooms).nth(1).is_some()
    };
    loop {
        // The target's own chains come first, since they nearly always settle it.
        if !rooms.has_several()
            || !window
                .components(window.flood(position.target, chains))
                .any(|chain| has_two(chain, rooms))
        {
            return None;
        }
        let mut struck = chains - window.flood(window.adjacent(rooms), chains);
        for chain in window.components(chains - struck) {
            if !has_two(chain, rooms) {
                struck |= chain;
            }
        }
        if struck.is_empty() {
            break;
        }
        chains -= struck;
        rooms -= window.flood(window.adjacent(struck), rooms);
    }

    // The zone needs only one chain of the target, two of its rooms, and so on for their borders.
    let mut zone = (chains & position.target).only_first();
    let mut waiting = chains;
    while let Some(stone) = (zone & waiting).first() {
        let chain = window.flood(Bits::of(stone), waiting);
        waiting -= chain;
        zone |= chain;
        for room in vital_rooms(chain, rooms).take(2) {
            zone |= window.grown(room);
        }
    }
    Some(zone)
}
