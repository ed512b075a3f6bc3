//! Points, colours, stones and captures.
//!
//! ```
//! use go_gtp::board::{Board, Color, Size};
//!
//! let mut board = Board::new(Size::new(9)?);
//! board.play(Color::White, "A1".parse()?)?;
//! board.play(Color::Black, "A2".parse()?)?;
//! board.play(Color::Black, "B1".parse()?)?;
//! assert_eq!(board.captures().black, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod benson;
mod color;
mod diagram;
mod hash;
mod ladder;
mod point_set;
mod shape;
mod size;
mod stones;
mod stored;
mod vertex;

pub use color::{ByColor, Color};
pub use diagram::DiagramError;
pub use size::Size;
pub use stones::{Board, IllegalMove};
pub use vertex::{Move, NotationError, Vertex};

pub(crate) use diagram::diagram_rows;
pub(crate) use hash::mix;
pub(crate) use ladder::{LadderReader, Ladders};
pub(crate) use point_set::PointSet;
pub(crate) use stones::Suicide;
pub(crate) use vertex::{PerPoint, join};
