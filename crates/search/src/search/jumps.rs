//! Jump point search (Harabor and Grastien), for a grid on which corners cannot be cut.
//!
//! Of all the shortest paths across open ground, it considers only the one that goes diagonally
//! first. Such a path turns only where a wall beside it ends, so only those corners enter the open
//! set. Straight lines are scanned a word of cells at a time, and a diagonal scans both ways from each
//! cell that it passes without entering the open set itself.

use super::Cost;
use super::moves::Moves;
use super::nodes::Nodes;
use super::open_set::Route;
use super::query::Query;
use crate::grid::Direction::*;
use crate::grid::{Areas, Cell, Direction, Directions, Region, Scan, Stepping, Surfaces};

#[derive(Default)]
pub(super) struct Jumps {
    /// For each cell that this search has opened, the corner that it was reached from.
    parents: Vec<Cell>,
}

impl Moves for Jumps {
    fn begin(&mut self, Query { terrain, .. }: Query) -> Region {
        if self.parents.len() < terrain.size().area() {
            self.parents.resize(terrain.size().area(), Cell::default());
        }
        terrain.size().whole()
    }

    #[inline(always)]
    fn ways(
        &mut self,
        Query { terrain, from, .. }: Query,
        nodes: &Nodes,
        Route { place: cell, .. }: Route,
    ) -> Directions {
        let steps = terrain.steps_from(cell);
        if cell == from { steps } else { steps.and(worth_trying(nodes.arrival(cell), steps)) }
    }

    #[inline(always)]
    fn each(
        &mut self,
        query: Query,
        cell: Cell,
        ways: Directions,
        mut offer: impl FnMut(Cell, Cost, Direction) -> bool,
    ) {
        let mut found = |corner: Cell, cost, last_step| {
            if offer(corner, cost, last_step) {
                self.parents[query.terrain.size().index(corner)] = cell;
            }
        };
        for way in ways {
            // Each arm is compiled for its own direction.
            match way {
                East => _ = straight(query, cell, Cost::ZERO, East, &mut found),
                South => _ = straight(query, cell, Cost::ZERO, South, &mut found),
                West => _ = straight(query, cell, Cost::ZERO, West, &mut found),
                North => _ = straight(query, cell, Cost::ZERO, North, &mut found),
                SouthEast => diagonal(query, cell, SouthEast, &mut found),
                SouthWest => diagonal(query, cell, SouthWest, &mut found),
                NorthWest => diagonal(query, cell, NorthWest, &mut found),
                NorthEast => diagonal(query, cell, NorthEast, &mut found),
            }
        }
    }

    fn retrace(&self, Query { terrain, from, to, .. }: Query, _: &Nodes, path: &mut Vec<Cell>) {
        let mut cell = to;
        let mut parent = to;
        path.push(to);
        while cell != from {
            if cell == parent {
                parent = self.parents[terrain.size().index(cell)];
            }
            // Backwards, the straight part comes before the diagonal.
            let (dx, dy) = cell.gap(parent);
            let towards = |place: u16, goal: u16| if goal > place { place + 1 } else { place - 1 };
            cell = Cell::new(
                if dx >= dy { towards(cell.x, parent.x) } else { cell.x },
                if dy >= dx { towards(cell.y, parent.y) } else { cell.y },
            );
            path.push(cell);
        }
        path.reverse();
    }
}

/// Straight on, and round any wall that has just ended: where the step to the side is open but the
/// diagonal back on that side is not. Only the goal is ever reached diagonally.
#[inline]
fn worth_trying(arrival: Direction, steps: Directions) -> Directions {
    // For each side: the step to it, the diagonal back, and the diagonal onwards.
    let sides = match arrival {
        East => [(North, NorthWest, NorthEast), (South, SouthWest, SouthEast)],
        West => [(North, NorthEast, NorthWest), (South, SouthEast, SouthWest)],
        South => [(East, NorthEast, SouthEast), (West, NorthWest, SouthWest)],
        _ => [(East, SouthEast, NorthEast), (West, SouthWest, NorthWest)],
    };
    let round = |(side, back, onwards)| {
        (Directions::of(side).0 | Directions::of(onwards).0) * u8::from(steps.has(side) && !steps.has(back))
    };
    Directions(Directions::of(arrival).0 | round(sides[0]) | round(sides[1]))
}

/// `cost` is what it took to get to `from`. Returns whether the first step is open.
#[inline(always)]
fn straight(
    Query { terrain, to, .. }: Query,
    from: Cell,
    cost: Cost,
    way: Direction,
    found: &mut impl FnMut(Cell, Cost, Direction),
) -> bool {
    let Scan { mut length, mut is_corner } = terrain.scan(from, way);
    let (dx, dy) = way.offset();
    let is_open = length > 0;
    let is_in_line = if dy == 0 { to.y == from.y } else { to.x == from.x };
    if is_in_line {
        std::hint::cold_path();
        let ahead = if dy == 0 { to.x.wrapping_sub(from.x) } else { to.y.wrapping_sub(from.y) };
        // A goal that lies behind wraps to more than any scan's length.
        let ahead = if dx + dy > 0 { ahead } else { ahead.wrapping_neg() };
        if ahead <= length {
            length = ahead;
            is_corner = true;
        }
    }
    if is_corner {
        let end = Cell::new(
            from.x.wrapping_add_signed(dx * length as i16),
            from.y.wrapping_add_signed(dy * length as i16),
        );
        found(end, cost + Cost(Cost::STRAIGHT.0 * u64::from(length)), way);
    }
    is_open
}

#[inline(always)]
fn diagonal(query: Query, mut cell: Cell, way: Direction, found: &mut impl FnMut(Cell, Cost, Direction)) {
    let [across, along] = way.parts();
    let mut cost = Cost::ZERO;
    loop {
        cell = cell.step(way);
        cost = cost + Cost::DIAGONAL;
        if cell == query.to {
            return found(cell, cost, way);
        }
        let has_room = straight(query, cell, cost, across, found) & straight(query, cell, cost, along, found);
        if !(has_room && query.terrain.is_open_by_bits(cell.step(way))) {
            return;
        }
    }
}
