//! One species' animals, sorted into a grid of buckets, so that those of a row of buckets lie together in memory.
//!
//! The buckets shrink as the species grows, so that each holds a few. They widen where it is rare, so that a refill
//! costs no more on a vast map.

use std::collections::HashMap;
use std::sync::OnceLock;

use bevy_ecs::entity::Entity;
use ecosphere_base::random::Draw;
use ecosphere_search::grid::Size;

use super::piles::{MOST_ON_A_SPOT, Piles};
use super::strips::Strips;
use crate::model::{Id, Species};
use crate::worlds::ecosphere::creatures::{Distance, Position};

/// The logarithm of a bucket's side in a position's units: usually 8 cells, about the width of an animal's view,
/// and at least a quarter of a cell.
const USUAL: u32 = 16 + 3;
const FINEST: u32 = 16 - 2;
/// Animals to a bucket, on average, above which it is cut in four.
const MOST_IN_A_BUCKET: usize = 6;
/// There may be this many buckets for each animal, and this many for even a few.
const BUCKETS_AN_ANIMAL: usize = 16;
const BUCKETS_FOR_A_FEW: usize = 1024;

/// An animal as others see it.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub entity: Entity,
    pub id: Id,
    pub species: Species,
    pub position: Position,
}

#[derive(Default)]
pub struct Buckets {
    shift: u32,
    columns: usize,
    rows: usize,
    /// In the order in which they were added.
    arrivals: Vec<Sighting>,
    /// Bucket by bucket.
    sorted: Vec<Sighting>,
    /// Where each bucket begins in `sorted`, and where the last ends.
    starts: Vec<u32>,
    /// Asked in place of the buckets, while the animals are few.
    strips: Strips,
    /// Whether any bucket has enough animals for a pile.
    is_crowded: bool,
    pub piles: Piles,
    /// Made when it is first needed in a tick.
    by_id: OnceLock<HashMap<Id, Sighting>>,
}

impl Buckets {
    #[inline]
    pub fn add(&mut self, animal: Sighting) {
        self.arrivals.push(animal);
    }

    /// Replaces what it holds with the animals that have been added since the last time.
    pub fn refill(&mut self, map: Size, lot: Draw) {
        self.by_id.take();
        self.piles.clear();
        self.fit(map);
        self.sort();
        let is_too_full = |bucket: &[u32]| (bucket[1] - bucket[0]) as usize > MOST_ON_A_SPOT;
        self.is_crowded = self.sorted.len() > MOST_ON_A_SPOT && self.starts.windows(2).any(is_too_full);
        if self.is_crowded {
            self.piles.bury(&mut self.arrivals, lot);
            self.sort();
        }
        if self.are_few() {
            self.strips.refill(map, &self.sorted);
        }
        self.arrivals.clear();
    }

    #[inline]
    fn are_few(&self) -> bool {
        self.sorted.len() <= Strips::MOST_ANIMALS
    }

    fn fit(&mut self, map: Size) {
        let count = self.arrivals.len();
        let along = |cells: u16, shift: u32| (usize::from(cells) << 16).div_ceil(1 << shift);
        let buckets = |shift: u32| along(map.width, shift) * along(map.height, shift);
        let most = if count == 0 { 1 } else { BUCKETS_FOR_A_FEW.max(BUCKETS_AN_ANIMAL * count) };
        let mut shift = USUAL;
        while shift > FINEST && count > MOST_IN_A_BUCKET * buckets(shift) {
            shift -= 1;
        }
        while buckets(shift) > most {
            shift += 1;
        }
        self.shift = shift;
        self.columns = along(map.width, shift);
        self.rows = along(map.height, shift);
    }

    /// A counting sort. Each bucket is filled from its end, which leaves `starts` at its beginning.
    fn sort(&mut self) {
        let Self { shift, columns, rows, ref arrivals, ref mut sorted, ref mut starts, .. } = *self;
        let bucket_of = |Position { x, y }| (y >> shift) as usize * columns + (x >> shift) as usize;
        starts.clear();
        starts.resize(columns * rows + 1, 0);
        for animal in arrivals {
            starts[bucket_of(animal.position)] += 1;
        }
        let mut so_far = 0;
        for start in starts.iter_mut() {
            so_far += *start;
            *start = so_far;
        }
        sorted.truncate(arrivals.len());
        sorted.extend(&arrivals[sorted.len()..]);
        for animal in arrivals {
            let start = &mut starts[bucket_of(animal.position)];
            *start -= 1;
            sorted[*start as usize] = *animal;
        }
    }

    pub fn side(&self) -> Distance {
        Distance(1 << self.shift.min(USUAL))
    }

    /// Any animal within `range` that is not buried, and passes `test`.
    #[inline(always)]
    pub fn first_within<'a>(
        &'a self,
        from: Position,
        range: Distance,
        mut test: impl FnMut(&'a Sighting, Distance) -> bool,
    ) -> Option<(&'a Sighting, Distance)> {
        if self.are_few() {
            let near = self.strips.near(from, range).map(|place| &self.sorted[place]);
            return first_of(near, from, range, &mut test);
        }
        let span = |middle: i32, buckets: usize| {
            let end = buckets.min(((middle + range.0) >> self.shift) as usize + 1);
            end.min(((middle - range.0).max(0) >> self.shift) as usize)..end
        };
        let columns = span(from.x, self.columns);
        for row in span(from.y, self.rows) {
            let start = |column: usize| self.starts[row * self.columns + column] as usize;
            let near = &self.sorted[start(columns.start)..start(columns.end)];
            if let Some(found) = first_of(near, from, range, &mut test) {
                return Some(found);
            }
        }
        None
    }

    /// One particular animal, if it is within `range`.
    pub fn find(&self, from: Position, range: Distance, id: Id) -> Option<(&Sighting, Distance)> {
        if self.shift >= USUAL && !self.is_crowded {
            return self.first_within(from, range, |animal, _| animal.id == id);
        }
        let all =
            || self.sorted.iter().chain(&self.piles.buried).map(|&animal| (animal.id, animal)).collect();
        let animal = self.by_id.get_or_init(all).get(&id)?;
        Some((animal, from.distance(animal.position))).filter(|&(_, distance)| distance <= range)
    }
}

#[inline(always)]
fn first_of<'a>(
    animals: impl IntoIterator<Item = &'a Sighting>,
    from: Position,
    range: Distance,
    test: &mut impl FnMut(&'a Sighting, Distance) -> bool,
) -> Option<(&'a Sighting, Distance)> {
    for animal in animals {
        let distance = from.distance(animal.position);
        if distance <= range && test(animal, distance) {
            return Some((animal, distance));
        }
    }
    None
}
