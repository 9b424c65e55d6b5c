//! The news of a run: booms, famines, near extinctions, records and dynasties.
//!
//! An entry is made from how things stand on its tick, and never waits in a queue, so it is true when it comes.

mod fortunes;
mod hunters;

use std::sync::Arc;

use ecosphere_search::grid::Cell;
use serde::{Deserialize, Serialize};

use self::fortunes::{FEW, Fortune};
use self::hunters::Roll;
use super::Game;
use crate::Simulation;
use crate::minds::arena;
use crate::model::{Id, Species};
use crate::save_file::{Parts, Unfit};
use crate::scenario::Niche;

const PART: &str = "game.chronicle";
/// Ticks from one look at the counts to the next, and the least from one entry to the next.
const LOOK: u64 = 20;
const GAP: u64 = 400;
/// Ticks for which a species that was in the news stays out of it, unless it is nearly extinct.
const REST: u64 = 1200;
/// The oldest entries are then dropped.
const MOST_ENTRIES: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub tick: u64,
    pub species: Species,
    /// The animal that it is about, if it is about one.
    pub animal: Option<Id>,
    /// Where some of it could be seen.
    pub cell: Option<Cell>,
    pub sentence: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Chronicle {
    entries: Arc<Vec<Entry>>,
    /// By species.
    fortunes: Vec<Fortune>,
    /// One for each species that hunts.
    rolls: Vec<Roll>,
}

impl Chronicle {
    pub fn new(simulation: &Simulation) -> Option<Self> {
        let scenario = simulation.scenario();
        if !scenario.about().has_vitals || arena::is_a_bench(scenario) {
            return None;
        }
        let all = || Species::zip(scenario.kinds());
        let hunters = all().filter(|(_, kind)| scenario.niche(kind) == Niche::Hunter);
        Some(Self {
            entries: Arc::default(),
            fortunes: all().map(|(species, _)| Fortune::new(species, simulation)).collect(),
            rolls: hunters.map(|(species, _)| Roll::new(species)).collect(),
        })
    }

    pub fn note_tick(&mut self, simulation: &Simulation) {
        for event in &simulation.ledger().events {
            self.fortunes[event.creature.species.index()].note(event);
            self.rolls.iter_mut().for_each(|roll| roll.note(event));
        }
        if !simulation.tick().is_multiple_of(LOOK) {
            return;
        }
        self.fortunes.iter_mut().for_each(|fortune| fortune.look(simulation));
        let last = self.entries.last().map_or(0, |entry| entry.tick);
        if simulation.tick().saturating_sub(last) >= GAP
            && let Some(entry) = self.news(simulation)
        {
            let entries = Arc::make_mut(&mut self.entries);
            entries.drain(..(entries.len() + 1).saturating_sub(MOST_ENTRIES));
            entries.push(entry);
        }
    }

    /// Those higher up the food chain come first, and a whole species before one animal.
    fn news(&mut self, simulation: &Simulation) -> Option<Entry> {
        let is_stale = |fortune: &Fortune| {
            let mut recent = self
                .entries
                .iter()
                .rev()
                .take_while(|entry| entry.tick.saturating_add(REST) > simulation.tick());
            simulation.ledger().alive(fortune.species) > FEW
                && recent.any(|entry| entry.species == fortune.species)
        };
        let mut fresh = self.fortunes.iter_mut().rev().filter(|fortune| !is_stale(fortune));
        let of_a_species = fresh.find_map(|fortune| fortune.news(simulation));
        of_a_species.or_else(|| self.rolls.iter_mut().find_map(|roll| roll.news(simulation)))
    }

    /// An animal that a command took away leaves no event.
    pub fn note_removal(&mut self, simulation: &mut Simulation) {
        if self.rolls.iter().any(Roll::has_any) {
            let living = simulation.creatures();
            let is_alive = |id| living.binary_search_by_key(&id, |creature| creature.id).is_ok();
            self.rolls.iter_mut().for_each(|roll| roll.keep_only(is_alive));
        }
    }

    pub fn save(&self, parts: &mut Parts) {
        parts.put(PART, &Some(self));
    }

    /// A save without one begins it on its own tick.
    pub fn load(parts: &mut Parts, simulation: &Simulation) -> Result<Option<Self>, Unfit> {
        let Some(saved) = parts.take_or_default::<Option<Self>>(PART)? else {
            return Ok(Self::new(simulation));
        };
        let species = simulation.scenario().kinds().len();
        Unfit::unless(saved.fortunes.len() == species)?;
        Unfit::unless(saved.fortunes.iter().all(|fortune| fortune.fits(species)))?;
        Unfit::unless(saved.rolls.iter().all(|roll| roll.species.index() < species))?;
        Unfit::unless(saved.entries.iter().all(|entry| entry.species.index() < species))?;
        Ok(Some(saved))
    }
}

impl Game {
    /// The oldest entry first.
    pub fn chronicle(&self) -> Arc<Vec<Entry>> {
        self.chronicle.as_ref().map(|chronicle| chronicle.entries.clone()).unwrap_or_default()
    }
}
