//! The ground round an animal, copied into a form that a flood can cross without a branch.

use std::ops::Add;

use ecosphere_search::grid::{Block, Cell, Ground, Region, Surfaces, Terrain};

/// A cell as a flood knows it: its distance so far, and below that its ground. A blocked cell is negative, so that no
/// route to it compares as shorter.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot(i32);

impl Spot {
    pub const UNREACHED: u16 = u16::MAX;
    /// The numbers that a ground can have.
    pub const GROUNDS: usize = 8;
    const BLOCKED: Self = Self(i32::MIN);

    fn unreached(ground: Ground) -> Self {
        if ground.is_walkable() { Self(ground as i32).at(Self::UNREACHED) } else { Self::BLOCKED }
    }

    /// The same ground at another distance.
    #[inline(always)]
    pub fn at(self, distance: u16) -> Self {
        Self(i32::from(distance) * Self::GROUNDS as i32 + self.ground() as i32)
    }

    #[inline(always)]
    pub fn ground(self) -> usize {
        self.0 as usize % Self::GROUNDS
    }

    /// Of one that is open.
    #[inline(always)]
    pub fn distance(self) -> u16 {
        (self.0 as usize / Self::GROUNDS) as u16
    }

    #[inline(always)]
    pub fn is_open(self) -> bool {
        self.0 >= 0
    }

    #[inline(always)]
    pub fn is_unreached(self) -> bool {
        self >= Self(0).at(Self::UNREACHED)
    }
}

/// What takes the spot that a step leaves to the one that it enters.
#[derive(Clone, Copy, Default)]
pub struct Step(i32);

impl Step {
    /// The grounds are given by their numbers.
    pub fn new([from, to]: [usize; 2], cost: u16) -> Self {
        Self(Spot(to as i32).at(cost).0 - from as i32)
    }
}

impl Add<Step> for Spot {
    type Output = Self;

    #[inline(always)]
    fn add(self, step: Step) -> Self {
        Self(self.0 + step.0)
    }
}

/// A cell's place in a patch.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Place(pub u32);

/// A window on the map, in a border of blocked cells.
#[derive(Default)]
pub struct Patch {
    window: Region,
    /// A row is two to this power long, which makes a place quick to turn into a cell.
    row_bits: u32,
    pub spots: Vec<Spot>,
}

impl Patch {
    pub fn copy(&mut self, terrain: &Terrain, window: Region) {
        self.window = window;
        self.row_bits = (window.size.width + 2).next_power_of_two().ilog2();
        self.spots.clear();
        self.spots.resize(usize::from(window.size.height + 2) << self.row_bits, Spot::BLOCKED);
        for y in window.corner.y..window.corner.y + window.size.height {
            let first = Cell::new(window.corner.x, y);
            let grounds = &terrain.grounds()[terrain.size().index(first)..][..window.size.width.into()];
            let Place(place) = self.place_of(first);
            for (spot, &ground) in self.spots[place as usize..].iter_mut().zip(grounds) {
                *spot = Spot::unreached(ground);
            }
        }
    }

    #[inline(always)]
    pub fn block(&self) -> Block {
        Block { stride: 1 << self.row_bits }
    }

    /// Of a cell in the window or its border.
    #[inline]
    pub fn place_of(&self, cell: Cell) -> Place {
        let column = cell.x + 1 - self.window.corner.x;
        let row = cell.y + 1 - self.window.corner.y;
        Place(u32::from(row) << self.row_bits | u32::from(column))
    }

    #[inline]
    pub fn cell_at(&self, Place(place): Place) -> Cell {
        let column = (place % (1 << self.row_bits)) as u16;
        let row = (place >> self.row_bits) as u16;
        Cell::new(self.window.corner.x + column - 1, self.window.corner.y + row - 1)
    }
}
