//! Earlier runs, kept so that a player can see what a change did.

use crate::app::driver::{Frame, History};
use crate::sim::Species;

const RUNS_KEPT: usize = 4;

pub(crate) struct PastRun {
    pub seed: u64,
    pub history: History,
    /// The tick that it reached.
    pub ticks: u64,
    /// The first species to die out, and when.
    pub extinction: Option<(u64, Species)>,
}

impl PastRun {
    pub fn of(frame: &Frame) -> Self {
        let extinctions =
            Species::zip(&frame.tallies).filter_map(|(species, tally)| Some((tally.extinct_at?, species)));
        Self {
            seed: frame.scenario.seed().unwrap_or_default(),
            history: frame.history.clone(),
            ticks: frame.tick,
            extinction: extinctions.min(),
        }
    }

    /// Puts the run that ended with `last` at the front of `past`, unless it never got going.
    pub fn remember(past: &mut Vec<Self>, last: Frame) {
        if last.tick > 0 {
            past.insert(0, Self::of(&last));
            past.truncate(RUNS_KEPT);
        }
    }
}
