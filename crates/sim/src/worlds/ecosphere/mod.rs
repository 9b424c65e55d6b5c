//! The ecosphere: plants and animals with energy, age and a lifespan, on terrain.
//!
//! The rules' numbers, E1 to E16, W1 to W6, G1 to G3, M1 to M6, T1 to T3, B1 and S1 to S3, are those of `docs/rules.md`. The modules follow
//! the tick. Each uses only those above it in this list, and a test holds it to that:
//!
//! - `phase`: the order of a tick.
//! - `settings`: the scenario's keys.
//! - `creatures`: what plants and animals are made of.
//! - `speed`: tricks for large worlds.
//! - `sensing`: who is where, and what one animal perceives.
//! - `deciding`: the behaviours, which turn what an animal perceives into what it means to do.
//! - `asking`: minds other than instinct, which are shown a view and answer with an action.
//! - `planning`: the searches that turn what it means to do into a route.
//! - `removals`: taking a creature out of the world.
//! - `acting`: eating and moving.
//! - `drought`: thirst, trails and seasons.
//! - `living`: energy, age and death.
//! - `breeding`: births and sprouts.
//! - `trips`: the record of where the player has steered.
//! - `advising`: giving one animal a mind or a nudge.
//! - `editing`: the first generation, and changes from outside the rules.
//! - `bench`: replacing the animals that die, where a world is a bench.
//! - `saving`: the creatures to and from a save.
//! - `viewing`: what the window is shown.
//!
//! Where creatures compete, the work has two halves. The first looks through everyone, on all threads,
//! and the second settles the few that it found, on one.

mod acting;
mod advising;
mod asking;
mod bench;
mod breeding;
mod creatures;
mod deciding;
mod drought;
mod editing;
mod living;
mod phase;
mod planning;
mod removals;
mod saving;
mod sensing;
mod settings;
mod speed;
#[cfg(test)]
mod tests;
mod trips;
mod viewing;

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use ecosphere_search::grid::{Cell, Ground};

use self::creatures::{Identity, SpeciesTable};
use crate::minds::Advice;
use crate::model::scene::{Scene, Watch};
use crate::model::{
    About, Briefing, Clock, Creature, GeneRule, Heritage, Id, Kind, Land, Newcomer, Rules, Schema, Setup,
    Species, Steering, Tally, View, Whose,
};
use crate::save_file::{Unfit, record};
use crate::settings::{Fault, Values};

/// Each declares its own state, and adds its own systems to the tick.
const PLUGINS: &[fn(&mut World, &mut Schedule)] = &[
    phase::plugin,
    creatures::plugin,
    speed::plugin,
    sensing::plugin,
    asking::plugin,
    planning::plugin,
    acting::plugin,
    drought::plugin,
    living::plugin,
    breeding::plugin,
    trips::plugin,
    bench::plugin,
    #[cfg(test)]
    tests::extending::plugin,
];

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

    fn genes(&self, values: &Values, kinds: &[Kind]) -> Result<Vec<GeneRule>, Fault> {
        settings::gene_rules(values, kinds)
    }

    fn check(&self, setup: &Setup) -> Result<(), Fault> {
        settings::check(setup)
    }

    fn why_idle(&self, setup: &Setup, key: &str) -> Option<&'static str> {
        settings::why_idle(setup, key)
    }

    fn is_settled(&self, setup: &Setup, tallies: &[Tally]) -> bool {
        tallies.iter().all(|tally| tally.alive == 0) && !settings::can_sprout(setup)
    }

    fn prepare(&self, world: &mut World, tick: &mut Schedule, setup: &Setup) {
        let terrain = editing::terrain(setup, world.resource::<Clock>().seed);
        world.insert_resource(Land(terrain));
        for plugin in PLUGINS {
            plugin(world, tick);
        }
    }

    fn retune(&self, world: &mut World, setup: &Setup) {
        editing::retune(world, SpeciesTable::new(setup));
        drought::retune(world, setup);
    }

    fn room(&self, setup: &Setup, seed: u64) -> usize {
        editing::terrain(setup, seed).room() as usize
    }

    fn check_room(&self, setup: &Setup, room: usize) -> Result<(), Fault> {
        settings::check_room(setup, room, "open cells")
    }

    fn stock(&self, world: &mut World, setup: &Setup) -> Result<(), Fault> {
        editing::stock(world, setup)
    }

    fn creatures(&self, world: &mut World) -> Vec<Creature> {
        world.query::<Identity>().iter(world).map(|each| each.creature()).collect()
    }

    fn add(&self, world: &mut World, newcomers: &[Newcomer]) -> Vec<Creature> {
        newcomers.iter().filter_map(|&newcomer| editing::add(world, newcomer)).collect()
    }

    fn endow(&self, world: &mut World, heirs: &BTreeMap<Id, Heritage>) {
        creatures::endow(world, heirs);
    }

    fn remove(&self, world: &mut World, doomed: &dyn Fn(&Creature) -> bool) -> Vec<Creature> {
        editing::remove(world, doomed)
    }

    fn paint(&self, world: &mut World, cells: &[(Cell, Ground)]) -> Vec<Creature> {
        let lost = editing::paint(world, cells);
        drought::follow_the_land(world);
        lost
    }

    fn steer(&self, world: &mut World, steering: Steering) {
        trips::steer(world, steering);
    }

    fn check_advice(&self, world: &mut World, advice: Advice) -> Result<(), &'static str> {
        advising::check(world, advice)
    }

    fn advise(&self, world: &mut World, advice: Advice) {
        advising::give(world, advice);
    }

    fn briefing(&self, world: &World, species: Species) -> Option<Briefing> {
        asking::briefing(world, species)
    }

    fn views(&self, world: &mut World, species: Species, whose: Whose) -> Vec<View> {
        asking::views_ahead(world, species, whose)
    }

    fn save(&self, world: &mut World) -> record::State {
        saving::save(world)
    }

    fn load(&self, world: &mut World, state: record::State) -> Result<(), Unfit> {
        saving::load(world, state)
    }

    fn scene(&self, world: &mut World, watch: &Watch) -> Scene {
        viewing::scene(world, watch)
    }
}
