//! Who is where, and what one animal perceives of that.

mod animal_index;
mod buckets;
mod eyes;
mod food;
mod free_food;
mod perception;
mod piles;
mod plant_index;
mod strips;
mod tracking;
mod vacancies;

use bevy_ecs::prelude::*;

pub use self::animal_index::{AnimalIndex, index_animals};
pub use self::buckets::Sighting;
pub use self::eyes::Eyes;
pub use self::food::{Claim, Claims, Food, FoodFinder};
pub use self::perception::{Perception, Surroundings};
pub use self::plant_index::PlantIndex;
use super::phase::Phase;
use crate::model::{Declare, Land, Ledger};

pub fn plugin(world: &mut World, tick: &mut Schedule) {
    let terrain = world.resource::<Land>().0.clone();
    let species = world.resource::<Ledger>().tallies().len();
    world.insert_resource(PlantIndex::new(&terrain));
    world.insert_resource(AnimalIndex::new(terrain.size(), species));
    world.init_resource::<Claims>();
    world.mark_derived::<(PlantIndex, AnimalIndex, Claims)>();
    tick.add_systems(index_animals.in_set(Phase::Sense));
}
