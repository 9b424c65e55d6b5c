//! The A* loop: the only one of ours. Animals, the lab, jump point search, Theta* and tours all run it.

use super::estimate::Rating;
use super::open_set::{OpenSet, Route};
use super::priority::Priority;
use super::query::Query;
use super::{Cost, GoalSet, NoPath};
use crate::grid::Cell;

/// The expansions in one part of a search that has a [`Bookmark`]: a few milliseconds' work at most. The tests' small
/// maps must have several parts too.
pub(super) const PART: u32 = if cfg!(test) { 7 } else { 2048 };

/// The goal that a search reached, and the nodes that it expanded either way.
pub(super) type Ending<P = Cell> = (Result<P, NoPath>, u32);

/// What a node stands for: a cell or, in a tour, a cell and the goals that are left.
pub(super) trait Place: Copy + Ord {
    fn cell(self) -> Cell;

    fn left(self) -> GoalSet {
        GoalSet::NONE
    }

    /// What tells it from the search's other places, if its cell does not.
    fn number(self) -> Option<u32> {
        None
    }
}

impl Place for Cell {
    fn cell(self) -> Cell {
        self
    }
}

/// What is searched. It keeps the best route to each place.
pub(super) trait Graph {
    type Place: Place;

    /// Opens the start.
    fn start(&mut self) -> Self::Place;

    /// Closes the end of a route, unless another route has overtaken it.
    fn close(&mut self, route: Route<Self::Place>) -> bool;

    fn is_goal(&self, place: Self::Place) -> bool;

    /// Offers each route on from this one that beats what is known, with its parent. It opens those for which
    /// `offer` returns true.
    fn spread(
        &mut self,
        route: Route<Self::Place>,
        offer: impl FnMut(Route<Self::Place>, Self::Place) -> bool,
    );
}

/// Watches a search. The unit type watches nothing, and costs nothing.
pub(super) trait Observer<P = Cell> {
    fn opened(&mut self, _route: Route<P>, _parent: P, _f: Priority) {}
    fn expanded(&mut self, _route: Route<P>) {}

    /// With one, the search goes in parts.
    fn bookmark(&mut self) -> Option<&mut Bookmark> {
        None
    }

    fn is_resuming(&mut self) -> bool {
        self.bookmark().is_some_and(|bookmark| bookmark.is_paused())
    }
}

/// Makes a search stop after each [`PART`], with an ending that means nothing. The same query to the same
/// searcher then goes on from there.
#[derive(Default)]
pub(super) struct Bookmark {
    /// The nodes expanded, and why it would fail if the open set ran out.
    paused: Option<(u32, NoPath)>,
}

impl Bookmark {
    pub fn is_paused(&self) -> bool {
        self.paused.is_some()
    }
}

impl<P> Observer<P> for () {}

impl<P: Copy, A: Observer<P> + ?Sized, B: Observer<P> + ?Sized> Observer<P> for (&mut A, &mut B) {
    fn opened(&mut self, route: Route<P>, parent: P, f: Priority) {
        self.0.opened(route, parent, f);
        self.1.opened(route, parent, f);
    }

    fn expanded(&mut self, route: Route<P>) {
        self.0.expanded(route);
        self.1.expanded(route);
    }

    fn bookmark(&mut self) -> Option<&mut Bookmark> {
        self.1.bookmark()
    }
}

impl<P> Observer<P> for Bookmark {
    fn bookmark(&mut self) -> Option<&mut Bookmark> {
        Some(self)
    }
}

/// Searches until it expands a goal, within the limits of `query`.
#[inline(never)]
pub(super) fn search<P: Place>(
    query: Query,
    mut graph: impl Graph<Place = P>,
    rate: impl Fn(Route<P>) -> Rating,
    open: &mut impl OpenSet<P>,
    observer: &mut impl Observer<P>,
) -> Ending<P> {
    let highest_cost = query.highest_cost();
    let budget = query.budget();
    let paused = observer.bookmark().and_then(|bookmark| bookmark.paused.take());
    if paused.is_none() {
        let start = Route { place: graph.start(), cost: Cost::ZERO };
        let first_f = rate(start).f;
        open.begin(first_f);
        open.push(first_f, start);
        observer.opened(start, start.place, first_f);
    }

    let (mut expanded, mut dead_end) = paused.unwrap_or((0, NoPath::WalledOff));
    while let Some(route) = open.pop() {
        if !graph.close(route) {
            continue;
        }
        if expanded == budget {
            return (Err(NoPath::Budget), expanded);
        }
        expanded += 1;
        observer.expanded(route);
        if graph.is_goal(route.place) {
            return (Ok(route.place), expanded);
        }
        graph.spread(route, |next, parent| {
            let Rating { f, at_least } = rate(next);
            if next.cost + at_least > highest_cost {
                dead_end = NoPath::DepthLimit;
                return false;
            }
            open.push(f, next);
            observer.opened(next, parent, f);
            true
        });
        if expanded.is_multiple_of(PART)
            && let Some(bookmark) = observer.bookmark()
        {
            bookmark.paused = Some((expanded, dead_end));
            break;
        }
    }
    (Err(dead_end), expanded)
}
