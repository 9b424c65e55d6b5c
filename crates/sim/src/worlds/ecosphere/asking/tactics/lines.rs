//! Ways that need no search: a straight line, or one with a single bend.

use ecosphere_search::grid::Cell;
use ecosphere_search::search::{Neighbours, check_path};

use super::{Mind, gap, middle_of};

const STEPS_TO_CHECK_A_CELL: usize = 3;
/// How far to the side a bend is tried, as a share of the distance, in this order.
const BENDS: [f64; 6] = [0.15, -0.15, 0.3, -0.3, 0.5, -0.5];
/// A way is good enough to do without a search if it costs at most this many times the distance, and this many cells.
const GOOD_RATIO: f64 = 1.3;
const GOOD_SLACK: f64 = 4.0;

/// A way from the animal's cell that can be walked.
pub struct Line {
    pub cells: Vec<Cell>,
    pub cost: f64,
}

impl Mind<'_> {
    pub(super) fn line_to(&mut self, goal: Cell) -> Option<Line> {
        self.line_through(self.view.cell, goal)
    }

    /// The cheapest of a few ways, if it costs so little that a search could hardly do better.
    pub(super) fn clear_way_to(&mut self, goal: Cell) -> Option<Vec<Cell>> {
        let [from, to] = [self.view.cell, goal].map(middle_of);
        let length = gap(from, to);
        let mut best = self.line_to(goal);
        for bend in BENDS {
            // A bend adds to the length, so a wide one is tried only against a dear way.
            let is_hard_to_beat = |line: &Line| line.cost <= (1.1 + bend.abs() / 2.0) * length + 1.0;
            if best.as_ref().is_some_and(is_hard_to_beat) {
                break;
            }
            let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
            let corner = self.open_cell_at([from[0] + dx / 2.0 - bend * dy, from[1] + dy / 2.0 + bend * dx]);
            let bent = corner.and_then(|corner| self.line_through(corner, goal));
            best = best.into_iter().chain(bent).min_by(|one, other| one.cost.total_cmp(&other.cost));
        }
        best.filter(|line| line.cost <= GOOD_RATIO * length + GOOD_SLACK).map(|line| line.cells)
    }

    fn line_through(&mut self, corner: Cell, goal: Cell) -> Option<Line> {
        let mut cells: Vec<Cell> = self.view.cell.line_to(corner).chain(corner.line_to(goal)).collect();
        cells.dedup();
        let terrain = &self.briefing.terrain;
        self.steps += STEPS_TO_CHECK_A_CELL * cells.iter().take_while(|&&cell| terrain.is_open(cell)).count();
        check_path(terrain, &cells, Neighbours::Eight).ok()?;
        let cost = self.briefing.body.ground_costs.of_path(terrain, &cells);
        Some(Line { cells, cost })
    }
}
