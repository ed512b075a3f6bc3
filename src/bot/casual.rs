//! The low levels. They see only a few points of the board each turn, and choose sensibly among those, which makes
//! mistakes of the human kind: slow moves and overlooked ones, evenly through the game.

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::board::Move;
use crate::net::Position;
use crate::search::Evaluation;

/// A point whose ownership is surer than this is settled, and gets no idle move.
const SETTLED: f32 = 0.85;

/// None if nothing is left to play but what a search must weigh against passing.
pub(super) fn choose(position: &Position, evaluation: &Evaluation, points: f32, rng: &mut ChaCha8Rng) -> Option<Move> {
    let (board, mover) = (position.board(), position.mover());
    let &(likeliest, top_prior) = evaluation.moves.first().filter(|entry| entry.0 != Move::Pass)?;
    // Even a beginner mostly answers an atari, and the better player the more reliably.
    let filled = board.occupied().len() as f32 / board.size().area() as f32;
    if top_prior > 0.8 - 0.4 * filled && rng.random::<f32>() < 0.15 + 0.12 * points * 19.0 / board.size().sqrt_area() {
        return Some(likeliest);
    }
    let is_sensible = |&&(choice, prior): &&(Move, f32)| {
        choice.vertex().is_some_and(|vertex| {
            let is_idle = evaluation.owner(board.size(), vertex).abs() > SETTLED;
            let is_absurd = board.is_eye(mover, vertex) || board.is_self_atari(mover, vertex);
            prior > 0.1 || !(is_idle || is_absurd)
        })
    };
    let pool: Vec<&(Move, f32)> = evaluation.moves.iter().filter(is_sensible).collect();
    // The share of the open points that is seen stays the same as the board fills.
    let seen = points * (0.4 + 0.6 * pool.len() as f32 / board.size().area() as f32);
    let count = (seen + rng.random::<f32>()).max(1.0) as usize;
    pool.choose_multiple(rng, count).max_by(|a, b| a.1.total_cmp(&b.1)).map(|entry| entry.0)
}
