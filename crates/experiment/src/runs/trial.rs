//! One run of an experiment, and what is kept of it.

use ecosphere_sim::model::{Species, Tally};
use ecosphere_sim::{Halt, Scenario, Simulation};
use serde::{Deserialize, Serialize};

/// The spans into which a run's curves are cut.
const SPANS: u64 = 120;

/// A sweep folder holds these as JSON, so a new field needs a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub seed: u64,
    /// In the scenario's order.
    pub species: Vec<Fate>,
    /// In the scenario's order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub genes: Vec<GeneFate>,
}

/// Its numbers are absent when none of the species is alive.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GeneFate {
    /// The mean at each of the run's [`Samples`].
    pub curve: Vec<Option<f64>>,
    /// At the end.
    pub deviation: Option<f64>,
}

impl GeneFate {
    pub fn last(&self) -> Option<f64> {
        *self.curve.last()?
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fate {
    pub last: u32,
    /// The counts of tick 0 and of every later tick, summed.
    pub total: u64,
    /// The first tick with none. A species has survived only if there is no such tick.
    pub extinct: Option<u64>,
    pub meals: u64,
    pub searches: u64,
    pub expanded: u64,
    pub failed: u64,
    /// The count at each of the run's [`Samples`].
    pub curve: Vec<u32>,
}

/// Evenly spaced ticks, from a run's first to its last.
#[derive(Clone, Copy)]
pub struct Samples {
    ticks: u64,
    spacing: u64,
}

impl Samples {
    pub fn new(ticks: u64, spans: u64) -> Self {
        Self { ticks, spacing: ticks.div_ceil(spans).max(1) }
    }

    pub fn of_outcomes(ticks: u64) -> Self {
        Self::new(ticks, SPANS)
    }

    pub fn has(self, tick: u64) -> bool {
        tick.is_multiple_of(self.spacing) || tick == self.ticks
    }

    pub fn all(self) -> impl Iterator<Item = u64> {
        (0..=self.ticks.div_ceil(self.spacing)).map(move |number| (number * self.spacing).min(self.ticks))
    }
}

/// A run of a new simulation for some ticks, or until its counts can no longer change.
pub(crate) struct Trial {
    simulation: Simulation,
    samples: Samples,
    restocks: bool,
    /// It ends early once any of these has died out.
    watched: Vec<Species>,
    species: Vec<Fate>,
    genes: Vec<GeneFate>,
}

impl Trial {
    pub fn new(simulation: Simulation, ticks: u64) -> Self {
        let species = vec![Fate::default(); simulation.scenario().kinds().len()];
        let restocks = simulation.scenario().general().restock;
        let genes = vec![GeneFate::default(); simulation.scenario().genes().len()];
        Self {
            simulation,
            samples: Samples::of_outcomes(ticks),
            restocks,
            watched: Vec::new(),
            species,
            genes,
        }
    }

    pub fn watching(self, watched: Vec<Species>) -> Self {
        Self { watched, ..self }
    }

    pub fn tick(&self) -> u64 {
        self.simulation.tick()
    }

    /// Runs a tick, or returns the outcome if none is left to run.
    pub fn step(&mut self) -> Result<Option<Outcome>, Halt> {
        let Self { simulation, samples, restocks, watched, species, genes } = self;
        let tick = simulation.tick();
        for (fate, count) in species.iter_mut().zip(simulation.counts()) {
            fate.total += u64::from(count);
            if count == 0 {
                fate.extinct.get_or_insert(tick);
            }
            if samples.has(tick) {
                fate.curve.push(count);
            }
        }
        if samples.has(tick) {
            for (fate, pool) in genes.iter_mut().zip(simulation.gene_pools()) {
                fate.curve.push(pool.known_mean());
                fate.deviation = pool.known_mean().map(|_| pool.deviation.value());
            }
        }
        let is_decided = watched.iter().any(|&each| simulation.ledger().alive(each) == 0);
        if tick < samples.ticks && !is_decided && (*restocks || !simulation.is_settled()) {
            return simulation.step().map(|()| None);
        }
        for (fate, tally) in species.iter_mut().zip(simulation.ledger().tallies()) {
            fate.close(tally, samples.ticks - tick, *samples);
        }
        // Nothing is known of the genes in the ticks that were skipped.
        if tick < samples.ticks {
            for fate in genes.iter_mut() {
                fate.curve.resize(samples.all().count(), None);
                fate.deviation = None;
            }
        }
        Ok(Some(Outcome {
            seed: simulation.scenario().seed().unwrap_or_default(),
            species: std::mem::take(species),
            genes: std::mem::take(genes),
        }))
    }

    pub fn finish(&mut self) -> Result<Outcome, Halt> {
        loop {
            if let Some(outcome) = self.step()? {
                return Ok(outcome);
            }
        }
    }
}

impl Outcome {
    /// The first to die out, among the species that were there at the start.
    pub fn first_extinction(&self) -> Option<(u64, Species)> {
        let each = Species::zip(&self.species).filter_map(|(species, fate)| Some((fate.extinct?, species)));
        each.filter(|&(tick, _)| tick > 0).min()
    }

    /// An earlier release kept no extinction for a species that came back. Its curve still shows one, to
    /// the nearest sample.
    pub(crate) fn with_every_extinction(mut self, ticks: u64) -> Self {
        for fate in &mut self.species {
            let mut samples = Samples::of_outcomes(ticks).all().zip(&fate.curve);
            if let Some((tick, _)) = samples.find(|&(_, &count)| count == 0) {
                fate.extinct = Some(fate.extinct.map_or(tick, |kept| kept.min(tick)));
            }
        }
        self
    }

    /// Whether it can be a run of `ticks` of this scenario.
    pub(crate) fn fits(&self, scenario: &Scenario, ticks: u64) -> bool {
        let samples = Samples::of_outcomes(ticks).all().count();
        self.species.len() == scenario.kinds().len()
            && self.genes.len() == scenario.genes().len()
            && self.species.iter().all(|fate| fate.curve.len() == samples)
            && self.genes.iter().all(|fate| fate.curve.len() == samples)
    }
}

impl Fate {
    pub fn mean(&self, ticks: u64) -> f64 {
        self.total as f64 / (ticks + 1) as f64
    }

    fn close(&mut self, &Tally { alive, meals, work, .. }: &Tally, ticks_skipped: u64, samples: Samples) {
        self.last = alive;
        self.meals = meals;
        self.searches = work.searches;
        self.expanded = work.expanded;
        self.failed = work.failed;
        self.total += u64::from(alive) * ticks_skipped;
        self.curve.resize(samples.all().count(), alive);
    }
}
