//! SGF's notation for points: two letters, column then row from the top.

use super::Node;
use crate::board::{Move, PointSet, Size, Vertex};

fn read_point(text: &str, size: Size) -> Option<Vertex> {
    let line = |letter: u8| Some(usize::from(letter.checked_sub(b'a')?)).filter(|&line| line < size.side());
    let letters: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).take(3).collect();
    let [column, row] = letters[..] else { return None };
    Some(Vertex::at(line(column)?, size.side() - 1 - line(row)?))
}

pub(super) fn read_move(text: &str, size: Size) -> Option<Move> {
    match text.trim() {
        "" | "pass" => Some(Move::Pass),
        "tt" if size.side() <= 19 => Some(Move::Pass),
        point => read_point(point, size).map(Move::Play),
    }
}

/// All the points and rectangles of a property, or the first value that is not on the board.
pub(super) fn read_points<'a>(node: &'a Node, name: &'a str, size: Size) -> Result<PointSet, &'a str> {
    let read = |value: &str| {
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let (from, to) = (read_point(from, size)?, read_point(to, size)?);
        let span = |a: usize, b: usize| a.min(b)..=a.max(b);
        let rows = span(from.row(), to.row());
        Some(
            rows.flat_map(|row| span(from.column(), to.column()).map(move |column| Vertex::at(column, row)))
                .collect::<PointSet>(),
        )
    };
    node.values(name).filter(|value| !value.trim().is_empty()).map(|value| read(value).ok_or(value)).collect()
}

pub(crate) fn write_move(choice: Move, size: Size) -> String {
    let letters =
        |vertex: Vertex| [vertex.column(), size.side() - 1 - vertex.row()].map(|line| char::from(b'a' + line as u8));
    choice.vertex().into_iter().flat_map(letters).collect()
}

pub(super) fn write_points(node: &mut Node, name: &str, points: impl IntoIterator<Item = Vertex>, size: Size) {
    points.into_iter().for_each(|vertex| node.add(name, &write_move(vertex.into(), size)));
}
