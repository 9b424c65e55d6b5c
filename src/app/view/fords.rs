//! Where a river can be crossed. To the rules a ford is open ground, and it is only drawn as shallows.

use std::collections::HashSet;
use std::sync::Arc;

use bevy::prelude::*;
use ecosphere_search::grid::{Cell, Direction, Ground, Terrain};

use crate::app::driver::Frame;

/// Cells of open ground between two waters, along a row or a column, and along a diagonal.
const WIDEST: [i32; 2] = [4, 2];

/// The narrow strips of open ground that part one water from another.
#[derive(Resource, Default)]
pub(crate) struct Fords {
    pub cells: HashSet<Cell>,
    found_on: Option<Arc<Terrain>>,
}

pub(super) fn follow_the_land(frame: Res<Frame>, mut fords: ResMut<Fords>) {
    let terrain = &frame.scene.terrain;
    if fords.found_on.as_ref().map(Arc::as_ptr) != terrain.as_ref().map(Arc::as_ptr) {
        let with_water = terrain.as_deref().filter(|terrain| terrain.has(Ground::Water));
        *fords = Fords { cells: with_water.map(find).unwrap_or_default(), found_on: terrain.clone() };
    }
}

fn find(terrain: &Terrain) -> HashSet<Cell> {
    let size = terrain.size();
    let waters = number_the_waters(terrain);
    let water_at = |cell| waters[size.index(cell)];
    let mut fords = HashSet::new();
    for shore in size.cells().filter(|&cell| water_at(cell) != 0) {
        for way in [Direction::East, Direction::South, Direction::SouthEast, Direction::SouthWest] {
            let (dx, dy) = way.offset();
            let after = |steps: i32| size.shifted(shore, steps * i32::from(dx), steps * i32::from(dy));
            let widest = WIDEST[usize::from(way.is_diagonal())];
            let strip =
                (1..=widest).map_while(after).take_while(|&cell| terrain.ground(cell) == Some(Ground::Open));
            let beyond = after(strip.clone().count() as i32 + 1).map_or(0, water_at);
            if beyond != 0 && beyond != water_at(shore) {
                fords.extend(strip);
            }
        }
    }
    fords
}

/// For each cell, the number of the water that it is part of, or 0 for land.
fn number_the_waters(terrain: &Terrain) -> Vec<u32> {
    let size = terrain.size();
    let mut waters = vec![0; size.area()];
    let mut waiting = Vec::new();
    for (number, first) in (1..).zip(size.cells()) {
        waiting.push(first);
        while let Some(cell) = waiting.pop() {
            if terrain.ground(cell) == Some(Ground::Water) && waters[size.index(cell)] == 0 {
                waters[size.index(cell)] = number;
                let offsets = Direction::ALL.map(Direction::offset);
                waiting.extend(
                    offsets.into_iter().filter_map(|(dx, dy)| size.shifted(cell, dx.into(), dy.into())),
                );
            }
        }
    }
    waters
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fords_of(rows: &str) -> usize {
        find(&Terrain::from_rows(&rows.replace(' ', "\n")).unwrap()).len()
    }

    #[test]
    fn a_gap_in_a_river_is_a_ford_and_a_spit_or_a_wide_isthmus_is_not() {
        assert_eq!(fords_of(".WW. .... .... .WW."), 4);
        assert_eq!(fords_of("WWW W.W W.W ..."), 0);
        assert_eq!(fords_of("W.....W"), 0);
        assert_eq!(fords_of("W.M.W"), 0);
    }
}
