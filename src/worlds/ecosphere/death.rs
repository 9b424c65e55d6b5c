//! E13: creatures die of old age, and animals of hunger.

use bevy_ecs::prelude::*;

use super::ageing::rows_where;
use super::components::{Age, Energy, Identity, Lifespan, Mind, Rooted};
use super::meadow::Meadow;
use crate::sim::{Cause, ChaseEnd, Creature, Ledger};

pub(super) fn bury_the_dead(
    world: &mut World,
    ages: &mut QueryState<(Entity, &'static Age, &'static Lifespan)>,
    animals: &mut QueryState<(Entity, &'static Energy), With<Mind>>,
    everyone: &mut QueryState<Identity>,
) {
    let mut dying = Vec::new();
    for (entities, ages, lifespans) in ages.contiguous_iter(world).expect("the components are in tables") {
        let too_old = rows_where(ages, lifespans, |age, lifespan| age.0 >= lifespan.0);
        dying.extend(too_old.map(|row| (entities[row], Cause::OldAge)));
    }
    dying.extend(
        animals.iter(world).filter(|(_, energy)| energy.0 <= 0).map(|(entity, _)| (entity, Cause::Starved)),
    );

    let identify =
        |(entity, cause)| (everyone.get(world, entity).expect("it lives").creature(), entity, cause);
    let mut dying: Vec<_> = dying.into_iter().map(identify).collect();
    dying.sort_unstable_by_key(|&(creature, _, cause)| (creature.id, cause));
    dying.dedup_by_key(|&mut (_, entity, _)| entity);
    for (creature, entity, cause) in dying {
        take_out(world, entity, creature);
        world.resource_mut::<Ledger>().death(creature, cause);
    }
}

/// Takes a creature out of the world at once, ending any chase that it was running.
pub(super) fn take_out(world: &mut World, entity: Entity, creature: Creature) {
    let body = world.entity_mut(entity);
    let (is_plant, chase) = (body.contains::<Rooted>(), body.get::<Mind>().and_then(|mind| mind.chase));
    body.despawn();
    if is_plant {
        world.resource_mut::<Meadow>().uproot(creature.cell);
    } else if let Some(chase) = chase {
        world.resource_mut::<Ledger>().chases.push((chase, ChaseEnd::Interrupted));
    }
}
