//! The way in: checks a query, and hands it to the right engine.

use super::any_angle::{self, Lines};
use super::astar::{Ending, Observer};
use super::buckets::Buckets;
use super::estimate::Rating;
use super::jumps::Jumps;
use super::moves::{Cells, CostlySteps, LabSteps, Moves, Steps};
use super::nodes::Nodes;
use super::open_set::{Heap, OpenSet, Route};
use super::partial::Nearest;
use super::query::Query;
use super::walker::Walker;
use super::{
    Algorithm, Corners, Engine, Gauge, NoPath, Options, Outcome, StepCosts, Ties, Walking, astar, cost,
    referee,
};
use crate::grid::{Areas, Cell, Surfaces, Terrain};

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
    pub(super) nodes: Nodes,
    buckets: Buckets,
    pub(super) heap: Heap,
    jumps: Jumps,
    /// For Theta*.
    parents: Vec<Route>,
    /// For partial paths.
    nearest: Option<Nearest>,
    pub(super) path: Vec<Cell>,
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
    /// let (from, to) = (Cell::new(2, 2), Cell::new(30, 20));
    /// let options = Options::default();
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
    /// it left a [partial one](Options::partial_paths). A path at any angle has only its ends and its turning points.
    pub fn path(&self) -> &[Cell] {
        &self.path
    }

    /// One search, or a walk in fog, whose path is all that was walked in its last trial.
    pub(crate) fn answer(
        &mut self,
        query: Query,
        walking: Option<Walking>,
        gauge: Option<&mut Gauge>,
    ) -> Outcome {
        match (walking, gauge) {
            (None, None) => self.observe(query, &mut ()),
            (None, Some(gauge)) => self.observe_any(query, gauge),
            (Some(walking), gauge) => {
                let mut walker = Walker::new(query, walking);
                let outcome = match gauge {
                    Some(gauge) => {
                        let outcome = walker.walk(self, gauge, &mut |_, _| {});
                        gauge.work.trials = walker.trial;
                        outcome
                    }
                    None => walker.walk(self, &mut (), &mut |_, _| {}),
                };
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
        let mut length =
            found.and_then(|_| Some(cost::length(&self.path)).filter(within_limit).ok_or(NoPath::DepthLimit));
        match length {
            Err(why) => self.keep_partial_path(query, why),
            Ok(_) if query.options.is_any_angle() => {
                length = Ok(any_angle::straighten(query, &mut self.path))
            }
            Ok(_) => {}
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

    /// Runs the loop with the simplest moves that serve the query.
    pub(super) fn run_ours(&mut self, query: Query, observer: &mut impl Observer) -> Ending {
        let options = query.options;
        if options.engine == Engine::Jps {
            let mut jumps = std::mem::take(&mut self.jumps);
            let ending = match query.octile_rating() {
                Some(rate) => self.run_on_heap(query, rate, &mut jumps, observer),
                None => self.run_on_heap(query, query.rating(), &mut jumps, observer),
            };
            self.jumps = jumps;
            ending
        } else if options.algorithm == Algorithm::Theta {
            self.run_theta(query, observer)
        } else if options.reopens
            || options.algorithm.goes_by_age()
            || options.corners == Corners::Cut
            || query.terrain.has_prices()
        {
            let mut steps = LabSteps(StepCosts::new(options.ground_costs));
            self.run_on_heap(query, query.rating(), &mut steps, observer)
        } else if query.is_costly() {
            self.run_in_steps(query, &mut CostlySteps::new(options.ground_costs), observer)
        } else {
            self.run_in_steps(query, &mut Steps, observer)
        }
    }

    /// Uses the buckets where they serve. The heap would give the same result, more slowly.
    #[inline]
    fn run_in_steps(&mut self, query: Query, steps: &mut impl Moves, observer: &mut impl Observer) -> Ending {
        let window = steps.begin(query);
        let is_in_order = query.is_consistent() && query.options.ties == Ties::Newest;
        if !is_in_order || query.options.partial_paths || !Buckets::suit(window.size, query.dearest) {
            return self.run_on_heap(query, query.rating(), steps, observer);
        }
        if !observer.is_resuming() {
            self.nodes.begin(window, query.dearest_route());
        }
        self.buckets.fit(query.dearest_step());
        let parts = (&mut self.nodes, &mut self.buckets, steps);
        match query.octile_rating() {
            Some(rate) => search_cells(query, rate, parts, observer, &mut self.path),
            None => search_cells(query, query.consistent_rating(), parts, observer, &mut self.path),
        }
    }

    #[cold]
    fn run_theta(&mut self, query: Query, observer: &mut impl Observer) -> Ending {
        self.heap.ties = query.options.tie_break();
        if !observer.is_resuming() {
            self.nodes.begin(query.terrain.size().whole(), query.dearest_route());
        }
        let lines = Lines::new(query, &mut self.nodes, &mut self.parents);
        let ending = astar::search(query, lines, query.rating(), &mut self.heap, observer);
        if ending.0.is_ok() {
            any_angle::retrace(query, &self.parents, &mut self.path);
        }
        ending
    }

    /// If it fails and a partial path is wanted, it writes the way to the node nearest the goal.
    fn run_on_heap(
        &mut self,
        query: Query,
        rate: impl Fn(Route) -> Rating,
        moves: &mut impl Moves,
        observer: &mut impl Observer,
    ) -> Ending {
        if !observer.is_resuming() {
            self.nodes.begin(moves.begin(query), query.dearest_route());
            self.heap.ties = query.options.tie_break();
            self.nearest = query.options.partial_paths.then(|| Nearest::new(query.from, query.to));
        }
        let parts = (&mut self.nodes, &mut self.heap, &mut *moves);
        let ending = search_cells(query, rate, parts, &mut (&mut self.nearest, observer), &mut self.path);
        if let (Err(_), Some(nearest)) = (ending.0, &self.nearest) {
            moves.retrace(Query { to: nearest.cell(), ..query }, &self.nodes, &mut self.path);
        }
        ending
    }
}

/// Searches for the query's goal, and writes the path.
#[inline(always)]
fn search_cells(
    query: Query,
    rate: impl Fn(Route) -> Rating,
    (nodes, open, moves): (&mut Nodes, &mut impl OpenSet, &mut impl Moves),
    observer: &mut impl Observer,
    path: &mut Vec<Cell>,
) -> Ending {
    let goal = query.to;
    let cells = Cells { query, nodes, moves, is_goal: move |cell| cell == goal };
    let ending = astar::search(query, cells, rate, open, observer);
    if ending.0.is_ok() {
        moves.retrace(query, nodes, path);
    }
    ending
}
