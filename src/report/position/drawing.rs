//! The figure of a position: which moves it numbers, and how much of the board it shows.

use super::options::{Crop, PositionError, PositionOptions};
use crate::board::PointSet;
use crate::game::{Event, Game};
use crate::report::figure::{Figure, Window};

/// The lines that an automatic crop shows beyond the stones that it is about.
const BORDER: usize = 2;

/// `game` goes up to the position, which is after `played` of the record's moves.
pub(super) fn figure(
    game: &Game,
    played: usize,
    options: &PositionOptions,
) -> Result<Figure, PositionError> {
    let mut figure = match options.numbered_from {
        Some(first) => numbered(game, first.max(1), played)?,
        None => Figure {
            last_move: game.moves().next_back().and_then(|(_, last)| last.vertex()),
            ..Figure::of(game.board())
        },
    };
    if let Some(crop) = options.crop {
        figure.window = window(&figure, crop)?;
    }
    Ok(figure)
}

/// Whether the figure is the whole board with no more than letters on it.
pub(super) fn is_plain(figure: &Figure) -> bool {
    let is_whole = figure.window == Window::whole(figure.board.size());
    is_whole && figure.moves.is_empty() && figure.region.is_none()
}

fn numbered(game: &Game, first: usize, played: usize) -> Result<Figure, PositionError> {
    if first > played {
        return Err(PositionError::NothingToNumber { first, played });
    }
    // The record's first moves may have become the game's handicap, whose stones get no numbers.
    let handicap_moves = played - game.moves().count();
    let first_number = first.max(handicap_moves + 1);

    let mut figure = Figure::of(game.board());
    let mut number = handicap_moves;
    let mut is_after_set_up = false;
    let mut last_set_up_before = None;
    for (index, event) in game.events().iter().enumerate() {
        let Event::Play { color, at } = *event else {
            is_after_set_up |= event.edits_stones();
            continue;
        };
        number += 1;
        if number == first_number {
            (figure.board, ..) = game.before(index);
        }
        if number >= first_number {
            figure.moves.push((color, at));
        }
        if number > first_number && is_after_set_up {
            last_set_up_before = Some(number);
        }
        is_after_set_up = false;
    }
    if let Some(number) = last_set_up_before {
        return Err(PositionError::SetUpAmongNumbers(number));
    }
    figure.first_number = first_number;
    Ok(figure)
}

fn window(figure: &Figure, crop: Crop) -> Result<Window, PositionError> {
    let size = figure.board.size();
    match crop {
        Crop::Corners(one, other) => {
            let corners = [one, other];
            match corners.into_iter().find(|&corner| !size.contains(corner)) {
                Some(corner) => Err(PositionError::OffBoard { corner, size }),
                None => Ok(Window::holding(corners.into_iter().collect())),
            }
        }
        Crop::Auto => {
            let numbered = figure.moves.iter().filter_map(|(_, play)| play.vertex());
            let subjects: [PointSet; 2] = [numbered.collect(), figure.board.occupied()];
            let subject = subjects.into_iter().find(|points| !points.is_empty());
            Ok(subject.map_or(Window::whole(size), |points| {
                Window::holding(points).widened(BORDER, size)
            }))
        }
    }
}
