//! Where a search can go from a cell.

use super::Cost;
use super::nodes::Nodes;
use super::searcher::Query;
use crate::grid::{Cell, Direction, Region, Size};

pub(super) trait Moves {
    /// Gets ready for a search, and returns the cells that it could offer.
    fn begin(&mut self, query: Query) -> Region;

    /// Offers each successor of `cell`, with the cost of getting there and the last step of the way.
    /// `offer` returns whether it was taken up. Only the start has no `arrival`.
    fn each(
        &mut self,
        query: Query,
        cell: Cell,
        arrival: Option<Direction>,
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

    #[inline(always)]
    fn each(
        &mut self,
        query: Query,
        cell: Cell,
        _: Option<Direction>,
        mut offer: impl FnMut(Cell, Cost, Direction) -> bool,
    ) {
        for step in query.terrain.steps_from(cell).and(query.options.neighbours.directions()) {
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
