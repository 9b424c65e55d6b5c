//! A recording of one search, from which its state at any moment can be read.
//!
//! Nothing is replayed: each cell notes when it was opened and closed. So going back is as quick as
//! going forwards, and gives the same picture.

use super::astar::Observer;
use super::open_set::Route;
use super::searcher::{Custom, Query};
use super::{Algorithm, Cost, Options, Outcome, Searcher, Ties, cost};
use crate::grid::{Cell, Region, Size, Terrain};

const NEVER: u32 = u32::MAX;

/// A point in a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    /// Nodes taken from the open set.
    pub taken: u32,
    /// Those of them whose neighbours have been opened: as many, or one fewer.
    pub spread: u32,
}

impl Moment {
    pub const END: Self = Self::after(NEVER - 1);

    pub const fn after(expansions: u32) -> Self {
        Self { taken: expansions, spread: expansions }
    }
}

/// A cell as the search knew it. Distances are in cells, and `h` is weighted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Node {
    pub cell: Cell,
    /// The start is its own parent.
    pub parent: Cell,
    pub g: f64,
    pub h: f64,
    pub f: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Unseen,
    Open,
    /// With the number of its expansion, from 1.
    Closed(u32),
}

/// One route put into the open set.
struct Opening {
    route: Route,
    parent: Cell,
    f: u64,
    /// Expansions so far.
    time: u32,
    /// The route to the same cell that this one beat.
    earlier: u32,
}

#[derive(Clone, Copy)]
struct Record {
    opened: u32,
    closed: u32,
    /// Its last opening.
    latest: u32,
}

#[derive(Default)]
struct Recorder {
    openings: Vec<Opening>,
    expanded: Vec<Cell>,
}

impl Observer for Recorder {
    fn opened(&mut self, route: Route, parent: Cell, f: u64) {
        self.openings.push(Opening { route, parent, f, time: self.expanded.len() as u32, earlier: NEVER });
    }

    fn expanded(&mut self, route: Route) {
        self.expanded.push(route.cell);
    }
}

pub struct Trace {
    pub outcome: Outcome,
    pub path: Vec<Cell>,
    /// What the path costs on the ground, even if the search ignored that.
    pub cost: f64,
    pub largest_open_set: u32,
    openings: Vec<Opening>,
    expanded: Vec<Cell>,
    /// For the smallest rectangle round all that was opened.
    region: Region,
    records: Vec<Record>,
    ties: Ties,
    is_greedy: bool,
    fineness: u32,
}

impl Trace {
    pub fn record(
        terrain: &Terrain,
        from: Cell,
        to: Cell,
        options: &Options,
        custom: Option<Custom>,
    ) -> Self {
        let (mut searcher, mut recorder) = (Searcher::default(), Recorder::default());
        let query = Query::new(terrain, [from, to], options, custom);
        let outcome = searcher.observe(query, &mut recorder);
        let Recorder { mut openings, expanded } = recorder;

        let region = Region::enclosing(openings.iter().map(|opening| opening.route.cell));
        let mut records = vec![Record { opened: NEVER, closed: NEVER, latest: NEVER }; region.size.area()];
        let (mut seen, mut largest_open_set) = (0, 0);
        for (number, opening) in (0..).zip(&mut openings) {
            let record = &mut records[region.index(opening.route.cell)];
            opening.earlier = std::mem::replace(&mut record.latest, number);
            record.opened = record.opened.min(opening.time);
            seen += u32::from(opening.earlier == NEVER);
            largest_open_set = largest_open_set.max(seen - opening.time);
        }
        (1..).zip(&expanded).for_each(|(number, &cell)| records[region.index(cell)].closed = number);
        let (path, is_greedy) = (searcher.path().to_vec(), options.algorithm == Algorithm::Greedy);
        Self {
            outcome,
            cost: options.ground_costs.of_path(terrain, &path),
            path,
            largest_open_set,
            openings,
            expanded,
            region,
            records,
            ties: options.ties,
            is_greedy,
            fineness: query.fineness(),
        }
    }

    /// Whether the engine showed its steps.
    pub fn has_steps(&self) -> bool {
        !self.openings.is_empty()
    }

    pub fn status(&self, cell: Cell, moment: Moment) -> Status {
        match self.record_of(cell) {
            Some(record) if record.closed <= moment.taken => Status::Closed(record.closed),
            Some(record) if record.opened <= moment.spread => Status::Open,
            _ => Status::Unseen,
        }
    }

    /// The best route to `cell` that was known at `moment`.
    pub fn node(&self, cell: Cell, moment: Moment) -> Option<Node> {
        self.opening(cell, moment).map(|number| self.node_of(&self.openings[number]))
    }

    /// The node last taken from the open set.
    pub fn current(&self, moment: Moment) -> Option<Node> {
        self.node(*self.expanded.get((moment.taken as usize).checked_sub(1)?)?, moment)
    }

    /// Each node as it was expanded, in order.
    pub fn expansions(&self) -> impl Iterator<Item = Node> {
        self.expanded.iter().filter_map(|&cell| self.node(cell, Moment::END))
    }

    /// The first `most` nodes of the open set, in the order in which they would be taken.
    pub fn open_set(&self, moment: Moment, most: usize) -> Vec<Node> {
        let so_far = &self.openings[..self.openings.partition_point(|opening| opening.time <= moment.spread)];
        let is_live = |&(number, opening): &(usize, &Opening)| {
            self.status(opening.route.cell, moment) == Status::Open
                && self.opening(opening.route.cell, moment) == Some(number)
        };
        let mut live: Vec<_> = so_far.iter().enumerate().filter(is_live).collect();
        live.sort_unstable_by_key(|&(number, opening)| {
            (opening.f, self.ties.rank(number as u32, opening.route.cost))
        });
        live.into_iter().take(most).map(|(_, opening)| self.node_of(opening)).collect()
    }

    fn record_of(&self, cell: Cell) -> Option<Record> {
        self.region.contains(cell).then(|| self.records[self.region.index(cell)])
    }

    fn opening(&self, cell: Cell, moment: Moment) -> Option<usize> {
        let numbers = std::iter::successors(Some(self.record_of(cell)?.latest as usize), |&each| {
            Some(self.openings.get(each)?.earlier as usize)
        });
        numbers
            .take_while(|&each| each < self.openings.len())
            .find(|&each| self.openings[each].time <= moment.spread)
    }

    fn node_of(&self, &Opening { route, parent, f, .. }: &Opening) -> Node {
        let g = u64::from(route.cost.0);
        let [g, h, f] = [g, if self.is_greedy { f } else { f - g }, f]
            .map(|units| cost::cells(units) / f64::from(self.fineness));
        Node { cell: route.cell, parent, g, h, f }
    }
}

/// The true cost from every cell to one goal.
pub struct Distances {
    size: Size,
    costs: Vec<Cost>,
    fineness: u32,
}

impl Observer for Distances {
    fn expanded(&mut self, Route { cell, cost }: Route) {
        self.costs[self.size.index(cell)] = cost;
    }
}

impl Distances {
    /// By the moves and the ground's costs of `options`.
    pub fn to(goal: Cell, terrain: &Terrain, options: &Options) -> Self {
        // Dijkstra from the goal to a cell that it can never reach expands every one that it can.
        let options = &Options { algorithm: Algorithm::Dijkstra, ..options.exact() };
        let query = Query::new(terrain, [goal, Cell::new(Size::MAX_SIDE, Size::MAX_SIDE)], options, None);
        let size = terrain.size();
        let mut distances = Self { size, costs: vec![Cost(NEVER); size.area()], fineness: query.fineness() };
        if terrain.is_open(goal) {
            Searcher::default().run_ours(query, &mut distances).0.ok();
        }
        distances
    }

    /// In cells, if the goal can be reached.
    pub fn from(&self, cell: Cell) -> Option<f64> {
        Some(self.costs[self.size.index(cell)].0)
            .filter(|&cost| cost != NEVER)
            .map(|cost| cost::cells(cost.into()) / f64::from(self.fineness))
    }
}
