//! Landmarks, or differential heuristics.
//!
//! If a cell is 30 from a landmark and the goal is 70 from it, no way between them costs less than 40.
//! So a table of true distances from each landmark gives a consistent estimate that knows the walls.

use std::time::Duration;

use super::cost::Stride;
use super::distances::UNREACHED;
use super::query::Query;
use super::{Cost, Distances, Heuristic, Neighbours, Options};
use crate::grid::{Cell, Size, Terrain, generate};

pub struct Landmarks {
    pub cells: Vec<Cell>,
    /// How long the placing and the tables took, once whoever made them has timed that.
    pub set_up: Duration,
    size: Size,
    /// A cell's distances from all the landmarks lie together.
    distances: Vec<Cost>,
    /// The best estimate that knows no walls, and the cheapest steps for it to count in.
    in_the_open: Heuristic,
    cheapest: Stride,
}

impl Landmarks {
    pub const MOST: usize = 32;

    /// Fewer on a vast map, which keeps the tables within 1 GiB.
    pub fn most_on(size: Size) -> usize {
        ((128 << 20) / size.area().max(1)).min(Self::MOST)
    }

    /// One that is in a wall or off the map tells nothing.
    pub async fn at(cells: &[Cell], terrain: &Terrain, options: &Options) -> Self {
        let mut landmarks = Self::with_room(cells.len(), terrain, options);
        for &cell in cells.iter().take(Self::most_on(terrain.size())) {
            landmarks.add(cell, &Distances::as_planned(cell, terrain, options).await);
        }
        landmarks
    }

    /// Each goes as far as it can from those before it, on the largest stretch of open ground.
    pub async fn spread_out(count: usize, terrain: &Terrain, options: &Options) -> Self {
        let Some(mainland) = generate::mainland(terrain) else {
            return Self::at(&[], terrain, options).await;
        };
        let mut landmarks = Self::with_room(count, terrain, options);
        let mut to_nearest = Distances::as_planned(mainland, terrain, options).await.costs;
        for number in 0..count.min(Self::most_on(terrain.size())) {
            let reached = terrain.size().cells().zip(&to_nearest).filter(|&(_, &cost)| cost != UNREACHED);
            let farthest = reached.max_by_key(|&(_, cost)| cost).map_or(mainland, |(cell, _)| cell);
            let distances = Distances::as_planned(farthest, terrain, options).await;
            for (nearest, &cost) in to_nearest.iter_mut().zip(&distances.costs) {
                *nearest = if number == 0 { cost } else { cost.min(*nearest) };
            }
            landmarks.add(farthest, &distances);
        }
        landmarks
    }

    fn with_room(count: usize, terrain: &Terrain, options: &Options) -> Self {
        let size = terrain.size();
        let query = Query::new(terrain, [Cell::default(); 2], options, None);
        let heuristic =
            if options.neighbours == Neighbours::Four { Heuristic::Manhattan } else { Heuristic::Octile };
        Self {
            cells: Vec::new(),
            set_up: Duration::ZERO,
            size,
            distances: vec![UNREACHED; size.area() * count.min(Self::most_on(size))],
            in_the_open: heuristic,
            cheapest: Stride::at(query.cheapest),
        }
    }

    fn add(&mut self, cell: Cell, distances: &Distances) {
        let room = self.distances.len() / self.size.area();
        let column = self.distances[self.cells.len()..].iter_mut().step_by(room);
        column.zip(&distances.costs).for_each(|(entry, &cost)| *entry = cost);
        self.cells.push(cell);
    }

    /// The memory that the tables take.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.distances[..])
    }

    /// In cells. Both must be on the map.
    pub fn estimate(&self, cell: Cell, goal: Cell) -> f64 {
        self.at_least(cell, goal).cells()
    }

    #[inline]
    pub(crate) fn at_least(&self, cell: Cell, goal: Cell) -> Cost {
        let of = |cell| &self.distances[self.size.index(cell) * self.cells.len()..][..self.cells.len()];
        let gap = |(&a, &b): (&Cost, &Cost)| if a.max(b) == UNREACHED { 0 } else { a.0.abs_diff(b.0) };
        let in_the_open = self.in_the_open.estimate(cell.gap(goal), self.cheapest);
        Cost(of(cell).iter().zip(of(goal)).map(gap).fold(in_the_open, u64::max))
    }
}
