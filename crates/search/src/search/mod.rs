//! Depth-limited A* on a grid.
//!
//! Steps go in eight directions and cost 1 straight or √2 diagonally, times what the ground costs. Animals, the
//! lab and the `path` command run this same search.

mod astar;
mod cost;
mod ground_costs;
mod heuristic;
mod jumps;
mod moves;
mod nodes;
mod open_set;
mod options;
mod outcome;
mod partial;
mod referee;
mod searcher;
#[cfg(test)]
mod tests;
mod trace;

pub use cost::Cost;
pub use ground_costs::{GroundCosts, StepCosts};
pub use heuristic::Heuristic;
pub use options::{Algorithm, Engine, Neighbours, Options, Ties};
pub use outcome::{NoPath, Outcome};
pub use searcher::Searcher;
pub use trace::{Distances, Moment, Node, Status, Trace};
