//! Where a search can go from a cell.

use super::nodes::Nodes;
use super::open_set::Route;
use super::searcher::Query;
use super::{Cost, StepCosts};
use crate::grid::{Cell, Direction, Directions, Region, Size};

pub(super) trait Moves {
    /// Gets ready for a search, and returns the cells that it could offer.
    fn begin(&mut self, query: Query) -> Region;

    /// Whether [`Self::ways`] already leaves out every successor that has as cheap a route.
    const OFFERS_ONLY_IMPROVEMENTS: bool;

    /// The directions worth taking from the end of a route.
    fn ways(query: Query, nodes: &Nodes, route: Route) -> Directions;

    /// Offers each successor that lies those ways, with the cost of getting there and the last step.
    /// `offer` returns whether it was taken up.
    fn each(
        &mut self,
        query: Query,
        cell: Cell,
        ways: Directions,
        offer: impl FnMut(Cell, Cost, Direction) -> bool,
    );

    /// Writes every cell of the path, once the goal has been expanded.
    fn retrace(&self, query: Query, nodes: &Nodes, path: &mut Vec<Cell>);
}

/// To each neighbour, where every cell costs the same.
pub(super) struct Steps;

impl Moves for Steps {
    fn begin(&mut self, query: Query) -> Region {
        within_depth_limit(query, Cost::STRAIGHT)
    }

    const OFFERS_ONLY_IMPROVEMENTS: bool = true;

    #[inline(always)]
    fn ways(Query { terrain, options, .. }: Query, nodes: &Nodes, Route { cell, cost }: Route) -> Directions {
        terrain.steps_from(cell).and(options.neighbours.directions()).and(nodes.improvable_from(cell, cost))
    }

    #[inline(always)]
    fn each(
        &mut self,
        _: Query,
        cell: Cell,
        ways: Directions,
        mut offer: impl FnMut(Cell, Cost, Direction) -> bool,
    ) {
        for step in ways {
            offer(cell.step(step), Cost::of_step(step), step);
        }
    }

    fn retrace(&self, Query { from, to, .. }: Query, nodes: &Nodes, path: &mut Vec<Cell>) {
        path.extend(std::iter::successors(Some(to), |&cell| {
            (cell != from).then(|| cell.step(nodes.arrival(cell).opposite()))
        }));
        path.reverse();
    }
}

/// To each neighbour, at what the ground costs.
pub(super) struct CostlySteps(pub StepCosts);

impl Moves for CostlySteps {
    fn begin(&mut self, query: Query) -> Region {
        // A hundredth less than the lowest cost allows for rounding.
        let cheapest = 0.99 * query.options.planned_costs().lowest() * f64::from(query.fineness());
        within_depth_limit(query, Cost::from_cells(cheapest))
    }

    const OFFERS_ONLY_IMPROVEMENTS: bool = false;

    #[inline(always)]
    fn ways(Query { terrain, options, .. }: Query, _: &Nodes, Route { cell, .. }: Route) -> Directions {
        terrain.steps_from(cell).and(options.neighbours.directions())
    }

    #[inline(always)]
    fn each(
        &mut self,
        query: Query,
        cell: Cell,
        ways: Directions,
        mut offer: impl FnMut(Cell, Cost, Direction) -> bool,
    ) {
        for step in ways {
            offer(cell.step(step), query.step_cost(&self.0, cell, step), step);
        }
    }

    fn retrace(&self, query: Query, nodes: &Nodes, path: &mut Vec<Cell>) {
        Steps.retrace(query, nodes, path);
    }
}

#[inline]
fn within_depth_limit(query @ Query { terrain, from, .. }: Query, cheapest_step: Cost) -> Region {
    let farthest = (query.highest_cost().0 / cheapest_step.0 + 1).min(Size::MAX_SIDE.into());
    terrain.size().around(from, farthest as u16)
}
