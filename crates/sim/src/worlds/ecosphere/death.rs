//! E13: creatures die of old age, and animals of hunger.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use itertools::izip;

use super::components::{Age, Energy, Identity, Lifespan, Mind};
use super::plant_index::PlantIndex;
use super::species::SpeciesTable;
use super::speed::{Husks, SWEEP, rows_where, tables};
use crate::model::{Cause, ChaseEnd, Creature, Ledger, Workers};

pub(super) struct Death {
    entity: Entity,
    creature: Creature,
    cause: Cause,
}

pub(super) fn find_the_dying(
    species_table: Res<SpeciesTable>,
    plant_index: Res<PlantIndex>,
    mut workers: ResMut<Workers>,
    mut ages: Query<(Entity, &Age, &Lifespan)>,
    animals: Query<(Entity, &Energy), With<Mind>>,
    everyone: Query<Identity>,
) -> Vec<Death> {
    let death = |entity, cause| {
        let creature = everyone.get(entity).ok()?.creature();
        (!plant_index.has_lost(creature, &species_table)).then_some(Death { entity, creature, cause })
    };
    let starved = animals.iter().filter(|(_, energy)| energy.0 <= 0);
    let mut deaths = starved.filter_map(|(entity, _)| death(entity, Cause::Starved)).collect();
    for (entities, ages, lifespans) in tables(&mut ages) {
        let batches = izip!(entities.chunks(SWEEP), ages.chunks(SWEEP), lifespans.chunks(SWEEP));
        workers.gather(batches, &mut deaths, |(entities, ages, lifespans), deaths| {
            let too_old = rows_where(ages, lifespans, |age, lifespan| age.0 >= lifespan.0);
            deaths.extend(too_old.into_iter().filter_map(|row| death(entities[row], Cause::OldAge)));
        });
    }
    deaths
}

pub(super) fn remove_the_dead(In(mut deaths): In<Vec<Death>>, mut removals: Removals, minds: Query<&Mind>) {
    deaths.sort_unstable_by_key(|death| (death.creature.id, death.cause));
    deaths.dedup_by_key(|death| death.entity);
    for Death { entity, creature, cause } in deaths {
        removals.take_out(entity, creature, &minds);
        removals.ledger.death(creature, cause);
    }
}

#[derive(SystemParam)]
pub(super) struct Removals<'w, 's> {
    pub plant_index: ResMut<'w, PlantIndex>,
    pub ledger: ResMut<'w, Ledger>,
    species_table: Res<'w, SpeciesTable>,
    husks: ResMut<'w, Husks>,
    commands: Commands<'w, 's>,
}

impl Removals<'_, '_> {
    /// Takes a creature out of the world, ending any chase that it was running. An animal's entity goes
    /// when the system ends, and a plant's when the tick does.
    pub fn take_out(&mut self, entity: Entity, creature: Creature, minds: &Query<&Mind>) {
        if self.species_table[creature.species].is_plant() {
            self.plant_index.uproot(creature.cell);
            self.husks.keep(entity);
        } else {
            let chase = minds.get(entity).ok().and_then(|mind| mind.chase.as_deref().copied());
            self.ledger.chases.extend(chase.map(|chase| (chase, ChaseEnd::Interrupted)));
            self.commands.entity(entity).despawn();
        }
    }
}
