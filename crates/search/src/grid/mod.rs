//! Cells, terrain and map files.
//!
//! The methods of `Cell`, `Size` and `Terrain` are part of the game's public API. What only the game needs of them is in traits,
//! which it does not re-export.

mod bits;
mod block;
mod cell;
pub mod generate;
pub mod lattice;
mod lines;
mod maze;
mod movingai;
mod prices;
mod problems;
mod terrain;

pub(crate) use bits::Scan;
pub use block::Block;
pub use cell::{Areas, Cell, Direction, Directions, Region, Size, Stepping};
pub use lines::MapError;
pub use maze::{Legend, Maze, MazeError, Meaning, Reading, Unexplained, read_map_text};
pub use movingai::MapFiles;
pub use prices::{Price, Surface};
pub use problems::{Problem, QueryList};
pub use terrain::{Ground, Surfaces, Terrain};
