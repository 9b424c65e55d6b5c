//! Changes from outside the rules: creatures put in or taken out, settings changed, terrain painted.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use ecosphere_base::random::Purpose;
use ecosphere_search::grid::{Cell, Ground};

use super::components::{Activity, Animal, Body, Identity, Mind, Route, Stride};
use super::death::Removals;
use super::plant_index::PlantIndex;
use super::position::Position;
use super::species::SpeciesTable;
use super::{genes, reproduction, speed, stocking};
use crate::model::{Clock, Creature, Id, Land, Ledger, Newcomer, Species};

/// Nothing is added to a blocked cell, past its cap, or to a cell that already has a plant.
pub(super) fn add(world: &mut World, newcomer: Newcomer) -> Option<Creature> {
    let (traits, ledger) =
        (world.resource::<SpeciesTable>().get(newcomer.species)?, world.resource::<Ledger>());
    let has_room = world.resource::<Land>().0.is_open(newcomer.cell)
        && ledger.alive(newcomer.species) < traits.cap
        && !(traits.is_plant() && world.resource::<PlantIndex>().species_at(newcomer.cell).is_some());
    if !has_room {
        return None;
    }
    let vitals = newcomer.vitals.unwrap_or_else(|| {
        let draw = world.resource::<Clock>().draw(Purpose::Newcomer).and(ledger.next_id());
        stocking::first_vitals(traits, &mut draw.dice())
    });
    let creature = world.resource_mut::<Ledger>().admit(Newcomer { vitals: Some(vitals), ..newcomer });
    let traits = &world.resource::<SpeciesTable>()[creature.species];
    let body = reproduction::body_of(creature, vitals, Id::NONE, traits, *world.resource());
    if traits.is_plant() {
        plant(world, body);
    } else {
        release(world, body, Animal::standing_in(creature.cell));
    }
    Some(creature)
}

/// An animal with no parent, and with a founder's genes if its species has any.
pub(super) fn release(world: &mut World, body: Body, animal: Animal) {
    match genes::of_founder(body.id, body.species, world.resource(), *world.resource()) {
        Some(genes) => world.spawn((body, animal, genes)),
        None => world.spawn((body, animal)),
    };
}

pub(super) fn plant(world: &mut World, body: Body) {
    let entity = world.spawn(body).id();
    world.resource_mut::<PlantIndex>().sow(body.family.home, body.species, entity);
}

pub(super) fn remove(world: &mut World, doomed: &dyn Fn(&Creature) -> bool) -> Vec<Creature> {
    let mut everyone = world.query::<Identity>();
    let found: Vec<_> = everyone
        .iter(world)
        .map(|each| (each.entity, each.creature()))
        .filter(|(_, each)| doomed(each))
        .collect();
    let take_out = |In(found): In<Vec<(Entity, Creature)>>, mut removals: Removals, minds: Query<&Mind>| {
        for (entity, creature) in found {
            removals.take_out(entity, creature, &minds);
        }
    };
    world.run_system_cached_with(take_out, found.clone()).expect("the world is prepared");
    world.run_system_cached(speed::clear_husks).expect("the world is prepared");
    found.into_iter().map(|(_, creature)| creature).collect()
}

/// An animal whose way of searching changes forgets its last search, which could no longer be repeated.
pub(super) fn retune(world: &mut World, species_table: SpeciesTable) {
    if let Some(old) = world.remove_resource::<SpeciesTable>() {
        for (&species, mut mind) in world.query::<(&Species, &mut Mind)>().iter_mut(world) {
            mind.last_search.take_if(|_| !old.instincts(species).search_as(species_table.instincts(species)));
        }
    }
    world.insert_resource(species_table);
    genes::express_anew(world, |_, heritage| Some(heritage));
}

/// Animals drop their routes, and those on a blocked cell move to the nearest open one. Plants on
/// blocked cells are lost, and so are animals if no open ground is left.
pub(super) fn paint(world: &mut World, cells: &[(Cell, Ground)]) -> Vec<Creature> {
    let mut land = world.resource_mut::<Land>();
    for &(cell, ground) in cells {
        Arc::make_mut(&mut land.0).set(cell, ground);
    }
    let terrain = land.0.clone();
    let mut animals = world.query::<(&mut Position, &mut Stride, &mut Route, &mut Mind)>();
    for (mut position, mut stride, mut route, mut mind) in animals.iter_mut(world) {
        if !terrain.is_open(position.cell())
            && let Some(refuge) = terrain.nearest_open(position.cell())
        {
            *position = Position::middle_of(refuge);
            stride.from = *position;
        }
        route.clear();
        (mind.gave_up_until, mind.last_search) = (0, None);
        if let Activity::Fleeing(flight) = &mut mind.activity {
            flight.committed_until = 0;
        }
    }
    let lost = remove(world, &|creature| !terrain.is_open(creature.cell));
    let mut plant_index = world.resource_mut::<PlantIndex>();
    let on_the_map = cells.iter().filter(|&&(cell, _)| terrain.size().contains(cell));
    on_the_map.for_each(|&(cell, _)| plant_index.survey(cell, &terrain));
    lost
}
