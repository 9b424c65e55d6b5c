//! The `pathfinding` crate's A*: a second engine, and the referee for ours.

use std::cell::Cell as Shared;

use super::open_set::Route;
use super::partial::Nearest;
use super::query::Query;
use super::{Cost, NoPath, StepCosts};
use crate::grid::Cell;

/// Searches with the crate, and writes the path. Returns the nodes expanded either way.
///
/// The crate does not show a node's cost so far. So the depth limit prunes only the cells that no
/// short enough path could cross even on open ground, and the caller rejects an over-long result.
pub(super) fn search(query: Query, path: &mut Vec<Cell>) -> (Result<(), NoPath>, u32) {
    if !query.options.partial_paths {
        return search_until(query, |_| false, path);
    }
    let mut nearest = Nearest::new(query.from, query.to);
    let note = |cell| {
        nearest.consider(Route { cell, cost: Cost::ZERO });
        false
    };
    let result = search_until(query, note, path);
    if result.0.is_err() {
        // The crate keeps nothing of a failed search, so the same one is stopped at that node.
        search_until(query, |cell| cell == nearest.cell(), path).0.ok();
    }
    result
}

/// `stops_at` is shown each node before it is expanded.
fn search_until(
    query @ Query { from, to, options, .. }: Query,
    mut stops_at: impl FnMut(Cell) -> bool,
    path: &mut Vec<Cell>,
) -> (Result<(), NoPath>, u32) {
    let (highest_cost, budget, estimate) =
        (query.highest_cost(), options.budget(), query.weighted_estimate());
    let (expanded, dead_end) = (Shared::new(0), &Shared::new(NoPath::WalledOff));
    let step_costs = &query.is_costly.then(|| StepCosts::new(options.planned_costs()));
    let prunes = options.depth_limit.is_some() && query.has_no_cheap_ground();
    let within_limit = move |cell| {
        let rest = || if options.partial_paths { Cost::ZERO } else { Cost::between(cell, to) };
        let within = !prunes || (Cost::between(from, cell) + rest()).0 * query.fineness() <= highest_cost.0;
        if !within {
            dead_end.set(NoPath::DepthLimit);
        }
        within
    };
    let found = pathfinding::directed::astar::astar(
        &from,
        |&cell| {
            expanded.set(expanded.get() + 1);
            let cost = move |way| {
                step_costs
                    .as_ref()
                    .map_or(Cost::of_step(way), |costs| query.priced_step_cost(costs, cell, way))
            };
            query
                .ways_from(cell)
                .map(move |way| (cell.step(way), cost(way).0.into()))
                .filter(move |&(next, _)| within_limit(next))
        },
        |&cell| estimate(cell.gap(to).0, cell.gap(to).1),
        // Claiming success is the only way to stop the crate's loop.
        |&cell| expanded.get() == budget || stops_at(cell) || cell == to,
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
