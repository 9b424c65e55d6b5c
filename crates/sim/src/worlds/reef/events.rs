//! The repeatable clock: each second, whoever is due acts, in an order drawn by lot.

use bevy_ecs::prelude::*;
use ecosphere_base::random::Purpose;

use super::actions;
use crate::model::{Clock, Id};
use crate::worlds::board::Clocks;

/// The queue is the creatures' own due times, so a death, a brush or a save has nothing to keep in step.
pub(super) fn run_due_actions(
    world: &mut World,
    creatures: &mut QueryState<(Entity, &'static Id, &'static Clocks)>,
) {
    let clock = *world.resource::<Clock>();
    let due = creatures.iter(world).filter(|(.., clocks)| clocks.due <= clock.tick);
    let mut queue: Vec<_> =
        due.map(|(entity, &id, _)| (clock.draw(Purpose::BirthOrder).and(id), entity)).collect();
    queue.sort_unstable_by_key(|&(turn, _)| turn);
    for (_, entity) in queue {
        actions::act(world, entity);
    }
}
