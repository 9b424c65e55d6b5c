//! A map as students have it: a text maze, a Pacman layout, a grid of numbers, or a Moving AI map.
//!
//! `rows` finds the lines that are the map and has them cut into a `SymbolGrid`, as a `drawing` or a
//! `table`. Then `meanings` says what each symbol is, or asks.

mod drawing;
mod legend;
mod listing;
mod margins;
mod markdown;
mod meanings;
pub(super) mod other_formats;
mod reading;
mod rows;
mod spacing;
mod symbol_grid;
mod table;
#[cfg(test)]
mod tests;
mod titles;

use std::collections::HashMap;

pub use self::legend::{Legend, Meaning};
pub use self::meanings::Unexplained;
pub use self::other_formats::read_map_text;
pub use self::reading::Reading;
use super::lines::MapError;
use super::{Cell, Surface, Terrain};
use crate::grid::Surfaces;

/// A map, and the ends that are marked on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Maze {
    pub terrain: Terrain,
    pub start: Option<Cell>,
    pub goal: Option<Cell>,
    /// Those after the first, row by row.
    pub more_goals: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum MazeError {
    #[error(transparent)]
    Bad(#[from] MapError),
    #[error("{0}")]
    NeedsLegend(Unexplained),
}

impl From<Terrain> for Maze {
    fn from(terrain: Terrain) -> Self {
        Self { terrain, start: None, goal: None, more_goals: Vec::new() }
    }
}

impl Maze {
    /// Reads a stored map, about which nobody can be asked, so every symbol and row is taken in its usual sense.
    /// A map that a user opens is read by [`Reading::of`].
    pub fn parse(text: &str, legend: &Legend) -> Result<Self, MazeError> {
        Ok(Reading::with_usual_meanings(text, legend)?.maze)
    }

    pub fn ends(&self) -> Option<[Cell; 2]> {
        Some([self.start?, self.goal?])
    }

    fn add_goal(&mut self, cell: Cell) {
        match self.goal {
            Some(_) => self.more_goals.push(cell),
            None => self.goal = Some(cell),
        }
    }

    /// Text that reads back as `terrain` and `ends`: the usual rows or, if it has prices, a table of costs.
    /// An end is marked if it has a cell of plain floor to itself, and is otherwise in the legend.
    pub fn spell(terrain: &Terrain, ends: Option<[Cell; 2]>) -> String {
        Self::spell_tour(terrain, ends.as_ref().map_or(&[], |ends| ends))
    }

    /// The same for a start, and after it any number of goals.
    pub fn spell_tour(terrain: &Terrain, ends: &[Cell]) -> String {
        let mut text = String::from(if terrain.has_prices() { "legend numbers=cost\n" } else { "" });
        let mut marks = HashMap::new();
        for (place, &cell) in ends.iter().enumerate() {
            let (mark, name) = if place == 0 { ("S", "start") } else { ("G", "goal") };
            let is_shared = cell == ends[0] && ends[1..].contains(&cell);
            if terrain.surface(cell) == Surface::FLOOR && !is_shared {
                marks.insert(cell, mark);
            } else {
                text += &format!("legend {name} at {cell}\n");
            }
        }
        let last = terrain.size().width - 1;
        for cell in terrain.size().cells() {
            match (marks.get(&cell), terrain.surface(cell)) {
                (Some(mark), _) => text += mark,
                (_, Surface::FLOOR) if terrain.has_prices() => text.push('1'),
                // To a spreadsheet `@` begins a formula.
                (_, Surface::WALL) if terrain.has_prices() => text.push('#'),
                (_, Surface::Of(ground)) => text.push(ground.symbol()),
                (_, Surface::Priced(price)) => text += &price.cost().to_string(),
            }
            // With no comma at all, a single column would be read a digit at a time.
            if terrain.has_prices() && (cell.x < last || last == 0) {
                text.push(',');
            }
            if cell.x == last {
                text.push('\n');
            }
        }
        text
    }
}
