//! The solver's second opinion on a move in an enclosed fight.
//!
//! A small network finds the fight, but often not its vital point. So where the search plays at an
//! enclosed group, and its move is proved to lose a fight that another wins outright, the other is
//! played. A move elsewhere is left alone: the solver cannot weigh one fight against the board.

use crate::board::{Color, Move, PointSet, Vertex};
use crate::net::Position;
use crate::platform::Instant;
use crate::solve::{Budget, Frame, Line, Side, Surroundings, Terms, reader};

/// A smaller group may well be given up on purpose.
const LEAST_STONES: usize = 5;
const MOST_ROOM: usize = 22;
const NODES_PER_GROUP: u64 = 2_500;

/// A move that wins the fight in which `chosen` is played, if that loses it.
pub(super) fn correction(
    position: &Position,
    chosen: Vertex,
    deadline: Option<Instant>,
) -> Option<Vertex> {
    let board = position.board();
    let surroundings = Surroundings::of(board);
    let near = (PointSet::of(chosen).grown() & board.points()).grown();
    let groups = Color::BOTH
        .into_iter()
        .flat_map(|color| surroundings.groups(color));
    let largest = groups
        .filter(|group| group.stones.meets(near))
        .max_by_key(|group| group.stones.len())?;
    let fight = largest.fight(&surroundings, Frame::Tight);
    if largest.stones.len() < LEAST_STONES
        || fight.room() > MOST_ROOM
        || !fight.region.contains(chosen)
    {
        return None;
    }

    let mover = fight.side_of(position.mover());
    let mut reader = reader(&fight);
    let mut budget = Budget::nodes(NODES_PER_GROUP).until(deadline);
    let after_chosen = Line {
        terms: Terms::KILL_WITHOUT_THREATS,
        first: mover,
        moves: &[Move::Play(chosen)],
    };
    if reader.read(after_chosen, &mut budget)?.winner == mover {
        return None;
    }
    let outright = match mover {
        Side::Attacker => Terms::KILL_OUTRIGHT,
        Side::Defender => Terms::KILL_AS_KO_MASTER,
    };
    let verdict = reader.read(Line::start(mover, outright), &mut budget)?;
    let point = verdict.best.filter(|_| verdict.winner == mover)?.vertex()?;
    position.safe_points().contains(point).then_some(point)
}
