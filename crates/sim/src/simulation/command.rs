//! Changes made to a run from outside, between ticks.

use std::collections::{BTreeMap, HashSet};

use ecosphere_search::grid::{Cell, Ground};

use super::{Simulation, WorldEvent};
use crate::Scenario;
use crate::model::{Creature, Genome, Heritage, Id, Ledger, Newcomer, Species, Steering};

#[derive(Clone, Debug)]
pub enum Command {
    /// Goes on under a scenario that differs only in live settings.
    Retune(Scenario),
    Add(Vec<Newcomer>),
    /// Adds animals whose genes the player has chosen.
    Place {
        species: Species,
        genome: Box<Genome>,
        cells: Vec<Cell>,
    },
    /// Gives animals that were taken out and put back the genes that they had.
    Endow(BTreeMap<Id, Heritage>),
    /// Takes out one species, or every one, from these cells.
    Clear {
        species: Option<Species>,
        cells: Vec<Cell>,
    },
    /// Takes out these creatures, wherever they are now.
    Remove(Vec<Creature>),
    Paint(Vec<(Cell, Ground)>),
    Steer(Steering),
    Bring(WorldEvent),
}

#[doc(hidden)]
impl Simulation {
    /// Carries out a command. Returns the commands that undo it, in the order in which to apply them.
    pub fn apply(&mut self, command: &Command) -> Vec<Command> {
        let rules = self.scenario.rules();
        let mut undo = Vec::new();
        let can_remove = matches!(command, Command::Clear { .. } | Command::Remove(_) | Command::Paint(_));
        let mut heritages = if can_remove { self.heritages() } else { BTreeMap::new() };
        let mut removed = match command {
            Command::Place { species, genome, cells } => return self.place(*species, **genome, cells),
            Command::Endow(heirs) => {
                rules.endow(&mut self.world, heirs);
                Vec::new()
            }
            Command::Retune(scenario) => {
                self.retune(scenario.clone());
                Vec::new()
            }
            &Command::Steer(steering) => {
                rules.steer(&mut self.world, steering);
                Vec::new()
            }
            &Command::Bring(event) => {
                self.bring(event);
                Vec::new()
            }
            Command::Add(newcomers) => {
                // A stroke may have been made for the world before this one.
                let known =
                    newcomers.iter().filter(|each| each.species.index() < self.scenario.kinds().len());
                let added: Vec<_> = known.filter_map(|&each| rules.add(&mut self.world, each)).collect();
                undo.extend((!added.is_empty()).then_some(Command::Remove(added)));
                Vec::new()
            }
            Command::Clear { species, cells } => {
                let cells: HashSet<&Cell> = cells.iter().collect();
                rules.remove(&mut self.world, &|each| {
                    species.is_none_or(|species| species == each.species) && cells.contains(&each.cell)
                })
            }
            Command::Remove(creatures) => {
                // What has no id is known by its cell.
                let identity = |each: &Creature| (each.id, (each.id == Id::NONE).then_some(each.cell));
                let doomed: HashSet<_> = creatures.iter().map(identity).collect();
                rules.remove(&mut self.world, &|each| doomed.contains(&identity(each)))
            }
            Command::Paint(cells) => {
                let was = |cell| self.terrain().and_then(|terrain| terrain.ground(cell));
                let changed = cells
                    .iter()
                    .filter_map(|&(cell, new)| Some((cell, was(cell).filter(|&old| old != new)?)));
                let before: Vec<_> = changed.collect();
                if before.is_empty() {
                    return undo;
                }
                undo.push(Command::Paint(before));
                let lost = rules.paint(&mut self.world, cells);
                self.keep_terrain();
                lost
            }
        };
        removed.sort_by_key(|creature| creature.id);
        let mut ledger = self.world.resource_mut::<Ledger>();
        removed.iter().for_each(|creature| ledger.dismiss(creature.species));
        heritages.retain(|id, _| removed.binary_search_by_key(id, |creature| creature.id).is_ok());
        undo.extend(
            (!removed.is_empty()).then(|| Command::Add(removed.into_iter().map(Newcomer::from).collect())),
        );
        undo.extend((!heritages.is_empty()).then_some(Command::Endow(heritages)));
        self.close_tick();
        undo
    }

    /// Makes the painted terrain the scenario's map, so that it survives a restart, until the paint is undone.
    /// A flood is left out.
    fn keep_terrain(&mut self) {
        let mut draft = self.scenario.draft().clone();
        let lasting = self.terrain().map(|terrain| self.flood.drained(terrain));
        draft.set_map(lasting.filter(|terrain| Some(terrain) != self.generated.as_ref()));
        self.scenario = draft.validate().expect("the map is as large as the world was");
    }

    pub(super) fn retune(&mut self, scenario: Scenario) {
        scenario.rules().retune(&mut self.world, scenario.setup());
        self.scenario = scenario;
    }
}
