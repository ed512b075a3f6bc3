//! The network's outputs for one position, in KataGo's layout. All figures are for White.

use std::ops::Range;

use crate::board::{Color, Size, join};
use crate::bot::Rank;
use crate::gtp::call::{Call, Failure, Reply, SYNTAX};
use crate::gtp::session::Session;
use crate::net::{Position, Query, Viewing};
use crate::search::{RawEvaluation, SearchParams};

/// The board's rotations and reflections.
const SYMMETRIES: Range<u8> = 0..8;
/// Stands for the prior of a move that cannot be played.
const ILLEGAL: f32 = -1.0;

/// `kata-raw-nn [COLOUR] SYMMETRY [OPTIMISM]`
pub fn raw_nn(session: &mut Session, call: &mut Call<'_>) -> Reply {
    let queries = read_queries(session, call)?;
    let optimism = call.last_or(SearchParams::default().root_policy_optimism)?;
    if !(0.0..=1.0).contains(&optimism) {
        return Err(SYNTAX);
    }
    let profile = session.config.main_profile();
    let outputs = session
        .bot
        .scheduler()
        .evaluate_raw_as(&queries, optimism, profile);
    Ok(describe_all(&queries, &outputs))
}

/// `kata-raw-human-nn [COLOUR] SYMMETRY`
pub fn raw_human_nn(session: &mut Session, call: &mut Call<'_>) -> Reply {
    let queries = read_queries(session, call)?;
    call.end()?;
    let profile_of_rank = session.bot.rank().map(Rank::profile);
    let Some(profile) = session.config.profile().or(profile_of_rank) else {
        return Err(Failure::fixed("set humanSLProfile or a rank first"));
    };
    let outputs = session.bot.scheduler().evaluate_as_human(&queries, profile);
    Ok(describe_all(&queries, &outputs))
}

/// One query for each symmetry that is asked for.
fn read_queries(session: &Session, call: &mut Call<'_>) -> Result<Vec<Query>, Failure> {
    let mover = call.optional().unwrap_or(session.game.turn());
    let symmetries = read_symmetries(call.word()?).ok_or(SYNTAX)?;
    let position = Position::of_game(&session.game, mover);
    let query = |symmetry| Query {
        position: position.clone(),
        viewing: Viewing {
            symmetry,
            ..Viewing::default()
        },
    };
    Ok(symmetries.map(query).collect())
}

fn read_symmetries(word: &str) -> Option<Range<u8>> {
    if word == "all" {
        return Some(SYMMETRIES);
    }
    let symmetry = word.parse().ok()?;
    SYMMETRIES
        .contains(&symmetry)
        .then(|| symmetry..symmetry + 1)
}

fn describe_all(queries: &[Query], outputs: &[RawEvaluation]) -> String {
    let mut blocks = Vec::new();
    for (query, output) in queries.iter().zip(outputs) {
        blocks.push(describe(query, output));
    }
    blocks.join("\n")
}

fn describe(query: &Query, output: &RawEvaluation) -> String {
    let size = query.position.size();
    let mover = query.position.mover();
    let values = output.values;

    // The network speaks for the mover.
    let for_white = -mover.sign();
    let (white_win, white_loss) = match mover {
        Color::White => (values.win, values.loss),
        Color::Black => (values.loss, values.win),
    };
    let [time_left, value_error, score_error] = values.errors_as_reported();

    // The pass comes after the points.
    let priors = size.spread(&output.policy, ILLEGAL);
    let policy: Vec<String> = priors.into_iter().map(prior_cell).collect();
    let owner_cell = |owner: &f32| format!("{:10.7}", for_white * owner);
    let ownership: Vec<String> = output.ownership.iter().map(owner_cell).collect();

    let lines = [
        format!("symmetry {}", query.viewing.symmetry),
        format!("whiteWin {white_win:.6}"),
        format!("whiteLoss {white_loss:.6}"),
        format!("noResult {:.6}", values.no_result),
        format!("whiteLead {:.3}", for_white * values.lead),
        format!("whiteScoreSelfplay {:.3}", for_white * values.score_mean),
        format!("whiteScoreSelfplaySq {:.3}", values.score_square),
        format!("varTimeLeft {time_left:.3}"),
        format!("shorttermWinlossError {value_error:.3}"),
        format!("shorttermScoreError {score_error:.3}"),
        format!("policy\n{}", grid(&policy, size)),
        format!("policyPass {}", policy[size.area()]),
        format!("whiteOwnership\n{}", grid(&ownership, size)),
    ];
    lines.join("\n")
}

fn prior_cell(prior: f32) -> String {
    if prior < 0.0 {
        format!("{:>8}", "NAN")
    } else {
        format!("{prior:.6}")
    }
}

/// A line for each row of the board.
fn grid(cells: &[String], size: Size) -> String {
    let rows: Vec<String> = cells[..size.area()]
        .chunks(size.width())
        .map(join)
        .collect();
    rows.join("\n")
}
