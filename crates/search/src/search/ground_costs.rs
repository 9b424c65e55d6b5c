//! What marsh and thicket cost to cross.

use std::f64::consts::SQRT_2;
use std::ops::RangeInclusive;

use super::Cost;
use super::cost::Stride;
use crate::grid::{Cell, Direction, Ground, Price, Stepping, Surface, Surfaces, Terrain};

/// What a cell of each ground costs, from 0.1 to 100, where open ground costs 1. A step costs its length
/// times the mean of its two cells' costs. The default is 3 for marsh and 5 for thicket.
///
/// ```
/// # use ecosphere_search::grid::{Cell, Terrain};
/// # use ecosphere_search::search::{Options, Searcher};
/// let terrain = Terrain::from_rows(".M.\n.M.\n...")?;
/// let (from, to) = (Cell::new(0, 0), Cell::new(2, 0));
/// let mut searcher = Searcher::default();
/// let mut options = Options::default();
/// assert_eq!(searcher.find(&terrain, from, to, &options).length, Ok(2.0));
/// assert_eq!(options.ground_costs.of_path(&terrain, searcher.path()), 4.0);
///
/// // Now the way round is cheaper.
/// options.ground_costs.marsh = 4.0;
/// searcher.find(&terrain, from, to, &options);
/// assert!(searcher.path().contains(&Cell::new(1, 2)));
/// # Ok::<(), ecosphere_search::grid::MapError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GroundCosts {
    /// Of [`Ground::Marsh`].
    pub marsh: f64,
    /// Of [`Ground::Thicket`].
    pub thicket: f64,
}

impl Default for GroundCosts {
    fn default() -> Self {
        Self { marsh: 3.0, thicket: 5.0 }
    }
}

impl GroundCosts {
    /// Every cell costs 1.
    pub const PLAIN: Self = Self::new(1.0, 1.0);
    /// What a cell can cost.
    pub const RANGE: RangeInclusive<f64> = Price::RANGE;

    /// With these two costs.
    pub const fn new(marsh: f64, thicket: f64) -> Self {
        Self { marsh, thicket }
    }

    /// What a path on `terrain` costs, in cells of open ground.
    pub fn of_path(self, terrain: &Terrain, path: &[Cell]) -> f64 {
        let cost = |cell| self.of_cell(terrain, cell);
        // Summed apart, so that on plain ground the result is exactly the length.
        let mut straight = 0.0;
        let mut diagonal = 0.0;
        for step in path.windows(2) {
            let sum =
                if step[0].x != step[1].x && step[0].y != step[1].y { &mut diagonal } else { &mut straight };
            *sum += f64::midpoint(cost(step[0]), cost(step[1]));
        }
        straight + diagonal * SQRT_2
    }

    #[inline]
    pub(super) fn of_cell(self, terrain: &Terrain, cell: Cell) -> f64 {
        match terrain.size().contains(cell).then(|| terrain.surface(cell)) {
            Some(Surface::Of(ground)) => self.of(ground),
            Some(Surface::Priced(price)) => price.cost(),
            None => 1.0,
        }
    }

    /// What a cell of `ground` costs. A cost that is out of range counts as the nearest that is not.
    #[inline]
    pub fn of(self, ground: Ground) -> f64 {
        let cost = match ground {
            Ground::Marsh => self.marsh,
            Ground::Thicket => self.thicket,
            _ => return 1.0,
        };
        cost.max(*Self::RANGE.start()).min(*Self::RANGE.end())
    }

    /// Whether any cell of `terrain` costs other than 1.
    #[inline]
    pub fn matter_on(self, terrain: &Terrain) -> bool {
        Ground::COSTLY.into_iter().any(|ground| terrain.has(ground) && self.of(ground) != 1.0)
            || terrain.has_prices()
    }

    /// The least that a cell of `terrain` costs, or 1 if none is cheaper.
    pub fn lowest_on(self, terrain: &Terrain) -> f64 {
        *self.range_on(terrain).start()
    }

    /// From the least that a cell of `terrain` costs to the most. It always includes 1.
    #[inline]
    pub(super) fn range_on(self, terrain: &Terrain) -> RangeInclusive<f64> {
        let mut range = 1.0..=1.0;
        let mut include = |cost: f64| {
            if cost < *range.start() {
                range = cost..=*range.end();
            } else if cost > *range.end() {
                range = *range.start()..=cost;
            }
        };
        for ground in Ground::COSTLY {
            if terrain.has(ground) {
                include(self.of(ground));
            }
        }
        if terrain.has_prices() {
            for price in terrain.prices().take(1).chain(terrain.prices().rev().take(1)) {
                include(price.cost());
            }
        }
        range
    }

    /// The least that any cell can cost.
    pub(super) fn lowest(self) -> f64 {
        Ground::COSTLY.into_iter().map(|ground| self.of(ground)).fold(1.0, f64::min)
    }
}

/// [`GroundCosts`] in whole numbers.
#[derive(Clone, Copy)]
pub struct StepCosts {
    /// The half of a step that lies in each kind of ground.
    halves: [Stride; Ground::ALL.len()],
}

impl StepCosts {
    #[inline]
    pub fn new(costs: GroundCosts) -> Self {
        let mut halves = [Stride::HALF_PLAIN; Ground::ALL.len()];
        for ground in Ground::COSTLY {
            halves[ground as usize] = Stride::half_at(costs.of(ground));
        }
        Self { halves }
    }

    #[inline(always)]
    pub(super) fn half_in(&self, terrain: &Terrain, cell: Cell) -> &Stride {
        self.half_on(terrain.at(cell))
    }

    #[inline(always)]
    pub(super) fn half_on(&self, ground: Ground) -> &Stride {
        &self.halves[ground as usize]
    }

    /// What a step costs, on a map that may have prices.
    #[inline]
    pub(crate) fn of(&self, terrain: &Terrain, from: Cell, step: Direction) -> Cost {
        let half = |cell| match terrain.surface(cell) {
            Surface::Of(ground) => self.halves[ground as usize].of(step),
            Surface::Priced(price) => Stride::half_at(price.cost()).of(step),
        };
        half(from) + half(from.step(step))
    }
}

/// What steps cost in small whole numbers, for a rough flood: by the ground that a step leaves, and the ground that it
/// enters. A step costs its `length` times the mean cost of its two cells, rounded down.
pub fn rough_costs(costs: GroundCosts, length: u16) -> [[u16; Ground::ALL.len()]; Ground::ALL.len()] {
    let halves = StepCosts::new(costs).halves.map(Stride::straight);
    halves.map(|from| halves.map(|to| (u64::from(length) * (from + to) / Cost::STRAIGHT.0) as u16))
}
