//! The creatures' entities, each with one component.
//!
//! The entities of the dead are kept and handed to newborns, which is several times cheaper than despawning
//! and spawning. So a body keeps its row in their table, and a component that is added to one must be a
//! sparse set.

use bevy_ecs::change_detection::ContiguousMut;
use bevy_ecs::prelude::*;
use ecosphere_search::grid::Cell;
use ecosphere_search::grid::lattice::Lattice;

use crate::model::{Creature, Id, Species};

#[derive(Component, Clone, Copy)]
pub(crate) struct Body {
    /// [`Id::NONE`] once it is dead.
    pub id: Id,
    pub species: Species,
    pub cell: Cell,
    /// The cell that it last left, and the tick on which it did.
    pub left: (Cell, u64),
    pub clocks: Clocks,
    pub parent: Id,
}

/// What a creature counts. Each world uses those that it needs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Clocks {
    /// Turns since its birth or its last offspring.
    pub breed: u32,
    /// Turns since it last ate.
    pub hunger: u32,
    /// The tick of its next action, where creatures do not take turns.
    pub due: u64,
}

impl Body {
    pub(super) fn new(Creature { id, species, cell, .. }: Creature, clocks: Clocks, parent: Id) -> Self {
        Self { id, species, cell, left: (cell, 0), clocks, parent }
    }

    pub fn creature(&self) -> Creature {
        Creature { id: self.id, species: self.species, cell: self.cell, vitals: None }
    }

    /// Its last step, which stays short when it wraps round a torus.
    pub(super) fn step(&self, lattice: Lattice) -> (i8, i8) {
        let (from, to) = (self.left.0, self.cell);
        let step = lattice.steps.iter().find(|&&step| from != to && lattice.step(from, step) == Some(to));
        step.map_or((0, 0), |&(dx, dy)| (dx as i8, dy as i8))
    }
}

pub(crate) fn living(world: &mut World) -> impl Iterator<Item = &Body> {
    let mut bodies = world.query::<&Body>();
    let table = bodies.query(world).contiguous_iter_inner().expect("bodies are in a table").next();
    table.into_iter().flatten().filter(|body| body.id != Id::NONE)
}

/// The rows of the dead.
#[derive(Resource, Default)]
pub(crate) struct SpareRows(Vec<u32>);

/// Every body, by its row.
pub(super) struct Bodies<'w> {
    spawned: &'w mut [Body],
    /// Those for which there was no spare row. They follow the others, and must be spawned in this order.
    pub unspawned: Vec<Body>,
    spare: &'w mut SpareRows,
}

impl<'w> Bodies<'w> {
    /// Nothing asks Bevy what has changed, so writes bypass that.
    pub fn of(bodies: Query<'w, '_, &'static mut Body>, spare: &'w mut SpareRows) -> Self {
        let mut tables = bodies.contiguous_iter_inner().expect("bodies are in a table");
        let only = tables.next().map(|column| ContiguousMut::bypass_change_detection_split(column).0);
        assert!(
            tables.next().is_none(),
            "a component that is added to a body needs `storage = \"SparseSet\"`"
        );
        Self { spawned: only.unwrap_or_default(), unspawned: Vec::new(), spare }
    }

    #[inline]
    pub fn get(&mut self, row: usize) -> &mut Body {
        match row.checked_sub(self.spawned.len()) {
            None => &mut self.spawned[row],
            Some(beyond) => &mut self.unspawned[beyond],
        }
    }

    /// Returns its row.
    #[inline]
    pub fn add(&mut self, body: Body) -> usize {
        let Some(row) = self.spare.0.pop() else {
            self.unspawned.push(body);
            return self.spawned.len() + self.unspawned.len() - 1;
        };
        *self.get(row as usize) = body;
        row as usize
    }

    #[inline]
    pub fn remove(&mut self, row: usize) {
        self.get(row).id = Id::NONE;
        self.spare.0.push(row as u32);
    }
}
