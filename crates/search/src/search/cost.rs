//! Path costs as whole numbers, which compare exactly and give the same order on every machine.

use std::f64::consts::SQRT_2;
use std::ops::Add;

use crate::grid::{Cell, Direction, Size};

/// A cost, in units of about a billionth of a cell of open ground.
///
/// 665,857 / 470,832 is √2 to twelve digits. Both are multiplied by 2,000, so that half a step is a whole
/// number of units on any ground whose cost has up to three decimals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost(pub u64);

impl Cost {
    pub const ZERO: Self = Self(0);
    pub const STRAIGHT: Self = Self(470_832 * 2000);
    pub const DIAGONAL: Self = Self(665_857 * 2000);
    /// More than any path can cost: a diagonal step of the dearest ground for each cell of the largest map.
    pub(super) const BEYOND_ANY_PATH: Self = Self((Size::MAX_SIDE as u64).pow(2) * 100 * Self::DIAGONAL.0);

    pub(super) fn of_step(direction: Direction) -> Self {
        Stride::PLAIN.of(direction)
    }

    /// The cost of crossing open ground.
    #[inline]
    pub(super) fn between(a: Cell, b: Cell) -> Self {
        let (dx, dy) = a.gap(b);
        Self(Stride::PLAIN.octile(dx, dy))
    }

    /// The most that a path can come to if its true cost is at most `cells`, since steps are rounded up.
    #[inline]
    pub(super) fn at_most(cells: f64) -> Self {
        const ROUNDING: f64 = 1.0 + 3e-8;
        Self((cells * (UNITS_A_CELL * ROUNDING)) as u64).min(Self::BEYOND_ANY_PATH)
    }

    /// It stops at 0.
    pub(super) fn less(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    pub fn cells(self) -> f64 {
        self.0 as f64 / UNITS_A_CELL
    }
}

pub(super) const UNITS_A_CELL: f64 = Cost::STRAIGHT.0 as f64;

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

/// What a straight step and a diagonal one count for.
#[derive(Clone, Copy)]
pub(super) struct Stride([u64; 2]);

impl Stride {
    pub const PLAIN: Self = Self([Cost::STRAIGHT.0, Cost::DIAGONAL.0]);
    pub const HALF_PLAIN: Self = Self([Cost::STRAIGHT.0 / 2, Cost::DIAGONAL.0 / 2]);

    /// The half of a step that lies in a cell which costs `price`. It is rounded up, so that no path is
    /// counted as cheaper than it is.
    #[inline]
    pub fn half_at(price: f64) -> Self {
        // A product that is whole but for the last bit of a float must not go up by one.
        const JUST_UNDER: f64 = 1.0 - 1e-15;
        Self::HALF_PLAIN.map(|half| (price * (half as f64 * JUST_UNDER)) as i64 as u64 + 1)
    }

    /// A step between two cells that cost `price`.
    #[inline]
    pub fn at(price: f64) -> Self {
        Self::half_at(price).map(|half| 2 * half)
    }

    #[inline]
    pub fn map(self, change: impl Fn(u64) -> u64) -> Self {
        Self(self.0.map(change))
    }

    pub fn straight(self) -> u64 {
        self.0[0]
    }

    pub fn diagonal(self) -> u64 {
        self.0[1]
    }

    #[inline(always)]
    pub fn of(&self, direction: Direction) -> Cost {
        Cost(self.0[usize::from(direction.is_diagonal())])
    }

    /// The best way across `dx` columns and `dy` rows.
    #[inline]
    pub fn octile(self, dx: u32, dy: u32) -> u64 {
        self.straight() * u64::from(dx.max(dy)) + (self.diagonal() - self.straight()) * u64::from(dx.min(dy))
    }
}

/// The exact length of a path, in cells.
pub(super) fn length(path: &[Cell]) -> f64 {
    let diagonal = path.windows(2).filter(|step| step[0].x != step[1].x && step[0].y != step[1].y).count();
    (path.len() - 1 - diagonal) as f64 + diagonal as f64 * SQRT_2
}
