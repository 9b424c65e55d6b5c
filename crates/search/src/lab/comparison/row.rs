//! What one way of searching came to.

use std::time::Duration;

use crate::lab::{CLOSED_TOO_SOON, Prepared, Recipe, is_dearer};
use crate::search::Work;

#[derive(Clone, Default)]
pub struct Row {
    pub recipe: Recipe,
    /// Its map's name, if it is for one of several.
    pub(super) map: Option<String>,
    pub(super) conditions: Vec<String>,
    pub(super) caveat: Option<&'static str>,
    /// Whether a path's cost can differ from its length.
    pub(super) is_costly: bool,
    /// A formula is judged on these maps, for the goals of these queries.
    pub is_admissible: bool,
    pub is_consistent: bool,
    /// A tour had too many states for that.
    pub(super) is_unchecked: bool,
    /// Of each query.
    pub(super) goals: usize,
    /// Those that have a path. All that follows is of these alone, unless it says otherwise.
    pub queries: u32,
    pub no_path: u32,
    pub(super) expanded_with_no_path: u64,
    pub solved: u32,
    /// Queries on which it found a cheapest path.
    pub shortest: u32,
    /// Sums over the solved queries.
    pub(super) length: f64,
    pub(super) cost: f64,
    pub(super) best_cost: f64,
    pub(super) turns: u64,
    /// Sums over all queries.
    pub(super) expanded: u64,
    pub(super) reopened: u64,
    pub(super) searches: u64,
    pub(super) trials: u64,
    pub(super) time: Duration,
    /// The most in any query.
    pub largest_open_set: u32,
    pub greatest_depth: u32,
    /// Of its landmarks: the time on all the maps, and the memory on the largest.
    pub set_up: Duration,
    pub table_bytes: usize,
}

impl Row {
    pub(super) fn new(prepared @ Prepared { recipe, terrain, landmarks, .. }: &Prepared) -> Self {
        let is_admissible = recipe.is_admissible(terrain).unwrap_or(true);
        Self {
            recipe: recipe.clone(),
            conditions: recipe.conditions(terrain, prepared.goal_count()),
            goals: prepared.goal_count(),
            caveat: recipe.caveat(terrain),
            is_costly: recipe.options.ground_costs.matter_on(terrain),
            is_admissible,
            is_consistent: is_admissible,
            set_up: landmarks.as_ref().map_or(Duration::ZERO, |landmarks| landmarks.set_up),
            table_bytes: landmarks.as_ref().map_or(0, |landmarks| landmarks.bytes()),
            ..Self::default()
        }
    }

    pub(super) fn count_work(&mut self, expanded: u32, work: Work) {
        self.queries += 1;
        self.expanded += u64::from(expanded);
        self.reopened += u64::from(work.reopened);
        self.searches += u64::from(work.searches);
        self.trials += u64::from(work.trials);
        self.largest_open_set = self.largest_open_set.max(work.largest_open_set);
        self.greatest_depth = self.greatest_depth.max(work.greatest_depth);
    }

    /// Adds the same recipe's results on another map.
    pub(super) fn absorb(&mut self, other: Self) {
        for condition in other.conditions {
            if !self.conditions.contains(&condition) {
                self.conditions.push(condition);
            }
        }
        self.caveat = self.caveat.or(other.caveat);
        self.is_costly |= other.is_costly;
        self.is_admissible &= other.is_admissible;
        self.is_consistent &= other.is_consistent;
        self.is_unchecked |= other.is_unchecked;
        self.queries += other.queries;
        self.no_path += other.no_path;
        self.expanded_with_no_path += other.expanded_with_no_path;
        self.turns += other.turns;
        self.trials += other.trials;
        self.solved += other.solved;
        self.shortest += other.shortest;
        self.length += other.length;
        self.cost += other.cost;
        self.best_cost += other.best_cost;
        self.expanded += other.expanded;
        self.reopened += other.reopened;
        self.searches += other.searches;
        self.time += other.time;
        self.largest_open_set = self.largest_open_set.max(other.largest_open_set);
        self.greatest_depth = self.greatest_depth.max(other.greatest_depth);
        self.set_up += other.set_up;
        self.table_bytes = self.table_bytes.max(other.table_bytes);
    }

    pub fn mean_expanded(&self) -> f64 {
        self.expanded as f64 / f64::from(self.queries.max(1))
    }

    pub fn mean_micros(&self) -> f64 {
        self.time.as_secs_f64() * 1e6 / f64::from(self.queries.max(1))
    }

    /// Percent by which its paths are dearer than the cheapest paths of steps, in all. At any angle it can be below 0.
    pub fn excess(&self) -> f64 {
        let is_cheaper = is_dearer(self.best_cost, self.cost);
        let percent = if self.best_cost > 0.0 { (self.cost / self.best_cost - 1.0) * 100.0 } else { 0.0 };
        if is_cheaper && self.recipe.options.is_any_angle() { percent } else { percent.max(0.0) }
    }

    /// Why it missed a cheapest path, or might have.
    pub fn note(&self) -> Option<&'static str> {
        let has_missed = self.shortest < self.solved;
        self.caveat.or(match self.recipe.options.weight {
            _ if self.is_unchecked => Some("there are too many states to check the formula"),
            _ if self.is_admissible && has_missed && !self.is_consistent && !self.recipe.options.reopens => {
                Some(CLOSED_TOO_SOON)
            }
            _ if self.is_admissible && has_missed => Some("it missed only by the rounding of costs"),
            _ if self.is_admissible => (self.solved < self.queries).then_some("a limit stopped it"),
            ..=1.0 => Some("this heuristic overestimates"),
            _ => Some("this heuristic overestimates at this weight"),
        })
    }
}
