//! An analysis as a line of results. Keys come out in byte order, which some clients rely on.

use serde_json::{Value, json};

use super::query::{AnalysisQuery, Includes};
use crate::board::{Move, Size};
use crate::search::{Analysis, AnalyzedMove, Detail, Grids, RawErrors, RawValues, Search};

/// What a policy has for a move that is illegal.
const ILLEGAL: f32 = -1.0;
/// Grids are rounded to whole numbers of these parts. An ownership is known only to about a
/// hundredth, and there may be tens of thousands in a line.
const GRID_PARTS: f64 = 10_000.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    DuringSearch,
    Final,
}

/// For a turn that was ended before its search began.
pub(super) fn no_results(query: &AnalysisQuery, turn: usize) -> Value {
    json!({ "id": query.id, "isDuringSearch": false, "noResults": true, "turnNumber": turn })
}

pub(super) fn results(query: &AnalysisQuery, turn: usize, search: &Search, stage: Stage) -> Value {
    let mover = search.position().mover();
    let size = search.position().size();
    let view = query.config.reported_for.unwrap_or(mover);
    let analysis = Analysis::of(search, detail(query)).seen_by(view);
    let human = search.root_evaluation().human.as_deref();

    let mut move_infos = Vec::new();
    for (order, analyzed) in analysis.searched_moves().enumerate() {
        let mut info = move_info(analyzed, order, &query.includes);
        if let Some(human) = human {
            info["humanPrior"] = real(human.prior(analyzed.choice));
        }
        move_infos.push(info);
    }

    let mut line = json!({
        "id": query.id,
        "isDuringSearch": stage == Stage::DuringSearch,
        "turnNumber": turn,
    });
    line["moveInfos"] = move_infos.into();
    line["rootInfo"] = root_info(&analysis);
    if let Some(values) = search.human_values(view) {
        add_human_values(&mut line["rootInfo"], &values);
    }
    add_grid(&mut line, "ownership", &analysis.ownership);
    add_grid(&mut line, "ownershipStdev", &analysis.ownership_stdev);
    if query.includes.policy {
        line["policy"] = policy_array(&search.root_evaluation().moves, size);
    }
    if let Some(human) = human {
        line["humanPolicy"] = policy_array(&human.moves, size);
    }
    line
}

fn detail(query: &AnalysisQuery) -> Detail {
    let includes = &query.includes;
    Detail {
        position_grids: Grids {
            ownership: includes.ownership,
            ownership_stdev: includes.ownership_stdev,
        },
        move_grids: Grids {
            ownership: includes.moves_ownership,
            ownership_stdev: includes.moves_ownership_stdev,
        },
        ..query.config.detail()
    }
}

/// KataGo's `scoreMean` is an old name for the lead.
fn move_info(analyzed: &AnalyzedMove, order: usize, includes: &Includes) -> Value {
    let mut info = json!({
        "move": analyzed.choice,
        "order": order,
        "visits": analyzed.visits,
        "edgeVisits": analyzed.edge_visits(),
        "weight": real(analyzed.weight),
        "edgeWeight": real(analyzed.edge_weight()),
        "playSelectionValue": real(analyzed.play_selection_value),
        "prior": real(analyzed.prior),
        "winrate": real(analyzed.win_rate),
        "lcb": real(analyzed.win_rate_lcb),
        "utility": real(analyzed.utility),
        "utilityLcb": real(analyzed.utility_lcb),
        "scoreLead": real(analyzed.lead),
        "scoreMean": real(analyzed.lead),
        "scoreSelfplay": real(analyzed.score_mean),
        "scoreStdev": real(analyzed.score_stdev),
        "pv": analyzed.variation,
    });
    if let Some(original) = analyzed.mirror_of {
        info["isSymmetryOf"] = json!(original);
    }
    if includes.pv_visits {
        info["pvVisits"] = json!(analyzed.variation_visits);
        info["pvEdgeVisits"] = json!(analyzed.variation_edge_visits());
    }
    if includes.no_result {
        info["noResultValue"] = real(analyzed.no_result);
    }
    add_grid(&mut info, "ownership", &analyzed.ownership);
    add_grid(&mut info, "ownershipStdev", &analyzed.ownership_stdev);
    info
}

fn root_info(analysis: &Analysis) -> Value {
    let raw = &analysis.raw;
    let errors = raw.errors.unwrap_or(RawErrors::UNKNOWN);
    json!({
        "currentPlayer": analysis.mover.letter(),
        "visits": analysis.visits,
        "weight": real(analysis.weight),
        "winrate": real(analysis.win_rate),
        "utility": real(analysis.utility),
        "scoreLead": real(analysis.lead),
        "scoreSelfplay": real(analysis.score_mean),
        "scoreStdev": real(analysis.score_stdev),
        "rawWinrate": real(raw.win_rate()),
        "rawLead": real(raw.lead),
        "rawScoreSelfplay": real(raw.score_mean),
        "rawScoreSelfplayStdev": real(raw.score_stdev),
        "rawNoResultProb": real(raw.no_result),
        "rawStWrError": real(errors.value),
        "rawStScoreError": real(errors.score),
        "rawVarTimeLeft": real(errors.time_left),
    })
}

fn add_human_values(root_info: &mut Value, values: &RawValues) {
    let errors = values.errors.unwrap_or(RawErrors::UNKNOWN);
    root_info["humanWinrate"] = real(values.win_rate());
    root_info["humanScoreMean"] = real(values.score_mean);
    root_info["humanScoreStdev"] = real(values.score_stdev);
    // The network's error is that of a value from -1 to 1, and a win rate has half that range.
    root_info["humanStWrError"] = real(0.5 * errors.value);
    root_info["humanStScoreError"] = real(errors.score);
}

/// With only the digits that a 32-bit float has, and never `null`.
fn real(value: f32) -> Value {
    if !value.is_finite() {
        return json!(0.0);
    }
    // A cast would turn 0.1 into 0.10000000149011612.
    let shortest: f64 = value.to_string().parse().unwrap_or(0.0);
    json!(shortest)
}

/// A grid that was not asked for is empty, and is left out.
fn add_grid(object: &mut Value, key: &str, grid: &[f32]) {
    if !grid.is_empty() {
        let round = |&value: &f32| (f64::from(value) * GRID_PARTS).round() / GRID_PARTS;
        object[key] = grid.iter().map(round).collect();
    }
}

/// In reading order, with the pass last.
fn policy_array(policy: &[(Move, f32)], size: Size) -> Value {
    size.spread(policy, ILLEGAL).into_iter().map(real).collect()
}
