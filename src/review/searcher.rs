//! Searches a review's positions, each within its share of the time.

use super::findings::ReviewedPosition;
use super::pacing::Pacer;
use super::plan::Look;
use crate::board::{Color, mix};
use crate::bot::Cancelled;
use crate::net::Position;
use crate::platform;
use crate::search::{Analysis, Detail, Limits, Scheduler, Search, SearchOptions};

const VARIATION_LENGTH: usize = 8;
/// Searches run side by side, so that even their first batches keep the threads busy.
const SIDE_BY_SIDE: usize = 8;
/// Searches of more visits than this, or on a time limit, run alone: their trees may be large.
const SIDE_BY_SIDE_VISITS: u32 = 10_000;
/// Mixed into the seed, which decides the symmetry that each position is seen under.
const INDEPENDENT_SEED: u64 = 1;

pub(super) struct Searcher<'a> {
    pub scheduler: Scheduler,
    pub options: SearchOptions,
    pub pacer: Pacer<'a>,
}

impl Searcher<'_> {
    /// The network's own evaluation of each position, whatever the deadline.
    pub fn glance(
        &mut self,
        positions: impl Iterator<Item = Position>,
    ) -> Result<Vec<ReviewedPosition>, Cancelled> {
        let mut glanced = Vec::new();
        for group in in_groups(positions, SIDE_BY_SIDE) {
            let searches = self
                .scheduler
                .search_all(group, &self.options, Limits::visits(1));
            self.pacer.advance(searches.len() as u64)?;
            glanced.extend(searches.iter().map(reviewed_position));
        }
        Ok(glanced)
    }

    /// Searches the positions in order, and takes their work off the plan. If the time runs out,
    /// the last ones are missing from the result.
    pub fn look(
        &mut self,
        positions: impl IntoIterator<Item = Position>,
        look: Look,
    ) -> Result<Vec<ReviewedPosition>, Cancelled> {
        let runs_alone = look.time.is_some() || look.visits > SIDE_BY_SIDE_VISITS;
        let group_size = if runs_alone { 1 } else { SIDE_BY_SIDE };
        let mut searched = Vec::new();
        for group in in_groups(positions.into_iter(), group_size) {
            let work = look.work(group.len());
            let searches = self.search(group, look);
            self.pacer.advance(work)?;
            searched.extend(searches.iter().map(reviewed_position));
        }
        Ok(searched)
    }

    /// Searches the positions side by side. Once the time is out, it returns no searches.
    fn search(&mut self, positions: Vec<Position>, look: Look) -> Vec<Search> {
        if self.pacer.is_out_of_time() {
            self.pacer.cut_short();
            return Vec::new();
        }
        let mut options = self.options.clone();
        if let Some(noise) = look.root_noise {
            options.wide_root_noise = noise;
        }
        if look.is_independent {
            options.seed = mix(options.seed, INDEPENDENT_SEED);
        }
        let mut limits = match look.time {
            Some(time) => Limits::default().until(platform::now().checked_add(time)),
            None => Limits::visits(look.visits),
        };
        let share_ends = self.pacer.deadline_for(look.work(positions.len()));
        let is_held_to_share = share_ends
            .is_some_and(|share_ends| limits.deadline.is_none_or(|own_end| share_ends < own_end));
        if is_held_to_share {
            limits.deadline = share_ends;
        }

        let searches = self.scheduler.search_all(positions, &options, limits);
        let is_complete = |search: &Search| {
            search.is_full() || limits.visits.is_some_and(|all| search.visits() >= all)
        };
        if is_held_to_share && !searches.iter().all(is_complete) {
            self.pacer.cut_short();
        }
        searches
    }
}

fn in_groups(
    mut positions: impl Iterator<Item = Position>,
    size: usize,
) -> impl Iterator<Item = Vec<Position>> {
    std::iter::from_fn(move || {
        let group: Vec<Position> = positions.by_ref().take(size).collect();
        (!group.is_empty()).then_some(group)
    })
}

fn reviewed_position(search: &Search) -> ReviewedPosition {
    let mut detail = Detail::with_variations(VARIATION_LENGTH);
    detail.position_grids.ownership = true;
    ReviewedPosition {
        board: search.position().board().clone(),
        analysis: Analysis::of(search, detail).seen_by(Color::Black),
    }
}
