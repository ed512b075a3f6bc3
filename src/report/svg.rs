//! A position as an SVG picture: the board with its coordinates, and a caption under it.
//!
//! Lengths are in pixels, and `y` grows downwards.

use super::figure::{Figure, Window};
use crate::board::{ByColor, Color, Size, Vertex};
use crate::game::{Game, Marks};

/// From one line of the grid to the next.
const STEP: usize = 30;
/// From the outer lines to the edge of the wood, which leaves room for the coordinates.
const MARGIN: usize = 42;
const LEAST_WIDTH: usize = 440;
const STONE_RADIUS: usize = 14;
const STAR_POINT_RADIUS: usize = 3;
const TERRITORY_SIDE: usize = 10;
const DEAD_OPACITY: f32 = 0.4;

const COORDINATE_FONT: usize = 12;
/// From the top line up to the baseline of the columns' letters.
const LETTER_DISTANCE: usize = 22;
/// From the left line to the middle of the rows' numbers.
const NUMBER_DISTANCE: usize = 27;

/// For a number of up to two digits, of three, and of more, so that each fits on a stone.
const MOVE_NUMBER_FONTS: [usize; 3] = [15, 12, 9];
const LETTER_FONT: usize = 19;
/// Of the wood that clears the lines from under a letter.
const LETTER_PATCH_SIDE: usize = 22;
const LAST_MOVE_RADIUS: usize = 7;

const CAPTION_FONT: usize = 14;
const CAPTION_LINE_HEIGHT: usize = 20;
/// Enough for the average letter of that font.
const CAPTION_LETTER_WIDTH: usize = 8;
const SPACE_UNDER_CAPTION: usize = 10;

const WOOD: &str = "#dcb468";
/// Under the points of a problem that were read.
const LIGHT_WOOD: &str = "#f0d79c";
const INK: &str = "#5a4520";
const STONE_FILL: ByColor<&str> = ByColor {
    black: "#1b1b1b",
    white: "#fafafa",
};

/// With `marks` it shows the count too. The caption's first line, which names the players, does not
/// widen the picture.
pub(super) fn draw(game: &Game, marks: Option<Marks>, caption: &str) -> String {
    let size = game.settings().size;
    let mut picture = Picture::new(size, Window::whole(size), caption, 1);
    picture.add_background();
    picture.add_grid();
    picture.add_points(game, marks);
    picture.finish(caption)
}

/// The caption's first `titles` lines do not widen the picture.
pub(super) fn draw_figure(figure: &Figure, caption: &str, titles: usize) -> String {
    let mut picture = Picture::new(figure.board.size(), figure.window.clone(), caption, titles);
    picture.add_background();
    let region = figure.region.unwrap_or_default();
    for point in region.filter(|point| figure.window.contains(point)) {
        let (x, y) = picture.locate(point);
        picture.elements.push(square(x, y, STEP, LIGHT_WOOD));
    }
    picture.add_grid();
    picture.add_figure(figure);
    picture.finish(caption)
}

struct Picture {
    size: Size,
    window: Window,
    width: usize,
    height: usize,
    /// From the first line to the last.
    grid_width: usize,
    grid_height: usize,
    wood_height: usize,
    /// One for each line of the file.
    elements: Vec<String>,
}

impl Picture {
    /// The picture is wide enough for all but the caption's first `titles` lines.
    fn new(size: Size, window: Window, caption: &str, titles: usize) -> Self {
        let grid_width = (window.columns.len() - 1) * STEP;
        let grid_height = (window.rows.len() - 1) * STEP;
        let wood_width = (grid_width + 2 * MARGIN).max(LEAST_WIDTH);
        let wood_height = grid_height + 2 * MARGIN;
        let longest_line = caption
            .lines()
            .skip(titles)
            .map(str::len)
            .max()
            .unwrap_or(0);
        let caption_height = caption.lines().count() * CAPTION_LINE_HEIGHT;
        Self {
            size,
            window,
            width: wood_width.max(longest_line * CAPTION_LETTER_WIDTH),
            height: wood_height + caption_height + SPACE_UNDER_CAPTION,
            grid_width,
            grid_height,
            wood_height,
            elements: Vec::new(),
        }
    }

    /// A point's `x` and `y`. The grid is centred, and the lowest row is at the bottom.
    fn locate(&self, vertex: Vertex) -> (usize, usize) {
        let left = (self.width - self.grid_width) / 2;
        let bottom = MARGIN + self.grid_height;
        let across = vertex.column() - self.window.columns.start;
        let up = vertex.row() - self.window.rows.start;
        (left + across * STEP, bottom - up * STEP)
    }

    fn add_background(&mut self) {
        let Self {
            width,
            height,
            wood_height,
            ..
        } = *self;
        let namespace = r#"xmlns="http://www.w3.org/2000/svg""#;
        let extent = format!(r#"width="{width}" height="{height}""#);
        let font = r#"font-family="sans-serif" text-anchor="middle""#;
        self.elements.push(format!(
            r#"<svg {namespace} viewBox="0 0 {width} {height}" {extent} {font}>"#
        ));
        let paper = format!(r##"<rect {extent} fill="#fff"/>"##);
        let wood = format!(r#"<rect width="{width}" height="{wood_height}" fill="{WOOD}"/>"#);
        self.elements.push(paper + &wood);
    }

    /// Where the board goes on beyond the picture, the lines run on for half a step.
    fn add_grid(&mut self) {
        let run_on = |goes_on: bool| if goes_on { STEP / 2 } else { 0 };
        let above = run_on(self.window.rows.end < self.size.height());
        let below = run_on(self.window.rows.start > 0);
        for column in self.window.columns.clone() {
            let top = Vertex::at(column, self.window.rows.end - 1);
            let (x, y) = self.locate(top);
            let letter = top.column_letter().to_string();
            self.add_line(&format!(
                "M{x} {}v{}",
                y - above,
                above + self.grid_height + below
            ));
            self.add_text(x, y - LETTER_DISTANCE, COORDINATE_FONT, &letter);
        }
        let left = run_on(self.window.columns.start > 0);
        let right = run_on(self.window.columns.end < self.size.width());
        for row in self.window.rows.clone() {
            let (x, y) = self.locate(Vertex::at(self.window.columns.start, row));
            let number = (row + 1).to_string();
            self.add_line(&format!(
                "M{} {y}h{}",
                x - left,
                left + self.grid_width + right
            ));
            self.add_text(
                x - NUMBER_DISTANCE,
                baseline(y, COORDINATE_FONT),
                COORDINATE_FONT,
                &number,
            );
        }
    }

    fn add_figure(&mut self, figure: &Figure) {
        let is_shown = |&point: &Vertex| figure.window.contains(point);
        for point in self.size.vertices().filter(is_shown) {
            let (x, y) = self.locate(point);
            if let Some((number, color)) = figure.numbered(point) {
                self.elements
                    .push(stone(x, y, color, false) + &move_number(x, y, color, number));
            } else if let Some(color) = figure.board.get(point) {
                self.elements.push(stone(x, y, color, false));
                if figure.last_move == Some(point) {
                    self.elements.push(ring(x, y, color));
                }
            } else if let Some(letter) = figure.letter(point) {
                let wood = if figure.region.is_some() {
                    LIGHT_WOOD
                } else {
                    WOOD
                };
                self.elements.push(square(x, y, LETTER_PATCH_SIDE, wood));
                self.add_text(
                    x,
                    baseline(y, LETTER_FONT),
                    LETTER_FONT,
                    &letter.to_string(),
                );
            } else if self.size.is_star_point(point) {
                self.elements.push(star_point(x, y));
            }
            if figure.target.contains(point) {
                self.elements.push(triangle(x, y));
            }
        }
    }

    fn add_points(&mut self, game: &Game, marks: Option<Marks>) {
        let territory = marks.map(|marks| game.counted_points(marks));
        let territory = territory.unwrap_or_default();
        let marks = marks.unwrap_or_default();
        for vertex in self.size.vertices() {
            let (x, y) = self.locate(vertex);
            if let Some(color) = game.board().get(vertex) {
                let is_dead = marks.dead.contains(vertex);
                self.elements.push(stone(x, y, color, is_dead));
            } else if self.size.is_star_point(vertex) {
                self.elements.push(star_point(x, y));
            }
            if marks.seki.contains(vertex) {
                self.elements.push(triangle(x, y));
            }
            let owner = Color::BOTH
                .into_iter()
                .find(|&color| territory[color].contains(vertex));
            if let Some(owner) = owner {
                self.elements
                    .push(square(x, y, TERRITORY_SIDE, STONE_FILL[owner]));
            }
        }
    }

    fn finish(mut self, caption: &str) -> String {
        let mut baseline = self.wood_height;
        for line in caption.lines() {
            baseline += CAPTION_LINE_HEIGHT;
            self.add_text(self.width / 2, baseline, CAPTION_FONT, line);
        }
        self.elements.join("\n") + "\n</svg>\n"
    }

    fn add_line(&mut self, path: &str) {
        let element = format!(r#"<path d="{path}" stroke="{INK}"/>"#);
        self.elements.push(element);
    }

    fn add_text(&mut self, x: usize, y: usize, font: usize, text: &str) {
        // XML has no way to write most control characters, nor the two noncharacters.
        let is_unwritable =
            |symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}');
        let text = text.replace(is_unwritable, " ");
        let text = html_escape::encode_text(&text);
        let element = format!(r#"<text x="{x}" y="{y}" font-size="{font}">{text}</text>"#);
        self.elements.push(element);
    }
}

/// A third of the font's size down, digits are centred on `y`.
fn baseline(y: usize, font: usize) -> usize {
    y + font / 3
}

fn stone(x: usize, y: usize, color: Color, is_dead: bool) -> String {
    let fill = STONE_FILL[color];
    let opacity = if is_dead { DEAD_OPACITY } else { 1.0 };
    let paint = format!(r##"fill="{fill}" stroke="#333" opacity="{opacity}""##);
    format!(r#"<circle cx="{x}" cy="{y}" r="{STONE_RADIUS}" {paint}/>"#)
}

/// On a stone of this colour.
fn move_number(x: usize, y: usize, color: Color, number: usize) -> String {
    let font = match number {
        ..100 => MOVE_NUMBER_FONTS[0],
        100..1000 => MOVE_NUMBER_FONTS[1],
        _ => MOVE_NUMBER_FONTS[2],
    };
    let fill = STONE_FILL[color.opponent()];
    let y = baseline(y, font);
    format!(r#"<text x="{x}" y="{y}" font-size="{font}" fill="{fill}">{number}</text>"#)
}

/// Marks the last move, on a stone of this colour.
fn ring(x: usize, y: usize, color: Color) -> String {
    let stroke = STONE_FILL[color.opponent()];
    let paint = format!(r#"fill="none" stroke="{stroke}" stroke-width="2""#);
    format!(r#"<circle cx="{x}" cy="{y}" r="{LAST_MOVE_RADIUS}" {paint}/>"#)
}

fn star_point(x: usize, y: usize) -> String {
    format!(r#"<circle cx="{x}" cy="{y}" r="{STAR_POINT_RADIUS}" fill="{INK}"/>"#)
}

/// 14 wide and 12 high, with its centre of gravity on the point.
fn triangle(x: usize, y: usize) -> String {
    let tip = y - 8;
    format!(r##"<path d="M{x} {tip}l7 12h-14z" fill="none" stroke="#d22" stroke-width="2"/>"##)
}

fn square(x: usize, y: usize, side: usize, fill: &str) -> String {
    let left = x - side / 2;
    let top = y - side / 2;
    format!(r#"<rect x="{left}" y="{top}" width="{side}" height="{side}" fill="{fill}"/>"#)
}
