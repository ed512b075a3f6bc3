//! The score, and the status of every point at the end.

use std::str::FromStr;

use crate::board::{Board, Color, PointSet, join};
use crate::game::Game;
use crate::gtp::call::{Call, Reply};
use crate::gtp::komi::score_text;
use crate::gtp::session::Session;
use crate::score::Points;

/// A controller asks once it has ended the game, so this is the count of the position as it stands.
/// Only in the middle of a game, where a count means nothing, is it an estimate, as GNU Go's and
/// KataGo's are.
pub fn final_score(session: &mut Session, _: &mut Call<'_>) -> Reply {
    let game = &session.game;
    let komi_beyond_games = session.komi() - f64::from(game.settings().komi);
    let text = |black_lead: Points| score_text(f64::from(black_lead) - komi_beyond_games);
    if may_be_under_way(game)
        && let Some(estimate) = session.bot.count(game).estimate
    {
        tracing::warn!("the game is unfinished, so final_score is an estimate");
        return Ok(text(estimate.black_lead()));
    }
    let marks = session.bot.final_marks(game);
    let result = game.count_marks(marks);
    Ok(match result.scores {
        Some(scores) => text(scores.black - scores.white),
        None => result.short_form(),
    })
}

fn may_be_under_way(game: &Game) -> bool {
    let has_stones = |color| !game.board().stone_set(color).is_empty();
    has_stones(Color::Black) && has_stones(Color::White) && !game.ends_with_two_passes()
}

/// As in GNU Go, every point has exactly one: a point under a dead stone is dead, not territory.
enum PointStatus {
    Alive,
    Dead,
    Seki,
    Territory(Color),
    Dame,
}

impl FromStr for PointStatus {
    type Err = ();

    fn from_str(word: &str) -> Result<Self, ()> {
        match word {
            "alive" => Ok(Self::Alive),
            "dead" => Ok(Self::Dead),
            "seki" => Ok(Self::Seki),
            "black_territory" => Ok(Self::Territory(Color::Black)),
            "white_territory" => Ok(Self::Territory(Color::White)),
            "dame" => Ok(Self::Dame),
            _ => Err(()),
        }
    }
}

pub fn final_status_list(session: &mut Session, call: &mut Call<'_>) -> Reply {
    let status = call.last()?;
    let game = &session.game;
    let board = game.board();
    let marks = session.bot.final_marks(game);
    Ok(match status {
        PointStatus::Alive => list_chains(board, board.occupied() - marks.dead - marks.seki),
        PointStatus::Dead => list_chains(board, marks.dead),
        PointStatus::Seki => list_chains(board, marks.seki),
        PointStatus::Territory(color) => join(game.counted_points(marks)[color] - marks.dead),
        PointStatus::Dame => {
            let counted = game.counted_points(marks);
            join(board.empty_points() - counted.black - counted.white)
        }
    })
}

/// One chain a line, Black's first.
fn list_chains(board: &Board, stones: PointSet) -> String {
    let mut lines = Vec::new();
    for color in Color::BOTH {
        let of_color = stones & board.stone_set(color);
        lines.extend(of_color.components().map(join));
    }
    lines.join("\n")
}
