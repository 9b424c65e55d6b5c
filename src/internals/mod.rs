//! What the benchmarks, the tests and the web page need beyond the public API. Any release may change it.

pub mod fuzz;

use crate::Simulation;
#[cfg(all(feature = "gui", target_family = "wasm"))]
pub use crate::app::shell::browser::play as play_in_browser;
use crate::grid::generate::{self, Shares};
use crate::grid::{Cell, Size, Terrain, read_problems};
use crate::random::{Lot, Purpose};
use crate::sim::Species;
#[cfg(feature = "gui")]
pub use crate::stream::Rehearsal;

/// The first tick and the outcome of each chase that ended in the latest tick.
pub fn finished_chases(simulation: &Simulation) -> impl Iterator<Item = (u64, &'static str)> {
    simulation.ledger().chases.iter().map(|(chase, end)| (chase.start, end.name()))
}

/// The meals so far of the species at this place in the scenario's order.
pub fn meals(simulation: &Simulation, species: usize) -> u64 {
    simulation.ledger().tallies()[species].meals
}

/// The cell of every creature of the species at this place in the scenario's order.
pub fn cells(simulation: &mut Simulation, species: u8) -> Vec<Cell> {
    simulation
        .creatures()
        .iter()
        .filter(|each| each.species == Species(species))
        .map(|each| each.cell)
        .collect()
}

/// Generated maps of several kinds, with their names.
pub fn sample_maps() -> Vec<(&'static str, Terrain)> {
    let shares = |water, rock| Shares { water, rock };
    vec![
        ("savanna", generate::plains(Size::new(192, 128), 1, shares(0.11, 0.04))),
        ("highlands", generate::plains(Size::new(512, 512), 2, shares(0.2, 0.15))),
        ("island", generate::island(Size::new(256, 256), 3, shares(0.4, 0.08))),
        ("maze", generate::maze(Size::new(256, 256), 4, 4, 0.1)),
        ("rooms", generate::rooms(Size::new(512, 512), 5, 15)),
    ]
}

/// Seeded pairs of open cells, at most `apart` cells from each other along each axis.
pub fn sample_queries(terrain: &Terrain, count: usize, apart: u16) -> Vec<(Cell, Cell)> {
    let mut dice = Lot::new(1, Purpose::Target).dice();
    let open: Vec<Cell> = terrain.open_cells().collect();
    let query = |_| {
        let from = dice.pick(&open)?;
        let near = terrain.size().around(from, apart).cells().filter(|&cell| terrain.is_open(cell));
        Some((from, dice.pick_among(near)?))
    };
    (0..count).filter_map(query).collect()
}

/// The ends of every query of a `.scen` file.
pub fn scen_queries(path: &std::path::Path, terrain: &Terrain) -> Result<Vec<(Cell, Cell)>, String> {
    Ok(read_problems(path, terrain.size())?.iter().map(|problem| (problem.from, problem.to)).collect())
}

/// The mean nodes expanded by the searches of the species at this place in the scenario's order.
pub fn nodes_a_search(simulation: &Simulation, species: usize) -> f64 {
    let work = simulation.ledger().tallies()[species].work;
    work.expanded as f64 / work.searches as f64
}
