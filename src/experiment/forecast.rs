//! Twenty seeds of one scenario, run in the background.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};

use super::statistics::likely_counts;
use super::{Chance, Outcome, cores, crew};
use crate::figure::Point;
use crate::{Scenario, Simulation};

/// Cells. Several larger worlds at once would take too much memory.
const LARGEST_IN_PARALLEL: usize = 300_000;

pub(crate) struct Forecast {
    scenario: Scenario,
    pub ticks: u64,
    /// Those that have finished, by seed.
    pub outcomes: Vec<Outcome>,
    /// For each species, its likely count over time.
    pub bands: Vec<Vec<Point>>,
    pub error: Option<String>,
    /// Gone once no more will come.
    arrivals: Option<Receiver<Result<Outcome, String>>>,
    signals: Arc<Signals>,
}

#[derive(Default)]
struct Signals {
    is_cancelled: AtomicBool,
    /// Run or skipped, in all the runs together.
    ticks_done: AtomicU64,
}

impl Forecast {
    pub const RUNS: usize = 20;

    /// The seeds are the scenario's and those that follow it. A core is left for the window.
    pub fn start(scenario: &Scenario, ticks: u64) -> Self {
        let (scenario, signals) = (scenario.seeded(), Arc::<Signals>::default());
        let spare = NonZeroUsize::new(cores().get() - 1)
            .filter(|_| scenario.setup().size().area() <= LARGEST_IN_PARALLEL);
        let ((outbox, arrivals), shared) = (mpsc::channel(), (scenario.clone(), signals.clone()));
        std::thread::spawn(move || {
            crew::do_all(Self::RUNS, spare.unwrap_or(NonZeroUsize::MIN), |number| {
                let outcome = run(&shared.0, number as u64, ticks, &shared.1).transpose();
                outbox.send(outcome.ok_or(())?).map_err(drop)
            })
        });
        Self {
            scenario,
            ticks,
            outcomes: Vec::new(),
            bands: Vec::new(),
            error: None,
            arrivals: Some(arrivals),
            signals,
        }
    }

    /// Takes in the runs that have finished.
    pub fn catch_up(&mut self) {
        let known = self.outcomes.len();
        while let Some(arrivals) = &self.arrivals {
            match arrivals.try_recv() {
                Ok(Ok(outcome)) => self.outcomes.push(outcome),
                Ok(Err(error)) => self.error = Some(error),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.arrivals = None,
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
        self.signals.is_cancelled.store(true, Ordering::Relaxed);
        self.arrivals = None;
    }

    /// From 0 to 1, while it is running.
    pub fn progress(&self) -> Option<f32> {
        let done = self.signals.ticks_done.load(Ordering::Relaxed);
        self.arrivals.as_ref().map(|_| done as f32 / (self.ticks * Self::RUNS as u64) as f32)
    }

    pub fn survival(&self, species: usize) -> Chance {
        self.outcomes.iter().map(|outcome| outcome.species[species].extinct.is_none()).collect()
    }

    /// Whether it speaks of these settings. It runs its own seeds, and never restocks.
    pub fn is_about(&self, scenario: &Scenario) -> bool {
        let differ = |(key, _): &(String, _)| {
            !["seed", "restock"].contains(&key.as_str()) && scenario.value(key) != self.scenario.value(key)
        };
        scenario.setup().map == self.scenario.setup().map
            && !scenario.settings().any(|setting| differ(&setting))
    }
}

impl Drop for Forecast {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// `None` if it was cancelled.
fn run(scenario: &Scenario, number: u64, ticks: u64, signals: &Signals) -> Result<Option<Outcome>, String> {
    // Seeds wrap round at the largest that a scenario takes.
    let seed = (scenario.seed().unwrap_or_default() + number) & i64::MAX as u64;
    let scenario = scenario.with([("seed", seed.to_string()), ("restock", "false".into())]);
    let simulation =
        scenario.and_then(|scenario| Simulation::new(&scenario)).map_err(|error| error.to_string())?;
    let mut ticks_left = ticks;
    let outcome = Outcome::of(simulation, ticks, || {
        ticks_left -= 1;
        signals.ticks_done.fetch_add(1, Ordering::Relaxed);
        if signals.is_cancelled.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    signals.ticks_done.fetch_add(ticks_left, Ordering::Relaxed);
    outcome.map_err(|halt| halt.to_string())
}
