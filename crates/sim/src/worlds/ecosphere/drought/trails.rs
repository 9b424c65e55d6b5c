//! T2: treks wear the ground, which makes it cheaper, so later A* paths keep to the same lines.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use ecosphere_search::grid::{Cell, Ground, Surface, Surfaces};
use serde::{Deserialize, Serialize};

use super::Climate;
use crate::model::{Clock, Land, Part};
use crate::worlds::ecosphere::creatures::{Activity, Memory, Position, Stride, Thirst};

/// Ticks from one change of the ground to the next. Each copies the map, if the window is holding it.
const INTERVAL: u64 = 40;
/// The costs that a cell can have between rough and smooth.
const LEVELS: f64 = 10.0;
const FULL_WEAR: f64 = u16::MAX as f64;

#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Trails {
    /// By cell, up to [`FULL_WEAR`]. It is empty until the first change.
    wear: Vec<u16>,
    /// The crossings of each cell since the last change.
    crossings: Vec<u8>,
}

impl Part for Trails {
    const NAME: &'static str = "trails";

    fn fits(&self, world: &World) -> bool {
        let area = world.resource::<Land>().0.size().area();
        [self.wear.len(), self.crossings.len()].iter().all(|&length| length == 0 || length == area)
    }
}

pub fn note_crossings(
    land: Res<Land>,
    mut trails: ResMut<Trails>,
    animals: Query<(&Position, &Stride, &Memory, &Thirst)>,
) {
    let size = land.0.size();
    trails.crossings.resize(size.area(), 0);
    for (position, stride, memory, thirst) in &animals {
        let is_trekking = thirst.trek.is_some() && memory.activity == Activity::Wandering;
        if is_trekking && position.cell() != stride.from.cell() {
            let crossings = &mut trails.crossings[size.index(position.cell())];
            *crossings = crossings.saturating_add(1);
        }
    }
}

pub fn wear_and_regrow(
    clock: Res<Clock>,
    climate: Res<Climate>,
    mut trails: ResMut<Trails>,
    land: ResMut<Land>,
) {
    if !clock.tick.is_multiple_of(INTERVAL) {
        return;
    }
    let Trails { wear, crossings } = &mut *trails;
    wear.resize(crossings.len(), 0);
    let regrown = climate.wearing.regrowth * INTERVAL as f64;
    for (wear, crossings) in wear.iter_mut().zip(crossings) {
        let change = climate.wearing.wear * f64::from(std::mem::take(crossings)) - regrown;
        *wear = (f64::from(*wear) + change * FULL_WEAR).round() as u16;
    }
    pave(climate, trails.into(), land);
}

/// Gives each cell of open ground the cost that its wear leaves it.
pub fn pave(climate: Res<Climate>, trails: Res<Trails>, mut land: ResMut<Land>) {
    let size = land.0.size();
    let surface_of = |cell: Cell| {
        let wear = trails.wear.get(size.index(cell)).map_or(0.0, |&wear| f64::from(wear) / FULL_WEAR);
        let roughness = 1.0 - (wear * LEVELS).round() / LEVELS;
        Surface::costing(1.0 + (climate.wearing.rough_cost - 1.0) * roughness)
    };
    for cell in size.cells() {
        if land.0.at(cell) == Ground::Open && land.0.surface(cell) != surface_of(cell) {
            Arc::make_mut(&mut land.0).pave(cell, surface_of(cell));
        }
    }
}
