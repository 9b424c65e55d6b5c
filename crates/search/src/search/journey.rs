//! A recording of a walk in fog, from which its state at any stage can be read.

use std::collections::HashMap;

use super::lore::Lore;
use super::walker::{Deed, Walker};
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
    /// The searches and steps before it.
    events: u32,
}

/// How things stood after a step. Going back to the start for another trial counts as one.
#[derive(Clone, Copy)]
pub struct Footstep {
    pub walker: Cell,
    pub goal: Cell,
    /// From 1.
    pub trial: u32,
    /// By which every learned estimate had fallen, in cells.
    fall: f64,
}

/// A cell's expansion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Visit {
    /// The number of the search, from 1.
    pub search: u32,
    /// How far the goal was then known to be at the least, in cells, with the `fall` of its time added.
    learned: f64,
    /// The place of the goal, if what was learned holds for no other.
    only_for: Option<Cell>,
}

#[derive(Default)]
pub struct Journey {
    pub legs: Vec<Leg>,
    /// From the start on. It is empty if the walk could not begin.
    footsteps: Vec<Footstep>,
    /// The steps after which each cell was first seen.
    seen: HashMap<Cell, u32>,
    visits: HashMap<Cell, Vec<Visit>>,
}

impl Journey {
    /// The most that a recorded walk may expand, since each expansion is kept.
    pub const MOST_EXPANSIONS: u32 = 5_000_000;
    /// The same for LRTA*, each of whose expansions is a search and a step.
    pub const MOST_REAL_TIME_STEPS: u32 = 500_000;

    pub(super) fn note(&mut self, walker: &Walker, deed: Deed) {
        match deed {
            Deed::Moved => self.note_step(walker),
            Deed::Planned(plan) => self.note_search(walker, plan),
        }
    }

    fn note_step(&mut self, walker: &Walker) {
        let fall = walker.lore.fall().cells();
        self.footsteps.push(Footstep {
            walker: walker.place(),
            goal: walker.goal,
            trial: walker.trial,
            fall,
        });
        let steps = self.steps();
        for cell in walker.query.in_sight_of(walker.place()) {
            self.seen.entry(cell).or_insert(steps);
        }
    }

    fn note_search(&mut self, walker: &Walker, plan: &[Cell]) {
        self.legs.push(Leg {
            steps: self.steps(),
            plan: plan.into(),
            expanded: walker.expanded,
            events: self.events(),
        });
        let only_for = matches!(walker.lore, Lore::RealTime(_)).then_some(walker.goal);
        for route in &walker.closed {
            let learned = (walker.lore.at(route.place, walker.goal) + walker.lore.fall()).cells();
            self.visits.entry(route.place).or_default().push(Visit {
                search: self.legs.len() as u32,
                learned,
                only_for,
            });
        }
    }

    fn steps(&self) -> u32 {
        self.footsteps.len().saturating_sub(1) as u32
    }

    pub fn events(&self) -> u32 {
        self.steps() + self.legs.len() as u32
    }

    pub fn stage(&self, events: u32) -> Stage {
        let searches = self.legs.partition_point(|leg| leg.events < events) as u32;
        Stage { searches, steps: (events - searches).min(self.steps()) }
    }

    /// The search whose plan is being followed.
    pub fn leg(&self, stage: Stage) -> Option<&Leg> {
        self.legs.get((stage.searches as usize).checked_sub(1)?)
    }

    pub fn footstep(&self, stage: Stage) -> Option<Footstep> {
        self.footsteps.get(stage.steps as usize).copied()
    }

    /// The footsteps so far, a trial at a time.
    pub fn trials(&self, stage: Stage) -> Vec<&[Footstep]> {
        let mut rest = self.footsteps.get(..=stage.steps as usize).unwrap_or_default();
        let mut trials = Vec::new();
        while let Some(first) = rest.first() {
            let (trial, later) = rest.split_at(rest.partition_point(|each| each.trial == first.trial));
            trials.push(trial);
            rest = later;
        }
        trials
    }

    pub fn has_seen(&self, cell: Cell, stage: Stage) -> bool {
        self.seen.get(&cell).is_some_and(|&steps| steps <= stage.steps)
    }

    /// The last time so far that the cell was expanded.
    pub fn visit(&self, cell: Cell, stage: Stage) -> Option<Visit> {
        self.visits_so_far(cell, stage).last().copied()
    }

    /// How far the walker knows the goal to be from a cell that it has expanded, at the least and in cells.
    pub fn learned(&self, cell: Cell, stage: Stage) -> Option<f64> {
        let now = self.footstep(stage)?;
        let holds = |visit: &&Visit| visit.only_for.is_none_or(|goal| goal == now.goal);
        Some((self.visits_so_far(cell, stage).iter().rfind(holds)?.learned - now.fall).max(0.0))
    }

    fn visits_so_far(&self, cell: Cell, stage: Stage) -> &[Visit] {
        let visits = self.visits.get(&cell).map_or(&[][..], Vec::as_slice);
        &visits[..visits.partition_point(|visit| visit.search <= stage.searches)]
    }
}
