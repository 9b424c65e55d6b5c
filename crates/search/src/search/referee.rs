//! The `pathfinding` crate's A*: a second engine, and the referee for ours.

use std::cell::Cell as Shared;

use pathfinding::num_traits::Zero;

use super::astar::Ending;
use super::open_set::Route;
use super::partial::Nearest;
use super::priority::Priority;
use super::query::Query;
use super::{Cost, NoPath, StepCosts};
use crate::grid::{Cell, Stepping};

/// Searches with the crate, and writes the path.
///
/// The crate does not show a node's cost so far. So the depth limit prunes only the cells that no
/// short enough path could cross even on open ground, and the caller rejects an over-long result.
pub(super) fn search(query: Query, path: &mut Vec<Cell>) -> Ending {
    if !query.options.partial_paths {
        return search_until(query, |_| false, path);
    }
    let mut nearest = Nearest::new(query.from, query.to);
    let note = |cell| {
        nearest.consider(Route { place: cell, cost: Cost::ZERO });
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
fn search_until(query: Query, stops_at: impl FnMut(Cell) -> bool, path: &mut Vec<Cell>) -> Ending {
    // The crate is quicker with 64 bits, and only a formula or a weight needs more.
    if query.custom().is_none() && query.options.weight == 1.0 {
        search_counting(query, |priority| priority.whole().0, stops_at, path)
    } else {
        search_counting(query, |priority| priority.0, stops_at, path)
    }
}

/// `count` turns costs and estimates into the numbers that the crate adds up.
fn search_counting<N: Zero + Ord + Copy>(
    query @ Query { from, to, options, .. }: Query,
    count: impl Fn(Priority) -> N + Copy,
    mut stops_at: impl FnMut(Cell) -> bool,
    path: &mut Vec<Cell>,
) -> Ending {
    let highest_cost = query.highest_cost();
    let budget = options.budget();
    let estimate = query.weighted_estimate();
    let expanded = Shared::new(0);
    let dead_end = &Shared::new(NoPath::WalledOff);
    let step_costs = &StepCosts::new(options.ground_costs);
    let prunes = options.depth_limit.is_some() && query.cheapest == 1.0;
    let within_limit = move |cell| {
        let rest = || if options.partial_paths { Cost::ZERO } else { Cost::between(cell, to) };
        let within = !prunes || Cost::between(from, cell) + rest() <= highest_cost;
        if !within {
            dead_end.set(NoPath::DepthLimit);
        }
        within
    };
    let found = pathfinding::directed::astar::astar(
        &from,
        |&cell| {
            expanded.set(expanded.get() + 1);
            query
                .ways_from(cell)
                .map(move |way| (cell.step(way), count(query.step_cost(step_costs, cell, way).into())))
                .filter(move |&(next, _)| within_limit(next))
        },
        |&cell| count(estimate(cell)),
        // Claiming success is the only way to stop the crate's loop.
        |&cell| expanded.get() == budget || stops_at(cell) || cell == to,
    );
    match found {
        None => (Err(dead_end.get()), expanded.get()),
        Some(_) if expanded.get() == budget => (Err(NoPath::Budget), budget),
        Some((cells, _)) => {
            *path = cells;
            (Ok(to), expanded.get() + 1)
        }
    }
}
