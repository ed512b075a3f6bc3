//! Boards for a terminal: in colour where it has any, and otherwise in plain letters.

use std::io::{self, Stdout};

use anstream::{AutoStream, ColorChoice};
use anstyle::Ansi256Color;

use crate::board::{Board, ByColor, PointSet, Vertex};
use crate::game::{Game, Marks};
use crate::report::{Cell, Diagram, Symbol};

/// Each is one of the terminal's 256 colours.
#[derive(Clone, Copy)]
pub struct Palette {
    pub wood: u8,
    pub highlight: u8,
    pub cursor: u8,
    lines: u8,
    stones: ByColor<u8>,
}

const FULL_PALETTE: Palette = Palette {
    wood: 179,
    highlight: 160,
    cursor: 73,
    lines: 94,
    stones: ByColor {
        black: 16,
        white: 231,
    },
};

/// An old Windows console has only the first 16 colours.
const BASIC_PALETTE: Palette = Palette {
    wood: 3,
    highlight: 1,
    cursor: 6,
    lines: 0,
    stones: ByColor {
        black: 0,
        white: 15,
    },
};

#[derive(Clone, Copy)]
pub struct Painter {
    pub is_coloured: bool,
    pub palette: Palette,
}

impl Painter {
    pub fn for_stdout() -> Self {
        let is_coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let is_old_console =
            is_coloured && anstyle_query::windows::enable_ansi_colors() == Some(false);
        let palette = if is_old_console {
            BASIC_PALETTE
        } else {
            FULL_PALETTE
        };
        Self {
            is_coloured,
            palette,
        }
    }

    /// Standard output, which on an old console turns escape codes into its own calls. Plain text
    /// passes unchanged.
    pub fn stdout(self) -> AutoStream<Stdout> {
        let choice = if self.is_coloured {
            ColorChoice::Always
        } else {
            ColorChoice::AlwaysAnsi
        };
        AutoStream::new(io::stdout(), choice)
    }

    /// The stones, with the last move in brackets.
    pub fn position(self, game: &Game) -> String {
        self.draw(&Diagram::of_position(game))
    }

    /// The stones with their marks, the territory, and a key.
    pub fn count(self, game: &Game, marks: Marks) -> String {
        self.draw(&Diagram::of_count(game, marks))
    }

    pub fn draw(self, diagram: &Diagram<'_>) -> String {
        if self.is_coloured {
            diagram.draw(self.key(), |cell| self.coloured_cell(cell))
        } else {
            diagram.to_string()
        }
    }

    /// What the symbols of a count mean.
    pub fn key(self) -> &'static str {
        if self.is_coloured {
            "× dead, ◆ in seki, ▪ territory"
        } else {
            Symbol::KEY
        }
    }

    /// A point's colour, of the terminal's 256, and its character.
    pub fn point(
        self,
        board: &Board,
        vertex: Vertex,
        marks: Marks,
        territory: ByColor<PointSet>,
    ) -> (u8, char) {
        let symbol = Symbol::at(board, vertex, marks, territory);
        (self.ink(symbol), self.character(symbol))
    }

    fn ink(self, symbol: Symbol) -> u8 {
        match symbol {
            Symbol::Stone(color)
            | Symbol::Dead(color)
            | Symbol::InSeki(color)
            | Symbol::Territory(color) => self.palette.stones[color],
            Symbol::Letter(_) => self.palette.highlight,
            Symbol::StarPoint | Symbol::Empty => self.palette.lines,
        }
    }

    fn character(self, symbol: Symbol) -> char {
        if !self.is_coloured {
            return symbol.letter();
        }
        match symbol {
            Symbol::Stone(_) => '●',
            Symbol::Dead(_) => '×',
            Symbol::InSeki(_) => '◆',
            Symbol::Territory(_) => '▪',
            Symbol::Letter(letter) => letter,
            Symbol::StarPoint => '+',
            Symbol::Empty => '·',
        }
    }

    fn coloured_cell(self, cell: Cell) -> String {
        let Cell {
            before,
            symbol,
            after,
        } = cell;
        let on_wood = |ink: u8| Ansi256Color(ink).on(Ansi256Color(self.palette.wood));
        let highlight = on_wood(self.palette.highlight);
        let ink = on_wood(self.ink(symbol));
        let character = self.character(symbol);
        // The alternate form of a style resets it.
        format!("{highlight}{before}{ink}{character}{highlight}{after}{highlight:#}")
    }
}
