//! The `pathfinding` crate's A*: a second engine, and the referee for ours.

use std::cell::Cell as Shared;

use super::searcher::Query;
use super::{Cost, NoPath};
use crate::grid::Cell;

/// Searches with the crate, and writes the path. Returns the nodes expanded either way.
///
/// The crate does not show a node's cost so far. So the depth limit prunes only the cells that no
/// short enough path could cross even on open ground, and the caller rejects an over-long result.
pub(super) fn search(
    query @ Query { terrain, from, to, options, .. }: Query,
    path: &mut Vec<Cell>,
) -> (Result<(), NoPath>, u32) {
    let (highest_cost, budget, estimate) =
        (options.highest_cost(), options.budget(), query.weighted_estimate());
    let (expanded, dead_end) = (Shared::new(0), &Shared::new(NoPath::WalledOff));
    let octile = |a: Cell, b: Cell| Cost::octile(a.gap(b).0, a.gap(b).1);
    let within_limit = move |cell| {
        let within = options.depth_limit.is_none() || octile(from, cell) + octile(cell, to) <= highest_cost;
        if !within {
            dead_end.set(NoPath::DepthLimit);
        }
        within
    };
    let found = pathfinding::directed::astar::astar(
        &from,
        |&cell| {
            expanded.set(expanded.get() + 1);
            let steps = terrain
                .steps_from(cell)
                .and(options.neighbours.directions())
                .map(move |way| (cell.step(way), Cost::of_step(way).0.into()));
            steps.filter(move |&(next, _)| within_limit(next))
        },
        |&cell| estimate(cell.gap(to).0, cell.gap(to).1),
        // Claiming success is the only way to stop the crate's loop.
        |&cell| cell == to || expanded.get() == budget,
    );
    match found {
        None => (Err(dead_end.get()), expanded.get()),
        Some(_) if expanded.get() == budget => (Err(NoPath::Budget), budget),
        Some((cells, _)) => {
            *path = cells;
            (Ok(()), expanded.get() + 1)
        }
    }
}
