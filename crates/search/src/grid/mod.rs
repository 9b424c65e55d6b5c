//! Cells, terrain and map files.

mod bits;
mod cell;
pub mod generate;
pub mod lattice;
mod lines;
mod movingai;
mod problems;
mod terrain;

pub use cell::{Cell, Direction, Directions, Region, Size};
pub use lines::MapError;
pub use problems::{Problem, parse_problems, read_problems};
pub use terrain::{Ground, Terrain};
