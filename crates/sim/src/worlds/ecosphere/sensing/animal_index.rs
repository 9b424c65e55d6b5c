//! The spatial index of animals, rebuilt at the start of each tick.
//!
//! A question is asked of a small circle first and then of wider ones, so that in a crowd its cost does not
//! grow with all that is in sight.

use bevy_ecs::prelude::*;
use ecosphere_base::random::{Draw, Purpose};
use ecosphere_search::grid::{Cell, Size};

use super::buckets::{Buckets, Sighting};
use crate::model::{Clock, Id, Species};
use crate::worlds::ecosphere::creatures::{Distance, Position, SpeciesSet};

#[derive(Resource)]
pub struct AnimalIndex {
    size: Size,
    /// By species.
    buckets: Vec<Buckets>,
}

pub fn index_animals(
    mut index: ResMut<AnimalIndex>,
    clock: Res<Clock>,
    animals: Query<(Entity, &Id, &Species, &Position)>,
) {
    let AnimalIndex { size, buckets } = &mut *index;
    animals.iter().for_each(|(entity, &id, &species, &position)| {
        buckets[species.index()].add(Sighting { entity, id, species, position });
    });
    for of_one_species in buckets {
        of_one_species.refill(*size, clock.draw(Purpose::Pile));
    }
}

impl AnimalIndex {
    pub fn new(size: Size, species: usize) -> Self {
        Self { size, buckets: std::iter::repeat_with(Buckets::default).take(species).collect() }
    }

    /// The radii of the circles to look through for `kinds`. The last is `range`.
    pub fn circles(&self, range: Distance, kinds: SpeciesSet) -> impl Iterator<Item = Distance> + use<> {
        let first = kinds.iter().map(|species| self.buckets[species.index()].side()).min().unwrap_or(range);
        let or_all = move |radius: Distance| if 3 * radius.0 < range.0 { radius } else { range };
        std::iter::successors(Some(or_all(first)), move |&radius| {
            (radius < range).then(|| or_all(radius + radius))
        })
    }

    /// Visits each animal of `kinds` within `range`, in no particular order.
    #[inline]
    pub fn each_within<'a>(
        &'a self,
        from: Position,
        range: Distance,
        kinds: SpeciesSet,
        mut visit: impl FnMut(&'a Sighting, Distance),
    ) {
        for species in kinds.iter() {
            self.buckets[species.index()].first_within(from, range, |animal, distance| {
                visit(animal, distance);
                false
            });
        }
    }

    /// The nearest animal of `kinds` within `range` that passes `test`. `draw` is only made to settle a tie.
    #[inline]
    pub fn nearest(
        &self,
        from: Position,
        range: Distance,
        kinds: SpeciesSet,
        draw: impl Fn() -> Draw,
        test: impl Fn(&Sighting) -> bool,
    ) -> Option<(&Sighting, Distance)> {
        self.circles(range, kinds).find_map(|radius| self.nearest_at_once(from, radius, kinds, &draw, &test))
    }

    /// The same, for one of the [circles](Self::circles).
    #[inline]
    pub fn nearest_at_once(
        &self,
        from: Position,
        radius: Distance,
        kinds: SpeciesSet,
        draw: impl Fn() -> Draw,
        test: impl Fn(&Sighting) -> bool,
    ) -> Option<(&Sighting, Distance)> {
        let mut best: Option<(&Sighting, Distance)> = None;
        self.each_within(from, radius, kinds, |animal, distance| {
            let beats = |(rival, gap): (&Sighting, Distance)| {
                distance < gap || distance == gap && wins_a_tie(animal, rival, &draw)
            };
            if best.is_none_or(beats) && test(animal) {
                best = Some((animal, distance));
            }
        });
        best
    }

    /// The next to be eaten of the nearest pile within `range`, besides those that can be seen. A pile is eaten
    /// in its order, so that the eaten are not looked through again.
    pub fn nearest_buried(
        &self,
        from: Position,
        range: Distance,
        kinds: SpeciesSet,
        is_eaten: impl Fn(&Sighting) -> bool,
        test: impl Fn(&Sighting) -> bool,
    ) -> Option<(&Sighting, Distance)> {
        let piles = kinds.iter().flat_map(|species| self.buckets[species.index()].piles.within(from, range));
        let next_of_each = piles.filter_map(|(pile, distance)| {
            // The first may be the eater itself.
            let next = pile[pile.partition_point(&is_eaten)..].iter().take(2).find(|prey| test(prey))?;
            Some((next, distance))
        });
        next_of_each.min_by_key(|&(_, distance)| distance)
    }

    /// Whether any of `kinds` is within `range`, other than the animal `besides`.
    pub fn has_any(&self, from: Position, range: Distance, kinds: SpeciesSet, besides: Id) -> bool {
        self.circles(range, kinds).any(|radius| {
            let mut buckets = kinds.iter().map(|species| &self.buckets[species.index()]);
            buckets
                .any(|buckets| buckets.first_within(from, radius, |animal, _| animal.id != besides).is_some())
        })
    }

    /// Whether every spot farther than `radius` from `from` is nearer to some animal of `kinds`, other than
    /// `besides`.
    ///
    /// The spots at that radius form an octagon, each within 0.42 radii of a corner. So an animal within half
    /// the radius of every corner is nearer to them, and to all beyond. A corner that is off
    /// the map is moved onto it, which takes it no farther from any spot that is.
    pub fn is_ringed(&self, from: Position, radius: Distance, kinds: SpeciesSet, besides: Id) -> bool {
        let far = Position::middle_of(Cell::new(self.size.width - 1, self.size.height - 1)).corner_beyond();
        from.octagon(radius).into_iter().all(|Position { x, y }| {
            let on_the_map = Position { x: x.clamp(0, far.x), y: y.clamp(0, far.y) };
            self.has_any(on_the_map, Distance(radius.0 / 2), kinds, besides)
        })
    }

    /// One particular animal, if it is within `range`.
    pub fn find(
        &self,
        from: Position,
        range: Distance,
        id: Id,
        species: Species,
    ) -> Option<(&Sighting, Distance)> {
        self.buckets[species.index()].find(from, range, id)
    }
}

#[cold]
#[inline(never)]
fn wins_a_tie(animal: &Sighting, rival: &Sighting, draw: impl Fn() -> Draw) -> bool {
    let draw = draw();
    draw.and(animal.id) < draw.and(rival.id)
}
