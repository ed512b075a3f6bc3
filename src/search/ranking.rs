//! Which move a search recommends.
//!
//! The most visited move is a safe choice, but lags behind what the search has just found. The move
//! with the best utility may owe it to a few lucky evaluations. The *play selection value* is a
//! compromise. It starts as each move's weight, and then:
//!
//! 1. The move with the most weight, near enough, is the *reference* ([`reference_standing`]).
//! 2. Every other move loses the weight that it got only by exploration ([`discount_exploration`]).
//! 3. A move is *well searched* if it still has `minVisitPropForLCB` of the reference's weight. The
//!    well searched move with the best lower confidence bound (LCB) on its utility is raised to the
//!    top ([`promote_best_lcb`]).
//!
//! So the first move is that of step 3. The values of the others matter to a player who draws among
//! them, and for the order of an analysis.
//!
//! This follows `getPlaySelectionValues` in KataGo's `cpp/search/searchresults.cpp`.

use std::cmp::Ordering;

use super::candidate::Candidate;
use super::params::SearchParams;
use super::select::exploration_scale;
use super::tree::{Node, ROOT, Tree};

/// In the choice of the reference, a prior of 1 is worth this much weight.
const PRIOR_AS_WEIGHT: f32 = 2.0;
/// Damps a promotion, whose factor can only approach the inverse square of this: 25.
const PROMOTION_DAMPING: f32 = 0.2;
/// Trimming takes at most this share of the highest value from any move.
const MOST_TRIMMED_SHARE: f32 = 1.0 / 64.0;

/// The root's children with their play selection values, the best first.
pub(super) fn ranked_candidates(tree: &Tree, params: &SearchParams) -> Vec<Candidate> {
    let root = &tree[ROOT];
    let mut candidates: Vec<Candidate> = root
        .edges
        .iter()
        .map(|edge| Candidate::of_edge(tree, edge, params))
        .collect();
    let reference = candidates
        .iter()
        .max_by(|a, b| reference_standing(a).total_cmp(&reference_standing(b)));
    let Some(&reference) = reference else {
        return candidates;
    };
    if reference.edge_visits == 0 {
        // Every visit was weightless, so the search has no opinion of its own.
        for candidate in &mut candidates {
            candidate.play_selection_value = candidate.prior;
        }
    } else {
        discount_exploration(&mut candidates, &reference, root, params);
        if params.uses_lcb {
            promote_best_lcb(&mut candidates, &reference, params);
        }
        trim(&mut candidates, params);
    }
    candidates.sort_by(best_first);
    candidates
}

/// A move's weight without one average visit, which any move may get, and with a little for its
/// prior. In a search of very few visits the prior thus decides.
fn reference_standing(candidate: &Candidate) -> f32 {
    let weight_of_later_visits =
        candidate.edge_weight * (1.0 - 1.0 / candidate.edge_visits.max(1) as f32);
    weight_of_later_visits + PRIOR_AS_WEIGHT * candidate.prior
}

/// Cuts each move down to the weight that it deserved in hindsight.
///
/// The descent compares moves by `utility + exploration · prior / (1 + weight)`. Had a move's final
/// utility been known from the start, it would have been visited only until that fell to the
/// reference's.
fn discount_exploration(
    candidates: &mut [Candidate],
    reference: &Candidate,
    root: &Node,
    params: &SearchParams,
) {
    let total_weight = candidates
        .iter()
        .map(|candidate| candidate.edge_weight)
        .sum();
    let exploration = exploration_scale(root, total_weight, params);
    let to_beat = reference.utility + exploration * reference.prior / (1.0 + reference.edge_weight);
    for candidate in candidates {
        // A move whose utility alone beats the reference would deserve any weight.
        if candidate.node != reference.node && candidate.utility < to_beat {
            let shortfall = to_beat - candidate.utility;
            let deserved = (exploration * candidate.prior / shortfall - 1.0).max(0.0);
            candidate.play_selection_value = candidate.edge_weight.min(deserved).ceil();
        }
    }
}

/// Raises the well searched move with the best lower bound above all moves whose bounds are worse.
fn promote_best_lcb(candidates: &mut [Candidate], reference: &Candidate, params: &SearchParams) {
    let well_searched = params.min_visit_prop_for_lcb * reference.edge_weight;
    let best = candidates
        .iter()
        .enumerate()
        .filter(|(_, candidate)| candidate.play_selection_value >= well_searched)
        .max_by(|(_, a), (_, b)| a.utility_lcb.total_cmp(&b.utility_lcb));
    let Some((index, best)) = best else {
        return;
    };
    // The best move is among its own rivals, so its value never falls.
    let promoted = candidates
        .iter()
        .map(|rival| value_to_outrank(rival, best.utility_lcb))
        .fold(0.0, f32::max);
    candidates[index].play_selection_value = promoted;
}

/// The value that a move with this lower bound deserves beside `rival`; 0 if its bound is worse.
///
/// The rival's radius would have to be some factor wider to account for the gap between the bounds.
/// A radius shrinks with the square root of the weight, so the gap is worth that factor squared.
fn value_to_outrank(rival: &Candidate, utility_lcb: f32) -> f32 {
    let gap = utility_lcb - rival.utility_lcb;
    if gap < 0.0 {
        return 0.0;
    }
    let factor = (rival.lcb_radius + gap) / (rival.lcb_radius + PROMOTION_DAMPING * gap);
    rival.play_selection_value * factor * factor
}

/// Keeps a hot draw from taking a move that was barely looked at.
fn trim(candidates: &mut [Candidate], params: &SearchParams) {
    let values = candidates
        .iter()
        .map(|candidate| candidate.play_selection_value);
    let most_trimmed = values.fold(0.0, f32::max) * MOST_TRIMMED_SHARE;
    let least_kept = params.chosen_move_prune.min(most_trimmed);
    let subtracted = params.chosen_move_subtract.min(most_trimmed);
    for candidate in candidates {
        let value = &mut candidate.play_selection_value;
        *value = if *value < least_kept {
            0.0
        } else {
            (*value - subtracted).max(0.0)
        };
    }
}

pub(super) fn best_first(a: &Candidate, b: &Candidate) -> Ordering {
    b.play_selection_value
        .total_cmp(&a.play_selection_value)
        .then(b.visits.cmp(&a.visits))
        .then(b.prior.total_cmp(&a.prior))
}
