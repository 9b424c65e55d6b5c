//! What a search knows about each cell, in one flat array that no search has to clear.

use super::Cost;
use crate::grid::{Cell, Direction, Directions, Region};

/// From the high bits down, a node holds its search's stamp, its cost so far, and the step that
/// reached it. Stamps count down, so whatever an earlier search left compares as a worse route,
/// and a closed node has cost 0, so that no route compares as better. One comparison then answers
/// "is this cell new, or open with a dearer route?".
#[derive(Default)]
pub(super) struct Nodes {
    nodes: Vec<u64>,
    stamp: u64,
    /// The cells within the depth limit, and a border of one, so that every cell has eight neighbours.
    /// Indexing by them keeps a short search on a vast map in cache.
    stride: usize,
    /// What brings the window's top left cell, border included, to index 0.
    origin: usize,
}

const STEP_BITS: u32 = 3;
const STEP_MASK: u64 = (1 << STEP_BITS) - 1;
const ONE_STAMP: u64 = 1 << (32 + STEP_BITS);

impl Nodes {
    /// Forgets the last search, and makes room for one within a window.
    pub fn begin(&mut self, Region { corner, size }: Region) {
        if self.stamp == 0 {
            self.nodes.clear();
            self.stamp = !(ONE_STAMP - 1);
        }
        self.stamp -= ONE_STAMP;
        self.stride = usize::from(size.width) + 2;
        self.origin =
            (self.stride + 1).wrapping_sub(usize::from(corner.y) * self.stride + usize::from(corner.x));
        let area = self.stride * (usize::from(size.height) + 2);
        if self.nodes.len() < area {
            self.nodes.resize(area, u64::MAX);
        }
    }

    /// [`Self::is_improved_by`] for a step to each neighbour at once, if straight and diagonal steps cost this.
    /// It has no branch to mispredict, which is what would otherwise take most of a search's time.
    #[inline(always)]
    pub fn improvable_from(&self, cell: Cell, cost: Cost, [straight, diagonal]: [Cost; 2]) -> Directions {
        let (middle, stride) = (self.index(cell), self.stride);
        let row =
            |middle: usize| <[u64; 3]>::try_from(&self.nodes[middle - 1..middle + 2]).unwrap_or_default();
        let ([north_west, north, north_east], [west, _, east], [south_west, south, south_east]) =
            (row(middle - stride), row(middle), row(middle + stride));
        let bits = |step: Cost, nodes: [u64; 4]| {
            let offer = self.node(cost + step) | STEP_MASK;
            nodes.into_iter().rfold(0, |bits, node| bits * 2 + u8::from(offer < node))
        };
        Directions(
            bits(straight, [east, south, west, north])
                | bits(diagonal, [south_east, south_west, north_west, north_east]) << 4,
        )
    }

    /// Whether `cost` beats every route to `cell` so far, and the cell is not closed.
    #[inline]
    pub fn is_improved_by(&self, cell: Cell, cost: Cost) -> bool {
        self.node(cost) | STEP_MASK < self.nodes[self.index(cell)]
    }

    pub fn is_new(&self, cell: Cell) -> bool {
        self.nodes[self.index(cell)] >= self.stamp + ONE_STAMP
    }

    pub fn is_closed(&self, cell: Cell) -> bool {
        self.is_best(cell, Cost::ZERO)
    }

    /// Whether `cost` is that of the best route to `cell`.
    pub fn is_best(&self, cell: Cell, cost: Cost) -> bool {
        self.nodes[self.index(cell)] & !STEP_MASK == self.node(cost)
    }

    #[inline]
    pub fn open(&mut self, cell: Cell, cost: Cost, step: Direction) {
        let index = self.index(cell);
        self.nodes[index] = self.node(cost) | step as u64;
    }

    /// Closes `cell` if `cost` is still its best route. Otherwise a cheaper one has overtaken it.
    #[inline]
    pub fn close(&mut self, cell: Cell, cost: Cost) -> bool {
        let (expected, index) = (self.node(cost), self.index(cell));
        let node = &mut self.nodes[index];
        let current = *node & !STEP_MASK == expected;
        if current {
            *node &= self.stamp | STEP_MASK;
        }
        current
    }

    /// The last step of the best route to `cell`.
    #[inline]
    pub fn arrival(&self, cell: Cell) -> Direction {
        Direction::numbered(self.nodes[self.index(cell)] as u8)
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        (usize::from(cell.y) * self.stride + usize::from(cell.x)).wrapping_add(self.origin)
    }

    #[inline]
    fn node(&self, cost: Cost) -> u64 {
        self.stamp | u64::from(cost.0) << STEP_BITS
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Size;

    #[test]
    fn nothing_is_remembered_when_the_stamps_run_out() {
        let (window, cell) = (Size::new(2, 2).whole(), Cell::new(1, 1));
        let mut nodes = Nodes::default();
        nodes.begin(window);
        nodes.stamp = 2 * ONE_STAMP;
        for _ in 0..4 {
            nodes.begin(window);
            assert!(nodes.is_improved_by(cell, Cost::LONGEST));
            nodes.open(cell, Cost(5), Direction::East);
            assert!(nodes.close(cell, Cost(5)) && !nodes.is_improved_by(cell, Cost(1)));
        }
    }
}
