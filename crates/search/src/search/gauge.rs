//! Measuring a search by more than its expansions.

use super::astar::{Observer, Place};
use super::open_set::Route;
use super::priority::Priority;
use crate::grid::Region;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// The most cells that were open at once.
    pub largest_open_set: u32,
    /// The most steps from the start to a node that was expanded.
    pub greatest_depth: u32,
    /// How often a closed node was opened again.
    pub reopened: u32,
    /// More than one only for a walker in fog, or a greedy tour.
    pub searches: u32,
    /// Those that a walker in fog began.
    pub trials: u32,
}

/// It keeps its array between searches.
#[derive(Default)]
pub(crate) struct Gauge {
    pub work: Work,
    region: Region,
    marks: Vec<Mark>,
    /// Counts every search that it has watched, so that the marks of earlier ones need no clearing.
    search: u32,
    open: u32,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    search: u32,
    depth: u32,
    is_open: bool,
}

impl Gauge {
    /// Gets ready to measure what happens within `region`.
    pub fn begin(&mut self, region: Region) {
        self.work = Work::default();
        self.region = region;
        self.marks.resize(region.size.area(), Mark::default());
    }

    fn mark_of(&mut self, place: impl Place) -> &mut Mark {
        let slot = place.number().map_or_else(|| self.region.index(place.cell()), |number| number as usize);
        if slot >= self.marks.len() {
            self.marks.resize(slot + 1, Mark::default());
        }
        &mut self.marks[slot]
    }
}

impl<P: Place> Observer<P> for Gauge {
    fn opened(&mut self, Route { place, .. }: Route<P>, parent: P, _: Priority) {
        let mut depth = 0;
        if parent == place {
            self.search += 1;
            self.open = 0;
            self.work.searches += 1;
        } else {
            let (dx, dy) = place.cell().gap(parent.cell());
            depth = self.mark_of(parent).depth + dx.max(dy);
        }
        let mark = Mark { search: self.search, depth, is_open: true };
        let before = std::mem::replace(self.mark_of(place), mark);
        let is_new = before.search != self.search;
        self.open += u32::from(is_new || !before.is_open);
        self.work.reopened += u32::from(!is_new && !before.is_open);
        self.work.largest_open_set = self.work.largest_open_set.max(self.open);
    }

    fn expanded(&mut self, Route { place, .. }: Route<P>) {
        let mark = self.mark_of(place);
        mark.is_open = false;
        let depth = mark.depth;
        self.open -= 1;
        self.work.greatest_depth = self.work.greatest_depth.max(depth);
    }
}
