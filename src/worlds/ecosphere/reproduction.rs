//! E2 and E8 to E11: births.

use bevy_ecs::prelude::*;

use super::ageing::rows_where;
use super::components::{Age, Animal, Body, Energy, Family, FertileAt, Identity, Lifespan, Rooted};
use super::meadow::Meadow;
use super::species::{Bestiary, Habit, Traits};
use crate::grid::Cell;
use crate::random::{Dice, Lot, Purpose};
use crate::sim::{Clock, Creature, Id, Land, Ledger, Newcomer, Species, Vitals};

type Candidate<'a> = (Entity, &'a Id, &'a Species, &'a Energy, &'a Age, &'a mut FertileAt);

pub(super) fn give_birth(
    world: &mut World,
    candidates: &mut QueryState<Candidate<'static>>,
    everyone: &mut QueryState<Identity>,
) {
    let clock = *world.resource::<Clock>();
    let mut parents =
        world.resource_scope(|world, bestiary: Mut<Bestiary>| ready(world, candidates, &bestiary, clock));
    // E2: the last places under a cap go by lot.
    parents.sort_unstable_by_key(|&(turn, _)| turn);
    for (_, entity) in parents {
        let parent = everyone.get(world, entity).expect("it lives").creature();
        let traits = &world.resource::<Bestiary>()[parent.species];
        if world.resource::<Ledger>().alive(parent.species) < traits.cap
            && let Some(cell) =
                birthplace(world, parent, &mut clock.lot(Purpose::BirthPlace).and(parent.id).dice())
        {
            bear(world, entity, parent, cell);
        }
    }
}

/// E11: those whose birth chance has come up, and who are fit to use it.
fn ready(
    world: &mut World,
    candidates: &mut QueryState<Candidate<'static>>,
    bestiary: &Bestiary,
    clock: Clock,
) -> Vec<(Lot, Entity)> {
    let mut parents = Vec::new();
    let tables = candidates.contiguous_iter_mut(world).expect("the components are in tables");
    for (entities, ids, species, energies, ages, mut fertile_at) in tables {
        let fertile_at = fertile_at.bypass_change_detection();
        let due: Vec<usize> = rows_where(ages, fertile_at, |age, fertile_at| *age == fertile_at.0).collect();
        for row in due {
            let traits = &bestiary[species[row]];
            fertile_at[row] = next_chance(traits, ages[row], clock.lot(Purpose::Fertility).and(ids[row]));
            if traits.can_give_birth(energies[row], ages[row]) {
                parents.push((clock.lot(Purpose::BirthOrder).and(ids[row]), entities[row]));
            }
        }
    }
    parents
}

/// E8: the wait for a fixed chance each tick is geometric, so one draw stands in for all those rolls.
fn next_chance(traits: &Traits, age: Age, lot: Lot) -> FertileAt {
    let chance = traits.life.birth_chance;
    let misses =
        if chance > 0.0 { libm::log(1.0 - lot.fraction()) / libm::log1p(-chance) } else { f64::INFINITY };
    FertileAt(Age((age.0 + 1).saturating_add(misses as u32)))
}

/// E9: beside an animal, or on a free open cell within a plant's seed radius.
fn birthplace(world: &World, parent: Creature, dice: &mut Dice) -> Option<Cell> {
    let (terrain, meadow) = (&world.resource::<Land>().0, world.resource::<Meadow>());
    let Habit::Plant(growing) = &world.resource::<Bestiary>()[parent.species].habit else {
        let beside = terrain.steps_from(parent.cell).map(|way| parent.cell.step(way));
        return dice.pick_among(beside).or(Some(parent.cell));
    };
    let is_free = |&cell: &Cell| meadow.species_at(cell).is_none() && terrain.is_open(cell);
    let radius = i32::from(growing.seed_radius);
    // A few guesses usually find a place. Either way each free cell is as likely as the next.
    let guess =
        |_| terrain.size().shifted(parent.cell, dice.between(-radius, radius), dice.between(-radius, radius));
    let guessed = (0..12).filter_map(guess).find(is_free);
    guessed.or_else(|| {
        dice.pick_among(terrain.size().around(parent.cell, growing.seed_radius).cells().filter(is_free))
    })
}

/// E10: the child starts at age 0 with half of the parent's energy, rounded down.
fn bear(world: &mut World, entity: Entity, parent: Creature, cell: Cell) {
    let mut body = world.entity_mut(entity);
    let (mut energy, mut family, lifespan) =
        body.get_components_mut::<(&mut Energy, &mut Family, &Lifespan)>().expect("a parent has a body");
    let vitals = Vitals { energy: energy.0 / 2, age: 0, lifespan: lifespan.0 };
    energy.0 -= vitals.energy;
    family.offspring += 1;
    let newcomer = Newcomer { vitals: Some(vitals), ..Newcomer::new(parent.species, cell) };
    let child = world.resource_mut::<Ledger>().birth(parent, newcomer);
    spawn(world, child, vitals, parent.id);
}

/// Gives a body to a creature that the ledger has admitted.
pub(super) fn spawn(
    world: &mut World,
    Creature { id, species, cell, .. }: Creature,
    vitals: Vitals,
    parent: Id,
) {
    let (traits, age) = (&world.resource::<Bestiary>()[species], Age(vitals.age));
    let body = Body {
        id,
        species,
        energy: Energy(vitals.energy),
        age,
        lifespan: Lifespan(vitals.lifespan),
        fertile_at: next_chance(traits, age, world.resource::<Clock>().lot(Purpose::Fertility).and(id)),
        family: Family { parent, offspring: 0 },
    };
    if traits.is_plant() {
        plant(world, body, cell);
    } else {
        world.spawn((body, Animal::standing_in(cell)));
    }
}

pub(super) fn plant(world: &mut World, body: Body, cell: Cell) {
    let entity = world.spawn((body, Rooted(cell))).id();
    world.resource_mut::<Meadow>().sow(cell, body.species, entity);
}
