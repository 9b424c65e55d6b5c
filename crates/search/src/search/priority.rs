//! What orders the open set.

use std::ops::{Add, Sub};

use super::cost::{Stride, UNITS_A_CELL};
use super::{Cost, Heuristic};

/// A [`Cost`] with a fraction, since an estimate may hold a nudge that is only there to break ties. It also
/// has room for an estimate far above any cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Priority(pub u128);

impl Priority {
    pub const ZERO: Self = Self(0);
    /// The parts of a unit of cost.
    pub const PARTS: u64 = 2048;
    /// About 10¹⁶ cells, past which a float no longer holds whole cells. With a cost added, it fits 96 bits.
    const HIGHEST: Self = Self(1 << 95);

    /// A formula's estimate across `dx` columns and `dy` rows. One that is negative or not a number counts as 0.
    pub fn of_formula(cells: f64, dx: u32, dy: u32) -> Self {
        // A diagonal step is not quite √2, which must not break the ties of an estimate that is exact.
        match nearly_whole(1000.0 * cells / Heuristic::Octile.cells(dx, dy)) {
            Some(thousandths) => {
                let thousandth = Cost(Stride::PLAIN.octile(dx, dy) / 1000);
                Self(Self::from(thousandth).0.saturating_mul(thousandths.into())).min(Self::HIGHEST)
            }
            None => Self::of_units(cells * UNITS_A_CELL),
        }
    }

    #[inline]
    pub fn weighted(estimate: Cost, weight: f64) -> Self {
        if weight == 1.0 { estimate.into() } else { Self::of_units(estimate.0 as f64 * weight) }
    }

    pub fn times(self, weight: f64) -> Self {
        if weight == 1.0 { self } else { Self::of_units(self.cells() * UNITS_A_CELL * weight) }
    }

    pub fn of_units(units: f64) -> Self {
        match nearly_whole(units) {
            Some(whole) => Cost(whole).into(),
            None => Self((units * Self::PARTS as f64 + 0.5) as u128).min(Self::HIGHEST),
        }
    }

    /// Without its fraction. It must be in the range of a cost.
    #[inline(always)]
    pub fn whole(self) -> Cost {
        Cost((self.0 / u128::from(Self::PARTS)) as u64)
    }

    pub fn cells(self) -> f64 {
        self.0 as f64 / (UNITS_A_CELL * Self::PARTS as f64)
    }
}

/// The whole number from 0 up that this is, but for the error in a float's last bits.
fn nearly_whole(number: f64) -> Option<u64> {
    const FLOAT_ERROR: f64 = 2e-15;
    let nearest = (number + 0.5) as i64;
    let is_near = (number - nearest as f64).abs() <= nearest as f64 * FLOAT_ERROR;
    is_near.then_some(nearest as u64)
}

impl From<Cost> for Priority {
    #[inline(always)]
    fn from(cost: Cost) -> Self {
        Self(u128::from(cost.0) * u128::from(Self::PARTS))
    }
}

impl Add for Priority {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Priority {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}
