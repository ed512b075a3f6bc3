//! Setting up the board and looking at it.

use crate::board::{ByColor, Color, Size, join};
use crate::game::{Event, MIN_HANDICAP};
use crate::gtp::call::{Call, Failure, Reply, SYNTAX, done};
use crate::gtp::komi::in_half_points;
use crate::gtp::session::Session;
use crate::katago::MAX_KOMI;

const UNFIT_KOMI: Failure = Failure::fixed("komi must be between -1000000 and 1000000");

/// Takes `N`, `W H`, `W:H` and `WxH`.
pub fn boardsize(session: &mut Session, call: &mut Call<'_>) -> Reply {
    let mut sides = Vec::new();
    for word in call.rest().iter().flat_map(|word| word.split([':', 'x'])) {
        // A negative or huge number is no syntax error, but a size that is refused below.
        let side: i128 = word.parse().map_err(|_| SYNTAX)?;
        sides.push(usize::try_from(side).unwrap_or(0));
    }
    let size = match sides[..] {
        [side] => Size::rectangle(side, side),
        [width, height] => Size::rectangle(width, height),
        _ => return Err(SYNTAX),
    };
    let size = size.map_err(|_| Failure::fixed("unacceptable size"))?;
    session.start_game(session.empty_game(size));
    done()
}

pub fn clear_board(session: &mut Session, _: &mut Call<'_>) -> Reply {
    session.start_game(session.empty_game(session.size()));
    done()
}

pub fn set_position(session: &mut Session, call: &mut Call<'_>) -> Reply {
    let ByColor { black, white } = call.stones()?;
    let events = if black.is_empty() && white.is_empty() {
        Vec::new()
    } else if black.len() >= MIN_HANDICAP && white.is_empty() {
        // KataGo takes black stones alone for a handicap, and still lets Black move.
        vec![
            Event::Handicap { stones: black },
            Event::turn_of(Color::Black),
        ]
    } else {
        vec![Event::Setup {
            black,
            white,
            empty: Vec::new(),
            turn: Color::Black,
        }]
    };
    session.replace_events(events)?;
    done()
}

pub fn komi(session: &mut Session, call: &mut Call<'_>) -> Reply {
    let number: f64 = call.last()?;
    if !number.is_finite() {
        return Err(SYNTAX);
    }
    if session.is_katago_mode && number.abs() > MAX_KOMI {
        return Err(Failure::fixed("unacceptable komi"));
    }
    let number = session.config.forced_komi.map_or(number, f64::from);
    let komi = in_half_points(number).map_err(|_| UNFIT_KOMI)?;
    let odd_komi = Some(number).filter(|&number| number != f64::from(komi));
    if odd_komi.is_some() && odd_komi != session.odd_komi {
        tracing::warn!("a komi of {number} counts as {komi}, except in get_komi and final_score");
    }
    session.odd_komi = odd_komi;
    session.game.set_komi(komi);
    done()
}

pub fn get_komi(session: &mut Session, _: &mut Call<'_>) -> Reply {
    Ok(match session.odd_komi {
        Some(komi) => komi.to_string(),
        None => format!("{:.1}", session.komi()),
    })
}

pub fn showboard(session: &mut Session, _: &mut Call<'_>) -> Reply {
    let board = session.game.board();
    let ByColor { black, white } = board.captures();
    let phase = session.game.phase();
    Ok(format!(
        "\n{board}\nBlack (X) has captured {black}, White (O) {white}; {phase}"
    ))
}

pub fn list_stones(session: &mut Session, call: &mut Call<'_>) -> Reply {
    let color = call.last()?;
    let board = session.game.board();
    let points = board.size().vertices();
    Ok(join(points.filter(|&vertex| board.has(color, vertex))))
}

pub fn captures(session: &mut Session, call: &mut Call<'_>) -> Reply {
    let color: Color = call.last()?;
    Ok(session.game.board().captures()[color].to_string())
}
