//! A pupil as plain text. Names end their rows, since their width on a terminal is not known.

use super::wording;
use crate::review::{BoardSummary, KindSummary, Pupil, PupilGame};
use crate::text::printable;

const KINDS_HEADING: &str = "  kind              times  games  points a game  costliest";
const GAMES_HEADING: &str = "  date        colour  result  loss  worst move  game";

pub(super) fn write(pupil: &Pupil) -> String {
    let mut lines = vec![
        format!("{}: {}", pupil.name, wording::extent(pupil)),
        wording::rank(pupil),
    ];
    lines.extend(wording::left_out(pupil));
    let boards = pupil.boards();
    if boards.len() > 1 {
        lines.push(wording::BOARDS_APART.to_owned());
    }
    for board in &boards {
        lines.push(String::new());
        lines.extend(board_lines(board));
    }
    if let Some(network) = wording::network(pupil) {
        lines.extend([String::new(), network]);
    }
    lines.iter().map(|line| printable(line) + "\n").collect()
}

fn board_lines(board: &BoardSummary<'_>) -> Vec<String> {
    let mut lines = vec![
        wording::board_title(board),
        format!("  {}", wording::losses(board)),
        format!("  {}", wording::trend(board)),
    ];
    lines.extend(wording::habit(board).map(|habit| format!("  {habit}")));
    lines.push(String::new());
    if board.kinds.is_empty() {
        lines.push(format!("  {}", wording::NO_MISTAKES));
    } else {
        lines.push(format!("  {}:", wording::kinds_caption(board)));
        lines.push(KINDS_HEADING.to_owned());
        lines.extend(board.kinds.iter().map(|kind| kind_row(board, kind)));
    }
    lines.extend([String::new(), GAMES_HEADING.to_owned()]);
    lines.extend(board.games.iter().copied().map(game_row));
    lines
}

fn kind_row(board: &BoardSummary<'_>, kind: &KindSummary<'_>) -> String {
    let label = wording::kind_label(kind);
    let times = kind.mistakes.len();
    let games = kind.games;
    let cost = board.loss_per_game(kind);
    let (game, worst) = kind.mistakes[0];
    let place = format!("move {} of {}", worst.number, game.source);
    format!("  {label:16}  {times:5}  {games:5}  {cost:13.1}  {place}")
}

fn game_row(game: &PupilGame) -> String {
    let date = wording::date(game);
    let color = game.color.title();
    let outcome = wording::outcome(game);
    let loss = game.loss;
    let worst = game.mistakes.first();
    let worst = worst.map(|worst| format!("{} ({:.1})", worst.number, worst.loss));
    let worst = worst.unwrap_or_default();
    let opponent = game
        .opponent
        .as_ref()
        .map(|name| format!(", against {name}"));
    let name = format!("{}{}", game.source, opponent.unwrap_or_default());
    format!("  {date:10}  {color:6}  {outcome:6}  {loss:4.1}  {worst:>10}  {name}")
}
