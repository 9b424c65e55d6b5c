//! An index for a species that has few animals, as hunters usually have. Every animal of its prey asks it in every tick.
//!
//! Each animal is a bit. The map is cut into strips, both ways, and each strip has the bits of all the animals before
//! it. So four look-ups give those in any square, where buckets would take a loop for each row.

use ecosphere_base::bits::ones;
use ecosphere_search::grid::Size;

use super::Sighting;
use crate::worlds::ecosphere::creatures::{Distance, Position};

/// The logarithm of the narrowest strip's width in a position's units: one cell.
const FINEST: u32 = 16;
/// So that a refill costs no more on a vast map.
const STRIPS_AN_ANIMAL: usize = 4;

type Animals = u128;

#[derive(Default)]
pub struct Strips {
    columns: Axis,
    rows: Axis,
}

impl Strips {
    pub const MOST_ANIMALS: usize = Animals::BITS as usize;

    pub fn refill(&mut self, map: Size, animals: &[Sighting]) {
        self.columns.refill(map.width, animals.iter().map(|animal| animal.position.x));
        self.rows.refill(map.height, animals.iter().map(|animal| animal.position.y));
    }

    /// The places in the list of all the animals within `range`, and of a few more.
    #[inline(always)]
    pub fn near(&self, from: Position, range: Distance) -> impl Iterator<Item = usize> {
        ones(self.columns.near(from.x, range) & self.rows.near(from.y, range))
    }
}

#[derive(Default)]
struct Axis {
    shift: u32,
    /// For each strip, and for the end of the last.
    before: Vec<Animals>,
}

impl Axis {
    fn refill(&mut self, cells: u16, places: impl ExactSizeIterator<Item = i32>) {
        let strips = |shift: u32| (usize::from(cells) << FINEST).div_ceil(1 << shift);
        self.shift = FINEST;
        while strips(self.shift) > 1 + STRIPS_AN_ANIMAL * places.len() {
            self.shift += 1;
        }
        self.before.clear();
        self.before.resize(strips(self.shift) + 1, 0);
        for (number, place) in places.enumerate() {
            self.before[(place >> self.shift) as usize + 1] |= 1 << number;
        }
        let mut so_far = 0;
        for before in &mut self.before {
            so_far |= *before;
            *before = so_far;
        }
    }

    #[inline(always)]
    fn near(&self, middle: i32, Distance(range): Distance) -> Animals {
        let before = |strip: i32| self.before[(strip.max(0) as usize).min(self.before.len() - 1)];
        before(((middle + range) >> self.shift) + 1) & !before((middle - range) >> self.shift)
    }
}
