//! Exact places and distances, in fixed point so that every machine agrees on them.

use std::ops::{Add, Sub};

use bevy_ecs::prelude::*;
use ecosphere_search::grid::{Cell, Direction, Size};
use serde::{Deserialize, Serialize};

use crate::model::Place;
use crate::model::scene::Point;

/// Units to a cell.
pub(super) const CELL: i32 = 1 << 16;
/// √2 − 1 as a fraction, to within six parts in a million.
const DIAGONAL_EXTRA: (u64, u64) = (169, 408);

/// A length in 65,536ths of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance(pub i32);

impl Distance {
    pub const ZERO: Self = Self(0);
    pub const HALF_A_CELL: Self = Self(CELL / 2);

    pub fn from_cells(cells: f64) -> Self {
        Self((cells * f64::from(CELL) + 0.5) as i32)
    }

    /// The octile distance across `dx` columns and `dy` rows.
    pub fn across(dx: u32, dy: u32) -> Self {
        Self::octile(dx * CELL as u32, dy * CELL as u32)
    }

    fn octile(dx: u32, dy: u32) -> Self {
        let extra = u64::from(dx.min(dy)) * DIAGONAL_EXTRA.0 / DIAGONAL_EXTRA.1;
        Self((dx.max(dy) + extra as u32) as i32)
    }

    pub fn cells(self) -> f64 {
        f64::from(self.0) / f64::from(CELL)
    }
}

impl Add for Distance {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Distance {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// Where an animal is, in 65,536ths of a cell from the top left corner.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub x: i32,
    pub y: i32,
}

impl Position {
    pub fn middle_of(cell: Cell) -> Self {
        Self { x: i32::from(cell.x) * CELL + CELL / 2, y: i32::from(cell.y) * CELL + CELL / 2 }
    }

    pub fn cell(self) -> Cell {
        Cell::new((self.x >> 16) as u16, (self.y >> 16) as u16)
    }

    pub fn is_on(self, map: Size) -> bool {
        self.x >= 0 && self.y >= 0 && map.contains(self.cell())
    }

    pub fn point(self) -> Point {
        [self.x as f32 / CELL as f32, self.y as f32 / CELL as f32]
    }

    pub fn place(self) -> Place {
        [self.x, self.y].map(|units| Distance(units).cells())
    }

    /// The octile distance, by which animals see and reach.
    pub fn distance(self, other: Self) -> Distance {
        Distance::octile(self.x.abs_diff(other.x), self.y.abs_diff(other.y))
    }

    /// The last spot of the cell of which this is the middle.
    pub fn corner_beyond(self) -> Self {
        Self { x: self.x + CELL / 2 - 1, y: self.y + CELL / 2 - 1 }
    }

    /// The corners of all that is within `radius`.
    pub fn octagon(self, Distance(radius): Distance) -> [Self; 8] {
        let slant = (f64::from(radius) * std::f64::consts::FRAC_1_SQRT_2) as i32;
        Direction::ALL.map(|way| {
            let (dx, dy) = way.offset();
            let length = if way.is_diagonal() { slant } else { radius };
            Self { x: self.x + i32::from(dx) * length, y: self.y + i32::from(dy) * length }
        })
    }

    /// Moves straight towards `goal` by at most `stride`, and returns how far it moved.
    pub fn approach(&mut self, goal: Self, stride: Distance) -> Distance {
        let (dx, dy) = (f64::from(goal.x - self.x), f64::from(goal.y - self.y));
        // Products, quotients and square roots are exactly rounded, and so the same everywhere.
        let gap = (dx * dx + dy * dy).sqrt();
        if gap <= stride.0.into() {
            *self = goal;
            return Distance(gap as i32);
        }
        let share = f64::from(stride.0) / gap;
        self.x += (dx * share) as i32;
        self.y += (dy * share) as i32;
        stride
    }

    /// How far it is from the nearest edge of its cell.
    pub fn to_nearest_edge(self) -> Distance {
        let along = |place: i32| to_edge(place, false).min(to_edge(place, true));
        Distance(along(self.x).min(along(self.y)))
    }

    /// How far it can go straight towards `goal` before it is just into another cell.
    pub fn to_next_cell(self, goal: Self) -> Distance {
        let (dx, dy) = (f64::from(goal.x - self.x), f64::from(goal.y - self.y));
        let share = |place: i32, delta: f64| {
            // Two more units make up for rounding towards the start.
            f64::from(to_edge(place, delta > 0.0) + 2) / delta.abs()
        };
        Distance(((dx * dx + dy * dy).sqrt() * share(self.x, dx).min(share(self.y, dy)).min(2.0)) as i32 + 1)
    }

    /// Columns and rows from `start`.
    pub fn since(self, start: Self) -> [f32; 2] {
        Self { x: self.x - start.x, y: self.y - start.y }.point()
    }
}

/// How far a coordinate is from the edge of its cell that lies ahead.
#[inline]
pub(super) fn to_edge(place: i32, is_rising: bool) -> i32 {
    let within = place.rem_euclid(CELL);
    if is_rising { CELL - within } else { within }
}
