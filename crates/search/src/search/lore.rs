//! What a walker has learned of how far the goal is.

use rustc_hash::FxHashMap;

use super::{Cost, Exploring};
use crate::grid::{Cell, Size};

pub(super) enum Lore {
    Nothing,
    /// A bound for each cell. When the goal moves, they all fall by the cost of its move.
    Adaptive {
        size: Size,
        /// By cell, each with the `fall` of its time added.
        bounds: Vec<Cost>,
        fall: Cost,
    },
    /// A bound for each cell and each place of the goal, as in Ishida and Korf's moving target search.
    RealTime(FxHashMap<[Cell; 2], Cost>),
}

impl Lore {
    pub fn of(exploring: Exploring, size: Size) -> Self {
        match exploring {
            Exploring::Repeated | Exploring::Backward => Self::Nothing,
            Exploring::Adaptive => {
                Self::Adaptive { size, bounds: vec![Cost::ZERO; size.area()], fall: Cost::ZERO }
            }
            Exploring::Lrta => Self::RealTime(FxHashMap::default()),
        }
    }

    /// What the way from `cell` to `goal` costs at the least.
    pub fn at(&self, cell: Cell, goal: Cell) -> Cost {
        match self {
            Self::Nothing => Cost::ZERO,
            Self::Adaptive { size, bounds, fall } => bounds[size.index(cell)].less(*fall),
            Self::RealTime(bounds) => bounds.get(&[cell, goal]).copied().unwrap_or_default(),
        }
    }

    pub fn raise(&mut self, cell: Cell, goal: Cell, bound: Cost) {
        if bound <= self.at(cell, goal) {
            return;
        }
        match self {
            Self::Nothing => {}
            Self::Adaptive { size, bounds, fall } => bounds[size.index(cell)] = bound + *fall,
            Self::RealTime(bounds) => _ = bounds.insert([cell, goal], bound),
        }
    }

    /// The goal has gone from one cell to the other at this `cost`, while the walker stood `here`.
    pub fn follow_the_goal(&mut self, here: Cell, [from, to]: [Cell; 2], cost: Cost) {
        match self {
            Self::Adaptive { fall, .. } => *fall = *fall + cost,
            _ => self.raise(here, from, self.at(here, to).less(cost)),
        }
    }

    /// By which every bound has fallen since the walk began.
    pub fn fall(&self) -> Cost {
        if let Self::Adaptive { fall, .. } = self { *fall } else { Cost::ZERO }
    }
}
