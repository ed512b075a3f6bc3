//! A position that is being searched: its open moves, its refuted ones, and when those add up to a
//! proof that the mover loses.

use super::bits::Bits;
use super::eyes::Enclosure;
use super::position::{PASS, Position, Turn};
use super::table::Proof;
use super::window::Window;
use super::zones;
use crate::solve::fight::{MASTER_THREATS, Side};

/// What it costs to win by a move that the policy is sure of, and to refute one that it has no hope
/// for. These and the next two were tuned for the fewest nodes.
const CERTAIN_WIN_COST: f32 = 8.0;
const LEAST_LOSS_COST: f32 = 0.05;
/// The policy's chances count as at least these.
const LEAST_WIN_CHANCE: f32 = 5e-5;
const LEAST_LOSS_CHANCE: f32 = 0.05;

/// Estimates of the work that it would take to prove a win for the mover, and a loss: the proof and
/// disproof numbers.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Costs {
    pub win: f32,
    pub loss: f32,
}

impl Costs {
    pub const UNLIMITED: Self = Self {
        win: f32::INFINITY,
        loss: f32::INFINITY,
    };

    /// The same from the opponent's view.
    pub fn swapped(self) -> Self {
        Self {
            win: self.loss,
            loss: self.win,
        }
    }
}

/// A move that is not refuted yet.
#[derive(Debug, Clone, Copy)]
pub(super) struct Edge {
    pub turn: Turn,
    /// The policy's chance that this is the winning move.
    pub prior: f32,
    /// From the view of the side that plays it.
    pub costs: Costs,
    /// The nodes that have been expanded below it.
    pub work: u32,
}

impl Edge {
    /// A move with its first costs, from the policy's chances that it wins and that no move does.
    pub fn new(turn: Turn, win: f32, loss: f32) -> Self {
        // The power of three quarters, since the policy is too sure of itself.
        let softened = |chance: f32| chance.sqrt() * chance.sqrt().sqrt();
        let promise = softened(win.max(LEAST_WIN_CHANCE));
        Self {
            turn,
            prior: win,
            costs: Costs {
                win: CERTAIN_WIN_COST / promise,
                loss: LEAST_LOSS_COST + promise / softened(loss.max(LEAST_LOSS_CHANCE)),
            },
            work: 0,
        }
    }
}

#[derive(Debug, Clone, Copy)]
struct Refutation<const N: usize> {
    turn: Turn,
    prior: f32,
    /// With the zone and the threats as they are before the move.
    proof: Proof<N>,
    /// Whether it answers every move outside its zone as well.
    is_general: bool,
}

pub(super) struct Node<const N: usize> {
    pub edges: Vec<Edge>,
    refutations: Vec<Refutation<N>>,
    /// The points that no general refutation covers.
    must_play: Bits<N>,
    /// The path on which the refutations that rely on a repetition were found.
    path_key: u64,
    /// The nodes that have been expanded below it.
    pub work: u32,
}

impl<const N: usize> Node<N> {
    pub fn new(window: &Window<N>, edges: Vec<Edge>) -> Self {
        Self {
            edges,
            refutations: Vec::new(),
            must_play: window.points,
            path_key: 0,
            work: 1,
        }
    }

    pub fn bytes(&self) -> usize {
        // A map that has just doubled is more than half empty.
        3 * size_of::<(u64, Self)>()
            + self.edges.capacity() * size_of::<Edge>()
            + self.refutations.capacity() * size_of::<Refutation<N>>()
    }

    /// Reopens the moves whose refutations held only on another path. This is the remedy for graph
    /// history interaction: no result that depends on a path is ever used on another.
    pub fn enter_by(&mut self, path_key: u64) {
        if std::mem::replace(&mut self.path_key, path_key) == path_key {
            return;
        }
        for stale in self
            .refutations
            .extract_if(.., |refuted| refuted.proof.repeats.is_some())
        {
            if stale.turn == PASS || self.must_play.contains(stale.turn) {
                self.edges.push(Edge {
                    turn: stale.turn,
                    prior: stale.prior,
                    costs: Costs {
                        win: 1.0,
                        loss: 1.0,
                    },
                    work: 0,
                });
            }
        }
    }

    /// The opponent's answer to the move that was refuted last.
    pub fn killer(&self) -> Option<Turn> {
        self.refutations.last()?.proof.best
    }

    /// Records that an edge, which leads to `child`, loses.
    pub fn refute(
        &mut self,
        window: &Window<N>,
        position: &Position<N>,
        edge: usize,
        child: &Position<N>,
        mut proof: Proof<N>,
    ) {
        let Edge { turn, prior, .. } = self.edges.remove(edge);
        let is_retake = position.ko == Some(turn);
        let is_general = proof.repeats.is_none()
            && !is_retake
            && zones::is_untouched(proof.zone, position, child);
        if is_general {
            self.must_play &= proof.zone;
            // The challenger's pass also removes a threat, which matters if the proof needs one.
            let covers_pass = !position.is_challengers_turn() || proof.threats_needed <= 0;
            self.edges.retain(|edge| match edge.turn {
                PASS => !covers_pass,
                point => proof.zone.contains(point),
            });
        } else {
            proof.zone = zones::before(window, position, turn, child, &proof);
        }
        if is_retake {
            // The loser spends a threat here, and cannot retake at all without one.
            proof.threats_needed = (proof.threats_needed - 1).clamp(-MASTER_THREATS, 0);
        } else if turn == PASS && position.is_challengers_turn() && proof.threats_needed > 0 {
            proof.threats_needed += 1;
        }
        self.refutations.push(Refutation {
            turn,
            prior,
            proof,
            is_general,
        });
    }

    /// The proof that the mover loses, if the refutations are enough for one.
    pub fn loss(&self, window: &Window<N>, position: &Position<N>) -> Option<Proof<N>> {
        let standstill = self.loss_by_standstill(window, position);
        if !self.edges.is_empty() {
            return standstill;
        }
        let exhaustion = self.loss_by_exhaustion(window, position);
        let merit = |proof: &Proof<N>| (proof.repeats.is_some(), proof.zone.len());
        standstill.into_iter().chain([exhaustion]).min_by_key(merit)
    }

    /// Every move is refuted, by itself or by a general refutation.
    fn loss_by_exhaustion(&self, window: &Window<N>, position: &Position<N>) -> Proof<N> {
        let mut loss = Loss::new(position);
        let mut uncovered = window.points;
        let mut general: Vec<_> = self
            .refutations
            .iter()
            .filter(|refuted| refuted.is_general)
            .collect();
        general.sort_by_key(|refuted| refuted.proof.zone.len());
        let open = position.empty(window);
        for refuted in &general {
            if loss.is_blank() || !(uncovered & open).is_within(refuted.proof.zone) {
                uncovered &= refuted.proof.zone;
                loss.add(refuted);
            }
        }
        if general.is_empty() {
            loss.proof.zone = window.points;
        }
        for point in (uncovered & open).points() {
            match self.refutation_of(point) {
                Some(refuted) => loss.add(refuted),
                None => loss.add_illegal(window, position, point),
            }
        }
        if general.is_empty() || (position.is_challengers_turn() && loss.proof.threats_needed > 0) {
            // The pass is not covered, unless it was struck off for a refutation without threats.
            let without_threats = general
                .iter()
                .find(|refuted| refuted.proof.threats_needed <= 0);
            if let Some(refuted) = self.refutation_of(PASS).or(without_threats.copied()) {
                loss.add(refuted);
            }
        }
        loss.proof
    }

    /// The challenger loses if all its moves in some zone are refuted within that zone: a move
    /// elsewhere is answered by a pass, and gets it nowhere. This is how a seki is proved, however
    /// many points lie around it. The zone is grown from a seed until it holds its own refutations.
    fn loss_by_standstill(&self, window: &Window<N>, position: &Position<N>) -> Option<Proof<N>> {
        // Waiting would lift a ko ban.
        if !position.is_challengers_turn() || position.ko.is_some() {
            return None;
        }
        let seed = match (position.mover, self.refutations.first()) {
            (Side::Attacker, Some(first)) => first.proof.zone,
            (Side::Attacker, None) => position.target.only_first(),
            (Side::Defender, _) => window.grown(Enclosure::of(window, position).space),
        };
        let unrefuted: Bits<N> = self
            .edges
            .iter()
            .map(|edge| edge.turn)
            .filter(|&turn| turn != PASS)
            .collect();
        if seed.meets(unrefuted) {
            return None;
        }
        let mut loss = Loss::new(position);
        loss.proof.zone = zones::close(window, position, loss.proof.winner, seed);
        let mut waiting = position.empty(window);
        while let Some(point) = (loss.proof.zone & waiting).first() {
            if loss.proof.zone.meets(unrefuted) {
                return None;
            }
            waiting -= Bits::of(point);
            match self.refutation_of(point) {
                Some(refuted) if !refuted.is_general => loss.add(refuted),
                _ if !self.must_play.contains(point) => return None,
                _ => loss.add_illegal(window, position, point),
            }
        }
        // Waiting would also remove the threats that the proof needs.
        Some(loss.proof).filter(|proof| proof.threats_needed <= 0)
    }

    fn refutation_of(&self, turn: Turn) -> Option<&Refutation<N>> {
        self.refutations.iter().find(|refuted| refuted.turn == turn)
    }
}

/// A proof of the mover's loss, as it is put together.
struct Loss<const N: usize> {
    proof: Proof<N>,
    /// How hard and how natural the best try so far is.
    resistance: f32,
}

impl<const N: usize> Loss<N> {
    fn new(position: &Position<N>) -> Self {
        Self {
            proof: Proof::at_once(position.mover.other(), Bits::EMPTY),
            resistance: -1.0,
        }
    }

    fn is_blank(&self) -> bool {
        self.proof.best.is_none()
    }

    fn add(&mut self, refuted: &Refutation<N>) {
        let proof = &mut self.proof;
        proof.zone |= refuted.proof.zone;
        proof.threats_needed = proof.threats_needed.max(refuted.proof.threats_needed);
        proof.size = proof.size.saturating_add(refuted.proof.size);
        proof.repeats = proof.repeats.into_iter().chain(refuted.proof.repeats).min();

        let resistance = if refuted.is_general {
            0.0
        } else {
            refuted.prior * (refuted.proof.size as f32).sqrt()
        };
        if resistance > self.resistance {
            self.resistance = resistance;
            proof.best = Some(refuted.turn);
        }
    }

    /// Adds the reason why the mover cannot play on an empty point.
    fn add_illegal(&mut self, window: &Window<N>, position: &Position<N>, point: Turn) {
        if position.banned() == Some(point) {
            self.proof.threats_needed = self.proof.threats_needed.max(0);
            self.proof.zone |= Bits::of(point);
        } else {
            debug_assert!(position.is_suicide(window, point));
            self.proof.zone |= zones::of_suicide(window, position, point);
        }
    }
}
