//! W3 to W5: an animal searches for a path, which may take it time.

use ecosphere_search::grid::{Cell, Terrain};
use ecosphere_search::search::Outcome;

use super::components::{LastSearch, Thought};
use super::planning::Planner;
use crate::model::Work;

/// What has come of the thought that an animal had at the start of the tick.
#[derive(PartialEq)]
pub(super) enum Pondered {
    /// It had none, or now follows the path that it found.
    Done,
    StillThinking,
    NoPath,
    /// It has left the start of the path too far behind to join it.
    TooLate,
}

impl Planner<'_> {
    /// Keeps to a route that leads to `goal`, or else searches for one. Returns false once it knows that
    /// there is none.
    pub fn head_for(&mut self, goal: Cell) -> bool {
        let here = self.position.cell();
        // With the goal twice as near, a fresh search is likely to finish first.
        self.route.thought.take_if(|thought| 4 * here.squared_distance(goal) <= thought.squared_gap);
        match self.ponder() {
            Pondered::StillThinking => true,
            Pondered::NoPath => false,
            _ if here == goal => {
                self.route.follow(&[goal]);
                true
            }
            Pondered::Done if self.leads_to(goal) => true,
            Pondered::Done | Pondered::TooLate => {
                let expanded = self.search(goal).expanded;
                self.take_up_path(goal, expanded)
            }
        }
    }

    /// A route goes stale only when its target leaves the cell that it was planned for.
    fn leads_to(&self, goal: Cell) -> bool {
        let is_partial = |search: LastSearch| search.to == goal && search.outcome.length.is_err();
        self.route.goal().is_some_and(|end| {
            end == goal
                || self.instincts.search.partial_paths && self.mind.last_search.is_some_and(is_partial)
        })
    }

    /// Takes up the result of its thought, if that is ready.
    pub fn ponder(&mut self) -> Pondered {
        let now = self.now();
        let Some(thought) = self.route.thought.take_if(|thought| thought.ready_at <= now) else {
            return if self.route.thought.is_some() { Pondered::StillThinking } else { Pondered::Done };
        };
        if thought.path.is_empty() {
            self.route.clear();
            return Pondered::NoPath;
        }
        match rest_of(&thought.path, self.position.cell(), &self.around.land.0) {
            Some(rest) => self.route.follow(rest),
            None => return Pondered::TooLate,
        }
        Pondered::Done
    }

    /// Does the search at once, and leaves its path in the scratch.
    pub fn search(&mut self, to: Cell) -> Outcome {
        let from = self.position.cell();
        let (searcher, terrain, options) =
            (&mut self.scratch.searcher, &self.around.land.0, &self.instincts.search);
        let outcome = match &self.instincts.formula {
            Some(formula) => {
                searcher.find_with(terrain, from, to, options, |dx, dy| formula.estimate(dx, dy))
            }
            None => searcher.find(terrain, from, to, options),
        };
        self.mind.last_search = Some(LastSearch { from, to, outcome });
        self.scratch.work[self.species.index()] += Work::of(outcome);
        if let Some(chase) = &mut self.mind.chase {
            chase.work += Work::of(outcome);
        }
        if outcome.length.is_ok() {
            self.judge_path(from, to);
        }
        outcome
    }

    /// Follows the path of its latest search, or begins the wait for it. Returns false if it knows that
    /// there is none.
    pub fn take_up_path(&mut self, goal: Cell, expanded: u32) -> bool {
        let (path, ticks) = (self.scratch.searcher.path(), self.instincts.ticks_to_expand(expanded));
        if ticks == 0 {
            self.route.follow(path.get(1..).unwrap_or_default());
            return !path.is_empty();
        }
        let (ready_at, squared_gap) =
            (self.around.clock.after(ticks), self.position.cell().squared_distance(goal));
        self.route.thought = Some(Box::new(Thought { ready_at, squared_gap, path: path.to_vec() }));
        true
    }

    /// For the record of a chase, sets the path just found against the cheapest. The animal learns nothing.
    fn judge_path(&mut self, from: Cell, to: Cell) {
        let Some(chase) = &mut self.mind.chase else { return };
        let (terrain, options, scratch) = (&*self.around.land.0, &self.instincts.search, &mut *self.scratch);
        let cost = options.ground_costs.of_path(terrain, scratch.searcher.path());
        let mut cheapest = cost;
        if !self.instincts.is_exact()
            && scratch.judge.find(terrain, from, to, &options.exact()).length.is_ok()
        {
            cheapest = options.ground_costs.of_path(terrain, scratch.judge.path());
        }
        chase.course.planned += cost as f32;
        chase.course.cheapest += cheapest as f32;
    }
}

/// What is left of `path` for an animal that has meanwhile come to `here`: on the path, or a step from it.
fn rest_of<'a>(path: &'a [Cell], here: Cell, terrain: &Terrain) -> Option<&'a [Cell]> {
    let is_beside = |&cell: &Cell| terrain.steps_from(here).any(|way| here.step(way) == cell);
    let after_here = path.iter().position(|&cell| cell == here).map(|place| (place + 1).min(path.len() - 1));
    Some(&path[after_here.or_else(|| path.iter().rposition(is_beside))?..])
}
