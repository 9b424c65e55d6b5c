//! Depth-limited A* on a grid.
//!
//! Steps go in eight directions and cost 1 straight or √2 diagonally. Animals, the lab and the
//! `path` command run this same search.
//!
//! ```
//! use ecosphere::grid::{Cell, Terrain};
//! use ecosphere::search::{Options, Searcher};
//!
//! let terrain = Terrain::from_rows("....\n.@@.\n....")?;
//! let mut searcher = Searcher::default();
//! let outcome = searcher.find(&terrain, Cell::new(0, 1), Cell::new(3, 1), &Options::default());
//! assert_eq!(outcome.length, Ok(5.0));
//! assert_eq!(searcher.path().len(), 6);
//! # Ok::<(), ecosphere::grid::MapError>(())
//! ```

mod astar;
mod cost;
mod heuristic;
mod jumps;
mod moves;
mod nodes;
mod open_set;
mod options;
mod outcome;
mod referee;
mod searcher;
#[cfg(test)]
mod tests;
mod trace;

pub(crate) use cost::Cost;
pub use heuristic::Heuristic;
pub use options::{Algorithm, Engine, Neighbours, Options, Ties};
pub use outcome::{NoPath, Outcome};
pub use searcher::Searcher;
pub(crate) use trace::{Distances, Moment, Node, Status, Trace};
