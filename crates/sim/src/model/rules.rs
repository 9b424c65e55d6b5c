//! The contract between a simulation and the rules of its world.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use ecosphere_base::random::Dice;
use ecosphere_base::wording;
use ecosphere_search::grid::{Cell, Ground, Size, Terrain};

use super::scene::{Scene, Watch};
use super::{Briefing, Creature, GeneRule, Heritage, Id, Newcomer, Species, Steering, Tally, View, Whose};
use crate::minds::Advice;
use crate::save_file::{Unfit, record};
use crate::settings::{Fault, Section, Values};

/// A kind of world. Its state lives in the Bevy `World`, beside the [`Clock`](super::Clock) and the
/// [`Ledger`](super::Ledger), so one value serves every simulation of that kind.
pub(crate) trait Rules: Sync {
    fn about(&self) -> &'static About;

    /// The settings that a scenario has, given the values written for it, which are not yet checked.
    fn schema(&self, written: &Values) -> Result<Schema, Fault>;

    /// The genes that valid settings declare, by species and then in their own order.
    fn genes(&self, _values: &Values, _kinds: &[Kind]) -> Result<Vec<GeneRule>, Fault> {
        Ok(Vec::new())
    }

    /// Checks what involves several settings. Each is already within its own range.
    fn check(&self, setup: &Setup) -> Result<(), Fault>;

    /// Why the setting of this key has no effect under the others, if it has none.
    fn why_idle(&self, _setup: &Setup, _key: &str) -> Option<&'static str> {
        None
    }

    /// Makes the world ready and empty, [declares](super::Declare) its state, and adds the systems of a tick.
    fn prepare(&self, world: &mut World, tick: &mut Schedule, setup: &Setup);

    /// Takes up the settings, at the start and after each live change.
    fn retune(&self, world: &mut World, setup: &Setup);

    /// How many cells the first generation has to choose from. Finding out may mean making the land.
    fn room(&self, setup: &Setup, _seed: u64) -> usize {
        setup.size().area()
    }

    /// Whether [`Self::stock`] will succeed with that much room.
    fn check_room(&self, _setup: &Setup, _room: usize) -> Result<(), Fault> {
        Ok(())
    }

    /// Puts the first generation into an empty world.
    fn stock(&self, world: &mut World, setup: &Setup) -> Result<(), Fault>;

    /// Every creature, in no particular order.
    fn creatures(&self, world: &mut World) -> Vec<Creature>;

    /// Puts in those for which there is room, in order, and returns them.
    fn add(&self, world: &mut World, newcomers: &[Newcomer]) -> Vec<Creature>;

    /// Gives living animals these genes and lines in place of their own, as far as their species allow.
    fn endow(&self, _world: &mut World, _heirs: &BTreeMap<Id, Heritage>) {}

    /// Takes out the creatures that `doomed` picks, leaving the ledger to the caller.
    fn remove(&self, world: &mut World, doomed: &dyn Fn(&Creature) -> bool) -> Vec<Creature>;

    /// Changes the terrain, if there is any. Returns the creatures that this takes out.
    fn paint(&self, _world: &mut World, _cells: &[(Cell, Ground)]) -> Vec<Creature> {
        Vec::new()
    }

    /// Does nothing in a world whose animals cannot be steered.
    fn steer(&self, _world: &mut World, _steering: Steering) {}

    /// Why the advice cannot work, in words that follow the animal's name.
    fn check_advice(&self, _world: &mut World, _advice: Advice) -> Result<(), &'static str> {
        Err("cannot be advised in this world")
    }

    /// Does nothing with advice that cannot work.
    fn advise(&self, _world: &mut World, _advice: Advice) {}

    /// `None` unless the species is an animal that can be given a mind.
    fn briefing(&self, _world: &World, _species: Species) -> Option<Briefing> {
        None
    }

    /// What those animals of the species will perceive in the next tick, in id order.
    fn views(&self, _world: &mut World, _species: Species, _whose: Whose) -> Vec<View> {
        Vec::new()
    }

    /// The creatures, apart from any [declared part](super::Part) of them.
    fn save(&self, world: &mut World) -> record::State;

    /// Fills a prepared world from what [`Self::save`] gave.
    fn load(&self, world: &mut World, state: record::State) -> Result<(), Unfit>;

    /// What a viewer asked to see.
    fn scene(&self, world: &mut World, watch: &Watch) -> Scene;

    /// The name of the failure that the run has come to, if any. It is what `restock` waits for.
    fn failure(&self, kinds: &[Kind], tallies: &[Tally]) -> Option<String> {
        first_extinction(kinds, tallies)
    }

    /// Whether no count can change again, short of a restock.
    fn is_settled(&self, _setup: &Setup, tallies: &[Tally]) -> bool {
        tallies.iter().all(|tally| tally.alive == 0)
    }

    /// Settings to change before a restock.
    fn shake_up(&self, _setup: &Setup, _dice: &mut Dice) -> Vec<(&'static str, i64)> {
        Vec::new()
    }

    /// Whether a cell holds at most one creature, of any species.
    fn is_one_to_a_cell(&self) -> bool {
        false
    }

    /// Whether the same scenario and seed give the same run.
    fn is_repeatable(&self, _setup: &Setup) -> bool {
        true
    }
}

/// The usual failure: any species has died out.
pub(crate) fn first_extinction(kinds: &[Kind], tallies: &[Tally]) -> Option<String> {
    let extinct = kinds.iter().zip(tallies).filter_map(|(kind, tally)| Some((tally.extinct_at?, &kind.name)));
    extinct.min().map(|(_, name)| format!("{name} extinct"))
}

/// What a viewer is told of a kind of world.
pub struct About {
    /// The value of the `rules` key.
    pub name: &'static str,
    pub title: &'static str,
    /// Whose model it is.
    pub credit: &'static str,
    /// The built-in scenario that a file with these rules starts from.
    pub scenario: &'static str,
    /// At normal speed.
    pub ticks_per_second: f64,
    /// Whether its creatures have [`Vitals`](super::Vitals). The animals that do can be steered.
    pub has_vitals: bool,
}

/// A scenario's settings, beyond those that every scenario has.
pub(crate) struct Schema {
    pub world: Vec<Section>,
    pub species: Vec<Kind>,
}

/// A species as its scenario declares it.
#[derive(Clone, Debug)]
pub struct Kind {
    pub name: String,
    pub role: Role,
    pub sections: Vec<Section>,
}

impl Kind {
    /// Such as `cows` or `grass plants`.
    pub fn many(&self) -> String {
        match self.role {
            Role::Plant => format!("{} plants", wording::plain(&self.name)),
            Role::Animal => wording::several(&self.name),
        }
    }

    /// `sections` is given the prefix of the species' keys.
    pub fn new(name: &str, role: Role, sections: impl FnOnce(&str) -> Vec<Section>) -> Self {
        Self { name: name.into(), role, sections: sections(&format!("species.{name}")) }
    }

    /// The whole key of one of its settings.
    pub fn key(&self, setting: &str) -> String {
        format!("species.{}.{setting}", self.name)
    }
}

/// Plants lie under animals when both are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Plant,
    Animal,
}

/// A validated scenario, as the rules read it.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub values: Values,
    pub kinds: Vec<Kind>,
    pub genes: Vec<GeneRule>,
    /// In place of generated terrain.
    pub map: Option<Arc<Terrain>>,
}

impl Setup {
    /// Every world has a `world.width` and a `world.height`.
    pub fn size(&self) -> Size {
        let side = |key| {
            self.values.get(key).and_then(toml::Value::as_integer).expect("the world has a size") as u16
        };
        Size::new(side("world.width"), side("world.height"))
    }
}
