//! Where a search can go from a cell.

use super::Cost;
use super::nodes::Nodes;
use super::open_set::Route;
use super::searcher::Query;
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

/// To each neighbour.
pub(super) struct Steps;

impl Moves for Steps {
    fn begin(&mut self, Query { terrain, from, options, .. }: Query) -> Region {
        let farthest = (options.highest_cost().0 / Cost::STRAIGHT.0 + 1).min(Size::MAX_SIDE.into());
        terrain.size().around(from, farthest as u16)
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
