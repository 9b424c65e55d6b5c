//! Cells with a cost of their own, as a legend, the lab's brush or a world's trails give them.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use super::Ground;

/// What a cell costs, where open ground costs 1. It holds the bits of the number as it was given, which are
/// in the order of its value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Price(u64);

impl Price {
    pub const RANGE: RangeInclusive<f64> = 0.1..=100.0;
    const PLAIN: Self = Self(1.0_f64.to_bits());

    /// A cost that is out of range counts as the nearest that is not.
    pub fn of(cost: f64) -> Self {
        Self(cost.max(*Self::RANGE.start()).min(*Self::RANGE.end()).to_bits())
    }

    /// One cost, as typed.
    pub fn parse(text: &str) -> Result<Self, String> {
        let cost = text.trim().parse().ok().filter(|cost| Self::RANGE.contains(cost));
        let (least, most) = Self::RANGE.into_inner();
        cost.map(Self::of).ok_or_else(|| format!("a cost is a number from {least} to {most}"))
    }

    pub fn cost(self) -> f64 {
        f64::from_bits(self.0)
    }
}

impl fmt::Debug for Price {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(&self.cost(), formatter)
    }
}

/// All that there is to know of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Of(Ground),
    /// Open ground that costs other than 1.
    Priced(Price),
}

impl Surface {
    pub const FLOOR: Self = Self::Of(Ground::Open);
    pub const WALL: Self = Self::Of(Ground::Rock);

    pub fn costing(cost: f64) -> Self {
        if Price::of(cost) == Price::PLAIN { Self::FLOOR } else { Self::Priced(Price::of(cost)) }
    }

    pub fn ground(self) -> Ground {
        if let Self::Of(ground) = self { ground } else { Ground::Open }
    }
}

impl From<Ground> for Surface {
    fn from(ground: Ground) -> Self {
        Self::Of(ground)
    }
}

impl fmt::Display for Surface {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Of(ground) => formatter.write_str(ground.name()),
            Self::Priced(price) => write!(formatter, "cost {}", price.cost()),
        }
    }
}

/// It is empty, and takes no memory, while no cell has a price.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Prices {
    cells: Vec<Price>,
    /// How many cells have each.
    counts: BTreeMap<Price, u32>,
}

impl Prices {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    #[inline]
    pub fn at(&self, index: usize) -> Option<Price> {
        self.cells.get(index).copied().filter(|&price| price != Price::PLAIN)
    }

    /// From the lowest up.
    pub fn in_use(&self) -> impl DoubleEndedIterator<Item = Price> {
        self.counts.keys().copied()
    }

    /// The cell must have none yet.
    pub fn give(&mut self, index: usize, price: Price, area: usize) {
        if price != Price::PLAIN {
            self.cells.resize(area, Price::PLAIN);
            self.cells[index] = price;
            *self.counts.entry(price).or_default() += 1;
        }
    }

    #[inline]
    pub fn take(&mut self, index: usize) {
        let Some(price) = self.at(index) else { return };
        self.cells[index] = Price::PLAIN;
        match self.counts.get_mut(&price) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = self.counts.remove(&price),
        }
        if self.counts.is_empty() {
            self.cells = Vec::new();
        }
    }
}
