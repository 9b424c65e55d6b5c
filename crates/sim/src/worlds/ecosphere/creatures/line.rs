//! The ground that a straight line between two spots crosses.

use std::hint::select_unpredictable;

use ecosphere_search::grid::{Ground, Surfaces, Terrain};

use super::position::{CELL, Position, to_edge};

/// A line goes from one cell into the next.
pub struct Crossing {
    pub into: Ground,
    /// The two cells on either side, if it goes exactly through their corner.
    pub between: Option<[Ground; 2]>,
}

impl Position {
    /// Whether the straight line to `other` crosses only open cells. Through an exact corner it
    /// needs both cells beside it open, as a diagonal step does.
    pub fn has_clear_line_to(self, other: Self, terrain: &Terrain) -> bool {
        self.crossings_to(other, terrain).all(|Crossing { into, between }| {
            into.is_walkable() && between.into_iter().flatten().all(Ground::is_walkable)
        })
    }

    #[inline(always)]
    pub fn crossings_to(self, other: Self, terrain: &Terrain) -> impl Iterator<Item = Crossing> {
        let dx = i64::from(other.x - self.x);
        let dy = i64::from(other.y - self.y);
        let grounds = terrain.grounds();
        let mut index = terrain.size().index(self.cell());
        let across = dx.signum() as isize;
        let down = dy.signum() as isize * terrain.size().width as isize;
        let (columns, rows) = self.cell().gap(other.cell());
        let mut edges_left = columns + rows;
        let [column, row] = [dy, dx].map(|delta| i64::from(CELL) * delta.abs());
        // How much sooner the line meets the next column than the next row, on a common scale.
        let mut lead =
            i64::from(to_edge(self.y, dy > 0)) * dx.abs() - i64::from(to_edge(self.x, dx > 0)) * dy.abs();
        // A line that runs along an edge never meets it.
        lead += i64::from(dy == 0) - i64::from(dx == 0);
        std::iter::from_fn(move || {
            edges_left = edges_left.checked_sub(1)?;
            let mut between = None;
            let step = if lead != 0 {
                // No processor could predict which way it goes, so that takes no branch.
                let goes_across = lead > 0;
                lead += select_unpredictable(goes_across, -column, row);
                select_unpredictable(goes_across, across, down)
            } else if edges_left > 0 {
                edges_left -= 1;
                lead = row - column;
                between = Some([across, down].map(|side| grounds[index.wrapping_add_signed(side)]));
                across + down
            } else {
                // It ends on a corner, which belongs to the cell below and to the right.
                across.max(down)
            };
            index = index.wrapping_add_signed(step);
            Some(Crossing { into: grounds[index], between })
        })
    }
}

#[cfg(test)]
mod tests {
    use ecosphere_search::grid::{Cell, Size};
    use itertools::{Itertools, iproduct};

    use super::*;

    #[test]
    fn a_line_enters_the_cells_that_its_points_lie_in() {
        let grounds = [Ground::Open, Ground::Water, Ground::Rock, Ground::Marsh, Ground::Thicket];
        // No two neighbours are alike.
        let terrain = Terrain::from_fn(Size::new(4, 4), |Cell { x, y }| grounds[usize::from(x + 2 * y) % 5]);
        // Halves, so that lines begin, end and run on edges and corners.
        let spots = iproduct!(0..8, 0..8).map(|(x, y)| Position { x: x * CELL / 2, y: y * CELL / 2 });
        for (from, to) in iproduct!(spots.clone(), spots) {
            const POINTS: i32 = 1 << 10;
            let between = |a: i32, b: i32, point: i32| a + (b - a) / POINTS * point;
            let point = |point| Position { x: between(from.x, to.x, point), y: between(from.y, to.y, point) };
            // The odd points miss every corner on the way.
            let cells =
                [0].into_iter().chain((1..POINTS).step_by(2)).chain([POINTS]).map(point).map(Position::cell);
            let expected: Vec<_> = cells.dedup().skip(1).map(|cell| terrain.at(cell)).collect();
            let entered: Vec<_> = from.crossings_to(to, &terrain).map(|crossing| crossing.into).collect();
            assert_eq!(entered, expected, "{from:?} to {to:?}");
        }
    }
}
