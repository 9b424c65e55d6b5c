//! One search's question, and what follows from it.

use super::cost::Stride;
use super::{Cost, Engine, NoPath, Options, StepCosts, cost};
use crate::grid::{Cell, Direction, Directions, Surfaces, Terrain};

/// Expansions that reopening may add to a search. In theory there is next to no end to them.
const MOST_REOPENED: u32 = 5_000_000;

/// A heuristic of the caller's own: cells left, from the columns and the rows left.
pub(crate) type Custom<'a> = &'a dyn Fn(u32, u32) -> f64;

/// A consistent estimate that knows the map.
pub(crate) type Known<'a> = &'a dyn Fn(Cell) -> Cost;

#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub terrain: &'a Terrain,
    pub from: Cell,
    pub to: Cell,
    pub options: &'a Options,
    /// In place of the options' heuristic.
    pub custom: Option<Custom<'a>>,
    /// The estimate, wherever it is higher than the heuristic's.
    pub known: Option<Known<'a>>,
    /// The least that a cell costs the search, or 1 if none is cheaper.
    pub cheapest: f64,
    /// The most that a cell costs the search, or 1 if none is dearer.
    pub dearest: f64,
}

impl<'a> Query<'a> {
    #[inline]
    pub fn new(
        terrain: &'a Terrain,
        [from, to]: [Cell; 2],
        options: &'a Options,
        custom: Option<Custom<'a>>,
    ) -> Self {
        let prices = if options.ignores_ground { 1.0..=1.0 } else { options.ground_costs.range_on(terrain) };
        let (cheapest, dearest) = prices.into_inner();
        Self { terrain, from, to, options, custom, known: None, cheapest, dearest }
    }

    /// Whether some cells cost the search other than 1.
    #[inline]
    pub fn is_costly(&self) -> bool {
        self.cheapest < self.dearest
    }

    /// A route that costs more is past the depth limit.
    #[inline]
    pub fn highest_cost(self) -> Cost {
        Cost::at_most(self.options.longest_length())
    }

    #[inline]
    pub fn dearest_step(self) -> Cost {
        Cost(Stride::at(self.dearest).diagonal())
    }

    /// No route that the search opens costs more.
    #[inline]
    pub fn dearest_route(self) -> Cost {
        self.highest_cost().min(Cost(self.terrain.size().area() as u64 * self.dearest_step().0))
    }

    #[inline]
    pub fn budget(self) -> u32 {
        let budget = self.options.budget();
        if self.options.reopens { budget.min(self.terrain.room() + MOST_REOPENED) } else { budget }
    }

    /// What a step costs the search. `costs` are the planned ones.
    #[inline]
    pub fn step_cost(self, costs: &StepCosts, from: Cell, step: Direction) -> Cost {
        if self.is_costly() { costs.of(self.terrain, from, step) } else { Cost::of_step(step) }
    }

    /// What a path costs, in cells, at the costs that the search goes by.
    pub fn planned_cost(self, path: &[Cell]) -> f64 {
        if self.is_costly() {
            self.options.ground_costs.of_path(self.terrain, path)
        } else {
            cost::length(path)
        }
    }

    /// The legal steps from a cell that is on the map.
    #[inline(always)]
    pub fn ways_from(self, cell: Cell) -> Directions {
        self.options.corners.steps_from(self.terrain, cell).and(self.options.neighbours.directions())
    }

    /// The same, for the quick searches, which never cut a corner.
    #[inline(always)]
    pub fn ways_round_corners(self, cell: Cell) -> Directions {
        self.terrain.steps_from(cell).and(self.options.neighbours.directions())
    }

    /// A cell and those beside it, walls included.
    pub fn in_sight_of(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let size = self.terrain.size();
        let ways = self.options.neighbours.directions();
        ways.filter_map(move |way| size.shifted(cell, way.offset().0.into(), way.offset().1.into()))
            .chain([cell])
    }

    pub fn custom(self) -> Option<Custom<'a>> {
        self.custom.filter(|_| self.options.algorithm.is_guided())
    }

    /// Whether the path is within the depth limit, at the costs that the search goes by.
    pub fn allows(self, path: &[Cell], length: f64) -> bool {
        let limit = self.options.longest_length();
        // Most paths would be well within it even on the dearest ground.
        length * self.dearest < 0.99 * limit || self.planned_cost(path) <= limit
    }

    pub fn check(self) -> Result<(), NoPath> {
        let Self { terrain, from, to, .. } = self;
        Err(if self.options.conflict().is_some() {
            NoPath::Unsupported
        } else if self.options.engine == Engine::Jps && self.is_costly() {
            NoPath::CostlyGround
        } else if !terrain.size().contains(from) || !terrain.size().contains(to) {
            NoPath::OffMap
        } else if !terrain.is_open(from) {
            NoPath::StartBlocked
        } else if !terrain.is_open(to) {
            NoPath::GoalBlocked
        } else {
            return Ok(());
        })
    }
}
