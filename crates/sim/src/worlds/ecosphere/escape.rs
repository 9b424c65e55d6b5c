//! Where to run from hunters.
//!
//! Two floods of the ground nearby give every cell its walking distance from the prey and from the
//! hunters. Their difference, the prey's *lead*, can only shrink along a shortest path. So one
//! look at a cell's lead shows whether any A* path to it would brush past a hunter. Cells at the
//! flood's horizon are ways out, and a dead end or a corner has none.

use ecosphere_base::random::Draw;
use ecosphere_search::grid::{Cell, Direction, Directions, Region, Terrain};

use super::position::Distance;

/// Floods count in fifths of a cell, and a diagonal as 7: rough, but small enough for a tiny queue.
const STRAIGHT: u16 = 5;
const DIAGONAL: u16 = 7;
const UNREACHED: u16 = u16::MAX;
/// How much farther than it will run an animal looks.
const FORESIGHT: f64 = 1.5;
/// Hunters beyond the nearest few do not change which way is best.
const HUNTERS_HEEDED: usize = 6;
/// Cells. Refuges nearer than this to the map's edge are worth less, or herds would collect there.
const EDGE_SHYNESS: u16 = 6;

#[derive(Default)]
pub(super) struct EscapeSearch {
    hunters: Vec<(Distance, Cell)>,
    from_prey: Flood,
    from_hunters: Flood,
    best: Cell,
}

impl EscapeSearch {
    /// An empty list, to fill with the hunters that it heeds before a survey.
    pub fn hunters(&mut self) -> &mut Vec<(Distance, Cell)> {
        self.hunters.clear();
        &mut self.hunters
    }

    /// Finds the best way for prey in `start` that means to run `length` cells.
    pub fn survey(&mut self, terrain: &Terrain, start: Cell, length: f64, draw: Draw) {
        self.hunters.sort_unstable();
        self.hunters.truncate(HUNTERS_HEEDED);
        let size = terrain.size();
        let reach = (length * FORESIGHT) as u16;
        let farthest_hunter = self.hunters.last().map_or(0, |(gap, _)| gap.cells() as u16);
        let window = size.around(start, reach.max(farthest_hunter) + 1);
        let horizon = reach * STRAIGHT;
        let head_start = |from_hunters: &Flood| from_hunters.at(start).min(3 * horizon);
        self.from_prey.begin(window, [start]);
        self.from_prey.spread(terrain, |_| horizon);
        self.from_hunters.begin(window, self.hunters.iter().map(|&(_, cell)| cell));
        // Past this, every cell leaves the prey its whole head start.
        self.from_hunters.spread(terrain, |flood| head_start(flood) + horizon + DIAGONAL);

        let head_start = i32::from(head_start(&self.from_hunters));
        let rated = self.from_prey.reached.iter().filter_map(|&cell| {
            let run = self.from_prey.at(cell);
            let lead = (i32::from(self.from_hunters.at(cell)) - i32::from(run)).min(head_start);
            // With half its head start given up, a path still clears every hunter by a quarter of it.
            (2 * lead >= -head_start).then_some((cell, run, lead))
        });
        let has_way_out = rated.clone().rev().any(|(_, run, _)| run >= horizon);
        let scored = rated.filter(|&(_, run, _)| run >= horizon || !has_way_out).map(|(cell, run, lead)| {
            let to_edge = cell.x.min(cell.y).min(size.width - 1 - cell.x).min(size.height - 1 - cell.y);
            let hemmed_in = if has_way_out { EDGE_SHYNESS.saturating_sub(to_edge) * STRAIGHT / 2 } else { 0 };
            // A last step that overshoots the horizon must not look like a better way.
            let progress = run.min(2 * horizon - run);
            let score = lead + i32::from(progress) + self.as_the_crow_flies(cell) - i32::from(hemmed_in);
            (score, cell == start, draw.and(size.index(cell) as u64), cell)
        });
        self.best = scored.max().map_or(start, |(.., cell)| cell);
    }

    /// The farthest cell along the best way that is within `length` cells, unless that is the start.
    pub fn refuge_within(&self, terrain: &Terrain, length: f64) -> Option<Cell> {
        let flood = &self.from_prey;
        let mut way_back = std::iter::successors(Some(self.best), |&cell| {
            let steps = terrain.steps_from(cell).filter(|&way| flood.window.contains(cell.step(way)));
            let mut back =
                steps.filter(|&way| flood.at(cell.step(way)).checked_add(cost(way)) == Some(flood.at(cell)));
            back.next().map(|way| cell.step(way))
        });
        // The flood's diagonals are 1% short.
        let within = |&cell: &Cell| f64::from(flood.at(cell)) * 1.011 <= length * f64::from(STRAIGHT) + 0.06;
        way_back.find(within).filter(|&cell| flood.at(cell) > 0)
    }

    /// The straight distance to the nearest hunter, in the floods' units.
    fn as_the_crow_flies(&self, cell: Cell) -> i32 {
        let squares =
            self.hunters.iter().map(|&(_, hunter)| cell.gap(hunter)).map(|(dx, dy)| dx * dx + dy * dy);
        (f64::from(squares.min().unwrap_or(0)).sqrt() * f64::from(STRAIGHT)) as i32
    }
}

fn cost(step: Direction) -> u16 {
    if step.is_diagonal() { DIAGONAL } else { STRAIGHT }
}

/// Walking distances from some cells, within a window.
#[derive(Default)]
struct Flood {
    window: Region,
    /// Of the window and a border of one cell, on which the distance is 0 so that no flood enters it.
    width: usize,
    distances: Vec<u16>,
    reached: Vec<Cell>,
    /// Cells waiting, by their distance modulo 8, which is more than any step.
    waiting: [Vec<Cell>; 8],
}

impl Flood {
    fn at(&self, cell: Cell) -> u16 {
        self.distances[self.index(cell)]
    }

    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y - self.window.corner.y + 1) * self.width
            + usize::from(cell.x - self.window.corner.x + 1)
    }

    fn begin(&mut self, window: Region, sources: impl IntoIterator<Item = Cell>) {
        (self.window, self.width) = (window, usize::from(window.size.width) + 2);
        self.distances.clear();
        self.distances.resize(self.width * (usize::from(window.size.height) + 2), 0);
        for row in self.distances.chunks_mut(self.width).skip(1).take(window.size.height.into()) {
            row[1..=window.size.width.into()].fill(UNREACHED);
        }
        self.reached.clear();
        for cell in sources {
            let index = self.index(cell);
            self.distances[index] = 0;
            self.waiting[0].push(cell);
        }
    }

    /// Spreads until it is a step past `limit`, which is asked again as the flood grows.
    fn spread(&mut self, terrain: &Terrain, limit: impl Fn(&Self) -> u16) {
        let offsets = Direction::ALL
            .map(|way| isize::from(way.offset().1) * self.width as isize + isize::from(way.offset().0));
        let mut distance = 0;
        while self.waiting.iter().any(|cells| !cells.is_empty()) {
            let goes_on = distance < limit(self);
            while let Some(cell) = self.waiting[usize::from(distance % 8)].pop() {
                let index = self.index(cell);
                if self.distances[index] != distance {
                    continue;
                }
                self.reached.push(cell);
                let nearer = |way: Direction| {
                    u8::from(
                        distance + cost(way)
                            < self.distances[index.wrapping_add_signed(offsets[way as usize])],
                    ) << way as u8
                };
                let nearer =
                    Directions(Direction::ALL.into_iter().map(nearer).sum::<u8>() * u8::from(goes_on));
                for way in terrain.steps_from(cell).and(nearer) {
                    self.distances[index.wrapping_add_signed(offsets[way as usize])] = distance + cost(way);
                    self.waiting[usize::from((distance + cost(way)) % 8)].push(cell.step(way));
                }
            }
            distance += 1;
        }
    }
}
