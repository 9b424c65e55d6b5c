//! One running world, and nothing of the [game](crate::game) that is played with it.

mod asking;
mod command;
mod event;
mod genes;
mod powers;
mod restock;
mod saving;
#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor};
use ecosphere_base::deadline::Deadline;
use ecosphere_search::grid::{Size, Terrain};

pub use self::command::Command;
pub use self::event::{Flood, Occurrence, WorldEvent};
pub use self::restock::Restocks;
use crate::model::scene::{Scene, Watch};
use crate::model::{
    Clock, Creature, Declare, Halted, Helm, Heritage, Id, Land, Ledger, Reins, Script, Workers,
};
use crate::{Scenario, ScenarioError};

/// A world and the systems that tick it. A run depends only on its scenario and seed.
pub struct Simulation {
    scenario: Scenario,
    world: World,
    schedule: Schedule,
    /// The terrain as the scenario generates it, if that is known.
    generated: Option<Arc<Terrain>>,
    last_event: Option<Occurrence>,
}

/// Why a simulation cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Halt(String);

impl Simulation {
    /// The scenario's world at tick 0, with a newly drawn seed if the scenario has none. It fails if
    /// the first generation does not fit on the terrain.
    pub fn new(scenario: &Scenario) -> Result<Self, ScenarioError> {
        let scenario = scenario.seeded();
        let mut simulation = Self::empty(&scenario, None);
        let stocked = scenario.rules().stock(&mut simulation.world, scenario.setup());
        stocked.map_err(|fault| scenario.draft().locate(fault))?;
        simulation.close_tick();
        Ok(simulation)
    }

    /// Lets a tick use up to this many threads, the calling one included. It starts with one. The
    /// run is the same for any number.
    pub fn set_threads(&mut self, threads: NonZeroUsize) {
        self.world.insert_resource(Workers::new(threads));
    }

    /// Runs one tick.
    pub fn step(&mut self) -> Result<(), Halt> {
        self.check_halted()?;
        let failure = self.failure_to_restock();
        self.world.resource_mut::<Clock>().tick += 1;
        self.world.resource_mut::<Ledger>().open_tick();
        match failure {
            Some(failure) => self.restock(failure),
            None => self.schedule.run(&mut self.world),
        }
        // Bevy keeps a note of every despawn until it is told that nobody wants them.
        self.world.clear_trackers();
        self.close_tick();
        self.ebb_if_due();
        self.check_halted()
    }

    /// Ticks since the start.
    pub fn tick(&self) -> u64 {
        self.world.resource::<Clock>().tick
    }

    /// The scenario that is running, with its seed.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// Each species' name and how many of it are alive, in the scenario's order.
    pub fn populations(&self) -> impl Iterator<Item = (&str, u32)> {
        self.scenario.species().zip(self.counts())
    }

    /// `terrain`, if given, stands in for the scenario's own.
    fn empty(scenario: &Scenario, terrain: Option<Arc<Terrain>>) -> Self {
        let mut world = World::new();
        world.insert_resource(Clock { tick: 0, seed: scenario.seed().unwrap_or_default() });
        world.insert_resource(Ledger::new(scenario.kinds().len()));
        world.insert_resource(Workers::new(NonZeroUsize::MIN));
        world.mark_saved_by_hand::<(Clock, Ledger, Land, Id)>();
        world.mark_derived::<(Workers, Halted)>();
        world.save_component::<Heritage>();
        world.save_resource::<Helm>();
        world.save_resource::<Reins>();
        world.save_resource::<Script>();
        world.save_resource::<Flood>();
        world.save_resource::<Restocks>();
        let mut schedule = Schedule::default();
        schedule.set_executor(SingleThreadedExecutor::new());
        schedule.set_build_settings(ScheduleBuildSettings {
            ambiguity_detection: LogLevel::Error,
            ..Default::default()
        });
        let mut setup = scenario.setup().clone();
        setup.map = terrain.or(setup.map);
        scenario.rules().prepare(&mut world, &mut schedule, &setup);
        let generated =
            world.get_resource::<Land>().filter(|_| scenario.map().is_none()).map(|land| land.0.clone());
        scenario.rules().retune(&mut world, &setup);
        Self { scenario: scenario.clone(), world, schedule, generated, last_event: None }
    }

    /// A tick in which animals are still planning then is cut short, and halts the run. Setting the threads
    /// forgets it.
    pub fn set_deadline(&mut self, deadline: &Deadline) {
        self.world.resource_mut::<Workers>().deadline = deadline.clone();
    }

    pub fn counts(&self) -> impl Iterator<Item = u32> {
        self.ledger().tallies().iter().map(|tally| tally.alive)
    }

    pub fn ledger(&self) -> &Ledger {
        self.world.resource()
    }

    pub fn helm(&self) -> &Helm {
        self.world.resource()
    }

    pub fn reins(&self) -> Reins {
        *self.world.resource()
    }

    /// Every creature, in id order.
    pub fn creatures(&mut self) -> Vec<Creature> {
        let mut creatures = self.scenario.rules().creatures(&mut self.world);
        creatures.sort_by_key(|creature| creature.id);
        creatures
    }

    pub fn terrain(&self) -> Option<&Arc<Terrain>> {
        self.world.get_resource::<Land>().map(|land| &land.0)
    }

    pub fn size(&self) -> Size {
        self.scenario.size()
    }

    pub fn scene(&mut self, watch: &Watch) -> Scene {
        self.scenario.rules().scene(&mut self.world, watch)
    }

    /// Whether no count can change again, short of a restock.
    pub fn is_settled(&self) -> bool {
        self.scenario.rules().is_settled(self.scenario.setup(), self.ledger().tallies())
    }

    #[cfg(test)]
    pub fn world(&mut self) -> &mut World {
        &mut self.world
    }

    #[cfg(test)]
    pub fn schedule(&mut self) -> &mut Schedule {
        &mut self.schedule
    }

    fn close_tick(&mut self) {
        let tick = self.tick();
        self.world.resource_mut::<Ledger>().close_tick(tick);
    }

    fn check_halted(&self) -> Result<(), Halt> {
        self.world.get_resource::<Halted>().map_or(Ok(()), |halted| Err(Halt(halted.0.clone())))
    }
}
