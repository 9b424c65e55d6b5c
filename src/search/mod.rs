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
//!
//! A heuristic of one's own is a function of the columns and rows left to the goal. This one never
//! overestimates, so its path is as short as octile's, but it is further from the truth and does more work.
//!
//! ```
//! use ecosphere::grid::{Cell, Ground, Size, Terrain};
//! use ecosphere::search::{Options, Searcher};
//!
//! let field = Terrain::from_fn(Size::new(40, 40), |_| Ground::Open);
//! let (from, to, options) = (Cell::new(2, 2), Cell::new(30, 20), Options::default());
//! let mut searcher = Searcher::default();
//! let mine = searcher.find_with(&field, from, to, &options, |dx, dy| f64::from(dx + dy) / 2.0);
//! let octile = searcher.find(&field, from, to, &options);
//! assert_eq!(mine.length, octile.length);
//! assert!(mine.expanded > octile.expanded);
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
