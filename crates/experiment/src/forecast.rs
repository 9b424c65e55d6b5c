//! Twenty seeds of one scenario, run in the background.

use ecosphere_sim::Scenario;

use crate::charts::Point;
use crate::runs::batch::Batch;
use crate::runs::plan::{Plan, are_alike_once_reseeded};
use crate::runs::statistics::likely_counts;
use crate::runs::{Chance, Outcome};

pub struct Forecast {
    scenario: Scenario,
    pub ticks: u64,
    /// Those that have finished, by seed.
    pub outcomes: Vec<Outcome>,
    /// For each species, its likely count over time.
    pub bands: Vec<Vec<Point>>,
    pub error: Option<String>,
    /// Gone once it is cancelled.
    runs: Option<Batch>,
}

impl Forecast {
    pub const RUNS: usize = 20;

    /// The seeds are the scenario's and those that follow it.
    pub fn start(scenario: &Scenario, ticks: u64) -> Self {
        let scenario = scenario.seeded();
        let runs = Some(Batch::start(&Plan::reseeding(&scenario, 0..Self::RUNS as u64, ticks)));
        Self { scenario, ticks, outcomes: Vec::new(), bands: Vec::new(), error: None, runs }
    }

    /// Takes in the runs that have finished.
    pub fn catch_up(&mut self) {
        let known = self.outcomes.len();
        let Some(runs) = &mut self.runs else { return };
        for (_, result) in runs.collect() {
            match result {
                Ok(outcome) => self.outcomes.push(outcome),
                Err(error) => self.error = Some(error),
            }
        }
        if self.outcomes.len() > known {
            self.outcomes.sort_by_key(|outcome| outcome.seed);
            let species = 0..self.scenario.kinds().len();
            self.bands = species.map(|species| likely_counts(&self.outcomes, species, self.ticks)).collect();
        }
    }

    /// What has finished is kept.
    pub fn cancel(&mut self) {
        self.runs = None;
    }

    /// From 0 to 1, while it is running.
    pub fn progress(&self) -> Option<f32> {
        self.runs.as_ref()?.progress()
    }

    pub fn survival(&self, species: usize) -> Chance {
        self.outcomes.iter().map(|outcome| outcome.species[species].extinct.is_none()).collect()
    }

    /// Whether it speaks of these settings. It runs its own seeds, and never restocks.
    pub fn is_about(&self, scenario: &Scenario) -> bool {
        are_alike_once_reseeded(scenario, &self.scenario)
    }
}
