//! A straight line from the middle of one cell to the middle of another.

use std::cmp::Ordering;

use super::{Corners, GroundCosts};
use crate::grid::{Cell, Direction, Stepping, Terrain};

/// A cell that a line goes through.
struct Crossing {
    cell: Cell,
    /// Of the line's length.
    share: f64,
    /// The step by which it leaves, unless it ends here. It is diagonal if it goes exactly through a corner.
    exit: Option<Direction>,
}

fn crossings([from, to]: [Cell; 2]) -> impl Iterator<Item = Crossing> {
    let (columns, rows) = from.gap(to);
    let diagonal = match (to.x >= from.x, to.y >= from.y) {
        (true, true) => Direction::SouthEast,
        (true, false) => Direction::NorthEast,
        (false, true) => Direction::SouthWest,
        (false, false) => Direction::NorthWest,
    };
    let [across, down] = diagonal.parts();
    let mut next = Some(from);
    let mut entered_at = 0.0;
    std::iter::from_fn(move || {
        let cell = next?;
        // In half cells, from the start to this cell's far sides.
        let (columns_done, rows_done) = from.gap(cell);
        let [to_the_side, to_the_end] = [2 * columns_done + 1, 2 * rows_done + 1];
        let share_of = |halves, cells| f64::from(halves) / f64::from(2 * cells);
        let (exit, left_at) = match (to_the_side * rows).cmp(&(to_the_end * columns)) {
            _ if cell == to => (None, 1.0),
            Ordering::Less => (Some(across), share_of(to_the_side, columns)),
            Ordering::Equal => (Some(diagonal), share_of(to_the_side, columns)),
            Ordering::Greater => (Some(down), share_of(to_the_end, rows)),
        };
        next = exit.map(|way| cell.step(way));
        let share = left_at - std::mem::replace(&mut entered_at, left_at);
        Some(Crossing { cell, share, exit })
    })
}

/// Whether it enters no wall, and passes a wall's corner only where a step could.
pub(super) fn is_clear(terrain: &Terrain, corners: Corners, line: [Cell; 2]) -> bool {
    crossings(line)
        .all(|Crossing { cell, exit, .. }| exit.is_none_or(|way| corners.steps_from(terrain, cell).has(way)))
}

/// In cells.
pub(super) fn length([from, to]: [Cell; 2]) -> f64 {
    f64::from(from.squared_distance(to)).sqrt()
}

/// Each cell costs its price for the part of the line that is in it, as for a step.
pub(super) fn cost(terrain: &Terrain, costs: GroundCosts, line: [Cell; 2]) -> f64 {
    if !costs.matter_on(terrain) {
        return length(line);
    }
    let mean_price: f64 = crossings(line).map(|each| each.share * costs.of_cell(terrain, each.cell)).sum();
    mean_price * length(line)
}
