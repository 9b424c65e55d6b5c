//! What a caller chooses about a search.

use super::{Cost, Heuristic};
use crate::named::named_enum;

named_enum! {
    /// Whose code does the search. Engines agree on a shortest path's length, not on the work.
    #[non_exhaustive]
    pub enum Engine as "engine" {
        /// Ecosphere's own A*.
        Grid = "grid",
        /// The A* of the `pathfinding` crate.
        Pathfinding = "pathfinding",
    }
}

/// How to search. The default is octile A* with no limits.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Whose code does the search.
    pub engine: Engine,
    /// The estimate of the distance left.
    pub heuristic: Heuristic,
    /// Multiplies the estimate: from 0 to 1000. Above 1 it trades length for less work.
    pub weight: f64,
    /// The longest path wanted, in cells.
    pub depth_limit: Option<f64>,
    /// The most nodes to take from the open set, the goal included.
    pub max_expansions: Option<u32>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            engine: Engine::Grid,
            heuristic: Heuristic::Octile,
            weight: 1.0,
            depth_limit: None,
            max_expansions: None,
        }
    }
}

impl Options {
    pub(crate) const MAX_WEIGHT: f64 = 1000.0;

    /// Whether the weighted estimate never exceeds the true distance, so that a path found is a
    /// shortest one.
    pub fn is_admissible(&self) -> bool {
        self.heuristic == Heuristic::Zero || self.heuristic.is_lower_bound() && self.weight <= 1.0
    }

    /// The depth limit in cells, with room for a length that was printed to six decimals and typed back.
    pub(super) fn longest_length(&self) -> f64 {
        self.depth_limit.map_or(f64::INFINITY, |limit| limit + 1e-6)
    }

    pub(super) fn highest_cost(&self) -> Cost {
        Cost::at_most(self.longest_length())
    }

    pub(super) fn budget(&self) -> u32 {
        self.max_expansions.unwrap_or(u32::MAX)
    }

    /// Multiplies an estimate by the weight, in fixed point.
    pub(super) fn weigher(&self) -> impl Fn(Cost) -> u64 + use<> {
        let weight = (self.weight.clamp(0.0, Self::MAX_WEIGHT) * 65_536.0) as u64;
        move |estimate| (u64::from(estimate.0) * weight) >> 16
    }
}
