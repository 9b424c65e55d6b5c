//! How a search rates a route: what its heuristic, weight, formula and landmarks come to.

use super::cost::Stride;
use super::open_set::Route;
use super::priority::Priority;
use super::query::Query;
use super::{Algorithm, Cost, Heuristic, Options};
use crate::grid::Cell;

/// How a route looks to the search.
pub(super) struct Rating {
    /// What orders the open set.
    pub f: Priority,
    /// What the rest of the way costs at the very least, to prune by the depth limit.
    pub at_least: Cost,
}

impl Rating {
    /// A*'s own, for an estimate that is never too high.
    #[inline(always)]
    fn of(so_far: Cost, estimate: Cost) -> Self {
        Self { f: (so_far + estimate).into(), at_least: estimate }
    }
}

impl Query<'_> {
    /// What the heuristic takes a cell to cost, before the weight.
    #[inline]
    fn assumed_price(&self) -> f64 {
        self.options.guide().assumed_price(self.cheapest)
    }

    /// Whether the named heuristic is in use and, before the weight, is never too high.
    #[inline]
    fn has_lower_bound(&self) -> bool {
        self.custom().is_none()
            && self.options.guide().most_weight(self.options.neighbours, self.cheapest) >= 1.0
    }

    /// Whether it is A* or Dijkstra's, with an estimate that is sure to be consistent.
    #[inline]
    pub(super) fn is_consistent(&self) -> bool {
        let is_by_cost = matches!(self.options.algorithm, Algorithm::AStar | Algorithm::Dijkstra);
        is_by_cost && self.options.weight == 1.0 && self.has_lower_bound()
    }

    /// A quick form of [`Self::rating`] for plain octile A*, which nearly every search is.
    #[inline]
    pub(super) fn octile_rating(self) -> Option<impl Fn(Route) -> Rating> {
        let is_octile = matches!(self.options.guide(), Heuristic::Octile | Heuristic::Auto);
        let is_plain = self.cheapest == 1.0 && self.known.is_none() && !self.options.partial_paths;
        let rate = move |Route { place: cell, cost }| Rating::of(cost, Cost::between(cell, self.to));
        (is_octile && is_plain && self.is_consistent()).then_some(rate)
    }

    /// A quick form of [`Self::rating`] for any search that [is consistent](Self::is_consistent).
    #[inline]
    pub(super) fn consistent_rating(self) -> impl Fn(Route) -> Rating {
        let named = self.named_estimate();
        move |Route { place: cell, cost }| {
            let known = self.known.map_or(Cost::ZERO, |known| known(cell));
            Rating::of(cost, named(cell).max(known))
        }
    }

    /// The named heuristic's estimate, before the weight.
    #[inline]
    fn named_estimate(self) -> impl Fn(Cell) -> Cost {
        let heuristic = self.options.metric();
        let stride = Stride::at(self.assumed_price());
        move |cell| Cost(heuristic.estimate(cell.gap(self.to), stride))
    }

    /// The estimate that orders the open set.
    #[inline]
    pub(super) fn weighted_estimate(self) -> impl Fn(Cell) -> Priority {
        let heuristic = self.options.metric();
        let custom = self.custom();
        let weight = self.options.weight.clamp(0.0, Options::MAX_WEIGHT);
        let price = weight * self.assumed_price();
        // Rounded as the cheapest ground's steps are, an estimate that is exact there keeps its ties.
        let is_in_whole_costs = price == self.cheapest;
        let stride = if is_in_whole_costs {
            Stride::at(price)
        } else {
            Stride::PLAIN.map(|step| ((step * Priority::PARTS) as f64 * price + 0.5) as u64)
        };
        move |cell| {
            let (dx, dy) = cell.gap(self.to);
            let estimate = match custom {
                Some(custom) => Priority::of_formula(weight * custom(dx, dy), dx, dy),
                None if is_in_whole_costs => Cost(heuristic.estimate((dx, dy), stride)).into(),
                None => Priority(heuristic.estimate((dx, dy), stride).into()),
            };
            match self.known {
                Some(known) => estimate.max(Priority::weighted(known(cell), weight)),
                None => estimate,
            }
        }
    }

    /// Serves any options.
    #[inline]
    pub(super) fn rating(self) -> impl Fn(Route) -> Rating {
        let Options { algorithm, depth_limit, partial_paths, .. } = *self.options;
        // A partial path is wanted even where the goal is known to be out of range.
        let prunes = depth_limit.is_some() && !partial_paths && self.has_lower_bound();
        let named = self.named_estimate();
        let weighted = self.weighted_estimate();
        move |Route { place: cell, cost }| Rating {
            f: match algorithm {
                Algorithm::AStar | Algorithm::Dijkstra | Algorithm::Theta => weighted(cell) + cost.into(),
                Algorithm::Greedy => weighted(cell),
                Algorithm::BreadthFirst | Algorithm::DepthFirst => Priority::ZERO,
            },
            at_least: if prunes { named(cell) } else { Cost::ZERO },
        }
    }
}
