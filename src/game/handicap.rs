//! Handicap stones: where they go, and how many a game has.

use super::error::GameError;
use super::event::Event;
use crate::board::{ByColor, Color, Move, Size, Vertex};

/// A handicap of one stone is only Black's first move.
pub(crate) const MIN_HANDICAP: usize = 2;

/// The customary points for `count` handicap stones: up to nine on odd boards from 9×9, and four on
/// others from 7×7.
///
/// The points are taken in this order. An odd number from five has its last stone in the centre.
///
/// ```text
/// 3  8  2
/// 5  .  6
/// 1  7  4
/// ```
pub fn fixed_handicap(size: Size, count: usize) -> Result<Vec<Vertex>, GameError> {
    let most = most_stones(size.width()).min(most_stones(size.height()));
    if !(MIN_HANDICAP..=most).contains(&count) {
        return Err(GameError::HandicapCount(count));
    }
    let [left, centre, right] = star_lines(size.width());
    let [bottom, middle, top] = star_lines(size.height());
    let mut stones = vec![
        Vertex::at(left, bottom),
        Vertex::at(right, top),
        Vertex::at(left, top),
        Vertex::at(right, bottom),
        Vertex::at(left, middle),
        Vertex::at(right, middle),
        Vertex::at(centre, bottom),
        Vertex::at(centre, top),
    ];
    let takes_centre = count >= 5 && count % 2 == 1;
    if takes_centre {
        stones.truncate(count - 1);
        stones.push(Vertex::at(centre, middle));
    } else {
        stones.truncate(count);
    }
    Ok(stones)
}

/// The largest fixed handicap that a side of so many lines allows. Beyond four stones it needs a
/// middle line, clear of the corners' stones.
fn most_stones(lines: usize) -> usize {
    match lines {
        ..7 => 0,
        9.. if lines % 2 == 1 => 9,
        _ => 4,
    }
}

/// The first, middle and last line with star points.
fn star_lines(lines: usize) -> [usize; 3] {
    let from_edge = Size::star_line(lines);
    [from_edge, lines / 2, lines - 1 - from_edge]
}

/// Which of a game's first stones are a handicap.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "engine"), allow(dead_code))]
pub(crate) enum HandicapCount {
    /// Those placed as one, or else Black's first moves in a row.
    Usual,
    /// The black stones that are set up, and Black's first moves too, even if White passes between
    /// them. This is `computeNumHandicapStones` in KataGo's `cpp/game/boardhistory.cpp`.
    AsKataGo,
    /// Only the black stones that are set up.
    PlacedStones,
}

impl HandicapCount {
    /// The number of handicap stones in a game with this log.
    pub(super) fn of_events(self, events: &[Event]) -> u32 {
        if self == Self::Usual {
            return usual_handicap(events);
        }
        let mut placed = ByColor::<usize>::default();
        let mut later = events;
        while let [first, rest @ ..] = later {
            match first {
                Event::Handicap { stones } => placed.black += stones.len(),
                Event::Setup { black, white, .. } => {
                    placed.black += black.len();
                    placed.white += white.len();
                }
                _ => break,
            }
            later = rest;
        }
        self.of_opening(placed, later.iter().filter_map(Event::as_move))
    }

    /// As KataGo counts, from how many stones are set up and the moves that follow.
    pub(crate) fn of_opening(
        self,
        placed: ByColor<usize>,
        moves: impl Iterator<Item = (Color, Move)>,
    ) -> u32 {
        let mut stones = placed.black;
        if self != Self::PlacedStones {
            stones += unanswered_stones(moves);
        }
        let is_handicap = placed.white == 0 && stones >= MIN_HANDICAP;
        if is_handicap { stones as u32 } else { 0 }
    }
}

/// The stones that Black plays before White's first. It is 0 if White then moves again at once.
fn unanswered_stones(mut moves: impl Iterator<Item = (Color, Move)>) -> usize {
    let stones = moves
        .by_ref()
        .filter(|&(_, choice)| choice != Move::Pass)
        .take_while(|&(color, _)| color == Color::Black)
        .count();
    let is_diagram = matches!(moves.next(), Some((Color::White, _)));
    if is_diagram { 0 } else { stones }
}

fn usual_handicap(events: &[Event]) -> u32 {
    let is_pass = |event: &Event| matches!(event, Event::Play { at: Move::Pass, .. });
    let first_stones = events.iter().find(|event| !is_pass(event));
    if let Some(Event::Handicap { stones }) = first_stones {
        return stones.len() as u32;
    }
    // Controllers and records often give a handicap as black moves in a row.
    let run = opening_run(events.iter().map_while(Event::as_move));
    if run as usize >= MIN_HANDICAP { run } else { 0 }
}

/// The number of black stones that the moves begin with. It is 0 if White then moves twice too,
/// since that is a diagram being entered, one colour after the other.
fn opening_run(moves: impl Iterator<Item = (Color, Move)> + Clone) -> u32 {
    let run = moves
        .clone()
        .take_while(|&(color, choice)| color == Color::Black && choice != Move::Pass)
        .count();
    let mut replies = moves.skip(run).map(|(color, _)| color);
    let is_diagram = replies.next() == Some(Color::White) && replies.next() == Some(Color::White);
    if is_diagram { 0 } else { run as u32 }
}
