//! The resources that a simulation gives its rules.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use ecosphere_base::random::{Draw, Purpose};
use ecosphere_search::grid::Terrain;

#[derive(Resource, Clone, Copy)]
pub(crate) struct Clock {
    /// The tick in progress, or else the last one finished.
    pub tick: u64,
    pub seed: u64,
}

impl Clock {
    /// This tick's draw for `purpose`. Narrow it by a creature's id for that creature's own draw.
    pub fn draw(self, purpose: Purpose) -> Draw {
        Draw::new(self.seed, purpose).and(self.tick)
    }

    /// The tick that comes `ticks` from now.
    pub fn after(self, ticks: u32) -> u64 {
        self.tick + u64::from(ticks)
    }
}

/// The terrain, in a world that has any. Frames share it, and painting copies it.
#[derive(Resource, Clone)]
pub(crate) struct Land(pub Arc<Terrain>);

/// Present once the rules cannot go on, with the reason.
#[derive(Resource)]
pub(crate) struct Halted(pub String);

impl Halted {
    pub fn by_animals(limit: u32) -> Self {
        Self(format!(
            "the animals have reached the limit of {} in all",
            ecosphere_base::wording::count(limit)
        ))
    }
}
