//! A board's part of a save: every piece, in id order.

use bevy_ecs::prelude::*;
use ecosphere_search::grid::Cell;

use super::pieces::{Board, Clocks, Parent, Pieces, Place};
use crate::model::{Creature, Id, Ledger, Saved, Species};
use crate::save_file::{Unfit, record};

pub(super) fn save(world: &mut World) -> record::State {
    let mut pieces = world.query::<(&Id, &Species, &Place, &Clocks, &Parent)>();
    let records =
        pieces.iter(world).sort::<&Id>().map(|(id, species, place, clocks, Parent(parent))| record::Piece {
            id: id.0,
            species: species.0,
            cell: place.cell.to_record(),
            step: place.step,
            moved_at: place.moved_at,
            breed: clocks.breed,
            hunger: clocks.hunger,
            due: clocks.due,
            parent: parent.0,
        });
    record::State::Board(records.collect())
}

pub(super) fn load(world: &mut World, state: record::State) -> Result<(), Unfit> {
    let record::State::Board(pieces) = state else { return Err(Unfit) };
    let kinds = world.resource::<Ledger>().tallies().len();
    for record::Piece { id, species, cell, step, moved_at, breed, hunger, due, parent } in pieces {
        let (id, species, cell) = (Id(id), Species(species), Cell::from_record(cell));
        Unfit::unless(species.index() < kinds && world.resource::<Board>().is_empty(cell))?;
        let creature = Creature { id, species, cell, vitals: None };
        let piece = Pieces(world).spawn(creature, Clocks { breed, hunger, due }, Parent(Id(parent)));
        world.entity_mut(piece.entity).insert(Place { cell, step, moved_at });
    }
    Ok(())
}
