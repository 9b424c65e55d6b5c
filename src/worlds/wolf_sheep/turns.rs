//! A tick: all sheep act, in random order, and then all wolves.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::flock::{Animal, Herd, Parts, Place, Table};
use super::pasture::Pasture;
use super::{Breed, MOST_ANIMALS, Parameters, SHEEP, WOLF};
use crate::grid::lattice::Lattice;
use crate::grid::{Cell, Size};
use crate::random::{Dice, Purpose};
use crate::sim::{Cause, Clock, Creature, Halted, Id, Ledger, Newcomer, Species};

#[derive(SystemParam)]
pub(super) struct Animals<'w, 's> {
    clock: Res<'w, Clock>,
    parameters: Res<'w, Parameters>,
    herd: ResMut<'w, Herd>,
    ledger: ResMut<'w, Ledger>,
    parts: Query<'w, 's, Parts>,
    commands: Commands<'w, 's>,
}

pub(super) fn move_sheep(mut animals: Animals, mut pasture: ResMut<Pasture>) {
    let regrowth = animals.parameters.grass.regrowth;
    animals.take_turns(SHEEP, |sheep, ledger, _| {
        let has_eaten = pasture.graze(sheep.cell, regrowth);
        ledger.tally(SHEEP).meals += u64::from(has_eaten);
        has_eaten
    });
}

pub(super) fn move_wolves(mut animals: Animals, mut pens: Local<Pens>) {
    let sheep = std::mem::take(&mut animals.herd.living[SHEEP.index()]);
    let table = Table::of(animals.parts.reborrow());
    let places = sheep.iter().map(|&row| table.get(row)).map(|each| (each.id, each.place.cell));
    pens.fill(animals.parameters.lattice.size, places);
    animals.take_turns(WOLF, |wolf, ledger, dice| {
        let prey = pens.take_one(wolf.cell, dice);
        prey.map(|id| ledger.meal(Creature { id, species: SHEEP, ..wolf }, wolf, None)).is_some()
    });
    let Herd { living, spare, .. } = &mut *animals.herd;
    for (row, penned) in sheep.into_iter().zip(&pens.sheep) {
        if penned.is_eaten { spare.push(row) } else { living[SHEEP.index()].push(row) }
    }
}

impl Animals<'_, '_> {
    /// `feed` returns whether the animal found a meal where it now stands.
    fn take_turns(
        &mut self,
        species: Species,
        mut feed: impl FnMut(Creature, &mut Ledger, &mut Dice) -> bool,
    ) {
        let (lattice, Breed { gain, birth_chance, .. }) =
            (self.parameters.lattice, self.parameters.breeds[species.index()]);
        let (herd, ledger, mut table) =
            (&mut *self.herd, &mut *self.ledger, Table::of(self.parts.reborrow()));
        let mut dice = self.clock.lot(Purpose::Turn).and(species.0).dice();
        dice.shuffle(&mut herd.living[species.index()]);
        // Read in a loop of their own, so that the cache misses overlap.
        let order: Vec<_> = herd.living[species.index()].drain(..).map(|row| (row, table.get(row))).collect();

        for (row, Animal { id, place, energy, .. }) in order {
            let place = Place { cell: random_step(lattice, place.cell, &mut dice), was: place.cell };
            let creature = Creature { id, species, cell: place.cell, vitals: None };
            let mut energy = energy.0 + [-1.0, gain - 1.0][usize::from(feed(creature, ledger, &mut dice))];
            if energy < 0.0 {
                ledger.death(creature, Cause::Starved);
                herd.spare.push(row);
                continue;
            }
            herd.living[species.index()].push(row);
            if dice.happens(birth_chance) {
                energy /= 2.0;
                let child = ledger.birth(creature, Newcomer::new(species, creature.cell));
                herd.join(species, Animal::new(child, energy, id), &mut table, |child| {
                    _ = self.commands.spawn(child)
                });
            }
            table.update(row, place, energy);
        }
        if ledger.alive(species) > MOST_ANIMALS {
            self.commands
                .insert_resource(Halted(format!("a species has passed the limit of {MOST_ANIMALS} animals")));
        }
    }
}

/// Any neighbour, each as likely as the next. In a field of one cell it stays put.
#[inline(always)]
fn random_step(lattice: Lattice, cell: Cell, dice: &mut Dice) -> Cell {
    let tried = dice.pick(lattice.steps).and_then(|way| lattice.step(cell, way));
    tried.or_else(|| dice.pick_among(lattice.neighbours(cell))).unwrap_or(cell)
}

/// The sheep on each cell, as linked lists.
#[derive(Default)]
pub(super) struct Pens {
    size: Size,
    /// For each cell, its first sheep, counted from 1.
    first: Vec<u32>,
    sheep: Vec<Penned>,
}

struct Penned {
    id: Id,
    cell: Cell,
    /// Counted from 1. The list ends at 0.
    next: u32,
    is_eaten: bool,
}

impl Pens {
    fn fill(&mut self, size: Size, sheep: impl Iterator<Item = (Id, Cell)>) {
        self.size = size;
        self.first.resize(size.area(), 0);
        self.sheep.drain(..).for_each(|old| self.first[size.index(old.cell)] = 0);
        for (id, cell) in sheep {
            let next = std::mem::replace(&mut self.first[size.index(cell)], self.sheep.len() as u32 + 1);
            self.sheep.push(Penned { id, cell, next, is_eaten: false });
        }
    }

    /// Takes a random sheep from the cell.
    fn take_one(&mut self, cell: Cell, dice: &mut Dice) -> Option<Id> {
        let index = |link: u32| (link as usize).checked_sub(1);
        let first = index(self.first[self.size.index(cell)])?;
        let here = std::iter::successors(Some(first), |&each| index(self.sheep[each].next));
        let chosen = dice.pick_among(here.filter(|&each| !self.sheep[each].is_eaten))?;
        self.sheep[chosen].is_eaten = true;
        Some(self.sheep[chosen].id)
    }
}
