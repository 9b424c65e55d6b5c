//! Depth-limited A* on a grid.
//!
//! Steps go in eight directions and cost 1 straight or √2 diagonally, times what the ground costs. Animals, the
//! lab and the `path` command run this same search.

mod any_angle;
mod astar;
mod buckets;
mod cost;
mod distances;
mod estimate;
mod gauge;
mod goals;
mod ground_costs;
mod heuristic;
mod journey;
mod jumps;
mod landmarks;
mod legality;
mod lore;
mod moves;
mod nodes;
mod open_set;
mod options;
mod outcome;
mod partial;
mod priority;
mod query;
mod referee;
mod searcher;
mod sight;
#[cfg(test)]
pub(crate) mod tests;
mod tour;
mod trace;
mod walker;
mod walking;

pub use any_angle::turning_points;
pub use cost::Cost;
pub use distances::Distances;
pub(crate) use gauge::Gauge;
pub use gauge::Work;
pub use goals::{GoalSet, Goals};
pub(crate) use goals::{Ruler, Survey};
pub use ground_costs::{GroundCosts, StepCosts, rough_costs};
pub use heuristic::Heuristic;
pub use journey::{Footstep, Journey, Leg, Stage, Visit};
pub use landmarks::Landmarks;
pub use legality::{check_open, check_path, steps_from};
pub use options::{Algorithm, Corners, Engine, Neighbours, Options, Ties};
pub use outcome::{NoPath, Outcome};
pub(crate) use query::Query;
pub use searcher::Searcher;
pub(crate) use tour::Tour;
pub(crate) use trace::Recording;
pub use trace::{Moment, Node, Status, Trace};
pub use walking::{Exploring, GoalMotion, Walking};
