//! One reading of a problem: one target, in one frame.

use super::advice::{Advice, Adviser, is_of_a_game};
use super::fight::{Fight, Side, Terms};
use super::proof::{Budget, Line, Prospect, Verdict};
use super::study::{Finding, Grade, Study};
use crate::board::{Color, Move, PointSet, Vertex};

/// The nodes of the shortest turn at reading. What takes fewer needs no advice.
const SHORTEST_TURN: u64 = 300;
/// A question that has taken this many nodes is worth a search by the playing network.
const NODES_BEFORE_A_SEARCH: u64 = 60_000;
/// A move's turns grow with the work that it has had.
const TURNS_PER_DOUBLING: u64 = 16;
/// A first move's share of the work goes by these powers of the playing network's chance for it,
/// and of its odds in the search.
const CHANCE_POWER: f32 = 1.5;
const ODDS_POWER: f32 = 0.8;
/// The power of the odds in a guess, which trusts the network more.
const ODDS_POWER_IN_A_GUESS: f32 = 0.05;
/// The share of the budget left that may go to showing that the first move matters.
const SHARE_FOR_IGNORING: f32 = 0.4;

pub(super) struct Attempt<'a> {
    pub study: Study,
    pub mover: Side,
    /// With the mover first.
    pub finding: Finding,
    /// With the opponent first.
    pub ignored: Finding,
    /// The points that show why passing does worse. No move elsewhere can do better than a pass.
    pub must_play: PointSet,
    /// The first moves that an unfinished reading in a wider frame has left standing.
    pub unrefuted_when_wider: PointSet,
    advice: Advice<'a>,
}

/// What an attempt has shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stakes {
    /// The first move changes the result, as far as is known.
    Decisive,
    /// The result is the same if the mover passes.
    Settled,
    /// The budget ran out before a move was found that gains anything.
    Unknown,
}

impl<'a> Attempt<'a> {
    pub fn read(fight: Fight, to_move: Color, adviser: &'a Adviser, budget: &mut Budget) -> Self {
        let mut attempt = Self {
            mover: fight.side_of(to_move),
            finding: Finding::NOTHING,
            ignored: Finding::NOTHING,
            must_play: fight.region,
            unrefuted_when_wider: fight.region,
            advice: Advice::new(adviser, to_move),
            study: Study::new(fight, adviser.scheduler.kernel()),
        };
        attempt.read_on(budget);
        attempt
    }

    /// Takes the reading up where the last budget ended.
    pub fn read_on(&mut self, budget: &mut Budget) {
        while let Some((asked, terms)) = self.finding.next_question()
            && let Some(verdict) = self.prove(Line::start(self.mover, terms), budget)
        {
            self.finding.add(asked, self.mover, verdict);
        }
        budget.with_share(SHARE_FOR_IGNORING, |budget| self.read_a_pass(budget));
    }

    /// Reads the first moves in turns, giving each a share of the work that grows with its promise.
    /// Left to itself the search can spend everything on one plausible mistake.
    fn prove(&mut self, line: Line, budget: &mut Budget) -> Option<Verdict> {
        let mut verdict =
            budget.with_at_most(SHORTEST_TURN, |budget| self.study.reader.read(line, budget));
        let start = budget.spent();
        while verdict.is_none() && !budget.is_spent() {
            if budget.spent() - start > NODES_BEFORE_A_SEARCH {
                let candidates = self.unrefuted();
                self.advice.search(&self.study.fight, candidates, budget);
            }
            let prospects = self.study.reader.prospects(line);
            let claim = |prospect: &Prospect| {
                let chance = libm::powf(self.chance(prospect.play), CHANCE_POWER);
                let odds = libm::powf(prospect.odds, ODDS_POWER);
                chance * odds / (u64::from(prospect.work) + SHORTEST_TURN) as f32
            };
            let next = prospects
                .into_iter()
                .max_by(|left, right| claim(left).total_cmp(&claim(right)))?;
            let nodes = SHORTEST_TURN + u64::from(next.work) / TURNS_PER_DOUBLING;
            verdict = budget.with_at_most(nodes, |budget| {
                self.study.reader.read_first(line, Some(next.play), budget)
            });
        }
        verdict
    }

    /// The playing network's chance for a first move.
    pub fn chance(&self, play: Move) -> f32 {
        self.advice.chance(&self.study.fight, play)
    }

    /// Reads whether the mover would get the same grade by letting the opponent move first.
    fn read_a_pass(&mut self, budget: &mut Budget) {
        let opponent = self.mover.other();
        // Moving first is never a drawback.
        self.ignored = Finding::assuring(opponent, self.finding.assured[opponent]);
        let Some(verdict) = self
            .terms()
            .and_then(|terms| self.study.read(opponent, &[], terms, budget))
        else {
            return;
        };
        if verdict.winner == self.mover {
            self.ignored.assured[self.mover] = self.assured();
        } else if let Some(worse) = self.assured().better_for(opponent) {
            self.ignored.assured[opponent] = worse;
            self.must_play = verdict.zone;
        }
    }

    /// The grade that the mover is sure of.
    pub fn assured(&self) -> Grade {
        self.finding.assured[self.mover]
    }

    /// The terms on which the mover has won, if any.
    pub fn terms(&self) -> Option<Terms> {
        self.assured().terms_for(self.mover)
    }

    pub fn stakes(&self) -> Stakes {
        let wins_by_a_stone = self.finding.best.is_some_and(|best| best != Move::Pass);
        if wins_by_a_stone && self.ignored.assured[self.mover] != self.assured() {
            Stakes::Decisive
        } else if self.finding.exact().is_some() {
            Stakes::Settled
        } else {
            Stakes::Unknown
        }
    }

    /// Whether this reading, though unfinished, is known to differ from that of a tighter frame.
    pub fn upsets(&mut self, tighter: &Self) -> bool {
        if self.finding.assured[Side::Defender] < tighter.finding.assured[Side::Attacker] {
            return true;
        }
        let (Some(best), Some(terms)) = (tighter.finding.best, tighter.terms()) else {
            return false;
        };
        let verdict = self
            .study
            .read(self.mover, &[best], terms, &mut Budget::nodes(0));
        verdict.is_some_and(|verdict| verdict.winner != self.mover)
    }

    /// The first moves that are not refuted on the terms that are still open.
    fn prospects(&mut self) -> Vec<Prospect> {
        match self.finding.next_question() {
            Some((_, terms)) => self.study.reader.prospects(Line::start(self.mover, terms)),
            None => Vec::new(),
        }
    }

    pub fn unrefuted(&mut self) -> PointSet {
        self.prospects()
            .iter()
            .filter_map(|prospect| prospect.play.vertex())
            .collect()
    }

    /// The likeliest first move to win on the terms that are still open. A problem is set to be
    /// solved, so some move is expected to. In a game that is for the network to say.
    pub fn guess(&mut self) -> Option<Vertex> {
        let fight = &self.study.fight;
        if is_of_a_game(&fight.board) && !self.advice.expects_a_win(fight) {
            return None;
        }
        let stones = self
            .prospects()
            .into_iter()
            .filter(|prospect| prospect.play != Move::Pass);
        let merit = |prospect: &Prospect| {
            self.chance(prospect.play) * libm::powf(prospect.odds, ODDS_POWER_IN_A_GUESS)
        };
        stones
            .max_by(|left, right| merit(left).total_cmp(&merit(right)))?
            .play
            .vertex()
    }
}
