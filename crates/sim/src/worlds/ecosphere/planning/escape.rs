//! Where to run from hunters.
//!
//! Two floods of the ground nearby give every cell its cost from the prey and from the hunters. Their
//! difference is the prey's *lead*, and the prey's flood goes no farther where that is too small, since
//! a path there would brush past a hunter. Cells at the flood's horizon are ways out, and a dead end or
//! a corner has none.

use ecosphere_base::random::Draw;
use ecosphere_search::grid::{Areas, Cell, Terrain};
use ecosphere_search::search::GroundCosts;

use super::flood::{DIAGONAL, Flood, SHORTFALL, STRAIGHT};
use super::patch::{Patch, Place};
use crate::worlds::ecosphere::creatures::Distance;

/// How much farther than it will run an animal looks.
const FORESIGHT: f64 = 1.5;
/// Hunters beyond the nearest few do not change which way is best.
pub const HUNTERS_HEEDED: usize = 6;
/// Cells. Refuges nearer than this to the map's edge are worth less, or herds would collect there.
const EDGE_SHYNESS: u16 = 6;
/// What a cell away from the herd is worth, where a cell away from a hunter is worth 1 to 2.
const LEAN: f32 = 0.8;

/// What the ground costs each side, as far as the prey knows.
#[derive(Clone, Copy)]
pub struct Slowing {
    pub prey: GroundCosts,
    pub hunters: GroundCosts,
}

#[derive(Default)]
pub struct EscapeSearch {
    /// To be filled before each survey.
    pub hunters: Vec<(Distance, Cell)>,
    /// To be set before each survey: the way in which the prey would rather go, as a vector of length 1 or 0.
    pub lean: [f32; 2],
    patch: Patch,
    from_prey: Flood,
    from_hunters: Flood,
    best: Place,
}

impl EscapeSearch {
    /// Finds the best way for prey in `start` that means to run `length` cells.
    pub fn survey(&mut self, terrain: &Terrain, start: Cell, length: f64, slowing: Slowing, draw: Draw) {
        self.hunters.sort_unstable();
        self.hunters.truncate(HUNTERS_HEEDED);
        let size = terrain.size();
        let reach = (length * FORESIGHT) as u16;
        let farthest_hunter = self.hunters.last().map_or(0, |(gap, _)| gap.cells() as u16);
        self.patch.copy(terrain, size.around(start, reach.max(farthest_hunter) + 1));
        let patch = &self.patch;
        let home = patch.place_of(start);
        let horizon = reach * STRAIGHT;
        let head_start = |from_hunters: &Flood| from_hunters.at(home).min(3 * horizon);
        // However slow the ground, one run can take a step.
        let dearest_step = (length * f64::from(STRAIGHT) / SHORTFALL) as u16;
        self.from_hunters.go_by(terrain, slowing.hunters, dearest_step);
        self.from_hunters.begin(patch, self.hunters.iter().map(|&(_, cell)| patch.place_of(cell)));
        // Past this, every cell leaves the prey its whole head start.
        self.from_hunters.spread(patch.block(), |flood| head_start(flood) + horizon + DIAGONAL, |_, _| true);

        let head_start = i32::from(head_start(&self.from_hunters));
        let lead = |place, run| (i32::from(self.from_hunters.at(place)) - i32::from(run)).min(head_start);
        self.from_prey.go_by(terrain, slowing.prey, dearest_step);
        self.from_prey.begin(patch, [home]);
        // With half its head start given up, a path still clears every hunter by a quarter of it.
        self.from_prey.spread(patch.block(), |_| horizon, |place, run| 2 * lead(place, run) >= -head_start);

        let entered = self.from_prey.entered();
        let ways_out = &entered[entered.partition_point(|&place| self.from_prey.at(place) < horizon)..];
        let has_way_out = !ways_out.is_empty();
        let score = |&place: &Place| {
            let cell = patch.cell_at(place);
            let run = self.from_prey.at(place);
            let to_edge = cell.x.min(cell.y).min(size.width - 1 - cell.x).min(size.height - 1 - cell.y);
            let hemmed_in = if has_way_out { EDGE_SHYNESS.saturating_sub(to_edge) * STRAIGHT / 2 } else { 0 };
            // A last step that overshoots the horizon must not look like a better way.
            let progress = run.min((2 * horizon).saturating_sub(run));
            let safety = lead(place, run) + i32::from(progress) + self.as_the_crow_flies(cell);
            let score = safety + self.leaning(start, cell) - i32::from(hemmed_in);
            (score, cell == start, draw.and(size.index(cell) as u64), cell)
        };
        let choices = if has_way_out { ways_out } else { entered };
        self.best = choices.iter().map(score).max().map_or(home, |(.., cell)| patch.place_of(cell));
    }

    /// The farthest cell along the best way that is within `length` cells, unless that is the start.
    pub fn refuge_within(&self, length: f64) -> Option<Cell> {
        let flood = &self.from_prey;
        let block = self.patch.block();
        let mut way_back = std::iter::successors(Some(self.best), |&place| flood.step_back(block, place));
        let within =
            |&place: &Place| f64::from(flood.at(place)) * SHORTFALL <= length * f64::from(STRAIGHT) + 0.06;
        let refuge = way_back.find(within).filter(|&place| flood.at(place) > 0)?;
        Some(self.patch.cell_at(refuge))
    }

    /// What it is worth that a cell lies the way of the lean, in the floods' units.
    fn leaning(&self, start: Cell, cell: Cell) -> i32 {
        let dx = f32::from(cell.x) - f32::from(start.x);
        let dy = f32::from(cell.y) - f32::from(start.y);
        (LEAN * f32::from(STRAIGHT) * (self.lean[0] * dx + self.lean[1] * dy)) as i32
    }

    /// The straight distance to the nearest hunter, in the floods' units.
    fn as_the_crow_flies(&self, cell: Cell) -> i32 {
        let squares =
            self.hunters.iter().map(|&(_, hunter)| cell.gap(hunter)).map(|(dx, dy)| dx * dx + dy * dy);
        (f64::from(squares.min().unwrap_or(0)).sqrt() * f64::from(STRAIGHT)) as i32
    }
}
