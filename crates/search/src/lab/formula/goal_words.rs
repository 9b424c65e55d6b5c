//! What a formula can know of the goals that a tour has left.

use strum::{Display, EnumString};

use crate::grid::Cell;
use crate::search::{Cost, GoalSet, Ruler, Survey};

#[derive(Clone, Copy, PartialEq, Display, EnumString)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub(super) enum GoalWord {
    Left,
    Nearest,
    Farthest,
    Tree,
    TrueNearest,
    TrueFarthest,
    TrueTree,
}

impl GoalWord {
    pub fn at(self, survey: &Survey, cell: Cell, left: GoalSet) -> f64 {
        let is_true = matches!(self, Self::TrueNearest | Self::TrueFarthest | Self::TrueTree);
        let ruler = if is_true { Ruler::True } else { Ruler::Straight };
        let distances = survey.distances(cell, left, ruler);
        match self {
            Self::Left => left.count().into(),
            Self::Nearest | Self::TrueNearest => distances.min().map_or(0.0, Cost::cells),
            Self::Farthest | Self::TrueFarthest => distances.max().map_or(0.0, Cost::cells),
            Self::Tree | Self::TrueTree => survey.tree(left, ruler).cells(),
        }
    }

    /// A value that it could have with this `dx` and `dy`, on which to try a formula. The trials have 1 to 3 goals in a row.
    pub fn in_a_trial(self, dx: f64, dy: f64) -> f64 {
        let others = (dx + dy) % 3.0;
        match self {
            Self::Left => 1.0 + others,
            Self::Nearest | Self::TrueNearest => dx + dy,
            Self::Farthest | Self::TrueFarthest => dx + dy + others,
            Self::Tree | Self::TrueTree => others,
        }
    }
}
