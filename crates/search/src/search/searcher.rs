//! The way in: checks a query, and hands it to the right engine.

use super::astar::{Observer, Rating};
use super::ground_costs::FINER;
use super::jumps::Jumps;
use super::moves::{CostlySteps, LabSteps, Moves, Steps};
use super::nodes::Nodes;
use super::open_set::{Buckets, Heap, LightHeap, Route};
use super::partial::Nearest;
use super::query::Query;
use super::walker::Walker;
use super::{
    Algorithm, Cost, Engine, Exploring, Gauge, Heuristic, NoPath, Options, Outcome, StepCosts, Ties, astar,
    cost, referee,
};
use crate::grid::{Cell, Terrain};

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
    light_heap: LightHeap,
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

    /// One search, or a walk in fog, whose path is all that was walked.
    pub(crate) fn answer(
        &mut self,
        query: Query,
        exploring: Option<Exploring>,
        gauge: Option<&mut Gauge>,
    ) -> Outcome {
        match (exploring, gauge) {
            (None, None) => self.observe(query, &mut ()),
            (None, Some(gauge)) => self.observe_any(query, gauge),
            (Some(exploring), gauge) => {
                let (mut walker, nobody) = (Walker::new(query, exploring), &mut ());
                let outcome = walker.walk(self, gauge.map_or(nobody as _, |gauge| gauge as _), |_, _| {});
                self.path = if outcome.length.is_ok() { walker.walked } else { Vec::new() };
                outcome
            }
        }
    }

    /// Every observer that need not be fast shares this one copy of the loops.
    pub(super) fn observe_any(&mut self, query: Query, observer: &mut dyn Observer) -> Outcome {
        self.observe(query, &mut (&mut (), observer))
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
            *so_far += query.planned_cost(step);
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
        let Self { nodes, buckets, heap, light_heap, jumps, path } = self;
        let Options { engine, algorithm, weight, neighbours, ties, partial_paths, reopens, .. } =
            *query.options;
        let (heuristic, to, is_costly) = (query.options.guide(), query.to, query.is_costly);
        let is_lower_bound = query.custom().is_none()
            && heuristic.most_weight(neighbours) >= 1.0
            && query.has_no_cheap_ground();
        let is_consistent = is_lower_bound && weight == 1.0 && algorithm != Algorithm::Greedy;
        let suits_buckets = is_consistent && ties == Ties::Newest && !is_costly && !partial_paths;
        heap.ties = query.options.tie_break();

        let plain = |cost: Cost, estimate: Cost| Rating { f: (cost + estimate).0.into(), at_least: estimate };
        let octile = |Route { cell, cost }| plain(cost, Cost::between(cell, to));
        let named = |cell: Cell| heuristic.estimate(cell.gap(to).0, cell.gap(to).1);
        let weighted = query.weighted_estimate();
        let so_far = |cost: Cost| if algorithm == Algorithm::Greedy { 0 } else { u64::from(cost.0) };
        let general = |Route { cell, cost }| Rating {
            f: weighted(cell.gap(to).0, cell.gap(to).1) + so_far(cost),
            // A partial path is wanted even where the goal is known to be out of range.
            at_least: if is_lower_bound && !partial_paths {
                Cost(named(cell).0 * query.fineness())
            } else {
                Cost::ZERO
            },
        };
        let is_usual =
            is_consistent && heuristic == Heuristic::Octile && ties == Ties::Newest && !partial_paths;
        let needs_lab_steps = reopens || algorithm.goes_by_age() || query.terrain.has_prices();
        let step_costs = || StepCosts::new(query.options.planned_costs());
        match (engine, query.known) {
            (Engine::Jps, _) if is_usual => {
                astar::search(query, octile, (nodes, light_heap, jumps), observer, path)
            }
            (Engine::Jps, _) => astar::search(query, general, (nodes, heap, jumps), observer, path),
            (_, Some(known)) if suits_buckets && !needs_lab_steps => {
                let informed = |Route { cell, cost }| plain(cost, named(cell).max(known(cell)));
                astar::search(query, informed, (nodes, buckets, &mut Steps), observer, path)
            }
            (_, known) if known.is_some() || needs_lab_steps => {
                let weight = query.weight();
                let any = |route @ Route { cell, cost }| {
                    let informed =
                        known.map_or(0, |known| ((u64::from(known(cell).0) * weight) >> 16) + so_far(cost));
                    let Rating { f, at_least } = general(route);
                    Rating { f: if algorithm.goes_by_age() { 0 } else { f.max(informed) }, at_least }
                };
                search_or_get_near(query, any, (nodes, heap, &mut LabSteps(step_costs())), observer, path)
            }
            _ if is_costly && is_usual => {
                let rate = |Route { cell, cost }| plain(cost, Cost(Cost::between(cell, to).0 * FINER));
                astar::search(
                    query,
                    rate,
                    (nodes, light_heap, &mut CostlySteps(step_costs())),
                    observer,
                    path,
                )
            }
            _ if is_costly || partial_paths => search_or_get_near(
                query,
                general,
                (nodes, heap, &mut CostlySteps(step_costs())),
                observer,
                path,
            ),
            _ if !suits_buckets => astar::search(query, general, (nodes, heap, &mut Steps), observer, path),
            _ if is_usual => astar::search(query, octile, (nodes, buckets, &mut Steps), observer, path),
            _ => {
                let rate = |Route { cell, cost }| plain(cost, named(cell));
                astar::search(query, rate, (nodes, buckets, &mut Steps), observer, path)
            }
        }
    }
}

/// A search that, if it fails and a partial path is wanted, writes the way to the node nearest the goal.
fn search_or_get_near(
    query: Query,
    rate: impl Fn(Route) -> Rating,
    (nodes, heap, steps): (&mut Nodes, &mut Heap, &mut impl Moves),
    observer: &mut impl Observer,
    path: &mut Vec<Cell>,
) -> (Result<(), NoPath>, u32) {
    let mut nearest = Nearest::new(query.from, query.to);
    let result = astar::search(query, rate, (nodes, heap, steps), &mut (&mut nearest, observer), path);
    if result.0.is_err() && query.options.partial_paths {
        steps.retrace(Query { to: nearest.cell(), ..query }, nodes, path);
    }
    result
}
