//! Where the nearest water is, from each cell. Every animal knows the whole land, and so knows this.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use ecosphere_search::grid::{Areas, Cell, Ground, Size, Stepping, Surfaces, Terrain};

#[derive(Resource, Default)]
pub struct Shores {
    size: Size,
    /// By cell, in the fewest steps. It is unset where no water can be reached.
    nearest: Vec<Option<Cell>>,
}

impl Shores {
    pub fn of(terrain: &Terrain) -> Self {
        let size = terrain.size();
        let is_water = |cell| terrain.at(cell) == Ground::Water;
        let mut queue: VecDeque<Cell> =
            terrain.open_cells().filter(|&cell| size.around(cell, 1).cells().any(is_water)).collect();
        let mut nearest = vec![None; size.area()];
        for &shore in &queue {
            nearest[size.index(shore)] = Some(shore);
        }
        while let Some(cell) = queue.pop_front() {
            for next in terrain.steps_from(cell).map(|way| cell.step(way)) {
                if nearest[size.index(next)].is_none() {
                    nearest[size.index(next)] = nearest[size.index(cell)];
                    queue.push_back(next);
                }
            }
        }
        Self { size, nearest }
    }

    pub fn nearest_to(&self, cell: Cell) -> Option<Cell> {
        self.nearest[self.size.index(cell)]
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.nearest_to(cell) == Some(cell)
    }
}
