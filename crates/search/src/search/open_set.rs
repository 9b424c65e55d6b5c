//! The open set, in three forms. All give the lowest `f` first, and by default the newest among equals.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Cost, Ties};
use crate::grid::Cell;

/// A route waiting to be expanded.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Route {
    pub cell: Cell,
    pub cost: Cost,
}

pub(super) trait OpenSet {
    /// Empties the set, for a search whose first route has this `f`.
    fn begin(&mut self, f: u64);
    fn push(&mut self, f: u64, route: Route);
    fn pop(&mut self) -> Option<Route>;
}

/// Serves any heuristic and any way of breaking ties.
pub(super) struct Heap {
    pub ties: Ties,
    routes: BinaryHeap<Ranked>,
    pushes: u32,
}

impl Default for Heap {
    fn default() -> Self {
        Self { ties: Ties::Newest, routes: BinaryHeap::new(), pushes: 0 }
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Ranked {
    /// `f` and the tie's rank in one number, which compares without a branch.
    rank: Reverse<u128>,
    route: Route,
}

impl OpenSet for Heap {
    fn begin(&mut self, _: u64) {
        self.routes.clear();
        self.pushes = 0;
    }

    fn push(&mut self, f: u64, route: Route) {
        let rank = u128::from(f) << 64 | u128::from(self.ties.rank(self.pushes, route.cost));
        self.routes.push(Ranked { rank: Reverse(rank), route });
        self.pushes += 1;
    }

    fn pop(&mut self) -> Option<Route> {
        self.routes.pop().map(|ranked| ranked.route)
    }
}

/// Serves any `f` below 2³². A route's place in it is one word, which makes it quicker than a [`Heap`].
#[derive(Default)]
pub(super) struct LightHeap {
    /// In the order in which they came.
    routes: Vec<Route>,
    /// The greatest goes first: `f` inverted, above the route's number.
    ranks: BinaryHeap<u64>,
    /// The best since the last pop, or 0. It is often the next to go, and then never enters the heap.
    favourite: u64,
}

impl OpenSet for LightHeap {
    fn begin(&mut self, _: u64) {
        self.routes.clear();
        self.ranks.clear();
        self.favourite = 0;
    }

    #[inline(always)]
    fn push(&mut self, f: u64, route: Route) {
        let rank = !f << 32 | self.routes.len() as u64;
        self.routes.push(route);
        let lesser = self.favourite.min(rank);
        self.favourite = self.favourite.max(rank);
        if lesser != 0 {
            self.ranks.push(lesser);
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Route> {
        let rank = match std::mem::take(&mut self.favourite) {
            0 => self.ranks.pop()?,
            favourite => match self.ranks.peek_mut() {
                Some(mut best) if *best > favourite => std::mem::replace(&mut *best, favourite),
                _ => favourite,
            },
        };
        Some(self.routes[rank as u32 as usize])
    }
}

/// Serves consistent heuristics on plain ground, in constant time a route.
///
/// With such a heuristic `f` never falls, and one step raises it by at most two diagonals. So a
/// small ring with a stack for each value of `f` holds the whole open set.
pub(super) struct Buckets {
    /// The top of each stack, as an index into `links`. Only meaningful where `filled` has a bit.
    tops: Box<[u32; RING]>,
    filled: [u64; WORDS],
    links: Vec<Link>,
    /// The bucket that was last popped from.
    lowest: usize,
}

const RING: usize = 2048;
const WORDS: usize = RING / 64;
const _: () = assert!(2 * Cost::DIAGONAL.0 as usize + 64 < RING);
const BOTTOM: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Link {
    route: Route,
    below: u32,
}

impl Default for Buckets {
    fn default() -> Self {
        Self { tops: Box::new([BOTTOM; RING]), filled: [0; WORDS], links: Vec::new(), lowest: 0 }
    }
}

impl Buckets {
    #[inline(always)]
    fn lowest_filled(&self) -> Option<usize> {
        // The bits below `lowest` in its own word are clear: the ring is too long to wrap that far.
        let (first, mut word) = (self.lowest / 64 % WORDS, self.lowest / 64 % WORDS);
        while self.filled[word] == 0 {
            word = Some((word + 1) % WORDS).filter(|&next| next != first)?;
        }
        Some((word * 64 + self.filled[word].trailing_zeros() as usize) % RING)
    }
}

impl OpenSet for Buckets {
    fn begin(&mut self, f: u64) {
        self.filled.fill(0);
        self.links.clear();
        self.lowest = f as usize % RING;
    }

    #[inline(always)]
    fn push(&mut self, f: u64, route: Route) {
        let bucket = f as usize % RING;
        let (word, bit) = (&mut self.filled[bucket / 64], 1 << (bucket % 64));
        let below = std::hint::select_unpredictable(*word & bit == 0, BOTTOM, self.tops[bucket]);
        *word |= bit;
        self.tops[bucket] = self.links.len() as u32;
        self.links.push(Link { route, below });
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Route> {
        let bucket = self.lowest_filled()?;
        let Link { route, below } = self.links[self.tops[bucket] as usize];
        self.tops[bucket] = below;
        self.filled[bucket / 64] &= !(u64::from(below == BOTTOM) << (bucket % 64));
        self.lowest = bucket;
        Some(route)
    }
}
