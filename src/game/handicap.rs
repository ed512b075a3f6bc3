//! Handicap stones.

use super::{Event, GameError};
use crate::board::{Color, Move, PointSet, Size, Vertex};

/// The customary points for `count` handicap stones: up to nine on odd boards from 9×9, and four on others from 7×7.
pub fn fixed_handicap(size: Size, count: usize) -> Result<Vec<Vertex>, GameError> {
    let most = |lines: usize| match lines {
        ..7 => 0,
        9.. if lines % 2 == 1 => 9,
        _ => 4,
    };
    if !(2..=most(size.width()).min(most(size.height()))).contains(&count) {
        return Err(GameError::HandicapCount(count));
    }
    let stars = |lines: usize| [Size::star_line(lines), lines / 2, lines - 1 - Size::star_line(lines)];
    let ([left, centre, right], [bottom, middle, top]) = (stars(size.width()), stars(size.height()));
    let corners = [(left, bottom), (right, top), (left, top), (right, bottom)];
    let sides = [(left, middle), (right, middle), (centre, bottom), (centre, top)];
    let tengen = (count >= 5 && count % 2 == 1).then_some((centre, middle));
    let points = corners.into_iter().chain(sides).take(count - usize::from(tengen.is_some())).chain(tengen);
    Ok(points.map(|(column, row)| Vertex::at(column, row)).collect())
}

pub(super) fn count(events: &[Event], free_play: bool) -> u32 {
    let mut opening = PointSet::EMPTY;
    for event in events {
        match *event {
            Event::Handicap { ref stones } => return stones.len() as u32,
            // Stones that touch are a diagram being entered, not a handicap.
            Event::Play { color: Color::Black, at: Move::Play(stone) } if opening.grown().contains(stone) => return 0,
            Event::Play { color: Color::Black, at: Move::Play(stone) } => _ = opening.insert(stone),
            Event::Play { color: Color::White, at: Move::Pass } => {}
            _ => break,
        }
    }
    if free_play && opening.len() >= 2 { opening.len() as u32 } else { 0 }
}
