//! The bot as a teacher: hints, analysis, reviews and life and death.

use std::num::NonZeroU32;
use std::ops::Range;

use go_gtp::board::{ByColor, Color, Vertex};
use go_gtp::bot::{Bot, Control};
use go_gtp::game::{Game, Settings};
use go_gtp::play::{Action, Refusal, Table};
use go_gtp::report::{
    AdviceOptions, PositionError, PositionOptions, PositionReport, ProblemSet, ReviewReport,
    SolutionReport,
};
use go_gtp::review::{Review, ReviewOptions, check_reviewable};
use go_gtp::sgf::Record;
use go_gtp::solve::{SolveError, SolveOptions};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::source::Source;
use super::within;
use crate::arguments::answer;
use crate::failure::{Failure, Outcome};
use crate::warnings;

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimeLimit {
    time_ms: Option<u64>,
}

pub fn hint(bot: &Bot, game: Game, limit: TimeLimit, control: Control<'_>) -> Outcome<String> {
    ask_at_table(bot, game, Action::Hint, within(control, limit.time_ms))
}

pub fn estimate(bot: &Bot, game: Game, limit: TimeLimit, control: Control<'_>) -> Outcome<String> {
    ask_at_table(bot, game, Action::Estimate, within(control, limit.time_ms))
}

/// What `go-gtp play` would tell the player whose turn it is.
fn ask_at_table(bot: &Bot, game: Game, action: Action, control: Control<'_>) -> Outcome<String> {
    let person = game.turn();
    let mut table = Table::new(game, bot.sibling(), person);
    let events = table
        .act_with(action, control)
        .map_err(|cause| match cause {
            Refusal::Rules(refusal) => refusal.into(),
            other => Failure::new("stopped", other),
        })?;
    answer(events.first())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AnalysisRequest {
    played: Option<usize>,
    to_move: Option<Color>,
    visits: Option<NonZeroU32>,
    top: Option<usize>,
    time_ms: Option<u64>,
}

pub fn analyze(
    bot: &Bot,
    source: &Source,
    asked: &AnalysisRequest,
    control: Control<'_>,
) -> Outcome<String> {
    let record = source.record();
    let mut position = PositionOptions::default();
    position.to_move = asked.to_move;
    position.played = asked.played;
    if let Source::Log(_) = source {
        // The moves of a game are never a problem's answer.
        position.played = asked.played.or(Some(record.move_count()));
    }
    let mut report = PositionReport::new(&record, &position).map_err(|cause| match cause {
        PositionError::Record(cause) => cause.into(),
        other => Failure::bad_argument(other),
    })?;

    let mut effort = AdviceOptions::default();
    effort.visits = asked.visits.map(NonZeroU32::get);
    effort.moves = asked.top.unwrap_or(effort.moves);
    report.advise(bot, &effort, within(control, asked.time_ms))?;
    answer(with_warnings(report, source))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReviewRequest {
    visits: Option<NonZeroU32>,
    top: Option<usize>,
    color: Option<Color>,
    /// The numbers of the first and the last move.
    moves: Option<[usize; 2]>,
    time_ms: Option<u64>,
    #[serde(default)]
    include: Vec<ReviewFormat>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum ReviewFormat {
    Sgf,
    Html,
    Viewer,
    Problems,
}

pub fn review(
    bot: &Bot,
    source: &Source,
    asked: &ReviewRequest,
    control: Control<'_>,
) -> Outcome<String> {
    let record = source.record();
    let game = record.to_game(Settings::default())?;
    check_reviewable(game.moves().count()).map_err(|cause| Failure::new("bad-record", cause))?;

    let mut options = ReviewOptions::default();
    options.visits = asked.visits.map(NonZeroU32::get);
    options.mistakes = asked.top.unwrap_or(options.mistakes);
    options.color = asked.color;
    options.ranks = ByColor::from_fn(|color| game.player(color).rank.parse().ok());
    if let Some(numbers) = asked.moves {
        options.moves = move_indices(numbers, &record, &game)?;
    }
    let review = Review::with_control(bot, &game, &options, within(control, asked.time_ms))?;

    let report = ReviewReport::new(&record, &review).expect("the game is the record's");
    let mut findings = with_warnings(&report, source);
    for format in &asked.include {
        let (key, value) = match format {
            ReviewFormat::Sgf => ("sgf", report.sgf().into()),
            ReviewFormat::Html => ("html", report.html().into()),
            ReviewFormat::Viewer => ("viewer", report.viewer_data()),
            ReviewFormat::Problems => ("problems", problems(&record, &review, asked.color)),
        };
        findings[key] = value;
    }
    answer(findings)
}

/// A record also numbers the moves that only place a handicap.
fn move_indices([first, last]: [usize; 2], record: &Record, game: &Game) -> Outcome<Range<usize>> {
    let count = record.move_count();
    if first == 0 || first > last.min(count) {
        let cause = format!("moves: {first} to {last} is no part of moves 1 to {count}");
        return Err(Failure::bad_argument(cause));
    }
    let handicap_moves = count.saturating_sub(game.moves().count());
    Ok((first - 1).saturating_sub(handicap_moves)..last.saturating_sub(handicap_moves))
}

fn problems(record: &Record, review: &Review, color: Option<Color>) -> Value {
    let mut problems = ProblemSet::default();
    let outcome = problems.add(record, review, color, "a review");
    outcome.expect("the game is the record's");
    json!(problems.record().map(Record::to_string))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SolveRequest {
    target: Option<Vertex>,
    to_move: Option<Color>,
    nodes: Option<u64>,
    time_ms: Option<u64>,
    #[serde(default)]
    include: Vec<SolutionFormat>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SolutionFormat {
    Sgf,
    Svg,
}

pub fn solve(
    bot: &Bot,
    source: &Source,
    asked: &SolveRequest,
    control: Control<'_>,
) -> Outcome<String> {
    let (game, stated_turn) = match source {
        Source::Log(_) => (source.game()?, None),
        Source::Record(record) => {
            let problem = record.to_problem(Settings::default())?;
            (problem.game, problem.to_move)
        }
    };
    let to_move = asked.to_move.or(stated_turn).unwrap_or(game.turn());
    let mut options = SolveOptions::default();
    options.target = asked.target;
    options.nodes = asked.nodes.unwrap_or(options.nodes);
    let solution = bot.solve_with(&game, to_move, &options, within(control, asked.time_ms));
    let solution = solution.map_err(|cause| match cause {
        SolveError::NoStone(_) => Failure::new("no-stone", cause),
        _ => Failure::new("no-problem", cause),
    })?;

    let report = SolutionReport::new(&solution);
    let mut findings = with_warnings(report, source);
    findings["move_number"] = game.moves().count().into();
    for format in &asked.include {
        match format {
            SolutionFormat::Sgf => findings["sgf"] = report.sgf().into(),
            SolutionFormat::Svg => findings["svg"] = report.svg().into(),
        }
    }
    answer(findings)
}

fn with_warnings(report: impl Serialize, source: &Source) -> Value {
    let mut findings = json!(report);
    findings["warnings"] = warnings::of(&source.record()).into();
    findings
}
