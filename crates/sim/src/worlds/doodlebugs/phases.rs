//! The four phases of a tick. Each visits the grid column by column from the top left.

use bevy_ecs::prelude::*;
use ecosphere_base::random::{Dice, Purpose};

use super::{ANT, DOODLEBUG, Times};
use crate::model::{Cause, Species};
use crate::worlds::board::{Piece, Pieces};

pub(super) fn move_doodlebugs(world: &mut World) {
    let mut grid = Pieces(world);
    let mut dice = grid.dice(Purpose::Turn, DOODLEBUG);
    for mut doodlebug in by_column(&grid, &[DOODLEBUG]) {
        grid.clocks(doodlebug).hunger += 1;
        match dice.pick_among(grid.board().beside(doodlebug.cell, Some(ANT))) {
            Some(cell) => grid.eat(&mut doodlebug, cell),
            None => try_one_direction(&mut grid, doodlebug, &mut dice),
        }
    }
}

pub(super) fn move_ants(world: &mut World) {
    let mut grid = Pieces(world);
    let mut dice = grid.dice(Purpose::Turn, ANT);
    for ant in by_column(&grid, &[ANT]) {
        try_one_direction(&mut grid, ant, &mut dice);
    }
}

pub(super) fn starve(world: &mut World) {
    let starve_time = world.resource::<Times>().starve;
    let mut grid = Pieces(world);
    for doodlebug in by_column(&grid, &[DOODLEBUG]) {
        if grid.clocks(doodlebug).hunger >= starve_time {
            grid.kill(doodlebug.cell, Cause::Starved);
        }
    }
}

pub(super) fn breed(world: &mut World) {
    let breed_times = world.resource::<Times>().breed;
    let mut grid = Pieces(world);
    let mut dice = grid.dice(Purpose::BirthPlace, ANT);
    for parent in by_column(&grid, &[ANT, DOODLEBUG]) {
        let mut clocks = grid.clocks(parent);
        clocks.breed = clocks.breed.saturating_add(1);
        if clocks.breed >= breed_times[parent.species.index()]
            && let Some(cell) = dice.pick_among(grid.board().beside(parent.cell, None))
        {
            grid.breed(parent, cell);
        }
    }
}

/// The list is made before the phase begins, so one that moves ahead is not visited twice.
fn by_column(grid: &Pieces, species: &[Species]) -> Vec<Piece> {
    let mut pieces: Vec<Piece> =
        grid.board().pieces().filter(|piece| species.contains(&piece.species)).collect();
    pieces.sort_unstable_by_key(|piece| piece.cell);
    pieces
}

/// It stays put if that cell is taken or off the grid.
fn try_one_direction(grid: &mut Pieces, mut piece: Piece, dice: &mut Dice) {
    let lattice = grid.board().lattice;
    let tried = dice.pick(lattice.steps).and_then(|way| lattice.step(piece.cell, way));
    if let Some(cell) = tried.filter(|&cell| grid.board().is_empty(cell)) {
        grid.step(&mut piece, cell);
    }
}
