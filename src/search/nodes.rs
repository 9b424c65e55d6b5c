//! What a search knows about each cell, in one flat array that no search has to clear.

use super::Cost;
use crate::grid::{Cell, Direction, Region};

/// From the high bits down, a node holds its search's stamp, its cost so far, and the step that
/// reached it. Stamps count down, so whatever an earlier search left compares as a worse route,
/// and a closed node has cost 0, so that no route compares as better. One comparison then answers
/// "is this cell new, or open with a dearer route?".
#[derive(Default)]
pub(super) struct Nodes {
    nodes: Vec<u64>,
    stamp: u64,
    /// The cells within the depth limit. Indexing by them keeps a short search on a vast map in cache.
    window: Region,
}

const STEP_BITS: u32 = 3;
const STEP_MASK: u64 = (1 << STEP_BITS) - 1;
const ONE_STAMP: u64 = 1 << (32 + STEP_BITS);

impl Nodes {
    /// Forgets the last search, and makes room for one within `window`.
    pub fn begin(&mut self, window: Region) {
        if self.stamp == 0 {
            self.nodes.clear();
            self.stamp = !(ONE_STAMP - 1);
        }
        self.stamp -= ONE_STAMP;
        self.window = window;
        if self.nodes.len() < window.size.area() {
            self.nodes.resize(window.size.area(), u64::MAX);
        }
    }

    /// Whether `cost` beats every route to `cell` so far, and the cell is not closed.
    #[inline]
    pub fn is_improved_by(&self, cell: Cell, cost: Cost) -> bool {
        self.node(cost) | STEP_MASK < self.nodes[self.window.index(cell)]
    }

    #[inline]
    pub fn open(&mut self, cell: Cell, cost: Cost, step: Direction) {
        self.nodes[self.window.index(cell)] = self.node(cost) | step as u64;
    }

    /// Closes `cell` if `cost` is still its best route. Otherwise a cheaper one has overtaken it.
    #[inline]
    pub fn close(&mut self, cell: Cell, cost: Cost) -> bool {
        let expected = self.node(cost);
        let node = &mut self.nodes[self.window.index(cell)];
        let current = *node & !STEP_MASK == expected;
        if current {
            *node &= self.stamp | STEP_MASK;
        }
        current
    }

    /// The last step of the best route to `cell`.
    #[inline]
    pub fn arrival(&self, cell: Cell) -> Direction {
        Direction::ALL[(self.nodes[self.window.index(cell)] & STEP_MASK) as usize]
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
