//! C1: rock blocks sight, and thicket shortens it and hides what stands in it.

use ecosphere_search::grid::{Ground, Surfaces, Terrain};

use crate::worlds::ecosphere::creatures::{CoverRules, Crossing, Distance, Instincts, Position};

/// What can be seen from one spot.
#[derive(Clone, Copy)]
pub struct Eyes<'a> {
    terrain: &'a Terrain,
    from: Position,
    pub range: Distance,
    cover: Option<CoverRules>,
}

impl<'a> Eyes<'a> {
    #[inline]
    pub fn new(terrain: &'a Terrain, from: Position, instincts: &Instincts) -> Self {
        Self { terrain, from, range: instincts.sight, cover: instincts.cover }
    }

    pub fn see(&self, spot: Position) -> bool {
        self.from.distance(spot) <= self.range && self.are_clear_to(spot)
    }

    /// Whether nothing hides a spot that is known to be in range.
    #[inline]
    pub fn are_clear_to(&self, spot: Position) -> bool {
        self.cover.is_none_or(|cover| self.pierce(cover, spot))
    }

    fn pierce(&self, cover: CoverRules, spot: Position) -> bool {
        let gap = self.from.distance(spot);
        let is_in_thicket = self.terrain.at(spot.cell()) == Ground::Thicket;
        if is_in_thicket & (gap > cover.hiding_range) {
            return false;
        }
        // The spot's own cell adds no haze.
        let mut thickets = -i32::from(is_in_thicket);
        for Crossing { into, between } in self.from.crossings_to(spot, self.terrain) {
            // Two rocks that touch at a corner leave no gap.
            if into == Ground::Rock || between == Some([Ground::Rock; 2]) {
                return false;
            }
            thickets += i32::from(into == Ground::Thicket);
        }
        (thickets <= 0) | (gap + Distance(thickets * cover.thicket_haze.0) <= self.range)
    }
}
