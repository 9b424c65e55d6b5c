//! Where a search can go from a cell.

use super::astar::Graph;
use super::nodes::Nodes;
use super::open_set::Route;
use super::query::Query;
use super::{Algorithm, Cost, GroundCosts, StepCosts};
use crate::grid::{Areas, Cell, Direction, Directions, Region, Size, Stepping};

pub(super) trait Moves {
    /// Gets ready for a search, and returns the cells that it could offer.
    fn begin(&mut self, query: Query) -> Region;

    /// Whether a route that is offered takes the place of what is known of its cell.
    #[inline(always)]
    fn admits(_: Query, nodes: &Nodes, Route { place: cell, cost }: Route) -> bool {
        nodes.is_improved_by(cell, cost)
    }

    /// Closes the end of a route, unless another has overtaken it.
    #[inline(always)]
    fn close(_: Query, nodes: &mut Nodes, Route { place: cell, cost }: Route) -> bool {
        nodes.close(cell, cost)
    }

    /// The directions worth taking from the end of a route.
    fn ways(&mut self, query: Query, nodes: &Nodes, route: Route) -> Directions;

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

/// The cells of a map, joined by some moves. Its `nodes` must have begun afresh.
pub(super) struct Cells<'a, M, IsGoal> {
    pub query: Query<'a>,
    pub nodes: &'a mut Nodes,
    pub moves: &'a mut M,
    pub is_goal: IsGoal,
}

impl<M: Moves, IsGoal: Fn(Cell) -> bool> Graph for Cells<'_, M, IsGoal> {
    type Place = Cell;

    #[inline(always)]
    fn start(&mut self) -> Cell {
        self.nodes.open(self.query.from, Cost::ZERO, Direction::East);
        self.query.from
    }

    #[inline(always)]
    fn close(&mut self, route: Route) -> bool {
        M::close(self.query, self.nodes, route)
    }

    #[inline(always)]
    fn is_goal(&self, cell: Cell) -> bool {
        (self.is_goal)(cell)
    }

    #[inline(always)]
    fn spread(&mut self, route: Route, mut offer: impl FnMut(Route, Cell) -> bool) {
        let query = self.query;
        let nodes = &mut *self.nodes;
        let ways = self.moves.ways(query, nodes, route);
        self.moves.each(query, route.place, ways, |cell, step_cost, arrival| {
            let next = Route { place: cell, cost: route.cost + step_cost };
            let is_taken = M::admits(query, nodes, next) && offer(next, route.place);
            if is_taken {
                nodes.open(cell, next.cost, arrival);
            }
            is_taken
        });
    }
}

/// To each neighbour, where every cell costs the same.
pub(super) struct Steps;

impl Moves for Steps {
    fn begin(&mut self, query: Query) -> Region {
        within_depth_limit(query)
    }

    /// [`Self::ways`] has already left out every successor that has as cheap a route.
    #[inline(always)]
    fn admits(_: Query, _: &Nodes, _: Route) -> bool {
        true
    }

    #[inline(always)]
    fn ways(&mut self, query: Query, nodes: &Nodes, Route { place: cell, cost }: Route) -> Directions {
        query.ways_round_corners(cell).and(nodes.improvable_from(cell, cost, Cost::of_step))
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

    #[inline]
    fn retrace(&self, Query { from, to, .. }: Query, nodes: &Nodes, path: &mut Vec<Cell>) {
        let mut cell = to;
        while cell != from {
            path.push(cell);
            cell = cell.step(nodes.arrival(cell).opposite());
        }
        path.push(from);
        path.reverse();
    }
}

/// To each neighbour, at what the ground costs.
pub(super) struct CostlySteps {
    costs: StepCosts,
    /// Of a step each way from the cell that is being expanded.
    round: [Cost; 8],
}

impl CostlySteps {
    #[inline]
    pub fn new(costs: GroundCosts) -> Self {
        Self { costs: StepCosts::new(costs), round: [Cost::ZERO; 8] }
    }
}

impl Moves for CostlySteps {
    fn begin(&mut self, query: Query) -> Region {
        within_depth_limit(query)
    }

    /// [`Self::ways`] has already left out every successor that has as cheap a route.
    #[inline(always)]
    fn admits(_: Query, _: &Nodes, _: Route) -> bool {
        true
    }

    #[inline(always)]
    fn ways(&mut self, query: Query, nodes: &Nodes, Route { place: cell, cost }: Route) -> Directions {
        let here = self.costs.half_in(query.terrain, cell);
        let grounds = query.terrain.grounds_round(cell);
        for way in Direction::ALL {
            self.round[way as usize] = here.of(way) + self.costs.half_on(grounds[way as usize]).of(way);
        }
        query.ways_round_corners(cell).and(nodes.improvable_from(cell, cost, |way| self.round[way as usize]))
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
            offer(cell.step(step), self.round[step as usize], step);
        }
    }

    fn retrace(&self, query: Query, nodes: &Nodes, path: &mut Vec<Cell>) {
        Steps.retrace(query, nodes, path);
    }
}

/// To each neighbour, with all that only the lab asks for: prices, reopening, cut corners and the blind searches.
pub(super) struct LabSteps(pub StepCosts);

impl Moves for LabSteps {
    fn begin(&mut self, query: Query) -> Region {
        query.terrain.size().whole()
    }

    fn admits(Query { options, .. }: Query, nodes: &Nodes, Route { place: cell, cost }: Route) -> bool {
        match options.algorithm {
            Algorithm::BreadthFirst => nodes.is_new(cell),
            Algorithm::DepthFirst => !nodes.is_closed(cell),
            _ => nodes.is_improved_by(cell, cost),
        }
    }

    /// A node that may be opened again keeps its cost, for a cheaper route to beat.
    fn close(Query { options, .. }: Query, nodes: &mut Nodes, Route { place: cell, cost }: Route) -> bool {
        if options.reopens { nodes.is_best(cell, cost) } else { nodes.close(cell, cost) }
    }

    fn ways(&mut self, query: Query, _: &Nodes, Route { place: cell, .. }: Route) -> Directions {
        query.ways_from(cell)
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
fn within_depth_limit(Query { terrain, from, options, cheapest, .. }: Query) -> Region {
    // One more for the cells that are looked at but not entered, and one for rounding.
    let farthest = (options.longest_length() / cheapest) as u16;
    terrain.size().around(from, farthest.min(Size::MAX_SIDE) + 2)
}
