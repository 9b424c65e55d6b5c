//! Earlier runs, kept so that a player can see what a change did.

use bevy::prelude::*;
use ecosphere_sim::model::Species;

use crate::app::driver::{Frame, History, RunBegan};

const RUNS_KEPT: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PastRuns>().add_systems(Update, remember_runs);
}

/// Of this scenario, the latest first.
#[derive(Resource, Default, Deref)]
pub(crate) struct PastRuns(Vec<PastRun>);

pub(crate) struct PastRun {
    pub seed: u64,
    pub history: History,
    /// The tick that it reached.
    pub ticks: u64,
    /// The first species to die out, and when.
    pub extinction: Option<(u64, Species)>,
    /// A species that it never had.
    pub absent: Option<Species>,
}

impl PastRun {
    pub fn of(frame: &Frame) -> Self {
        Self {
            seed: frame.scenario.seed().unwrap_or_default(),
            history: frame.history.clone(),
            ticks: frame.tick,
            extinction: frame.extinctions().min(),
            absent: Species::zip(&frame.tallies)
                .find(|(_, tally)| tally.alive == 0 && tally.extinct_at.is_none())
                .map(|(species, _)| species),
        }
    }
}

fn remember_runs(mut began: MessageReader<RunBegan>, mut past: ResMut<PastRuns>) {
    for run in began.read() {
        match run {
            RunBegan::Opened => past.0.clear(),
            RunBegan::Restarted(last) if last.tick > 0 => {
                past.0.insert(0, PastRun::of(last));
                past.0.truncate(RUNS_KEPT);
            }
            RunBegan::Restarted(_) => {}
        }
    }
}
