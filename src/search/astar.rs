//! The A* loop.

use super::nodes::Nodes;
use super::open_set::{OpenSet, Route};
use super::searcher::Query;
use super::{Cost, NoPath};
use crate::grid::{Cell, Direction, Size};

/// What a heuristic says about one cell.
pub(super) struct Estimate {
    /// Added to the cost so far to order the open set.
    pub weighted: u64,
    /// What the rest of the way costs at the very least, to prune by the depth limit.
    pub at_least: Cost,
}

/// Searches until it expands the goal, and writes the path. Returns the nodes expanded either way.
pub(super) fn search(
    Query { terrain, from, to, options }: Query,
    estimate: impl Fn(u32, u32) -> Estimate,
    nodes: &mut Nodes,
    open: &mut impl OpenSet,
    path: &mut Vec<Cell>,
) -> (Result<(), NoPath>, u32) {
    let estimate = |cell: Cell| {
        let (dx, dy) = cell.gap(to);
        estimate(dx, dy)
    };
    let (highest_cost, budget) = (options.highest_cost(), options.budget());
    let farthest_cell_looked_at = (highest_cost.0 / Cost::STRAIGHT.0 + 1).min(Size::MAX_SIDE.into());
    nodes.begin(terrain.size().around(from, farthest_cell_looked_at as u16));
    nodes.open(from, Cost::ZERO, Direction::East);
    open.begin(estimate(from).weighted);
    open.push(estimate(from).weighted, Route { cell: from, cost: Cost::ZERO });

    let mut expanded = 0;
    let mut dead_end = NoPath::WalledOff;
    while let Some(Route { cell, cost }) = open.pop() {
        if !nodes.close(cell, cost) {
            continue;
        }
        if expanded == budget {
            return (Err(NoPath::Budget), expanded);
        }
        expanded += 1;
        if cell == to {
            path.extend(std::iter::successors(Some(to), |&cell| (cell != from).then(|| nodes.parent(cell))));
            path.reverse();
            return (Ok(()), expanded);
        }
        for step in terrain.steps_from(cell) {
            let (next, cost) = (cell.step(step), cost + Cost::of_step(step));
            if !nodes.is_improved_by(next, cost) {
                continue;
            }
            let Estimate { weighted, at_least } = estimate(next);
            if cost + at_least > highest_cost {
                dead_end = NoPath::DepthLimit;
                continue;
            }
            nodes.open(next, cost, step);
            open.push(u64::from(cost.0) + weighted, Route { cell: next, cost });
        }
    }
    (Err(dead_end), expanded)
}
