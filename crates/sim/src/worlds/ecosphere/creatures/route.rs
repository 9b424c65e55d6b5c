//! Where an animal is going, and the search that it is waiting for.

use bevy_ecs::prelude::*;
use ecosphere_search::grid::{Cell, Stepping, Surfaces, Terrain};

use super::Position;

/// Where an animal is going.
#[derive(Component, Clone, Default)]
pub struct Route {
    /// The cells still to reach, the goal first.
    pub cells: Vec<Cell>,
    /// The spot to head for in the goal cell, if not its middle.
    pub aim: Option<Position>,
    /// The route that it is working out in place of this one.
    pub thought: Option<Box<Thought>>,
}

/// A search whose result the animal does not know yet.
#[derive(Clone)]
pub struct Thought {
    /// A tick.
    pub ready_at: u64,
    /// The square of the distance to the goal when it began, in cells.
    pub squared_gap: u32,
    /// From the cell in which it began. Empty if there is no path.
    pub path: Vec<Cell>,
}

impl Route {
    pub fn goal(&self) -> Option<Cell> {
        self.cells.first().copied()
    }

    pub fn is_finished(&self) -> bool {
        self.cells.is_empty()
    }

    pub fn clear(&mut self) {
        self.follow(&[]);
    }

    /// Takes up these cells, the next one first.
    pub fn follow(&mut self, cells: &[Cell]) {
        self.cells.clear();
        self.cells.extend(cells.iter().rev());
        self.aim = None;
        self.thought = None;
    }

    /// The cells still to reach, the next one first.
    pub fn ahead(&self) -> Vec<Cell> {
        self.cells.iter().rev().copied().collect()
    }

    /// The spots still to reach, the next one first.
    pub fn waypoints(&self) -> impl Iterator<Item = Position> {
        let cells = self.cells.iter().enumerate().rev();
        cells.map(|(from_goal, &cell)| {
            self.aim.filter(|_| from_goal == 0).unwrap_or(Position::middle_of(cell))
        })
    }
}

/// What is left of `path` for an animal that has meanwhile come to `here`: on the path, or a step from it.
pub fn rest_of<'a>(path: &'a [Cell], here: Cell, terrain: &Terrain) -> Option<&'a [Cell]> {
    let is_beside = |&cell: &Cell| terrain.steps_from(here).any(|way| here.step(way) == cell);
    let after_here = path.iter().position(|&cell| cell == here).map(|place| (place + 1).min(path.len() - 1));
    Some(&path[after_here.or_else(|| path.iter().rposition(is_beside))?..])
}
