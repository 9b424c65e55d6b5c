//! E16: great crowds of one species on the very same spot.
//!
//! If each animal looked at every one of a pile, a tick's time would grow with the square of their number. So only a
//! few, drawn by lot, can be seen in each tick. The rest are buried, but can still be followed and eaten.

use std::ops::Range;

use ecosphere_base::random::Draw;

use super::Sighting;
use crate::worlds::ecosphere::creatures::{Distance, Position};

/// More animals than this on one spot are a pile.
pub const MOST_ON_A_SPOT: usize = 256;
const SEEN_OF_A_PILE: usize = 16;

#[derive(Default)]
pub struct Piles {
    /// Pile by pile, each in the order of its lots.
    pub buried: Vec<Sighting>,
    /// Each one's spot and its part of `buried`, from the top of the map down.
    piles: Vec<(Position, Range<usize>)>,
}

impl Piles {
    pub fn clear(&mut self) {
        self.buried.clear();
        self.piles.clear();
    }

    /// Leaves in `animals` those that can be seen.
    pub fn bury(&mut self, animals: &mut Vec<Sighting>, lot: Draw) {
        let mut all = std::mem::take(animals);
        all.sort_by_cached_key(|each| (each.position.y, each.position.x, lot.and(each.id)));
        for spot in all.chunk_by(|one, next| one.position == next.position) {
            let is_a_pile = spot.len() > MOST_ON_A_SPOT;
            let (seen, buried) = spot.split_at(if is_a_pile { SEEN_OF_A_PILE } else { spot.len() });
            animals.extend(seen);
            if is_a_pile {
                let first = self.buried.len();
                self.buried.extend(buried);
                self.piles.push((spot[0].position, first..self.buried.len()));
            }
        }
    }

    /// The buried animals of each pile within `range`.
    pub fn within(&self, from: Position, range: Distance) -> impl Iterator<Item = (&[Sighting], Distance)> {
        let first = self.piles.partition_point(|(spot, _)| spot.y < from.y - range.0);
        let near = self.piles[first..].iter().take_while(move |(spot, _)| spot.y <= from.y + range.0);
        let measured = near.map(move |(spot, part)| (&self.buried[part.clone()], from.distance(*spot)));
        measured.filter(move |&(_, distance)| distance <= range)
    }
}
