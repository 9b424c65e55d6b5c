//! A walker in fog, who sees only the cells beside it, takes the rest for open, and plans again
//! whenever that proves wrong or the goal moves.

use super::astar::Observer;
use super::lore::Lore;
use super::open_set::{Ranked, Route};
use super::priority::Priority;
use super::query::Query;
use super::{Cost, Exploring, NoPath, Options, Outcome, Searcher, StepCosts, Walking, cost};
use crate::grid::{Cell, Ground, Stepping, Surface, Surfaces, Terrain};

/// Steps of its plan that can pass what the walker sees.
const IN_SIGHT: usize = 3;
/// Of LRTA*, over all its trials. With a wild estimate it might otherwise never stop.
const MOST_STEPS: u32 = 50_000_000;
/// A rise of less than this, about a millionth of a cell, is only rounding.
const LEAST_RISE: Cost = Cost(1000);

/// What a walker has just done.
pub(super) enum Deed<'a> {
    /// A step, or going to the start of a trial.
    Moved,
    /// The plan is empty if it found no path.
    Planned(&'a [Cell]),
}

type Witness<'a> = &'a mut dyn FnMut(&Walker, Deed);

pub(super) struct Walker<'a> {
    /// On the real map.
    pub query: Query<'a>,
    walking: Walking,
    belief: Terrain,
    pub lore: Lore,
    pub goal: Cell,
    /// What the goal's moves have cost in this trial.
    goals_walk: Cost,
    /// From 1.
    pub trial: u32,
    /// Whether this trial has shown it new ground, or raised the estimate of a cell that it stood on.
    has_learned: bool,
    /// In this trial.
    pub walked: Vec<Cell>,
    pub expanded: u32,
    /// What the last search expanded.
    pub closed: Vec<Route>,
}

impl Observer for Vec<Route> {
    fn expanded(&mut self, route: Route) {
        self.push(route);
    }
}

/// Each cell that a search opened and its f, from the start on.
#[derive(Default)]
struct Opened(Vec<(Route, Priority)>);

impl Observer for Opened {
    fn opened(&mut self, route: Route, _: Cell, f: Priority) {
        self.0.push((route, f));
    }
}

impl<'a> Walker<'a> {
    pub fn new(query @ Query { terrain, options, from, to, .. }: Query<'a>, walking: Walking) -> Self {
        let size = terrain.size();
        let mut belief = Terrain::from_fn(size, |_| Ground::Open);
        // What it has learned stays true only if no cell turns out cheaper than it hoped.
        let hope = Surface::costing(options.ground_costs.lowest_on(terrain));
        if hope != Surface::FLOOR {
            size.cells().for_each(|cell| belief.pave(cell, hope));
        }
        Self {
            query,
            walking,
            belief,
            lore: Lore::of(walking.exploring, size),
            goal: to,
            goals_walk: Cost::ZERO,
            trial: 0,
            has_learned: true,
            walked: vec![from],
            expanded: 0,
            closed: Vec::new(),
        }
    }

    /// Walks all the way, in each trial. The length is that of the last.
    pub fn walk(
        &mut self,
        searcher: &mut Searcher,
        observer: &mut dyn Observer,
        witness: Witness,
    ) -> Outcome {
        let mut arrive = || {
            self.query.check()?;
            while self.has_learned && self.trial < self.walking.trials {
                self.begin_a_trial();
                witness(self, Deed::Moved);
                self.walk_a_trial(searcher, observer, witness)?;
            }
            Ok(cost::length(&self.walked))
        };
        Outcome { length: arrive(), expanded: self.expanded }
    }

    fn begin_a_trial(&mut self) {
        let Query { from, to, .. } = self.query;
        self.lore.follow_the_goal(from, [self.goal, to], std::mem::take(&mut self.goals_walk));
        self.goal = to;
        self.walked = vec![from];
        self.trial += 1;
        self.has_learned = false;
        self.look();
    }

    fn walk_a_trial(
        &mut self,
        searcher: &mut Searcher,
        observer: &mut dyn Observer,
        witness: Witness,
    ) -> Result<(), NoPath> {
        loop {
            self.closed.clear();
            let plan = match self.walking.exploring {
                Exploring::Lrta => self.plan_one_step(searcher, observer),
                _ => self.plan_the_whole_way(searcher, observer),
            };
            witness(self, Deed::Planned(plan.as_deref().unwrap_or_default()));
            self.follow(&plan?, witness);
            if self.place() == self.goal {
                return Ok(());
            }
        }
    }

    pub fn place(&self) -> Cell {
        self.walked[self.walked.len() - 1]
    }

    fn look(&mut self) {
        for cell in self.query.in_sight_of(self.place()) {
            let surface = self.query.terrain.surface(cell);
            self.has_learned |= self.belief.surface(cell) != surface;
            self.belief.pave(cell, surface);
        }
    }

    /// On the map that it believes in, with what it has learned.
    fn search(
        &mut self,
        searcher: &mut Searcher,
        [from, to]: [Cell; 2],
        options: &Options,
        observer: &mut dyn Observer,
    ) -> Outcome {
        let learned = |cell| self.lore.at(cell, to);
        let known = (!matches!(self.lore, Lore::Nothing)).then_some(&learned as _);
        let query = Query { terrain: &self.belief, from, to, options, known, ..self.query };
        let outcome = searcher.observe_any(query, &mut (&mut self.closed, observer));
        self.expanded += outcome.expanded;
        outcome
    }

    fn plan_the_whole_way(
        &mut self,
        searcher: &mut Searcher,
        observer: &mut dyn Observer,
    ) -> Result<Vec<Cell>, NoPath> {
        let is_backward = self.walking.exploring == Exploring::Backward;
        let ends = if is_backward { [self.goal, self.place()] } else { [self.place(), self.goal] };
        // The budget is for the whole walk.
        let max_expansions = Some(self.query.options.budget() - self.expanded);
        self.search(searcher, ends, &Options { max_expansions, ..*self.query.options }, observer).length?;
        let whole_way = self.closed.last().map_or(Cost::ZERO, |goal| goal.cost);
        for route in &self.closed {
            self.lore.raise(route.place, self.goal, whole_way.less(route.cost));
        }
        let mut plan = searcher.path().to_vec();
        if is_backward {
            plan.reverse();
        }
        Ok(plan)
    }

    fn plan_one_step(
        &mut self,
        searcher: &mut Searcher,
        observer: &mut dyn Observer,
    ) -> Result<Vec<Cell>, NoPath> {
        let here = self.place();
        let wanted = self.query.options;
        if self.expanded >= wanted.budget().min(MOST_STEPS) {
            return Err(NoPath::Budget);
        }
        // It never looks far enough to find that there is no path, so now and then it looks at its whole map.
        if self.expanded.is_power_of_two() {
            searcher.find(&self.belief, here, self.goal, &wanted.exact()).length?;
        }
        // What it has learned of a moving goal need not be consistent, which reopening allows for.
        let options = Options { max_expansions: Some(1), reopens: true, ..*wanted };
        let mut opened = Opened::default();
        if self.search(searcher, [here, self.goal], &options, &mut (&mut opened, observer)).length.is_ok() {
            return Ok(vec![here]);
        }
        let (_, estimate) = opened.0[0];
        let neighbours = (0..).zip(&opened.0[1..]);
        let best = neighbours.min_by_key(|&(number, &(route, f))| Ranked::new(f, route, wanted.ties, number));
        let (_, &(next, f)) = best.ok_or(NoPath::WalledOff)?;
        if f > estimate + LEAST_RISE.into() {
            let bound = f.times(1.0 / wanted.weight).min(Cost::BEYOND_ANY_PATH.into());
            self.lore.raise(here, self.goal, bound.whole());
            self.has_learned = true;
        }
        Ok(vec![here, next.place])
    }

    /// To its end, or until the goal moves, or the walker sees that a step of it is blocked or dearer than it thought.
    fn follow(&mut self, plan: &[Cell], witness: Witness) {
        let query = self.query;
        let price = |belief: &Terrain, step: &[Cell]| {
            let query = Query { terrain: belief, ..query };
            query.ways_from(step[0]).any(|way| step[0].step(way) == step[1]).then(|| query.planned_cost(step))
        };
        let hoped: Vec<_> = plan.windows(2).map(|step| price(&self.belief, step)).collect();
        let aim = self.goal;
        for taken in 1..plan.len() {
            self.walked.push(plan[taken]);
            self.look();
            self.move_the_goal();
            witness(self, Deed::Moved);
            let mut ahead = plan[taken..].windows(2).zip(&hoped[taken..]).take(IN_SIGHT);
            if self.goal != aim || ahead.any(|(step, &hoped)| price(&self.belief, step) != hoped) {
                return;
            }
        }
    }

    fn move_the_goal(&mut self) {
        let here = self.place();
        let motion = self.walking.goal_moves.filter(|_| here != self.goal);
        let Some(way) =
            motion.and_then(|motion| motion.step(self.query, self.goal, here, self.walked.len() - 1))
        else {
            return;
        };
        let cost = self.query.step_cost(&StepCosts::new(self.query.options.ground_costs), self.goal, way);
        self.lore.follow_the_goal(here, [self.goal, self.goal.step(way)], cost);
        self.goals_walk = self.goals_walk + cost;
        self.goal = self.goal.step(way);
    }
}
