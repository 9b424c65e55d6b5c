//! The animals' entities, and the lists that give them an order.
//!
//! A third of the animals are replaced every tick, so the entities of the dead are kept and handed
//! to newborns under new ids. That is several times cheaper than despawning and spawning.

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

/// Which entities are alive, and as what. The lists' order is part of the state, and is saved.
#[derive(Resource, Default)]
pub(super) struct Herd {
    /// By species.
    pub living: [Vec<Entity>; 2],
    pub spare: Vec<Entity>,
}

/// A world with a herd.
pub(super) struct Flock<'w>(pub &'w mut World);

impl Flock<'_> {
    /// In the order of the lists.
    pub fn all(&mut self) -> Vec<(Species, Entity, Animal)> {
        let mut parts = self.0.query::<(&Id, &Place, &Energy, &Parent)>();
        let lists = Species::zip(&self.0.resource::<Herd>().living);
        let living =
            lists.flat_map(|(species, entities)| entities.iter().map(move |&entity| (species, entity)));
        living
            .map(|(species, entity)| {
                let (&id, &place, &energy, &parent) = parts.get(self.0, entity).expect("it is an animal");
                (species, entity, Animal { id, place, energy, parent })
            })
            .collect()
    }

    pub fn join(&mut self, species: Species, animal: Animal) {
        let entity = match self.0.resource_mut::<Herd>().spare.pop() {
            Some(spare) => self.0.entity_mut(spare).insert(animal).id(),
            None => self.0.spawn(animal).id(),
        };
        self.0.resource_mut::<Herd>().living[species.index()].push(entity);
    }

    pub fn remove(&mut self, doomed: &dyn Fn(&Creature) -> bool) -> Vec<Creature> {
        let all = self.all();
        let mut herd = self.0.resource_mut::<Herd>();
        herd.living = Default::default();
        let mut removed = Vec::new();
        for (species, entity, animal) in all {
            if doomed(&animal.creature(species)) {
                herd.spare.push(entity);
                removed.push(animal.creature(species));
            } else {
                herd.living[species.index()].push(entity);
            }
        }
        removed
    }
}
