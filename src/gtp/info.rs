//! The options of the analysis commands, and their `info` lines.

use std::time::Duration;

use super::call::{Call, Failure, SYNTAX};
use crate::board::{Color, Move, PointSet, Size, join};
use crate::search::{Candidate, Report, Restriction, Search};

/// Without an interval, and with one of 0, reports come this often.
const DEFAULT_INTERVAL: Duration = Duration::from_millis(100);
const MAX_VARIATION: usize = 20;
const MAX_RESTRICTIONS: usize = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Leela,
    Kata,
}

pub(super) struct InfoOptions {
    dialect: Dialect,
    pub color: Option<Color>,
    pub interval: Option<Duration>,
    pub min_moves: usize,
    max_moves: usize,
    ownership: bool,
    moves_ownership: bool,
    variation_visits: bool,
    root_info: bool,
    pub restrictions: Vec<Restriction>,
}

impl InfoOptions {
    pub fn read(call: &mut Call<'_>, dialect: Dialect, size: Size) -> Result<Self, Failure> {
        let hundredths = |count: u32| (count > 0).then(|| Duration::from_millis(10 * u64::from(count)));
        let mut options = Self {
            dialect,
            color: call.optional(),
            interval: call.optional().and_then(hundredths),
            min_moves: 0,
            max_moves: usize::MAX,
            ownership: false,
            moves_ownership: false,
            variation_visits: false,
            root_info: false,
            restrictions: Vec::new(),
        };
        while !call.is_done() {
            match (call.word()?, dialect) {
                ("interval", _) => options.interval = hundredths(call.next()?),
                ("minmoves", _) => options.min_moves = call.next()?,
                ("maxmoves", _) => options.max_moves = call.next::<usize>()?.max(1),
                (kind @ ("avoid" | "allow"), _) if options.restrictions.len() < MAX_RESTRICTIONS => {
                    options.restrictions.push(restriction(call, kind == "allow", size)?);
                }
                ("ownership", Dialect::Kata) => options.ownership = call.next()?,
                ("movesOwnership", Dialect::Kata) => options.moves_ownership = call.next()?,
                ("pvVisits", Dialect::Kata) => options.variation_visits = call.next()?,
                ("rootInfo", Dialect::Kata) => options.root_info = call.next()?,
                _ => return Err(SYNTAX),
            }
        }
        Ok(options)
    }

    pub fn interval_or_default(&self) -> Duration {
        self.interval.unwrap_or(DEFAULT_INTERVAL)
    }

    /// One line with its line feed; empty if no move has been searched yet.
    pub fn line(&self, search: &Search) -> String {
        let (size, report) = (search.position().size(), search.report());
        // A move that mirrors a searched one is shown too, with the same figures.
        let mirrored = |candidate: Candidate| {
            report.mirrors(candidate.choice).into_iter().map(move |symmetry| (candidate, symmetry))
        };
        let shown = report.candidates().into_iter().flat_map(mirrored).take(self.max_moves);
        let mut parts: Vec<String> = shown
            .enumerate()
            .map(|(order, (candidate, symmetry))| self.info(report, size, &candidate, order, symmetry))
            .collect();
        if parts.is_empty() {
            return String::new();
        }
        let root = report.summary();
        if self.root_info {
            parts.push(format!("rootInfo visits {} {}", root.visits, kata_values(&root)));
        }
        if self.ownership {
            parts.push(format!("ownership {}", ownership(report.ownership(&root), size, 0)));
        }
        parts.join(" ") + "\n"
    }

    fn info(&self, report: Report<'_>, size: Size, candidate: &Candidate, order: usize, symmetry: u8) -> String {
        let mirror = |choice: Move| choice.vertex().map_or(choice, |vertex| vertex.transformed(size, symmetry).into());
        let Candidate { visits, prior, win_rate, win_rate_lcb, utility_lcb, .. } = *candidate;
        let figures = match self.dialect {
            Dialect::Leela => {
                let [win_rate, prior, bound] =
                    [win_rate, prior, win_rate_lcb].map(|share| (share * 10_000.0).round() as u32);
                format!("winrate {win_rate} prior {prior} lcb {bound}")
            }
            Dialect::Kata => {
                format!("{} prior {prior:.6} lcb {win_rate_lcb:.6} utilityLcb {utility_lcb:.6}", kata_values(candidate))
            }
        };
        let variation = Vec::from_iter(report.variation(candidate).take(MAX_VARIATION));
        let moves = join(variation.iter().map(|step| mirror(step.0)));
        let mut info =
            format!("info move {} visits {visits} {figures} order {order} pv {moves}", mirror(candidate.choice));
        if self.variation_visits {
            info += &format!(" pvVisits {}", join(variation.iter().map(|step| step.1)));
        }
        if self.moves_ownership {
            info += &format!(" movesOwnership {}", ownership(report.ownership(candidate), size, symmetry));
        }
        info
    }
}

fn kata_values(candidate: &Candidate) -> String {
    let Candidate { utility, win_rate, lead, score_stdev, score_mean, .. } = candidate;
    format!(
        "utility {utility:.6} winrate {win_rate:.6} scoreMean {lead:.3} scoreStdev {score_stdev:.3} scoreLead {lead:.3} scoreSelfplay {score_mean:.3}"
    )
}

fn ownership(owners: Vec<f32>, size: Size, symmetry: u8) -> String {
    let mut mirrored = owners.clone();
    size.vertices()
        .zip(owners)
        .for_each(|(vertex, owner)| mirrored[size.index_of(vertex.transformed(size, symmetry))] = owner);
    join(mirrored.into_iter().map(|owner| format!("{owner:.3}")))
}

fn restriction(call: &mut Call<'_>, allows: bool, size: Size) -> Result<Restriction, Failure> {
    let (color, list, depth) = (call.next()?, call.word()?, call.next()?);
    let (mut listed, mut lists_pass) = (PointSet::EMPTY, false);
    for word in list.split(',').filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("resign")) {
        match word.parse().map_err(|_| SYNTAX)? {
            Move::Pass => lists_pass = true,
            Move::Play(vertex) if size.contains(vertex) => _ = listed.insert(vertex),
            Move::Play(_) => return Err(SYNTAX),
        }
    }
    let barred = if allows { size.vertices().collect::<PointSet>() - listed } else { listed };
    Ok(Restriction { color, barred, bars_pass: lists_pass != allows, depth })
}
