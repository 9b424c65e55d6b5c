//! One search's question, and what follows from it.

use super::ground_costs::FINER;
use super::{Cost, Engine, NoPath, Options, StepCosts, cost};
use crate::grid::{Cell, Direction, Directions, Terrain};

/// Expansions that reopening may add to a search. In theory there is next to no end to them.
const MOST_REOPENED: u32 = 5_000_000;

/// A heuristic of the caller's own: cells left, from the columns and the rows left.
pub(crate) type Custom<'a> = &'a dyn Fn(u32, u32) -> f64;

/// A consistent estimate that knows the map, in the search's own units.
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
    /// Whether some cells cost the search more than others.
    pub is_costly: bool,
}

impl<'a> Query<'a> {
    pub fn new(
        terrain: &'a Terrain,
        [from, to]: [Cell; 2],
        options: &'a Options,
        custom: Option<Custom<'a>>,
    ) -> Self {
        let is_costly = !options.ignores_ground && options.ground_costs.matter_on(terrain);
        Self { terrain, from, to, options, custom, known: None, is_costly }
    }

    /// This search's units to one of [`Cost`]'s.
    #[inline]
    pub fn fineness(self) -> u32 {
        if self.is_costly { FINER } else { 1 }
    }

    pub fn highest_cost(self) -> Cost {
        let limit = || Cost::at_most(self.options.longest_length() * f64::from(self.fineness()));
        self.options.depth_limit.map_or(Cost::LONGEST, |_| limit())
    }

    #[inline]
    pub fn budget(self) -> u32 {
        let budget = self.options.budget();
        if self.options.reopens { budget.min(self.terrain.room() + MOST_REOPENED) } else { budget }
    }

    #[inline]
    pub fn has_no_cheap_ground(self) -> bool {
        let is_cheap =
            || self.terrain.has_prices() && self.options.ground_costs.lowest_on(self.terrain) < 1.0;
        !self.is_costly || self.options.ground_costs.lowest() == 1.0 && !is_cheap()
    }

    /// What a step costs, on ground that may be costly.
    #[inline]
    pub fn step_cost(self, costs: &StepCosts, from: Cell, step: Direction) -> Cost {
        Cost(costs.scale(Cost::of_step(step).0 * self.fineness(), self.terrain, from, step))
    }

    /// The same, on a map that may have prices.
    #[inline]
    pub fn priced_step_cost(self, costs: &StepCosts, from: Cell, step: Direction) -> Cost {
        match self.is_costly && self.terrain.has_prices() {
            true => Cost(costs.scale_by_prices(Cost::of_step(step).0 * FINER, self.terrain, from, step)),
            false => self.step_cost(costs, from, step),
        }
    }

    /// What a path costs, in cells, at the costs that the search goes by.
    pub fn planned_cost(self, path: &[Cell]) -> f64 {
        if self.is_costly {
            self.options.ground_costs.of_path(self.terrain, path)
        } else {
            cost::length(path)
        }
    }

    /// The legal steps from a cell that is on the map.
    #[inline(always)]
    pub fn ways_from(self, cell: Cell) -> Directions {
        self.terrain.steps_from(cell).and(self.options.neighbours.directions())
    }

    /// A cell and those beside it, walls included.
    pub fn in_sight_of(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let (size, ways) = (self.terrain.size(), self.options.neighbours.directions());
        ways.filter_map(move |way| size.shifted(cell, way.offset().0.into(), way.offset().1.into()))
            .chain([cell])
    }

    /// In 65,536ths.
    pub fn weight(self) -> u64 {
        (self.options.weight.clamp(0.0, Options::MAX_WEIGHT) * 65_536.0) as u64
    }

    /// The heuristic's estimate times the weight.
    pub fn weighted_estimate(self) -> impl Fn(u32, u32) -> u64 {
        let weight = self.weight() * u64::from(self.fineness());
        let (heuristic, custom) = (self.options.guide(), self.custom());
        move |dx, dy| {
            let estimate = custom.map_or_else(
                || heuristic.estimate(dx, dy),
                |custom| Cost::of_estimate(custom(dx, dy), dx, dy),
            );
            (u64::from(estimate.0) * weight) >> 16
        }
    }

    pub fn custom(self) -> Option<Custom<'a>> {
        self.custom.filter(|_| self.options.algorithm.is_guided())
    }

    /// Whether the path is within the depth limit, at the costs that the search goes by.
    pub fn allows(self, path: &[Cell], length: f64) -> bool {
        let cost = if self.is_costly { self.planned_cost(path) } else { length };
        cost <= self.options.longest_length()
    }

    pub fn check(self) -> Result<(), NoPath> {
        let Self { terrain, from, to, .. } = self;
        Err(if self.options.conflict().is_some() {
            NoPath::Unsupported
        } else if self.options.engine == Engine::Jps && self.is_costly {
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
