//! Handicap stones.

use super::{Event, GameError};
use crate::board::{Color, Move, PointSet, Size, Vertex};

/// The customary points for `count` handicap stones: up to nine on odd boards from 9×9, and four on others from 7×7.
pub fn fixed_handicap(size: Size, count: usize) -> Result<Vec<Vertex>, GameError> {
    let side = size.side();
    let most = match side {
        ..7 => 0,
        9.. if side % 2 == 1 => 9,
        _ => 4,
    };
    if !(2..=most).contains(&count) {
        return Err(GameError::HandicapCount(count));
    }
    let low = if side >= 13 { 3 } else { 2 };
    let (middle, high) = (side / 2, side - 1 - low);
    let rim = [
        (low, low),
        (high, high),
        (low, high),
        (high, low),
        (low, middle),
        (high, middle),
        (middle, low),
        (middle, high),
    ];
    let centre = (count >= 5 && count % 2 == 1).then_some((middle, middle));
    let points = rim.into_iter().take(count - usize::from(centre.is_some())).chain(centre);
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
