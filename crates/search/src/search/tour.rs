//! A walk through several goals, in any order. An exact one is a search in which a node is a cell and the goals
//! that are left, so one cell can be closed many times.

use rustc_hash::{FxHashMap, FxHashSet};

use super::astar::{self, Ending, Graph, Observer, Place};
use super::cost::{Stride, UNITS_A_CELL};
use super::distances::UNREACHED;
use super::estimate::Rating;
use super::goals::{Ruler, Survey};
use super::moves::{Cells, LabSteps, Moves};
use super::open_set::{Heap, Route};
use super::priority::Priority;
use super::query::Query;
use super::{
    Algorithm, Cost, Gauge, GoalSet, Goals, Heuristic, NoPath, Options, Outcome, Searcher, StepCosts, cost,
};
use crate::grid::{Areas, Cell, Stepping};

/// A heuristic of the caller's own, in cells, for a state with some goal left.
pub(crate) type TourFormula<'a> = &'a dyn Fn(&Survey, Cell, GoalSet) -> f64;

/// The query's own goal is one of `goals`.
#[derive(Clone, Copy)]
pub(crate) struct Tour<'a> {
    pub query: Query<'a>,
    pub goals: &'a Goals,
    /// In place of the options' heuristic.
    pub formula: Option<TourFormula<'a>>,
}

impl Tour<'_> {
    /// Before the weight. `auto` is the true way to the nearest goal and a tree through them all, and any other
    /// heuristic measures to the farthest.
    fn estimate(&self, survey: &Survey, cell: Cell, left: GoalSet) -> Priority {
        match (self.formula, self.query.options.guide()) {
            _ if left == GoalSet::NONE => Priority::ZERO,
            (Some(formula), _) => Priority::of_units(formula(survey, cell, left) * UNITS_A_CELL),
            (None, Heuristic::Auto) => {
                let nearest = survey.distances(cell, left, Ruler::True).min().unwrap_or_default();
                (nearest + survey.tree(left, Ruler::True)).into()
            }
            (None, named) => {
                let distances = survey.gaps(cell, left).map(|gap| named.estimate(gap, Stride::PLAIN));
                Cost(distances.max().unwrap_or(0)).into()
            }
        }
    }

    pub fn weighted_estimate(&self, survey: &Survey, cell: Cell, left: GoalSet) -> f64 {
        self.query.options.weight * self.estimate(survey, cell, left).cells()
    }

    fn rate(&self, survey: &Survey, Route { place, cost }: Route<State>) -> Rating {
        let Options { algorithm, weight, .. } = *self.query.options;
        let f = if algorithm.goes_by_age() {
            Priority::ZERO
        } else {
            self.estimate(survey, place.cell, place.left).times(weight) + cost.into()
        };
        Rating { f, at_least: Cost::ZERO }
    }

    fn check(&self) -> Result<(), NoPath> {
        self.goals.cells.iter().try_for_each(|&to| Query { to, ..self.query }.check())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State {
    pub cell: Cell,
    pub left: GoalSet,
    /// In the order in which the search met them.
    pub number: u32,
}

impl Place for State {
    fn cell(self) -> Cell {
        self.cell
    }

    fn left(self) -> GoalSet {
        self.left
    }

    fn number(self) -> Option<u32> {
        Some(self.number)
    }
}

/// The best route to a state.
#[derive(Clone, Copy)]
struct Best {
    cost: Cost,
    cell: Cell,
    /// Its number. The start is its own parent.
    parent: u32,
    is_closed: bool,
}

/// Most states are never met, so they are numbered as they are.
struct States<'a> {
    tour: Tour<'a>,
    costs: StepCosts,
    numbers: FxHashMap<(Cell, GoalSet), u32>,
    /// By number.
    best: &'a mut Vec<Best>,
}

impl States<'_> {
    fn meet(&mut self, cell: Cell, left_before: GoalSet) -> State {
        let left = self.tour.goals.after(cell, left_before);
        let number = *self.numbers.entry((cell, left)).or_insert_with(|| {
            self.best.push(Best { cost: UNREACHED, cell, parent: 0, is_closed: false });
            self.best.len() as u32 - 1
        });
        State { cell, left, number }
    }

    fn admits(&self, Route { place, cost }: Route<State>) -> bool {
        let Options { algorithm, reopens, .. } = *self.tour.query.options;
        let best = self.best[place.number as usize];
        match algorithm {
            Algorithm::BreadthFirst => best.cost == UNREACHED,
            Algorithm::DepthFirst => !best.is_closed,
            _ => cost < best.cost && (reopens || !best.is_closed),
        }
    }
}

impl Graph for States<'_> {
    type Place = State;

    fn start(&mut self) -> State {
        let start = self.meet(self.tour.query.from, self.tour.goals.all());
        self.best[0].cost = Cost::ZERO;
        start
    }

    fn close(&mut self, Route { place, cost }: Route<State>) -> bool {
        let best = &mut self.best[place.number as usize];
        best.cost == cost && !std::mem::replace(&mut best.is_closed, true)
    }

    fn is_goal(&self, state: State) -> bool {
        state.left == GoalSet::NONE
    }

    fn spread(
        &mut self,
        Route { place: here, cost }: Route<State>,
        mut offer: impl FnMut(Route<State>, State) -> bool,
    ) {
        let query = self.tour.query;
        for step in query.ways_from(here.cell) {
            let state = self.meet(here.cell.step(step), here.left);
            let next = Route { place: state, cost: cost + query.step_cost(&self.costs, here.cell, step) };
            if self.admits(next) && offer(next, here) {
                self.best[state.number as usize] =
                    Best { cost: next.cost, cell: state.cell, parent: here.number, is_closed: false };
            }
        }
    }
}

impl Searcher {
    /// A greedy search makes a greedy tour. The path is then the searcher's.
    pub(crate) fn tour(&mut self, tour: Tour, gauge: Option<&mut Gauge>) -> Outcome {
        match (tour.query.options.algorithm, gauge) {
            (Algorithm::Greedy, Some(gauge)) => self.greedy_tour(tour, gauge),
            (Algorithm::Greedy, None) => self.greedy_tour(tour, &mut ()),
            (_, Some(gauge)) => self.exact_tour(tour, gauge),
            (_, None) => self.exact_tour(tour, &mut ()),
        }
    }

    pub(super) fn exact_tour(&mut self, tour: Tour, observer: &mut dyn Observer<State>) -> Outcome {
        self.path.clear();
        if let Err(why) = tour.check().and_then(|()| tour.goals.check_from(tour.query.from)) {
            return Outcome { length: Err(why), expanded: 0 };
        }
        let wanted = tour.query.options;
        let options = &Options { max_expansions: Some(wanted.budget().min(Goals::MOST_STATES)), ..*wanted };
        let mut best = Vec::new();
        let costs = StepCosts::new(options.ground_costs);
        let states = States { tour, costs, numbers: FxHashMap::default(), best: &mut best };
        let survey = Survey::of(tour.goals);
        let mut open = Heap::default();
        open.ties = options.tie_break();
        let rate = |route| tour.rate(&survey, route);
        let (end, expanded) =
            astar::search(Query { options, ..tour.query }, states, rate, &mut open, &mut (&mut (), observer));
        let length = match end {
            Ok(last) => {
                let parent_of = |&number: &u32| (number != 0).then(|| best[number as usize].parent);
                self.path.extend(
                    std::iter::successors(Some(last.number), parent_of)
                        .map(|number| best[number as usize].cell),
                );
                self.path.reverse();
                Ok(cost::length(&self.path))
            }
            Err(NoPath::Budget) if expanded < wanted.budget() => Err(NoPath::TooManyStates),
            Err(why) => Err(why),
        };
        Outcome { length, expanded }
    }

    /// Goes to the nearest goal, again and again until none is left.
    fn greedy_tour(&mut self, tour: Tour, observer: &mut dyn Observer) -> Outcome {
        let mut left: FxHashSet<Cell> = tour.goals.cells.iter().copied().collect();
        let mut walked = vec![tour.query.from];
        let mut expanded = 0;
        let mut walk = || {
            tour.check()?;
            while !left.is_empty() {
                let max_expansions = Some(tour.query.options.budget() - expanded);
                let options =
                    &Options { algorithm: Algorithm::Dijkstra, max_expansions, ..*tour.query.options };
                let query = Query { from: walked[walked.len() - 1], options, ..tour.query };
                let (nearest, work) = self.find_the_nearest(query, &left, observer);
                expanded += work;
                left.remove(&nearest?);
                walked.extend(&self.path[1..]);
            }
            Ok(cost::length(&walked))
        };
        let length = walk();
        self.path = if length.is_ok() { walked } else { Vec::new() };
        Outcome { length, expanded }
    }

    fn find_the_nearest(
        &mut self,
        query: Query,
        goals: &FxHashSet<Cell>,
        observer: &mut dyn Observer,
    ) -> Ending {
        let steps = &mut LabSteps(StepCosts::new(query.options.ground_costs));
        self.nodes.begin(query.terrain.size().whole(), query.dearest_route());
        self.heap.ties = query.options.tie_break();
        let cells =
            Cells { query, nodes: &mut self.nodes, moves: steps, is_goal: |cell| goals.contains(&cell) };
        let ending = astar::search(query, cells, query.rating(), &mut self.heap, &mut (&mut (), observer));
        self.path.clear();
        if let Ok(to) = ending.0 {
            steps.retrace(Query { to, ..query }, &self.nodes, &mut self.path);
        }
        ending
    }
}
