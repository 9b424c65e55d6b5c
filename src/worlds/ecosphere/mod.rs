//! The ecosphere: plants and animals with energy, age and a lifespan, on terrain.
//!
//! Each phase of a tick is a file, and [`Ecosphere::prepare`] chains them. The rules' numbers, E1 to
//! E15, are those of `docs/rules.md`.
//!
//! Where creatures compete, a phase has two halves. The first looks through everyone, on all threads,
//! and is piped to the second, which settles the few that it found, on one.

mod ageing;
mod columns;
mod components;
mod death;
mod eating;
mod editing;
mod escape;
mod fleeing;
mod herds;
mod hunting;
mod meadow;
mod metabolism;
mod movement;
mod planning;
mod portrait;
mod position;
mod regrouping;
mod reproduction;
mod saving;
mod scenery;
mod settings;
mod species;
mod stocking;
#[cfg(test)]
mod tests;
mod vacancies;
mod wandering;

use bevy_ecs::prelude::*;

use self::herds::Herds;
use self::meadow::Meadow;
use self::species::Bestiary;
use crate::grid::{Cell, Ground};
use crate::settings::{Fault, Values};
use crate::sim::scene::{Scene, Watch};
use crate::sim::{About, Clock, Creature, Land, Newcomer, Rules, Schema, Setup, Unfit};

pub(super) struct Ecosphere;

impl Rules for Ecosphere {
    fn about(&self) -> &'static About {
        &About {
            name: "ecosphere",
            title: "Ecosphere",
            credit: "Hunters chase and prey flee along A* paths, in this game's own model.",
            scenario: "savanna",
            ticks_per_second: 20.0,
            has_vitals: true,
        }
    }

    fn schema(&self, written: &Values) -> Result<Schema, Fault> {
        settings::schema(written)
    }

    fn check(&self, setup: &Setup) -> Result<(), Fault> {
        settings::check(setup)
    }

    fn prepare(&self, world: &mut World, tick: &mut Schedule, setup: &Setup) {
        let terrain = stocking::terrain(setup, world.resource::<Clock>().seed);
        world.insert_resource(Meadow::new(&terrain));
        world.insert_resource(Herds::new(terrain.size(), setup.kinds.len()));
        world.insert_resource(Land(terrain));
        tick.add_systems(
            (
                regrouping::regroup.run_if(regrouping::is_due),
                herds::index_animals,
                planning::plan.pipe(eating::eat),
                movement::follow_routes,
                metabolism::grow_plants,
                metabolism::pay_for_living,
                ageing::grow_older,
                death::find_the_dying.pipe(death::bury),
                reproduction::find_parents.pipe(reproduction::give_birth),
                death::clear_husks,
            )
                .chain(),
        );
    }

    fn retune(&self, world: &mut World, setup: &Setup) {
        editing::retune(world, Bestiary::new(setup));
    }

    fn stock(&self, world: &mut World, setup: &Setup) -> Result<(), Fault> {
        stocking::stock(world, setup)
    }

    fn creatures(&self, world: &mut World) -> Vec<Creature> {
        world.query::<components::Identity>().iter(world).map(|each| each.creature()).collect()
    }

    fn add(&self, world: &mut World, newcomer: Newcomer) -> Option<Creature> {
        editing::add(world, newcomer)
    }

    fn remove(&self, world: &mut World, doomed: &dyn Fn(&Creature) -> bool) -> Vec<Creature> {
        editing::remove(world, doomed)
    }

    fn paint(&self, world: &mut World, cells: &[(Cell, Ground)]) -> Vec<Creature> {
        editing::paint(world, cells)
    }

    fn save(&self, world: &mut World) -> Vec<u8> {
        saving::save(world)
    }

    fn load(&self, world: &mut World, state: &[u8]) -> Result<(), Unfit> {
        saving::load(world, state)
    }

    fn draw(&self, world: &mut World, watch: &Watch) -> Scene {
        scenery::draw(world, watch)
    }
}
