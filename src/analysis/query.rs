//! A query: a game, the turns of it to search, and what to say of each.
//!
//! The first field that is wrong refuses the query. One that is unknown only gets a warning.

use std::time::Duration;

use serde_json::Value;

use super::fields::{Complaint, Fields};
use super::game::QueriedGame;
use super::values::{Checked, color, count, integer, list, point, real};
use crate::board::{Color, Size};
use crate::katago::{Config, MAX_PV_LEN, MAX_RESTRICTIONS, Unused, setting_text};
use crate::search::Restriction;

const MAX_RESTRICTION_DEPTH: usize = 1_000_000_000;
const MAX_PRIORITY: i64 = (1 << 62) - 1;
/// KataGo's way of saying that there is no limit.
const MAX_VISITS: i64 = 1 << 50;

pub(super) struct AnalysisQuery {
    pub id: String,
    pub game: QueriedGame,
    /// In order, and each once.
    pub turns: Vec<QueriedTurn>,
    /// The server's, with this query's changes.
    pub config: Config,
    pub restrictions: Vec<Restriction>,
    pub includes: Includes,
    /// From the start of a turn's search to its first report, and from each report to the next.
    pub first_report: Option<Duration>,
    pub report_interval: Option<Duration>,
    pub warnings: Vec<Complaint>,
}

#[derive(Clone, Copy)]
pub(super) struct QueriedTurn {
    /// The number of moves played.
    pub number: usize,
    /// The highest is searched first.
    pub priority: i64,
}

/// The optional parts of a result.
pub(super) struct Includes {
    pub policy: bool,
    pub ownership: bool,
    pub ownership_stdev: bool,
    pub moves_ownership: bool,
    pub moves_ownership_stdev: bool,
    pub pv_visits: bool,
    pub no_result: bool,
}

impl AnalysisQuery {
    pub fn read(id: String, mut fields: Fields, defaults: &Config) -> Result<Self, Complaint> {
        let game = QueriedGame::read(&mut fields)?;
        let turns = read_turns(&mut fields, game.last_turn())?;

        let mut config = defaults.clone();
        let override_settings = |value: &Value| override_settings(value, &mut config);
        let unused_settings = fields
            .optional("overrideSettings", override_settings)?
            .unwrap_or_default();
        read_setting_fields(&mut fields, &mut config)?;

        let report_interval = fields.optional("reportDuringSearchEvery", read_seconds)?;
        let first_report = fields.optional("firstReportDuringSearchAfter", read_seconds)?;
        let restrictions = read_restrictions(&mut fields, game.size())?;
        let includes = Includes::read(&mut fields)?;

        let mut warnings = Vec::new();
        if !unused_settings.is_empty() {
            let reports: Vec<String> = unused_settings.iter().map(Unused::to_string).collect();
            warnings.push(Complaint::new("overrideSettings", reports.join("; ")));
        }
        // The config's own profile was reported at the start.
        if let Some(message) = config.profile_warning()
            && defaults.profile_warning().as_ref() != Some(&message)
        {
            warnings.push(Complaint::new("overrideSettings", message));
        }
        if config.warns_of_unused_fields {
            for field in fields.unread_names() {
                let message = "Unexpected or unused field; is it misspelt?";
                warnings.push(Complaint::new(field, message));
            }
        }

        Ok(Self {
            id,
            game,
            turns,
            config,
            restrictions,
            includes,
            first_report: first_report.or(report_interval),
            report_interval,
            warnings,
        })
    }
}

impl Includes {
    fn read(fields: &mut Fields) -> Result<Self, Complaint> {
        Ok(Self {
            policy: fields.flag("includePolicy")?,
            ownership: fields.flag("includeOwnership")?,
            ownership_stdev: fields.flag("includeOwnershipStdev")?,
            moves_ownership: fields.flag("includeMovesOwnership")?,
            moves_ownership_stdev: fields.flag("includeMovesOwnershipStdev")?,
            pv_visits: fields.flag("includePVVisits")?,
            no_result: fields.flag("includeNoResultValue")?,
        })
    }
}

fn read_seconds(value: &Value) -> Checked<Duration> {
    real(value, 0.001..=1e6).map(Duration::from_secs_f64)
}

/// Without `analyzeTurns`, only the last position is searched.
fn read_turns(fields: &mut Fields, last_turn: usize) -> Result<Vec<QueriedTurn>, Complaint> {
    let read_number = |value: &Value| count(value, 0..=last_turn);
    let read_priority = |value: &Value| integer(value, -MAX_PRIORITY..=MAX_PRIORITY);
    let numbers = fields.optional("analyzeTurns", |value| list(value, read_number))?;
    let common_priority = fields.optional("priority", read_priority)?;
    let priorities = fields.optional("priorities", |value| list(value, read_priority))?;

    if numbers.as_ref().is_some_and(Vec::is_empty) {
        let message = "Must list at least one turn, or be left out for the last";
        return Err(Complaint::new("analyzeTurns", message));
    }
    if let Some(priorities) = &priorities {
        if common_priority.is_some() {
            let message = "Cannot be given together with priority";
            return Err(Complaint::new("priorities", message));
        }
        if numbers.as_ref().map(Vec::len) != Some(priorities.len()) {
            let message = "Needs analyzeTurns, and one entry for each of its entries";
            return Err(Complaint::new("priorities", message));
        }
    }

    let numbers = numbers.unwrap_or(vec![last_turn]);
    let priorities = priorities.unwrap_or(vec![common_priority.unwrap_or(0); numbers.len()]);
    let mut turns = Vec::new();
    for (number, priority) in numbers.into_iter().zip(priorities) {
        turns.push(QueriedTurn { number, priority });
    }
    // A turn that is listed twice keeps its first priority.
    turns.sort_by_key(|turn| turn.number);
    turns.dedup_by_key(|turn| turn.number);
    Ok(turns)
}

/// Returns those that have no effect, for a warning.
fn override_settings(value: &Value, config: &mut Config) -> Checked<Vec<Unused>> {
    let mut unused = Vec::new();
    for (name, value) in value.as_object().ok_or("Must be an object")? {
        let outcome = Unused::if_unknown(config.set_live(name, &setting_text(value)));
        unused.extend(outcome.map_err(|cause| cause.to_string())?);
    }
    Ok(unused)
}

/// The settings that are fields of the query itself. They win over `overrideSettings`.
fn read_setting_fields(fields: &mut Fields, config: &mut Config) -> Result<(), Complaint> {
    if let Some(visits) = fields.optional("maxVisits", |value| integer(value, 1..=MAX_VISITS))? {
        // More than any search could reach is no limit.
        config.max_visits = u32::try_from(visits).ok();
    }
    if let Some(length) = fields.optional("analysisPVLen", |value| {
        count(value, 1..=MAX_PV_LEN as usize)
    })? {
        config.pv_len = length as u32;
    }
    let read_reduction = |value: &Value| real(value, 0.0..=2.0);
    if let Some(reduction) = fields.optional("rootFpuReductionMax", read_reduction)? {
        config.search.root_fpu_reduction_max = reduction as f32;
    }
    let read_temperature = |value: &Value| real(value, 0.01..=100.0);
    if let Some(temperature) = fields.optional("rootPolicyTemperature", read_temperature)? {
        config.search.root_policy_temperature = temperature as f32;
        config.search.root_policy_temperature_early = None;
    }
    Ok(())
}

fn read_restrictions(fields: &mut Fields, size: Size) -> Result<Vec<Restriction>, Complaint> {
    let avoided = fields.optional("avoidMoves", |value| read_move_lists(value, size))?;
    let allowed = fields.optional("allowMoves", |value| read_move_lists(value, size))?;
    let Some(allowed) = allowed else {
        return Ok(avoided.unwrap_or_default());
    };
    if avoided.is_some() {
        let message = "Cannot be given together with avoidMoves";
        return Err(Complaint::new("allowMoves", message));
    }
    for color in Color::BOTH {
        if allowed.iter().filter(|entry| entry.color == color).count() > 1 {
            let message = "May have one entry for each player";
            return Err(Complaint::new("allowMoves", message));
        }
    }
    // To allow some moves is to avoid all the others.
    let avoid_others = |entry: Restriction| entry.inverted(size);
    Ok(allowed.into_iter().map(avoid_others).collect())
}

/// Each entry as a restriction that avoids its moves.
fn read_move_lists(value: &Value, size: Size) -> Checked<Vec<Restriction>> {
    let entries = list(value, |entry| read_move_list(entry, size))?;
    if entries.len() > MAX_RESTRICTIONS {
        return Err(format!("May have at most {MAX_RESTRICTIONS} entries"));
    }
    Ok(entries)
}

fn read_move_list(entry: &Value, size: Size) -> Checked<Restriction> {
    const INCOMPLETE: &str = "Each entry needs player, moves and untilDepth";
    let field = |name: &str| entry.get(name).ok_or(INCOMPLETE);
    let moves = list(field("moves")?, |value| point(value, size))?;
    let depth = count(field("untilDepth")?, 1..=MAX_RESTRICTION_DEPTH)
        .map_err(|cause| format!("untilDepth: {cause}"))?;
    let player = color(field("player")?)?;
    Ok(Restriction::avoiding(player, &moves, depth))
}
