//! The true cost from every cell to one goal.

use super::astar::Observer;
use super::open_set::Route;
use super::query::Query;
use super::{Algorithm, Cost, Options, Searcher};
use crate::grid::{Cell, Size, Terrain};

pub(super) const UNREACHED: Cost = Cost(u64::MAX);

pub struct Distances {
    size: Size,
    /// Row by row.
    pub(super) costs: Vec<Cost>,
}

impl Observer for Distances {
    fn expanded(&mut self, Route { place: cell, cost }: Route) {
        self.costs[self.size.index(cell)] = cost;
    }
}

impl Distances {
    /// By the moves and the ground's costs of `options`.
    pub fn to(goal: Cell, terrain: &Terrain, options: &Options) -> Self {
        Self::as_planned(goal, terrain, &options.exact())
    }

    /// The same, but blind to the ground if `options` are.
    pub(super) fn as_planned(goal: Cell, terrain: &Terrain, options: &Options) -> Self {
        // Dijkstra from the goal to a cell that it can never reach expands every one that it can.
        let options = &Options {
            algorithm: Algorithm::Dijkstra,
            ignores_ground: options.ignores_ground,
            ..options.exact()
        };
        let query = Query::new(terrain, [goal, Cell::new(Size::MAX_SIDE, Size::MAX_SIDE)], options, None);
        let size = terrain.size();
        let mut distances = Self { size, costs: vec![UNREACHED; size.area()] };
        if terrain.is_open(goal) {
            Searcher::default().run_ours(query, &mut distances).0.ok();
        }
        distances
    }

    #[inline]
    pub(super) fn cost_from(&self, cell: Cell) -> Cost {
        self.costs[self.size.index(cell)]
    }

    /// In cells, if the goal can be reached.
    pub fn from(&self, cell: Cell) -> Option<f64> {
        let cost = self.cost_from(cell);
        (cost != UNREACHED).then(|| cost.cells())
    }
}
