//! What a keeper can do to a land, and what can befall it.

use std::fmt;

use ecosphere_search::grid::Cell;
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray, VariantNames};

/// Each acts round one cell. Saves hold them by their order, so a new one goes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Display, IntoStaticStr, VariantArray, VariantNames, Serialize, Deserialize)]
#[strum(serialize_all = "snake_case")]
pub enum Power {
    Rain,
    Herd,
    Hunters,
    MovePrey,
    MoveHunters,
    Thicket,
    Wall,
    Well,
}

impl Power {
    /// The animals that `Herd` and `Hunters` bring.
    pub const HERD: usize = 10;
    pub const HUNTERS: usize = 3;

    /// Coins.
    pub fn cost(self) -> u32 {
        match self {
            Self::Rain | Self::MovePrey | Self::MoveHunters | Self::Thicket => 1,
            Self::Herd | Self::Hunters | Self::Wall | Self::Well => 2,
        }
    }

    /// Cells.
    pub fn radius(self) -> u16 {
        match self {
            Self::Rain | Self::MovePrey | Self::MoveHunters => 10,
            Self::Wall => 8,
            Self::Herd | Self::Hunters | Self::Thicket => 4,
            Self::Well => 1,
        }
    }
}

/// A power that was used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deed {
    /// The tick after which it was.
    pub tick: u64,
    pub power: Power,
    pub cell: Cell,
}

/// As `challenge.plan` takes it.
impl fmt::Display for Deed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}={} {} {}", self.tick, self.power, self.cell.x, self.cell.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Display, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Disaster {
    /// Nine plants in ten die.
    Drought,
    /// Two grazers in three die.
    Sickness,
    /// Grazers arrive.
    Migration,
    /// Hunters arrive.
    Pack,
}

impl Disaster {
    /// The animals that `Migration` and `Pack` bring.
    pub const MIGRATION: usize = 120;
    pub const PACK: usize = 15;
}
