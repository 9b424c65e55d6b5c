//! A recording of a walk in fog, from which its state at any stage can be read.

use std::collections::HashMap;

use super::walker::Walker;
use crate::grid::Cell;

/// A point in a walk, each event of which is a search or a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    pub searches: u32,
    pub steps: u32,
}

/// One search.
pub struct Leg {
    /// The steps walked before it.
    pub steps: u32,
    /// Empty if it found no path.
    pub plan: Vec<Cell>,
    /// By this search and all before it.
    pub expanded: u32,
}

/// A cell's expansion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Visit {
    /// The number of the search, from 1.
    pub search: u32,
    /// How far the goal was then known to be at the least, in cells. Only an adaptive walker learns.
    pub learned: f64,
}

#[derive(Default)]
pub struct Journey {
    pub legs: Vec<Leg>,
    /// The steps after which each cell was first seen.
    seen: HashMap<Cell, u32>,
    visits: HashMap<Cell, Vec<Visit>>,
    steps: u32,
}

impl Journey {
    /// The most that a recorded walk may expand, since each expansion is kept.
    pub const MOST_EXPANSIONS: u32 = 5_000_000;

    pub(super) fn note_search(&mut self, walker: &Walker, plan: &[Cell]) {
        let steps = walker.walked.len() as u32 - 1;
        self.legs.push(Leg { steps, plan: plan.into(), expanded: walker.expanded });
        for route in &walker.closed {
            let visit = Visit { search: self.legs.len() as u32, learned: walker.learned(route.cell) };
            self.visits.entry(route.cell).or_default().push(visit);
        }
    }

    pub(super) fn note_sight(&mut self, steps: u32, cells: impl Iterator<Item = Cell>) {
        cells.for_each(|cell| _ = self.seen.entry(cell).or_insert(steps));
        self.steps = steps;
    }

    pub fn events(&self) -> u32 {
        self.steps + self.legs.len() as u32
    }

    pub fn stage(&self, events: u32) -> Stage {
        let searches =
            (0..).zip(&self.legs).take_while(|(earlier, leg)| leg.steps + earlier < events).count();
        Stage { searches: searches as u32, steps: (events - searches as u32).min(self.steps) }
    }

    /// The search whose plan is being followed.
    pub fn leg(&self, stage: Stage) -> Option<&Leg> {
        self.legs.get((stage.searches as usize).checked_sub(1)?)
    }

    pub fn has_seen(&self, cell: Cell, stage: Stage) -> bool {
        self.seen.get(&cell).is_some_and(|&steps| steps <= stage.steps)
    }

    /// The last time so far that the cell was expanded.
    pub fn visit(&self, cell: Cell, stage: Stage) -> Option<Visit> {
        let visits = self.visits.get(&cell)?;
        visits[..visits.partition_point(|visit| visit.search <= stage.searches)].last().copied()
    }
}
