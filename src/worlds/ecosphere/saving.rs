//! The ecosphere's part of a save: every creature's components, in id order.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use serde::{Deserialize, Serialize};

use super::components::*;
use super::editing;
use super::meadow::Meadow;
use super::position::Position;
use super::species::Bestiary;
use crate::grid::Terrain;
use crate::sim::{Id, Land, Species, Unfit};

#[derive(Serialize, Deserialize)]
pub(super) struct State {
    pub plants: Vec<(Body, Rooted)>,
    pub animals: Vec<(Body, Animal)>,
}

#[derive(QueryData)]
struct BodyParts {
    id: &'static Id,
    species: &'static Species,
    energy: &'static Energy,
    age: &'static Age,
    lifespan: &'static Lifespan,
    fertile_at: &'static FertileAt,
    family: &'static Family,
}

impl BodyPartsItem<'_, '_> {
    fn body(&self) -> Body {
        let Self { id: &id, species: &species, energy: &energy, age: &age, .. } = *self;
        Body {
            id,
            species,
            energy,
            age,
            lifespan: *self.lifespan,
            fertile_at: *self.fertile_at,
            family: *self.family,
        }
    }
}

pub(super) fn save(world: &mut World) -> Vec<u8> {
    let mut plants = world.query::<(BodyParts, &Rooted)>();
    let mut animals = world.query::<(BodyParts, &Position, &Stride, &Route, &Mind)>();
    let mut state = State {
        plants: plants.iter(world).map(|(parts, &rooted)| (parts.body(), rooted)).collect(),
        animals: (animals.iter(world))
            .map(|(parts, &position, &stride, route, mind)| {
                (parts.body(), Animal { position, stride, route: route.clone(), mind: mind.clone() })
            })
            .collect(),
    };
    state.plants.sort_unstable_by_key(|(body, _)| body.id);
    state.animals.sort_unstable_by_key(|(body, _)| body.id);
    postcard::to_stdvec(&state).expect("plain data serialises")
}

pub(super) fn load(world: &mut World, state: &[u8]) -> Result<(), Unfit> {
    let State { plants, animals } = postcard::from_bytes(state)?;
    let terrain = world.resource::<Land>().0.clone();
    for (body, Rooted(cell)) in plants {
        Unfit::unless(body_fits(world.resource(), &body, true) && terrain.is_open(cell))?;
        Unfit::unless(world.resource::<Meadow>().species_at(cell).is_none())?;
        editing::plant(world, body, cell);
    }
    for (body, animal) in animals {
        let bestiary = world.resource::<Bestiary>();
        Unfit::unless(body_fits(bestiary, &body, false) && animal_fits(bestiary, &terrain, &animal))?;
        world.spawn((body, animal));
    }
    Ok(())
}

fn body_fits(bestiary: &Bestiary, body: &Body, is_plant: bool) -> bool {
    let traits = bestiary.get(body.species).filter(|traits| traits.is_plant() == is_plant);
    traits.is_some_and(|traits| body.lifespan.0 == traits.life.lifespan)
        && body.age.0 <= body.lifespan.0
        && (0..i64::MAX / 4).contains(&body.energy.0)
}

fn animal_fits(
    bestiary: &Bestiary,
    terrain: &Terrain,
    Animal { position, route, mind, .. }: &Animal,
) -> bool {
    let is_known = |species| bestiary.get(species).is_some();
    let target_fits = match mind.activity {
        Activity::Grazing(cell) => terrain.size().contains(cell),
        Activity::Stalking(_, species) | Activity::Chasing(_, species) => is_known(species),
        Activity::Fleeing(flight) => is_known(flight.from.1),
        _ => true,
    };
    target_fits
        && mind.chase.is_none_or(|chase| is_known(chase.hunter.1) && is_known(chase.prey.1))
        && route.cells.iter().all(|&cell| terrain.is_open(cell))
        && route.aim.iter().chain([position]).all(|spot| terrain.size().contains(spot.cell()))
        && terrain.is_open(position.cell())
}
