//! Exact reading of enclosed fights: seki, capturing races, big eyes and bent four, which a small network misjudges.

use std::collections::HashMap;

use super::zone::Zone;
use crate::board::{Board, ByColor, Color, PointSet, Vertex, mix};

const MAX_DEPTH: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kos {
    /// As in the Japanese rules there are no threats elsewhere: a player who may not retake can only pass.
    GoToTheFirstTaker,
    GoToTheDefender,
}

/// The reading ran out of moves.
struct Exhausted;

/// The question whether one chain can be captured.
pub(super) struct Fight<'a> {
    board: &'a Board,
    goal: Goal,
    zone: PointSet,
    walls: ByColor<PointSet>,
    /// The answer for each position met. One that is still being read counts as survival, which ends cycles.
    known: HashMap<u64, bool>,
    kos: Kos,
    moves_left: u32,
}

#[derive(Clone, Copy)]
struct Goal {
    target: Vertex,
    attacker: Color,
    /// A larger chain of the attacker's that must outlive the capture: taking a nakade is no gain if it then dies.
    guard: Option<Vertex>,
}

impl<'a> Fight<'a> {
    /// None if the chain's surroundings are too open.
    pub fn around(board: &'a Board, walls: ByColor<PointSet>, chain: PointSet, defender: Color) -> Option<Self> {
        let Zone { points, guard } = Zone::around(board, walls, chain, defender)?;
        let goal = Goal { target: chain.first()?, attacker: defender.opponent(), guard };
        Some(Self {
            board,
            goal,
            zone: points,
            walls,
            known: HashMap::new(),
            kos: Kos::GoToTheFirstTaker,
            moves_left: 0,
        })
    }

    /// Whether the chain is lost when `first` moves first; none if `budget` moves do not settle it.
    pub fn proves_lost(mut self, first: Color, kos: Kos, budget: u32) -> Option<bool> {
        (self.kos, self.moves_left) = (kos, budget);
        self.captures(self.board, self.goal, first, 0).ok()
    }

    fn captures(&mut self, board: &Board, goal: Goal, mover: Color, depth: usize) -> Result<bool, Exhausted> {
        let Goal { target, attacker, guard } = goal;
        if guard.is_some_and(|guard| !board.has(attacker, guard)) {
            return Ok(false);
        }
        if board.is_empty_at(target) {
            let Some(guard) = guard else { return Ok(true) };
            let revenge = Goal { target: guard, attacker: attacker.opponent(), guard: None };
            return self.captures(board, revenge, mover, depth).map(|avenged| !avenged);
        }
        if board.ring(target).any(|stone| self.walls[attacker.opponent()].contains(stone))
            || has_two_eyes(board, target, attacker.opponent())
        {
            return Ok(false);
        }
        let facts = [mover as u64, target.cell() as u64, board.ko().map_or(0, |ko| ko.cell() as u64)];
        let key = facts.into_iter().fold(board.hash(), mix);
        if let Some(known) = self.known.get(&key).copied().or((depth > MAX_DEPTH).then_some(false)) {
            return Ok(known);
        }
        self.known.insert(key, false);
        let captured = self.try_moves(board, goal, mover, depth)?;
        self.known.insert(key, captured);
        Ok(captured)
    }

    fn try_moves(&mut self, board: &Board, goal: Goal, mover: Color, depth: usize) -> Result<bool, Exhausted> {
        let attacks = mover == goal.attacker;
        let mut next = board.clone();
        for choice in self.ordered_moves(board, goal, mover) {
            self.moves_left = self.moves_left.checked_sub(1).ok_or(Exhausted)?;
            next.clone_from(board);
            match choice {
                Some(vertex) => next.place(mover, vertex),
                None => next.pass(),
            }
            if attacks && self.kos == Kos::GoToTheDefender && next.ko().is_some() && !next.is_empty_at(goal.target) {
                continue;
            }
            if self.captures(&next, goal, mover.opponent(), depth + 1)? == attacks {
                return Ok(attacks);
            }
        }
        Ok(!attacks)
    }

    /// The likeliest moves first; `None` is the pass.
    fn ordered_moves(&self, board: &Board, goal: Goal, mover: Color) -> Vec<Option<Vertex>> {
        let (attacks, liberties) = (mover == goal.attacker, board.liberty_set(goal.target));
        let in_atari = liberties.len() == 1;
        let promise = |vertex: Vertex| {
            let (captures, is_liberty) = (board.would_capture(mover, vertex), liberties.contains(vertex));
            let room = board.empty_neighbours(vertex) as i32;
            let is_inside = board.neighbours(vertex).all(|next| self.zone.contains(next));
            let tactics = 6 * i32::from(captures) - 8 * i32::from(board.is_self_atari(mover, vertex));
            match attacks {
                true if in_atari && is_liberty => Some(100),
                true => Some(tactics + 2 * i32::from(is_liberty) + if is_inside { 2 * (room - 1) } else { 1 }),
                false if in_atari && !captures && !is_liberty => None,
                false if !in_atari && board.is_eye(mover, vertex) => None,
                false => Some(tactics + 2 * room - 3),
            }
        };
        let mut open = (self.zone | self.board.occupied()) & board.empty_points();
        // Outside liberties are all alike, so only one is tried, and only by the side that gains by filling it.
        let quarry = if attacks { Some(goal.target) } else { goal.guard };
        let outside = quarry.map_or(PointSet::EMPTY, |stone| board.liberty_set(stone) - open);
        let best = outside
            .into_iter()
            .max_by_key(|&vertex| (!board.is_self_atari(mover, vertex), board.empty_neighbours(vertex)));
        open |= best.into_iter().collect();
        let points = open.into_iter().filter(|&vertex| board.is_legal(mover, vertex));
        let mut moves: Vec<(i32, Option<Vertex>)> =
            points.filter_map(|vertex| Some((promise(vertex)?, Some(vertex)))).collect();
        if !attacks || board.ko().is_some() {
            moves.push((if attacks || in_atari { -50 } else { 0 }, None));
        }
        moves.sort_by_key(|entry| -entry.0);
        moves.into_iter().map(|entry| entry.1).collect()
    }
}

/// Whether two of the chain's liberties are surrounded by that chain alone.
fn has_two_eyes(board: &Board, stone: Vertex, color: Color) -> bool {
    let is_private = |&liberty: &Vertex| {
        board.neighbours(liberty).all(|next| board.has(color, next))
            && board.adjacent_heads(color, liberty).count() == 1
    };
    board.liberty_set(stone).into_iter().filter(is_private).nth(1).is_some()
}
