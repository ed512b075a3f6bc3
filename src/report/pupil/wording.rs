//! The sentences that a pupil's text and page share. Names in them are not yet escaped.

use crate::board::Color;
use crate::review::{
    BoardSummary, Direction, FEWEST_GAMES_FOR_A_TREND, KindSummary, Pupil, PupilGame, PupilMistake,
    Stage,
};

const NO_DATE: &str = "no date";
pub(super) const BOARDS_APART: &str =
    "Losses on different boards cannot be compared, so each board has its own figures.";
pub(super) const NO_MISTAKES: &str = "No mistakes are listed.";

/// Such as `1 game` or `2 games`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// How many games, from when, and with which colours.
pub(super) fn extent(pupil: &Pupil) -> String {
    let games = pupil.games();
    let mut dates = games.iter().filter_map(|game| game.date);
    let period = match (dates.next(), dates.next_back()) {
        (Some(first), Some(last)) if first != last => format!(" from {first} to {last}"),
        _ => String::new(),
    };
    let [black, white] =
        Color::BOTH.map(|color| games.iter().filter(|game| game.color == color).count());
    let count = counted(games.len(), "game");
    format!("{count}{period}, {black} as Black and {white} as White.")
}

pub(super) fn rank(pupil: &Pupil) -> String {
    match pupil.rank() {
        Some(estimate) => format!("Played like {estimate}, going by all the games together."),
        None => "The games say too little for an estimate of the rank.".to_owned(),
    }
}

pub(super) fn left_out(pupil: &Pupil) -> Option<String> {
    let counts = pupil.left_out;
    let name = &pupil.name;
    let reasons = [
        (counts.without_player, format!("without {name}")),
        (counts.other_color, "with the other colour".to_owned()),
        (counts.both_colors, format!("with {name} on both sides")),
        (counts.copies, "already counted".to_owned()),
        (counts.without_moves, "with nothing to review".to_owned()),
        (counts.failed, "that could not be reviewed".to_owned()),
    ];
    let parts: Vec<String> = reasons
        .iter()
        .filter(|&&(count, _)| count > 0)
        .map(|(count, reason)| format!("{} {reason}", counted(*count, "game")))
        .collect();
    (!parts.is_empty()).then(|| format!("Left out: {}.", parts.join(", ")))
}

pub(super) fn network(pupil: &Pupil) -> Option<String> {
    let name = pupil.network().filter(|name| !name.is_empty())?;
    Some(format!("Network: {name}."))
}

pub(super) fn board_title(board: &BoardSummary<'_>) -> String {
    let games = counted(board.games.len(), "game");
    format!("{}x{}, {games}", board.size.width(), board.size.height())
}

pub(super) fn losses(board: &BoardSummary<'_>) -> String {
    let of_stage = |stage| Some(format!("{stage} {:.1}", board.mean_loss(Some(stage))?));
    let stages: Vec<String> = Stage::ALL.into_iter().filter_map(of_stage).collect();
    let mean = board.mean_loss(None).unwrap_or(0.0);
    format!("Loses {mean:.1} points a move: {}.", stages.join(", "))
}

pub(super) fn trend(board: &BoardSummary<'_>) -> String {
    let count = board.trend_games.len();
    let Some(trend) = board.trend else {
        if count >= FEWEST_GAMES_FOR_A_TREND {
            return "No trend can be told: the dates do not say which games came first.".to_owned();
        }
        return format!(
            "No trend can be told from fewer than {FEWEST_GAMES_FOR_A_TREND} dated games, not \
             counting very short ones."
        );
    };
    let change = format!(
        "{:.1} points a move in the first {half} games, and {:.1} in the last {half}.",
        trend.earlier,
        trend.later,
        half = trend.half
    );
    match trend.direction {
        Direction::Improving => format!("Improving: {change}"),
        Direction::Worsening => format!("Losing more than before: {change}"),
        Direction::Unclear => {
            format!("No clear trend: the differences between {count} dated games may be chance.")
        }
    }
}

/// The kind of mistake most worth working on; none if no kind recurs.
pub(super) fn habit(board: &BoardSummary<'_>) -> Option<String> {
    let kind = board.kinds.first().filter(|kind| kind.recurs())?;
    Some(format!(
        "Costliest recurring mistake: {}, in {} of the {} games.",
        kind_label(kind),
        kind.games,
        board.games.len()
    ))
}

/// What the table of kinds counts.
pub(super) fn kinds_caption(board: &BoardSummary<'_>) -> String {
    let count = board.kinds.iter().map(|kind| kind.mistakes.len()).sum();
    let mistakes = counted(count, "mistake");
    format!("The worst moves of each game, {mistakes} in all, by kind")
}

pub(super) fn kind_label(kind: &KindSummary<'_>) -> String {
    let label = kind.kind.map(|kind| kind.to_string());
    label.unwrap_or("no reason found".to_owned())
}

pub(super) fn date(game: &PupilGame) -> String {
    let date = game.date.map(|date| date.to_string());
    date.unwrap_or(NO_DATE.to_owned())
}

pub(super) fn outcome(game: &PupilGame) -> &'static str {
    match game.won {
        Some(true) => "won",
        Some(false) => "lost",
        None => "",
    }
}

/// Such as `loses 14.5: R3 lets the group at Q4 die; S2 lives`.
pub(super) fn blame(mistake: &PupilMistake) -> String {
    let explanation = match &mistake.reason {
        Some(reason) => format!("{} {}", mistake.played, reason.sentence),
        None => format!("{} is better than {}", mistake.better, mistake.played),
    };
    format!("loses {:.1}: {explanation}", mistake.loss)
}
