//! The last look before a pass: each kind of move that may be left, in order.
//!
//! | kind | needs a probe to show | is left alone if one move would lose the count |
//! | --- | --- | --- |
//! | a gainful move anywhere | a clear gain | no, but the gain must be larger |
//! | closing a border | nothing | no |
//! | a vital point | nothing | yes |
//! | a dame, or a false eye in atari | no clear loss | no |
//! | a move in a vacant area | nothing | yes |
//! | a move in a doubtful area | no clear loss | yes, and if a few moves would |
//! | the network's first choice | nothing, but the main search may refute it | yes |
//! | capturing dead stones, if they must go | nothing | no |
//!
//! Only the last kind may spoil an eye or enter pass-alive territory. Borders and vacant areas need
//! no evidence because the probes cannot give any: they assume that the game will be played out,
//! and these moves are made because it would otherwise be counted as it stands.

use super::probe::{Finding, Probe};
use super::purpose::{CLEAR_GAIN, CLEAR_LOSS, INSISTENT_PRIOR, is_refuted};
use super::signs::{NeutralPoints, playable_points, points_in_doubt, room_to_deny, room_to_live};
use crate::board::{PointSet, Vertex};
use crate::bot::turn::DeadStones;
use crate::game::Game;
use crate::judge::{Judgement, vital_moves};
use crate::net::Position;
use crate::search::Search;

/// Under territory scoring, a move that turns out needless costs this much.
const NEEDLESS_MOVE_COST: f32 = 1.0;
/// The gain that is asked of a move when a needless one would lose the count.
const SURE_GAIN: f32 = 3.0;
/// A preparing move must be this much better than filling a liberty of the dead stones.
const PREPARING_GAIN: f32 = 3.0;
/// A count this close could be turned by a few needless moves.
const CLOSE_COUNT: f32 = 3.5;
/// Choosing among a few points takes less than a whole probe: its visits divided by these.
const FEW_POINTS_DIVISOR: u32 = 4;
const CAPTURE_DIVISOR: u32 = 2;

pub(super) struct Inspection<'a> {
    position: &'a Position,
    /// The main search.
    search: &'a Search,
    judgement: &'a Judgement,
    probe: Probe<'a>,
    playable: PointSet,
    neutral: NeutralPoints,
    /// The baseline for every probe's lead.
    lead_after_passing: f32,
    /// The mover's lead if the game were counted now.
    counted_lead: f32,
}

impl<'a> Inspection<'a> {
    pub fn new(
        game: &Game,
        search: &'a Search,
        judgement: &'a Judgement,
        probe: Probe<'a>,
    ) -> Self {
        let position = search.position();
        let evaluation = search.root_evaluation();
        let mover = position.mover();
        let scores = game
            .count_marks(judgement.marks())
            .scores
            .unwrap_or_default();
        Self {
            position,
            search,
            judgement,
            playable: playable_points(position),
            neutral: NeutralPoints::new(position, judgement, evaluation),
            lead_after_passing: probe.lead_after_passing(),
            counted_lead: (scores[mover] - scores[mover.opponent()]).to_f32(),
            probe,
        }
    }

    /// None if the game is over.
    pub fn move_left(&self, dead_stones: DeadStones, is_hurried: bool) -> Option<Vertex> {
        self.gainful_move()
            .or_else(|| self.border_move())
            .or_else(|| self.vital_move())
            .or_else(|| self.dame_or_connection())
            .or_else(|| self.move_in_vacant_area())
            .or_else(|| self.move_in_doubtful_area())
            .or_else(|| self.network_choice(is_hurried))
            .or_else(|| match dead_stones {
                DeadStones::MustGo => self.capturing_move(),
                DeadStones::MayStay => None,
            })
    }

    /// The best move anywhere, if it clearly gains over a pass.
    fn gainful_move(&self) -> Option<Vertex> {
        let best = self.probe.best_among(self.playable)?;
        // Where a needless move would lose the game, the gain must be surer still.
        let least_gain = if self.can_spare_a_move() {
            CLEAR_GAIN
        } else {
            SURE_GAIN
        };
        (best.lead > self.lead_after_passing + least_gain).then_some(best.vertex)
    }

    /// Closes an open border, whose whole area the count would give to nobody.
    fn border_move(&self) -> Option<Vertex> {
        let best = self.best_without_self_atari(self.neutral.borders)?;
        Some(best.vertex)
    }

    /// A move that, by the judge's own reading, decides a group's fate. That reading is trusted
    /// above the network, which misjudges capturing races. The judge has already counted the group
    /// as that reading says, so a win by one point is not risked on a move that may be needless.
    fn vital_move(&self) -> Option<Vertex> {
        if !self.can_spare_a_move() {
            return None;
        }
        let moves = vital_moves(
            self.position.board(),
            self.judgement.marks().dead,
            self.position.mover(),
            self.probe.scheduler.kernel(),
            self.probe.limits.deadline,
        );
        moves
            .into_iter()
            .find(|&vertex| self.playable.contains(vertex))
    }

    /// Fills a dame, or connects at a false eye that is in atari.
    fn dame_or_connection(&self) -> Option<Vertex> {
        self.if_harmless(self.best_without_self_atari(self.neutral.dame)?)
    }

    /// Tries to live in a wide area of the opponent's, or leaves the opponent no room to.
    fn move_in_vacant_area(&self) -> Option<Vertex> {
        if !self.can_spare_a_move() {
            return None;
        }
        let board = self.position.board();
        let mover = self.position.mover();
        let dead = self.judgement.marks().dead;
        let points = room_to_live(board, dead, mover) | room_to_deny(board, dead, mover);
        Some(self.best_without_self_atari(points)?.vertex)
    }

    /// Settles an area whose owner the judge is not sure of. That may take several moves, so it is
    /// left alone where they could turn the count.
    fn move_in_doubtful_area(&self) -> Option<Vertex> {
        if self.position.rules.counts_territory() && self.counted_lead.abs() <= CLOSE_COUNT {
            return None;
        }
        let points = points_in_doubt(self.position.board(), self.judgement, self.position.mover());
        self.if_harmless(self.best_without_self_atari(points)?)
    }

    /// The network's first choice, if it insists on it and the main search has not refuted it. In a
    /// hurry the probes may have been cut short, so it need not insist.
    fn network_choice(&self, is_hurried: bool) -> Option<Vertex> {
        let (choice, prior) = self.search.root_evaluation().likeliest();
        let vertex = choice.vertex()?;
        let least_prior = if is_hurried { 0.0 } else { INSISTENT_PRIOR };
        let is_wanted = prior > least_prior && self.playable.contains(vertex);
        let is_safe = self.can_spare_a_move() && !is_refuted(vertex, self.search);
        (is_wanted && is_safe).then_some(vertex)
    }

    /// A move towards taking the opponent's dead stones off the board. It fills one of their
    /// liberties, unless a preparing move is clearly better or there is no safe liberty to fill.
    fn capturing_move(&self) -> Option<Vertex> {
        let board = self.position.board();
        let mover = self.position.mover();
        let ours = board.stone_set(mover);
        let dead = self.judgement.marks().dead & board.stone_set(mover.opponent());

        let liberties = dead.grown() & board.empty_points();
        let safe_liberties = liberties.filter(|vertex| !board.is_self_atari(mover, vertex));
        // A preparing move is in the dead stones' area, or strengthens a chain that surrounds them.
        let their_area = (board.points() - ours).reached_from(dead);
        let beside_surrounders = ours.reached_from(dead.grown()).grown();
        let preparing_points = ((their_area | beside_surrounders) & board.empty_points())
            .filter(|vertex| !board.is_eye(mover, vertex));

        let probe = self.probe.with_visits_divided_by(CAPTURE_DIVISOR);
        let filling = probe.best_among(safe_liberties);
        let preparing = probe.best_among(preparing_points);
        let best = match (filling, preparing) {
            (Some(filling), Some(preparing)) if preparing.lead > filling.lead + PREPARING_GAIN => {
                preparing
            }
            _ => filling.or(preparing)?,
        };
        Some(best.vertex)
    }

    /// False only where one needless move would throw away a win or a jigo.
    fn can_spare_a_move(&self) -> bool {
        let hangs_on_one_move = (0.0..=NEEDLESS_MOVE_COST).contains(&self.counted_lead);
        !(self.position.rules.counts_territory() && hangs_on_one_move)
    }

    /// The best of the playable `points` that is no self-atari.
    fn best_without_self_atari(&self, points: PointSet) -> Option<Finding> {
        let board = self.position.board();
        let mover = self.position.mover();
        let safe = (points & self.playable).filter(|vertex| !board.is_self_atari(mover, vertex));
        self.probe
            .with_visits_divided_by(FEW_POINTS_DIVISOR)
            .best_among(safe)
    }

    fn if_harmless(&self, finding: Finding) -> Option<Vertex> {
        (finding.lead > self.lead_after_passing - CLEAR_LOSS).then_some(finding.vertex)
    }
}
