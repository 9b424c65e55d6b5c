//! The neighbourhoods of the classic worlds.

use super::{Cell, Size};

/// Steps to the four cells that share a side.
pub const FOUR: &[(i32, i32)] = &[(1, 0), (0, 1), (-1, 0), (0, -1)];
/// Steps to the six cells that touch when each row lies half a cell to the right of the one above.
pub const SIX: &[(i32, i32)] = &[(1, 0), (0, 1), (-1, 0), (0, -1), (1, -1), (-1, 1)];
/// Steps to the eight cells that share a side or a corner.
pub const EIGHT: &[(i32, i32)] = &[(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// What lies past the edge of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    Walls,
    /// The opposite edge: the grid is a torus.
    Wrap,
}

/// A grid with a rule for which cells are neighbours.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub size: Size,
    pub steps: &'static [(i32, i32)],
    pub edges: Edges,
}

impl Lattice {
    /// Where a step leads, unless that is into a wall.
    #[inline]
    pub fn step(self, cell: Cell, (dx, dy): (i32, i32)) -> Option<Cell> {
        self.size.shifted(cell, dx, dy).or_else(|| {
            let wrap =
                |place: u16, by: i32, side: u16| (i32::from(place) + by).rem_euclid(side.into()) as u16;
            (self.edges == Edges::Wrap)
                .then(|| Cell::new(wrap(cell.x, dx, self.size.width), wrap(cell.y, dy, self.size.height)))
        })
    }

    #[inline]
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        self.steps.iter().filter_map(move |&step| self.step(cell, step))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn neighbours(steps: &'static [(i32, i32)], edges: Edges, x: u16, y: u16) -> Vec<(u16, u16)> {
        let lattice = Lattice { size: Size::new(37, 23), steps, edges };
        lattice.neighbours(Cell::new(x, y)).map(|cell| (cell.x, cell.y)).collect()
    }

    #[test]
    fn a_torus_wraps_each_axis_by_its_own_length() {
        assert_eq!(neighbours(FOUR, Edges::Wrap, 0, 0), [(1, 0), (0, 1), (36, 0), (0, 22)]);
        assert_eq!(
            neighbours(SIX, Edges::Wrap, 36, 22),
            [(0, 22), (36, 0), (35, 22), (36, 21), (0, 21), (35, 0)]
        );
    }

    #[test]
    fn a_walled_corner_has_fewer_neighbours() {
        assert_eq!(neighbours(EIGHT, Edges::Walls, 36, 0), [(36, 1), (35, 0), (35, 1)]);
    }
}
