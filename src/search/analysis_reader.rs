//! Reads an [`Analysis`] from a search, in as much [`Detail`] as is wanted.
//!
//! On a symmetric board the search tries only one of the moves that mirror each other. The others
//! can be listed all the same: each gets the searched move's figures, with the line of play and the
//! grids turned by the symmetry that leads from the one move to the other.

use super::analysis::{Analysis, AnalyzedMove, RawErrors, RawValues};
use super::candidate::Candidate;
use super::playouts::Search;
use super::tree::Node;
use crate::board::{Color, IDENTITY, Move, Size};
use crate::net::Values;

/// How much of a search is to be read.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Detail {
    pub max_moves: usize,
    /// The most moves in a variation, with its first.
    pub variation_length: usize,
    pub lists_mirror_images: bool,
    pub position_grids: Grids,
    pub move_grids: Grids,
}

/// Which grids are wanted. Each costs a walk over the tree.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Grids {
    pub ownership: bool,
    pub ownership_stdev: bool,
}

impl Detail {
    /// Every move with its mirror images, and no grids.
    pub fn with_variations(variation_length: usize) -> Self {
        Self {
            max_moves: usize::MAX,
            variation_length,
            lists_mirror_images: true,
            position_grids: Grids::default(),
            move_grids: Grids::default(),
        }
    }
}

impl Analysis {
    /// In the mover's view.
    pub(crate) fn of(search: &Search, detail: Detail) -> Self {
        let root = search.report().summary();
        let reader = Reader {
            search,
            candidate: root,
            symmetry: IDENTITY,
        };
        Self {
            mover: search.position().mover(),
            view: search.position().mover(),
            visits: search.visits(),
            weight: root.weight,
            win_rate: root.win_rate,
            lead: root.lead,
            utility: root.utility,
            score_mean: root.score_mean,
            score_stdev: root.score_stdev,
            ownership: reader.ownership(detail.position_grids),
            ownership_stdev: reader.ownership_stdev(detail.position_grids),
            raw: raw_values(&search.root_evaluation().values),
            moves: list_moves(search, detail),
        }
    }
}

impl Search {
    /// What the human-style network makes of the root, from the view of `view`.
    pub fn human_values(&self, view: Color) -> Option<RawValues> {
        let mut values = raw_values(&self.root_evaluation().human.as_ref()?.values);
        if view != self.position().mover() {
            values.change_sides();
        }
        Some(values)
    }
}

fn raw_values(values: &Values) -> RawValues {
    RawValues {
        win: values.win,
        loss: values.loss,
        no_result: values.no_result,
        lead: values.lead,
        score_mean: values.score_mean,
        score_stdev: values.score_stdev(),
        errors: values.errors.map(|errors| RawErrors {
            value: errors.value,
            score: errors.score,
            time_left: errors.time_left,
        }),
    }
}

/// The best first, each followed by its mirror images.
fn list_moves(search: &Search, detail: Detail) -> Vec<AnalyzedMove> {
    let report = search.report();
    let mut moves = Vec::new();
    for candidate in report.candidates() {
        let symmetries = if detail.lists_mirror_images {
            report.mirrors(candidate.choice)
        } else {
            vec![IDENTITY]
        };
        for symmetry in symmetries {
            let reader = Reader {
                search,
                candidate,
                symmetry,
            };
            moves.push(reader.analyzed_move(detail));
            if moves.len() >= detail.max_moves {
                return moves;
            }
        }
    }
    if moves.is_empty() {
        let reader = Reader {
            search,
            candidate: report.best(),
            symmetry: IDENTITY,
        };
        moves.push(AnalyzedMove {
            visits: 0,
            weight: 0.0,
            play_selection_value: 0.0,
            variation_visits: vec![0],
            ..reader.analyzed_move(detail)
        });
    }
    moves
}

/// Reads the tree under one candidate, as it looks through a symmetry of the board.
struct Reader<'a> {
    search: &'a Search,
    candidate: Candidate,
    symmetry: u8,
}

impl Reader<'_> {
    fn analyzed_move(&self, detail: Detail) -> AnalyzedMove {
        let candidate = &self.candidate;
        let choice = self.mirrored_move(candidate.choice);
        let line = self.search.report().variation(candidate);
        let (variation, nodes): (Vec<Move>, Vec<&Node>) = line
            .take(detail.variation_length)
            .map(|(step, node)| (self.mirrored_move(step), node))
            .unzip();
        let mut weightless_visits: Vec<u32> =
            nodes.iter().map(|node| node.weightless_visits).collect();
        if weightless_visits.iter().all(|&visits| visits == 0) {
            weightless_visits.clear();
        }
        AnalyzedMove {
            choice,
            mirror_of: (self.symmetry != IDENTITY).then_some(candidate.choice),
            visits: candidate.visits,
            weight: candidate.weight,
            // The candidate's own prior is scaled up where other moves are barred.
            prior: self.search.root_evaluation().prior(choice),
            play_selection_value: candidate.play_selection_value,
            win_rate: candidate.win_rate,
            win_rate_lcb: candidate.win_rate_lcb,
            lead: candidate.lead,
            utility: candidate.utility,
            utility_lcb: candidate.utility_lcb,
            score_mean: candidate.score_mean,
            score_stdev: candidate.score_stdev,
            no_result: candidate.no_result,
            variation,
            variation_visits: nodes.iter().map(|node| node.visits).collect(),
            weightless_visits,
            ownership: self.ownership(detail.move_grids),
            ownership_stdev: self.ownership_stdev(detail.move_grids),
        }
    }

    fn ownership(&self, wanted: Grids) -> Vec<f32> {
        if !wanted.ownership {
            return Vec::new();
        }
        self.mirrored_grid(self.search.report().ownership(&self.candidate))
    }

    fn ownership_stdev(&self, wanted: Grids) -> Vec<f32> {
        if !wanted.ownership_stdev {
            return Vec::new();
        }
        self.mirrored_grid(self.search.report().ownership_stdev(&self.candidate))
    }

    fn size(&self) -> Size {
        self.search.position().size()
    }

    fn mirrored_move(&self, choice: Move) -> Move {
        match choice {
            Move::Play(vertex) => Move::Play(vertex.transformed(self.size(), self.symmetry)),
            Move::Pass => Move::Pass,
        }
    }

    fn mirrored_grid(&self, grid: Vec<f32>) -> Vec<f32> {
        if self.symmetry == IDENTITY {
            return grid;
        }
        let size = self.size();
        let mut mirrored = vec![0.0; grid.len()];
        for (vertex, value) in size.vertices().zip(grid) {
            mirrored[size.index_of(vertex.transformed(size, self.symmetry))] = value;
        }
        mirrored
    }
}
