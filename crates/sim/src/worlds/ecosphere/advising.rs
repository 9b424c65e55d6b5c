//! M5 and M6: gives one animal a mind of its own, or works out where a nudge sends it.

use std::cmp::Reverse;

use bevy_ecs::prelude::*;
use ecosphere_search::grid::{Areas, Cell, Ground, Surfaces};

use super::creatures::{EARSHOT, Energy, Errand, Errands, OwnMind, Position, SpeciesSet, SpeciesTable};
use crate::minds::{Advice, Nudge};
use crate::model::{Clock, Id, Land, Species};

/// Cells.
const FARTHEST_THICKET: u16 = 10;
const FARTHEST_RUN: u16 = 8;

struct Advised {
    entity: Entity,
    id: Id,
    species: Species,
    energy: Energy,
    position: Position,
}

pub fn check(world: &mut World, advice: Advice) -> Result<(), &'static str> {
    match advice {
        Advice::Mind(_, id) => find(world, id).map(drop),
        Advice::Nudge(nudge, id) => errand(world, nudge, id).map(drop),
    }
}

pub fn give(world: &mut World, advice: Advice) {
    match advice {
        Advice::Mind(mind, id) => {
            if let Ok(animal) = find(world, id) {
                world.entity_mut(animal.entity).insert(OwnMind(mind));
            }
        }
        Advice::Nudge(nudge, id) => {
            if let Ok(errand) = errand(world, nudge, id) {
                let now = world.resource::<Clock>().tick;
                let mut errands = world.resource_mut::<Errands>();
                errands.0.retain(|_, each| now < each.until);
                errands.0.insert(id, errand);
            }
        }
    }
}

fn find(world: &mut World, wanted: Id) -> Result<Advised, &'static str> {
    let mut animals = world.query::<(Entity, &Id, &Species, &Energy, &Position)>();
    let found = animals.iter(world).find(|&(_, &id, ..)| id == wanted);
    let (entity, &id, &species, &energy, &position) = found.ok_or("is not alive")?;
    Ok(Advised { entity, id, species, energy, position })
}

fn errand(world: &mut World, nudge: Nudge, id: Id) -> Result<Errand, &'static str> {
    let animal = find(world, id)?;
    let (goal, ticks) = match nudge {
        Nudge::Hide => (thicket(world, &animal)?, 600),
        Nudge::Run => (refuge(world, &animal)?, 100),
        Nudge::Hunt => (prey(world, &animal)?, 400),
    };
    Ok(Errand { nudge, goal, until: world.resource::<Clock>().after(ticks) })
}

fn thicket(world: &World, animal: &Advised) -> Result<Cell, &'static str> {
    let terrain = &world.resource::<Land>().0;
    let here = animal.position.cell();
    let near = terrain.size().disc(here, FARTHEST_THICKET);
    let thickets = near.filter(|&cell| terrain.at(cell) == Ground::Thicket);
    thickets.min_by_key(|cell| cell.squared_distance(here)).ok_or("has no thicket near by to hide in")
}

/// The open cell within a run that is farthest from the nearest hunter.
fn refuge(world: &mut World, animal: &Advised) -> Result<Cell, &'static str> {
    let hunters = world.resource::<SpeciesTable>().instincts(animal.species).hunted_by;
    if hunters.is_empty() {
        return Err("has nothing to run from");
    }
    let hunter = nearest(world, animal, hunters).ok_or("has no hunter near by to run from")?;
    let terrain = &world.resource::<Land>().0;
    let open =
        terrain.size().disc(animal.position.cell(), FARTHEST_RUN).filter(|&cell| terrain.is_open(cell));
    open.min_by_key(|cell| Reverse(cell.squared_distance(hunter))).ok_or("has nowhere to run to")
}

fn prey(world: &mut World, animal: &Advised) -> Result<Cell, &'static str> {
    let species_table = world.resource::<SpeciesTable>();
    let prey = species_table.instincts(animal.species).eats_animals;
    if prey.is_empty() {
        return Err("cannot hunt: it eats no animal");
    }
    if !species_table[animal.species].is_hungry(animal.energy) {
        return Err("is too full to hunt");
    }
    nearest(world, animal, prey).ok_or("has no prey near by to hunt")
}

/// The cell of the nearest of `kinds` within earshot.
fn nearest(world: &mut World, animal: &Advised, kinds: SpeciesSet) -> Option<Cell> {
    let mut animals = world.query::<(&Id, &Species, &Position)>();
    let others = animals.iter(world).filter(|&(&id, &species, _)| kinds.has(species) && id != animal.id);
    let (gap, cell) = others.map(|(.., &other)| (animal.position.distance(other), other.cell())).min()?;
    (gap.cells() <= EARSHOT).then_some(cell)
}
