//! SGF's notation for points: two letters from `a`, the column and then the row from the top. In a
//! list of points, `aa:cc` is the rectangle with those corners.

use std::sync::LazyLock;

use super::node::Node;
use crate::board::{Color, MAX_LINES, Move, PointSet, Size, Vertex};

/// For each line from 0 to 25, the points on the lines before it.
type LinesBefore = [PointSet; MAX_LINES + 1];

/// With these a rectangle costs no more than a point, so a file cannot be slow by listing many.
static COLUMNS_BEFORE: LazyLock<LinesBefore> = LazyLock::new(|| lines_before(Vertex::column));
static ROWS_BEFORE: LazyLock<LinesBefore> = LazyLock::new(|| lines_before(Vertex::row));

fn lines_before(line_of: fn(Vertex) -> usize) -> LinesBefore {
    let all: PointSet = (0..MAX_LINES)
        .flat_map(|column| (0..MAX_LINES).map(move |row| Vertex::at(column, row)))
        .collect();
    std::array::from_fn(|line| all.filter(|vertex| line_of(vertex) < line))
}

/// The points between two opposite corners, which may come in either order.
fn rectangle(from: Vertex, to: Vertex) -> PointSet {
    let band = |before: &LinesBefore, a: usize, b: usize| before[a.max(b) + 1] - before[a.min(b)];
    let columns = band(&COLUMNS_BEFORE, from.column(), to.column());
    let rows = band(&ROWS_BEFORE, from.row(), to.row());
    columns & rows
}

/// The point at a column and a row, both counted from 0 at the top left, if it is on the board.
pub(super) fn from_top_left(column: usize, row: usize, size: Size) -> Option<Vertex> {
    let is_on_board = column < size.width() && row < size.height();
    is_on_board.then(|| Vertex::at(column, size.height() - 1 - row))
}

pub(super) fn read_point(text: &str, size: Size) -> Option<Vertex> {
    let mut letters = text.bytes().filter(|byte| !byte.is_ascii_whitespace());
    let column = letters.next()?.checked_sub(b'a')?;
    let row = letters.next()?.checked_sub(b'a')?;
    if letters.next().is_some() {
        return None;
    }
    from_top_left(column.into(), row.into(), size)
}

/// `tt` is a point on a board that has it, and on others the old way to write a pass.
pub(super) fn read_move(text: &str, size: Size) -> Option<Move> {
    if let Some(vertex) = read_point(text, size) {
        return Some(Move::Play(vertex));
    }
    matches!(text.trim(), "" | "pass" | "tt").then_some(Move::Pass)
}

/// A node's moves as written. The standard allows one at most, but files have more.
pub(super) fn moves(node: &Node) -> impl Iterator<Item = (Color, &str)> {
    node.properties().filter_map(|(name, value)| match name {
        "B" => Some((Color::Black, value)),
        "W" => Some((Color::White, value)),
        _ => None,
    })
}

/// All the points and rectangles of a property, or the first value that is not on the board.
pub(crate) fn read_points<'a>(
    node: &'a Node,
    name: &'a str,
    size: Size,
) -> Result<PointSet, &'a str> {
    let mut points = PointSet::EMPTY;
    for value in node.values(name) {
        if value.trim().is_empty() {
            continue;
        }
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let from = read_point(from, size).ok_or(value)?;
        let to = read_point(to, size).ok_or(value)?;
        points |= rectangle(from, to);
    }
    Ok(points)
}

/// Two letters, or none for a pass.
pub(crate) fn write_move(choice: Move, size: Size) -> String {
    let Move::Play(vertex) = choice else {
        return String::new();
    };
    let letter = |line: usize| char::from(b'a' + line as u8);
    let rows_above = size.height() - 1 - vertex.row();
    String::from_iter([letter(vertex.column()), letter(rows_above)])
}

/// Adds each point to a property.
pub(crate) fn write_points(
    node: &mut Node,
    name: &str,
    points: impl IntoIterator<Item = Vertex>,
    size: Size,
) {
    for vertex in points {
        node.add(name, &write_move(vertex.into(), size));
    }
}

/// The value of `SZ`.
pub(super) fn write_size(size: Size) -> String {
    if size.is_square() {
        size.to_string()
    } else {
        format!("{}:{}", size.width(), size.height())
    }
}
