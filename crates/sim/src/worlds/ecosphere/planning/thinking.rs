//! W3 to W5: an animal searches for a path, which may take it time.

use ecosphere_search::grid::Cell;
use ecosphere_search::search::Outcome;

use super::planner::Planner;
use crate::model::Work;
use crate::worlds::ecosphere::creatures::{LastSearch, Thought, rest_of};

/// What has come of the thought that an animal had at the start of the tick.
pub enum Thinking {
    /// It had none, or now follows the path that it found.
    Done,
    Unfinished,
    NoPath,
    /// It has left the start of the path too far behind to join it.
    TooLate,
}

impl Planner<'_, '_> {
    /// Keeps to a route that leads to `goal`, or else searches for one. Returns false once it knows that
    /// there is none.
    pub fn head_for(&mut self, goal: Cell) -> bool {
        let here = self.animal.position.cell();
        // With the goal twice as near, a fresh search is likely to finish first.
        self.animal.route.thought.take_if(|thought| 4 * here.squared_distance(goal) <= thought.squared_gap);
        match self.finish_thought() {
            Thinking::Unfinished => true,
            Thinking::NoPath => false,
            _ if here == goal => {
                self.animal.route.follow(&[goal]);
                true
            }
            Thinking::Done if self.leads_to(goal) => true,
            Thinking::Done | Thinking::TooLate => {
                let expanded = self.search(goal).expanded;
                self.take_up_path(goal, expanded)
            }
        }
    }

    /// A route goes stale only when its target leaves the cell that it was planned for.
    fn leads_to(&self, goal: Cell) -> bool {
        let is_partial = |search: LastSearch| search.to == goal && search.outcome.length.is_err();
        self.animal.route.goal().is_some_and(|end| {
            end == goal
                || self.animal.search_options().partial_paths
                    && self.animal.memory.last_search.is_some_and(is_partial)
        })
    }

    /// Takes up the result of its thought, if that is ready.
    pub fn finish_thought(&mut self) -> Thinking {
        let now = self.animal.now();
        let Some(thought) = self.animal.route.thought.take_if(|thought| thought.ready_at <= now) else {
            return if self.animal.route.thought.is_some() { Thinking::Unfinished } else { Thinking::Done };
        };
        if thought.path.is_empty() {
            self.animal.route.clear();
            return Thinking::NoPath;
        }
        match rest_of(&thought.path, self.animal.position.cell(), self.animal.terrain()) {
            Some(rest) => self.animal.route.follow(rest),
            None => return Thinking::TooLate,
        }
        Thinking::Done
    }

    /// Does the search at once, and leaves its path in the scratch.
    pub fn search(&mut self, to: Cell) -> Outcome {
        let from = self.animal.position.cell();
        let searcher = &mut self.scratch.searcher;
        let terrain = self.animal.terrain();
        let options = &self.animal.search_options();
        let outcome = match self.animal.instincts.formula_under(self.animal.action) {
            Some(formula) => {
                searcher.find_with(terrain, from, to, options, |dx, dy| formula.estimate(dx, dy))
            }
            None => searcher.find(terrain, from, to, options),
        };
        self.animal.memory.last_search = Some(LastSearch { from, to, outcome });
        self.scratch.work[self.animal.species.index()] += Work::of(outcome);
        if let Some(chase) = &mut self.animal.memory.chase {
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
        let path = self.scratch.searcher.path();
        let ticks = self.animal.instincts.ticks_to_expand(expanded);
        if ticks == 0 {
            self.animal.route.follow(path.get(1..).unwrap_or_default());
            return !path.is_empty();
        }
        let ready_at = self.animal.after(ticks);
        let squared_gap = self.animal.position.cell().squared_distance(goal);
        self.animal.route.thought = Some(Box::new(Thought { ready_at, squared_gap, path: path.to_vec() }));
        true
    }

    /// For the record of a chase, sets the path just found against the cheapest. The animal learns nothing.
    fn judge_path(&mut self, from: Cell, to: Cell) {
        let terrain = self.animal.terrain();
        let options = self.animal.search_options();
        let is_exact =
            self.animal.instincts.formula_under(self.animal.action).is_none() && options.is_admissible();
        let scratch = &mut *self.scratch;
        let Some(chase) = &mut self.animal.memory.chase else { return };
        let cost = options.ground_costs.of_path(terrain, scratch.searcher.path());
        let mut cheapest = cost;
        if !is_exact && scratch.judge.find(terrain, from, to, &options.exact()).length.is_ok() {
            cheapest = options.ground_costs.of_path(terrain, scratch.judge.path());
        }
        chase.course.planned += cost as f32;
        chase.course.cheapest += cheapest as f32;
    }
}
