//! Boards drawn as text.

use ecosphere_search::grid::Cell;

use super::{Board, Clocks, play};
use crate::model::{Newcomer, Species};
use crate::simulation::Command;
use crate::testing::{marks, start};
use crate::{Scenario, Simulation};

/// A scenario's world with only the drawn creatures, in its top left corner, with all clocks at 0.
/// `symbols` has a character for each species.
pub fn drawn(scenario: &str, symbols: &str, drawing: &str, changes: &str) -> Simulation {
    let species = Scenario::load(scenario).unwrap().species().map(String::from).collect::<Vec<_>>();
    let none: String = species.iter().map(|name| format!("species.{name}.initial=0 ")).collect();
    let mut world = start(scenario, &format!("{none}{changes}"));
    for (cell, mark) in marks(drawing) {
        if let Some(index) = symbols.find(mark) {
            world.apply(&Command::Add(vec![Newcomer::new(Species(index as u8), cell)]));
            set_clocks(&mut world, cell, Clocks::default());
        }
    }
    world
}

/// Like [`drawn`], in a world just as large as the drawing.
pub fn drawn_whole(scenario: &str, symbols: &str, drawing: &str, changes: &str) -> Simulation {
    let (last, _) = marks(drawing).last().unwrap();
    drawn(
        scenario,
        symbols,
        drawing,
        &format!("world.width={} world.height={} {changes}", last.x + 1, last.y + 1),
    )
}

pub fn set_clocks(world: &mut Simulation, cell: Cell, clocks: Clocks) {
    play(world.world(), |pieces| *pieces.clocks(pieces.board().at(cell).unwrap()) = clocks);
}

pub fn clocks(world: &mut Simulation, cell: Cell) -> Clocks {
    play(world.world(), |pieces| *pieces.clocks(pieces.board().at(cell).unwrap()))
}

/// The whole board, as a drawing.
pub fn picture(world: &mut Simulation, symbols: &str) -> String {
    let board = world.world().resource::<Board>();
    let mark = |cell: Cell| board.at(cell).map_or(b'.', |piece| symbols.as_bytes()[piece.species().index()]);
    let marks: Vec<u8> = board.lattice.size.cells().map(mark).collect();
    String::from_utf8(marks.chunks(board.lattice.size.width.into()).collect::<Vec<_>>().join(&b' ')).unwrap()
}
