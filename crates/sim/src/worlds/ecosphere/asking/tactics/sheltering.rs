//! Keeping away from hunters.

use ecosphere_search::grid::{Areas, Cell, Ground, Surfaces};

use super::Mind;
use crate::model::{Action, SearchChoice};

/// Ticks for which an alarm keeps it in hiding.
const FRIGHT: u64 = 600;
/// Cells along each axis.
const FARTHEST_SHELTER: u16 = 10;

impl Mind<'_> {
    /// A fellow that runs after nothing has a hunter behind it.
    pub(super) fn note_alarms(&mut self) {
        let is_a_fellow_fleeing =
            self.briefing.prey.is_none() && self.view.fellows.iter().any(|fellow| fellow.is_running);
        if is_a_fellow_fleeing || !self.view.hunters.is_empty() {
            self.notes.alarmed_at = Some(self.view.tick);
        }
    }

    /// E14: it finishes its run even if the hunter drops out of sight.
    pub(super) fn must_flee(&self) -> bool {
        let view = self.view;
        !view.hunters.is_empty() || view.is_running && view.target.is_none() && !view.is_idle
    }

    pub(super) fn wants_shelter(&self) -> bool {
        let is_afraid =
            self.notes.alarmed_at.is_some_and(|tick| self.view.tick.saturating_sub(tick) < FRIGHT);
        self.tactics.hides && self.briefing.hunter.is_some() && (is_afraid || !self.needs_food())
    }

    /// `None` is to carry on.
    pub(super) fn take_shelter(&mut self) -> Option<Action> {
        if self.is_on_its_way() {
            return None;
        }
        if self.is_thicket(self.view.cell) {
            self.notes.is_on_its_way = false;
            return Some(Action::Wait);
        }
        let goal = self.nearest_thicket().filter(|_| !self.view.is_stuck);
        self.notes.is_on_its_way = goal.is_some();
        Some(goal.map_or(Action::Wander, |goal| Action::Go { goal, search: SearchChoice::default() }))
    }

    fn needs_food(&self) -> bool {
        self.view.is_hungry
            && !(self.instincts.eats_plants.is_empty() && self.instincts.eats_animals.is_empty())
    }

    fn nearest_thicket(&mut self) -> Option<Cell> {
        let here = self.view.cell;
        let around = self.briefing.terrain.size().around(here, FARTHEST_SHELTER);
        self.steps += around.size.area();
        around.cells().filter(|&cell| self.is_thicket(cell)).min_by_key(|cell| cell.squared_distance(here))
    }

    fn is_thicket(&self, cell: Cell) -> bool {
        self.briefing.terrain.at(cell) == Ground::Thicket
    }
}
