//! What plants and animals are made of, and what their species have in common.

mod advice;
mod animal;
mod assignment;
mod body;
mod footing;
mod genes;
mod last_seen;
mod line;
mod memory;
mod position;
mod route;
mod species;
mod thirst;

use bevy_ecs::prelude::*;

pub use self::advice::{EARSHOT, Errand, Errands, OwnMind};
pub use self::animal::{Animal, Gait, Stride};
pub use self::assignment::{Assignment, Pending};
pub use self::body::{Age, Body, Energy, Family, FertileAt, Identity, Lifespan};
pub use self::footing::cost_of;
pub use self::genes::{ExpressedGenes, endow, endowment, express_anew, founder_genes, mutated};
pub use self::last_seen::{Glimpse, LastSeen};
pub use self::line::Crossing;
pub use self::memory::{Activity, Flight, LastSearch, Memory};
pub use self::position::{Distance, Position};
pub use self::route::{Route, Thought, rest_of};
pub use self::species::{CoverRules, Instincts, PlantOrAnimal, SpeciesSet, SpeciesTable, Traits};
pub use self::thirst::{DEADLY_THIRST, Thirst, Trek};
use crate::model::Declare;

pub fn plugin(world: &mut World, _: &mut Schedule) {
    world.register_required_components::<Memory, LastSeen>();
    world.save_component::<LastSeen>();
    world.save_component::<Assignment>();
    world.save_component::<Thirst>();
    world.save_component::<OwnMind>();
    world.save_resource::<Errands>();
    world.mark_saved_by_hand::<(Body, Animal)>();
    world.mark_derived::<(SpeciesTable, ExpressedGenes)>();
}
