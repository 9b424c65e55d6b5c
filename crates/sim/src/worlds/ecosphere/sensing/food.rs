//! Food, and E5: which of it is within an animal's reach.

use bevy_ecs::prelude::*;
use ecosphere_base::random::Draw;
use ecosphere_search::grid::Cell;

use super::{AnimalIndex, PlantIndex, Sighting};
use crate::model::{Land, Species};
use crate::worlds::ecosphere::creatures::{Distance, Instincts, Position, SpeciesTable};

#[derive(Clone, Copy)]
pub enum Food {
    Plant(Cell),
    Animal(Sighting),
}

impl Food {
    /// Whether the two are the same plant or animal.
    pub fn is(self, other: Self) -> bool {
        match (self, other) {
            (Self::Plant(cell), Self::Plant(other)) => cell == other,
            (Self::Animal(animal), Self::Animal(other)) => animal.id == other.id,
            _ => false,
        }
    }

    pub fn animal(self) -> Option<Sighting> {
        match self {
            Self::Plant(_) => None,
            Self::Animal(animal) => Some(animal),
        }
    }

    /// Whichever is nearer. `plant_wins_a_tie` is only asked in a tie.
    pub fn nearer(
        plant: Option<(Cell, Distance)>,
        animal: Option<(&Sighting, Distance)>,
        plant_wins_a_tie: impl FnOnce() -> bool,
    ) -> Option<(Self, Distance)> {
        let plant = plant.map(|(cell, distance)| (Self::Plant(cell), distance));
        let animal = animal.map(|(&prey, distance)| (Self::Animal(prey), distance));
        match (plant, animal) {
            (Some((_, a)), Some((_, b))) if b < a || b == a && !plant_wins_a_tie() => animal,
            _ => plant.or(animal),
        }
    }
}

/// A hungry animal with food in reach.
pub struct Claim {
    pub turn: Draw,
    pub eater: Entity,
    pub species: Species,
    pub position: Position,
}

/// From planning to eating.
#[derive(Resource, Default)]
pub struct Claims(pub Vec<Claim>);

pub struct FoodFinder<'w> {
    pub species_table: &'w SpeciesTable,
    pub land: &'w Land,
    pub animal_index: &'w AnimalIndex,
}

impl FoodFinder<'_> {
    /// E5: the nearest food within reach along a walkable line.
    pub fn food_for(
        &self,
        &Claim { turn, eater, species, position }: &Claim,
        plant_index: &PlantIndex,
        is_eaten: impl Fn(Entity) -> bool,
    ) -> Option<Entity> {
        let instincts = self.species_table.instincts(species);
        let is_clear = |spot| position.has_clear_line_to(spot, &self.land.0);
        let plant = plant_index.nearest(
            position.cell(),
            instincts.reach,
            instincts.eats_plants,
            || turn,
            |cell| is_clear(Position::middle_of(cell)),
        );
        let animal = if instincts.is_a_grazer() {
            None
        } else {
            let Instincts { reach, eats_animals, .. } = *instincts;
            let is_eaten = |prey: &Sighting| is_eaten(prey.entity);
            let is_free =
                |prey: &Sighting| prey.entity != eater && !is_eaten(prey) && is_clear(prey.position);
            let seen = self.animal_index.nearest(position, reach, eats_animals, || turn, is_free);
            let buried = self.animal_index.nearest_buried(position, reach, eats_animals, is_eaten, is_free);
            seen.into_iter().chain(buried).min_by_key(|&(_, distance)| distance)
        };
        match Food::nearer(plant, animal, || turn.and(0u64).fraction() < 0.5)?.0 {
            Food::Plant(cell) => plant_index.plant_at(cell),
            Food::Animal(prey) => Some(prey.entity),
        }
    }
}
