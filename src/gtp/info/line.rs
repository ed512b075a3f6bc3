//! An analysis as a line of GTP: each move after the word `info`, and then the whole position.
//!
//! ```text
//! info move E5 visits 31 ... order 0 pv E5 C4 info move D5 ... rootInfo ... ownership ...
//! ```

use super::options::{Dialect, InfoOptions};
use crate::board::join;
use crate::search::{Analysis, AnalyzedMove, RawErrors, Search};

/// Leela Zero writes a chance as a whole number of these parts.
const LEELA_PARTS: f32 = 10_000.0;

impl InfoOptions {
    /// One line with its line feed; empty if no move has been searched yet.
    pub fn line(&self, search: &Search) -> String {
        let view = self.view.unwrap_or(search.position().mover());
        let analysis = Analysis::of(search, self.detail).seen_by(view);
        let mut parts = Vec::new();
        for (order, analyzed) in analysis.searched_moves().enumerate() {
            self.add_move(&mut parts, analyzed, order);
        }
        if parts.is_empty() {
            return String::new();
        }
        if self.extras.root_info {
            add_root_info(&mut parts, &analysis);
        }
        add_grid(&mut parts, "ownership", &analysis.ownership);
        add_grid(&mut parts, "ownershipStdev", &analysis.ownership_stdev);
        parts.join(" ") + "\n"
    }

    fn add_move(&self, parts: &mut Vec<String>, analyzed: &AnalyzedMove, order: usize) {
        parts.push(format!("info move {}", analyzed.choice));
        parts.push(format!("visits {}", analyzed.visits));
        match self.dialect {
            Dialect::Leela => add_leela_figures(parts, analyzed),
            Dialect::Kata => self.add_kata_figures(parts, analyzed),
        }
        parts.push(format!("order {order} pv {}", join(&analyzed.variation)));
        if self.extras.pv_visits {
            parts.push(format!("pvVisits {}", join(&analyzed.variation_visits)));
        }
        if self.extras.pv_edge_visits {
            parts.push(format!(
                "pvEdgeVisits {}",
                join(analyzed.variation_edge_visits())
            ));
        }
        add_grid(parts, "movesOwnership", &analyzed.ownership);
        add_grid(parts, "movesOwnershipStdev", &analyzed.ownership_stdev);
    }

    fn add_kata_figures(&self, parts: &mut Vec<String>, analyzed: &AnalyzedMove) {
        parts.push(format!("edgeVisits {}", analyzed.edge_visits()));
        parts.push(values(analyzed.utility, analyzed.win_rate));
        parts.push(scores(
            analyzed.lead,
            analyzed.score_mean,
            analyzed.score_stdev,
        ));
        if self.extras.no_result {
            parts.push(format!("noResultValue {:.6}", analyzed.no_result));
        }
        parts.push(format!(
            "prior {:.6} lcb {:.6} utilityLcb {:.6} weight {:.3}",
            analyzed.prior, analyzed.win_rate_lcb, analyzed.utility_lcb, analyzed.weight
        ));
        if let Some(original) = analyzed.mirror_of {
            parts.push(format!("isSymmetryOf {original}"));
        }
    }
}

fn add_leela_figures(parts: &mut Vec<String>, analyzed: &AnalyzedMove) {
    let in_parts = |chance: f32| (chance * LEELA_PARTS).round() as u32;
    parts.push(format!(
        "winrate {} prior {} lcb {}",
        in_parts(analyzed.win_rate),
        in_parts(analyzed.prior),
        in_parts(analyzed.win_rate_lcb)
    ));
}

fn add_root_info(parts: &mut Vec<String>, analysis: &Analysis) {
    parts.push(format!("rootInfo visits {}", analysis.visits));
    parts.push(values(analysis.utility, analysis.win_rate));
    parts.push(scores(
        analysis.lead,
        analysis.score_mean,
        analysis.score_stdev,
    ));
    parts.push(format!("weight {:.3}", analysis.weight));
    let errors = analysis.raw.errors.unwrap_or(RawErrors::UNKNOWN);
    parts.push(format!(
        "rawStWrError {:.6} rawStScoreError {:.3} rawVarTimeLeft {:.3}",
        errors.value, errors.score, errors.time_left
    ));
}

fn values(utility: f32, win_rate: f32) -> String {
    format!("utility {utility:.6} winrate {win_rate:.6}")
}

/// KataGo's `scoreMean` is an old name for the lead. The mean is its `scoreSelfplay`.
fn scores(lead: f32, mean: f32, stdev: f32) -> String {
    format!("scoreMean {lead:.3} scoreStdev {stdev:.3} scoreLead {lead:.3} scoreSelfplay {mean:.3}")
}

/// A grid that was not asked for is empty, and is left out.
fn add_grid(parts: &mut Vec<String>, name: &str, grid: &[f32]) {
    if !grid.is_empty() {
        let values = grid.iter().map(|value| format!("{value:.3}"));
        parts.push(format!("{name} {}", join(values)));
    }
}
