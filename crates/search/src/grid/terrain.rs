//! A bounded map, and what its cells are made of.

use serde::{Deserialize, Serialize};

use super::bits::{OpenBits, Scan};
use super::prices::Prices;
use super::{Areas, Block, Cell, Direction, Directions, Price, Size, Stepping, Surface};

/// What a cell is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ground {
    /// Walkable.
    Open,
    /// Blocked by water.
    Water,
    /// Blocked by rock.
    Rock,
    /// Walkable, at a [cost](crate::search::GroundCosts).
    Marsh,
    /// Walkable, at a [cost](crate::search::GroundCosts).
    Thicket,
}

impl Ground {
    pub(crate) const ALL: [Self; 5] = [Self::Open, Self::Water, Self::Rock, Self::Marsh, Self::Thicket];
    pub(crate) const COSTLY: [Self; 2] = [Self::Marsh, Self::Thicket];

    /// Whether a path can enter it.
    #[inline]
    pub fn is_walkable(self) -> bool {
        !matches!(self, Self::Water | Self::Rock)
    }

    /// Such as `open ground` or `marsh`.
    pub fn name(self) -> &'static str {
        ["open ground", "water", "rock", "marsh", "thicket"][self as usize]
    }
}

/// A map. Steps go in eight directions, and a diagonal needs both cells beside it open.
///
/// ```
/// # use ecosphere_search::grid::{Cell, Terrain};
/// let terrain = Terrain::from_rows("..@\n.W.")?;
/// assert!(terrain.is_open(Cell::new(0, 1)));
/// assert!(!terrain.is_open(Cell::new(1, 1)));
/// # Ok::<(), ecosphere_search::grid::MapError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    size: Size,
    ground: Vec<Ground>,
    /// How many cells there are of each kind of ground.
    counts: [u32; Ground::ALL.len()],
    open: OpenBits,
    /// The same with rows and columns swapped, so that a column can be scanned as fast as a row.
    open_transposed: OpenBits,
    prices: Prices,
}

impl Terrain {
    /// A map whose cells `ground_at` chooses, row by row.
    ///
    /// # Panics
    /// If a side is longer than [`Size::MAX_SIDE`].
    pub fn from_fn(size: Size, mut ground_at: impl FnMut(Cell) -> Ground) -> Self {
        assert!(size.width.max(size.height) <= Size::MAX_SIDE, "a map of {size} is past the limit");
        let ground = vec![Ground::Rock; size.area()];
        let mut counts = [0; Ground::ALL.len()];
        counts[Ground::Rock as usize] = size.area() as u32;
        let [open, open_transposed] = [size, Size::new(size.height, size.width)].map(OpenBits::all_blocked);
        let mut terrain = Self { size, ground, counts, open, open_transposed, prices: Prices::default() };
        size.cells().for_each(|cell| terrain.set(cell, ground_at(cell)));
        terrain
    }

    /// The width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// What `cell` is made of, if it is on the map.
    #[inline]
    pub fn ground(&self, cell: Cell) -> Option<Ground> {
        self.size.contains(cell).then(|| self.ground[self.size.index(cell)])
    }

    /// Whether `cell` is on the map and can be entered, as marsh and thicket can.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.ground(cell).is_some_and(Ground::is_walkable)
    }

    /// Changes a cell. A cell off the map is ignored.
    pub fn set(&mut self, cell: Cell, ground: Ground) {
        if self.size.contains(cell) {
            let old = std::mem::replace(&mut self.ground[self.size.index(cell)], ground);
            self.prices.take(self.size.index(cell));
            self.counts[old as usize] -= 1;
            self.counts[ground as usize] += 1;
            self.open.set(cell, ground.is_walkable());
            self.open_transposed.set(Cell::new(cell.y, cell.x), ground.is_walkable());
        }
    }

    /// Whether any cell is made of `ground`.
    #[inline]
    pub fn has(&self, ground: Ground) -> bool {
        self.counts[ground as usize] > 0
    }

    /// How many cells can be entered.
    pub fn room(&self) -> u32 {
        Ground::ALL
            .into_iter()
            .filter(|ground| ground.is_walkable())
            .map(|ground| self.counts[ground as usize])
            .sum()
    }

    /// The cells that can be entered, row by row.
    pub fn open_cells(&self) -> impl Iterator<Item = Cell> {
        self.size.cells().filter(|&cell| self.is_open(cell))
    }

    /// The open cell closest to `cell`, looking in ever larger squares.
    pub fn nearest_open(&self, cell: Cell) -> Option<Cell> {
        (0..=Size::MAX_SIDE.ilog2()).find_map(|doublings| {
            let square = self.size.around(cell, 1 << doublings);
            square
                .cells()
                .filter(|&other| self.is_open(other))
                .min_by_key(|&other| cell.squared_distance(other))
        })
    }

    /// What lies each way from a cell that is on the map. A way that leaves the map may give anything.
    #[inline(always)]
    pub(crate) fn grounds_round(&self, cell: Cell) -> [Ground; 8] {
        let block = Block { stride: self.size.width };
        let mut at_an_edge = [Ground::Rock; 9];
        // Both ways end in the same reads, or the compiler would pack the eight into one word to hand them on.
        let (block, part) = match self.ground.get(block.around(self.size.index(cell))) {
            Some(part) => (block, part),
            None => (Block { stride: 3 }, self.copy_round(cell, &mut at_an_edge)),
        };
        block.neighbours(part)
    }

    #[cold]
    fn copy_round<'a>(&self, cell: Cell, copy: &'a mut [Ground; 9]) -> &'a [Ground] {
        for way in Direction::ALL {
            copy[Block { stride: 3 }.place_of(way)] = self.ground(cell.step(way)).unwrap_or(Ground::Rock);
        }
        copy
    }

    /// The prices in use, from the lowest up.
    pub(crate) fn prices(&self) -> impl DoubleEndedIterator<Item = Price> {
        self.prices.in_use()
    }

    /// [`Self::is_open`] for a cell that is on the map, from the bits that a scan has just read.
    #[inline(always)]
    pub(crate) fn is_open_by_bits(&self, cell: Cell) -> bool {
        self.open.has(cell)
    }

    /// Goes straight on from `cell` until a wall stops it, or ends beside it.
    #[inline(always)]
    pub(crate) fn scan(&self, cell: Cell, direction: Direction) -> Scan {
        let transposed = Cell::new(cell.y, cell.x);
        match direction {
            Direction::East => self.open.scan_forwards(cell),
            Direction::West => self.open.scan_backwards(cell),
            Direction::South => self.open_transposed.scan_forwards(transposed),
            _ => self.open_transposed.scan_backwards(transposed),
        }
    }
}

/// A terrain's cells as a search sees them.
pub trait Surfaces {
    /// What a cell that is on the map is made of.
    fn at(&self, cell: Cell) -> Ground;

    /// What every cell is made of, row by row.
    fn grounds(&self) -> &[Ground];

    fn has_prices(&self) -> bool;

    /// Whether it has any marsh, thicket or priced cell.
    fn has_costs(&self) -> bool;

    /// Of a cell that is on the map.
    fn surface(&self, cell: Cell) -> Surface;

    /// Changes a cell that is on the map.
    fn pave(&mut self, cell: Cell, surface: Surface);

    /// The legal steps from a cell that is on the map.
    fn steps_from(&self, cell: Cell) -> Directions;
}

impl Surfaces for Terrain {
    #[inline]
    fn at(&self, cell: Cell) -> Ground {
        self.ground[self.size.index(cell)]
    }

    #[inline]
    fn grounds(&self) -> &[Ground] {
        &self.ground
    }

    #[inline]
    fn has_prices(&self) -> bool {
        !self.prices.is_empty()
    }

    fn has_costs(&self) -> bool {
        self.has_prices() || Ground::COSTLY.into_iter().any(|ground| self.has(ground))
    }

    #[inline]
    fn surface(&self, cell: Cell) -> Surface {
        self.prices.at(self.size.index(cell)).map_or_else(|| self.at(cell).into(), Surface::Priced)
    }

    fn pave(&mut self, cell: Cell, surface: Surface) {
        if self.surface(cell) != surface {
            self.set(cell, surface.ground());
            if let Surface::Priced(price) = surface {
                self.prices.give(self.size.index(cell), price, self.size.area());
            }
        }
    }

    #[inline]
    fn steps_from(&self, cell: Cell) -> Directions {
        self.open.steps_from(cell)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Direction::*;

    #[test]
    fn a_diagonal_needs_both_cells_beside_it_open() {
        let terrain = Terrain::from_rows(".@.\n...\n..W").unwrap();
        let steps: Vec<_> = terrain.steps_from(Cell::new(1, 1)).collect();
        assert_eq!(steps, [East, South, West, SouthWest]);
    }

    #[test]
    fn the_grounds_round_a_cell_are_those_that_its_steps_lead_to() {
        let terrain =
            Terrain::from_fn(Size::new(7, 4), |cell| Ground::ALL[usize::from(cell.x + 2 * cell.y) % 5]);
        for cell in terrain.size().cells() {
            for way in Direction::ALL.into_iter().filter(|&way| terrain.size().contains(cell.step(way))) {
                assert_eq!(terrain.grounds_round(cell)[way as usize], terrain.at(cell.step(way)));
            }
        }
    }

    #[test]
    fn no_step_leaves_the_map_at_any_width() {
        for width in 1..20 {
            let size = Size::new(width, 3);
            let terrain = Terrain::from_fn(size, |_| Ground::Open);
            for cell in size.cells() {
                let steps: Vec<_> = terrain.steps_from(cell).map(|way| cell.step(way)).collect();
                assert!(steps.iter().all(|&next| size.contains(next)));
                assert_eq!(steps.len(), size.around(cell, 1).size.area() - 1);
            }
        }
    }
}
