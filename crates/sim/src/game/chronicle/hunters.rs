//! The records and the dynasties of one species that hunts.

use std::collections::BTreeMap;

use ecosphere_base::wording::{count, plain};
use ecosphere_search::grid::Cell;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Entry;
use crate::Simulation;
use crate::model::{Creature, Event, Happening, Id, Species};

/// The fewest catches that are a record, and the fewest living that are a dynasty.
const FIRST_RECORD: u32 = 5;
const SMALLEST_DYNASTY: u32 = 8;

/// It has each living hunter that has had a meal or a cub, or been born, since the chronicle began.
#[derive(Serialize, Deserialize)]
pub(super) struct Roll {
    pub species: Species,
    hunters: BTreeMap<Id, Hunter>,
    /// The most catches that any has had, and the most that an entry has told of.
    record: u32,
    record_told: u32,
    /// The last dynasty that an entry told of, and the quarters of the species that it had then.
    dynasty_told: Option<(Id, u32)>,
    /// The cubs of each line, by its founder.
    cubs: BTreeMap<Id, u32>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Hunter {
    founder: Id,
    catches: u32,
    /// Of its birth, its last cub or its last catch.
    cell: Cell,
}

impl Roll {
    pub fn new(species: Species) -> Self {
        Self {
            species,
            hunters: BTreeMap::new(),
            record: 0,
            record_told: 0,
            dynasty_told: None,
            cubs: BTreeMap::new(),
        }
    }

    pub fn has_any(&self) -> bool {
        !self.hunters.is_empty()
    }

    pub fn keep_only(&mut self, is_alive: impl Fn(Id) -> bool) {
        self.hunters.retain(|&id, _| is_alive(id));
    }

    #[inline]
    pub fn note(&mut self, event: &Event) {
        let is_of_the_species = event.creature.species == self.species;
        match event.happening {
            Happening::Birth { parent: Some(parent) } if is_of_the_species => {
                let founder = self.meet(parent).founder;
                self.meet(event.creature).founder = founder;
                let cubs = self.cubs.entry(founder).or_default();
                *cubs = cubs.saturating_add(1);
            }
            Happening::Birth { .. } => {}
            Happening::Death { eater, .. } => {
                if let Some(eater) = eater.filter(|eater| eater.creature.species == self.species) {
                    let hunter = self.meet(eater.creature);
                    hunter.catches = hunter.catches.saturating_add(1);
                    self.record = hunter.catches.max(self.record);
                }
                if is_of_the_species {
                    self.hunters.remove(&event.creature.id);
                }
            }
        }
    }

    fn meet(&mut self, Creature { id, cell, .. }: Creature) -> &mut Hunter {
        let hunter = self.hunters.entry(id).or_insert(Hunter { founder: id, catches: 0, cell });
        hunter.cell = cell;
        hunter
    }

    pub fn news(&mut self, simulation: &Simulation) -> Option<Entry> {
        let (animal, sentence) =
            self.tell_of_a_dynasty(simulation).or_else(|| self.tell_of_a_record(simulation))?;
        let cell = Some(self.hunters[&animal].cell);
        Some(Entry { tick: simulation.tick(), species: self.species, animal: Some(animal), cell, sentence })
    }

    /// A record is news when it is a quarter above the last that was.
    fn tell_of_a_record(&mut self, simulation: &Simulation) -> Option<(Id, String)> {
        if self.record < FIRST_RECORD.max(self.record_told.saturating_add(self.record_told / 4 + 2)) {
            return None;
        }
        let (&holder, _) = self.hunters.iter().find(|(_, hunter)| hunter.catches == self.record)?;
        self.record_told = self.record;
        let kind = &simulation.scenario().kinds()[self.species.index()];
        let total: u64 = self.hunters.values().map(|hunter| u64::from(hunter.catches)).sum();
        let mean = total as f64 / f64::from(simulation.ledger().alive(self.species).max(1));
        let sentence = format!(
            "A record: {} the {} has had {} meals in this chronicle, where the average of those alive is {mean:.1}.",
            holder.name(),
            plain(&kind.name),
            count(self.record),
        );
        Some((holder, sentence))
    }

    /// A line is news each time that it has another quarter of the species.
    fn tell_of_a_dynasty(&mut self, simulation: &Simulation) -> Option<(Id, String)> {
        let sizes = self.hunters.values().counts_by(|hunter| hunter.founder);
        self.cubs.retain(|founder, _| sizes.contains_key(founder));
        let (&founder, &size) = sizes.iter().max_by_key(|&(&founder, &size)| (size, founder))?;
        let alive = simulation.ledger().alive(self.species);
        let quarters = (4 * size / alive.max(1) as usize) as u32;
        let told = self.dynasty_told.map_or(0, |(told, had)| if told == founder { had } else { had.min(1) });
        if quarters <= told || size < SMALLEST_DYNASTY as usize {
            return None;
        }
        self.dynasty_told = Some((founder, quarters));
        let (&youngest, _) = self.hunters.iter().rfind(|(_, hunter)| hunter.founder == founder)?;
        let sentence = format!(
            "A dynasty: {} of the {} {} are of {}'s line, which has had {} young.",
            count(size as u64),
            count(alive),
            simulation.scenario().kinds()[self.species.index()].many(),
            founder.name(),
            count(self.cubs.get(&founder).copied().unwrap_or(0)),
        );
        Some((youngest, sentence))
    }
}
