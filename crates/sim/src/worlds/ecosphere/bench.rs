//! B1: on a bench, an animal that dies is replaced.

use bevy_ecs::prelude::*;
use ecosphere_base::random::Purpose;
use ecosphere_search::grid::{Cell, Ground, Surfaces};

use super::creatures::{PlantOrAnimal, Position, SpeciesTable};
use super::editing;
use super::phase::Phase;
use super::sensing::AnimalIndex;
use super::speed::despawn_dead_plants;
use crate::model::{Clock, Id, Land, Ledger, Newcomer, Species};

/// Cells that are drawn for a newcomer, of each kind. If none will do, it waits for the next tick.
const TRIES: usize = 60;

pub fn plugin(_: &mut World, tick: &mut Schedule) {
    tick.add_systems(replace_the_dead.before(despawn_dead_plants).in_set(Phase::Finish));
}

fn replace_the_dead(world: &mut World) {
    let ledger = world.resource::<Ledger>();
    let mut missing = Vec::new();
    for (species, traits) in world.resource::<SpeciesTable>().iter() {
        if matches!(&traits.role, PlantOrAnimal::Animal(instincts) if instincts.is_replaced) {
            missing.extend((ledger.alive(species)..traits.initial).map(|_| species));
        }
    }
    for species in missing {
        if let Some(cell) = safe_cell(world, species) {
            editing::add(world, Newcomer::new(species, cell));
        }
    }
}

/// Open ground, as far from the species' hunters as they see, so that none gets a meal for standing still. Where
/// there is little of that, any cell that it can stand in.
fn safe_cell(world: &World, species: Species) -> Option<Cell> {
    let terrain = &world.resource::<Land>().0;
    let species_table = world.resource::<SpeciesTable>();
    let hunters = species_table.instincts(species).hunted_by;
    let sight = hunters.iter().map(|hunter| species_table.instincts(hunter).sight).max().unwrap_or_default();
    let is_watched =
        |cell| world.resource::<AnimalIndex>().has_any(Position::middle_of(cell), sight, hunters, Id::NONE);

    let next_id = world.resource::<Ledger>().next_id();
    let mut dice = world.resource::<Clock>().draw(Purpose::Replacement).and(next_id).dice();
    let mut index_below = |side: u16| dice.below(side.into()) as u16;
    let size = terrain.size();
    let mut cells = std::iter::repeat_with(|| Cell::new(index_below(size.width), index_below(size.height)));
    let best = cells.by_ref().take(TRIES).find(|&cell| terrain.at(cell) == Ground::Open && !is_watched(cell));
    best.or_else(|| cells.take(TRIES).find(|&cell| terrain.is_open(cell)))
}
