//! Animals do what they have planned: they eat, and then they move.

mod eating;
mod movement;
mod sprinting;

use bevy_ecs::prelude::*;

use super::phase::Phase;

pub fn plugin(_: &mut World, tick: &mut Schedule) {
    tick.add_systems(eating::eat.in_set(Phase::Eat));
    tick.add_systems(
        (movement::follow_routes, sprinting::sprint.run_if(sprinting::is_spurred))
            .chain()
            .in_set(Phase::Move),
    );
}
