//! E2 and E8 to E11: births.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use itertools::izip;

use super::columns::{SWEEP, rows_where, tables};
use super::components::*;
use super::herds::Herds;
use super::meadow::Meadow;
use super::position::{Distance, Position};
use super::species::{Bestiary, Habit, Instincts, Traits};
use crate::grid::Cell;
use crate::random::{Lot, Purpose};
use crate::sim::{Clock, Creature, Id, Land, Ledger, Newcomer, Vitals, Workers};

/// A birth that will happen if there is still room when its turn comes.
pub(super) struct Birth {
    turn: Lot,
    entity: Entity,
    parent: Creature,
    cell: Cell,
}

type Parenthood = (&'static mut Energy, &'static mut Family);

#[derive(SystemParam)]
pub(super) struct Nursery<'w> {
    clock: Res<'w, Clock>,
    land: Res<'w, Land>,
    bestiary: Res<'w, Bestiary>,
    herds: Res<'w, Herds>,
}

/// E11: those whose birth chance has come up, and who are fit to use it.
pub(super) fn find_parents(
    nursery: Nursery,
    meadow: Res<Meadow>,
    mut workers: ResMut<Workers>,
    mut candidates: Query<(Entity, &Age, &mut FertileAt)>,
    everyone: Query<Identity>,
) -> Vec<Birth> {
    let [fertility, order, place] = [Purpose::Fertility, Purpose::BirthOrder, Purpose::BirthPlace]
        .map(|purpose| nursery.clock.lot(purpose));
    let mut births = Vec::new();
    for (entities, ages, mut fertile_at) in tables(&mut candidates) {
        let fertile_at = fertile_at.bypass_change_detection();
        let batches = izip!(entities.chunks(SWEEP), ages.chunks(SWEEP), fertile_at.chunks_mut(SWEEP));
        workers.gather(batches, &mut births, |(entities, ages, fertile_at), births| {
            let due = rows_where(ages, fertile_at, |age, fertile_at| *age == fertile_at.0);
            // Read in a loop of their own, so that the cache misses overlap.
            let identify = |row: usize| Some((row, everyone.get(entities[row]).ok()?.creature()));
            for (row, parent) in due.into_iter().filter_map(identify).collect::<Vec<_>>() {
                let traits = &nursery.bestiary[parent.species];
                fertile_at[row] = next_chance(traits, ages[row], fertility.and(parent.id));
                if !meadow.has_lost(parent, &nursery.bestiary)
                    && traits.can_give_birth(Energy::of(parent), ages[row])
                    && let Some(cell) = nursery.birthplace(parent, &meadow, place.and(parent.id))
                {
                    births.push(Birth { turn: order.and(parent.id), entity: entities[row], parent, cell });
                }
            }
        });
    }
    births
}

/// E2: the last places under a cap go by lot, and so does a cell on which two seeds fall.
/// E10: the child starts at age 0 with half of the parent's energy, rounded down.
pub(super) fn give_birth(
    In(mut births): In<Vec<Birth>>,
    nursery: Nursery,
    mut meadow: ResMut<Meadow>,
    mut ledger: ResMut<Ledger>,
    mut bodies: ParamSet<(Query<Parenthood>, Query<Husk>)>,
    mut commands: Commands,
) {
    births.sort_unstable_by_key(|birth| birth.turn);
    let (mut parents, mut refills) = (Vec::with_capacity(births.len()), Vec::with_capacity(births.len()));
    for Birth { turn, entity, parent, cell } in births {
        let traits = &nursery.bestiary[parent.species];
        let is_taken = traits.is_plant() && !meadow.is_vacant(cell);
        let cell = if is_taken { nursery.birthplace(parent, &meadow, turn) } else { Some(cell) };
        let Some(cell) = cell.filter(|_| ledger.alive(parent.species) < traits.cap) else { continue };

        let vitals = Vitals { energy: Energy::of(parent).0 / 2, age: 0, lifespan: traits.life.lifespan };
        let child =
            ledger.birth(parent, Newcomer { vitals: Some(vitals), ..Newcomer::new(parent.species, cell) });
        let body = body_of(child, vitals, parent.id, traits, *nursery.clock);
        parents.push(entity);
        if !traits.is_plant() {
            commands.spawn((body, Animal::standing_in(cell)));
        } else if let Some(husk) = meadow.husks.pop() {
            meadow.sow(cell, body.species, husk);
            refills.push((husk, body, cell));
        } else {
            meadow.sow(cell, body.species, commands.spawn((body, Rooted(cell))).id());
        }
    }
    // Written in loops of their own, so that the cache misses overlap.
    let mut families = bodies.p0();
    for parent in parents {
        let (mut energy, mut family) = families.get_mut(parent).expect("a parent has a body");
        energy.bypass_change_detection().0 -= energy.0 / 2;
        family.bypass_change_detection().offspring += 1;
    }
    let mut husks = bodies.p1();
    for (husk, body, cell) in refills {
        husks.get_mut(husk).expect("a husk was a plant").fill(body, cell);
    }
}

impl Nursery<'_> {
    /// E9: beside an animal, or on a free open cell within a plant's seed radius.
    fn birthplace(&self, parent: Creature, meadow: &Meadow, lot: Lot) -> Option<Cell> {
        match &self.bestiary[parent.species].habit {
            Habit::Plant(growing) => meadow.vacancy_near(parent.cell, growing.seed_radius, lot),
            Habit::Animal(instincts) if self.is_crowded(parent, instincts) => None,
            Habit::Animal(_) => {
                let beside = self.land.0.steps_from(parent.cell).map(|way| parent.cell.step(way));
                lot.dice().pick_among(beside).or(Some(parent.cell))
            }
        }
    }

    /// Whether another of its kind began the tick in its territory.
    fn is_crowded(&self, Creature { id, species, cell, .. }: Creature, instincts: &Instincts) -> bool {
        let territory = Distance::from_cells(instincts.rivalry.territory);
        territory > Distance::ZERO && self.herds.has_any(Position::middle_of(cell), territory, species, id)
    }
}

/// E8: the wait for a fixed chance each tick is geometric, so one draw stands in for all those rolls.
fn next_chance(traits: &Traits, age: Age, lot: Lot) -> FertileAt {
    let is_possible = traits.life.birth_chance > 0.0;
    let misses =
        if is_possible { libm::log(1.0 - lot.fraction()) / traits.log_of_no_birth } else { f64::INFINITY };
    FertileAt(Age((age.0 + 1).saturating_add(misses as u32)))
}

/// The body for a creature that the ledger has admitted.
pub(super) fn body_of(
    Creature { id, species, .. }: Creature,
    vitals: Vitals,
    parent: Id,
    traits: &Traits,
    clock: Clock,
) -> Body {
    let age = Age(vitals.age);
    Body {
        id,
        species,
        energy: Energy(vitals.energy),
        age,
        lifespan: Lifespan(vitals.lifespan),
        fertile_at: next_chance(traits, age, clock.lot(Purpose::Fertility).and(id)),
        family: Family { parent, offspring: 0 },
    }
}
