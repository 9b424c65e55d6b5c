//! The way in: checks a query, and hands it to the right engine.

use super::astar::{Observer, Rating};
use super::ground_costs::FINER;
use super::jumps::Jumps;
use super::moves::{CostlySteps, Moves, Steps};
use super::nodes::Nodes;
use super::open_set::{Buckets, Heap};
use super::partial::Nearest;
use super::{
    Algorithm, Cost, Engine, Heuristic, NoPath, Options, Outcome, StepCosts, Ties, astar, cost, referee,
};
use crate::grid::{Cell, Direction, Terrain};

/// A heuristic of the caller's own: cells left, from the columns and the rows left.
pub(crate) type Custom<'a> = &'a dyn Fn(u32, u32) -> f64;

#[derive(Clone, Copy)]
pub(super) struct Query<'a> {
    pub terrain: &'a Terrain,
    pub from: Cell,
    pub to: Cell,
    pub options: &'a Options,
    /// In place of the options' heuristic.
    pub custom: Option<Custom<'a>>,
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
        Self { terrain, from, to, options, custom, is_costly: options.planned_costs().matter_on(terrain) }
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

    /// What a step costs, on ground that may be costly.
    #[inline]
    pub fn step_cost(self, costs: &StepCosts, from: Cell, step: Direction) -> Cost {
        Cost(costs.scale(Cost::of_step(step).0 * self.fineness(), self.terrain, from, step))
    }

    /// The estimate times the weight, which is in fixed point.
    pub fn weighted_estimate(self) -> impl Fn(u32, u32) -> u64 {
        let weight = (self.options.weight.clamp(0.0, Options::MAX_WEIGHT) * 65_536.0) as u64
            * u64::from(self.fineness());
        let (heuristic, custom) = (self.options.guide(), self.custom());
        move |dx, dy| {
            let estimate = custom.map_or_else(
                || heuristic.estimate(dx, dy),
                |custom| Cost::of_estimate(custom(dx, dy), dx, dy),
            );
            (u64::from(estimate.0) * weight) >> 16
        }
    }

    fn custom(self) -> Option<Custom<'a>> {
        self.custom.filter(|_| self.options.algorithm != Algorithm::Dijkstra)
    }

    /// Whether the path is within the depth limit, at the costs that the search goes by.
    fn allows(self, path: &[Cell], length: f64) -> bool {
        let cost =
            if self.is_costly { self.options.planned_costs().of_path(self.terrain, path) } else { length };
        cost <= self.options.longest_length()
    }

    fn check(self) -> Result<(), NoPath> {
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

/// Runs searches. It keeps its arrays between them, so once warm our engines allocate nothing.
///
/// ```
/// # use ecosphere_search::grid::{Cell, Terrain};
/// # use ecosphere_search::search::{Options, Searcher};
/// let terrain = Terrain::from_rows("....\n.@@.\n....")?;
/// let mut searcher = Searcher::default();
/// let outcome = searcher.find(&terrain, Cell::new(0, 1), Cell::new(3, 1), &Options::default());
/// assert_eq!(outcome.length, Ok(5.0));
/// assert_eq!(searcher.path().len(), 6);
/// # Ok::<(), ecosphere_search::grid::MapError>(())
/// ```
#[derive(Default)]
pub struct Searcher {
    nodes: Nodes,
    buckets: Buckets,
    heap: Heap,
    jumps: Jumps,
    path: Vec<Cell>,
}

impl Searcher {
    /// Looks for a path from `from` to `to`.
    pub fn find(&mut self, terrain: &Terrain, from: Cell, to: Cell, options: &Options) -> Outcome {
        self.observe(Query::new(terrain, [from, to], options, None), &mut ())
    }

    /// Like [`Self::find`], with a heuristic of one's own in place of the options'. It is given the
    /// columns and the rows left to the goal, and returns cells.
    ///
    /// This one never overestimates, so its path is as short as octile's, but it is further from the
    /// truth and does more work.
    ///
    /// ```
    /// # use ecosphere_search::grid::{Cell, Ground, Size, Terrain};
    /// # use ecosphere_search::search::{Options, Searcher};
    /// let field = Terrain::from_fn(Size::new(40, 40), |_| Ground::Open);
    /// let (from, to, options) = (Cell::new(2, 2), Cell::new(30, 20), Options::default());
    /// let mut searcher = Searcher::default();
    /// let mine = searcher.find_with(&field, from, to, &options, |dx, dy| f64::from(dx + dy) / 2.0);
    /// let octile = searcher.find(&field, from, to, &options);
    /// assert_eq!(mine.length, octile.length);
    /// assert!(mine.expanded > octile.expanded);
    /// ```
    pub fn find_with(
        &mut self,
        terrain: &Terrain,
        from: Cell,
        to: Cell,
        options: &Options,
        heuristic: impl Fn(u32, u32) -> f64,
    ) -> Outcome {
        self.observe(Query::new(terrain, [from, to], options, Some(&heuristic)), &mut ())
    }

    /// The cells of the path last found, both ends included. Empty if the last search found none, unless
    /// it left a [partial one](Options::partial_paths).
    pub fn path(&self) -> &[Cell] {
        &self.path
    }

    /// The `pathfinding` engine shows the observer nothing.
    pub(super) fn observe(&mut self, query: Query, observer: &mut impl Observer) -> Outcome {
        self.path.clear();
        let (found, expanded) = match (query.check(), query.options.engine) {
            (Err(reason), _) => (Err(reason), 0),
            (Ok(()), Engine::Pathfinding) => referee::search(query, &mut self.path),
            (Ok(()), Engine::Grid | Engine::Jps) => self.run_ours(query, observer),
        };
        let within_limit = |&length: &f64| query.allows(&self.path, length);
        let length = found
            .and_then(|()| Some(cost::length(&self.path)).filter(within_limit).ok_or(NoPath::DepthLimit));
        if let Err(why) = length {
            self.keep_partial_path(query, why);
        }
        Outcome { length, expanded }
    }

    /// Keeps as much of the path as the options allow, unless that goes nowhere.
    fn keep_partial_path(&mut self, query: Query, why: NoPath) {
        let path = &mut self.path;
        let is_wanted = query.options.partial_paths && matches!(why, NoPath::DepthLimit | NoPath::Budget);
        let costs = path.windows(2).scan(0.0, |so_far, step| {
            *so_far += query.options.planned_costs().of_path(query.terrain, step);
            Some(*so_far)
        });
        let steps = costs.take_while(|&cost| is_wanted && cost <= query.options.longest_length()).count();
        path.truncate(if steps > 0 { steps + 1 } else { 0 });
    }

    /// Picks the fastest form of the loop that can serve the query. All give the same result.
    pub(super) fn run_ours(
        &mut self,
        query: Query,
        observer: &mut impl Observer,
    ) -> (Result<(), NoPath>, u32) {
        let Self { nodes, buckets, heap, jumps, path } = self;
        let Options { engine, algorithm, weight, neighbours, ties, partial_paths, .. } = *query.options;
        let heuristic = query.options.guide();
        let (is_costly, costs) = (query.is_costly, query.options.planned_costs());
        let is_lower_bound = query.custom().is_none()
            && heuristic.most_weight(neighbours) >= 1.0
            && (!is_costly || costs.lowest() == 1.0);
        let is_consistent = is_lower_bound && weight == 1.0 && algorithm != Algorithm::Greedy;
        heap.ties = ties;

        let plain = |cost: Cost, estimate: Cost| Rating { f: (cost + estimate).0.into(), at_least: estimate };
        let octile = |cost, dx, dy| plain(cost, Cost::octile(dx, dy));
        let weighted = query.weighted_estimate();
        let general = |cost: Cost, dx, dy| Rating {
            f: weighted(dx, dy) + if algorithm == Algorithm::Greedy { 0 } else { cost.0.into() },
            // A partial path is wanted even where the goal is known to be out of range.
            at_least: if is_lower_bound && !partial_paths {
                Cost(heuristic.estimate(dx, dy).0 * query.fineness())
            } else {
                Cost::ZERO
            },
        };
        let is_octile = is_consistent && heuristic == Heuristic::Octile;
        match engine {
            Engine::Jps if is_octile => astar::search(query, octile, (nodes, heap, jumps), observer, path),
            Engine::Jps => astar::search(query, general, (nodes, heap, jumps), observer, path),
            _ if is_costly || partial_paths => {
                let (mut steps, mut nearest) =
                    (CostlySteps(StepCosts::new(costs)), Nearest::new(query.from, query.to));
                let result = astar::search(
                    query,
                    general,
                    (nodes, heap, &mut steps),
                    &mut (&mut nearest, observer),
                    path,
                );
                if result.0.is_err() && partial_paths {
                    steps.retrace(Query { to: nearest.cell(), ..query }, nodes, path);
                }
                result
            }
            _ if !is_consistent || ties != Ties::Newest => {
                astar::search(query, general, (nodes, heap, &mut Steps), observer, path)
            }
            _ if is_octile => astar::search(query, octile, (nodes, buckets, &mut Steps), observer, path),
            _ => astar::search(
                query,
                |cost, dx, dy| plain(cost, heuristic.estimate(dx, dy)),
                (nodes, buckets, &mut Steps),
                observer,
                path,
            ),
        }
    }
}
