//! Finishing a game: close the borders, fill the dame, defend what needs it, and only then pass.

use std::time::Duration;

use super::judge::Care;
use super::thinking::Budget;
use super::{Bot, Judgement};
use crate::board::{Color, Move, PointSet, Vertex};
use crate::net::Position;
use crate::score::FinalPosition;
use crate::search::{Candidate, Evaluation, Restriction, Search, Terms};

/// A move inside territory must gain this many points over passing, which is more than the network's noise.
const CLEAR_GAIN: f32 = 1.5;
/// Near stones or points whose owner depends on who moves first, less will do.
const SLIGHT_GAIN: f32 = 0.3;
/// A neutral point is left open if filling it loses this much, as in a seki.
const CLEAR_LOSS: f32 = 3.0;
/// The network's lead is off by about this share of itself.
const NOISE: f32 = 0.1;
/// With this lead, a few points are well spent on making the count beyond dispute.
const AMPLE_LEAD: f32 = 12.0;
const SIDE_SEARCH_VISITS: u32 = 16;
/// The most that a full judgement and the side searches take. Short of that, the stones are judged at a glance.
const EVALUATIONS_TO_JUDGE: u32 = 150;
const READING_PER_POINT: Duration = Duration::from_micros(1500);

/// Whether passing has become a question.
pub(super) fn nears_end(position: &Position, glance: &Evaluation) -> bool {
    let size = position.size();
    let open_points = position.board().empty_points().filter(|vertex| glance.owner(size, vertex).abs() < 0.8).len();
    position.pass_would_end() || glance.prior(Move::Pass) > 0.01 || open_points < size.side() / 3
}

/// The points that the count would give to nobody, and on which the mover can safely play.
struct OpenPoints {
    /// Where a large area is still open to both colours.
    borders: PointSet,
    /// The rest, with the false eyes that need filling now.
    dame: PointSet,
}

impl OpenPoints {
    fn new(position: &Position, judgement: &Judgement, glance: &Evaluation) -> Self {
        let (board, mover, marks) = (position.board(), position.mover(), judgement.marks());
        let count = FinalPosition::with_dead(board, marks.dead);
        let beside_living = |color: Color| (board.stone_set(color) - marks.dead).grown();
        let unclaimed = (board.empty_points() | marks.dead) - count.enclosed(mover) - count.enclosed(mover.opponent());
        let wide: PointSet = unclaimed.components().filter(|region| region.len() > 3).collect();
        let is_safe = |vertex: Vertex| board.is_empty_at(vertex) && !board.is_self_atari(mover, vertex);
        // An area that is all but one side's is closed at its gap, not filled.
        let open = (unclaimed - marks.seki.grown()).filter(is_safe).filter(|vertex| {
            let owner = glance.owner(board.size(), vertex);
            owner.abs() < 0.8 || beside_living(if owner > 0.0 { mover.opponent() } else { mover }).contains(vertex)
        });
        let false_eyes = count.enclosed(mover) - count.territory_sets(PointSet::EMPTY)[mover];
        let urgent = false_eyes
            .filter(is_safe)
            .filter(|vertex| board.adjacent_heads(mover, vertex).any(|chain| board.liberties(chain) == 1));
        Self { borders: open & wide, dame: (open - wide) | urgent }
    }
}

impl Bot {
    /// The move to play in place of `proposal`. A pass always rests on the same judgement as the count.
    pub(super) fn finish(&mut self, search: &Search, proposal: Move, cleans_up: bool, budget: &Budget) -> Move {
        let reading = READING_PER_POINT * search.position().size().area() as u32;
        let is_hurried = budget.lacks(self.oracle.evaluator.pace() * EVALUATIONS_TO_JUDGE + reading);
        let visits = if is_hurried { 3 } else { SIDE_SEARCH_VISITS };
        let cares = if is_hurried { &[Care::Glance][..] } else { &[Care::Glance, Care::Full] };
        let position = search.position();
        let found = cares.iter().find_map(|&care| {
            let judgement = self.judge_board(position.board(), position.rules, care);
            let work = self.useful_move(search, proposal, &judgement, visits);
            if work.is_some() || Some(&care) != cares.last() {
                return work;
            }
            (self.settling_move(search, &judgement, visits))
                .or_else(|| cleans_up.then(|| self.capturing_move(search, &judgement, 2 * visits))?)
        });
        found.unwrap_or(Move::Pass)
    }

    fn useful_move(&mut self, search: &Search, proposal: Move, judgement: &Judgement, visits: u32) -> Option<Move> {
        let glance = search.terms().glance(&mut self.oracle, search.position());
        let OpenPoints { borders, dame } = OpenPoints::new(search.position(), judgement, &glance);
        let neutral = borders | dame;
        let noise = NOISE * search.summary().lead.abs();
        let contested = judgement.unsettled().grown().grown();

        let candidates = search.candidates();
        let worthwhile = |candidates: &[Candidate], candidate: &Candidate| {
            let pass = candidates.iter().find(|other| other.choice == Move::Pass);
            let gain = pass.map_or(f32::MAX, |pass| candidate.lead - pass.lead);
            candidate.choice.vertex().is_some_and(|vertex| match () {
                () if neutral.contains(vertex) => gain > -CLEAR_LOSS - noise,
                () if contested.contains(vertex) || candidate.prior > 0.5 => gain > SLIGHT_GAIN,
                () => gain > CLEAR_GAIN + noise && candidate.visits > 1 && candidate.prior > 0.02,
            })
        };
        let represents =
            |candidate: &&Candidate| search.equivalents(candidate.choice).any(|vertex| proposal == vertex.into());
        let holds = match candidates.iter().find(represents) {
            Some(candidate) => worthwhile(&candidates, candidate),
            None => proposal.vertex().is_some_and(|vertex| neutral.contains(vertex)),
        };
        if holds {
            return Some(proposal);
        }
        let best = |candidates: Vec<Candidate>| {
            let mut serious = candidates
                .iter()
                .filter(|other| other.merit >= 0.2 * candidates[0].merit || candidates[0].choice == Move::Pass);
            serious.find(|other| worthwhile(&candidates, other)).map(|other| other.choice)
        };
        let found = best(candidates).or_else(|| best(self.search_among(search, neutral, true, visits)));
        // The search expects the game to be played out, but an open border would be counted as it stands.
        found.or_else(|| Some(self.search_among(search, borders, false, visits).first()?.choice))
    }

    /// Far ahead, the network expects to kill whatever is weak, and sees no gain in doing so. The opponent need not agree.
    fn settling_move(&mut self, search: &Search, judgement: &Judgement, visits: u32) -> Option<Move> {
        let (board, mover, lead) = (search.position().board(), search.position().mover(), search.summary().lead);
        if lead < AMPLE_LEAD {
            return None;
        }
        let areas: PointSet = judgement.doubtful(mover).components().filter(|area| area.len() > 4).collect();
        let points = ((areas.grown() & board.empty_points()) - judgement.marks().seki.grown())
            .filter(|vertex| !board.is_eye(mover, vertex) && !board.is_self_atari(mover, vertex));
        let best = self.search_among(search, points, false, visits).first().copied();
        best.filter(|best| best.lead > lead / 2.0).map(|best| best.choice)
    }

    /// A move towards taking the opponent's dead stones off the board.
    fn capturing_move(&mut self, search: &Search, judgement: &Judgement, visits: u32) -> Option<Move> {
        let (board, mover) = (search.position().board(), search.position().mover());
        let dead = judgement.marks().dead & board.stone_set(mover.opponent());
        let around = (board.points() - board.stone_set(mover)).reached_from(dead);
        let approach = board.stone_set(mover).reached_from(dead.grown()).grown();
        let direct = (dead.grown() & board.empty_points()).filter(|vertex| !board.is_self_atari(mover, vertex));
        let indirect = ((around | approach) & board.empty_points()).filter(|vertex| !board.is_eye(mover, vertex));
        let [direct, indirect] =
            [direct, indirect].map(|points| self.search_among(search, points, false, visits).first().copied());
        match (direct, indirect) {
            (Some(direct), Some(indirect)) if indirect.lead > direct.lead + CLEAR_LOSS => Some(indirect.choice),
            _ => direct.or(indirect).map(|candidate| candidate.choice),
        }
    }

    /// The candidates of a short search that may only begin on `points`; none if none of those is legal.
    fn search_among(&mut self, main: &Search, points: PointSet, may_pass: bool, visits: u32) -> Vec<Candidate> {
        let position = main.position();
        if !points.meets(position.safe_points()) {
            return Vec::new();
        }
        let only = Restriction {
            color: position.mover(),
            barred: position.board().points() - points,
            bars_pass: !may_pass,
            depth: 1,
        };
        let terms = Terms { weighs_pass: may_pass, restrictions: vec![only], ..main.terms().clone() };
        let mut search = Search::new(&mut self.oracle, position.clone(), terms, None);
        search.run(&mut self.oracle, visits);
        search.candidates()
    }
}
