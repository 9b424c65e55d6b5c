//! The ecosphere: plants and animals with energy, age and a lifespan, on terrain.
//!
//! Each [`Phase`] of a tick is a file, and [`Ecosphere::prepare`] chains them. The rules' numbers, E1 to
//! E15, W1 to W6, G1 to G3, S1 and S2, are those of `docs/rules.md`.
//!
//! Where creatures compete, the work has two halves. The first looks through everyone, on all threads,
//! and the second settles the few that it found, on one.

mod ageing;
mod animal_index;
mod animal_records;
mod buckets;
mod components;
mod death;
mod eating;
mod editing;
mod escape;
mod fleeing;
mod flood;
mod gene_settings;
mod genes;
mod hunting;
mod metabolism;
mod movement;
mod planning;
mod plant_index;
mod portrait;
mod position;
mod reproduction;
mod saving;
mod scenery;
mod settings;
mod species;
mod speed;
mod sprouting;
mod steering;
mod stocking;
#[cfg(test)]
mod tests;
mod thinking;
mod vacancies;
mod wandering;

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use ecosphere_search::grid::{Cell, Ground};

use self::animal_index::AnimalIndex;
use self::plant_index::PlantIndex;
use self::species::SpeciesTable;
use crate::model::scene::{Scene, Watch};
use crate::model::{
    About, Clock, Creature, GeneRule, Heritage, Id, Kind, Land, Newcomer, Rules, Schema, Setup, Steering,
    Tally,
};
use crate::save_file::{Unfit, record};
use crate::settings::{Fault, Values};

/// The phases of a tick, in order. A new system goes between two of them, or into one with an order
/// against the systems there: an order that is left open is an error, since runs must repeat.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    Plan,
    Eat,
    Move,
    GrowOrPay,
    Age,
    Die,
    GiveBirth,
}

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
        gene_settings::rules(values, kinds)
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
        use Phase::*;
        let terrain = stocking::terrain(setup, world.resource::<Clock>().seed);
        world.insert_resource(PlantIndex::new(&terrain));
        world.insert_resource(AnimalIndex::new(terrain.size(), setup.kinds.len()));
        world.insert_resource(Land(terrain));
        world.init_resource::<eating::Claims>();
        world.init_resource::<speed::Husks>();
        tick.configure_sets((Plan, Eat, Move, GrowOrPay, Age, Die, GiveBirth).chain()).add_systems((
            (speed::regroup, animal_index::index_animals, planning::plan).chain().in_set(Plan),
            eating::eat.in_set(Eat),
            movement::follow_routes.in_set(Move),
            (metabolism::grow_plants, metabolism::pay_for_living, genes::pay_upkeep)
                .chain()
                .in_set(GrowOrPay),
            ageing::grow_older.in_set(Age),
            death::find_the_dying.pipe(death::remove_the_dead).in_set(Die),
            (
                reproduction::find_parents.pipe(reproduction::give_birth),
                sprouting::sprout,
                speed::clear_husks,
                steering::log_trip.run_if(steering::is_steering),
            )
                .chain()
                .in_set(GiveBirth),
        ));
    }

    fn retune(&self, world: &mut World, setup: &Setup) {
        editing::retune(world, SpeciesTable::new(setup));
    }

    fn room(&self, setup: &Setup, seed: u64) -> usize {
        stocking::terrain(setup, seed).room() as usize
    }

    fn check_room(&self, setup: &Setup, room: usize) -> Result<(), Fault> {
        settings::check_room(setup, room, "open cells")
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

    fn endow(&self, world: &mut World, heirs: &BTreeMap<Id, Heritage>) {
        genes::endow(world, heirs);
    }

    fn remove(&self, world: &mut World, doomed: &dyn Fn(&Creature) -> bool) -> Vec<Creature> {
        editing::remove(world, doomed)
    }

    fn paint(&self, world: &mut World, cells: &[(Cell, Ground)]) -> Vec<Creature> {
        editing::paint(world, cells)
    }

    fn steer(&self, world: &mut World, steering: Steering) {
        steering::steer(world, steering);
    }

    fn save(&self, world: &mut World) -> record::State {
        saving::save(world)
    }

    fn load(&self, world: &mut World, state: record::State) -> Result<(), Unfit> {
        saving::load(world, state)
    }

    fn scene(&self, world: &mut World, watch: &Watch) -> Scene {
        scenery::scene(world, watch)
    }
}
