//! A recording of one search, from which its state at any moment can be read.
//!
//! Nothing is replayed: each route notes when it was opened and closed. So going back is as quick as
//! going forwards, and gives the same picture.

mod recording;

use rustc_hash::FxHashMap;

pub(crate) use self::recording::Recording;
use super::open_set::{Ranked, Route};
use super::priority::Priority;
use super::{Algorithm, GoalSet, Journey, Outcome, Ties, Work};
use crate::grid::{Cell, Region};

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

impl Trace {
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
