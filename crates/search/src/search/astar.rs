//! The A* loop: the only one of ours. Animals, the lab and jump point search all run it.

use super::moves::Moves;
use super::nodes::Nodes;
use super::open_set::{OpenSet, Route};
use super::query::Query;
use super::{Cost, NoPath};
use crate::grid::{Cell, Direction};

/// How a route looks to the search.
pub(super) struct Rating {
    /// What orders the open set.
    pub f: u64,
    /// What the rest of the way costs at the very least, to prune by the depth limit.
    pub at_least: Cost,
}

/// Watches a search. The unit type watches nothing, and costs nothing.
pub(super) trait Observer {
    fn opened(&mut self, _route: Route, _parent: Cell, _f: u64) {}
    fn expanded(&mut self, _route: Route) {}
}

impl Observer for () {}

impl<A: Observer + ?Sized, B: Observer + ?Sized> Observer for (&mut A, &mut B) {
    fn opened(&mut self, route: Route, parent: Cell, f: u64) {
        self.0.opened(route, parent, f);
        self.1.opened(route, parent, f);
    }

    fn expanded(&mut self, route: Route) {
        self.0.expanded(route);
        self.1.expanded(route);
    }
}

/// Searches until it expands the goal, and writes the path. Returns the nodes expanded either way.
pub(super) fn search<M: Moves>(
    query @ Query { from, to, .. }: Query,
    rate: impl Fn(Route) -> Rating,
    (nodes, open, moves): (&mut Nodes, &mut impl OpenSet, &mut M),
    observer: &mut impl Observer,
    path: &mut Vec<Cell>,
) -> (Result<(), NoPath>, u32) {
    let (highest_cost, budget) = (query.highest_cost(), query.budget());
    let start = Route { cell: from, cost: Cost::ZERO };
    nodes.begin(moves.begin(query));
    nodes.open(from, Cost::ZERO, Direction::East);
    open.begin(rate(start).f);
    open.push(rate(start).f, start);
    observer.opened(start, from, rate(start).f);

    let mut expanded = 0;
    let mut dead_end = NoPath::WalledOff;
    while let Some(route @ Route { cell, cost }) = open.pop() {
        if !M::close(query, nodes, route) {
            continue;
        }
        if expanded == budget {
            return (Err(NoPath::Budget), expanded);
        }
        expanded += 1;
        observer.expanded(route);
        if cell == to {
            moves.retrace(query, nodes, path);
            return (Ok(()), expanded);
        }
        moves.each(query, cell, moves.ways(query, nodes, route), |next, step_cost, arrival| {
            let route = Route { cell: next, cost: cost + step_cost };
            if !M::admits(query, nodes, route) {
                return false;
            }
            let Rating { f, at_least } = rate(route);
            if route.cost + at_least > highest_cost {
                dead_end = NoPath::DepthLimit;
                return false;
            }
            nodes.open(next, route.cost, arrival);
            open.push(f, route);
            observer.opened(route, cell, f);
            true
        });
    }
    (Err(dead_end), expanded)
}
