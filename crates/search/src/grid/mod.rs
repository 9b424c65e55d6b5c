//! Cells, terrain and map files.

mod bits;
mod cell;
pub mod generate;
pub mod lattice;
mod movingai;
mod terrain;

pub use cell::{Cell, Direction, Directions, Region, Size};
pub use movingai::{MapError, Problem, parse_problems, read_problems};
pub use terrain::{Ground, Terrain};
