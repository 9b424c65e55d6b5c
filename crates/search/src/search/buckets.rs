//! An open set for consistent heuristics, which takes nearly constant time a route.
//!
//! With such a heuristic `f` never falls, and one step raises it by at most twice the step's cost. So a
//! small ring of buckets, each for a narrow range of `f`, holds the whole open set. A bucket is a stack
//! with the lowest `f` on top. Its routes nearly always tie, so a new one seldom has to sink.

use super::Cost;
use super::open_set::{OpenSet, Route};
use super::priority::Priority;
use crate::grid::{Cell, Size};

const RING: usize = 2048;
const WORDS: usize = RING / 64;
/// The buckets that can be in use at once. They never wrap round into the word of the lowest.
const SPAN: u64 = RING as u64 - 66;
/// The link that lies under every stack.
const BOTTOM: u32 = 0;

pub(super) struct Buckets {
    /// The top of each stack, as an index into `links`. Only meaningful where `filled` has a bit.
    tops: Box<[u32; RING]>,
    filled: [u64; WORDS],
    links: Vec<Link>,
    /// The bucket that was last popped from.
    lowest: usize,
    /// A bucket is two to this power wide.
    width_bits: u32,
}

#[derive(Clone, Copy)]
struct Link {
    f: Cost,
    cost: Cost,
    cell: Cell,
    below: u32,
}

impl Default for Buckets {
    fn default() -> Self {
        let bottom = Link { f: Cost(u64::MAX), cost: Cost::ZERO, cell: Cell::default(), below: BOTTOM };
        Self {
            tops: Box::new([BOTTOM; RING]),
            filled: [0; WORDS],
            links: vec![bottom],
            lowest: 0,
            width_bits: 0,
        }
    }
}

impl Buckets {
    /// Dear ground makes the buckets wide, and a large window fills them. With both, a heap is quicker.
    #[inline]
    pub fn suit(window: Size, dearest_price: f64) -> bool {
        f64::from(window.width.max(window.height)) * dearest_price <= f64::from(Size::MAX_SIDE)
    }

    /// Makes the buckets as narrow as steps of up to this cost allow.
    #[inline]
    pub fn fit(&mut self, dearest_step: Cost) {
        self.width_bits = (2 * dearest_step.0 / SPAN).ilog2() + 1;
    }

    #[inline(always)]
    fn bucket_of(&self, f: Cost) -> usize {
        (f.0 >> self.width_bits) as usize % RING
    }

    #[inline(always)]
    fn lowest_filled(&self) -> Option<usize> {
        let first = self.lowest / 64 % WORDS;
        let mut word = first;
        while self.filled[word] == 0 {
            word = (word + 1) % WORDS;
            if word == first {
                return None;
            }
        }
        Some((word * 64 + self.filled[word].trailing_zeros() as usize) % RING)
    }

    /// Moves the newest link, which is on top of `bucket`, down past those with a lower `f`.
    #[cold]
    fn sink(&mut self, bucket: usize) {
        let newest = self.tops[bucket];
        let Link { f, below: mut above, .. } = self.links[newest as usize];
        self.tops[bucket] = above;
        let mut below = self.links[above as usize].below;
        while self.links[below as usize].f < f {
            above = below;
            below = self.links[above as usize].below;
        }
        self.links[above as usize].below = newest;
        self.links[newest as usize].below = below;
    }
}

impl OpenSet for Buckets {
    #[inline]
    fn begin(&mut self, f: Priority) {
        self.filled.fill(0);
        self.links.truncate(1);
        self.lowest = self.bucket_of(f.whole());
    }

    #[inline(always)]
    fn push(&mut self, f: Priority, Route { place: cell, cost }: Route) {
        let f = f.whole();
        let bucket = self.bucket_of(f);
        let word = &mut self.filled[bucket / 64];
        let bit = 1 << (bucket % 64);
        let below = std::hint::select_unpredictable(*word & bit == 0, BOTTOM, self.tops[bucket]);
        *word |= bit;
        self.tops[bucket] = self.links.len() as u32;
        let is_out_of_order = self.links[below as usize].f < f;
        self.links.push(Link { f, cost, cell, below });
        if is_out_of_order {
            self.sink(bucket);
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Route> {
        let bucket = self.lowest_filled()?;
        let Link { cost, cell, below, .. } = self.links[self.tops[bucket] as usize];
        self.tops[bucket] = below;
        self.filled[bucket / 64] &= !(u64::from(below == BOTTOM) << (bucket % 64));
        self.lowest = bucket;
        Some(Route { place: cell, cost })
    }
}
