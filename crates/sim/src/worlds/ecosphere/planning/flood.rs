//! The rough cost of walking from some cells to all those nearby.
//!
//! It is Dijkstra's search, in waves. A wave is the cells of the fringe that are within one step of the nearest. No
//! ground costs an animal less than 1, so none of them can shorten the way to another, and their order does not matter.

use std::hint::select_unpredictable;

use ecosphere_search::grid::{Block, Direction, Terrain};
use ecosphere_search::search::{GroundCosts, rough_costs};

use super::patch::{Patch, Place, Spot, Step};

/// Floods count in fifths of a cell, and a diagonal as 7: rough, but it makes for few waves.
pub const STRAIGHT: u16 = 5;
pub const DIAGONAL: u16 = 7;
/// A true diagonal over a flood's.
pub const SHORTFALL: f64 = 1.011;

/// What steps cost.
#[derive(Default)]
struct Steps {
    /// What the table was worked out from.
    source: Option<(GroundCosts, u16)>,
    /// By the ground that a step leaves, whether it is diagonal, and the ground that it enters.
    table: [[[Step; Spot::GROUNDS]; 2]; Spot::GROUNDS],
}

impl Steps {
    fn new(costs: GroundCosts, dearest: u16) -> Self {
        let mut steps = Self { source: Some((costs, dearest)), ..Self::default() };
        for (slant, length) in [STRAIGHT, DIAGONAL].into_iter().enumerate() {
            for (from, row) in rough_costs(costs, length).into_iter().enumerate() {
                for (to, cost) in row.into_iter().enumerate() {
                    steps.table[from][slant][to] = Step::new([from, to], cost.min(dearest));
                }
            }
        }
        steps
    }

    /// What `to` would be, if the way to it were from `from`.
    #[inline(always)]
    fn offer(&self, from: Spot, way: Direction, to: Spot) -> Spot {
        from + self.table[from.ground()][usize::from(way.is_diagonal())][to.ground()]
    }
}

/// A list of places that is added to without a branch, since no processor could predict one.
#[derive(Default)]
struct Shortlist {
    room: Vec<Place>,
    length: usize,
}

impl Shortlist {
    fn clear(&mut self, most: usize) {
        self.room.resize(self.room.len().max(most + 1), Place::default());
        self.length = 0;
    }

    #[inline(always)]
    fn add_if(&mut self, is_wanted: bool, place: Place) {
        self.room[self.length] = place;
        self.length += usize::from(is_wanted);
    }

    fn places(&self) -> &[Place] {
        &self.room[..self.length]
    }
}

#[derive(Default)]
pub struct Flood {
    steps: Steps,
    /// As in the patch.
    spots: Vec<Spot>,
    /// The cells that it has a way to, and has not yet taken in a wave.
    fringe: Shortlist,
    /// The cells that it has entered, wave by wave.
    entered: Shortlist,
}

impl Flood {
    /// No step counts for more than `dearest`, which is at least a diagonal.
    pub fn go_by(&mut self, terrain: &Terrain, costs: GroundCosts, dearest: u16) {
        let dearest = if costs.matter_on(terrain) { dearest } else { DIAGONAL };
        if self.steps.source != Some((costs, dearest)) {
            self.steps = Steps::new(costs, dearest);
        }
    }

    pub fn begin(&mut self, patch: &Patch, sources: impl IntoIterator<Item = Place>) {
        self.spots.clone_from(&patch.spots);
        self.fringe.clear(self.spots.len());
        self.entered.clear(self.spots.len());
        for source in sources {
            let spot = &mut self.spots[source.0 as usize];
            self.fringe.add_if(spot.is_unreached(), source);
            *spot = spot.at(0);
        }
    }

    /// The distance of an open cell.
    #[inline]
    pub fn at(&self, Place(place): Place) -> u16 {
        self.spots[place as usize].distance()
    }

    pub fn entered(&self) -> &[Place] {
        self.entered.places()
    }

    /// The cell before this one on a cheapest way to it.
    pub fn step_back(&self, block: Block, Place(place): Place) -> Option<Place> {
        let here = self.spots[place as usize];
        let part = block.around(place as usize);
        let round = block.neighbours(&self.spots[part.clone()]);
        let is_before = |&way: &Direction| {
            let there = round[way as usize];
            there.is_open() && clears_corners(way, round) && self.steps.offer(there, way, here) == here
        };
        let way = Direction::ALL.into_iter().find(is_before)?;
        Some(Place((part.start + block.place_of(way)) as u32))
    }

    /// Spreads until it is a step past `limit`, which is asked again as the flood grows. It enters only
    /// the cells that `may_enter` allows at their distance.
    #[inline(never)]
    pub fn spread(
        &mut self,
        block: Block,
        limit: impl Fn(&Self) -> u16,
        may_enter: impl Fn(Place, u16) -> bool,
    ) {
        // No cell of the fringe is nearer than this.
        let mut nearest = 0;
        while self.fringe.length > 0 {
            let limit = limit(self);
            let wave_begins = self.entered.length;
            if nearest >= limit {
                return self.take_a_wave(Spot::UNREACHED, may_enter);
            }
            let beyond = limit.min(nearest + STRAIGHT);
            self.take_a_wave(beyond, &may_enter);
            for &place in &self.entered.places()[wave_begins..] {
                step_from(place, block, &self.steps, &mut self.spots, &mut self.fringe);
            }
            nearest = beyond;
        }
    }

    /// Takes the cells that are nearer than `beyond` out of the fringe.
    #[inline(always)]
    fn take_a_wave(&mut self, beyond: u16, may_enter: impl Fn(Place, u16) -> bool) {
        for number in 0..std::mem::take(&mut self.fringe.length) {
            let place = self.fringe.room[number];
            let distance = self.at(place);
            self.fringe.add_if(distance >= beyond, place);
            self.entered.add_if((distance < beyond) & may_enter(place, distance), place);
        }
    }
}

/// Offers each neighbour the way through this cell.
#[inline(always)]
fn step_from(Place(place): Place, block: Block, steps: &Steps, spots: &mut [Spot], fringe: &mut Shortlist) {
    let here = spots[place as usize];
    let part = block.around(place as usize);
    let first = part.start;
    let spots = &mut spots[part];
    let round = block.neighbours(spots);
    let mut offer = |way: Direction, is_legal: bool| {
        let known = round[way as usize];
        let offer = steps.offer(here, way, known);
        spots[block.place_of(way)] = select_unpredictable(is_legal & (offer < known), offer, known);
        fringe.add_if(is_legal & known.is_unreached(), Place((first + block.place_of(way)) as u32));
    };
    // As two loops, they are short enough for the compiler to unroll.
    let (straight, diagonal) = Direction::ALL.split_at(4);
    for &way in straight {
        offer(way, true);
    }
    for &way in diagonal {
        offer(way, clears_corners(way, round));
    }
}

/// A diagonal step needs both cells beside it open.
#[inline(always)]
fn clears_corners(way: Direction, round: [Spot; 8]) -> bool {
    let [across, down] = way.parts().map(|part| round[part as usize]);
    !way.is_diagonal() | (across.is_open() & down.is_open())
}

#[cfg(test)]
mod tests {
    use ecosphere_search::grid::{Areas, Cell};

    use super::*;

    /// Row by row, from the top left cell. A cell that it does not enter is `None`.
    fn distances(rows: &str, limit: u16) -> Vec<Option<u16>> {
        let terrain = Terrain::from_rows(rows).unwrap();
        let mut patch = Patch::default();
        patch.copy(&terrain, terrain.size().whole());
        let mut flood = Flood::default();
        flood.go_by(&terrain, GroundCosts::new(5.0, 5.0), 20);
        flood.begin(&patch, [patch.place_of(Cell::new(0, 0))]);
        flood.spread(patch.block(), |_| limit, |_, _| true);
        let places = terrain.size().cells().map(|cell| patch.place_of(cell));
        places.map(|place| flood.entered().contains(&place).then(|| flood.at(place))).collect()
    }

    #[test]
    fn it_cuts_no_corner() {
        assert_eq!(distances(".@\n..", 99), [Some(0), None, Some(5), Some(10)]);
    }

    #[test]
    fn it_goes_round_dear_ground_and_no_step_costs_more_than_the_dearest() {
        assert_eq!(distances(".M.\n...", 99), [0, 15, 14, 5, 7, 12].map(Some));
        assert_eq!(distances("MM", 99), [0, 20].map(Some));
    }

    #[test]
    fn it_stops_a_step_past_its_limit() {
        assert_eq!(distances(".....", 6), [Some(0), Some(5), Some(10), None, None]);
    }
}
