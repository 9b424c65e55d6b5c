//! What each of a keeper's powers and disasters does.

use ecosphere_base::random::{Dice, Purpose};
use ecosphere_search::grid::{Areas, Cell, Ground};

use super::{Command, Occurrence, Simulation, WorldEvent};
use crate::model::{Clock, Disaster, Newcomer, Power, Species};

/// Cells from the middle of a group that a disaster brings to its rim.
const ARRIVAL_RADIUS: u16 = 12;

impl Simulation {
    pub(super) fn use_power(&mut self, power: Power, centre: Cell) {
        let size = self.size();
        let disc: Vec<Cell> = size.disc(centre, power.radius()).collect();
        let [plant, prey, hunter] = self.cast();
        let command = match power {
            Power::Rain => plant.map(|plant| add(plant, disc.iter().copied())),
            Power::Herd => prey.map(|prey| add(prey, self.spots(&disc, Power::HERD))),
            Power::Hunters => hunter.map(|hunter| add(hunter, self.spots(&disc, Power::HUNTERS))),
            Power::MovePrey => prey.map(|prey| Command::Clear { species: Some(prey), cells: disc }),
            Power::MoveHunters => hunter.map(|hunter| Command::Clear { species: Some(hunter), cells: disc }),
            Power::Thicket => Some(self.cover(disc, Ground::Thicket)),
            Power::Well => Some(self.cover(disc, Ground::Water)),
            Power::Wall => {
                let inside: Vec<Cell> = size.disc(centre, power.radius() - 1).collect();
                Some(
                    self.cover(
                        disc.into_iter().filter(|cell| !inside.contains(cell)).collect(),
                        Ground::Rock,
                    ),
                )
            }
        };
        if let Some(command) = command {
            self.apply(&command);
        }
        if power == Power::Rain {
            self.last_event =
                Some(Occurrence { event: WorldEvent::Rain, tick: self.tick(), sight: Some(centre) });
        }
    }

    pub(crate) fn suffer(&mut self, disaster: Disaster) {
        let [plant, prey, hunter] = self.cast();
        let command = match disaster {
            Disaster::Drought => plant.map(|plant| self.thin(plant, 0.9)),
            Disaster::Sickness => prey.map(|prey| self.thin(prey, 2.0 / 3.0)),
            Disaster::Migration => prey.map(|prey| self.arrive(prey, Disaster::MIGRATION)),
            Disaster::Pack => hunter.map(|hunter| self.arrive(hunter, Disaster::PACK)),
        };
        if let Some(command) = command {
            self.apply(&command);
        }
        if disaster == Disaster::Drought {
            self.last_event = Some(Occurrence { event: WorldEvent::Drought, tick: self.tick(), sight: None });
        }
    }

    /// The plant, the prey and the hunter that powers act on.
    fn cast(&self) -> [Option<Species>; 3] {
        [WorldEvent::Rain, WorldEvent::Herd, WorldEvent::Hunters].map(|event| event.species(self.scenario()))
    }

    fn dice(&self) -> Dice {
        self.world.resource::<Clock>().draw(Purpose::Power).and(self.ledger().next_id()).dice()
    }

    fn is_open(&self, cell: Cell) -> bool {
        self.terrain().is_none_or(|terrain| terrain.is_open(cell))
    }

    /// Walkable ones of `cells`, at random. One may come twice.
    fn spots(&self, cells: &[Cell], count: usize) -> Vec<Cell> {
        let open: Vec<Cell> = cells.iter().copied().filter(|&cell| self.is_open(cell)).collect();
        let mut dice = self.dice();
        (0..count).filter_map(|_| dice.pick(&open)).collect()
    }

    /// Water and rock stay as they are.
    fn cover(&self, cells: Vec<Cell>, ground: Ground) -> Command {
        Command::Paint(
            cells.into_iter().filter(|&cell| self.is_open(cell)).map(|cell| (cell, ground)).collect(),
        )
    }

    fn thin(&mut self, species: Species, share: f64) -> Command {
        let mut doomed = self.creatures();
        doomed.retain(|creature| creature.species == species);
        self.dice().shuffle(&mut doomed);
        doomed.truncate((share * doomed.len() as f64) as usize);
        Command::Remove(doomed)
    }

    fn arrive(&self, species: Species, count: usize) -> Command {
        let centre = self.spots(&self.size().cells().collect::<Vec<_>>(), 1);
        let disc: Vec<Cell> =
            centre.into_iter().flat_map(|centre| self.size().disc(centre, ARRIVAL_RADIUS)).collect();
        add(species, self.spots(&disc, count))
    }
}

fn add(species: Species, cells: impl IntoIterator<Item = Cell>) -> Command {
    Command::Add(cells.into_iter().map(|cell| Newcomer::new(species, cell)).collect())
}
