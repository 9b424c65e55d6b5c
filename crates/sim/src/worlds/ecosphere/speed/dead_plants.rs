//! Hands the entities of a tick's dead plants to its seedlings, for a fraction of the cost of despawning
//! and spawning.

use bevy_ecs::archetype::Archetype;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;

use crate::model::{Id, Species};
use crate::worlds::ecosphere::creatures::{Age, Body, Energy, Family, FertileAt, Lifespan};

/// The entities of the plants that have died in this tick.
#[derive(Resource)]
pub struct DeadPlants {
    dead: Vec<Entity>,
    /// Those that have been found fit to hand on.
    plain: Vec<Entity>,
    /// How many components a seedling has. A dead plant with more is not handed on.
    components: usize,
}

impl FromWorld for DeadPlants {
    fn from_world(world: &mut World) -> Self {
        let components = world.register_bundle::<Body>().explicit_components().len();
        Self { dead: Vec::new(), plain: Vec::new(), components }
    }
}

impl DeadPlants {
    /// Takes the place of despawning it.
    pub fn keep(&mut self, plant: Entity) {
        self.dead.push(plant);
    }
}

/// Between ticks, every entity with a body is a living creature.
pub fn despawn_dead_plants(world: &mut World) {
    let mut plants = world.resource_mut::<DeadPlants>();
    for plant in std::mem::take(&mut plants.dead).into_iter().chain(std::mem::take(&mut plants.plain)) {
        world.despawn(plant);
    }
}

#[derive(SystemParam)]
pub struct Seedlings<'w, 's> {
    dead_plants: ResMut<'w, DeadPlants>,
    archetypes: Query<'w, 's, &'static Archetype>,
    parts: Query<'w, 's, PlantParts>,
    commands: Commands<'w, 's>,
    unfilled: Local<'s, Vec<(Entity, Body)>>,
}

impl Seedlings<'_, '_> {
    /// Takes the place of spawning one. Call [`Self::finish`] after the last.
    pub fn spawn(&mut self, body: Body) -> Entity {
        if self.dead_plants.plain.is_empty() {
            self.sort_out_the_plain();
        }
        let Some(plant) = self.dead_plants.plain.pop() else {
            return self.commands.spawn(body).id();
        };
        self.unfilled.push((plant, body));
        plant
    }

    /// Reads in a loop of its own, so that the cache misses overlap. The rest are despawned.
    fn sort_out_the_plain(&mut self) {
        let DeadPlants { dead, plain, components } = &mut *self.dead_plants;
        for plant in dead.drain(..) {
            if self.archetypes.get(plant).is_ok_and(|its| its.component_count() == *components) {
                plain.push(plant);
            } else {
                self.commands.entity(plant).despawn();
            }
        }
    }

    /// Writes in a loop of its own, so that the cache misses overlap.
    pub fn finish(mut self) {
        for (plant, body) in self.unfilled.drain(..) {
            self.parts.get_mut(plant).expect("it was a plant").fill(body);
        }
    }
}

/// A plant's components, to be written over.
#[derive(QueryData)]
#[query_data(mutable)]
struct PlantParts {
    id: &'static mut Id,
    species: &'static mut Species,
    energy: &'static mut Energy,
    age: &'static mut Age,
    lifespan: &'static mut Lifespan,
    fertile_at: &'static mut FertileAt,
    family: &'static mut Family,
}

impl PlantPartsItem<'_, '_> {
    fn fill(mut self, Body { id, species, energy, age, lifespan, fertile_at, family }: Body) {
        *self.id.bypass_change_detection() = id;
        *self.species.bypass_change_detection() = species;
        *self.energy.bypass_change_detection() = energy;
        *self.age.bypass_change_detection() = age;
        *self.lifespan.bypass_change_detection() = lifespan;
        *self.fertile_at.bypass_change_detection() = fertile_at;
        *self.family.bypass_change_detection() = family;
    }
}
