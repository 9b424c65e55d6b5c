//! T1: how long an animal has gone without water, and its trek there and back.

use bevy_ecs::prelude::*;
use ecosphere_search::grid::Cell;
use serde::{Deserialize, Serialize};

use crate::model::{Land, Part};

/// An animal dies when it has gone this many times its `thirst` with no drink.
pub const DEADLY_THIRST: u32 = 3;

/// Only an animal of a species that drinks has one.
#[derive(Component, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Thirst {
    /// Ticks since its last drink. Those of a dry season count twice.
    pub dryness: u32,
    pub trek: Option<Trek>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Trek {
    ToWater { shore: Cell, pasture: Cell },
    Back { pasture: Cell },
}

impl Trek {
    pub fn goal(self) -> Cell {
        match self {
            Self::ToWater { shore, .. } => shore,
            Self::Back { pasture } => pasture,
        }
    }
}

impl Part for Thirst {
    const NAME: &'static str = "thirst";

    fn fits(&self, world: &World) -> bool {
        let size = world.resource::<Land>().0.size();
        match self.trek {
            Some(Trek::ToWater { shore, pasture }) => size.contains(shore) && size.contains(pasture),
            Some(Trek::Back { pasture }) => size.contains(pasture),
            None => true,
        }
    }
}
