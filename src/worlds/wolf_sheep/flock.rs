//! The animals' entities, and the lists that give them an order.
//!
//! A third of the animals are replaced every tick, so the entities of the dead are kept and handed
//! to newborns under new ids. That is several times cheaper than despawning and spawning.

use bevy_ecs::change_detection::ContiguousMut;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::grid::Cell;
use crate::sim::{Creature, Id, Species};

#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Place {
    pub cell: Cell,
    /// Where it was a tick ago.
    pub was: Cell,
}

#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Energy(pub f64);

#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Parent(pub Id);

#[derive(Bundle, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Animal {
    pub id: Id,
    pub place: Place,
    pub energy: Energy,
    pub parent: Parent,
}

impl Animal {
    pub fn new(Creature { id, cell, .. }: Creature, energy: f64, parent: Id) -> Self {
        Self { id, place: Place { cell, was: cell }, energy: Energy(energy), parent: Parent(parent) }
    }

    pub fn creature(self, species: Species) -> Creature {
        Creature { id: self.id, species, cell: self.place.cell, vitals: None }
    }
}

/// An entity's place in the animals' table. None is ever despawned, so it keeps its row, and a row is
/// quicker to find than an `Entity`.
#[derive(Clone, Copy)]
pub(super) struct Row(u32);

/// Which entities are alive, and as what. The lists' order is part of the state, and is saved.
#[derive(Resource, Default)]
pub(super) struct Herd {
    /// By species.
    pub living: [Vec<Row>; 2],
    pub spare: Vec<Row>,
    spawned: u32,
}

impl Herd {
    /// Gives an animal a spare entity, or has `spawn` make it one.
    #[inline]
    pub fn join(&mut self, species: Species, animal: Animal, table: &mut Table, spawn: impl FnOnce(Animal)) {
        let row = self.spare.pop().inspect(|&row| table.set(row, animal)).unwrap_or_else(|| {
            spawn(animal);
            self.spawned += 1;
            Row(self.spawned - 1)
        });
        self.living[species.index()].push(row);
    }
}

pub(super) type Parts = (&'static mut Id, &'static mut Place, &'static mut Energy, &'static mut Parent);

/// The animals' components, as columns. Nothing asks Bevy what has changed, so writes bypass that.
#[derive(Default)]
pub(super) struct Table<'w> {
    ids: &'w mut [Id],
    places: &'w mut [Place],
    energies: &'w mut [Energy],
    parents: &'w mut [Parent],
}

impl<'w> Table<'w> {
    pub fn of(animals: Query<'w, '_, Parts>) -> Self {
        fn column<T>(column: ContiguousMut<'_, T>) -> &mut [T] {
            ContiguousMut::bypass_change_detection_split(column).0
        }
        let mut tables = animals.contiguous_iter_inner().expect("the components are in a table");
        tables.next().map_or_else(Self::default, |(ids, places, energies, parents)| Self {
            ids: column(ids),
            places: column(places),
            energies: column(energies),
            parents: column(parents),
        })
    }

    #[inline]
    pub fn get(&self, Row(row): Row) -> Animal {
        let row = row as usize;
        Animal {
            id: self.ids[row],
            place: self.places[row],
            energy: self.energies[row],
            parent: self.parents[row],
        }
    }

    #[inline]
    pub fn update(&mut self, Row(row): Row, place: Place, energy: f64) {
        (self.places[row as usize], self.energies[row as usize]) = (place, Energy(energy));
    }

    #[inline]
    fn set(&mut self, row: Row, Animal { id, place, energy, parent }: Animal) {
        self.update(row, place, energy.0);
        (self.ids[row.0 as usize], self.parents[row.0 as usize]) = (id, parent);
    }
}

/// A world with a herd.
pub(super) struct Flock<'w>(pub &'w mut World);

impl Flock<'_> {
    /// In the order of the lists.
    pub fn all(&mut self) -> Vec<(Species, Row, Animal)> {
        self.with_herd(|herd, table| {
            let lists = Species::zip(&herd.living);
            lists
                .flat_map(|(species, rows)| rows.iter().map(move |&row| (species, row)))
                .map(|(species, row)| (species, row, table.get(row)))
                .collect()
        })
    }

    pub fn join(&mut self, species: Species, animal: Animal) {
        let mut herd = self.0.resource_mut::<Herd>();
        if herd.spare.is_empty() {
            // A new row needs no table, which would cost a query for every animal stocked or loaded.
            herd.join(species, animal, &mut Table::default(), drop);
            self.0.spawn(animal);
        } else {
            self.with_herd(|herd, table| herd.join(species, animal, table, drop));
        }
    }

    pub fn remove(&mut self, doomed: &dyn Fn(&Creature) -> bool) -> Vec<Creature> {
        let all = self.all();
        let mut herd = self.0.resource_mut::<Herd>();
        herd.living = Default::default();
        let mut removed = Vec::new();
        for (species, row, animal) in all {
            if doomed(&animal.creature(species)) {
                herd.spare.push(row);
                removed.push(animal.creature(species));
            } else {
                herd.living[species.index()].push(row);
            }
        }
        removed
    }

    fn with_herd<T>(&mut self, work: impl FnOnce(&mut Herd, &mut Table) -> T) -> T {
        let mut herd = std::mem::take(&mut *self.0.resource_mut::<Herd>());
        let result = work(&mut herd, &mut Table::of(self.0.query::<Parts>().query_mut(self.0)));
        self.0.insert_resource(herd);
        result
    }
}
