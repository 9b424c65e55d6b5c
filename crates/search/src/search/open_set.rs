//! The open set, which gives the lowest `f` first, and by default the newest among equals. The heap here
//! serves any search. The ring of buckets is quicker, and gives the same order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::priority::Priority;
use super::{Cost, Ties};
use crate::grid::Cell;

/// A route waiting to be expanded.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Route<P = Cell> {
    pub place: P,
    pub cost: Cost,
}

pub(super) trait OpenSet<P = Cell> {
    /// Empties the set, for a search whose first route has this `f`.
    fn begin(&mut self, f: Priority);
    fn push(&mut self, f: Priority, route: Route<P>);
    fn pop(&mut self) -> Option<Route<P>>;
}

/// Serves any heuristic and any way of breaking ties.
pub(super) struct Heap<P = Cell> {
    pub ties: Ties,
    routes: BinaryHeap<Reverse<Ranked<P>>>,
    /// The best since the last pop. It is often the next to go, and then never enters the heap.
    favourite: Option<Reverse<Ranked<P>>>,
    pushes: u32,
}

impl<P: Ord> Default for Heap<P> {
    fn default() -> Self {
        Self { ties: Ties::Newest, routes: BinaryHeap::new(), favourite: None, pushes: 0 }
    }
}

/// A route and its place in the order. The lowest goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ranked<P = Cell> {
    /// `f` and the tie-break in one number, which compares without a branch.
    rank: u128,
    age: u32,
    place: P,
    cost: Cost,
}

impl<P> Ranked<P> {
    /// `number` counts the routes added before it.
    #[inline(always)]
    pub fn new(f: Priority, Route { place, cost }: Route<P>, ties: Ties, number: u32) -> Self {
        // The bits of a positive float are in the order of its value.
        let g = || (cost.0 as f32).to_bits();
        let tie_break = match ties {
            Ties::Newest => !number,
            Ties::Oldest => number,
            Ties::HighestG => !g(),
            Ties::LowestG => g(),
        };
        Self { rank: f.0 << 32 | u128::from(tie_break), age: !number, place, cost }
    }
}

impl<P: Ord> OpenSet<P> for Heap<P> {
    fn begin(&mut self, _: Priority) {
        self.routes.clear();
        self.favourite = None;
        self.pushes = 0;
    }

    #[inline]
    fn push(&mut self, f: Priority, route: Route<P>) {
        let new = Reverse(Ranked::new(f, route, self.ties, self.pushes));
        self.pushes += 1;
        match &mut self.favourite {
            None => self.favourite = Some(new),
            Some(favourite) if new > *favourite => self.routes.push(std::mem::replace(favourite, new)),
            Some(_) => self.routes.push(new),
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<Route<P>> {
        let Reverse(Ranked { place, cost, .. }) = match self.favourite.take() {
            None => self.routes.pop()?,
            Some(favourite) => match self.routes.peek_mut() {
                Some(mut best) if *best > favourite => std::mem::replace(&mut *best, favourite),
                _ => favourite,
            },
        };
        Some(Route { place, cost })
    }
}
