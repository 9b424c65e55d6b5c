//! A recording of one search, from which its state at any moment can be read.
//!
//! Nothing is replayed: each route notes when it was opened and closed. So going back is as quick as
//! going forwards, and gives the same picture.

use ecosphere_base::background::{at_once, pause};
use rustc_hash::FxHashMap;

use super::astar::{Bookmark, Observer, PART, Place};
use super::open_set::{Ranked, Route};
use super::priority::Priority;
use super::query::Query;
use super::tour::{State, Tour};
use super::walker::Walker;
use super::{Algorithm, Exploring, Gauge, GoalSet, Journey, Options, Outcome, Searcher, Ties, Walking, Work};
use crate::grid::{Areas, Cell, Region};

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
    /// Only a tour has any.
    pub left: GoalSet,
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
    /// Closed, after it had been reopened.
    ClosedAgain(u32),
}

/// One route put into the open set.
struct Opening {
    route: Route,
    left: GoalSet,
    /// The number of its state, in a tour. Otherwise it is [`NEVER`].
    state: u32,
    parent: Cell,
    f: Priority,
    /// Expansions so far.
    time: u32,
    /// The route to the same place that this one beat, and the time of the one that beat it.
    earlier: u32,
    beaten: u32,
    /// The number of the expansion that took it.
    closed: u32,
    /// Whether its place had been closed before.
    is_again: bool,
}

#[derive(Default)]
struct Recorder {
    openings: Vec<Opening>,
    /// Each cell, and the number of its state.
    expanded: Vec<(Cell, u32)>,
}

impl<P: Place> Observer<P> for Recorder {
    fn opened(&mut self, Route { place, cost }: Route<P>, parent: P, f: Priority) {
        self.openings.push(Opening {
            route: Route { place: place.cell(), cost },
            left: place.left(),
            state: place.number().unwrap_or(NEVER),
            parent: parent.cell(),
            f,
            time: self.expanded.len() as u32,
            earlier: NEVER,
            beaten: NEVER,
            closed: NEVER,
            is_again: false,
        });
    }

    fn expanded(&mut self, Route { place, .. }: Route<P>) {
        self.expanded.push((place.cell(), place.number().unwrap_or(NEVER)));
    }
}

/// When a cell was first opened, and when it was closed. A whole map of these is far quicker to read than its openings.
#[derive(Clone, Copy)]
struct Life {
    opened: u32,
    closed: u32,
}

/// The openings of one cell of a tour.
struct Comings {
    first: u32,
    /// In the order in which they were closed.
    closed: Vec<u32>,
}

pub struct Trace {
    pub outcome: Outcome,
    /// For a walker in fog, all that it walked in its last trial.
    pub path: Vec<Cell>,
    /// What the path costs on the ground, even if the search ignored that.
    pub cost: f64,
    pub work: Work,
    /// A walk in fog has this in place of steps.
    pub journey: Option<Journey>,
    openings: Vec<Opening>,
    /// The opening that each expansion took.
    expanded: Vec<u32>,
    /// The smallest rectangle round all that was opened, and each of its cells' last opening.
    region: Region,
    latest: Vec<u32>,
    /// For each of those cells. Empty unless each was closed only once, as outside a tour it usually is.
    lives: Vec<Life>,
    /// A tour has these in place of `latest`.
    comings: FxHashMap<Cell, Comings>,
    ties: Ties,
    algorithm: Algorithm,
}

/// One search, which is recorded a part at a time.
#[derive(Default)]
pub(crate) struct Recording {
    searcher: Searcher,
    recorder: Recorder,
    bookmark: Bookmark,
}

impl Recording {
    /// Does the next part. After the last, it returns a trace that has no steps yet.
    pub fn go_on(&mut self, query: Query) -> Option<Trace> {
        let outcome = self.searcher.observe_any(query, &mut (&mut self.recorder, &mut self.bookmark));
        (!self.bookmark.is_paused())
            .then(|| Trace::without_steps(query, outcome, self.searcher.path().to_vec()))
    }

    pub async fn into_steps_of(self, mut trace: Trace) -> Trace {
        trace.index(self.recorder).await;
        trace
    }
}

impl Trace {
    /// A greedy tour is many searches, and has no steps.
    pub(crate) fn of_tour(tour: Tour) -> Self {
        let mut searcher = Searcher::default();
        if tour.query.options.algorithm == Algorithm::Greedy {
            let mut gauge = Gauge::default();
            gauge.begin(tour.query.terrain.size().whole());
            let outcome = searcher.tour(tour, Some(&mut gauge));
            return Self { work: gauge.work, ..Self::without_steps(tour.query, outcome, searcher.path) };
        }
        let mut recorder = Recorder::default();
        let outcome = searcher.exact_tour(tour, &mut recorder);
        let mut trace = Self::without_steps(tour.query, outcome, searcher.path);
        at_once(trace.index(recorder));
        for (first, opening) in (0..).zip(&trace.openings) {
            trace.comings.entry(opening.route.place).or_insert(Comings { first, closed: Vec::new() });
        }
        for &taken in &trace.expanded {
            let cell = trace.openings[taken as usize].route.place;
            trace.comings.entry(cell).and_modify(|comings| comings.closed.push(taken));
        }
        trace
    }

    pub(crate) fn of_walk(query: Query, walking: Walking) -> Self {
        let most = match walking.exploring {
            Exploring::Lrta => Journey::MOST_REAL_TIME_STEPS,
            _ => Journey::MOST_EXPANSIONS,
        };
        let max_expansions = Some(query.options.budget().min(most));
        let query = Query { options: &Options { max_expansions, ..*query.options }, ..query };
        let mut walker = Walker::new(query, walking);
        let mut journey = Journey::default();
        let mut gauge = Gauge::default();
        gauge.begin(query.terrain.size().whole());
        let outcome =
            walker.walk(&mut Searcher::default(), &mut gauge, &mut |walker, deed| journey.note(walker, deed));
        Self {
            work: Work { trials: walker.trial, ..gauge.work },
            journey: Some(journey),
            ..Self::without_steps(query, outcome, walker.walked)
        }
    }

    fn without_steps(Query { terrain, options, .. }: Query, outcome: Outcome, path: Vec<Cell>) -> Self {
        Self {
            outcome,
            cost: options.cost_of(terrain, &path),
            path,
            work: Work::default(),
            journey: None,
            openings: Vec::new(),
            expanded: Vec::new(),
            region: Region::default(),
            latest: Vec::new(),
            lives: Vec::new(),
            comings: FxHashMap::default(),
            ties: options.tie_break(),
            algorithm: options.algorithm,
        }
    }

    /// Goes through the recording in order, to link each place's openings and to measure the work.
    async fn index(&mut self, Recorder { mut openings, expanded }: Recorder) {
        let region = Region::enclosing(openings.iter().map(|opening| opening.route.place));
        // Outside a tour, the cells are numbered as if they were states.
        let place_of = |cell, state| State {
            cell,
            left: GoalSet::NONE,
            number: if state == NEVER { region.index(cell) as u32 } else { state },
        };
        let states = openings.iter().map(|opening| opening.state.wrapping_add(1) as usize).max().unwrap_or(0);
        let mut latest = vec![NEVER; states.max(region.size.area())];
        let mut lives = vec![Life { opened: NEVER, closed: NEVER }; latest.len()];
        let mut number = 0;
        let mut gauge = Gauge::default();
        let mut current = openings.first().map_or(NEVER, |start| start.state);
        for time in 0..=expanded.len() as u32 {
            if time.is_multiple_of(PART) {
                pause().await;
            }
            while let Some(&Opening { route, state, parent, f, .. }) =
                openings.get(number).filter(|next| next.time == time)
            {
                let place = place_of(route.place, state);
                let earlier = std::mem::replace(&mut latest[place.number as usize], number as u32);
                if let Some(beaten) = openings.get_mut(earlier as usize) {
                    beaten.beaten = time;
                    openings[number].is_again = beaten.is_again || beaten.closed != NEVER;
                }
                openings[number].earlier = earlier;
                let life = &mut lives[place.number as usize];
                life.opened = life.opened.min(time);
                gauge.opened(Route { place, cost: route.cost }, place_of(parent, current), f);
                number += 1;
            }
            if let Some(&(cell, state)) = expanded.get(time as usize) {
                let place = place_of(cell, state);
                let taken = latest[place.number as usize];
                openings[taken as usize].closed = time + 1;
                lives[place.number as usize].closed = time + 1;
                gauge.expanded(Route { place, cost: openings[taken as usize].route.cost });
                self.expanded.push(taken);
                current = state;
            }
        }
        self.openings = openings;
        self.region = region;
        self.latest = latest;
        if states == 0 && gauge.work.reopened == 0 {
            self.lives = lives;
        }
        self.work = gauge.work;
    }

    /// Whether the engine showed its steps.
    pub fn has_steps(&self) -> bool {
        !self.openings.is_empty()
    }

    #[inline]
    pub fn status(&self, cell: Cell, moment: Moment) -> Status {
        if self.lives.is_empty() || !self.region.contains(cell) {
            return self.status_by_openings(cell, moment);
        }
        match self.lives[self.region.index(cell)] {
            Life { opened, .. } if opened > moment.spread => Status::Unseen,
            Life { closed, .. } if closed > moment.taken => Status::Open,
            Life { closed, .. } => Status::Closed(closed),
        }
    }

    pub(super) fn status_by_openings(&self, cell: Cell, moment: Moment) -> Status {
        match self.opening(cell, moment).map(|number| &self.openings[number]) {
            Some(opening) if opening.closed > moment.taken => Status::Open,
            Some(opening) if opening.is_again => Status::ClosedAgain(opening.closed),
            Some(opening) => Status::Closed(opening.closed),
            None => Status::Unseen,
        }
    }

    /// The best route to `cell` that was known at `moment`.
    pub fn node(&self, cell: Cell, moment: Moment) -> Option<Node> {
        self.opening(cell, moment).map(|number| self.node_of(&self.openings[number]))
    }

    /// The node last taken from the open set.
    pub fn current(&self, moment: Moment) -> Option<Node> {
        let taken = *self.expanded.get((moment.taken as usize).checked_sub(1)?)?;
        Some(self.node_of(&self.openings[taken as usize]))
    }

    /// Each node as it was expanded, in order.
    pub fn expansions(&self) -> impl Iterator<Item = Node> {
        self.expanded.iter().map(|&taken| self.node_of(&self.openings[taken as usize]))
    }

    /// The first `most` nodes of the open set, in the order in which they would be taken.
    pub fn open_set(&self, moment: Moment, most: usize) -> Vec<Node> {
        let so_far = &self.openings[..self.openings.partition_point(|opening| opening.time <= moment.spread)];
        let is_live = |(_, opening): &(usize, &Opening)| {
            opening.closed > moment.taken && opening.beaten > moment.spread
        };
        let mut live: Vec<_> = so_far.iter().enumerate().filter(is_live).collect();
        let rank = |&(number, opening): &(usize, &Opening)| {
            Ranked::new(opening.f, opening.route, self.ties, number as u32)
        };
        if live.len() > most {
            live.select_nth_unstable_by_key(most, rank);
            live.truncate(most);
        }
        live.sort_unstable_by_key(rank);
        live.into_iter().map(|(_, opening)| self.node_of(opening)).collect()
    }

    /// What the latest expansion opened, once it has.
    pub fn just_opened(&self, moment: Moment) -> impl Iterator<Item = Node> {
        let later = &self.openings[self.openings.partition_point(|opening| opening.time < moment.spread)..];
        later
            .iter()
            .take_while(move |opening| opening.time == moment.spread)
            .map(|opening| self.node_of(opening))
    }

    /// The best route to the current node, from there back to the start.
    pub fn way_back(&self, moment: Moment) -> Vec<Cell> {
        let taken_by = |expansion: u32| {
            Some(&self.openings[*self.expanded.get(expansion.checked_sub(1)? as usize)? as usize])
        };
        let parent_of = |opening: &&Opening| match opening.state {
            NEVER if opening.time > 0 => Some(&self.openings[self.opening(opening.parent, moment)?]),
            _ => taken_by(opening.time),
        };
        std::iter::successors(taken_by(moment.taken), parent_of).map(|opening| opening.route.place).collect()
    }

    /// How often a tour has closed a cell, each time with other goals left.
    pub fn closings(&self, cell: Cell, moment: Moment) -> usize {
        let is_closed = |&number: &u32| self.openings[number as usize].closed <= moment.taken;
        self.comings.get(&cell).map_or(0, |comings| comings.closed.partition_point(is_closed))
    }

    /// In a tour, it is the state that was last closed there or, before any was, the first to be opened.
    fn opening(&self, cell: Cell, moment: Moment) -> Option<usize> {
        if !self.comings.is_empty() {
            let comings = self.comings.get(&cell)?;
            let number =
                *comings.closed[..self.closings(cell, moment)].last().unwrap_or(&comings.first) as usize;
            return (self.openings[number].time <= moment.spread).then_some(number);
        }
        let latest = self.region.contains(cell).then(|| self.latest[self.region.index(cell)] as usize);
        let numbers = std::iter::successors(latest, |&each| Some(self.openings.get(each)?.earlier as usize));
        numbers
            .take_while(|&each| each < self.openings.len())
            .find(|&each| self.openings[each].time <= moment.spread)
    }

    fn node_of(&self, &Opening { route, left, parent, f, .. }: &Opening) -> Node {
        let g = Priority::from(route.cost);
        let units = match self.algorithm {
            Algorithm::Greedy => [g, f, f],
            Algorithm::BreadthFirst | Algorithm::DepthFirst => [g, Priority::ZERO, g],
            Algorithm::AStar | Algorithm::Dijkstra | Algorithm::Theta => [g, f - g, f],
        };
        let [g, h, f] = units.map(Priority::cells);
        Node { cell: route.place, left, parent, g, h, f }
    }
}
