//! What the selected animal sees, and what it believes.

use std::collections::HashSet;

use bevy_ecs::prelude::*;
use ecosphere_search::grid::Terrain;

use super::scenery::{Seen, SeenItem};
use crate::model::scene::{Point, Sight};
use crate::model::{Helm, Id, Land, Reins, Species};
use crate::worlds::ecosphere::creatures::{Activity, Distance, Instincts, Position, SpeciesTable};
use crate::worlds::ecosphere::sensing::Eyes;

pub fn sight(from: Position, instincts: &Instincts, terrain: &Terrain) -> Sight {
    let range = instincts.feeding.sight as f32;
    if instincts.cover.is_none() {
        return Sight { range, is_hidden: Vec::new() };
    }
    let eyes = Eyes::new(terrain, from, instincts);
    let is_hidden = |[dx, dy]: [f32; 2]| {
        let [dx, dy] = [dx, dy].map(|cells| Distance::from_cells(cells.into()).0);
        let spot = Position { x: from.x + dx, y: from.y + dy };
        !spot.is_on(terrain.size()) || !eyes.see(spot)
    };
    Sight { range, is_hidden: Sight::offsets(range).map(is_hidden).collect() }
}

/// Where it last saw its target, unless that was in the latest tick.
pub fn belief(animal: &SeenItem, now: u64) -> Option<(Species, Point)> {
    let (Activity::Stalking(id, species) | Activity::Chasing(id, species)) = animal.memory.activity else {
        return None;
    };
    let glimpse = animal.last_seen.of(id).filter(|glimpse| glimpse.tick < now)?;
    Some((species, glimpse.position.point()))
}

/// S3: while the player lives an animal's life, that animal and all those that it sees.
pub fn seen_in_a_life(world: &mut World) -> Option<HashSet<Id>> {
    let &(own_id, species) =
        &world.resource::<Helm>().trip.as_ref().filter(|_| world.resource::<Reins>().is_a_life)?.animal;
    let mut animals = world.query::<Seen>();
    let own = animals.iter(world).find(|animal| *animal.id == own_id)?;
    let instincts = world.resource::<SpeciesTable>().instincts_of(species, own.genes);
    let eyes = Eyes::new(&world.resource::<Land>().0, *own.position, instincts);
    let seen = animals.iter(world).filter(|animal| eyes.see(*animal.position));
    Some(seen.map(|animal| *animal.id).chain([own_id]).collect())
}
