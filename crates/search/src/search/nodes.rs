//! What a search knows about each cell, in one flat array that no search has to clear.

use super::Cost;
use crate::grid::Direction::*;
use crate::grid::{Block, Cell, Direction, Directions, Region, Size};

/// A node holds its search's base plus its cost so far, and in its lowest bits the step that reached it.
/// Each search's base is below the last one's by more than any cost that it can meet, so whatever an earlier
/// search left compares as a worse route. A closed node has cost 0, so that no route compares as better. One
/// comparison then answers "is this cell new, or open with a dearer route?".
#[derive(Default)]
pub(super) struct Nodes {
    nodes: Vec<u64>,
    base: u64,
    /// The last search's base. Any node from here up is new to this one.
    ceiling: u64,
    /// The cells within the depth limit, and a border of one, so that every cell has eight neighbours.
    /// Indexing by them keeps a short search on a vast map in cache.
    stride: u16,
    /// What brings the window's top left cell, border included, to index 0.
    origin: usize,
}

const STEP_BITS: u32 = 3;
const STEP_MASK: u64 = (1 << STEP_BITS) - 1;
/// More than one move can add to a route, even a jump across the largest map.
const LONGEST_MOVE: Cost = Cost(4 * Size::MAX_SIDE as u64 * Cost::STRAIGHT.0);
const _: () = assert!((Cost::BEYOND_ANY_PATH.0 + LONGEST_MOVE.0).leading_zeros() >= STEP_BITS);

impl Nodes {
    /// Forgets the last search, and makes room for one within a window whose routes cost at most `dearest_route`.
    #[inline]
    pub fn begin(&mut self, Region { corner, size }: Region, dearest_route: Cost) {
        let span = (dearest_route + LONGEST_MOVE).0 << STEP_BITS;
        if self.base < span {
            self.nodes.clear();
            self.base = !STEP_MASK;
        }
        self.ceiling = self.base;
        self.base -= span;
        self.stride = size.width + 2;
        let stride = usize::from(self.stride);
        self.origin = (stride + 1).wrapping_sub(usize::from(corner.y) * stride + usize::from(corner.x));
        let area = stride * (usize::from(size.height) + 2);
        if self.nodes.len() < area {
            self.nodes.resize(area, u64::MAX);
        }
    }

    /// [`Self::is_improved_by`] for a step to each neighbour at once, if the steps cost this each way.
    /// It has no branch to mispredict, which is what would otherwise take most of a search's time.
    #[inline(always)]
    pub fn improvable_from(
        &self,
        cell: Cell,
        cost: Cost,
        step_cost: impl Fn(Direction) -> Cost,
    ) -> Directions {
        let block = Block { stride: self.stride };
        let round = block.neighbours(&self.nodes[block.around(self.index(cell))]);
        let bits = |ways: [Direction; 4]| {
            let is_beaten = |way| self.node(cost + step_cost(way)) | STEP_MASK < round[way as usize];
            ways.into_iter().rfold(0, |bits, way| bits * 2 + u8::from(is_beaten(way)))
        };
        let straight = bits([East, South, West, North]);
        let diagonal = bits([SouthEast, SouthWest, NorthWest, NorthEast]);
        Directions(straight | diagonal << 4)
    }

    /// Whether `cost` beats every route to `cell` so far, and the cell is not closed.
    #[inline]
    pub fn is_improved_by(&self, cell: Cell, cost: Cost) -> bool {
        self.node(cost) | STEP_MASK < self.nodes[self.index(cell)]
    }

    pub fn is_new(&self, cell: Cell) -> bool {
        self.nodes[self.index(cell)] >= self.ceiling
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
        let expected = self.node(cost);
        let index = self.index(cell);
        let node = &mut self.nodes[index];
        let current = *node & !STEP_MASK == expected;
        if current {
            *node = self.base | *node & STEP_MASK;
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
        (usize::from(cell.y) * usize::from(self.stride) + usize::from(cell.x)).wrapping_add(self.origin)
    }

    #[inline]
    fn node(&self, cost: Cost) -> u64 {
        self.base + (cost.0 << STEP_BITS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Areas;

    #[test]
    fn nothing_is_remembered_when_the_bases_run_out() {
        let cell = Cell::new(1, 1);
        let mut nodes = Nodes::default();
        for share in [1, 3, 3, 3, 3, 100, 1] {
            let dearest = Cost(Cost::BEYOND_ANY_PATH.0 / share);
            nodes.begin(Size::new(2, 2).whole(), dearest);
            assert!(nodes.is_new(cell));
            assert!(nodes.is_improved_by(cell, dearest));
            nodes.open(cell, Cost(5), Direction::East);
            assert!(nodes.close(cell, Cost(5)));
            assert!(!nodes.is_improved_by(cell, Cost(1)));
        }
    }
}
