//! What a save tells of the run before it. The rules never read it.

use super::Simulation;
use crate::Scenario;
use crate::model::GenePool;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Past {
    /// What the player knows the world as.
    pub name: Option<String>,
    /// Some ticks, in order, with each species' count. The first is the start, if that is known.
    pub counts: Vec<(u64, Vec<u32>)>,
    /// Some ticks, in order, with a pool for each of the scenario's genes.
    pub genes: Vec<(u64, Vec<GenePool>)>,
}

impl Past {
    pub(super) fn fits(&self, scenario: &Scenario, tick: u64) -> bool {
        fn fit<T>(samples: &[(u64, Vec<T>)], each: usize, tick: u64) -> bool {
            samples.is_sorted_by(|a, b| a.0 < b.0)
                && samples.iter().all(|(at, all)| *at <= tick && all.len() == each)
        }
        fit(&self.counts, scenario.kinds().len(), tick) && fit(&self.genes, scenario.genes().len(), tick)
    }
}

#[doc(hidden)]
impl Simulation {
    /// Only the start, unless it came from a save that has more. What is here goes into the next save.
    pub fn past(&mut self) -> &mut Past {
        &mut self.past
    }
}
