//! What marsh and thicket cost to cross.

use std::f64::consts::SQRT_2;
use std::ops::RangeInclusive;

use crate::grid::{Cell, Direction, Ground, Price, Surface, Terrain};

/// What a cell of each ground costs, from 0.1 to 100, where open ground costs 1. A step costs its length
/// times the mean of its two cells' costs. The default is 3 for marsh and 5 for thicket.
///
/// ```
/// # use ecosphere_search::grid::{Cell, Terrain};
/// # use ecosphere_search::search::{Options, Searcher};
/// let terrain = Terrain::from_rows(".M.\n.M.\n...")?;
/// let (from, to) = (Cell::new(0, 0), Cell::new(2, 0));
/// let (mut searcher, mut options) = (Searcher::default(), Options::default());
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
    /// What a path on `terrain` costs, in cells of open ground.
    pub fn of_path(self, terrain: &Terrain, path: &[Cell]) -> f64 {
        let cost = |cell| match terrain.size().contains(cell).then(|| terrain.surface(cell)) {
            Some(Surface::Of(ground)) => self.of(ground),
            Some(Surface::Priced(price)) => price.cost(),
            None => 1.0,
        };
        // Summed apart, so that on plain ground the result is exactly the length.
        let (mut straight, mut diagonal) = (0.0, 0.0);
        for step in path.windows(2) {
            let sum =
                if step[0].x != step[1].x && step[0].y != step[1].y { &mut diagonal } else { &mut straight };
            *sum += f64::midpoint(cost(step[0]), cost(step[1]));
        }
        straight + diagonal * SQRT_2
    }
}

#[doc(hidden)]
impl GroundCosts {
    pub const PLAIN: Self = Self::new(1.0, 1.0);
    pub const RANGE: RangeInclusive<f64> = Price::RANGE;

    pub const fn new(marsh: f64, thicket: f64) -> Self {
        Self { marsh, thicket }
    }

    /// One cost, as typed.
    pub fn parse(text: &str) -> Result<f64, String> {
        let cost = text.trim().parse().ok().filter(|cost| Self::RANGE.contains(cost));
        cost.ok_or_else(|| {
            format!("a cost is a number from {} to {}", Self::RANGE.start(), Self::RANGE.end())
        })
    }

    /// A cost that is out of range counts as the nearest that is not.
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
        let grounds =
            Ground::COSTLY.into_iter().filter(|&ground| terrain.has(ground)).map(|ground| self.of(ground));
        grounds.chain(terrain.prices().next().map(Price::cost)).fold(1.0, f64::min)
    }

    /// The least that any cell can cost.
    pub(super) fn lowest(self) -> f64 {
        Ground::COSTLY.into_iter().map(|ground| self.of(ground)).fold(1.0, f64::min)
    }
}

/// On costly ground a search counts in units this much finer, in which costs with one decimal are exact.
pub(super) const FINER: u32 = 20;

/// [`GroundCosts`] in thousandths, for a search to work in whole numbers.
#[derive(Clone, Copy)]
pub struct StepCosts {
    by_ground: [u32; Ground::ALL.len()],
    lowest: u32,
}

impl StepCosts {
    pub fn new(costs: GroundCosts) -> Self {
        let by_ground = Ground::ALL.map(|ground| (costs.of(ground) * 1000.0 + 0.5) as u32);
        Self { by_ground, lowest: by_ground.into_iter().fold(u32::MAX, u32::min) }
    }

    /// The least that [`Self::scale`] can give for a step from this cell.
    #[inline]
    pub(super) fn at_least(&self, length: u32, terrain: &Terrain, from: Cell) -> u32 {
        length * (self.by_ground[terrain.at(from) as usize] + self.lowest) / 2000
    }

    /// `length` times the mean cost of the step's two cells, rounded down.
    #[inline]
    pub fn scale(&self, length: u32, terrain: &Terrain, from: Cell, step: Direction) -> u32 {
        let [from, to] = [from, from.step(step)].map(|cell| self.by_ground[terrain.at(cell) as usize]);
        length * (from + to) / 2000
    }

    /// The same on a map with prices. It rounds up, so that the lowest price times octile stays admissible.
    pub(super) fn scale_by_prices(&self, length: u32, terrain: &Terrain, from: Cell, step: Direction) -> u32 {
        let [from, to] = [from, from.step(step)].map(|cell| match terrain.surface(cell) {
            Surface::Of(ground) => self.by_ground[ground as usize],
            Surface::Priced(price) => price.0,
        });
        (length * (from + to)).div_ceil(2000)
    }
}
