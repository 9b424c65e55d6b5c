//! Cells, terrain and map files.

mod bits;
mod cell;
pub(crate) mod generate;
pub(crate) mod lattice;
mod movingai;
mod terrain;

pub use cell::{Cell, Size};
pub(crate) use cell::{Direction, Directions, Region};
pub use movingai::MapError;
pub(crate) use movingai::{Problem, parse_problems, read_problems};
pub use terrain::{Ground, Terrain};
