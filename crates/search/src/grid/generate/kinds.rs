//! The kinds of map that the lab makes.

use ecosphere_base::named_enum;

use super::{Overgrowth, Shares};
use crate::grid::{Ground, Size, Terrain};

named_enum! {
    pub enum MapKind as "kind of map" {
        Empty = "empty",
        Scatter = "scatter",
        Rooms = "rooms",
        Maze = "maze",
        Wilds = "wilds",
    }
}

impl MapKind {
    /// Exercises name their maps by kind, size and seed, so what those give must not change.
    pub fn generate(self, size: Size, seed: u64) -> Terrain {
        match self {
            Self::Empty => Terrain::from_fn(size, |_| Ground::Open),
            Self::Scatter => super::scatter(size, seed, 0.2),
            Self::Rooms => super::rooms(size, seed, if size.width > 64 { 15 } else { 7 }),
            Self::Maze => super::maze(size, seed, (size.width / 64).max(2), 0.06),
            Self::Wilds => {
                let land = super::rivers(size, seed, Shares { water: 0.06, rock: 0.06 });
                super::overgrow(land, seed, Overgrowth { marsh: 0.13, thicket: 0.19 })
            }
        }
    }
}
