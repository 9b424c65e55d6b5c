//! Whether an estimate is admissible and consistent towards one goal or over a tour's states, and if not, where.

use std::collections::VecDeque;
use std::fmt;

use ecosphere_base::background::{at_once, pause};
use rustc_hash::FxHashMap;

use super::Prepared;
use crate::grid::{Cell, Stepping};
use crate::search::{Distances, GoalSet, Goals, Options, Query, StepCosts, Survey, Tour};

/// The share of a number by which a float that was worked out in many steps may be wrong.
const FLOAT_ERROR: f64 = 1e-13;

/// An estimate that is higher than it may be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Breach {
    pub cell: Cell,
    /// Only in a tour are there any.
    pub left: GoalSet,
    pub estimate: f64,
    pub bound: Bound,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bound {
    TrueDistance(f64),
    /// A step to `next`, and the estimate there.
    Step {
        next: Cell,
        cost: f64,
        estimate: f64,
    },
}

/// The worst breach of each property, among the cells that can reach the goal.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Check {
    pub inadmissible: Option<Breach>,
    /// Consistency also needs an estimate of 0 at the goal.
    pub inconsistent: Option<Breach>,
    /// The cells, or a tour's states, at which the estimate exceeds the true distance.
    pub too_high: u32,
}

impl Bound {
    pub fn cells(self) -> f64 {
        match self {
            Self::TrueDistance(distance) => distance,
            Self::Step { cost, estimate, .. } => cost + estimate,
        }
    }

    pub fn next(self) -> Option<Cell> {
        if let Self::Step { next, .. } = self { Some(next) } else { None }
    }
}

impl Breach {
    pub fn of(cell: Cell, estimate: f64, bound: Bound) -> Option<Self> {
        let error = FLOAT_ERROR * bound.cells().max(1.0);
        (estimate > bound.cells() + error).then_some(Self { cell, left: GoalSet::NONE, estimate, bound })
    }

    fn excess(self) -> f64 {
        self.estimate - self.bound.cells()
    }

    /// The first, unless the second is worse by more than rounding.
    fn worse(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        match (first, second) {
            (Some(first), Some(second)) if second.excess() > first.excess() * (1.0 + 1e-6) => Some(second),
            _ => first.or(second),
        }
    }
}

/// The `usual` number of decimals, or more if it takes them to show so small a `difference`.
pub fn decimals_to_show(difference: f64, usual: usize) -> usize {
    usual.max((-difference.log10()).ceil() as usize)
}

impl fmt::Display for Breach {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { cell, left, estimate, bound } = *self;
        if left != GoalSet::NONE {
            write!(formatter, "with {left} left, ")?;
        }
        let places = decimals_to_show(self.excess(), 2);
        match bound {
            Bound::TrueDistance(distance) => write!(
                formatter,
                "at {cell} the estimate is {estimate:.places$}, but the true distance is {distance:.places$}"
            ),
            Bound::Step { next, cost, estimate: there } => write!(
                formatter,
                "from {cell} to {next} the estimate falls by {:.places$}, but the step costs only {cost:.places$}",
                estimate - there
            ),
        }
    }
}

impl Prepared {
    /// `distances` are to `goal`, which is on the map.
    pub fn check(&self, goal: Cell, distances: &Distances) -> Check {
        at_once(self.check_in_parts(goal, distances))
    }

    /// A part is a row of the map.
    pub async fn check_in_parts(&self, goal: Cell, distances: &Distances) -> Check {
        let size = self.terrain.size();
        let options = self.recipe.options.exact();
        let row = |y| (0..size.width).map(move |x| Cell::new(x, y));
        let mut estimates = Vec::with_capacity(size.area());
        for y in 0..size.height {
            estimates
                .extend(row(y).map(|cell| distances.from(cell).map_or(0.0, |_| self.estimate(cell, goal))));
            pause().await;
        }
        let estimate = |cell| estimates[size.index(cell)];
        let mut check = Check::default();
        for y in 0..size.height {
            pause().await;
            let worst_step_from = self.step_judge(&options, estimate);
            for (cell, distance) in row(y).filter_map(|cell| Some((cell, distances.from(cell)?))) {
                let too_high = Breach::of(cell, estimate(cell), Bound::TrueDistance(distance));
                check.too_high += u32::from(too_high.is_some());
                check.inadmissible = Breach::worse(check.inadmissible, too_high);
                check.inconsistent = Breach::worse(check.inconsistent, worst_step_from(cell));
            }
        }
        check.inconsistent =
            check.inconsistent.or(Breach::of(goal, estimate(goal), Bound::TrueDistance(0.0)));
        check
    }

    /// For a query whose ends are open. `None` if it is a tour with no path, or with too many states.
    pub fn check_query(&self, [from, to]: [Cell; 2]) -> Option<Check> {
        let Some(goals) = &self.goals else {
            return Some(self.check(to, &Distances::to(to, &self.terrain, &self.recipe.options)));
        };
        goals.check_from(from).ok()?;
        self.has_few_states().then(|| self.ask_for_a_tour(goals, from, check_states))
    }

    /// Whether a tour has few enough states for its estimate to be checked at each.
    pub(super) fn has_few_states(&self) -> bool {
        let goals = self.goal_count();
        goals <= Goals::MOST && u64::from(self.terrain.room()) << goals <= Goals::MOST_STATES.into()
    }

    /// The step from an open cell that most breaks consistency, if any does.
    pub fn broken_step(&self, cell: Cell, goal: Cell) -> Option<Breach> {
        self.step_judge(&self.recipe.options.exact(), |cell| self.estimate(cell, goal))(cell)
    }

    fn step_judge<'a>(
        &'a self,
        options: &'a Options,
        estimate: impl Fn(Cell) -> f64,
    ) -> impl Fn(Cell) -> Option<Breach> {
        let query = Query::new(&self.terrain, [Cell::default(); 2], options, None);
        let costs = StepCosts::new(options.ground_costs);
        move |cell| {
            let here = estimate(cell);
            let breaches = query.ways_from(cell).map(|way| {
                let cost = query.step_cost(&costs, cell, way).cells();
                let next = cell.step(way);
                Breach::of(cell, here, Bound::Step { next, cost, estimate: estimate(next) })
            });
            breaches.fold(None, Breach::worse)
        }
    }
}

/// Over every state that a walk from the start can come to.
fn check_states(tour @ Tour { query, goals, .. }: Tour) -> Check {
    let options = &query.options.exact();
    let query = Query::new(query.terrain, [query.from, query.to], options, None);
    let costs = StepCosts::new(options.ground_costs);
    let survey = Survey::of(goals);
    let start = (query.from, goals.after(query.from, goals.all()));
    let mut estimates = FxHashMap::from_iter([(start, tour.weighted_estimate(&survey, start.0, start.1))]);
    let mut waiting = VecDeque::from([start]);
    let mut check = Check::default();
    while let Some((cell, left)) = waiting.pop_front() {
        if left == GoalSet::NONE {
            continue;
        }
        let here = estimates[&(cell, left)];
        let breach_of = |bound| Breach::of(cell, here, bound).map(|breach| Breach { left, ..breach });
        let too_high = breach_of(Bound::TrueDistance(goals.cheapest(cell, left)));
        check.too_high += u32::from(too_high.is_some());
        check.inadmissible = Breach::worse(check.inadmissible, too_high);
        for way in query.ways_from(cell) {
            let next = cell.step(way);
            let state = (next, goals.after(next, left));
            let estimate = *estimates.entry(state).or_insert_with(|| {
                waiting.push_back(state);
                tour.weighted_estimate(&survey, next, state.1)
            });
            let cost = query.step_cost(&costs, cell, way).cells();
            check.inconsistent =
                Breach::worse(check.inconsistent, breach_of(Bound::Step { next, cost, estimate }));
        }
    }
    check
}

impl Check {
    /// The one breach to name and to point at: an overestimate before a step.
    pub fn example(&self) -> Option<Breach> {
        self.inadmissible.or(self.inconsistent)
    }

    pub fn verdict(&self) -> &'static str {
        match (self.inadmissible, self.inconsistent) {
            (Some(_), _) => "not admissible",
            (None, Some(_)) => "admissible, but not consistent",
            (None, None) => "admissible and consistent",
        }
    }

    /// That of a tour has a column for the goals that are left.
    pub fn to_csv(&self, is_of_a_tour: bool) -> String {
        let last_column = |text: String| if is_of_a_tour { format!(",{text}\n") } else { "\n".into() };
        let row = |property: &str, breach: Option<Breach>| match breach {
            None => format!("{property},yes,,,,,,{}", last_column(String::new())),
            Some(breach @ Breach { cell, left, estimate, bound }) => {
                let places = decimals_to_show(breach.excess(), 4);
                let next = bound.next().map_or(",".into(), |next| next.to_string());
                let left = last_column(left.numbers().join(" "));
                format!("{property},no,{cell},{next},{estimate:.places$},{:.places$}{left}", bound.cells())
            }
        };
        let rows = row("admissible", self.inadmissible) + &row("consistent", self.inconsistent);
        format!("property,holds,x,y,next_x,next_y,estimate,bound{}{rows}", last_column("goals_left".into()))
    }
}

/// Why a search whose estimate never overestimates can still miss the cheapest path.
pub const CLOSED_TOO_SOON: &str = "the heuristic is admissible but not consistent, so a node was closed before \
    its cheapest route was found; reopening mends that";
