//! Changes made to a run from outside, between ticks.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use ecosphere_search::grid::{Cell, Ground, Surfaces, Terrain};

use super::{Flood, Simulation, WorldEvent};
use crate::Scenario;
use crate::minds::Advice;
use crate::model::{Creature, Decision, Genome, Heritage, Id, Ledger, Newcomer, Power, Species, Steering};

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
    /// Takes out all of one species.
    Cull(Species),
    Paint(Vec<(Cell, Ground)>),
    Steer(Steering),
    /// The decisions of a mind that is outside the world, for the next tick.
    Direct(Vec<Decision>),
    Advise(Advice),
    Bring(WorldEvent),
    /// A game passes it on only if its challenge allows it.
    Use(Power, Cell),
}

impl Simulation {
    /// Carries out a command. Returns the commands that undo it, in the order in which to apply them.
    pub fn apply(&mut self, command: &Command) -> Vec<Command> {
        let rules = self.scenario.rules();
        let mut undo = Vec::new();
        match command {
            Command::Retune(scenario) => self.retune(scenario.clone()),
            Command::Add(newcomers) => undo = self.add(newcomers),
            Command::Place { species, genome, cells } => undo = self.place(*species, **genome, cells),
            Command::Endow(heirs) => rules.endow(&mut self.world, heirs),
            Command::Clear { species, cells } => undo = self.clear(*species, cells),
            Command::Remove(creatures) => undo = self.remove(creatures),
            Command::Cull(species) => undo = self.remove_where(&|each| each.species == *species),
            Command::Paint(cells) => undo = self.paint(cells),
            Command::Steer(steering) => rules.steer(&mut self.world, *steering),
            Command::Direct(decisions) => self.direct(decisions),
            Command::Advise(advice) => rules.advise(&mut self.world, *advice),
            Command::Bring(event) => self.bring(*event),
            Command::Use(power, cell) => self.use_power(*power, *cell),
        }
        self.close_tick();
        undo
    }

    fn add(&mut self, newcomers: &[Newcomer]) -> Vec<Command> {
        // A stroke may have been made for the world before this one.
        let is_known = |newcomer: &Newcomer| newcomer.species.index() < self.scenario.kinds().len();
        let known: Vec<_> = newcomers.iter().copied().filter(is_known).collect();
        let added = self.scenario.rules().add(&mut self.world, &known);
        if added.is_empty() { Vec::new() } else { vec![Command::Remove(added)] }
    }

    fn clear(&mut self, species: Option<Species>, cells: &[Cell]) -> Vec<Command> {
        let cells: HashSet<&Cell> = cells.iter().collect();
        self.remove_where(&|each| {
            species.is_none_or(|species| species == each.species) && cells.contains(&each.cell)
        })
    }

    fn remove(&mut self, creatures: &[Creature]) -> Vec<Command> {
        // What has no id is known by its cell.
        let identity = |each: &Creature| (each.id, (each.id == Id::NONE).then_some(each.cell));
        let doomed: HashSet<_> = creatures.iter().map(identity).collect();
        self.remove_where(&|each| doomed.contains(&identity(each)))
    }

    fn remove_where(&mut self, is_doomed: &dyn Fn(&Creature) -> bool) -> Vec<Command> {
        let heritages = self.heritages();
        let removed = self.scenario.rules().remove(&mut self.world, is_doomed);
        self.dismiss(removed, heritages)
    }

    fn paint(&mut self, cells: &[(Cell, Ground)]) -> Vec<Command> {
        let was = |cell| self.terrain().and_then(|terrain| terrain.ground(cell));
        let changed =
            cells.iter().filter_map(|&(cell, new)| Some((cell, was(cell).filter(|&old| old != new)?)));
        let before: Vec<_> = changed.collect();
        if before.is_empty() {
            return Vec::new();
        }
        let heritages = self.heritages();
        let lost = self.scenario.rules().paint(&mut self.world, cells);
        self.keep_terrain();
        let mut undo = vec![Command::Paint(before)];
        undo.extend(self.dismiss(lost, heritages));
        undo
    }

    /// Counts out creatures that have been removed. Returns the commands that put them back, with the genes that
    /// `heritages` had for them.
    fn dismiss(&mut self, mut removed: Vec<Creature>, mut heritages: BTreeMap<Id, Heritage>) -> Vec<Command> {
        if removed.is_empty() {
            return Vec::new();
        }
        removed.sort_by_key(|creature| creature.id);
        let mut ledger = self.world.resource_mut::<Ledger>();
        for creature in &removed {
            ledger.dismiss(creature.species);
        }
        heritages.retain(|id, _| removed.binary_search_by_key(id, |creature| creature.id).is_ok());
        let mut undo = vec![Command::Add(removed.into_iter().map(Newcomer::from).collect())];
        if !heritages.is_empty() {
            undo.push(Command::Endow(heritages));
        }
        undo
    }

    /// Makes the painted terrain the scenario's map, so that it survives a restart, until the paint is undone.
    /// A flood is left out, and so are trails. What a keeper's powers make must be paid for again.
    fn keep_terrain(&mut self) {
        if self.scenario.challenge().is_some_and(|challenge| challenge.budget > 0) {
            return;
        }
        let mut draft = self.scenario.draft().clone();
        let lasting = self.terrain().map(|terrain| unworn(self.world.resource::<Flood>().drained(terrain)));
        draft.set_map(lasting.filter(|terrain| Some(terrain) != self.generated.as_ref()));
        self.scenario = draft.validate().expect("the map is as large as the world was");
    }

    pub(super) fn retune(&mut self, scenario: Scenario) {
        scenario.rules().retune(&mut self.world, scenario.setup());
        self.scenario = scenario;
    }
}

fn unworn(terrain: Arc<Terrain>) -> Arc<Terrain> {
    if terrain.has_prices() {
        Arc::new(Terrain::from_fn(terrain.size(), |cell| terrain.at(cell)))
    } else {
        terrain
    }
}
