//! Setting up the board and looking at it.

use super::done;
use crate::board::{Size, join};
use crate::game::{Game, Settings};
use crate::gtp::Engine;
use crate::gtp::call::{Call, Failure, Reply, SYNTAX};
use crate::score::Points;

pub fn boardsize(engine: &mut Engine, call: &mut Call<'_>) -> Reply {
    const UNACCEPTABLE: Failure = Failure::fixed("unacceptable size");
    let width: i128 = call.next()?;
    let height = if call.is_done() { width } else { call.last()? };
    let side = usize::try_from(width).ok().filter(|_| width == height).ok_or(UNACCEPTABLE)?;
    let size = Size::new(side).map_err(|_| UNACCEPTABLE)?;
    engine.start_game(Game::new(Settings { size, ..engine.game.settings() }));
    done()
}

pub fn clear_board(engine: &mut Engine, _: &mut Call<'_>) -> Reply {
    engine.start_game(Game::new(engine.game.settings()));
    done()
}

pub fn komi(engine: &mut Engine, call: &mut Call<'_>) -> Reply {
    let komi = Some(call.last::<f64>()?).filter(|komi| komi.is_finite()).ok_or(SYNTAX)?;
    let komi = Points::try_from(komi)
        .map_err(|_| Failure::fixed("komi must be a multiple of 0.5 between -1000000 and 1000000"))?;
    engine.game.set_komi(komi);
    done()
}

pub fn showboard(engine: &mut Engine, _: &mut Call<'_>) -> Reply {
    let (board, captures) = (engine.game.board(), engine.game.board().captures());
    Ok(format!(
        "\n{board}\nBlack (X) has captured {}, White (O) {}; {}",
        captures.black,
        captures.white,
        engine.game.phase()
    ))
}

pub fn list_stones(engine: &mut Engine, call: &mut Call<'_>) -> Reply {
    let (board, color) = (engine.game.board(), call.last()?);
    Ok(join(board.size().vertices().filter(|&vertex| board.has(color, vertex))))
}

pub fn is_legal(engine: &mut Engine, call: &mut Call<'_>) -> Reply {
    let (color, choice) = (call.next()?, call.last()?);
    let verdict = if engine.is_loaded {
        engine.game.reopened().check_move(color, choice)
    } else {
        engine.game.check_move(color, choice)
    };
    Ok(u8::from(verdict.is_ok()).to_string())
}
