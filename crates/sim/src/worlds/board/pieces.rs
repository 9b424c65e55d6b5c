//! The board, and the moves that keep it in step with the entities on it.

use bevy_ecs::prelude::*;
use ecosphere_base::random::{Dice, Purpose};
use ecosphere_search::grid::Cell;
use ecosphere_search::grid::lattice::Lattice;

use crate::model::{Cause, Clock, Creature, Id, Ledger, Newcomer, Species};

#[derive(Component, Clone, Copy)]
pub(super) struct Place {
    pub cell: Cell,
    /// Its last step, which stays short when it wraps round a torus.
    pub step: (i8, i8),
    /// The tick of that step.
    pub moved_at: u64,
}

/// What a creature counts. Each world uses those that it needs.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Clocks {
    /// Turns since its birth or its last offspring.
    pub breed: u32,
    /// Turns since it last ate.
    pub hunger: u32,
    /// The tick of its next action, where creatures do not take turns.
    pub due: u64,
}

#[derive(Component, Clone, Copy)]
pub(super) struct Parent(pub Id);

/// A creature on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub entity: Entity,
    pub id: Id,
    pub species: Species,
    pub cell: Cell,
}

impl Piece {
    pub fn creature(self) -> Creature {
        Creature { id: self.id, species: self.species, cell: self.cell, vitals: None }
    }
}

#[derive(Resource)]
pub(crate) struct Board {
    pub lattice: Lattice,
    cells: Vec<Option<Piece>>,
}

impl Board {
    pub fn new(lattice: Lattice) -> Self {
        Self { lattice, cells: vec![None; lattice.size.area()] }
    }

    pub fn at(&self, cell: Cell) -> Option<Piece> {
        self.cells[self.lattice.size.index(cell)]
    }

    pub fn species_at(&self, cell: Cell) -> Option<Species> {
        self.at(cell).map(|piece| piece.species)
    }

    pub fn is_empty(&self, cell: Cell) -> bool {
        self.lattice.size.contains(cell) && self.at(cell).is_none()
    }

    /// Row by row, an order that depends only on where they stand.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.cells.iter().flatten().copied()
    }

    pub fn all(&self, species: Species) -> Vec<Piece> {
        self.pieces().filter(|piece| piece.species == species).collect()
    }

    /// The neighbours of `cell` that hold `content`: a species, or nothing.
    pub fn beside(&self, cell: Cell, content: Option<Species>) -> impl Iterator<Item = Cell> + Clone {
        self.lattice.neighbours(cell).filter(move |&next| self.species_at(next) == content)
    }

    fn slot(&mut self, cell: Cell) -> &mut Option<Piece> {
        &mut self.cells[self.lattice.size.index(cell)]
    }
}

/// A world with a board, as the rules handle it. Every change takes effect at once.
pub(crate) struct Pieces<'w>(pub &'w mut World);

impl Pieces<'_> {
    pub fn board(&self) -> &Board {
        self.0.resource()
    }

    /// This tick's draws for one purpose.
    pub fn dice(&self, purpose: Purpose, species: Species) -> Dice {
        self.0.resource::<Clock>().draw(purpose).and(species.0).dice()
    }

    /// The creature with this entity, unless it has died.
    pub fn living(&self, entity: Entity) -> Option<Piece> {
        self.board().at(self.0.get::<Place>(entity)?.cell)
    }

    pub fn clocks(&mut self, piece: Piece) -> Mut<'_, Clocks> {
        self.0.get_mut(piece.entity).expect("a piece has clocks")
    }

    /// Moves to an empty neighbour.
    pub fn step(&mut self, piece: &mut Piece, to: Cell) {
        let (lattice, from) = (self.board().lattice, piece.cell);
        let step = lattice.steps.iter().find(|&&step| lattice.step(from, step) == Some(to));
        let step = step.map(|&(dx, dy)| (dx as i8, dy as i8)).expect("it moves to a neighbour");
        let moved_at = self.0.resource::<Clock>().tick;
        *self.0.get_mut(piece.entity).expect("a piece has a place") = Place { cell: to, step, moved_at };
        piece.cell = to;
        self.0.resource_mut::<Board>().slot(from).take();
        self.set_down(*piece);
    }

    /// Eats the neighbour on `cell` and moves there. That stills its hunger.
    pub fn eat(&mut self, eater: &mut Piece, cell: Cell) {
        let prey = self.lift(self.board().at(cell).expect("there is prey to eat"));
        self.step(eater, cell);
        self.clocks(*eater).hunger = 0;
        self.0.resource_mut::<Ledger>().meal(prey, eater.creature(), None);
    }

    /// Puts a child on an empty cell, and restarts the parent's breed clock.
    pub fn breed(&mut self, parent: Piece, cell: Cell) -> Piece {
        self.clocks(parent).breed = 0;
        let child =
            self.0.resource_mut::<Ledger>().birth(parent.creature(), Newcomer::new(parent.species, cell));
        self.spawn(child, Clocks::default(), Parent(parent.id))
    }

    /// Kills whatever is on `cell`.
    pub fn kill(&mut self, cell: Cell, cause: Cause) {
        if let Some(piece) = self.board().at(cell) {
            let creature = self.lift(piece);
            self.0.resource_mut::<Ledger>().death(creature, cause);
        }
    }

    pub(super) fn spawn(
        &mut self,
        Creature { id, species, cell, .. }: Creature,
        clocks: Clocks,
        parent: Parent,
    ) -> Piece {
        let entity =
            self.0.spawn((id, species, Place { cell, step: (0, 0), moved_at: 0 }, clocks, parent)).id();
        let piece = Piece { entity, id, species, cell };
        self.set_down(piece);
        piece
    }

    /// Takes a piece off the board and out of the world, leaving the ledger to the caller.
    pub(super) fn lift(&mut self, piece: Piece) -> Creature {
        self.0.resource_mut::<Board>().slot(piece.cell).take();
        self.0.despawn(piece.entity);
        piece.creature()
    }

    fn set_down(&mut self, piece: Piece) {
        let displaced = self.0.resource_mut::<Board>().slot(piece.cell).replace(piece);
        assert!(displaced.is_none(), "two creatures are on {}", piece.cell);
    }
}
