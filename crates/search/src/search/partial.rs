//! Partial paths: where a search has got to when a limit stops it.

use super::Cost;
use super::astar::Observer;
use super::open_set::Route;
use super::priority::Priority;
use crate::grid::Cell;

/// The most promising node so far: the nearest to the goal by octile distance, and of those the cheapest.
pub(super) struct Nearest {
    goal: Cell,
    best: (Cost, Cost, Cell),
}

impl Nearest {
    pub fn new(start: Cell, goal: Cell) -> Self {
        Self { goal, best: (Cost::between(start, goal), Cost::ZERO, start) }
    }

    pub fn consider(&mut self, Route { place: cell, cost }: Route) {
        self.best = self.best.min((Cost::between(cell, self.goal), cost, cell));
    }

    pub fn cell(&self) -> Cell {
        self.best.2
    }
}

impl Observer for Option<Nearest> {
    #[inline]
    fn opened(&mut self, route: Route, _: Cell, _: Priority) {
        if let Some(nearest) = self {
            nearest.consider(route);
        }
    }
}
