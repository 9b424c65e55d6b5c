//! What a save tells of the run before it. The rules never read it.

use super::Simulation;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Past {
    /// What the player knows the world as.
    pub name: Option<String>,
    /// Some ticks, in order, with each species' count. The first is the start, if that is known.
    pub counts: Vec<(u64, Vec<u32>)>,
}

impl Past {
    pub(super) fn fits(&self, species: usize, tick: u64) -> bool {
        self.counts.is_sorted_by(|a, b| a.0 < b.0)
            && self.counts.iter().all(|(at, counts)| *at <= tick && counts.len() == species)
    }
}

#[doc(hidden)]
impl Simulation {
    /// Only the start, unless it came from a save that has more. What is here goes into the next save.
    pub fn past(&mut self) -> &mut Past {
        &mut self.past
    }
}
