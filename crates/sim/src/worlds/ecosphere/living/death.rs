//! E13 and T1: creatures die of old age, and animals of hunger or thirst.

use bevy_ecs::prelude::*;
use itertools::izip;

use crate::model::{Cause, Creature, Species, Workers};
use crate::worlds::ecosphere::creatures::{
    Age, DEADLY_THIRST, Energy, Identity, Lifespan, Memory, SpeciesTable, Thirst,
};
use crate::worlds::ecosphere::removals::Removals;
use crate::worlds::ecosphere::sensing::PlantIndex;
use crate::worlds::ecosphere::speed::{SWEEP, rows_where, tables};

pub struct Death {
    entity: Entity,
    creature: Creature,
    cause: Cause,
}

pub fn find_the_dying(
    species_table: Res<SpeciesTable>,
    plant_index: Res<PlantIndex>,
    mut workers: ResMut<Workers>,
    mut ages: Query<(Entity, &Age, &Lifespan)>,
    animals: Query<(Entity, &Energy), With<Memory>>,
    drinkers: Query<(Entity, &Species, &Thirst)>,
    everyone: Query<Identity>,
) -> Vec<Death> {
    let death = |entity, cause| {
        let creature = everyone.get(entity).ok()?.creature();
        (!plant_index.has_lost(creature, &species_table)).then_some(Death { entity, creature, cause })
    };
    let starved = animals.iter().filter(|(_, energy)| energy.0 <= 0);
    let mut deaths: Vec<Death> = starved.filter_map(|(entity, _)| death(entity, Cause::Starved)).collect();
    let parched = drinkers.iter().filter(|&(_, &species, thirst)| {
        thirst.dryness / DEADLY_THIRST >= species_table.instincts(species).thirst.max(1)
    });
    deaths.extend(parched.filter_map(|(entity, ..)| death(entity, Cause::Thirst)));
    for (entities, ages, lifespans) in tables(&mut ages) {
        let batches = izip!(entities.chunks(SWEEP), ages.chunks(SWEEP), lifespans.chunks(SWEEP));
        workers.gather(batches, &mut deaths, |(entities, ages, lifespans), deaths| {
            let too_old = rows_where(ages, lifespans, |age, lifespan| age.0 >= lifespan.0);
            deaths.extend(too_old.into_iter().filter_map(|row| death(entities[row], Cause::OldAge)));
        });
    }
    deaths
}

pub fn remove_the_dead(In(mut deaths): In<Vec<Death>>, mut removals: Removals, memories: Query<&Memory>) {
    deaths.sort_unstable_by_key(|death| (death.creature.id, death.cause));
    deaths.dedup_by_key(|death| death.entity);
    for Death { entity, creature, cause } in deaths {
        removals.take_out(entity, creature, &memories);
        removals.ledger.death(creature, cause);
    }
}
