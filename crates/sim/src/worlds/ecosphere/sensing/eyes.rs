//! C1: rock blocks sight, and thicket shortens it and hides what stands in it.

use ecosphere_search::grid::{Cell, Ground, Surfaces, Terrain};

use crate::worlds::ecosphere::creatures::{CoverRules, Distance, Instincts, Position};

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
        let is = |ground, cell| self.terrain.at(cell) == ground;
        let gap = self.from.distance(spot);
        let is_in_thicket = is(Ground::Thicket, spot.cell());
        if is_in_thicket && gap > cover.hiding_range {
            return false;
        }
        // The spot's own cell adds no haze.
        let mut thickets = -i32::from(is_in_thicket);
        for [from, to] in self.from.steps_to(spot) {
            let ground = self.terrain.at(to);
            if ground == Ground::Rock {
                return false;
            }
            // Two rocks that touch at a corner leave no gap.
            let is_diagonal = (from.x != to.x) & (from.y != to.y);
            if is_diagonal
                && is(Ground::Rock, Cell::new(from.x, to.y))
                && is(Ground::Rock, Cell::new(to.x, from.y))
            {
                return false;
            }
            thickets += i32::from(ground == Ground::Thicket);
        }
        thickets <= 0 || gap + Distance(thickets * cover.thicket_haze.0) <= self.range
    }
}
