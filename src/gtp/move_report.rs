//! What the bot says about its moves: to OGS's chat, to people on KGS, and in the log.

use std::time::Duration;

use crate::board::{Color, Move, join};
use crate::bot::Decision;
use crate::search::Analysis;

/// A decision, and the search behind it.
#[derive(Debug)]
pub(super) struct MoveReport {
    pub decision: Decision,
    /// In the mover's view.
    pub analysis: Analysis,
    pub time: Duration,
}

/// The log lists this many of the moves that were searched.
const LOGGED_MOVES: usize = 5;

impl MoveReport {
    /// The line that gtp2ogs posts as a variation, from the view of a colour or else the mover's.
    /// None for a resignation.
    pub fn malkovich(&self, view: Option<Color>) -> Option<String> {
        let Decision::Play(choice) = self.decision else {
            return None;
        };
        let view = view.unwrap_or(self.analysis.mover);
        let analysis = self.analysis.clone().seen_by(view);
        Some(format!(
            "MALKOVICH:Visits {} Winrate {:.2}% ScoreLead {:.1} ScoreStdev {:.1} PV {}",
            analysis.visits,
            100.0 * analysis.win_rate,
            analysis.lead,
            analysis.score_stdev,
            join(self.variation(choice)),
        ))
    }

    /// A rank, a temperature or the passing rule may choose a move that was never searched.
    fn variation(&self, choice: Move) -> Vec<Move> {
        let mut moves = self.analysis.moves.iter();
        let analyzed = moves.find(|analyzed| analyzed.choice == choice);
        analyzed.map_or(vec![choice], |analyzed| analyzed.variation.clone())
    }

    /// How the game stands, in a sentence that gives no move away.
    pub fn outlook(&self) -> String {
        let analysis = &self.analysis;
        let standing = if analysis.lead < 0.0 {
            "behind"
        } else {
            "ahead"
        };
        format!(
            "At my last move I gave {} a {:.0}% chance, {:.1} points {standing}.",
            analysis.mover.title(),
            100.0 * analysis.win_rate,
            analysis.lead.abs(),
        )
    }

    /// The decision, and then a line for each of the best moves. The figures are the mover's.
    pub fn log_lines(&self) -> Vec<String> {
        let figures = |visits: u32, win_rate: f32, lead: f32| {
            let percent = 100.0 * win_rate;
            format!("visits {visits}, win rate {percent:.1}%, lead {lead:.1}")
        };
        let analysis = &self.analysis;
        let decision = match self.decision {
            Decision::Play(choice) => format!("chooses {choice}"),
            Decision::Resign => "resigns".to_owned(),
        };
        let mut lines = vec![format!(
            "Search: {} {decision} after {:.3} s, {}",
            analysis.mover.title(),
            self.time.as_secs_f64(),
            figures(analysis.visits, analysis.win_rate, analysis.lead),
        )];
        // Of a move's mirror images, only one that is chosen is worth a line.
        let distinct = analysis.searched_moves().filter(|analyzed| {
            analyzed.mirror_of.is_none() || self.decision == Decision::Play(analyzed.choice)
        });
        for analyzed in distinct.take(LOGGED_MOVES) {
            lines.push(format!(
                "Candidate: {}, {}, prior {:.3}, PV {}",
                analyzed.choice,
                figures(analyzed.visits, analyzed.win_rate, analyzed.lead),
                analyzed.prior,
                join(&analyzed.variation),
            ));
        }
        lines
    }
}
