//! The reef's start. Scattered at random everything dies, so it begins as one clump.

use ecosphere_base::random::Dice;
use ecosphere_search::grid::Cell;
use ecosphere_search::grid::lattice::Lattice;

use super::{OYSTER, SEA_HARE, SEAWEED};
use crate::model::Species;

/// Steps from the clump's rim to the sea hares: far enough for it to grow before they arrive.
const HARES_HEAD_START: u32 = 5;

/// Seaweed in the middle, oysters round it, and sea hares in a ring a little way off.
pub(super) fn clump(lattice: Lattice, counts: &[u32], dice: &mut Dice) -> Vec<(Species, Cell)> {
    let [oysters, seaweed, hares] =
        [OYSTER, SEAWEED, SEA_HARE].map(|species| counts[species.index()] as usize);
    let mut cells: Vec<Cell> = lattice.size.cells().collect();
    dice.shuffle(&mut cells);
    let middle = Cell::new(lattice.size.width / 2, lattice.size.height / 2);
    cells.sort_by_key(|&cell| steps_between(middle, cell));

    let (clump, open) = cells.split_at_mut(seaweed + oysters);
    let ring = clump.last().map_or(0, |&rim| steps_between(middle, rim)) + HARES_HEAD_START;
    // The ring is two cells wide. If it has no room, or is off a small reef, the nearest cells serve.
    dice.shuffle(open);
    open.sort_by_key(|&cell| (2 * steps_between(middle, cell)).abs_diff(2 * ring + 1));

    let of = |species, cells: &[Cell]| cells.iter().map(|&cell| (species, cell)).collect::<Vec<_>>();
    [of(OYSTER, &clump[seaweed..]), of(SEAWEED, &clump[..seaweed]), of(SEA_HARE, &open[..hares])].concat()
}

/// The fewest steps between two cells among six neighbours, without wrapping.
pub(super) fn steps_between(a: Cell, b: Cell) -> u32 {
    let (dx, dy) = (i32::from(b.x) - i32::from(a.x), i32::from(b.y) - i32::from(a.y));
    dx.abs().max(dy.abs()).max((dx + dy).abs()).unsigned_abs()
}
