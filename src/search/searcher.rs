//! The way in: checks a query, and hands it to the right engine.

use serde::{Deserialize, Serialize};

use super::astar::{self, Estimate};
use super::nodes::Nodes;
use super::open_set::{Buckets, Heap};
use super::{Cost, Engine, Heuristic, Options, cost, referee};
use crate::grid::{Cell, Terrain};

/// Why a search found no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum NoPath {
    /// An end is not on the map.
    #[error("an end is off the map")]
    OffMap,
    /// The start is water or rock.
    #[error("the start is blocked")]
    StartBlocked,
    /// The goal is water or rock.
    #[error("the goal is blocked")]
    GoalBlocked,
    /// No path of any length exists.
    #[error("the goal is walled off")]
    WalledOff,
    /// The search found nothing within the depth limit.
    #[error("the depth limit stopped the search")]
    DepthLimit,
    /// The search used up its expansions.
    #[error("the expansion budget ran out")]
    Budget,
}

/// What a search found, and the work it took.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The path's length in cells, or why there is none.
    pub length: Result<f64, NoPath>,
    /// Nodes taken from the open set, the goal included.
    pub expanded: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Query<'a> {
    pub terrain: &'a Terrain,
    pub from: Cell,
    pub to: Cell,
    pub options: &'a Options,
}

/// Runs searches. It keeps its arrays between them, so once warm the grid engine allocates nothing.
#[derive(Default)]
pub struct Searcher {
    nodes: Nodes,
    buckets: Buckets,
    heap: Heap,
    path: Vec<Cell>,
}

impl Searcher {
    /// Looks for a path from `from` to `to`.
    pub fn find(&mut self, terrain: &Terrain, from: Cell, to: Cell, options: &Options) -> Outcome {
        self.path.clear();
        let query = Query { terrain, from, to, options };
        let (found, expanded) = match (check_ends(query), options.engine) {
            (Err(reason), _) => (Err(reason), 0),
            (Ok(()), Engine::Grid) => self.run_astar(query),
            (Ok(()), Engine::Pathfinding) => referee::search(query, &mut self.path),
        };
        let length = found.and_then(|()| {
            Some(cost::length(&self.path))
                .filter(|&cells| cells <= options.longest_length())
                .ok_or(NoPath::DepthLimit)
        });
        if length.is_err() {
            self.path.clear();
        }
        Outcome { length, expanded }
    }

    /// The cells of the path last found, both ends included. Empty if the last search found none.
    pub fn path(&self) -> &[Cell] {
        &self.path
    }

    fn run_astar(&mut self, query: Query) -> (Result<(), NoPath>, u32) {
        let Self { nodes, buckets, heap, path } = self;
        let Options { heuristic, weight, .. } = *query.options;
        let plain = |cost: Cost| Estimate { weighted: cost.0.into(), at_least: cost };
        if weight != 1.0 || !heuristic.is_lower_bound() {
            let weigh = query.options.weigher();
            let estimate = |dx, dy| {
                let cost = heuristic.estimate(dx, dy);
                let at_least = if heuristic.is_lower_bound() { cost } else { Cost::ZERO };
                Estimate { weighted: weigh(cost), at_least }
            };
            astar::search(query, estimate, nodes, heap, path)
        } else if heuristic == Heuristic::Octile {
            // The common case gets a loop of its own, with the heuristic compiled in.
            astar::search(query, |dx, dy| plain(Cost::octile(dx, dy)), nodes, buckets, path)
        } else {
            astar::search(query, |dx, dy| plain(heuristic.estimate(dx, dy)), nodes, buckets, path)
        }
    }
}

fn check_ends(Query { terrain, from, to, .. }: Query) -> Result<(), NoPath> {
    if !terrain.size().contains(from) || !terrain.size().contains(to) {
        Err(NoPath::OffMap)
    } else if !terrain.is_open(from) {
        Err(NoPath::StartBlocked)
    } else if !terrain.is_open(to) {
        Err(NoPath::GoalBlocked)
    } else {
        Ok(())
    }
}
