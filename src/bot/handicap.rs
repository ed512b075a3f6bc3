//! Playing against a handicap.
//!
//! A network expects an opponent as strong as itself. Far behind at the first move, it finds every
//! move equally hopeless, plays slack ones and resigns. Two remedies follow KataGo's
//! (`cpp/command/gtp.cpp`), and both grow with the opponent's *head start* in points:
//!
//! - While the bot is far behind, the network is told that it is the stronger player. This is the
//!   playout doubling advantage, an input of every KataGo network, and it makes the bot complicate.
//!   White gets it against stones or a small komi, and Black against a large komi.
//! - White may be further behind than usual before it resigns, since it catches up slowly.

use libm::powf;

use crate::board::{Color, Size};
use crate::game::{Event, Game};

/// The komi of an even game.
const FAIR_KOMI: f32 = 7.0;
/// A handicap stone is a whole move, which is worth twice the komi.
const POINTS_PER_STONE: f32 = 2.0 * FAIR_KOMI;

/// On a board with a side this short or shorter, there is no room to outplay anyone.
const TINY_SIDE: usize = 7;
/// A point counts for more on a smaller board: by the ratio of the areas, to this power.
const BOARD_SCALE_EXPONENT: f32 = 0.75;
const FULL_BOARD_AREA: f32 = 361.0;
/// So much of a head start is ignored, in points on 19×19, and at least on any board.
const IGNORED_POINTS: f32 = 4.0;
const LEAST_IGNORED_POINTS: f32 = 2.0;
/// The advantage is measured in doublings of playouts.
const DOUBLINGS_PER_POINT: f32 = 0.045;
const MOST_DOUBLINGS: f32 = 2.5;
/// It is rounded to eighths, so that it stays the same from move to move and the cache keeps
/// hitting.
const STEPS_PER_DOUBLING: f32 = 8.0;
/// The bot gets all of the advantage below the first win rate, half up to the second, and then none.
const HOPELESS_WIN_RATE: f32 = 0.05;
const BEHIND_WIN_RATE: f32 = 0.25;

/// A smaller head start makes an even game.
const LEAST_HEAD_START: f32 = 1.0;
/// White is expected to catch up between two stages of the game, which are measured in moves for
/// each point of the board: the end of catching up, and its length.
const CAUGHT_UP_STAGE: f32 = 0.7;
const CATCHING_UP_LENGTH: f32 = 0.4;
/// To the end White may be behind by these points, and this share of the head start.
const LASTING_POINTS: f32 = 5.0;
const LASTING_SHARE: f32 = 0.15;

/// How much advantage the bot takes when it is far behind.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct HandicapAdvantage {
    /// Doublings for each point of the opponent's head start; 0 for none.
    pub per_point: f32,
}

impl Default for HandicapAdvantage {
    fn default() -> Self {
        Self {
            per_point: DOUBLINGS_PER_POINT,
        }
    }
}

/// White's advantage in doublings of playouts, in a search for `color`. `win_rate` is the network's
/// for `color`, between equal players.
pub(super) fn white_advantage(game: &Game, color: Color, win_rate: f32, per_point: f32) -> f32 {
    let size = game.settings().size;
    let is_tiny = size.width().min(size.height()) <= TINY_SIDE;
    if is_tiny || win_rate > BEHIND_WIN_RATE {
        return 0.0;
    }
    let for_white = -color.sign();
    let full = full_advantage(size, for_white * head_start(game), per_point);
    let doublings = if win_rate < HOPELESS_WIN_RATE {
        full
    } else {
        full / 2.0
    };
    for_white * (STEPS_PER_DOUBLING * doublings).round() / STEPS_PER_DOUBLING
}

fn full_advantage(size: Size, head_start: f32, per_point: f32) -> f32 {
    let board_scale = powf(FULL_BOARD_AREA / size.area() as f32, BOARD_SCALE_EXPONENT);
    let ignored = (IGNORED_POINTS / board_scale).max(LEAST_IGNORED_POINTS);
    let doublings = per_point * board_scale * (head_start - ignored);
    doublings.clamp(0.0, MOST_DOUBLINGS)
}

/// How many more points than in an even game `color` may be behind without resigning.
pub(super) fn resign_allowance(game: &Game, color: Color) -> f32 {
    if color == Color::Black {
        return 0.0;
    }
    let head_start = head_start(game);
    if head_start < LEAST_HEAD_START {
        return 0.0;
    }
    let stage = game.moves().count() as f32 / game.settings().size.area() as f32;
    let share_to_catch_up = ((CAUGHT_UP_STAGE - stage) / CATCHING_UP_LENGTH).clamp(0.0, 1.0);
    LASTING_POINTS + head_start * (LASTING_SHARE + share_to_catch_up)
}

/// Roughly how many points Black was given, by komi or by stones. Under a large komi it is
/// negative.
///
/// Handicap stones may be set up, or played with White passing between them. So they are counted on
/// the board as it stood before White's first stone.
fn head_start(game: &Game) -> f32 {
    let is_white_stone = |event: &Event| match *event {
        Event::Play { color, at } => color == Color::White && at.vertex().is_some(),
        _ => false,
    };
    let first_reply = game.events().iter().position(is_white_stone);
    let (board, ..) = game.before(first_reply.unwrap_or(game.events().len()));
    let stones = |color| board.stone_set(color).len() as f32;
    // In an even game too, Black has one stone more by then.
    let extra_stones = (stones(Color::Black) - stones(Color::White) - 1.0).max(0.0);
    let komi = (game.settings().komi + game.compensation()).to_f32();
    FAIR_KOMI - komi + POINTS_PER_STONE * extra_stones
}
