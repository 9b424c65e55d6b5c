//! The rough cost of walking from some cells to all those nearby.

use ecosphere_search::grid::{Cell, Directions, Region, Stepping, Surfaces, Terrain};
use ecosphere_search::search::{GroundCosts, RoughCosts};

/// Floods count in fifths of a cell, and a diagonal as 7: rough, but small enough for a tiny queue.
pub const STRAIGHT: u16 = 5;
pub const DIAGONAL: u16 = 7;
/// A true diagonal over a flood's.
pub const SHORTFALL: f64 = 1.011;
const UNREACHED: u16 = u16::MAX;

/// What steps cost.
#[derive(Clone, Copy, Default)]
pub struct Steps {
    costs: RoughCosts,
    dearest: u16,
}

impl Steps {
    /// No step counts for more than `dearest`, which is at least a diagonal.
    pub fn new(terrain: &Terrain, costs: GroundCosts, dearest: u16) -> Self {
        let dearest = if costs.matter_on(terrain) { dearest } else { DIAGONAL };
        Self { costs: RoughCosts::new(costs, [STRAIGHT, DIAGONAL], dearest), dearest }
    }
}

#[derive(Default)]
pub struct Flood {
    window: Region,
    steps: Steps,
    /// Of the window and a border of one cell, on which the distance is 0 so that no flood enters it.
    width: usize,
    distances: Vec<u16>,
    /// The cells that it has entered, the nearest first.
    pub reached: Vec<Cell>,
    /// A ring of the cells waiting, by their distance. Its length is a power of two, and more than any step.
    waiting: Vec<Vec<Cell>>,
}

impl Flood {
    pub fn at(&self, cell: Cell) -> u16 {
        self.distances[self.index(cell)]
    }

    /// The cell before this one on a cheapest way to it.
    pub fn step_back(&self, terrain: &Terrain, cell: Cell) -> Option<Cell> {
        let mut ways = terrain.steps_from(cell).filter(|&way| self.window.contains(cell.step(way)));
        let costs = self.steps.costs.round(terrain, cell);
        let way = ways
            .find(|&way| self.at(cell.step(way)).checked_add(costs[way as usize]) == Some(self.at(cell)))?;
        Some(cell.step(way))
    }

    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y - self.window.corner.y + 1) * self.width
            + usize::from(cell.x - self.window.corner.x + 1)
    }

    pub fn begin(&mut self, window: Region, steps: Steps, sources: impl IntoIterator<Item = Cell>) {
        self.window = window;
        self.steps = steps;
        self.width = usize::from(window.size.width) + 2;
        self.distances.clear();
        self.distances.resize(self.width * (usize::from(window.size.height) + 2), 0);
        for row in self.distances.chunks_mut(self.width).skip(1).take(window.size.height.into()) {
            row[1..=window.size.width.into()].fill(UNREACHED);
        }
        self.reached.clear();
        let ring = usize::from(steps.dearest + 1).next_power_of_two();
        self.waiting.resize_with(ring.max(self.waiting.len()), Vec::new);
        for cell in sources {
            let index = self.index(cell);
            self.distances[index] = 0;
            self.waiting[0].push(cell);
        }
    }

    /// Spreads until it is a step past `limit`, which is asked again as the flood grows. It enters only
    /// the cells that `may_enter` allows at their distance.
    pub fn spread(
        &mut self,
        terrain: &Terrain,
        limit: impl Fn(&Self) -> u16,
        may_enter: impl Fn(Cell, u16) -> bool,
    ) {
        let mask = self.waiting.len() - 1;
        let mut distance = 0;
        let mut farthest = 0;
        while distance <= farthest {
            let goes_on = distance < limit(self);
            while let Some(cell) = self.waiting[usize::from(distance) & mask].pop() {
                if self.at(cell) != distance || !may_enter(cell, distance) {
                    continue;
                }
                self.reached.push(cell);
                if !goes_on {
                    continue;
                }
                let offers = self.steps.costs.round(terrain, cell).map(|cost| distance + cost);
                for way in terrain.steps_from(cell).and(self.beaten_round(cell, offers)) {
                    let next = cell.step(way);
                    let offer = offers[way as usize];
                    let index = self.index(next);
                    self.distances[index] = offer;
                    self.waiting[usize::from(offer) & mask].push(next);
                    farthest = farthest.max(offer);
                }
            }
            distance += 1;
        }
    }

    /// The ways from a cell in which an offer beats the distance so far. It has no branch to mispredict.
    #[inline(always)]
    fn beaten_round(&self, cell: Cell, offers: [u16; 8]) -> Directions {
        let middle = self.index(cell);
        let row =
            |middle: usize| <[u16; 3]>::try_from(&self.distances[middle - 1..middle + 2]).unwrap_or_default();
        let [north_west, north, north_east] = row(middle - self.width);
        let [west, _, east] = row(middle);
        let [south_west, south, south_east] = row(middle + self.width);
        let known = [east, south, west, north, south_east, south_west, north_west, north_east];
        Directions((0..8).map(|way| u8::from(offers[way] < known[way]) << way).sum())
    }
}
