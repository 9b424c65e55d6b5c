//! The true cost from every cell to one goal.

use ecosphere_base::background::{at_once, pause};

use super::astar::{Bookmark, Observer};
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
        at_once(Self::to_in_parts(goal, terrain, options))
    }

    pub async fn to_in_parts(goal: Cell, terrain: &Terrain, options: &Options) -> Self {
        Self::as_planned(goal, terrain, &options.exact()).await
    }

    /// The same, but blind to the ground if `options` are.
    pub(super) async fn as_planned(goal: Cell, terrain: &Terrain, options: &Options) -> Self {
        // Dijkstra from the goal to a cell that it can never reach expands every one that it can.
        let options = &Options {
            algorithm: Algorithm::Dijkstra,
            ignores_ground: options.ignores_ground,
            ..options.exact()
        };
        let query = || Query::new(terrain, [goal, Cell::new(Size::MAX_SIDE, Size::MAX_SIDE)], options, None);
        let size = terrain.size();
        let mut distances = Self { size, costs: vec![UNREACHED; size.area()] };
        if !terrain.is_open(goal) {
            return distances;
        }
        let mut searcher = Searcher::default();
        let mut bookmark = Bookmark::default();
        loop {
            searcher.run_ours(query(), &mut (&mut distances, &mut bookmark)).0.ok();
            if !bookmark.is_paused() {
                return distances;
            }
            pause().await;
        }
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
