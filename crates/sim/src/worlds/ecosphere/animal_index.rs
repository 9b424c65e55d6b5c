//! The spatial index of animals, rebuilt at the start of each tick.
//!
//! Each species has a grid of buckets, and each bucket a linked list. A rebuild touches only the
//! buckets in use, so it costs the same on any size of map.

use bevy_ecs::prelude::*;
use ecosphere_base::random::Draw;
use ecosphere_search::grid::Size;

use super::position::{Distance, Position};
use super::species::SpeciesSet;
use crate::model::{Id, Species};

/// A bucket is 8 cells on a side, about the width of an animal's view.
const BUCKET_SHIFT: u32 = 16 + 3;

/// An animal as others see it.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub entity: Entity,
    pub id: Id,
    pub species: Species,
    pub position: Position,
}

struct Entry {
    animal: Sighting,
    /// The next entry of the same bucket, counted from 1. The list ends at 0.
    next: u32,
}

#[derive(Resource)]
pub(super) struct AnimalIndex {
    buckets: Size,
    /// The first entry of each bucket of each species, counted from 1.
    heads: Vec<u32>,
    entries: Vec<Entry>,
}

pub(super) fn index_animals(
    mut index: ResMut<AnimalIndex>,
    animals: Query<(Entity, &Id, &Species, &Position)>,
) {
    let index = &mut *index;
    while let Some(Entry { animal, .. }) = index.entries.pop() {
        let bucket = index.bucket_of(&animal);
        index.heads[bucket] = 0;
    }
    for (entity, &id, &species, &position) in &animals {
        let animal = Sighting { entity, id, species, position };
        let bucket = index.bucket_of(&animal);
        index.entries.push(Entry { animal, next: index.heads[bucket] });
        index.heads[bucket] = index.entries.len() as u32;
    }
}

impl AnimalIndex {
    pub fn new(size: Size, species: usize) -> Self {
        let buckets = Size::new(size.width.div_ceil(8), size.height.div_ceil(8));
        Self { buckets, heads: vec![0; buckets.area() * species], entries: Vec::new() }
    }

    /// Visits each animal of `kinds` within `range`, in no particular order.
    pub fn each_within(
        &self,
        from: Position,
        range: Distance,
        kinds: SpeciesSet,
        mut visit: impl FnMut(&Sighting, Distance),
    ) {
        self.first_within(from, range, kinds, |animal, distance| {
            visit(animal, distance);
            false
        });
    }

    /// Any animal of `kinds` within `range` that passes `test`.
    fn first_within(
        &self,
        from: Position,
        range: Distance,
        kinds: SpeciesSet,
        mut test: impl FnMut(&Sighting, Distance) -> bool,
    ) -> Option<(Sighting, Distance)> {
        let span = |middle: i32, buckets: u16| {
            let last = ((middle + range.0) >> BUCKET_SHIFT).min(i32::from(buckets) - 1);
            ((middle - range.0).max(0) >> BUCKET_SHIFT) as usize..last as usize + 1
        };
        for species in kinds.iter() {
            for row in span(from.y, self.buckets.height) {
                let heads = &self.heads[self.bucket(species, 0, row)..][span(from.x, self.buckets.width)];
                for mut link in heads.iter().copied() {
                    while let Some(entry) = self.entries.get((link as usize).wrapping_sub(1)) {
                        let distance = from.distance(entry.animal.position);
                        if distance <= range && test(&entry.animal, distance) {
                            return Some((entry.animal, distance));
                        }
                        link = entry.next;
                    }
                }
            }
        }
        None
    }

    /// The nearest animal of `kinds` within `range` that passes `test`. `draw` settles a tie.
    pub fn nearest(
        &self,
        from: Position,
        range: Distance,
        kinds: SpeciesSet,
        draw: Draw,
        test: impl Fn(&Sighting) -> bool,
    ) -> Option<(Sighting, Distance)> {
        let mut best: Option<(Sighting, Distance)> = None;
        self.each_within(from, range, kinds, |animal, distance| {
            let beats = |(rival, gap): (Sighting, Distance)| {
                distance < gap || distance == gap && draw.and(animal.id) < draw.and(rival.id)
            };
            if best.is_none_or(beats) && test(animal) {
                best = Some((*animal, distance));
            }
        });
        best
    }

    /// Whether any of `kinds` is within `range`, other than the animal `besides`.
    pub fn has_any(&self, from: Position, range: Distance, kinds: SpeciesSet, besides: Id) -> bool {
        self.first_within(from, range, kinds, |animal, _| animal.id != besides).is_some()
    }

    /// One particular animal, if it is within `range`.
    pub fn find(
        &self,
        from: Position,
        range: Distance,
        id: Id,
        species: Species,
    ) -> Option<(Sighting, Distance)> {
        self.first_within(from, range, SpeciesSet::of(species), |animal, _| animal.id == id)
    }

    fn bucket_of(&self, Sighting { species, position, .. }: &Sighting) -> usize {
        self.bucket(*species, (position.x >> BUCKET_SHIFT) as usize, (position.y >> BUCKET_SHIFT) as usize)
    }

    fn bucket(&self, species: Species, column: usize, row: usize) -> usize {
        species.index() * self.buckets.area() + row * usize::from(self.buckets.width) + column
    }
}
