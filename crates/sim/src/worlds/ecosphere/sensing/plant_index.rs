//! The spatial index of plants: at most one to a cell.

use std::sync::LazyLock;

use bevy_ecs::prelude::*;
use ecosphere_base::bits::ones;
use ecosphere_base::random::Draw;
use ecosphere_search::grid::{Areas, Cell, Size, Terrain};

use super::vacancies::Vacancies;
use crate::model::{Creature, Ledger, Species};
use crate::worlds::ecosphere::creatures::{Distance, PlantOrAnimal, SpeciesSet, SpeciesTable, Traits};
use crate::worlds::ecosphere::settings::FARTHEST_SIGHT;

const FARTHEST: i32 = FARTHEST_SIGHT as i32;

/// Cells that are looked at together.
const BATCH: usize = u16::BITS as usize;
/// Stands for no plant. No set of species has it.
const BARE: Species = Species(Species::LIMIT as u8);

/// How far off a cell is, and by how many columns and rows.
type Offset = (Distance, i32, i32);

/// Every offset within sight of a cell, nearest first. The last few are corners beyond any sight.
static OFFSETS: LazyLock<Vec<Offset>> = LazyLock::new(|| {
    let offsets = (-FARTHEST..=FARTHEST).flat_map(|dy| (-FARTHEST..=FARTHEST).map(move |dx| (dx, dy)));
    let mut offsets: Vec<_> =
        offsets.map(|(dx, dy)| (Distance::across(dx.unsigned_abs(), dy.unsigned_abs()), dx, dy)).collect();
    offsets.sort_unstable();
    offsets
});

#[derive(Resource)]
pub struct PlantIndex {
    size: Size,
    /// Apart from the entities, so that a look around reads few cache lines.
    species: Vec<Species>,
    entities: Vec<Entity>,
    vacancies: Vacancies,
    /// Each of the [`OFFSETS`], as places in `species`.
    jumps: Vec<i32>,
}

impl PlantIndex {
    pub fn new(terrain: &Terrain) -> Self {
        let size = terrain.size();
        let mut vacancies = Vacancies::none(size);
        terrain.open_cells().for_each(|cell| vacancies.set(cell, true));
        let species = vec![BARE; size.area()];
        let entities = vec![Entity::PLACEHOLDER; size.area()];
        let jumps = OFFSETS.iter().map(|&(_, dx, dy)| dy * i32::from(size.width) + dx).collect();
        Self { size, species, entities, vacancies, jumps }
    }

    pub fn species_at(&self, cell: Cell) -> Option<Species> {
        Some(self.species[self.size.index(cell)]).filter(|&species| species != BARE)
    }

    pub fn plant_at(&self, cell: Cell) -> Option<Entity> {
        self.species_at(cell).map(|_| self.entities[self.size.index(cell)])
    }

    /// Whether a cell is open, with no plant on it.
    pub fn is_vacant(&self, cell: Cell) -> bool {
        self.vacancies.has(cell)
    }

    /// Whether this is a plant that has died in this tick. It holds until the tick's seeds are sown.
    pub fn has_lost(&self, creature: Creature, species_table: &SpeciesTable) -> bool {
        species_table[creature.species].is_plant() && self.is_vacant(creature.cell)
    }

    /// Any vacant cell at most `radius` columns and rows away, each as likely as the next.
    pub fn vacancy_near(&self, cell: Cell, radius: u16, draw: Draw) -> Option<Cell> {
        self.vacancies.pick(self.size.around(cell, radius), draw)
    }

    /// Call it before a tick's seeds look for vacancies.
    pub fn expect_seeds(&mut self, species_table: &SpeciesTable, ledger: &Ledger) {
        let cells_in_range = |(species, traits): (Species, &Traits)| match &traits.role {
            PlantOrAnimal::Plant(growing) => {
                let side = f64::from(2 * growing.seed_radius + 1);
                f64::from(ledger.alive(species)) * traits.life.birth_chance * side * side
            }
            PlantOrAnimal::Animal(_) => 0.0,
        };
        self.vacancies.expect_picks(species_table.iter().map(cells_in_range).sum());
    }

    pub fn sow(&mut self, cell: Cell, species: Species, plant: Entity) {
        let index = self.size.index(cell);
        self.species[index] = species;
        self.entities[index] = plant;
        self.vacancies.set(cell, false);
    }

    pub fn uproot(&mut self, cell: Cell) {
        self.species[self.size.index(cell)] = BARE;
        self.vacancies.set(cell, true);
    }

    /// Takes note of a cell whose ground has changed.
    pub fn survey(&mut self, cell: Cell, terrain: &Terrain) {
        self.vacancies.set(cell, terrain.is_open(cell) && self.species_at(cell).is_none());
    }

    /// The nearest plant of `kinds` within `range` that passes `test`. `draw` is only made to settle a tie.
    /// Distances to plants are between whole cells.
    pub fn nearest(
        &self,
        from: Cell,
        mut range: Distance,
        kinds: SpeciesSet,
        draw: impl Fn() -> Draw,
        test: impl Fn(Cell) -> bool,
    ) -> Option<(Cell, Distance)> {
        if kinds.is_empty() {
            return None;
        }
        if range < Distance::across(1, 0) {
            let is_underfoot = range >= Distance::ZERO && kinds.has(self.species[self.size.index(from)]);
            return (is_underfoot && test(from)).then_some((from, Distance::ZERO));
        }
        let lot = |cell| (draw().and(self.size.index(cell) as u64), cell);
        let mut best = None;
        for (offsets, jumps) in OFFSETS.as_chunks::<BATCH>().0.iter().zip(self.jumps.as_chunks().0) {
            if offsets[0].0 > range {
                break;
            }
            for place in ones(self.planted(from, jumps, kinds)) {
                let (distance, dx, dy) = offsets[place];
                if distance <= range
                    && let Some(cell) = self.size.shifted(from, dx, dy)
                    && test(cell)
                    && best.is_none_or(|rival| lot(cell) < lot(rival))
                {
                    best = Some(cell);
                    range = distance;
                }
            }
        }
        best.map(|cell| (cell, range))
    }

    /// A bit for each jump that lands on a plant of `kinds`. It takes no branch for a cell, since none could be
    /// predicted. A jump that leaves the map may give anything.
    #[inline(always)]
    fn planted(&self, from: Cell, jumps: &[i32; BATCH], kinds: SpeciesSet) -> u16 {
        let middle = self.size.index(from);
        jumps.iter().rfold(0, |bits, &jump| {
            let plant = self.species.get(middle.wrapping_add_signed(jump as isize)).unwrap_or(&BARE);
            bits * 2 + u16::from(kinds.has(*plant))
        })
    }
}
