//! A game's result: what [`crate::score`] finds on the board, with the rules applied to it.
//!
//! ```text
//! by territory:  territory - prisoners that the opponent holds - tax
//! by area:       living stones + enclosed points - tax + half a point for the button
//! White adds:    komi + compensation for the handicap
//! ```
//!
//! The eyes of groups in seki are left out unless the rules have no tax. By territory they are
//! simply not territory. By area they are part of the area, and are then taken off as tax.

use serde::Serialize;

use super::marking::Marks;
use super::referee::Game;
use super::result::{GameResult, ResultKind, in_points, places};
use super::rules::{RuleSet, ScoredBy, Tax};
use super::short_result::leader;
use super::state::{Stage, Uncounted};
use crate::board::{ByColor, Color, PointSet, Vertex};
use crate::score::{FinalPosition, Points};

const BUTTON: Points = Points::from_halves(1);
/// What [`Tax::All`] takes from each group: the two eyes that it can never fill.
pub(crate) const GROUP_TAX: usize = 2;

/// The points behind the numbers of a [`GameResult`], each list sorted.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CountedPoints {
    /// Each colour's territory, with the points under dead stones.
    pub territory: ByColor<Vec<Vertex>>,
    /// Each colour's living stones and the points that they enclose.
    pub area: ByColor<Vec<Vertex>>,
    /// The empty points that reach both colours.
    pub dame: Vec<Vertex>,
}

impl Game {
    /// The result, once the game is over.
    pub fn result(&self) -> Option<GameResult> {
        if let Stage::Uncounted(ending) = self.state().stage {
            return Some(self.uncounted_result(ending));
        }
        Some(self.count_marks(self.agreed_marks()?))
    }

    /// The result that the position would have with these marks, as a preview. The game does not
    /// change.
    pub fn count(&self, dead: &[Vertex], seki: &[Vertex]) -> GameResult {
        self.count_marks(Marks::of(dead, seki))
    }

    /// The points that [`Self::count`] counts with these marks, for a site to draw.
    pub fn points(&self, dead: &[Vertex], seki: &[Vertex]) -> CountedPoints {
        let counter = Counter::new(self, Marks::of(dead, seki));
        let listed = |sets: ByColor<PointSet>| ByColor::from_fn(|color| sets[color].to_vec());
        CountedPoints {
            territory: listed(counter.territory()),
            area: counter.position.area(),
            dame: counter.position.dame().to_vec(),
        }
    }

    /// As [`Self::count`].
    pub(crate) fn count_marks(&self, marks: Marks) -> GameResult {
        let counter = Counter::new(self, marks);
        let territory_sets = counter.territory();
        let area_points = counter.position.area();
        let dead = counter.position.dead_stones();

        let territory = ByColor::from_fn(|color| territory_sets[color].len() as u32);
        let area = ByColor::from_fn(|color| area_points[color].len() as u32);
        let prisoners = ByColor::from_fn(|color| {
            self.board().captures()[color] + dead[color.opponent()].len() as u32
        });
        let tax = ByColor::from_fn(|color| counter.tax(color));

        let mut scores = ByColor::from_fn(|color| {
            let gross = match self.scored_by() {
                ScoredBy::Territory => {
                    Points::from(territory[color]) - Points::from(prisoners[color.opponent()])
                }
                ScoredBy::Area => Points::from(area[color]),
            };
            gross - Points::from(tax[color])
        });
        if let Some(holder) = self.button() {
            scores[holder] = scores[holder] + BUTTON;
        }
        scores.white = scores.white + self.settings.komi + self.compensation();

        let black_lead = scores.black - scores.white;
        let sentence = self.sentence_of_count(black_lead);
        GameResult {
            scored: true,
            scored_by: Some(self.scored_by()),
            scores: Some(scores),
            territory: Some(territory),
            prisoners,
            area: Some(area),
            tax,
            button: self.button(),
            dame: Some(counter.position.dame().len() as u32),
            margin: Some(black_lead.abs()),
            ..self.bare_result(ResultKind::Score, leader(black_lead), sentence)
        }
    }

    /// The points other than living stones that count for each colour under these marks.
    pub(crate) fn counted_points(&self, marks: Marks) -> ByColor<PointSet> {
        let counter = Counter::new(self, marks);
        match self.scored_by() {
            ScoredBy::Territory => counter.territory(),
            ScoredBy::Area => {
                ByColor::from_fn(|color| counter.position.enclosed(color) - counter.taxed_eyes())
            }
        }
    }

    /// How the position is counted: by the rules, unless the players could not agree.
    pub(crate) fn scored_by(&self) -> ScoredBy {
        if self.is_deadlocked() {
            ScoredBy::Area
        } else {
            self.settings.rule_set().scoring
        }
    }

    /// The points that the rules give White for the handicap.
    pub(crate) fn compensation(&self) -> Points {
        let rules = self.settings.rule_set();
        rules.compensation(self.handicap()).into()
    }

    /// Who has the button. If nobody has taken it yet, that is the player to move, who could.
    pub(crate) fn button(&self) -> Option<Color> {
        let holder = self.state().button.unwrap_or(self.turn());
        self.settings.rule_set().has_button().then_some(holder)
    }

    /// The same position under rules that count as the stop after the last dispute does: by area,
    /// with no dead stone lifted. It is for thinking about, and not to be played on.
    pub(crate) fn under_deadlock_rules(&self) -> Self {
        let rules = self.settings.rule_set();
        let tax = match rules.tax {
            Tax::All => Tax::All,
            // With no marks there is no seki to tax.
            Tax::Seki | Tax::None => Tax::None,
        };
        let mut game = self.clone();
        game.settings.set_rule_set(RuleSet {
            scoring: ScoredBy::Area,
            tax,
            friendly_pass: false,
            ..rules
        });
        game
    }

    fn sentence_of_count(&self, black_lead: Points) -> String {
        let verdict = match leader(black_lead) {
            Some(winner) => format!("{} wins by {}", winner.title(), in_points(black_lead.abs())),
            None => "The game is a draw (jigo)".to_owned(),
        };
        let method = if self.is_deadlocked() {
            ", scored by area with every stone alive: the players could not agree"
        } else if self.scored_by() == ScoredBy::Area {
            ", scored by area"
        } else {
            ""
        };
        format!("{verdict}{method}.")
    }

    fn uncounted_result(&self, ending: Uncounted) -> GameResult {
        let lost_by = |loser: Color, kind: ResultKind, how: &str| {
            let winner = loser.opponent();
            let sentence = format!("{} wins {how}.", winner.title());
            self.bare_result(kind, Some(winner), sentence)
        };
        match ending {
            Uncounted::Resigned(loser) => lost_by(loser, ResultKind::Resign, "by resignation"),
            Uncounted::TimedOut(loser) => lost_by(loser, ResultKind::Timeout, "on time"),
            Uncounted::Forfeited(loser) => GameResult {
                forfeit: true,
                ..lost_by(loser, ResultKind::Resign, "by forfeit")
            },
            Uncounted::Abandoned => {
                let sentence = "The game was abandoned, with no winner.".to_owned();
                self.bare_result(ResultKind::Abandoned, None, sentence)
            }
        }
    }

    /// A result with all that is known without a count.
    fn bare_result(&self, kind: ResultKind, winner: Option<Color>, sentence: String) -> GameResult {
        GameResult {
            result: kind,
            winner,
            scored: false,
            scored_by: None,
            agreed: !self.is_deadlocked(),
            forfeit: false,
            estimate: None,
            scores: None,
            territory: None,
            prisoners: self.board().captures(),
            area: None,
            komi: self.settings.komi,
            compensation: self.compensation(),
            tax: ByColor::default(),
            button: None,
            dame: None,
            margin: None,
            places: places(winner),
            sentence,
        }
    }
}

/// A marked position, and the rules that say what its seki marks do.
struct Counter {
    position: FinalPosition,
    seki: PointSet,
    rules: RuleSet,
}

impl Counter {
    fn new(game: &Game, marks: Marks) -> Self {
        Self {
            position: FinalPosition::with_dead(game.board(), marks.dead),
            seki: marks.seki,
            rules: game.settings.rule_set(),
        }
    }

    /// Under area rules this is only reported, and is then as the Japanese rules have it.
    fn territory(&self) -> ByColor<PointSet> {
        let eyes_in_seki_count = self.rules.counts_territory() && self.rules.tax == Tax::None;
        if eyes_in_seki_count {
            self.position.territory_sets(PointSet::EMPTY)
        } else {
            self.position.territory_sets(self.seki)
        }
    }

    /// The regions in seki that area scoring takes off.
    fn taxed_eyes(&self) -> PointSet {
        if self.rules.counts_territory() || self.rules.tax == Tax::None {
            PointSet::EMPTY
        } else {
            self.position.in_seki(self.seki)
        }
    }

    fn tax(&self, color: Color) -> u32 {
        let mut tax = (self.position.enclosed(color) & self.taxed_eyes()).len();
        if self.rules.tax == Tax::All {
            tax += GROUP_TAX * self.position.independent_groups(color, self.seki);
        }
        tax as u32
    }
}
