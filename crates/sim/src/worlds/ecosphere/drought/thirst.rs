//! T1: animals grow thirsty, set off for water, drink and go back.

use bevy_ecs::prelude::*;
use ecosphere_base::random::Purpose;
use ecosphere_search::grid::Cell;

use super::Climate;
use super::shores::Shores;
use crate::model::{Clock, Id, Species};
use crate::worlds::ecosphere::creatures::{Activity, Memory, Position, SpeciesTable, Thirst, Trek};

/// The square of the distance from its pasture, in cells, at which it is back.
const HOME: u32 = 9;

type Newcomer = (With<Position>, Without<Thirst>);

/// Each begins somewhere between two drinks, or all would set off together.
pub fn give_to_newcomers(
    clock: Res<Clock>,
    species_table: Res<SpeciesTable>,
    newcomers: Query<(Entity, &Id, &Species), Newcomer>,
    mut commands: Commands,
) {
    for (entity, &id, &species) in &newcomers {
        let interval = species_table.instincts(species).thirst;
        if interval > 0 {
            let dryness = clock.draw(Purpose::Thirst).and(id).dice().below(interval);
            commands.entity(entity).insert(Thirst { dryness, trek: None });
        }
    }
}

pub fn drink_or_dry(
    clock: Res<Clock>,
    climate: Res<Climate>,
    shores: Res<Shores>,
    species_table: Res<SpeciesTable>,
    mut animals: Query<(&Species, &Position, &Memory, &mut Thirst)>,
) {
    let drying = if climate.is_dry(*clock) { 2 } else { 1 };
    for (&species, position, memory, mut thirst) in &mut animals {
        let here = position.cell();
        thirst.dryness = if shores.has(here) { 0 } else { thirst.dryness.saturating_add(drying) };
        let is_thirsty = thirst.dryness >= species_table.instincts(species).thirst;
        let is_off_its_way =
            matches!(memory.activity, Activity::Fleeing(_)) || clock.tick < memory.gave_up_until;
        thirst.trek = next_trek(thirst.trek, here, is_thirsty, is_off_its_way, &shores);
    }
}

/// One that is driven off its way picks its water afresh, or forgets about going back.
fn next_trek(
    trek: Option<Trek>,
    here: Cell,
    is_thirsty: bool,
    is_off_its_way: bool,
    shores: &Shores,
) -> Option<Trek> {
    let to_water = |pasture| Some(Trek::ToWater { shore: shores.nearest_to(here)?, pasture });
    match trek {
        Some(Trek::ToWater { pasture, .. }) if !is_thirsty => Some(Trek::Back { pasture }),
        Some(Trek::ToWater { shore, pasture }) if is_off_its_way || !shores.has(shore) => to_water(pasture),
        Some(Trek::ToWater { .. }) => trek,
        _ if is_thirsty => to_water(here),
        Some(Trek::Back { pasture }) => {
            trek.filter(|_| !is_off_its_way && here.squared_distance(pasture) > HOME)
        }
        None => None,
    }
}
