//! Path costs as whole numbers, which compare exactly and give the same order on every machine.

use std::f64::consts::SQRT_2;
use std::ops::Add;

use crate::grid::{Cell, Direction};

/// A length in 408ths of a cell. 577/408 is √2 to within two parts in a million.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost(pub u32);

impl Cost {
    pub const ZERO: Self = Self(0);
    pub const STRAIGHT: Self = Self(408);
    pub const DIAGONAL: Self = Self(577);
    /// Ten million cells: the dearest path of all. Adding an estimate to it cannot overflow.
    pub const LONGEST: Self = Self(10_000_000 * Self::STRAIGHT.0);

    pub fn of_step(direction: Direction) -> Self {
        if direction.is_diagonal() { Self::DIAGONAL } else { Self::STRAIGHT }
    }

    /// The cost of crossing open ground.
    pub fn octile(dx: u32, dy: u32) -> Self {
        Self(Self::STRAIGHT.0 * dx.max(dy) + (Self::DIAGONAL.0 - Self::STRAIGHT.0) * dx.min(dy))
    }

    pub fn between(a: Cell, b: Cell) -> Self {
        Self::octile(a.gap(b).0, a.gap(b).1)
    }

    /// The most that a path of at most `cells` in length can cost: all of it diagonal, since the
    /// diagonal's cost is rounded up.
    pub fn at_most(cells: f64) -> Self {
        Self((cells * f64::from(Self::DIAGONAL.0) / SQRT_2) as u32).min(Self::LONGEST)
    }

    pub fn cells(self) -> f64 {
        cells(self.0.into())
    }

    /// A formula's estimate across `dx` columns and `dy` rows. It is stretched as the diagonal's rounding
    /// stretches a path that way, so that a formula which is exact stays so, and keeps its ties.
    pub fn of_estimate(cells: f64, dx: u32, dy: u32) -> Self {
        let exact = f64::from(dx.max(dy)) + (SQRT_2 - 1.0) * f64::from(dx.min(dy));
        Self::from_cells(if exact > 0.0 { cells * Self::octile(dx, dy).cells() / exact } else { cells })
    }

    /// An estimate, rounded down. One that is negative or not a number counts as 0.
    pub fn from_cells(cells: f64) -> Self {
        Self((cells * f64::from(Self::STRAIGHT.0) + 1e-6) as u32)
    }
}

/// Cost units as cells.
pub(super) fn cells(units: u64) -> f64 {
    units as f64 / f64::from(Cost::STRAIGHT.0)
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

/// The exact length of a path, in cells.
pub(super) fn length(path: &[Cell]) -> f64 {
    let diagonal = path.windows(2).filter(|step| step[0].x != step[1].x && step[0].y != step[1].y).count();
    (path.len() - 1 - diagonal) as f64 + diagonal as f64 * SQRT_2
}
